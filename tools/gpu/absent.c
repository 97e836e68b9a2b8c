// Stands in for gpu.c in a build without glad.
#include "bake/core/support.h"
#include "tools/gpu/gpu.h"

gpu *gpu_begin(hz_error *error) {
    hz_set_error(error, HZ_ERROR_GL,
                 "--gpu cannot run: this program was built without it; install glad "
                 "(python3-glad) and build again");
    return NULL;
}

hz_sweeper *gpu_sweeper(gpu *device, hz_error *error) {
    (void)device, (void)error;
    return NULL;
}

uint64_t gpu_resident_bytes(gpu *device) {
    (void)device;
    return 0;
}

void gpu_end(gpu *device) {
    (void)device;
}
