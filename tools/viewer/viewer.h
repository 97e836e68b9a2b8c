// A whole frame: terrain, scenery, water and sky in linear light, then the back end.
#ifndef HZ_TOOLS_VIEWER_H
#define HZ_TOOLS_VIEWER_H

#include "render/gl/target.h"
#include "tools/common/moment.h"
#include "tools/viewer/eye.h"
#include "tools/viewer/mirror.h"
#include "tools/viewer/quality.h"
#include "tools/viewer/scenery.h"

typedef struct scene {
    eye eye;
    bool stays_near_eye; // in a timed flight
    hz_sun sun;
    moment when; // in place of the sun, if it has a time
    hz_terrain_settings terrain;
    bool is_split;
    hz_shadow_mode right_shadows; // of a split screen
    bool has_water;
    hz_water water;
    bool mirrors_things;    // the water does
    hz_sky_settings sky;    // but for its heavens
    hz_lamp_settings lamps; // but for the water's level
    hz_post_settings post;
    quality quality; // lowers some of the above as a frame is drawn
} scene;

// The eye is left at the origin.
scene scene_defaults(void);

// -INFINITY where there is none.
float scene_water_level_m(const scene *shown);

bool scene_heavens(const scene *shown, const hz_land *land, hz_heavens *heavens, hz_error *error);

typedef enum viewer_pass {
    PASS_LAMPS,
    PASS_SHADOW_UPKEEP,
    PASS_SKY_TABLES,
    PASS_PROP_SHADOWS,
    PASS_MIRROR,
    PASS_DEEPS,
    PASS_PROPS,
    PASS_TERRAIN,
    PASS_SKY,
    PASS_WATER,
    PASS_ANTI_ALIASING,
    PASS_PARTICLES,
    PASS_BACK_END,
    PASS_COUNT
} viewer_pass;

typedef struct viewer {
    hz_context *gl;
    hz_land *land;
    hz_terrain *terrain;
    hz_sky *sky;
    hz_post *post;
    scenery things; // empty until scenery_open, which comes before any style
    hz_style *style;
    hz_target light;
    GLuint depth;
    mirror glass;
    uint32_t resolved; // the last frame's linear light
    uint32_t frame;
    double time_s;
    // If so, a part of the map that cannot be read fails no frame, and is reported here.
    bool outlasts_damage;
    hz_error damage; // of the last frame, or HZ_OK
    // Optional: called as each pass of a lit frame begins, and with PASS_COUNT at the end.
    void (*on_pass)(viewer_pass pass, void *user);
    void *user;
} viewer;

// Borrows the context and the map. Close it either way.
bool viewer_open(viewer *view, hz_context *gl, const hz_map *map, hz_error *error);

// The same in two steps, for a zeroed viewer. The first needs no GL, and `options` may be NULL.
bool viewer_lay_land(viewer *view, const hz_map *map, const hz_land_options *options,
                     hz_error *error);
bool viewer_begin(viewer *view, hz_context *gl, size_t gpu_bytes, hz_error *error);

void viewer_close(viewer *view);

// NULL is `natural`. A failure changes nothing.
bool viewer_set_style(viewer *view, hz_style *style, hz_error *error);

// With HZ_SETTLE, draws as many frames as a settled picture takes.
bool viewer_draw(viewer *view, const scene *shown, GLuint framebuffer, int32_t width,
                 int32_t height, float elapsed_s, hz_error *error);

// RGB bytes, top row first, for free.
uint8_t *viewer_read_picture(const hz_context *context, const hz_target *picture, hz_error *error);

// One settled frame, read in that way.
uint8_t *viewer_shoot(viewer *view, const scene *shown, int32_t width, int32_t height,
                      hz_error *error);

// The last frame's linear RGB, bottom row first, for free.
float *viewer_read_light(const viewer *view, hz_error *error);

#endif
