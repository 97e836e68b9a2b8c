#include "tools/hzfly/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bake/core/support.h"

static bool create(const char *path) {
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file >= 0 && close(file) == 0;
}

static bool refuse(const char *path, hz_error *error) {
    return HZ_FAIL(error, HZ_ERROR_IO, "cannot create %s: %s", path, strerror(errno));
}

bool new_file(const char *path, hz_error *error) {
    return create(path) || refuse(path, error);
}

bool new_numbered(char path[PATH_MAX], const char *name, const char *ending, hz_error *error) {
    const int32_t longest_stem = 200;
    const char *dot = strrchr(name, '.');
    const int32_t stem =
        hz_min((int32_t)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), longest_stem);
    for (int32_t number = 1;; number++) {
        (void)snprintf(path, PATH_MAX, "%.*s-%03d%s", stem, name, number, ending);
        if (*ending ? create(path) : mkdir(path, 0777) == 0)
            return true;
        if (errno != EEXIST)
            return refuse(path, error);
    }
}
