#include "terrain/land/tops.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/core/support.h"
#include "bake/core/system.h"

typedef struct building {
    hz_tops *tops;
    const hz_heightmap *heightmap;
} building;

// Down the columns first, where the compiler can use vectors.
static bool measure_row(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    enum { RUN = 1024 };
    const building *job = context;
    const hz_grid *grid = &job->heightmap->grid;
    const int32_t side = 1 << job->tops->first_shift;
    float *block_m = job->tops->heights_m[0] + (ptrdiff_t)index * job->tops->columns[0];
    for (int32_t first = 0; first < grid->columns - 1; first += RUN) {
        const int32_t count = hz_min(RUN + 1, grid->columns - first);
        float column_m[RUN + 1];
        for (int32_t i = 0; i <= RUN; i++)
            column_m[i] = -INFINITY;
        for (ptrdiff_t row = (ptrdiff_t)index * side;
             row <= hz_min((index + 1) * side, grid->rows - 1); row++) {
            const float *heights_m = job->heightmap->heights_m + row * grid->columns + first;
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
    return true;
}

static void reduce(hz_tops *tops, int32_t level) {
    const int32_t columns = tops->columns[level - 1];
    float *top_m = tops->heights_m[level];
    for (int32_t row = 0; row < tops->rows[level - 1]; row += 2) {
        const float *north_m = tops->heights_m[level - 1] + (ptrdiff_t)row * columns;
        const float *south_m = row + 1 < tops->rows[level - 1] ? north_m + columns : north_m;
        for (int32_t west = 0; west < columns; west += 2) {
            const int32_t east = hz_min(west + 1, columns - 1);
            *top_m++ = hz_higher(hz_higher(north_m[west], north_m[east]),
                                 hz_higher(south_m[west], south_m[east]));
        }
    }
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
        reduce(tops, level);
    }
    return true;
}

void hz_tops_release(hz_tops *tops, const hz_hooks *hooks) {
    hz_release(&hooks->allocator, tops->heights_m[0]);
    *tops = (hz_tops){0};
}
