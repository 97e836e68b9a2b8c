#include "terrain/surface/surface.h"

#include "bake/core/parallel.h"
#include "render/gl/target.h"
#include "terrain/stream/stream.h"

typedef struct packing {
    const hz_surface *surface;
    const float *heights_m;
} packing;

// Each texel stands for four vertices, and takes the slope of the cell between them.
static bool pack_distant_row(void *context, int32_t row, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const packing *job = context;
    const hz_land *land = job->surface->land;
    const hz_spacing cell = hz_grid_spacing(&land->info->grid, 2 * row + 0.5);
    const float per_east_m = (float)(0.5 / cell.east_m);
    const float per_south_m = (float)(0.5 / cell.south_m);
    const ptrdiff_t first = 2 * (ptrdiff_t)row * land->columns;
    const float *north_m = job->heights_m + first;
    const float *south_m = north_m + land->columns;
    const uint8_t *north_sky = land->sky + first;
    const uint8_t *south_sky = north_sky + land->columns;
    uint32_t *restrict texels = hz_sheet_words(&job->surface->distant, row);
    const ptrdiff_t count = land->columns / 2;
    for (ptrdiff_t i = 0; i < count; i++) {
        const float falling_m = south_m[2 * i + 1] - north_m[2 * i];
        const float rising_m = north_m[2 * i + 1] - south_m[2 * i];
        const int32_t sky =
            north_sky[2 * i] + north_sky[2 * i + 1] + south_sky[2 * i] + south_sky[2 * i + 1];
        texels[i] = hz_pack_lean((falling_m + rising_m) * per_east_m,
                                 (falling_m - rising_m) * per_south_m) |
                    (uint32_t)(sky + (sky >> 8)) << 20;
    }
    return true;
}

static bool send_distant(hz_surface *surface, hz_context *context, const float *drawn_m,
                         hz_error *error) {
    hz_sheet *sheet = &surface->distant;
    if (!hz_sheet_init(sheet, context, HZ_SHEET_TENS, surface->land->columns / 2,
                       surface->land->rows / 2, "the normals", error) ||
        !hz_run_jobs(&context->hooks, pack_distant_row, &(packing){surface, drawn_m}, sheet->rows,
                     error) ||
        !hz_sheet_reduce(sheet, &context->hooks, error))
        return false;
    hz_sheet_send_all(sheet, context);
    hz_sheet_drop_copy(sheet, context);

    return true;
}

// The low bit marks a void, and the high one a hole in the cell to the south-east.
static bool send_gaps(hz_surface *surface, const hz_context *context, hz_error *error) {
    const hz_land *land = surface->land;
    const int32_t across = hz_divide_up(land->columns, 4);
    uint8_t *bits =
        hz_allocate(&context->hooks.allocator, (size_t)across, (size_t)land->rows, error);
    if (!bits)
        return false;
    for (int32_t row = 0; row < land->rows; row++) {
        uint8_t packed = 0;
        for (int32_t column = 0; column < land->columns; column++) {
            const bool is_void = isnan(*hz_land_corner(land, column, row));
            const bool is_hole = hz_land_is_hole(land, hz_min(column, land->columns - 2),
                                                 hz_min(row, land->rows - 2));
            packed =
                (uint8_t)((column % 4 ? packed : 0) | (is_void + 2 * is_hole) << column % 4 * 2);
            bits[(ptrdiff_t)row * across + column / 4] = packed;
        }
    }
    surface->gaps = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST);
    context->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, across, land->rows, 0, GL_RED_INTEGER,
                           GL_UNSIGNED_BYTE, bits);

    hz_release(&context->hooks.allocator, bits);
    return hz_texture_check(context, GL_TEXTURE_2D, "the holes", error);
}

size_t hz_surface_bytes(const hz_land *land) {
    const size_t row_bytes = (size_t)land->columns * (sizeof(float) + sizeof *land->sky) +
                             (land->holes ? (size_t)hz_divide_up(land->columns, 4) : 0);
    return row_bytes * (size_t)land->rows +
           hz_sheet_bytes(HZ_SHEET_TENS, land->columns / 2, land->rows / 2);
}

bool hz_surface_init(hz_surface *surface, hz_context *context, const hz_land *land,
                     const float *drawn_m, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    surface->land = land;
    surface->gpu_bytes = hz_surface_bytes(land);
    surface->has_gaps = land->holes != NULL;
    surface->heights = hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R32F, land->columns, land->rows, 0, GL_RED, GL_FLOAT,
                   drawn_m);
    if (!hz_texture_check(context, GL_TEXTURE_2D, "the heights", error))
        return false;
    surface->sky = hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R8, land->columns, land->rows, 0, GL_RED, GL_UNSIGNED_BYTE,
                   land->sky);
    return hz_texture_check(context, GL_TEXTURE_2D, "sky visibility", error) &&
           send_distant(surface, context, drawn_m, error) &&
           (!land->holes || send_gaps(surface, context, error));
}

void hz_surface_release(hz_surface *surface, const hz_context *context) {
    const GLuint textures[] = {surface->heights, surface->sky, surface->gaps};
    context->gl.DeleteTextures(HZ_COUNT(textures), textures);
    hz_sheet_release(&surface->distant, context);
    hz_stream_destroy(surface->stream, context);
}

void hz_surface_set_inputs(const hz_surface *surface, hz_context *context,
                           const double anchor_m[3]) {
    const hz_land *land = surface->land;
    const hz_spacing cell = land->info->grid.cell;
    const double east_m = anchor_m[0] - land->origin_m[0];
    const double south_m = anchor_m[2] - land->origin_m[2];
    const double column = fmin(fmax(floor(east_m / cell.east_m), 0), land->columns);
    const double row = fmin(fmax(floor(south_m / cell.south_m), 0), land->rows);
    hz_set_int(context, "hz_streams", surface->stream != NULL);
    if (surface->stream) {
        hz_stream_set_ground(surface->stream, context);
    } else {
        hz_set_texture(context, "hz_heights", GL_TEXTURE_2D, surface->heights);
        hz_set_texture(context, "hz_sky_visibilities", GL_TEXTURE_2D, surface->sky);
        hz_set_texture(context, "hz_distant", GL_TEXTURE_2D, surface->distant.texture);
        hz_set_texture(context, "hz_gaps", GL_TEXTURE_2D, surface->gaps);
        hz_set_texture(context, "hz_page_table", GL_TEXTURE_2D, 0);
    }
    hz_set_vec4(context, "hz_cell_m", cell.east_m, cell.south_m, 1 / cell.east_m, 1 / cell.south_m);
    hz_set_vec4(context, "hz_map_size", land->columns, land->rows, 1.0 / land->columns,
                1.0 / land->rows);
    hz_set_int(context, "hz_splits_north_east", land->diagonal == HZ_DIAGONAL_NORTH_EAST);
    hz_set_vec2(context, "hz_height_range_m", land->lowest_m, land->highest_m);
    hz_set_vec2(context, "hz_anchor_vertex", column, row);
    hz_set_vec3(context, "hz_anchor_offset_m", east_m - column * cell.east_m,
                anchor_m[1] - land->origin_m[1], south_m - row * cell.south_m);
}
