// One input, from its file to the screen. It is read, then loaded, then shown.
#ifndef HZ_TOOLS_WORLD_H
#define HZ_TOOLS_WORLD_H

#include "terrain/support/errand.h"
#include "tools/hzfly/scene_file.h"
#include "tools/hzfly/tour/route.h"

typedef struct command_line {
    int argc;
    char **argv;
} command_line;

typedef struct request {
    char path[PATH_MAX];
    // The command line's own input takes all its options. Another takes those that suit any map.
    bool is_typed;
    double cell_m, height_range_m[2]; // for a heightmap that has no scale; NaN if not given
} request;

request request_for(const char *path);

// Its path without the folder.
const char *request_name(const request *origin);

typedef struct world {
    request origin;
    settings asked;
    hz_sun own_sun; // the input's own light, before any option
    moment own_time;
    const char *own_style; // a file that the input or the command line names, or NULL
    bool starts_tour, has_lost_heights;
    scene_file file;
    source input;
    obstacles props;
    route way; // of its tour, once planned; close it when the ground changes
    viewer view;
    eye overview;
    style_file style;
    hz_errand loading;
    _Atomic float share_loaded;
} world;

// Quick, and for the main thread. Ends as a wrong call if the command line's input asks for one.
world *world_read(const request *origin, const command_line *call, hz_error *error);

// The slow part, which needs no GL: here, or in `loading`, which also plans the tour.
bool world_load(world *place, hz_error *error);
bool world_start_loading(world *place, hz_error *error);

bool world_show(world *place, hz_context *gl, hz_error *error);

// Accepts NULL, and cancels the loading.
void world_destroy(world *place);

// Without its folder.
const char *world_name(const world *place);

static inline scene *world_scene(world *place) {
    return &place->asked.plan.scene;
}

surroundings world_surroundings(const world *place);

// Through its own stops, or some that are chosen now. Harmless the second time.
bool world_plan_tour(world *place, hz_error *error);

// A failure of either changes nothing.
bool world_set_style(world *place, const char *choice, hz_error *error);
bool world_set_quality(world *place, quality preset, hz_error *error);

#endif
