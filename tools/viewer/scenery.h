// The things on the ground: props, lamps and particles.
#ifndef HZ_TOOLS_SCENERY_H
#define HZ_TOOLS_SCENERY_H

#include "hz_lamps.h"
#include "tools/viewer/planting.h"

enum { GROUP_PROPS, GROUP_LAMPS, GROUP_PARTICLES };
enum { ON_AT_DUSK, ON_ALWAYS };
enum { MOST_GROUPS = HZ_MAX_MODELS };

// Things of one kind. Lamps and emitters are at the spots of `rules.at`.
typedef struct scenery_group {
    int32_t kind;
    int32_t line; // of the scene file
    planting rules;
    float above_m; // of a lamp or an emitter, over the ground or the water
    int32_t on;
    hz_lamp lamp;  // of lanterns too; its position is unused, as is the emitter's
    float flicker; // 0 to 1
    hz_emitter emitter;
} scenery_group;

// Zeroed is nothing.
typedef struct scenery_plan {
    const char *path; // for messages
    scenery_group *groups;
    int32_t count;
} scenery_plan;

typedef struct placed_group {
    hz_prop *at; // of a lamp or an emitter too
    int32_t count, model;
} placed_group;

// Zeroed is nothing, and each object is NULL unless the plan needs it.
typedef struct scenery {
    hz_props *props;
    hz_lamps *lamps;
    hz_particles *particles;
    const scenery_plan *plan;
    placed_group *placed; // one for each of its groups
    hz_lamp_blocker *blockers;
    size_t blocker_count;
    // Filled for each frame:
    hz_lamp *shining;
    hz_emitter *emitters;
    hz_particle_light *sparks;
    int32_t spark_room;
} scenery;

// Finds where everything stands, with no GL. Borrows the plan. Close it either way, before the
// terrain.
bool scenery_place(scenery *things, const scenery_plan *plan, const hz_land *land,
                   float water_level_m, hz_error *error);

// Makes what has been placed ready to draw.
bool scenery_open(scenery *things, hz_context *gl, hz_terrain *terrain, hz_error *error);
void scenery_close(scenery *things);

typedef struct scenery_moment {
    double time_s, sun_elevation_deg;
    double focus_m[3];
    hz_lamp_settings lamps;
} scenery_moment;

// Moves the particles, lights the lamps that are due, and solves their light.
bool scenery_update(scenery *things, const scenery_moment *now, hz_error *error);

#endif
