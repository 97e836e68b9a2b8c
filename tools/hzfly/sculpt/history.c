#include "tools/hzfly/sculpt/history.h"

#include "bake/heightmap/grid.h"
#include "bake/map/tiles.h"
#include "tools/common/memory.h"

static void release(history *past, stroke *old) {
    while (old->tiles) {
        kept_tile *tile = old->tiles;
        old->tiles = tile->next;
        free(tile);
        past->tile_count--;
    }
}

void history_begin_stroke(history *past) {
    const size_t most_tiles = ((size_t)512 << 20) / sizeof(kept_tile);
    while (past->count > past->done)
        release(past, &past->strokes[--past->count]);
    while (past->count == MOST_STROKES || past->tile_count > most_tiles) {
        past->forgotten_number = past->strokes[0].number;
        release(past, &past->strokes[0]);
        memmove(past->strokes, past->strokes + 1, (size_t)--past->count * sizeof(stroke));
    }
    past->strokes[past->count++] = (stroke){.number = ++past->last_number};
    past->done = past->count;
}

static bool holds(const stroke *present, int32_t column, int32_t row) {
    for (const kept_tile *tile = present->tiles; tile; tile = tile->next)
        if (tile->rect.column == column && tile->rect.row == row)
            return true;
    return false;
}

bool history_keep(history *past, const hz_grid *grid, const float *heights_m, hz_rect rect,
                  hz_error *error) {
    stroke *present = &past->strokes[past->done - 1];
    for (int32_t row = rect.row / KEPT_SIDE * KEPT_SIDE; row < rect.row + rect.rows;
         row += KEPT_SIDE)
        for (int32_t column = rect.column / KEPT_SIDE * KEPT_SIDE;
             column < rect.column + rect.columns; column += KEPT_SIDE) {
            if (holds(present, column, row))
                continue;
            kept_tile *tile = allocate(1, sizeof *tile, error);
            if (!tile)
                return false;
            tile->next = present->tiles;
            tile->rect = (hz_rect){column, row, hz_min(KEPT_SIDE, grid->columns - column),
                                   hz_min(KEPT_SIDE, grid->rows - row)};
            hz_copy_overlap(tile->heights_m, tile->rect, heights_m, hz_grid_rect(grid),
                            sizeof(float));
            present->tiles = tile;
            past->tile_count++;
        }
    return true;
}

stroke *history_step(history *past, bool is_redo) {
    if (past->done == (is_redo ? past->count : 0))
        return NULL;
    return &past->strokes[is_redo ? past->done++ : --past->done];
}

int64_t history_state(const history *past) {
    return past->done ? past->strokes[past->done - 1].number : past->forgotten_number;
}

void history_clear(history *past) {
    while (past->count)
        release(past, &past->strokes[--past->count]);
    *past = (history){0};
}
