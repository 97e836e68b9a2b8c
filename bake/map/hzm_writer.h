// Writes a .hzm from front to back: header, chunks as they come, index.
#ifndef HZ_HZM_WRITER_H
#define HZ_HZM_WRITER_H

#include "bake/map/tile_codec.h"
#include "bake/sweep/plan.h"

typedef struct hz_writer hz_writer;

// The most that a writer takes, if tiles come a row or a column at a time for up to `open_layers`.
hz_overhead hz_writer_overhead(const hz_map_info *info, int32_t open_layers);

// Borrows `info`, `hooks` and `user`. Until the heights are flushed, the source may be asked for
// any tile of them.
hz_writer *hz_writer_open(const char *path, const hz_map_info *info, const hz_hooks *hooks,
                          hz_tile_source *source, const void *user, hz_error *error);

// Queues some tiles of a layer. Their values must stay until the next flush.
bool hz_writer_add(hz_writer *writer, int32_t layer, hz_rect tiles, hz_error *error);
bool hz_writer_flush(hz_writer *writer, hz_error *error);

// Writes a share of what the last flush compressed, which the next would otherwise wait for. From
// any one thread.
bool hz_writer_drain(hz_writer *writer, double share, hz_error *error);

// Puts the file in place, once every tile has been added.
bool hz_writer_commit(hz_writer *writer, hz_error *error);

// Leaves nothing of a file that was not committed. Accepts NULL.
void hz_writer_destroy(hz_writer *writer);

#endif
