// How long the last frames took, by the clock and on the GPU.
#ifndef HZ_TOOLS_FRAME_TIMES_H
#define HZ_TOOLS_FRAME_TIMES_H

#include "render/gl/context.h"

enum { TIMES_KEPT = 72, TIMES_IN_FLIGHT = 4 };

// Zeroed is none yet.
typedef struct frame_times {
    GLuint queries[TIMES_IN_FLIGHT];
    uint64_t count;
    float frames_ms[TIMES_KEPT]; // a ring, whose oldest is at `count`
    // Means over half a second, so that they can be read.
    double frame_ms, gpu_ms;
    double frame_sum_ms, gpu_sum_ms;
    int32_t frames_summed, queries_summed;
} frame_times;

// About a frame's drawing. Neither waits for the GPU.
void frame_times_begin(frame_times *times, const hz_context *gl);
void frame_times_end(frame_times *times, const hz_context *gl, double elapsed_s);

void frame_times_close(frame_times *times, const hz_context *gl);

#endif
