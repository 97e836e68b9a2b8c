#include "tools/hzfly/capture.h"

#include <errno.h>
#include <sys/stat.h>

#include "tools/common/png_write.h"
#include "tools/viewer/viewer.h"

// Into a new, empty file, which goes again if this fails.
static bool fill(const char *path, const hz_context *gl, const hz_target *picture,
                 hz_error *error) {
    uint8_t *rgb = viewer_read_picture(gl, picture, error);
    const image pixels = {IMAGE_SRGB8, picture->width, picture->height, rgb,
                          3 * (ptrdiff_t)picture->width};
    const bool ok = rgb && png_write_file(path, &pixels, error);
    free(rgb);
    if (!ok)
        (void)remove(path);
    return ok;
}

bool capture_still(const hz_context *gl, const hz_target *picture, const char *name,
                   char path[PATH_MAX], hz_error *error) {
    return new_numbered(path, name, ".png", error) && fill(path, gl, picture, error);
}

bool recording_start(recording *film, const char *folder, int32_t width, int32_t height,
                     hz_error *error) {
    *film = (recording){.size = {width, height}};
    (void)snprintf(film->folder, sizeof film->folder, "%s", folder);
    film->is_on = mkdir(folder, 0777) == 0 || errno == EEXIST;
    return film->is_on ||
           HZ_FAIL(error, HZ_ERROR_IO, "cannot create the folder %s: %s", folder, strerror(errno));
}

bool recording_add(recording *film, const hz_context *gl, const hz_target *picture,
                   hz_error *error) {
    char path[PATH_MAX + 32];
    (void)snprintf(path, sizeof path, "%s/%05d.png", film->folder, film->frames + 1);
    film->is_on = new_file(path, error) && fill(path, gl, picture, error);
    film->frames += film->is_on;
    return film->is_on;
}
