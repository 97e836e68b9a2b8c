// The inside of a map: tiles in memory, or chunks in an open file.
#ifndef HZ_MAP_H
#define HZ_MAP_H

#include "bake/core/system.h"
#include "bake/heightmap/range.h"
#include "bake/map/hzm_layout.h"
#include "bake/map/relief.h"
#include "bake/map/tile_codec.h"

struct hz_map {
    hz_map_info info;
    hz_hooks hooks;
    char *crs_wkt;

    uint8_t *tiles; // layer after layer, tile after tile; NULL for a file

    char *name;
    hz_input input;
    const uint8_t *bytes; // in place of `input`
    uint8_t *index;
    size_t chunk_count;

    // In place of both, for a coarser level of another map.
    const hz_map *whole;
    int32_t level;
};

// A level, as a map to read from. It borrows `whole`, and needs no destroying.
hz_map hz_map_level(const hz_map *whole, int32_t level);

// What a bake of the region will be. The CRS is borrowed.
hz_map_info hz_map_info_for(const hz_heightmap *heightmap, hz_rect region, int32_t directions,
                            hz_range range_m);

// An empty map. `hooks` may be NULL.
hz_map *hz_map_create(const hz_hooks *hooks, hz_error *error);

// Copies `info` with its CRS.
bool hz_map_set_info(hz_map *map, const hz_map_info *info, hz_error *error);

uint64_t hz_map_tile_bytes(hz_rect rect, int32_t directions);
bool hz_map_allocate_tiles(hz_map *map, hz_error *error);
void *hz_map_tile_memory(const hz_map *map, hz_tile_id id);

// From any thread, with a whole tile; at a level that is not stored, with a part of one.
typedef void hz_tile_visitor(void *user, hz_rect rect, const void *values);

// Each takes the tiles of a layer that touch a rectangle, with `hooks` in place of the map's own.
bool hz_map_visit_tiles(const hz_map *map, const hz_hooks *hooks, int32_t layer, hz_rect rect,
                        hz_tile_visitor *visit, void *user, hz_error *error);
bool hz_map_read_layer(const hz_map *map, const hz_hooks *hooks, int32_t layer, hz_rect rect,
                       void *values, hz_error *error);

// hz_map_heightmap, with the choice of a scratch file.
hz_heightmap *hz_map_copy_heights(const hz_map *map, bool is_in_memory, const char *scratch_folder,
                                  hz_error *error);

// The relief of each tile, to release. A map that does not store it is measured.
hz_relief *hz_map_reliefs(const hz_map *map, const hz_hooks *hooks, hz_error *error);

// Each reads, checks and decodes a chunk of a file: a tile into `codec->values`.
bool hz_map_decode_tile(const hz_map *map, hz_chunk_id id, hz_codec *codec, hz_error *error);
bool hz_map_decode_relief(const hz_map *map, int32_t tile, hz_codec *codec, hz_relief *relief,
                          hz_error *error);

#endif
