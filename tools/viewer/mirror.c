#include "tools/viewer/mirror.h"

#include "render/camera.h"

enum { MOST_ROWS = 360 }; // the waves hide what more would show

bool mirror_draw(mirror *glass, hz_context *context, hz_terrain *terrain, const scenery *things,
                 const hz_camera *camera, hz_water *water, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (!(things->props || things->lamps) || hz_camera_is_orthographic(camera) ||
        camera->position_m[1] <= water->level_m)
        return true;
    const int32_t shrink = hz_max(hz_divide_up(camera->height, MOST_ROWS), 2);
    hz_camera below = hz_water_mirror_camera(terrain, camera, water);
    below.width = hz_max(camera->width / shrink, 1);
    below.height = hz_max(camera->height / shrink, 1);
    if (!film_fit(context, &glass->light, &glass->depth, below.width, below.height, error))
        return false;
    hz_target_bind(context, &glass->light);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    water->mirror = glass->light.texture;
    return hz_terrain_draw_depth(terrain, &below, NULL, error) &&
           (!things->props || hz_props_draw(things->props, &below, error)) &&
           (!things->lamps || hz_lamps_draw(things->lamps, &below, error));
}
