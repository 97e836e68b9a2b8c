// A source's values, a slab or a layer at a time.
#include <math.h>

#include "bake/core/parallel.h"
#include "bake/map/tiles.h"
#include "bake/map/voids.h"
#include "tools/common/memory.h"
#include "tools/common/source.h"

static hz_rect own_rect(hz_rect region) {
    return (hz_rect){0, 0, region.columns, region.rows};
}

static size_t slab_area(hz_rect region) {
    return hz_rect_area(hz_nth_slab(region, 0));
}

uint64_t source_slab_bytes(hz_rect region) {
    return hz_large_bytes(slab_area(region) * sizeof(float));
}

bool source_read_heights(const source *input, hz_rect rect, float *heights_m, hz_error *error) {
    rect.column += input->bake.region.column;
    rect.row += input->bake.region.row;
    return input->heightmap
               ? hz_heightmap_read(input->heightmap, rect, heights_m, rect.columns, error)
               : hz_map_read_heights(input->map, rect, heights_m, error);
}

bool source_visit_heights(const source *input, source_visitor *visit, void *user, hz_error *error) {
    const hz_rect whole = own_rect(input->bake.region);
    float *heights_m = allocate(slab_area(whole), sizeof *heights_m, error);
    bool ok = heights_m != NULL;
    for (int32_t n = 0; ok && n < hz_slab_count(whole); n++) {
        ok = source_read_heights(input, hz_nth_slab(whole, n), heights_m, error);
        if (ok)
            visit(user, hz_nth_slab(whole, n), heights_m);
    }
    free(heights_m);
    return ok;
}

static void add_voids(void *user, hz_rect slab, const float *heights_m) {
    *(uint64_t *)user += hz_count_voids(heights_m, hz_rect_area(slab));
}

bool source_count_voids(const source *input, uint64_t *voids, hz_error *error) {
    *voids = 0;
    return source_visit_heights(input, add_voids, voids, error);
}

// ---- Layers from a map

typedef struct decoding {
    const source *input;
    float *heights_m; // each for a slab
    uint16_t *stored;
    float degrees_of[UINT8_MAX + 1];
} decoding;

static bool decode_slab(const decoding *job, hz_baked_layer layer, hz_rect slab, hz_error *error) {
    const hz_map *map = job->input->map;
    const bool is_sky = layer.direction == HZ_SKY_DIRECTION;
    uint8_t *codes = (uint8_t *)job->stored;
    float *values = job->heights_m;
    if (!source_read_heights(job->input, slab, values, error) ||
        !(is_sky ? hz_map_read_sky(map, slab, job->stored, error)
                 : hz_map_read_horizons(map, layer.direction, slab, codes, error)))
        return false;
    for (size_t i = 0; i < hz_rect_area(slab); i++) {
        const float value = is_sky ? (float)job->stored[i] / UINT16_MAX : job->degrees_of[codes[i]];
        values[i] = isnan(values[i]) ? NAN : value;
    }
    return hz_plane_write(layer.values, slab, values, slab.columns, error);
}

static bool hand_over(const decoding *job, const hz_baked_layer *layers, int32_t count,
                      const hz_layer_sink *sink, hz_error *error) {
    const hz_rect whole = job->input->bake.region;
    for (int32_t n = 0; n < count * hz_slab_count(whole); n++)
        if (!decode_slab(job, layers[n % count], hz_nth_slab(whole, n / count), error))
            return false;
    return sink->take(sink->user, layers, count, &job->input->bake.hooks, error);
}

static bool read_map_layers(const source *input, bool has_horizons, const hz_layer_sink *sink,
                            hz_error *error) {
    const hz_rect whole = input->bake.region;
    const int32_t directions = has_horizons ? input->info.directions : 0;
    const int32_t most = hz_pass_size(directions);
    decoding job = {input,
                    allocate(slab_area(whole), sizeof(float), error),
                    allocate(slab_area(whole), sizeof(uint16_t), error),
                    {0}};
    for (int32_t code = 0; code <= UINT8_MAX; code++)
        job.degrees_of[code] = hz_horizon_code_to_deg((float)code);
    hz_plane planes[HZ_OPEN_DIRECTIONS] = {{0}};
    hz_baked_layer layers[HZ_OPEN_DIRECTIONS];
    bool ok = job.heights_m && job.stored;
    for (int32_t i = 0; ok && i < most; i++) {
        planes[i] = hz_plane_over(NULL, whole.columns, whole.rows, sizeof(float));
        ok = hz_plane_allocate(&planes[i],
                               has_horizons ? input->plan.holds_outputs : input->plan.holds_sums,
                               input->bake.memory.scratch_folder, &(hz_allocator){0}, error);
    }
    for (int32_t first = 0; ok && first < directions; first += most) {
        for (int32_t i = 0; i < most; i++)
            layers[i] = (hz_baked_layer){first + i, &planes[i]};
        ok = hz_report_progress(&input->bake.hooks, (double)first / directions, error) &&
             hand_over(&job, layers, hz_min(most, directions - first), sink, error);
    }
    ok = ok && hand_over(&job, &(hz_baked_layer){HZ_SKY_DIRECTION, planes}, 1, sink, error);
    for (int32_t i = 0; i < most; i++)
        hz_plane_release(&planes[i], &(hz_allocator){0});
    free(job.heights_m);
    free(job.stored);
    return ok;
}

bool source_read_layers(const source *input, bool has_horizons, hz_layer_sink sink,
                        hz_error *error) {
    sink.overhead = input->overhead;
    return input->map ? read_map_layers(input, has_horizons, &sink, error)
                      : hz_bake_layers(input->heightmap, &input->bake, has_horizons, &sink, error);
}
