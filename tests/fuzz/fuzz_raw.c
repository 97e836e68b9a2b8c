// Any bytes as a RAW file, and then through a whole bake. The first byte picks the options.
#include "bake/heightmap/raster.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"a.raw", "a.r8", "a.r16", "a.r32"};
    if (size < 2)
        return 0;
    hz_load_options options = hz_load_defaults();
    options.cell = (hz_spacing){1, data[0] & 128 ? 0.3 : 1};
    options.height_scale = 1;
    options.big_endian = data[0] & 4;
    options.is_signed = data[0] & 8;
    options.flip_y = data[0] & 16;
    options.wraps = data[0] & 32;
    options.planet_radius_m = data[0] & 64 ? 50 : 0;
    options.hooks = fuzz_hooks();
    const size_t sample_bytes = data[0] % 4 == 3 ? 4 : data[0] % 2 ? 1 : 2;
    options.columns = data[1];
    options.rows = data[1] ? (int32_t)((size - 2) / sample_bytes / data[1]) : 0;
    size = data[1] ? (size_t)options.rows * data[1] * sample_bytes : size - 2;

    hz_input input = input_of(data + 2, size, names[data[0] % 4]);
    hz_raster raster = {0};
    hz_heightmap *ground = hz_read_raw(&input, &options, &raster, NULL)
                               ? hz_raster_to_heightmap(&raster, "", &options, NULL)
                               : NULL;
    if (ground)
        hz_map_destroy(
            hz_bake(ground, &(hz_bake_options){.directions = 12, .hooks = options.hooks}, NULL));
    hz_heightmap_destroy(ground);
    hz_plane_release(&raster.values, &options.hooks.allocator);
    hz_input_close(&input);
    return 0;
}
