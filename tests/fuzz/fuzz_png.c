// Our side of reading a PNG. The input is the header's fields and then the unpacked image data, and
// this wraps them in valid chunks, since libpng's own checks are not under test.
#include <png.h>
#include <zlib.h>

#include "bake/heightmap/raster.h"
#include "tests/fuzz/fuzz.h"

static uint8_t *put_chunk(uint8_t *to, const char *type, const uint8_t *data, size_t size) {
    png_save_uint_32(to, (uint32_t)size);
    memcpy(to + 4, type, 4); // NOLINT(bugprone-not-null-terminated-result)
    memcpy(to + 8, data, size);
    png_save_uint_32(to + 8 + size, (uint32_t)crc32_z(0, to + 4, 4 + size));
    return to + 12 + size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { FIELDS = 5, ROOM = 16384 };
    static uint8_t file[2 * ROOM] = {137, 'P', 'N', 'G', 13, 10, 26, 10};
    uint8_t packed[ROOM];
    uLongf packed_size = sizeof packed;
    if (size < FIELDS + 6 ||
        compress2(packed, &packed_size, data + FIELDS, size - FIELDS, 0) != Z_OK)
        return 0;
    const uint8_t header[13] = {
        0, 0, data[4] >> 7, data[0], 0, 0, 0, data[1], (uint8_t)(1 << data[2] % 5), data[3] % 7,
        0, 0, data[4] & 1};
    uint8_t *end = put_chunk(file + 8, "IHDR", header, sizeof header);
    if (header[9] == PNG_COLOR_TYPE_PALETTE)
        end = put_chunk(end, "PLTE", data + FIELDS, 6);
    if (data[4] & 2)
        end = put_chunk(end, "tRNS", data + FIELDS, header[9] == PNG_COLOR_TYPE_RGB ? 6 : 2);
    end = put_chunk(put_chunk(end, "IDAT", packed, packed_size), "IEND", data, 0);

    hz_load_options options = hz_load_defaults();
    options.encoding = (hz_encoding)((data[4] >> 2) % 3);
    options.hooks = fuzz_hooks();
    hz_input input = input_of(file, (size_t)(end - file), "fuzz.png");
    hz_raster raster = {0};
    (void)hz_read_png(&input, &options, &raster, NULL);
    hz_plane_release(&raster.values, &options.hooks.allocator);
    hz_input_close(&input);
    return 0;
}
