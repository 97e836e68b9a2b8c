// Times each pass over a fixed flight.
#ifndef HZ_TOOLS_TIMING_H
#define HZ_TOOLS_TIMING_H

#include "tools/viewer/viewer.h"

// The elevation at which the published times are taken.
#define TIMED_SUN_DEG 8

typedef struct spread {
    double median, mean, p99;
} spread;

// Sorts the values.
spread spread_of(double *values, int32_t count);

// A game is busy between our calls, so the core does not sleep here either.
void work_until(double clock_s);

// The last of each is the whole frame.
typedef struct flight_times {
    spread gpu_ms[PASS_COUNT + 1], cpu_ms[PASS_COUNT + 1];
    spread busy_ms[PASS_COUNT + 1]; // of all threads together; it means most with no GPU
    spread terrain_cpu_ms;          // its update and its draw together
    spread triangles, ground_share; // of the picture
    int32_t frames;
} flight_times;

// Circles the map in 240 frames at 60 a second, from high above it to skimming the ground and back,
// while the sun turns by a degree a second. A slow GPU draws fewer of the frames. A scene that
// stays near its eye has a circle 10 m across in place of that.
bool time_flight(viewer *view, const scene *start, int32_t width, int32_t height,
                 flight_times *times, hz_error *error);

#endif
