// A heightmap without edges: void beyond them, or repeating.
#ifndef HZ_GROUND_H
#define HZ_GROUND_H

#include "hz_bake.h"

typedef struct hz_ground {
    const hz_heightmap *heightmap;
    int32_t column_period, row_period; // 0 unless the map wraps
    const float *heights_m;            // NULL if the heightmap has a reader
    hz_rect held;                      // by `heights_m`; all beyond it is void
} hz_ground;

bool hz_ground_open(hz_ground *ground, const hz_heightmap *heightmap, hz_error *error);

// The same where nothing can fail, as for heights in memory.
hz_ground hz_ground_of(const hz_heightmap *heightmap);

// Slow for a reader, and NaN if that fails.
float hz_ground_height_m(const hz_ground *ground, int32_t column, int32_t row);

// Copies `count` held heights of a row, from any column on.
void hz_ground_read_row(const hz_ground *ground, int32_t column, int32_t row, int32_t count,
                        float *heights_m);

// Where a rectangle's heights are, with rows `held.columns` apart; NULL if it passes an edge.
const float *hz_ground_peek(const hz_ground *ground, hz_rect rect);

// Asks the cache for the part of such a row that is on the map.
void hz_ground_prefetch_row(const hz_ground *ground, int32_t column, int32_t row, int32_t count);

// Holds a part of any ground in memory. Zero all but the first two fields.
typedef struct hz_ground_window {
    const hz_ground *whole;
    const hz_hooks *hooks;
    hz_ground shown; // equals the whole within the last rectangle
    float *copy;
    size_t room;
} hz_ground_window;

// The rectangle may pass the map's edges.
bool hz_ground_window_move(hz_ground_window *window, hz_rect rect, hz_error *error);
void hz_ground_window_release(hz_ground_window *window);

#endif
