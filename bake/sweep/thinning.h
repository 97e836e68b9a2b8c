#ifndef HZ_THINNING_H
#define HZ_THINNING_H

#include "bake/sweep/block.h"

// Takes a quarter to a half of the points off one line's full hull, before the block's band.
void hz_thin_hull(const hz_block *block, int32_t line);

#endif
