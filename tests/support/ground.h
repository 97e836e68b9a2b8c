// Ground to test on, and its bake at full precision.
#ifndef HZ_TESTS_GROUND_H
#define HZ_TESTS_GROUND_H

#include "hz_bake.h"
#include "tests/support/check.h"

// Memory that lives until the program ends.
void *keep(size_t count, size_t item_bytes);

typedef struct ground {
    hz_heightmap map;
    float *heights_m;
    int32_t columns, rows;
} ground;

#define EACH_VERTEX(land)                                                                          \
    for (int32_t row = 0; row < (land).rows; row++)                                                \
        for (int32_t column = 0; column < (land).columns; column++)
#define HEIGHT(land, column, row) (land).heights_m[(ptrdiff_t)(row) * (land).columns + (column)]

ground level_ground(int32_t columns, int32_t rows, double cell_m);

// Rises toward the azimuth.
ground plane(int32_t side, double cell_m, double slope_deg, double azimuth_deg);

// Seeded hills with some noise on them, in whole quarters of a metre, on 10 m cells.
ground hills(int32_t columns, int32_t rows, uint64_t seed);

// The same four times as steep, about the same mean of 200 m.
ground steep_hills(int32_t columns, int32_t rows, uint64_t seed);

// The same heights, as if they were not in memory. Borrows the ground.
hz_heightmap behind_a_reader(ground *land);

// Cells of a metre, and a metre for each stored unit.
hz_load_options stored_units(void);

typedef struct baked {
    int32_t columns, rows, directions;
    float *degrees, *sky;
} baked;

#define HORIZON(result, direction, column, row)                                                    \
    (result).degrees[((ptrdiff_t)(direction) * (result).rows + (row)) * (result).columns + (column)]
#define SKY(result, column, row) (result).sky[(ptrdiff_t)(row) * (result).columns + (column)]

baked bake_with(const hz_heightmap *map, const hz_bake_options *options);
baked bake(const hz_heightmap *map, int32_t directions);

// For hz_map_destroy.
hz_map *bake_map(const hz_heightmap *map, int32_t directions);

#endif
