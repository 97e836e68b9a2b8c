// The header and the index of a .hzm. docs/file-format.md specifies the bytes.
#ifndef HZ_HZM_LAYOUT_H
#define HZ_HZM_LAYOUT_H

#include "bake/map/levels.h"

enum {
    HZ_MAGIC_BYTES = 8,
    HZ_HEADER_FIXED_BYTES = 200, // before the CRS and the checksum
    HZ_MAX_CRS_BYTES = 1 << 16,
    HZ_CHECKSUM_BYTES = 4,
    HZ_INDEX_ENTRY_BYTES = 16
};

typedef struct hz_chunk {
    uint64_t offset;
    uint32_t bytes, checksum;
} hz_chunk;

// In a chunk's name, in place of a layer of values.
enum { HZ_LAYER_RELIEF = -1 };

typedef struct hz_chunk_id {
    int32_t level, layer, tile;
} hz_chunk_id;

// Little-endian.
void hz_put_bytes(uint8_t *to, uint64_t value, int32_t bytes);
uint64_t hz_get_bytes(const uint8_t *from, int32_t bytes);

bool hz_has_hzm_magic(const uint8_t *bytes, size_t count);

uint32_t hz_checksum(const void *bytes, size_t count);

// Sealing writes the checksum of what comes before it into the last bytes.
void hz_seal(uint8_t *bytes, size_t count);
bool hz_is_sealed(const uint8_t *bytes, size_t count);

size_t hz_header_bytes(const hz_map_info *info);
void hz_header_write(uint8_t *header, const hz_map_info *info);

// From the first `available` bytes of a file, up to HZ_HEADER_FIXED_BYTES: the header's length.
bool hz_header_measure(const uint8_t *start, size_t available, const char *name, size_t *bytes,
                       hz_error *error);

// The CRS points into `header`, which this changes to end it.
bool hz_header_read(uint8_t *header, size_t bytes, const char *name, hz_map_info *info,
                    hz_error *error);

// Chunks are listed by level, then by layer, then by tile. Level 0 has every vertex. A file that
// stores more levels than that ends the list with each tile's relief.
size_t hz_tile_chunk_count(const hz_map_info *info, int32_t levels);
size_t hz_chunk_count(const hz_map_info *info);
size_t hz_chunk_number(const hz_map_info *info, hz_chunk_id id);

void hz_index_put(uint8_t *index, size_t number, hz_chunk chunk);
hz_chunk hz_index_get(const uint8_t *index, size_t number);

#endif
