// The inside of a terrain.
#ifndef HZ_TERRAIN_INSIDE_H
#define HZ_TERRAIN_INSIDE_H

#include "hz_terrain.h"
#include "terrain/edit/follow.h"
#include "terrain/light/bounce.h"
#include "terrain/light/openings.h"
#include "terrain/mesh/mesh.h"
#include "terrain/outskirts.h"
#include "terrain/parts.h"
#include "terrain/programs.h"
#include "terrain/shadows/air.h"
#include "terrain/shadows/cascades.h"
#include "terrain/shadows/horizons.h"
#include "terrain/shadows/traced.h"
#include "terrain/stream/stream.h"
#include "terrain/surface/material.h"
#include "terrain/surface/surface.h"

struct hz_terrain {
    hz_context *context;
    const hz_land *land;
    hz_mesh mesh;
    hz_surface surface;
    hz_outskirts outskirts;
    hz_paint paint;
    hz_kept_hook fragment;
    hz_style *style;
    hz_part parts[HZ_PART_KINDS];
    hz_programs programs;
    char *host_glsl;
    GLuint noise; // of the default ground and of waves; drawn at first use

    uint32_t ground_revision; // rises whenever the heights on the GPU change
    hz_seen seen;

    // As of the last update.
    bool is_updated, settles;
    double time_s;
    hz_light light;
    hz_terrain_settings settings;

    hz_horizons horizons;
    hz_air air;
    hz_cascades cascades;
    hz_tracer tracer;
    hz_openings openings;
    hz_bounce bounce;
};

// What `camera` sees of the mesh under the present settings, at the detail that `viewer` needs.
hz_mesh_view hz_terrain_view(const hz_terrain *terrain, const hz_camera *camera,
                             const hz_camera *viewer);

// Whether the terrain has a light, and the camera makes sense.
bool hz_terrain_check_draw(const hz_terrain *terrain, const hz_camera *camera, hz_error *error);

// Every input that the terrain has for a kind of pass, for the program in use.
void hz_terrain_set_inputs(const hz_terrain *terrain, hz_pass_kind pass, const hz_camera *camera);

// Puts the terrain's own program in use, with those inputs.
bool hz_terrain_use_program(hz_terrain *terrain, hz_pass_kind pass, const hz_camera *camera,
                            hz_error *error);

// The same for a pass over the mesh. hz_mesh_draw follows.
bool hz_terrain_begin_pass(hz_terrain *terrain, hz_pass_kind pass, const hz_mesh_view *view,
                           hz_error *error);

#endif
