// A scene file, as docs/scenes.md describes it.
#ifndef HZ_TOOLS_SCENE_FILE_H
#define HZ_TOOLS_SCENE_FILE_H

#include <limits.h>

#include "tools/hzfly/ini_file.h"
#include "tools/hzfly/options.h"

typedef struct scene_file {
    char path[PATH_MAX];
    ini_file ini;
    scenery_group *groups;
    const ini_entry *ground;        // its heading
    int32_t ground_line, time_line; // or zero
} scene_file;

// The settings borrow from the file. Close it either way. A bare name that is not in the working
// folder may be that of an installed scene.
bool scene_file_read(scene_file *file, const char *path, settings *asked, hz_error *error);
void scene_file_close(scene_file *file);

// Puts a line in front of an error about the ground: that of the key at fault, or of its name.
void scene_file_blame_ground(const scene_file *file, hz_error *error);

// Fails, with the line, if the file's time has no place on this map.
bool scene_file_check_time(const scene_file *file, const moment *when, const hz_georeference *map,
                           hz_error *error);

#endif
