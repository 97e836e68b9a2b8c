// A tool's INPUT: a heightmap or a .hzm, with the options that both tools take for it.
#ifndef HZ_TOOLS_SOURCE_H
#define HZ_TOOLS_SOURCE_H

#include "bake/sweep/layers.h"
#include "tools/common/cli.h"
#include "tools/common/formats/formats.h"

typedef struct source source;

// Adds what a command will take to a demand that has the size, the region and the directions. With
// one, heights may end up in a scratch file, and the whole process keeps within its memory.
typedef struct source_job {
    void (*add_demand)(const source *input, const void *user, hz_demand *demand);
    const void *user;
} source_job;

typedef struct source_settings {
    hz_load_options load;
    tile_hints tiles;
    hz_bake_options bake; // 0 directions is the map's own number, or the default
    source_job job;
    bool uses_gpu;
    uint64_t driver_bytes; // that its driver takes of the process's memory
    bool streams;          // a large .hzm is then not checked whole as it opens, but tile by tile
} source_settings;

extern const cli_option source_options[];

source_settings source_defaults(void);

// Whether any option is set other than those for the bake.
bool source_changes_the_ground(const source_settings *settings);

struct source {
    const char *path;
    hz_map *map;             // when INPUT is a .hzm that the options leave as it is
    hz_heightmap *heightmap; // otherwise
    hz_bake_options bake;    // with the region and the directions filled in
    hz_map_info info;        // of that region
    file_list files;
    tile_layout tiles; // when INPUT is a pattern, and the region is the whole
    hz_plan plan;
    hz_overhead overhead; // of the job
};

// Call source_end afterwards, whatever the result.
bool source_open(source *input, const char *path, const source_settings *settings, hz_error *error);

// The same, for a heightmap that the source takes over.
bool source_adopt(source *input, hz_heightmap *heightmap, const source_settings *settings,
                  hz_error *error);

// Makes `heightmap` valid for a .hzm too, unless ground outside it had a part in its horizons.
bool source_need_heightmap(source *input, hz_error *error);

// The same where the map's own ground is enough.
bool source_need_heights(source *input, hz_error *error);

// The region's values, baked afresh or read from the map, after source_need_heights. As
// hz_bake_layers, with the job's overhead.
bool source_read_layers(const source *input, bool has_horizons, hz_layer_sink sink,
                        hz_error *error);

// A rectangle within the region, likewise.
bool source_read_heights(const source *input, hz_rect rect, float *heights_m, hz_error *error);

// Visits the region's heights in slabs. The memory for that is source_slab_bytes.
typedef void source_visitor(void *user, hz_rect slab, const float *heights_m);
bool source_visit_heights(const source *input, source_visitor *visit, void *user, hz_error *error);
bool source_count_voids(const source *input, uint64_t *voids, hz_error *error);
uint64_t source_slab_bytes(hz_rect region);

// Refuses a path that leads to a file of the input.
bool source_check_output(const source *input, const char *path, hz_error *error);

// Releases it, and says nothing.
void source_close(source *input);

// The same, and then as cli_end, with the command to type where a file had no scale.
int source_end(source *input, bool ok, const hz_error *error);

#endif
