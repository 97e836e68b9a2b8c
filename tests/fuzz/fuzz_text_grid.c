// Any bytes as an ASCII grid.
#include "tests/fuzz/fuzz.h"
#include "tools/common/formats/text_grid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hz_input input = input_of(data, size, "fuzz.asc");
    hz_load_options options = hz_load_defaults();
    options.hooks = fuzz_hooks();
    hz_raster raster = {0};
    text_grid grid;
    if (text_grid_read(&input, &options, &raster, &grid, NULL) &&
        grid.header_length >= sizeof grid.header)
        abort();
    hz_plane_release(&raster.values, &options.hooks.allocator);
    hz_input_close(&input);
    return 0;
}
