// Screenshots, and numbered frames for a video.
#ifndef HZ_TOOLS_CAPTURE_H
#define HZ_TOOLS_CAPTURE_H

#include "render/gl/target.h"
#include "tools/hzfly/new_file.h"

// Writes a PNG that is named after the input, and gives its path.
bool capture_still(const hz_context *gl, const hz_target *picture, const char *name,
                   char path[PATH_MAX], hz_error *error);

// Zeroed is not recording.
typedef struct recording {
    bool is_on;
    char folder[PATH_MAX];
    int32_t size[2], frames;
} recording;

// Makes the folder if need be. A frame that is there already is an error, and stays as it is.
bool recording_start(recording *film, const char *folder, int32_t width, int32_t height,
                     hz_error *error);
bool recording_add(recording *film, const hz_context *gl, const hz_target *picture,
                   hz_error *error);

#endif
