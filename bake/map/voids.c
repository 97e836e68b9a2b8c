#include "bake/map/voids.h"

#include <math.h>

size_t hz_count_voids(const float *heights_m, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)         // isnan would stay scalar
        found += heights_m[i] != heights_m[i]; // NOLINT(misc-redundant-expression)
    return found;
}

// Each gap becomes a ramp between its ends, or level with the one end that it has.
static void fill_line(float *heights_m, ptrdiff_t step, ptrdiff_t length, float otherwise_m) {
    for (ptrdiff_t start = -1, end = 0; end <= length; end++) {
        if (end < length && isnan(heights_m[end * step]))
            continue;
        const float before_m = start >= 0 ? heights_m[start * step] : otherwise_m;
        const float last_m = end < length ? heights_m[end * step] : before_m;
        const float first_m = start >= 0 ? before_m : last_m;
        for (ptrdiff_t i = start + 1; i < end; i++)
            heights_m[i * step] =
                first_m + (last_m - first_m) * (float)(i - start) / (float)(end - start);
        start = end;
    }
}

// Along the rows, then along the columns for rows that are all void.
void hz_fill_voids(float *heights_m, int32_t columns, int32_t rows, const hz_map_info *info) {
    bool has_void_rows = false;
    for (ptrdiff_t row = 0; row < rows; row++) {
        fill_line(heights_m + row * columns, 1, columns, NAN);
        has_void_rows |= isnan(heights_m[row * columns]) != 0;
    }
    for (ptrdiff_t column = 0; has_void_rows && column < columns; column++)
        fill_line(heights_m + column, columns, rows, isnan(info->lowest_m) ? 0 : info->lowest_m);
}
