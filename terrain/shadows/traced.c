#include "bake/heightmap/grid.h"
#include "render/camera.h"
#include "terrain/terrain.h"

void hz_tracer_send_tops(hz_tracer *tracer, const hz_context *context, const hz_tops *tops,
                         hz_rect cells) {
    tracer->strips = 0;
    context->gl.BindTexture(GL_TEXTURE_2D, tracer->tops);
    for (int32_t level = 0; tracer->tops && level < tops->levels; level++) {
        const hz_rect blocks = hz_tops_over(tops, level, cells);
        hz_send_rect(context, level, blocks, tops->columns[level], GL_RED, GL_FLOAT,
                     tops->heights_m[level] + (ptrdiff_t)blocks.row * tops->columns[level] +
                         blocks.column);
    }
}

// Mips halve downward and the pyramid upward, so the texture is padded to powers of two.
static bool send_tops(hz_tracer *tracer, const hz_context *context, const hz_tops *tops,
                      hz_error *error) {
    const GladGLContext *gl = &context->gl;
    int32_t size[2] = {1, 1};
    while (size[0] < tops->columns[0])
        size[0] *= 2;
    while (size[1] < tops->rows[0])
        size[1] *= 2;
    tracer->tops = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST_MIPMAP_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int32_t level = 0; level < tops->levels; level++) {
        const int32_t columns = hz_max(size[0] >> level, 1);
        const int32_t rows = hz_max(size[1] >> level, 1);
        gl->TexImage2D(GL_TEXTURE_2D, level, GL_R32F, columns, rows, 0, GL_RED, GL_FLOAT, NULL);
        tracer->tops_bytes += sizeof(float) * (size_t)columns * (size_t)rows;
    }
    if (!hz_texture_check(context, GL_TEXTURE_2D, "the pyramid of heights", error)) {
        hz_tracer_release(tracer, context);
        return false;
    }
    hz_tracer_send_tops(
        tracer, context, tops,
        (hz_rect){0, 0, tops->columns[0] << tops->first_shift, tops->rows[0] << tops->first_shift});
    return true;
}

void hz_tracer_release(hz_tracer *tracer, const hz_context *context) {
    context->gl.DeleteTextures(1, &tracer->tops);
    context->gl.DeleteTextures(1, &tracer->depth);
    hz_target_release(context, &tracer->sums[0]);
    hz_target_release(context, &tracer->sums[1]);
    *tracer = (hz_tracer){0};
}

static bool fit_sums(hz_tracer *tracer, hz_context *context, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    const int32_t width = tracer->camera.width;
    const int32_t height = tracer->camera.height;
    if (tracer->sums[1].width == width && tracer->sums[1].height == height)
        return true;
    gl->DeleteTextures(1, &tracer->depth);
    tracer->depth = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST);
    for (int32_t i = 0; i < 2; i++) {
        hz_target_release(context, &tracer->sums[i]);
        if (!hz_target_fit(context, &tracer->sums[i], GL_RG16F, width, height, error))
            return false;
        gl->BindTexture(GL_TEXTURE_2D, tracer->depth);
        if (!i)
            gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0,
                           GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
        hz_target_bind(context, &tracer->sums[i]);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, tracer->depth,
                                 0);
    }
    return true;
}

// The middle of one of the strips of equal area, in radii from the disc's centre. They come in
// pairs from the inside out, so that a part of them is not lopsided.
static double strip_offset(int32_t strip) {
    const int32_t ring = strip / 2;
    const double area = HZ_PI * (ring + 0.5) / HZ_DISC_STRIPS;
    double offset = 0;
    for (int32_t i = 0; i < 8; i++) { // Newton's method on the area between it and the centre
        const double half_height = sqrt(1 - offset * offset);
        offset -= (asin(offset) + offset * half_height - area) / (2 * half_height);
    }
    return strip % 2 ? -offset : offset;
}

static bool add_strip(hz_terrain *terrain, hz_error *error) {
    hz_context *context = terrain->context;
    hz_tracer *tracer = &terrain->tracer;
    const bool is_reversed = tracer->camera.depth >= HZ_DEPTH_REVERSED;
    const hz_mesh_view view = hz_terrain_view(terrain, &tracer->camera, &tracer->camera);
    hz_target_bind(context, &tracer->sums[(tracer->strips + 1) % 2]);
    context->gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, -1, 0, 0});
    context->gl.ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){is_reversed ? 0 : 1});
    context->gl.Enable(GL_DEPTH_TEST);
    context->gl.DepthFunc(is_reversed ? GL_GEQUAL : GL_LEQUAL);
    if (!hz_terrain_begin_pass(terrain, HZ_PASS_STRIP, &view, error))
        return false;
    hz_set_vec2(context, "hz_strip", strip_offset(tracer->strips), 1.0 / (tracer->strips + 1));
    hz_mesh_draw(&terrain->mesh, context);
    tracer->strips++;
    return true;
}

bool hz_tracer_gather(hz_terrain *terrain, const hz_camera *camera, bool settles, hz_error *error) {
    hz_tracer *tracer = &terrain->tracer;
    const hz_sun *light = &terrain->light.source;
    if (!tracer->tops && !send_tops(tracer, terrain->context, &terrain->land->tops, error))
        return false;
    const bool rests = hz_camera_is_same(camera, &tracer->camera) &&
                       light->azimuth_deg == tracer->light.azimuth_deg &&
                       light->elevation_deg == tracer->light.elevation_deg &&
                       light->radius_deg == tracer->light.radius_deg;
    tracer->camera = *camera;
    tracer->light = *light;
    tracer->strips = rests ? tracer->strips : 0;
    const int32_t goal = settles ? HZ_DISC_STRIPS : hz_min(tracer->strips + rests, HZ_DISC_STRIPS);
    bool ok = true;
    while (ok && tracer->strips < goal)
        ok = fit_sums(tracer, terrain->context, error) && add_strip(terrain, error);
    return ok;
}

void hz_tracer_set_inputs(const hz_tracer *tracer, hz_context *context, const hz_land *land,
                          const hz_sun *light) {
    const hz_grid *grid = &land->info->grid;
    const int32_t longer = hz_max(grid->columns, grid->rows);
    const double elevation = fmin(light->elevation_deg, 89) * HZ_RAD_PER_DEG;
    hz_set_texture(context, "hz_tops", GL_TEXTURE_2D, tracer->tops);
    hz_set_texture(context, "hz_traced_sums", GL_TEXTURE_2D,
                   tracer->sums[tracer->strips % 2].texture);
    hz_set_float(context, "hz_traced_share", (double)tracer->strips / HZ_DISC_STRIPS);
    hz_set_vec4(context, "hz_disc", light->azimuth_deg * HZ_RAD_PER_DEG, elevation,
                fmax(light->radius_deg * HZ_RAD_PER_DEG, 1e-5), 1 / cos(elevation));
    hz_set_vec4(context, "hz_trace_limits", land->tops.first_shift,
                land->tops.first_shift + land->tops.levels - 1,
                grid->planet_radius_m > 0 ? 0.5 / grid->planet_radius_m : 0, ldexp(longer, -21));
    hz_set_vec3(context, "hz_wrap", land->ground.column_period, land->ground.row_period,
                longer + hz_wrap_reach(longer, longer));
}

size_t hz_tracer_gpu_bytes(const hz_tracer *tracer) {
    return tracer->tops_bytes +
           3 * sizeof(float) * (size_t)tracer->sums[1].width * (size_t)tracer->sums[1].height;
}
