// A tool's INPUT: a heightmap or a .hzm, with the options that both tools take for it.
#ifndef HZ_TOOLS_SOURCE_H
#define HZ_TOOLS_SOURCE_H

#include "tools/common/cli.h"
#include "tools/common/formats/formats.h"

typedef struct source_settings {
    hz_load_options load;
    tile_hints tiles;
    hz_bake_options bake; // 0 directions is the map's own number, or the default
} source_settings;

extern const cli_option source_options[];

source_settings source_defaults(void);

// Whether any option is set other than those for the bake.
bool source_changes_the_ground(const source_settings *settings);

typedef struct source {
    const char *path;
    hz_map *map;             // when INPUT is a .hzm that the options leave as it is
    hz_heightmap *heightmap; // otherwise
    hz_bake_options bake;    // with the region and the directions filled in
    hz_map_info info;        // of that region
    file_list files;
    tile_layout tiles; // when INPUT is a pattern, and the region is the whole
} source;

// Call source_end afterwards, whatever the result.
bool source_open(source *input, const char *path, const source_settings *settings, hz_error *error);

// The same, for a heightmap that the source takes over.
bool source_adopt(source *input, hz_heightmap *heightmap, const source_settings *settings,
                  hz_error *error);

// Makes `heightmap` valid for a .hzm too, unless ground outside it had a part in its horizons.
bool source_need_heightmap(source *input, hz_error *error);

// The region's values, baked afresh or read from the map. As hz_bake_floats.
bool source_read_floats(const source *input, const hz_angle_sink *horizons, float *sky,
                        hz_error *error);
bool source_read_heights(const source *input, float *heights_m, hz_error *error);

// Refuses a path that leads to a file of the input.
bool source_check_output(const source *input, const char *path, hz_error *error);

// Releases it, and says nothing.
void source_close(source *input);

// The same, and then as cli_end, with the command to type where a file had no scale.
int source_end(source *input, bool ok, const hz_error *error);

#endif
