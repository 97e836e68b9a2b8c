// Editors differ in whether neighbouring tiles share a border and in which way y counts, and the
// seams themselves tell both.
#ifndef HZ_TOOLS_SEAMS_H
#define HZ_TOOLS_SEAMS_H

#include "tools/common/formats/formats.h"

// Where a tile lies when all are side by side in the order of their numbers.
hz_rect laid_out_tile(const tile_layout *layout, int32_t x, int32_t row);

// Sets the layout's `y_step` and `overlap`. Tiles are still in their files' own row order, which
// `is_flipped` says will be turned over.
bool choose_joins(const hz_plane *tiles, tile_layout *layout, tile_hints hints, bool is_flipped,
                  hz_error *error);

#endif
