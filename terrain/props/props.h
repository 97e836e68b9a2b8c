// The inside of the props.
#ifndef HZ_PROPS_INSIDE_H
#define HZ_PROPS_INSIDE_H

#include "terrain/props/mask.h"
#include "terrain/props/model.h"
#include "terrain/props/stand.h"
#include "terrain/terrain.h"

// A model, and where it stands.
typedef struct hz_species {
    hz_kept_model model;
    hz_stand stand;
    GLuint instance_buffer; // the chosen ones
} hz_species;

struct hz_props {
    hz_terrain *terrain;
    hz_context *context;
    hz_species species[HZ_MAX_MODELS];
    int32_t species_count;
    hz_casters casters;
    hz_mask mask;
    uint32_t layers; // the kinds that shaders read
    hz_props_stats stats;

    GLuint quick_sampler;   // bilinear, for shadows
    GLuint lit_programs[2]; // without a sky, and with one
    uint32_t lit_revision;  // the terrain's, when they were built
    GLuint caster_program, footprint_program, splat_program, soften_program;

    hz_particles *particles;
    uint32_t particles_revision;
};

bool hz_props_are_placed(const hz_props *props);
void hz_props_forget_programs(hz_props *props);

// Everything below runs inside the guard.

// Puts a program in use that depends on nothing, and compiles it the first time.
bool hz_props_use(hz_props *props, GLuint *program, const char *vertex_file,
                  const char *fragment_file, hz_error *error);

// The props and the host's casters, into a level of the mask or a shadow map. `ball_m` is as
// for hz_stand_view. Returns the count of triangles, or -1.
int32_t hz_props_cast(hz_props *props, const hz_camera *light_camera, double ball_m,
                      hz_error *error);

// Adds up the footprints that a camera sees from above.
bool hz_props_splat(hz_props *props, const hz_camera *camera, hz_error *error);

// Works out how much of the sky a new model hides from the ground about it.
bool hz_props_draw_footprint(hz_props *props, hz_kept_model *model, hz_error *error);

#endif
