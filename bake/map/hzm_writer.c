#include "bake/map/hzm_writer.h"

#include "bake/core/parallel.h"
#include "bake/core/system.h"
#include "bake/map/coarse_tiles.h"
#include "bake/map/relief.h"

// Coarse tiles go out this many at a time, since each lot waits for the tiles that it is made of.
enum { SLOTS_PER_WORKER = 8, COARSE_LOT = 32 };

// At each of the four coarser levels, a lot can complete this many more.
enum { MOST_COMPLETED = 4 * HZ_MOST_PARENTS * COARSE_LOT };

typedef struct slot {
    hz_chunk_id id;
    hz_chunk chunk;
} slot;

typedef struct batch {
    slot *slots;
    uint8_t *chunks; // one for each slot
    int32_t count, written;
} batch;

// A batch compresses in parallel while one job writes the batch before it. Chunks keep the order in
// which they were added, so the bytes do not depend on the threads.
struct hz_writer {
    const hz_map_info *info;
    const hz_hooks *hooks;
    hz_tile_source *source;
    const void *user;
    hz_output output;
    uint64_t written;
    uint8_t *index;
    size_t index_bytes;
    hz_codec *codecs;
    batch queued, compressed;
    size_t chunk_room;
    int32_t slot_count;
    hz_coarse_tiles coarse;
    hz_chunk_id completed[MOST_COMPLETED]; // coarse tiles whose parts have all been queued
    int32_t completed_count;
};

static bool append(hz_writer *writer, const void *bytes, size_t count, hz_error *error) {
    writer->written += count;
    return hz_output_write(&writer->output, bytes, count, error);
}

static bool write_header(hz_writer *writer, hz_error *error) {
    const size_t bytes = hz_header_bytes(writer->info);
    if (bytes > HZ_HEADER_FIXED_BYTES + HZ_MAX_CRS_BYTES + HZ_CHECKSUM_BYTES)
        return HZ_FAIL(error, HZ_ERROR_LIMIT, "the CRS is over %d bytes long", HZ_MAX_CRS_BYTES);
    uint8_t *header = hz_allocate(&writer->hooks->allocator, bytes, 1, error);
    if (!header)
        return false;
    hz_header_write(header, writer->info);
    const bool ok = append(writer, header, bytes, error);
    hz_release(&writer->hooks->allocator, header);
    return ok;
}

static bool allocate(hz_writer *writer, hz_error *error) {
    const hz_allocator *allocator = &writer->hooks->allocator;
    const size_t slots = (size_t)writer->slot_count;
    writer->index = hz_allocate_zeroed(allocator, writer->index_bytes, 1, error);
    writer->codecs = hz_codecs_create(writer->hooks, error);
    bool ok = writer->index && writer->codecs &&
              hz_coarse_tiles_init(&writer->coarse, writer->info, allocator, error);
    for (int32_t i = 0; i < 2; i++) {
        batch *each = i ? &writer->queued : &writer->compressed;
        each->slots = hz_allocate(allocator, slots, sizeof *each->slots, error);
        each->chunks = hz_allocate(allocator, slots, writer->chunk_room, error);
        ok = ok && each->slots && each->chunks;
    }
    return ok;
}

hz_overhead hz_writer_overhead(const hz_map_info *info, int32_t open_layers) {
    const uint64_t chunks = hz_chunk_count(info);
    const uint64_t tile_area = hz_rect_area(hz_tile_rect(&info->grid, 0));
    hz_overhead most = {sizeof(hz_writer) + HZ_MAX_CRS_BYTES + chunks * HZ_INDEX_ENTRY_BYTES +
                            (chunks - hz_tile_chunk_count(info, 1)) * sizeof(hz_open_tile),
                        hz_codec_bytes(&info->grid) +
                            (hz_chunk_bound(&info->grid) + sizeof(slot)) * 2 * SLOTS_PER_WORKER};
    // Two open rows of tiles at each coarser level, and a lot that is waiting to go.
    const uint64_t open_bytes = tile_area * (uint64_t)hz_max(open_layers, sizeof(float));
    for (int32_t i = 1; i < hz_stored_level_count(&info->grid); i++) {
        const int32_t side =
            hz_level_side(hz_max(info->grid.columns, info->grid.rows), i * HZ_LEVELS_APART);
        most.fixed_bytes += 2 * (uint64_t)hz_divide_up(side, HZ_TILE_SIDE) * open_bytes +
                            (i == 1 ? tile_area * sizeof(float) * (COARSE_LOT + 8) : 0);
    }
    return most;
}

hz_writer *hz_writer_open(const char *path, const hz_map_info *info, const hz_hooks *hooks,
                          hz_tile_source *source, const void *user, hz_error *error) {
    hz_writer *writer = hz_allocate(&hooks->allocator, 1, sizeof *writer, error);
    if (!writer)
        return NULL;
    *writer =
        (hz_writer){.info = info,
                    .hooks = hooks,
                    .source = source,
                    .user = user,
                    .index_bytes = hz_chunk_count(info) * HZ_INDEX_ENTRY_BYTES + HZ_CHECKSUM_BYTES,
                    .chunk_room = hz_chunk_bound(&info->grid),
                    .slot_count = hz_min(SLOTS_PER_WORKER * hz_worker_count(hooks),
                                         (int32_t)hz_chunk_count(info))};
    if (allocate(writer, error) && hz_output_open(&writer->output, path, error) &&
        write_header(writer, error))
        return writer;
    hz_writer_destroy(writer);
    return NULL;
}

static bool encode_relief(const hz_writer *writer, int32_t tile, hz_codec *codec, uint8_t *chunk,
                          hz_error *error) {
    hz_relief relief;
    if (!hz_relief_measure(&relief, writer->info, tile, writer->source, writer->user, codec, error))
        return false;
    hz_relief_write(chunk, &relief);
    return true;
}

static bool encode_tile(const hz_writer *writer, hz_chunk_id id, hz_codec *codec, uint8_t *chunk,
                        size_t *bytes, hz_error *error) {
    const hz_map_info info = hz_level_info(writer->info, id.level);
    const hz_tile_id tile = {id.layer, id.tile};
    const void *values = id.level ? hz_coarse_tile(&writer->coarse, id)
                                  : writer->source(writer->user, tile, codec, error);
    if (!values || !hz_tile_encode(codec, &info, tile, values, chunk, bytes, error))
        return false;
    hz_coarse_tiles_take(&writer->coarse, id, values,
                         (void *const[]){codec->numbers, codec->planes});
    return true;
}

static bool compress_slot(const hz_writer *writer, int32_t index, hz_codec *codec,
                          hz_error *error) {
    slot *job = &writer->queued.slots[index];
    uint8_t *chunk = writer->queued.chunks + (size_t)index * writer->chunk_room;
    size_t bytes = sizeof(hz_relief);
    if (!hz_codec_prepare(codec, &writer->info->grid, &writer->hooks->allocator, error) ||
        !(job->id.layer == HZ_LAYER_RELIEF
              ? encode_relief(writer, job->id.tile, codec, chunk, error)
              : encode_tile(writer, job->id, codec, chunk, &bytes, error)))
        return false;
    job->chunk = (hz_chunk){0, (uint32_t)bytes, hz_checksum(chunk, bytes)};
    return true;
}

bool hz_writer_drain(hz_writer *writer, double share, hz_error *error) {
    batch *ready = &writer->compressed;
    const int32_t end = hz_min(ready->written + (int32_t)(share * ready->count) + 1, ready->count);
    for (; ready->written < end; ready->written++) {
        const int32_t i = ready->written;
        slot *job = &ready->slots[i];
        job->chunk.offset = writer->written;
        hz_index_put(writer->index, hz_chunk_number(writer->info, job->id), job->chunk);
        if (!append(writer, ready->chunks + (size_t)i * writer->chunk_room, job->chunk.bytes,
                    error))
            return false;
    }
    return true;
}

static bool write_or_compress(void *context, int32_t index, int32_t worker, hz_error *error) {
    hz_writer *writer = context;
    return index ? compress_slot(writer, index - 1, &writer->codecs[worker], error)
                 : hz_writer_drain(writer, 1, error);
}

bool hz_writer_flush(hz_writer *writer, hz_error *error) {
    if (!writer->queued.count)
        return true;
    if (!hz_run_jobs(writer->hooks, write_or_compress, writer, 1 + writer->queued.count, error))
        return false;
    for (int32_t i = 0; i < writer->queued.count; i++)
        if (writer->queued.slots[i].id.level)
            hz_coarse_tile_drop(&writer->coarse, writer->queued.slots[i].id);
    const batch emptied = {writer->compressed.slots, writer->compressed.chunks, 0, 0};
    writer->compressed = writer->queued;
    writer->queued = emptied;
    return true;
}

static bool enqueue(hz_writer *writer, hz_chunk_id id, hz_error *error) {
    if (writer->queued.count == writer->slot_count && !hz_writer_flush(writer, error))
        return false;
    writer->queued.slots[writer->queued.count++].id = id;
    return hz_coarse_tiles_expect(&writer->coarse, id, writer->completed, &writer->completed_count,
                                  error);
}

// Their place in the file depends only on the order of the tiles before them.
static bool enqueue_completed(hz_writer *writer, int32_t fewest, hz_error *error) {
    bool ok = true;
    while (ok && writer->completed_count >= fewest) {
        hz_chunk_id lot[COARSE_LOT];
        const int32_t count = hz_min(writer->completed_count, COARSE_LOT);
        writer->completed_count -= count;
        memcpy(lot, writer->completed + writer->completed_count, (size_t)count * sizeof *lot);
        ok = hz_writer_flush(writer, error);
        for (int32_t i = 0; ok && i < count; i++)
            ok = enqueue(writer, lot[i], error);
    }
    return ok;
}

bool hz_writer_add(hz_writer *writer, int32_t layer, hz_rect tiles, hz_error *error) {
    const bool has_relief = layer == HZ_LAYER_HEIGHTS && writer->coarse.count;
    bool ok = true;
    for (int32_t n = 0; ok && n < tiles.columns * tiles.rows; n++) {
        const int32_t tile = hz_nth_tile(&writer->info->grid, tiles, n);
        ok = enqueue(writer, (hz_chunk_id){0, layer, tile}, error) &&
             (!has_relief || enqueue(writer, (hz_chunk_id){0, HZ_LAYER_RELIEF, tile}, error)) &&
             enqueue_completed(writer, COARSE_LOT, error);
    }
    return ok;
}

bool hz_writer_commit(hz_writer *writer, hz_error *error) {
    if (!enqueue_completed(writer, 1, error) || !hz_writer_flush(writer, error) ||
        !hz_writer_drain(writer, 1, error))
        return false;
    hz_seal(writer->index, writer->index_bytes);
    return append(writer, writer->index, writer->index_bytes, error) &&
           hz_output_commit(&writer->output, error);
}

void hz_writer_destroy(hz_writer *writer) {
    if (!writer)
        return;
    const hz_allocator *allocator = &writer->hooks->allocator;
    hz_output_discard(&writer->output);
    hz_codecs_destroy(writer->codecs, writer->hooks);
    hz_coarse_tiles_release(&writer->coarse);
    hz_release(allocator, writer->index);
    hz_release(allocator, writer->queued.slots);
    hz_release(allocator, writer->queued.chunks);
    hz_release(allocator, writer->compressed.slots);
    hz_release(allocator, writer->compressed.chunks);
    hz_release(allocator, writer);
}
