// Lossless compression of one tile. docs/file-format.md specifies the bytes.
#ifndef HZ_TILE_CODEC_H
#define HZ_TILE_CODEC_H

#include <zstd.h>

#include "bake/map/tiles.h"

// Working memory for one thread. Zeroed is ready; it is allocated at first use.
typedef struct hz_codec {
    uint32_t *numbers;
    uint8_t *planes;
    void *values;     // room for a tile of any layer, for the caller
    uint8_t *chunk;   // room for any chunk, for the caller
    float *heights_m; // room for a tile with one more row and column, for the caller
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} hz_codec;

// Gives a tile's values from any thread, in `codec->values` unless it has them elsewhere. NULL
// comes with an error.
typedef const void *hz_tile_source(const void *user, hz_tile_id id, hz_codec *codec,
                                   hz_error *error);

// The most that a chunk of this map can take.
size_t hz_chunk_bound(const hz_grid *grid);

// The most that a codec takes, with zstd's own memory.
uint64_t hz_codec_bytes(const hz_grid *grid);

bool hz_codec_prepare(hz_codec *codec, const hz_grid *grid, const hz_allocator *allocator,
                      hz_error *error);

// One for each worker. Destroying accepts NULL.
hz_codec *hz_codecs_create(const hz_hooks *hooks, hz_error *error);
void hz_codecs_destroy(hz_codec *codecs, const hz_hooks *hooks);

// `chunk` has room for hz_chunk_bound.
bool hz_tile_encode(hz_codec *codec, const hz_map_info *info, hz_tile_id id, const void *values,
                    uint8_t *chunk, size_t *chunk_bytes, hz_error *error);

// Fails with HZ_ERROR_FORMAT or HZ_ERROR_MEMORY.
hz_status hz_tile_decode(hz_codec *codec, const hz_map_info *info, hz_tile_id id,
                         const uint8_t *chunk, size_t chunk_bytes, void *values);

#endif
