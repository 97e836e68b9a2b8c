#include "terrain/surface.h"

#include "bake/heightmap/grid.h"
#include "bake/heightmap/heightmap.h"
#include "bake/simd/kernels.h"
#include "render/gl/target.h"

enum { RUN = 256, DETAIL_SIDE = 512, NORMAL_ZERO = 511, TEN_BITS = 1023 };

// Spreads heights into the voids: along the rows, then along the columns for rows that are all
// void.
static bool fill_voids(float *heights_m, const hz_grid *grid) {
    bool has_voids = false;
    for (size_t i = 0; i < hz_rect_area(hz_grid_rect(grid)); i++)
        has_voids |= isnan(heights_m[i]) != 0;
    for (int32_t axis = 0; has_voids && axis < 2; axis++) {
        const ptrdiff_t step = axis ? grid->columns : 1;
        const int32_t length = axis ? grid->rows : grid->columns;
        for (ptrdiff_t line = 0; line < (axis ? grid->columns : grid->rows); line++) {
            float *values = heights_m + line * (axis ? 1 : grid->columns);
            // Each gap becomes a ramp between its ends, or level with the one end that it has.
            for (ptrdiff_t start = -1, end = 0; end <= length; end++) {
                if (end < length && isnan(values[end * step]))
                    continue;
                const float last_m = end < length ? values[end * step]
                                     : start >= 0 ? values[start * step]
                                     : axis       ? 0
                                                  : NAN;
                const float first_m = start >= 0 ? values[start * step] : last_m;
                for (ptrdiff_t i = start + 1; i < end; i++)
                    values[i * step] =
                        first_m + (last_m - first_m) * (float)(i - start) / (float)(end - start);
                start = end;
            }
        }
    }
    return has_voids;
}

// With the baker's own gradients, so that sunlight and sky light agree on the normal.
static void pack_run(uint32_t *texels, const hz_ground *ground, const uint16_t *sky, int32_t column,
                     int32_t row, int32_t count) {
    const hz_kernels *kernels = hz_kernels_for(HZ_ISA_BEST);
    const hz_spacing cell = hz_grid_spacing(&ground->heightmap->grid, row);
    float window[3][RUN + 2];
    float east[RUN];
    float south[RUN];
    for (int32_t i = 0; i < 3; i++)
        hz_ground_read_row(ground, column - 1, row - 1 + i, RUN + 2, window[i]);
    kernels->gradients(east, &window[1][1], 1, (float)(1 / cell.east_m), count);
    kernels->gradients(south, &window[1][1], RUN + 2, (float)(1 / cell.south_m), count);
    for (int32_t i = 0; i < count; i++) {
        const float scale = -NORMAL_ZERO / sqrtf(1 + east[i] * east[i] + south[i] * south[i]);
        const uint32_t lean_east = (uint32_t)(int32_t)(east[i] * scale + (NORMAL_ZERO + 0.5F));
        const uint32_t lean_south = (uint32_t)(int32_t)(south[i] * scale + (NORMAL_ZERO + 0.5F));
        const uint32_t visibility = ((uint32_t)sky[i] * TEN_BITS + 0x8000) >> 16;
        texels[i] = lean_east | lean_south << 10 | visibility << 20 |
                    (isnan(window[1][i + 1]) ? 0 : 3U << 30);
    }
}

static bool upload_normals_and_sky(hz_surface *surface, const hz_context *context,
                                   const hz_map *map, const hz_heightmap *heightmap,
                                   hz_error *error) {
    const hz_grid *grid = &heightmap->grid;
    const size_t count = hz_rect_area(hz_grid_rect(grid));
    uint16_t *sky = hz_allocate(&context->hooks.allocator, count, sizeof *sky, error);
    uint32_t *texels = hz_allocate(&context->hooks.allocator, count, sizeof *texels, error);
    const bool ok = sky && texels && hz_map_read_sky(map, hz_grid_rect(grid), sky, error);
    if (ok) {
        const hz_ground ground = hz_ground_of(heightmap);
        for (int32_t row = 0; row < grid->rows; row++) {
            for (int32_t column = 0; column < grid->columns; column += RUN) {
                const ptrdiff_t first = (ptrdiff_t)row * grid->columns + column;
                pack_run(texels + first, &ground, sky + first, column, row,
                         hz_min(RUN, grid->columns - column));
            }
        }
        surface->normals_and_sky =
            hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR);
        context->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGB10_A2, grid->columns, grid->rows, 0, GL_RGBA,
                               GL_UNSIGNED_INT_2_10_10_10_REV, texels);
        context->gl.GenerateMipmap(GL_TEXTURE_2D);
    }
    hz_release(&context->hooks.allocator, sky);
    hz_release(&context->hooks.allocator, texels);
    return ok && hz_texture_check(context, GL_TEXTURE_2D, "the normals", error);
}

static bool draw_detail(hz_surface *surface, hz_context *context, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    hz_target target = {0};
    const GLuint program = hz_screen_program_create(context, "terrain/detail.frag", NULL, error);
    const bool ok =
        program && hz_target_fit(context, &target, GL_RGBA8, DETAIL_SIDE, DETAIL_SIDE, error);
    if (ok) {
        hz_use_program(context, program);
        hz_target_bind(context, &target);
        hz_draw_screen(context);
        gl->GenerateMipmap(GL_TEXTURE_2D);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    }
    surface->detail = target.texture;
    gl->DeleteFramebuffers(1, &target.framebuffer);
    gl->DeleteProgram(program);
    return ok;
}

bool hz_surface_init(hz_surface *surface, hz_context *context, const hz_map *map,
                     const hz_heightmap *heightmap, float *filled_m, hz_error *error) {
    const hz_grid *grid = &heightmap->grid;
    memcpy(filled_m, heightmap->heights_m, hz_rect_area(hz_grid_rect(grid)) * sizeof *filled_m);
    surface->has_voids = fill_voids(filled_m, grid);
    surface->heights = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST);
    context->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R32F, grid->columns, grid->rows, 0, GL_RED,
                           GL_FLOAT, filled_m);
    return hz_texture_check(context, GL_TEXTURE_2D, "the heights", error) &&
           upload_normals_and_sky(surface, context, map, heightmap, error) &&
           draw_detail(surface, context, error);
}

void hz_surface_release(hz_surface *surface, const hz_context *context) {
    const GLuint textures[] = {surface->heights, surface->normals_and_sky, surface->detail};
    context->gl.DeleteTextures(HZ_COUNT(textures), textures);
}

void hz_surface_set_inputs(const hz_surface *surface, hz_context *context) {
    hz_set_texture(context, "heights_m", GL_TEXTURE_2D, surface->heights);
    hz_set_texture(context, "surface", GL_TEXTURE_2D, surface->normals_and_sky);
    hz_set_texture(context, "hz_detail", GL_TEXTURE_2D, surface->detail);
}
