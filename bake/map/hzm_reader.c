// Opens a .hzm and reads its chunks. Every byte of a file is under some checksum.
#include "bake/core/parallel.h"
#include "bake/map/hzm_layout.h"
#include "bake/map/map.h"

static bool read_bytes(const hz_map *map, uint64_t offset, void *to, size_t count,
                       hz_error *error) {
    if (!map->bytes)
        return hz_input_read_at(&map->input, offset, to, count, error);
    memcpy(to, map->bytes + offset, count);
    return true;
}

static bool fail_cut_short(const hz_map *map, hz_error *error) {
    return HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s is cut short, or its index is damaged; copy or bake it again", map->name);
}

static bool read_header(hz_map *map, uint64_t file_bytes, size_t *header_bytes, hz_error *error) {
    uint8_t start[HZ_HEADER_FIXED_BYTES];
    const size_t available = file_bytes < sizeof start ? (size_t)file_bytes : sizeof start;
    if (!read_bytes(map, 0, start, available, error) ||
        !hz_header_measure(start, available, map->name, header_bytes, error))
        return false;
    if (*header_bytes > file_bytes)
        return fail_cut_short(map, error);
    uint8_t *header = hz_allocate(&map->hooks.allocator, *header_bytes, 1, error);
    hz_map_info info;

    const bool ok = header && read_bytes(map, 0, header, *header_bytes, error) &&
                    hz_header_read(header, *header_bytes, map->name, &info, error) &&
                    hz_map_set_info(map, &info, error);
    if (ok)
        map->chunk_count = hz_chunk_count(&info);
    hz_release(&map->hooks.allocator, header);
    return ok;
}

static bool read_index(hz_map *map, uint64_t chunks_start, uint64_t file_bytes, hz_error *error) {
    const size_t index_bytes = map->chunk_count * HZ_INDEX_ENTRY_BYTES + HZ_CHECKSUM_BYTES;
    if (index_bytes > file_bytes - chunks_start)
        return fail_cut_short(map, error);
    const uint64_t chunks_end = file_bytes - index_bytes;
    map->index = hz_allocate(&map->hooks.allocator, index_bytes, 1, error);
    if (!map->index || !read_bytes(map, chunks_end, map->index, index_bytes, error))
        return false;
    const size_t bound = hz_chunk_bound(&map->info.grid);
    uint64_t total = 0;
    for (size_t number = 0; number < map->chunk_count; number++) {
        const hz_chunk chunk = hz_index_get(map->index, number);
        if (chunk.bytes > bound || chunk.offset < chunks_start || chunk.offset > chunks_end ||
            chunk.bytes > chunks_end - chunk.offset)
            return fail_cut_short(map, error);
        total += chunk.bytes;
    }
    return (total == chunks_end - chunks_start && hz_is_sealed(map->index, index_bytes)) ||
           fail_cut_short(map, error);
}

static hz_map *open_map(const char *path, const void *bytes, uint64_t size, const hz_hooks *hooks,
                        hz_error *error) {
    hz_map *map = hz_map_create(hooks, error);
    if (!map)
        return NULL;
    map->bytes = bytes;
    map->name = hz_copy_text(&map->hooks.allocator, path, error);
    bool ok = map->name && (bytes || hz_input_open(&map->input, map->name, error));
    size = bytes ? size : map->input.bytes;
    size_t header_bytes;
    ok = ok && read_header(map, size, &header_bytes, error) &&
         read_index(map, header_bytes, size, error);
    if (!ok)
        hz_map_destroy(map);
    return ok ? map : NULL;
}

hz_map *hz_map_open(const char *path, const hz_hooks *hooks, hz_error *error) {
    return open_map(path, NULL, 0, hooks, error);
}

hz_map *hz_map_open_memory(const void *bytes, size_t size, const hz_hooks *hooks, hz_error *error) {
    return open_map("the .hzm in memory", bytes ? bytes : "", bytes ? size : 0, hooks, error);
}

static bool fail_damaged(const hz_map *map, hz_chunk chunk, hz_error *error) {
    return HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s is damaged in the tile at byte %llu; copy or bake it again", map->name,
                   (unsigned long long)chunk.offset);
}

static bool read_chunk(const hz_map *map, hz_chunk chunk, hz_codec *codec, hz_error *error) {
    return hz_codec_prepare(codec, &map->info.grid, &map->hooks.allocator, error) &&
           read_bytes(map, chunk.offset, codec->chunk, chunk.bytes, error) &&
           (hz_checksum(codec->chunk, chunk.bytes) == chunk.checksum ||
            fail_damaged(map, chunk, error));
}

bool hz_map_decode_relief(const hz_map *map, int32_t tile, hz_codec *codec, hz_relief *relief,
                          hz_error *error) {
    const hz_chunk chunk = hz_index_get(
        map->index, hz_chunk_number(&map->info, (hz_chunk_id){0, HZ_LAYER_RELIEF, tile}));
    return read_chunk(map, chunk, codec, error) &&
           ((chunk.bytes == sizeof *relief && hz_relief_read(relief, codec->chunk)) ||
            fail_damaged(map, chunk, error));
}

bool hz_map_decode_tile(const hz_map *map, hz_chunk_id id, hz_codec *codec, hz_error *error) {
    const hz_chunk chunk = hz_index_get(map->index, hz_chunk_number(&map->info, id));
    if (!read_chunk(map, chunk, codec, error))
        return false;
    const hz_map_info info = hz_level_info(&map->info, id.level);
    const hz_status status = hz_tile_decode(codec, &info, (hz_tile_id){id.layer, id.tile},
                                            codec->chunk, chunk.bytes, codec->values);
    if (status == HZ_ERROR_MEMORY)
        return HZ_FAIL(error, status, "out of memory while decompressing %s", map->name);
    return status == HZ_OK || fail_damaged(map, chunk, error);
}

typedef struct checking {
    const hz_map *map;
    hz_codec *codecs;
} checking;

static bool check_chunk(void *context, int32_t index, int32_t worker, hz_error *error) {
    const checking *job = context;
    return read_chunk(job->map, hz_index_get(job->map->index, (size_t)index), &job->codecs[worker],
                      error);
}

bool hz_map_check(const hz_map *map, hz_error *error) {
    checking job = {map, hz_codecs_create(&map->hooks, error)};
    const bool ok =
        job.codecs && hz_run_jobs(&map->hooks, check_chunk, &job, (int32_t)map->chunk_count, error);
    hz_codecs_destroy(job.codecs, &map->hooks);
    return ok;
}
