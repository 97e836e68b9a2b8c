// --gpu: a sweeper in a context of its own, for a thread that has no other.
#ifndef HZ_TOOLS_GPU_H
#define HZ_TOOLS_GPU_H

#include "hz_bake.h"

typedef struct gpu gpu;

// A driver takes as long to start as a map does to load, so this only begins, on another thread.
gpu *gpu_begin(hz_error *error);

// Waits for that, and makes the context current here. NULL says why --gpu cannot run.
hz_sweeper *gpu_sweeper(gpu *device, hz_error *error);

// Waits too, and tells how much of the process's memory the driver will take.
uint64_t gpu_resident_bytes(gpu *device);

// Accepts NULL.
void gpu_end(gpu *device);

#endif
