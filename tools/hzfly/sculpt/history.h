// Undo and redo. A stroke keeps the tiles of ground that it touches, as they were.
#ifndef HZ_TOOLS_HISTORY_H
#define HZ_TOOLS_HISTORY_H

#include "hz_bake.h"

enum { KEPT_SIDE = 64, MOST_STROKES = 256 };

typedef struct kept_tile {
    struct kept_tile *next;
    hz_rect rect;
    float heights_m[KEPT_SIDE * KEPT_SIDE];
} kept_tile;

typedef struct stroke {
    kept_tile *tiles; // the ground before it or, once it is undone, after it
    int64_t number;
} stroke;

// Zeroed is empty. The oldest strokes are forgotten when there are too many, or they take 512 MiB.
typedef struct history {
    stroke strokes[MOST_STROKES];
    int32_t done, count; // those from `done` on are undone
    int64_t last_number, forgotten_number;
    size_t tile_count;
} history;

// Forgets what was undone.
void history_begin_stroke(history *past);

// Call before the stroke changes this rectangle of the whole map's heights.
bool history_keep(history *past, const hz_grid *grid, const float *heights_m, hz_rect rect,
                  hz_error *error);

// The stroke that an undo or a redo must swap with the ground, or NULL.
stroke *history_step(history *past, bool is_redo);

// Names the state of the ground; 0 is as it was opened.
int64_t history_state(const history *past);

void history_clear(history *past);

#endif
