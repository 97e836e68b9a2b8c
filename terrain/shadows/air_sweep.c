// Parallel lines run away from the light, a texel apart. Each carries the shadow of the ridge that
// is highest against the light, and takes in every row and column that it crosses. A texel follows
// its own ray for the first few steps, and then the two lines beside it. Nothing is handed sideways
// from row to row, so long shadows do not blur.
#include "terrain/shadows/air_sweep.h"

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "bake/sweep/ray.h"

// Steps are read and written in bands, so that a sweep across the rows uses whole cache lines.
enum { BAND = 16, LAG = 4, HISTORY = LAG + 1 };

// Steps count from the light's edge of the map, and places run along each step.
typedef struct sweep {
    const hz_air_maps *maps;
    int32_t channel;
    hz_ray ray;
    int32_t steps, places;
    int32_t margin; // places kept at each side
    int32_t first_line;
    float fall_m, sag_m;             // of a shadow over one step, and by curvature over the first
    float *shade_m, *behind;         // for each line: its altitude, and the steps back to its ridge
    float *heights_m;                // some steps before the band, and the band
    float *own_shade_m, *own_behind; // for each texel of a step
    ptrdiff_t *place_offsets;        // among the heights, from the first of the margin
    uint16_t *altitude_codes;
    uint8_t *distance_codes;
} sweep;

static ptrdiff_t width_of(const sweep *state) {
    return state->places + 2 * (ptrdiff_t)state->margin;
}

// The column and the row of a texel, which may be off the map.
static void locate(const sweep *state, int32_t step, int32_t place, int32_t texel[2]) {
    const bool is_across = hz_side_is_across(state->ray.side);
    texel[is_across] = place;
    texel[!is_across] = hz_side_is_reversed(state->ray.side) ? state->steps - 1 - step : step;
}

// What a texel's column or row adds to its place among the heights. Negative off the map.
static ptrdiff_t offset_of(const sweep *state, bool is_row, int32_t texel) {
    const hz_land *land = state->maps->land;
    const int32_t period = is_row ? land->ground.row_period : land->ground.column_period;
    const int32_t vertex =
        period ? hz_modulo(texel * state->maps->stride, period) : texel * state->maps->stride;
    return vertex < 0 || vertex >= (is_row ? land->rows : land->columns)
               ? -1
               : vertex * (is_row ? (ptrdiff_t)land->columns : 1);
}

// The margins, and all but the first `inner` places.
static void read_outer(const sweep *state, float *to_m, int32_t first_step, int32_t count,
                       int32_t inner) {
    const bool is_across = hz_side_is_across(state->ray.side);
    const float *heights_m = state->maps->land->heights_m;
    const ptrdiff_t width = width_of(state);
    ptrdiff_t step_offsets[BAND];
    for (int32_t i = 0; i < count; i++) {
        int32_t texel[2];
        locate(state, first_step + i, 0, texel);
        step_offsets[i] = offset_of(state, !is_across, texel[!is_across]);
    }
    for (int32_t place = -state->margin; place < state->places + state->margin;
         place += place == -1 ? inner + 1 : 1) {
        const ptrdiff_t offset = state->place_offsets[place + state->margin];
        for (int32_t i = 0; i < count; i++)
            to_m[i * width + place] =
                (offset | step_offsets[i]) < 0 ? NAN : heights_m[offset + step_offsets[i]];
    }
}

static void read_band(const sweep *state, int32_t first_step, int32_t count) {
    const hz_land *land = state->maps->land;
    const ptrdiff_t stride = state->maps->stride;
    const ptrdiff_t width = width_of(state);
    const bool is_across = hz_side_is_across(state->ray.side);
    // The last texel can lie past the last vertex, so it goes the slow way with all that is
    // outside.
    const int32_t inner =
        first_step > 0 && first_step + count < state->steps ? state->places - 1 : 0;
    float *to_m = state->heights_m + HISTORY * width + state->margin;
    memmove(state->heights_m, state->heights_m + BAND * width,
            HISTORY * (size_t)width * sizeof(float));
    read_outer(state, to_m, first_step, count, inner);
    if (!inner)
        return;
    int32_t texel[2];
    locate(state, first_step, 0, texel);
    const float *from_m =
        land->heightmap->heights_m + (texel[1] * (ptrdiff_t)land->columns + texel[0]) * stride;
    const ptrdiff_t along = (is_across ? land->columns : 1) * stride;
    const ptrdiff_t onward =
        (is_across ? 1 : land->columns) * (hz_side_is_reversed(state->ray.side) ? -stride : stride);
    for (ptrdiff_t start = 0; start < inner; start += is_across ? BAND : inner) {
        const ptrdiff_t end = is_across ? hz_min((int32_t)start + BAND, inner) : inner;
        for (ptrdiff_t place = end; is_across && place < hz_min((int32_t)end + BAND, inner);
             place++)
            hz_prefetch(from_m + place * along + (onward < 0 ? (count - 1) * onward : 0),
                        (size_t)(count * stride) * sizeof(float));
        for (ptrdiff_t i = 0; i < count; i++)
            for (ptrdiff_t place = start; place < end; place++)
                to_m[i * width + place] = from_m[i * onward + place * along];
    }
}

static void write_band(const sweep *state, int32_t first_step, int32_t count) {
    const hz_air_maps *maps = state->maps;
    const bool is_across = hz_side_is_across(state->ray.side);
    const ptrdiff_t places = state->places;
    const ptrdiff_t run = is_across ? BAND : places;
    const ptrdiff_t along = is_across ? 2 * (ptrdiff_t)maps->altitudes.columns : 2;
    const ptrdiff_t half_along = is_across ? maps->distances.columns : 1;
    for (ptrdiff_t start = 0; start < places; start += run) {
        const ptrdiff_t end = start + run < places ? start + run : places;
        for (int32_t i = 0; i < count; i++) {
            int32_t texel[2];
            locate(state, first_step + i, 0, texel);
            uint16_t *altitudes =
                (uint16_t *)(void *)(hz_sheet_words(&maps->altitudes, texel[1]) + texel[0]) +
                state->channel;
            if (is_across && end + i < places)
                HZ_PREFETCH(altitudes + (end + i) * along);
            for (ptrdiff_t place = start; place < end; place++)
                altitudes[place * along] = state->altitude_codes[i * places + place];
            uint8_t *distances = maps->distances.texels[0] +
                                 (ptrdiff_t)(texel[1] / 2) * maps->distances.columns + texel[0] / 2;
            for (ptrdiff_t place = start; (texel[0] | texel[1]) % 2 == 0 && place < end; place += 2)
                distances[place / 2 * half_along] = state->distance_codes[i * places + place];
        }
    }
}

// Takes in the point `share` of the way from `a_m` to `b_m`, which is `back` steps behind.
static void take_in(float *restrict shade_m, float *restrict behind, const float *a_m,
                    const float *b_m, float share, float back, float fall_m, int32_t count) {
    b_m = share > 1e-6F ? b_m : a_m; // a void that has no weight
    a_m = share < 1 - 1e-6F ? a_m : b_m;
    for (int32_t i = 0; i < count; i++) {
        const float cast_m = a_m[i] + share * (b_m[i] - a_m[i]) - back * fall_m;
        // Arithmetic, since a choice here becomes a branch and stops the vectors.
        const float taken = (float)(cast_m > shade_m[i]);
        behind[i] = taken * back + (1 - taken) * behind[i];
        shade_m[i] = hz_higher(shade_m[i], cast_m);
    }
}

static void fall(float *restrict shade_m, float *restrict behind, float fall_m, float sag_m,
                 int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        shade_m[i] -= fall_m + sag_m * (2 * behind[i] + 1);
        behind[i] += 1;
    }
}

// Moves the lines on to a step, whose heights are `here_m`.
static void advance_lines(const sweep *state, int32_t step, const float *here_m) {
    const double drift = -state->ray.shear * step;
    const int32_t whole = (int32_t)floor(drift);
    const float share = (float)(drift - whole);
    const ptrdiff_t width = width_of(state);
    // Those from the second place to the second last.
    const int32_t count = (int32_t)width - 2;
    const ptrdiff_t line = 1 - state->margin - whole - state->first_line;
    float *shade_m = state->shade_m + line;
    float *behind = state->behind + line;
    here_m += 1 - state->margin;
    fall(shade_m, behind, state->fall_m, state->sag_m, count);
    const float gap = state->ray.shear < 0 ? share : 1 - share; // back to the last column
    const float pace = (float)fabs(state->ray.shear);
    if (gap > 1e-3F && gap < pace - 1e-3F) {
        const float *column_m = here_m + (state->ray.shear > 0);
        take_in(shade_m, behind, column_m, column_m - width, gap / pace, gap / pace, state->fall_m,
                count);
    }
    take_in(shade_m, behind, here_m, here_m + 1, share, 0, 0, count);
}

// The lines are LAG steps behind.
static void read_lines(const sweep *state, int32_t step, float *restrict own_shade_m,
                       float *restrict own_behind) {
    const double drift = -state->ray.shear * step;
    const float share = (float)(drift - floor(drift));
    const float *shade_m = state->shade_m - (ptrdiff_t)floor(drift) - state->first_line;
    const float *behind = state->behind + (shade_m - state->shade_m);
    const sweep kept = *state;
    const float lowest_m = state->maps->low_m;
    for (int32_t i = 0; i < kept.places; i++) {
        const float first_m = hz_higher(lowest_m, shade_m[i]);
        const float steps = behind[i] + share * (behind[i - 1] - behind[i]);
        own_shade_m[i] = first_m + share * (hz_higher(lowest_m, shade_m[i - 1]) - first_m) -
                         LAG * (kept.fall_m + kept.sag_m * (2 * steps + LAG));
        own_behind[i] = steps + LAG;
    }
}

// The rows and the columns that each texel's own ray crosses before the lines take over.
static void take_in_near(const sweep *state, const float *here_m) {
    const ptrdiff_t width = width_of(state);
    const double shear = state->ray.shear;
    for (ptrdiff_t k = 1; k < LAG; k++) {
        const double aside = shear * (double)k;
        const float *row_m = here_m - k * width + (ptrdiff_t)floor(aside);
        take_in(state->own_shade_m, state->own_behind, row_m, row_m + 1,
                (float)(aside - floor(aside)), (float)k, state->fall_m, state->places);
        const double back = (double)k / fmax(fabs(shear), 1e-9);
        if (back >= LAG)
            continue;
        const float *column_m = here_m - (ptrdiff_t)back * width + (shear > 0 ? k : -k);
        take_in(state->own_shade_m, state->own_behind, column_m, column_m - width,
                (float)(back - floor(back)), (float)back, state->fall_m, state->places);
    }
}

// A float's bits are a logarithm, to within 6%.
static void encode(const sweep *state, uint16_t *restrict altitudes, uint8_t *restrict distances) {
    const sweep kept = *state;
    const float low_m = state->maps->low_m;
    const float codes_per_m = UINT16_MAX / state->maps->range_m;
    for (int32_t i = 0; i < kept.places; i++) {
        int32_t bits;
        memcpy(&bits, &kept.own_behind[i], sizeof bits);
        altitudes[i] =
            (uint16_t)(int32_t)(hz_higher(0, kept.own_shade_m[i] - low_m) * codes_per_m + 0.5F);
        distances[i] = (uint8_t)hz_min(
            bits / ((1 << 23) / HZ_DISTANCE_CODES) - 127 * HZ_DISTANCE_CODES, UINT8_MAX);
    }
}

static void take_step(const sweep *state, int32_t step, ptrdiff_t index) {
    const float *here_m = state->heights_m + (HISTORY + index) * width_of(state) + state->margin;
    advance_lines(state, step - LAG, here_m - LAG * width_of(state));
    if (step < 0)
        return;
    read_lines(state, step, state->own_shade_m, state->own_behind);
    take_in_near(state, here_m);
    encode(state, state->altitude_codes + index * state->places,
           state->distance_codes + index * state->places);
}

double hz_air_step_m(const hz_air_maps *maps, double azimuth_deg) {
    return hz_ray_at(&maps->land->info->grid, azimuth_deg).step_m * maps->stride;
}

bool hz_air_sweep(const hz_air_maps *maps, int32_t channel, const hz_sun *light,
                  const hz_hooks *hooks, hz_error *error) {
    const hz_grid *grid = &maps->land->info->grid;
    const double step_m = hz_air_step_m(maps, light->azimuth_deg);
    const int32_t size[2] = {maps->altitudes.columns, maps->altitudes.rows};
    sweep state = {.maps = maps, .channel = channel, .ray = hz_ray_at(grid, light->azimuth_deg)};
    state.steps = size[!hz_side_is_across(state.ray.side)];
    state.places = size[hz_side_is_across(state.ray.side)];
    state.fall_m = (float)(step_m * tan(fmin(fmax(light->elevation_deg, 0), 89) * HZ_RAD_PER_DEG));
    state.sag_m =
        grid->planet_radius_m > 0 ? (float)(step_m * step_m / (2 * grid->planet_radius_m)) : 0;

    // Where the map wraps, the sweep starts as far out as a shadow can reach.
    const int32_t lead =
        grid->wraps ? hz_round_up((int32_t)fmin(hz_wrap_reach(state.steps, state.places),
                                                maps->range_m / fmax(state.fall_m, 1e-9) + 1),
                                  BAND)
                    : 0;
    state.margin = LAG + 3 + (int32_t)(fabs(state.ray.shear) * lead);
    const int32_t drift = (int32_t)(fabs(state.ray.shear) * (lead + state.steps)) + HISTORY;
    state.first_line = -state.margin - drift;
    const size_t lines = (size_t)width_of(&state) + 2 * (size_t)drift;
    const size_t floats = 2 * lines + (HISTORY + BAND + 2) * (size_t)width_of(&state);
    const size_t codes = BAND * (size_t)state.places;
    const size_t offsets = (size_t)width_of(&state);
    state.place_offsets =
        hz_allocate(&hooks->allocator,
                    offsets * sizeof(ptrdiff_t) + (floats + codes) * sizeof(float), 1, error);
    if (!state.place_offsets)
        return false;
    for (int32_t i = 0; i < (int32_t)offsets; i++)
        state.place_offsets[i] =
            offset_of(&state, hz_side_is_across(state.ray.side), i - state.margin);
    float *memory = (void *)(state.place_offsets + offsets);
    state.shade_m = memory;
    state.behind = memory + lines;
    state.heights_m = memory + 2 * lines;
    state.own_shade_m = state.heights_m + (HISTORY + BAND) * width_of(&state);
    state.own_behind = state.own_shade_m + width_of(&state);
    state.altitude_codes = (uint16_t *)(void *)(memory + floats);
    state.distance_codes = (uint8_t *)(state.altitude_codes + codes);
    for (size_t i = 0; i < floats; i++)
        memory[i] = i < lines ? -INFINITY : i < 2 * lines ? 0 : NAN;

    bool ok = true;
    for (int32_t first = -lead; ok && first < state.steps; first += BAND) {
        const int32_t count = hz_min(BAND, state.steps - first);
        read_band(&state, first, count);
        for (int32_t i = 0; i < count; i++)
            take_step(&state, first + i, i);
        if (first >= 0)
            write_band(&state, first, count);
        ok = hz_report_progress(hooks, (double)(first + lead) / (lead + state.steps), error);
    }
    hz_release(&hooks->allocator, state.place_offsets);
    return ok;
}
