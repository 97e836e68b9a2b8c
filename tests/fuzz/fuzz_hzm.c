// A .hzm, with its checksums put right first: otherwise no change would get past them.
#include "bake/map/hzm_layout.h"
#include "tests/fuzz/fuzz.h"

static void reseal(uint8_t *file, size_t size) {
    size_t header_bytes;
    if (!hz_header_measure(file, size, "", &header_bytes, NULL) || header_bytes > size)
        return;
    hz_seal(file, header_bytes);
    hz_map_info info;

    const bool is_valid = hz_header_read(file, header_bytes, "", &info, NULL);
    hz_seal(file, header_bytes);
    const size_t chunks = is_valid ? hz_chunk_count(&info) : 0;
    const size_t index_bytes = chunks * HZ_INDEX_ENTRY_BYTES + HZ_CHECKSUM_BYTES;
    if (index_bytes > size)
        return;
    uint8_t *index = file + size - index_bytes;
    for (size_t number = 0; number < chunks; number++) {
        hz_chunk chunk = hz_index_get(index, number);
        if (chunk.offset <= size && chunk.bytes <= size - chunk.offset)
            chunk.checksum = hz_checksum(file + chunk.offset, chunk.bytes);
        hz_index_put(index, number, chunk);
    }
    hz_seal(index, index_bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint16_t values[HZ_TILE_SIDE * HZ_TILE_SIDE];
    uint8_t *file = malloc(size ? size : 1);
    if (!file)
        return 0;
    reseal(memcpy(file, data, size), size);
    const hz_hooks hooks = fuzz_hooks();
    hz_map *map = hz_map_open_memory(file, size, &hooks, NULL);
    if (map && hz_map_check(map, NULL)) {
        const hz_rect tile = hz_tile_rect(&hz_map_describe(map)->grid, 0);
        (void)hz_map_read_sky(map, tile, values, NULL);
        (void)hz_map_read_horizons(map, 1, tile, (uint8_t *)values, NULL);
        hz_heightmap_destroy(hz_map_heightmap(map, NULL));
    }
    hz_map_destroy(map);
    free(file);
    return 0;
}
