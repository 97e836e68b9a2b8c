// A terrain with props, seen from above, and rectangles to stand on it.
#ifndef HZ_TESTS_PROPS_STAGE_H
#define HZ_TESTS_PROPS_STAGE_H

#include "hz_props.h"
#include "tests/support/screen.h"

enum { SIDE = 128 };

// The picture is a plan 32 m across, so a pixel is 0.25 m.
static const double view_m = 32;

typedef struct stage {
    hz_land *land;
    hz_terrain *terrain;
    hz_props *props;
    double centre_m[3];
    hz_camera camera;
    hz_light light;
    hz_terrain_settings settings;
    bool hides_props;
    hz_target target;
    GLuint depth;
    float pixels[SIDE][SIDE];
    hz_error error;
} stage;

static inline stage *open_stage(ground shape, double origin_m) {
    stage *set = keep(1, sizeof *set);
    hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    hz_land_options options = hz_land_defaults();
    options.origin_m[0] = options.origin_m[2] = origin_m;
    *set =
        (stage){hz_land_bake(&shape.map, &options, &set->error), .settings = hz_terrain_defaults()};
    set->terrain = hz_terrain_create(context, set->land, &set->error);
    set->props = hz_props_create(set->terrain, &(hz_props_options){512, 16}, &set->error);
    assert_ok(set->props &&
                  hz_target_fit(context, &set->target, GL_RGBA32F, SIDE, SIDE, &set->error),
              set->error);
    set->depth = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                   GL_FLOAT, NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, set->depth, 0);
    double *centre_m = set->centre_m;
    centre_m[0] = centre_m[2] = origin_m + shape.map.grid.cell.east_m * (shape.columns - 1) / 2;
    centre_m[1] = hz_land_height_m(set->land, centre_m[0], centre_m[2]);
    set->camera = hz_camera_look((double[]){centre_m[0], centre_m[1] + 100, centre_m[2]}, 0, -90,
                                 45, SIDE, SIDE);
    const float scale = (float)(2 / view_m);
    memcpy(set->camera.projection, (float[16]){scale, [5] = scale, [10] = -0.005F, [15] = 1},
           sizeof set->camera.projection);
    set->light = hz_light_of_sun(270, 30);
    set->settings.view = HZ_VIEW_SHADOW;
    set->settings.bounce = 0;
    return set;
}

static inline stage *open_plain(void) {
    return open_stage(level_ground(17, 17, 10), 0);
}

static inline void close_stage(stage *set) {
    assert_int_equal(screen_context()->gl.GetError(), GL_NO_ERROR);
    hz_props_destroy(set->props);
    hz_terrain_destroy(set->terrain);
    hz_land_destroy(set->land);
    hz_target_release(screen_context(), &set->target);
    screen_context()->gl.DeleteTextures(1, &set->depth);
}

static inline void draw_after(stage *set, float elapsed_s) {
    const GladGLContext *gl = &screen_context()->gl;
    hz_target_bind(screen_context(), &set->target);
    gl->ClearDepth(set->camera.depth < HZ_DEPTH_REVERSED);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_ok(
        hz_terrain_update(set->terrain, &set->light, &set->settings, elapsed_s, &set->error) &&
            hz_props_update(set->props, &set->camera, &set->error) &&
            (set->hides_props || hz_props_draw(set->props, &set->camera, &set->error)) &&
            hz_terrain_draw(set->terrain, &set->camera, &set->error),
        set->error);
    gl->ReadPixels(0, 0, SIDE, SIDE, GL_GREEN, GL_FLOAT, set->pixels);
}

static inline void draw(stage *set) {
    draw_after(set, HZ_SETTLE);
}

// East and south of the picture's middle.
static inline float at(const stage *set, double x_m, double z_m) {
    return set
        ->pixels[(int32_t)((0.5 - z_m / view_m) * SIDE)][(int32_t)((0.5 + x_m / view_m) * SIDE)];
}

// How much of a line from west to east is in shadow.
static inline double shaded_m(const stage *set, double z_m) {
    double sum_m = 0;
    for (int32_t x = 0; x < SIDE; x++)
        sum_m += (1 - at(set, ((x + 0.5) / SIDE - 0.5) * view_m, z_m)) * view_m / SIDE;
    return sum_m;
}

// A white rectangle: upright and facing east if it has no length, or else level at its top.
typedef struct sheet {
    float half_length_m, half_width_m, bottom_m, top_m;
    float softness_m, translucency, glow;
    hz_image texture;
} sheet;

static inline int32_t add_sheet(stage *set, sheet shape) {
    const bool is_level = shape.half_length_m > 0;
    hz_prop_vertex corners[4];
    for (int32_t i = 0; i < 4; i++) {
        const float u = (float)(i & 1);
        const float v = (float)(i >> 1);
        corners[i] = (hz_prop_vertex){{shape.half_length_m * (2 * v - 1),
                                       is_level || v > 0 ? shape.top_m : shape.bottom_m,
                                       shape.half_width_m * (2 * u - 1)},
                                      {is_level ? 0.0F : 1.0F, is_level ? 1.0F : 0.0F, 0},
                                      {u, v},
                                      {1, 1, 1},
                                      shape.translucency,
                                      shape.glow,
                                      shape.softness_m};
    }
    const hz_model model = {.forms = {{corners, (const uint32_t[]){0, 1, 2, 2, 1, 3}, 4, 6, 0}},
                            .form_count = 1,
                            .texture = shape.texture,
                            .roughness = 1};
    const int32_t number = hz_props_add_model(set->props, &model, &set->error);
    assert_ok(number >= 0, set->error);
    return number;
}

static inline hz_prop prop_at(const stage *set, double x_m, double z_m) {
    x_m += set->centre_m[0];
    z_m += set->centre_m[2];
    return (hz_prop){{x_m, hz_land_height_m(set->land, x_m, z_m), z_m}, .scale = 1};
}

static inline int32_t stand_sheet(stage *set, sheet shape, double x_m, double z_m) {
    const int32_t model = add_sheet(set, shape);
    const hz_prop prop = prop_at(set, x_m, z_m);
    assert_ok(hz_props_place(set->props, model, &prop, 1, &set->error), set->error);
    return model;
}

static const sheet fence = {.half_width_m = 3, .bottom_m = -1, .top_m = 4};
static const sheet roof = {.half_length_m = 3, .half_width_m = 3, .top_m = 4};

// The sun is 10 degrees up behind a ridge 80 m away, so the shade over the middle is 12 m deep.
static inline stage *open_valley(void) {
    const ground land = level_ground(17, 17, 10);
    for (int32_t row = 0; row < land.rows; row++)
        HEIGHT(land, 0, row) = (float)(12 + 80 * tan_deg(10));
    stage *set = open_stage(land, 0);
    set->light = hz_light_of_sun(270, 10);
    set->settings.view = HZ_VIEW_LIT;
    return set;
}

static inline void set_levels(stage *set, float direct, float ambient) {
    for (int32_t i = 0; i < 3; i++) {
        set->light.direct[i] = direct;
        set->light.ambient[i] = ambient;
    }
}

// Stripes across u, with this many texels of leaf in each period.
static inline hz_image stripes(int32_t side, int32_t period, int32_t solid) {
    uint8_t(*rgba)[4] = keep((size_t)side * (size_t)side, sizeof *rgba);
    for (int32_t i = 0; i < side * side; i++)
        memcpy(rgba[i], (uint8_t[]){255, 255, 255, i % side % period < solid ? 255 : 0}, 4);
    return (hz_image){rgba[0], side, side};
}

#endif
