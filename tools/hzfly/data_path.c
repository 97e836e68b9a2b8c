#include "tools/hzfly/data_path.h"

#include <unistd.h>

#include "bake/core/support.h"

bool data_path_find(char path[PATH_MAX], const char *name, hz_error *error) {
    static const char *const folders[] = {"scenes", HZ_DATA_FROM_BIN};
    char program[PATH_MAX];
    char *slash = realpath("/proc/self/exe", program) ? strrchr(program, '/') : NULL;
    for (int32_t i = 0; slash && i < HZ_COUNT(folders); i++)
        if (snprintf(path, PATH_MAX, "%.*s/%s/%s", (int)(slash - program), program, folders[i],
                     name) < PATH_MAX &&
            access(path, F_OK) == 0)
            return true;
    return HZ_FAIL(error, HZ_ERROR_IO,
                   "cannot find %s, which belongs in %s from hzfly's own folder; install Horizon "
                   "again, or name an input",
                   name, HZ_DATA_FROM_BIN);
}
