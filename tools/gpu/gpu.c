#include "tools/gpu/gpu.h"

#include "bake/core/linux_memory.h"
#include "bake/core/system.h"
#include "hz_sweeper.h"
#include "render/gl/context.h"
#include "tools/common/cli.h"
#include "tools/gpu/egl.h"

struct gpu {
    hz_thread thread;
    bool is_starting;
    egl_context egl;
    hz_context *context;
    hz_sweeper *sweeper;
    hz_error error;
};

static void start(void *argument) {
    gpu *device = argument;
    if (!egl_open(&device->egl, 4, 3, &device->error) || !egl_use(&device->egl, &device->error))
        return;
    device->context = hz_context_create(device->egl.loader, NULL, &device->error);
    if (device->context)
        hz_context_use_compute(device->context, true);
    device->sweeper = hz_sweeper_create(device->context, &device->error);
    egl_put_down(&device->egl);
}

gpu *gpu_begin(hz_error *error) {
    gpu *device = hz_allocate_zeroed(&(hz_allocator){0}, 1, sizeof *device, error);
    if (!device)
        return NULL;
    device->thread = (hz_thread){.run = start, .argument = device};
    device->is_starting = hz_thread_start(&device->thread, &device->error);
    return device;
}

static void finish_starting(gpu *device) {
    if (!device->is_starting)
        return;
    hz_thread_join(&device->thread);
    device->is_starting = false;
    if (device->context && !egl_use(&device->egl, &device->error))
        device->sweeper = NULL;
}

hz_sweeper *gpu_sweeper(gpu *device, hz_error *error) {
    finish_starting(device);
    if (!device->sweeper)
        hz_set_error(error, device->error.status,
                     "--gpu cannot run: %s. Without --gpu, the CPU bakes", device->error.message);
    else if (device->context->is_llvmpipe)
        cli_note("the only GPU is Mesa's, which runs on the CPU; leaving out --gpu is faster");
    return device->sweeper;
}

uint64_t gpu_resident_bytes(gpu *device) {
    // A driver may compile a shader only when it first runs.
    const uint64_t later_bytes = 64 << 20;
    finish_starting(device);
    return hz_linux_peak_bytes() + later_bytes;
}

void gpu_end(gpu *device) {
    if (!device)
        return;
    finish_starting(device);
    hz_sweeper_destroy(device->sweeper);
    hz_context_destroy(device->context);
    egl_close(&device->egl);
    free(device);
}
