// Owns a terrain's parts, and draws them.
#include "hz_terrain.h"

#include "bake/heightmap/grid.h"
#include "render/camera.h"
#include "render/sky/sky.h"
#include "terrain/horizons.h"
#include "terrain/quadtree.h"
#include "terrain/surface.h"

enum { PATCH_INDICES = 6 * HZ_PATCH_QUADS * HZ_PATCH_QUADS };

struct hz_terrain {
    hz_context *context;
    hz_heightmap *heightmap;
    hz_surface surface;
    hz_horizons horizons;
    hz_quadtree tree;
    GLuint program, vertex_array, indices, patches;
};

hz_terrain_settings hz_terrain_defaults(void) {
    return (hz_terrain_settings){
        .shadows = HZ_SHADOWS_HORIZON, .view = HZ_VIEW_LIT, .quad_pixels = 1.5F};
}

// Every quad is split from its north-west corner to its south-east one.
static void create_mesh(hz_terrain *terrain) {
    const GladGLContext *gl = &terrain->context->gl;
    enum { ROW = HZ_PATCH_QUADS + 1 };
    static const uint16_t corners[6] = {0, ROW, ROW + 1, 0, ROW + 1, 1};
    uint16_t indices[PATCH_INDICES];
    for (int32_t i = 0; i < PATCH_INDICES; i++)
        indices[i] =
            (uint16_t)(i / 6 / HZ_PATCH_QUADS * ROW + i / 6 % HZ_PATCH_QUADS + corners[i % 6]);
    gl->GenVertexArrays(1, &terrain->vertex_array);
    gl->BindVertexArray(terrain->vertex_array);
    gl->GenBuffers(1, &terrain->indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, terrain->indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    gl->GenBuffers(1, &terrain->patches);
    gl->BindBuffer(GL_ARRAY_BUFFER, terrain->patches);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(hz_patch), NULL);
    gl->VertexAttribDivisor(0, 1);
}

#define TEXT_OF(value) #value
#define DEFINE(name) "#define " #name " " TEXT_OF(name) "\n"

static bool create_program(hz_terrain *terrain, hz_error *error) {
    char defines[512];
    (void)snprintf(defines, sizeof defines,
                   DEFINE(HZ_CODE_TANGENT) DEFINE(HZ_PATCH_QUADS)
                       DEFINE(HZ_MORPH_START) "#define HZ_HAS_SKY 1\n#define HZ_VIEW_LIT "
                                              "%d\n#define HZ_VIEW_SHADOW %d\n#define "
                                              "HZ_VIEW_LOD %d\n#define HZ_HAS_VOIDS %d\n",
                   HZ_VIEW_LIT, HZ_VIEW_SHADOW, HZ_VIEW_LOD, terrain->surface.has_voids);
    terrain->program =
        hz_program_create(terrain->context, "terrain/terrain.vert", "terrain/terrain.frag",
                          &(hz_source_recipe){.defines = defines}, error);
    return terrain->program != 0;
}

static bool load(hz_terrain *terrain, const hz_map *map, hz_error *error) {
    hz_context *context = terrain->context;
    const hz_grid *grid = &hz_map_describe(map)->grid;
    GLint largest = 0;
    context->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (grid->columns > largest || grid->rows > largest)
        return HZ_FAIL(
            error, HZ_ERROR_LIMIT,
            "the map is %d x %d, and this GPU's textures end at %d a side; bake a region",
            grid->columns, grid->rows, largest);
    create_mesh(terrain);
    terrain->heightmap = hz_map_heightmap(map, error);
    float *filled_m = terrain->heightmap
                          ? hz_allocate(&context->hooks.allocator, hz_rect_area(hz_grid_rect(grid)),
                                        sizeof(float), error)
                          : NULL;
    const bool ok =
        filled_m &&
        hz_surface_init(&terrain->surface, context, map, terrain->heightmap, filled_m, error) &&
        hz_quadtree_init(&terrain->tree, grid, filled_m, &context->hooks.allocator, error);
    hz_release(&context->hooks.allocator, filled_m);
    return ok && hz_horizons_init(&terrain->horizons, context, map, error) &&
           create_program(terrain, error);
}

hz_terrain *hz_terrain_create(hz_context *context, const hz_map *map, hz_error *error) {
    hz_terrain *terrain = hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *terrain, error);
    if (!terrain)
        return NULL;
    terrain->context = context;
    hz_gl_enter(context);
    const bool ok = load(terrain, map, error);
    if (!ok)
        hz_terrain_destroy(terrain);
    hz_gl_leave(context);
    return ok ? terrain : NULL;
}

void hz_terrain_destroy(hz_terrain *terrain) {
    if (!terrain)
        return;
    hz_context *context = terrain->context;
    context->gl.DeleteProgram(terrain->program);
    context->gl.DeleteVertexArrays(1, &terrain->vertex_array);
    context->gl.DeleteBuffers(1, &terrain->indices);
    context->gl.DeleteBuffers(1, &terrain->patches);
    hz_horizons_release(&terrain->horizons);
    hz_surface_release(&terrain->surface, context);
    hz_quadtree_release(&terrain->tree, &context->hooks.allocator);
    hz_heightmap_destroy(terrain->heightmap);
    hz_release(&context->hooks.allocator, terrain);
}

static void set_camera_inputs(const hz_terrain *terrain, const hz_camera *camera,
                              const hz_context *context) {
    const hz_spacing cell = terrain->heightmap->grid.cell;
    const hz_lod *lod = &terrain->tree.lod;
    const double *position_m = camera->position_m;
    const double column = floor(position_m[0] / cell.east_m);
    const double row = floor(position_m[2] / cell.south_m);
    const bool is_plan = hz_camera_is_orthographic(camera);
    mat4 to_clip;
    hz_camera_matrix(camera, to_clip);
    hz_set_mat4(context, "to_clip", to_clip[0]);
    hz_set_vec2(context, "cell_m", cell.east_m, cell.south_m);
    hz_set_vec2(context, "camera_cell", column, row);
    hz_set_vec3(context, "camera_offset_m", position_m[0] - column * cell.east_m, position_m[1],
                position_m[2] - row * cell.south_m);
    hz_set_vec2(context, "lod_metric", lod->ground_weight, lod->squared_lift_m2);
    hz_set_float(context, "finest_range_m", lod->finest_range_m);
    // A plan shows each vertex as a pixel, those on the border too, and has no air in front of it.
    hz_set_float(context, "margin_cells", is_plan ? 0.5 : 0);
    hz_set_int(context, "is_hazy", !is_plan);
}

bool hz_terrain_draw(hz_terrain *terrain, const hz_camera *camera, const hz_sky *sky,
                     const hz_terrain_settings *settings, hz_error *error) {
    hz_context *context = terrain->context;
    const GladGLContext *gl = &context->gl;
    const hz_light light = hz_sky_light(sky);
    const double azimuth_deg = light.source.azimuth_deg;
    if (!isfinite(azimuth_deg) || !(settings->quad_pixels > 0))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the sun's azimuth must be finite, and quad_pixels above zero");
    const bool casts_shadows = settings->shadows != HZ_SHADOWS_OFF;
    hz_gl_enter(context);
    const bool ok = !casts_shadows || hz_horizons_face(&terrain->horizons, azimuth_deg, error);
    if (ok) {
        hz_quadtree *tree = &terrain->tree;
        hz_quadtree_choose(tree, camera, settings->quad_pixels);
        hz_use_program(context, terrain->program);
        set_camera_inputs(terrain, camera, context);
        hz_surface_set_inputs(&terrain->surface, context);
        hz_horizons_set_inputs(&terrain->horizons, context);
        hz_set_light(context, &light);
        hz_set_int(context, "view", (int32_t)settings->view);
        hz_set_int(context, "casts_shadows", casts_shadows);
        gl->Enable(GL_DEPTH_TEST);
        gl->DepthFunc(GL_LESS);
        gl->BindVertexArray(terrain->vertex_array);
        gl->BindBuffer(GL_ARRAY_BUFFER, terrain->patches);
        gl->BufferData(GL_ARRAY_BUFFER, tree->patch_count * (GLsizeiptr)sizeof(hz_patch),
                       tree->patches, GL_STREAM_DRAW);
        gl->DrawElementsInstanced(GL_TRIANGLES, PATCH_INDICES, GL_UNSIGNED_SHORT, NULL,
                                  tree->patch_count);
    }
    hz_gl_leave(context);
    return ok;
}

float hz_terrain_height_m(const hz_terrain *terrain, double x_m, double z_m) {
    const hz_grid *grid = &terrain->heightmap->grid;
    const double x = x_m / grid->cell.east_m;
    const double y = z_m / grid->cell.south_m;
    if (!(x >= 0 && y >= 0 && x <= grid->columns - 1 && y <= grid->rows - 1))
        return NAN;
    const ptrdiff_t column = hz_min((int32_t)x, grid->columns - 2);
    const ptrdiff_t row = hz_min((int32_t)y, grid->rows - 2);
    const float *corner_m = terrain->heightmap->heights_m + row * grid->columns + column;
    const float east = (float)(x - (double)column);
    const float south = (float)(y - (double)row);
    const float between_m = corner_m[east > south ? 1 : grid->columns];
    return corner_m[0] + fmaxf(east, south) * (between_m - corner_m[0]) +
           fminf(east, south) * (corner_m[grid->columns + 1] - between_m);
}
