#include "terrain/land/tops.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/core/support.h"
#include "bake/core/system.h"
#include "bake/map/tiles.h"

typedef struct building {
    hz_tops *tops;
    const hz_heightmap *heightmap;
} building;

// Some blocks of a row. Down the columns first, where the compiler can use vectors.
static void measure(const hz_tops *tops, const hz_heightmap *heightmap, int32_t y, int32_t first_x,
                    int32_t end_x) {
    enum { RUN = 1024 };
    const hz_grid *grid = &heightmap->grid;
    const int32_t side = 1 << tops->first_shift;
    const int32_t last = hz_min(end_x * side, grid->columns - 1);
    float *block_m = tops->heights_m[0] + (ptrdiff_t)y * tops->columns[0] + first_x;
    for (int32_t first = first_x * side; first < last; first += RUN) {
        const int32_t count = hz_min(RUN, last - first) + 1;
        float column_m[RUN + 1];
        for (int32_t i = 0; i <= RUN; i++)
            column_m[i] = -INFINITY;
        for (ptrdiff_t row = (ptrdiff_t)y * side; row <= hz_min((y + 1) * side, grid->rows - 1);
             row++) {
            const float *heights_m = heightmap->heights_m + row * grid->columns + first;
            for (int32_t i = 0; i < count; i++)
                column_m[i] = hz_higher(column_m[i], heights_m[i]);
        }
        for (int32_t start = 0; start < count - 1; start += side) {
            float top_m = column_m[start];
            for (int32_t i = 1; i <= side; i++)
                top_m = hz_higher(top_m, column_m[start + i]);
            *block_m++ = top_m;
        }
    }
}

static bool measure_row(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const building *job = context;
    measure(job->tops, job->heightmap, index, 0, job->tops->columns[0]);
    return true;
}

static void reduce(const hz_tops *tops, int32_t level, hz_rect blocks) {
    const int32_t columns = tops->columns[level - 1];
    for (int32_t y = blocks.row; y < blocks.row + blocks.rows; y++) {
        const float *north_m = tops->heights_m[level - 1] + 2 * (ptrdiff_t)y * columns;
        const float *south_m = 2 * y + 1 < tops->rows[level - 1] ? north_m + columns : north_m;
        float *top_m = tops->heights_m[level] + (ptrdiff_t)y * tops->columns[level];
        for (int32_t x = blocks.column; x < blocks.column + blocks.columns; x++) {
            const int32_t west = 2 * x;
            const int32_t east = hz_min(west + 1, columns - 1);
            top_m[x] = hz_higher(hz_higher(north_m[west], north_m[east]),
                                 hz_higher(south_m[west], south_m[east]));
        }
    }
}

hz_rect hz_tops_over(const hz_tops *tops, int32_t level, hz_rect cells) {
    const int32_t side = 1 << (tops->first_shift + level);
    return hz_rect_in_cells(cells, side, side);
}

void hz_tops_update(const hz_tops *tops, const hz_heightmap *heightmap, hz_rect cells) {
    const hz_rect blocks = hz_tops_over(tops, 0, cells);
    for (int32_t y = blocks.row; y < blocks.row + blocks.rows; y++)
        measure(tops, heightmap, y, blocks.column, blocks.column + blocks.columns);
    for (int32_t level = 1; level < tops->levels; level++)
        reduce(tops, level, hz_tops_over(tops, level, cells));
}

bool hz_tops_init(hz_tops *tops, const hz_heightmap *heightmap, int32_t first_shift,
                  const hz_hooks *hooks, hz_error *error) {
    *tops = (hz_tops){.first_shift = first_shift};
    for (size_t blocks = 0; blocks != 1; tops->levels++) {
        const int32_t side = 1 << (first_shift + tops->levels);
        tops->columns[tops->levels] = hz_divide_up(heightmap->grid.columns - 1, side);
        tops->rows[tops->levels] = hz_divide_up(heightmap->grid.rows - 1, side);
        blocks = (size_t)tops->columns[tops->levels] * (size_t)tops->rows[tops->levels];
        tops->count += blocks;
    }
    tops->heights_m[0] = hz_allocate_large(&hooks->allocator, tops->count, sizeof(float), error);
    if (!tops->heights_m[0] ||
        !hz_run_jobs(hooks, measure_row, &(building){tops, heightmap}, tops->rows[0], error))
        return false;
    for (int32_t level = 1; level < tops->levels; level++) {
        tops->heights_m[level] = tops->heights_m[level - 1] +
                                 (ptrdiff_t)tops->columns[level - 1] * tops->rows[level - 1];
        reduce(tops, level, (hz_rect){0, 0, tops->columns[level], tops->rows[level]});
    }
    return true;
}

void hz_tops_release(hz_tops *tops, const hz_hooks *hooks) {
    hz_release(&hooks->allocator, tops->heights_m[0]);
    *tops = (hz_tops){0};
}
