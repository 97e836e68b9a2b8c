#include "tools/common/accuracy.h"

#include <math.h>

#include "bake/heightmap/grid.h"
#include "bake/sweep/ray.h"
#include "bake/sweep/reference.h"
#include "tools/common/memory.h"
#include "tools/common/random.h"
#include "tools/common/sort.h"

typedef struct survey {
    const source *input;
    float floor_deg;
    int32_t count, most;
    uint64_t seed, seen;
    hz_probe *probes;
    double *expected_deg;
    float *errors_deg; // for each vertex, each direction; what was found, until it is compared
    float *sky_errors; // likewise
} survey;

// Reservoir sampling, since any share of the map may be void.
static void choose_vertices(void *user, hz_rect slab, const float *heights_m) {
    survey *state = user;
    const hz_rect region = state->input->bake.region;
    const uint64_t most = (uint64_t)state->most;
    for (int32_t place = 0; place < slab.columns * slab.rows; place++) {
        if (isnan(heights_m[place]))
            continue;
        const uint64_t slot = ++state->seen <= most ? (uint64_t)state->count++
                                                    : random_next(&state->seed) % state->seen;
        if (slot < most)
            state->probes[slot] =
                (hz_probe){region.column + slab.column + place % slab.columns,
                           region.row + slab.row + place / slab.columns,
                           state->expected_deg + slot * (uint64_t)state->input->info.directions, 0};
    }
}

static bool keep_samples(void *user, const hz_baked_layer *layers, int32_t count,
                         const hz_hooks *hooks, hz_error *error) {
    (void)hooks;
    const survey *state = user;
    const hz_rect region = state->input->bake.region;
    for (const hz_baked_layer *layer = layers; layer < layers + count; layer++) {
        for (ptrdiff_t i = 0; i < state->count; i++) {
            const hz_probe *probe = &state->probes[i];
            float *to =
                layer->direction == HZ_SKY_DIRECTION
                    ? &state->sky_errors[i]
                    : &state->errors_deg[i * state->input->info.directions + layer->direction];
            if (!hz_plane_read(
                    layer->values,
                    (hz_rect){probe->column - region.column, probe->row - region.row, 1, 1}, to, 1,
                    error))
                return false;
        }
    }
    return true;
}

static void compare(const survey *state) {
    float *errors_deg = state->errors_deg;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)state->count * state->input->info.directions; i++) {
        const float found =
            errors_deg[i] < state->floor_deg ? state->floor_deg : errors_deg[i]; // NaN stays
        errors_deg[i] = isnan(found)
                            ? INFINITY
                            : (float)fabs(found - fmax(state->expected_deg[i], state->floor_deg));
    }
    for (int32_t i = 0; i < state->count; i++)
        state->sky_errors[i] = (float)fabs(state->sky_errors[i] - state->probes[i].sky);
}

static void summarise(const survey *state, accuracy *result) {
    const int32_t directions = state->input->info.directions;
    const size_t total = (size_t)state->count * (size_t)directions;
    *result = (accuracy){.vertices = state->count, .floor_deg = state->floor_deg};
    for (int32_t k = 0; k < directions; k++) {
        const hz_ray ray = hz_ray_at(&state->input->heightmap->grid, 360.0 * k / directions);
        for (size_t i = (size_t)k; i < total; i += (size_t)directions) {
            result->mean_deg += state->errors_deg[i] / (double)total;
            if (!hz_ray_lag(&ray, 1))
                result->worst_on_grid_deg = fmax(result->worst_on_grid_deg, state->errors_deg[i]);
        }
    }
    for (int32_t i = 0; i < state->count; i++) {
        result->sky_mean += state->sky_errors[i] / (double)state->count;
        result->sky_worst = fmax(result->sky_worst, state->sky_errors[i]);
    }
    sort_floats(state->errors_deg, total);
    result->p99_deg = total ? state->errors_deg[total * 99 / 100] : 0;
    result->worst_deg = total ? state->errors_deg[total - 1] : 0;
}

void accuracy_add_demand(hz_demand *demand, int32_t most_vertices) {
    const uint64_t vertex_bytes =
        sizeof(hz_probe) + 2 * sizeof(double) * (uint64_t)(demand->directions + 1);
    hz_demand_layers(demand, true);
    demand->overhead.fixed_bytes += hz_large_bytes((uint64_t)most_vertices * vertex_bytes) +
                                    source_slab_bytes(demand->region) +
                                    hz_large_bytes((uint64_t)demand->grid.columns *
                                                   (HZ_REFERENCE_BAND_ROWS + 1) * sizeof(float));
}

bool accuracy_measure(const source *input, int32_t most_vertices, accuracy *result,
                      hz_error *error) {
    const size_t most = (size_t)most_vertices;
    const size_t horizons = most * (size_t)input->info.directions;
    survey state = {.input = input,
                    .floor_deg = input->map ? 0 : -20,
                    .most = most_vertices,
                    .seed = 1,
                    .probes = allocate(most, sizeof *state.probes, error),
                    .expected_deg = allocate(horizons, sizeof(double), error),
                    .errors_deg = allocate(horizons, sizeof(float), error),
                    .sky_errors = allocate(most, sizeof(float), error)};
    bool ok = state.probes && state.expected_deg && state.errors_deg && state.sky_errors &&
              source_visit_heights(input, choose_vertices, &state, error) &&
              source_read_layers(input, true, (hz_layer_sink){.take = keep_samples, .user = &state},
                                 error);
    cli_end_progress();
    ok = ok && hz_reference_probe(input->heightmap, input->info.directions, state.probes,
                                  state.count, &input->bake.hooks, error);
    if (ok) {
        compare(&state);
        summarise(&state, result);
    }
    free(state.probes);
    free(state.expected_deg);
    free(state.errors_deg);
    free(state.sky_errors);
    return ok;
}
