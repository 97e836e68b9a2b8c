#include "terrain/outskirts.h"

#include "render/camera.h"
#include "terrain/terrain.h"

enum { SECTORS_A_SIDE = 8 };

// On the square from -1 to 1, clockwise from the north-west, as heading_of in outskirts.vert.
static void heading_of(int32_t edge, int32_t edges_a_side, double heading[2]) {
    const int32_t side = edge / edges_a_side;
    const double along = 2.0 * (edge % edges_a_side) / edges_a_side - 1;
    const double turn = side & 2 ? -1 : 1;
    heading[0] = turn * (side & 1 ? 1 : along);
    heading[1] = turn * (side & 1 ? along : -1);
}

// In the world.
static void place_at(const hz_land *land, const double heading[2], double out_m,
                     double place_m[2]) {
    double size_m[3];
    hz_land_size_m(land, size_m);
    for (ptrdiff_t i = 0; i < 2; i++)
        place_m[i] =
            land->origin_m[2 * i] + size_m[2 * i] * (heading[i] + 1) / 2 + heading[i] * out_m;
}

static hz_outskirts survey(const hz_land *land) {
    const double inset_m = 1e-3; // so that rounding leaves no probe off the map
    const int32_t probes_a_side = land->pager ? 16 : 256; // each may have to read a tile
    hz_outskirts found = {true, .lowest_m = INFINITY, .highest_m = -INFINITY};
    int32_t count = 0;
    for (int32_t probe = 0; probe < 4 * probes_a_side; probe++) {
        double heading[2];
        double place_m[2];
        heading_of(probe, probes_a_side, heading);
        place_at(land, heading, -inset_m, place_m);
        const float height_m =
            (float)(hz_land_height_m(land, place_m[0], place_m[1]) - land->origin_m[1]);
        if (isnan(height_m))
            continue;
        found.lowest_m = fminf(found.lowest_m, height_m);
        found.highest_m = fmaxf(found.highest_m, height_m);
        found.mean_m += (height_m - found.mean_m) / (float)++count;
    }
    found.has_border = count > 3 * probes_a_side;
    return found;
}

bool hz_outskirts_show(hz_terrain *terrain, const hz_camera *camera) {
    if (!terrain->settings.has_outskirts || hz_camera_is_orthographic(camera))
        return false;
    if (!terrain->outskirts.is_surveyed)
        terrain->outskirts = survey(terrain->land);
    return terrain->outskirts.has_border;
}

static double span_m(const hz_land *land) {
    double size_m[3];
    hz_land_size_m(land, size_m);
    return sqrt(size_m[0] * size_m[2]);
}

static double reach_m(const hz_land *land) {
    return fmax(HZ_HORIZON_M, (HZ_OUTSKIRTS_SPANS + 1) * span_m(land));
}

void hz_outskirts_set_inputs(const hz_terrain *terrain, bool are_shown) {
    const hz_outskirts *border = &terrain->outskirts;
    hz_context *context = terrain->context;
    hz_set_vec3(context, "hz_border_heights_m", border->lowest_m, border->mean_m,
                border->highest_m);
    hz_set_float(context, "hz_map_span_m", are_shown ? span_m(terrain->land) : 0);
    hz_set_float(context, "hz_outskirts_reach_m", reach_m(terrain->land));
}

static bool is_in_view(const hz_land *land, const hz_camera *camera, int32_t sector) {
    vec4 planes[6];
    hz_camera_planes(camera, planes);
    int32_t sides_reached = 0;
    for (int32_t corner = 0; corner < 8; corner++) {
        double heading[2];
        double place_m[2];
        heading_of(sector + (corner & 1), SECTORS_A_SIDE, heading);
        place_at(land, heading, corner & 2 ? reach_m(land) : 0, place_m);
        const double y_m = land->origin_m[1] + (corner & 4 ? land->highest_m : land->lowest_m);
        vec4 point = {(float)(place_m[0] - camera->position_m[0]),
                      (float)(y_m - camera->position_m[1]),
                      (float)(place_m[1] - camera->position_m[2]), 1};
        for (int32_t side = 0; side < 4; side++)
            sides_reached |= (glm_vec4_dot(planes[side], point) >= 0) << side;
    }
    return sides_reached == 15;
}

bool hz_outskirts_draw(hz_terrain *terrain, const hz_camera *camera, hz_error *error) {
    hz_context *context = terrain->context;
    if (!hz_terrain_use_program(terrain, HZ_PASS_OUTSKIRTS, camera, error))
        return false;
    // The mesh stands still as the camera moves. Its quads span a few pixel errors.
    const float detail = hypotf(camera->projection[1], camera->projection[5]) *
                         (float)camera->height / (2 * terrain->settings.pixel_error);
    const int32_t strips_a_sector = (int32_t)fminf(fmaxf(detail / 20, 3), 20);
    const int32_t strips = SECTORS_A_SIDE * strips_a_sector;
    hz_outskirts_set_inputs(terrain, true);
    hz_set_int(context, "hz_strips", strips);
    hz_hook_prepare(&terrain->paint.hook, context);
    for (int32_t sector = 0; sector < 4 * SECTORS_A_SIDE; sector++) {
        const int32_t first = sector;
        while (sector < 4 * SECTORS_A_SIDE && is_in_view(terrain->land, camera, sector))
            sector++;
        for (int32_t is_curtain = 0; sector > first && is_curtain < 2; is_curtain++) {
            hz_set_int(context, "hz_first_strip", first * strips_a_sector);
            hz_set_int(context, "hz_is_curtain", is_curtain);
            context->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0,
                                            2 * (is_curtain ? HZ_CURTAIN_PLEATS : strips) + 2,
                                            (sector - first) * strips_a_sector);
        }
    }
    return true;
}
