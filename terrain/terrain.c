// Owns a terrain's parts, and keeps them up with the light and the settings.
#include "terrain/terrain.h"

#include "bake/map/voids.h"
#include "render/style/style.h"

hz_terrain_settings hz_terrain_defaults(void) {
    return (hz_terrain_settings){.shadows = HZ_SHADOWS_HORIZON,
                                 .refines = true,
                                 .shades_air = true,
                                 .view = HZ_VIEW_LIT,
                                 .pixel_error = 4,
                                 .bounce = 1};
}

static bool load_whole(hz_terrain *terrain, hz_error *error) {
    hz_context *context = terrain->context;
    const hz_land *land = terrain->land;
    const size_t count = (size_t)land->columns * (size_t)land->rows;
    const float *drawn_m = land->heightmap->heights_m;
    float *filled_m = NULL;
    if (land->has_voids) {
        filled_m = hz_allocate_large(&context->hooks.allocator, count, sizeof *filled_m, error);
        if (!filled_m)
            return false;
        drawn_m = memcpy(filled_m, drawn_m, count * sizeof *filled_m);
        hz_fill_voids(filled_m, land->columns, land->rows, land->info);
    }
    const bool ok = hz_surface_init(&terrain->surface, context, land, drawn_m, error) &&
                    hz_quadtree_init(&terrain->mesh.tree, land, drawn_m, &context->hooks, error);
    hz_release(&context->hooks.allocator, filled_m);
    return ok && hz_horizons_init(&terrain->horizons, context, land, error);
}

static bool load_stream(hz_terrain *terrain, size_t gpu_bytes, hz_error *error) {
    hz_context *context = terrain->context;
    const hz_land *land = terrain->land;
    hz_surface *surface = &terrain->surface;
    if (gpu_bytes < HZ_LEAST_STREAM_BYTES)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "a map of %d x %d needs a GPU budget of at least %d MiB", land->columns,
                       land->rows, HZ_LEAST_STREAM_BYTES >> 20);
    if (!hz_check_streamable(land, error))
        return false;
    hz_relief *reliefs = hz_map_reliefs(land->map, &context->hooks, error);
    *surface = (hz_surface){land, .has_gaps = land->holes != NULL};
    for (int32_t i = 0; reliefs && i < hz_tile_count(&land->info->grid); i++)
        surface->has_gaps |= reliefs[i].void_share > 0;
    if (reliefs &&
        hz_quadtree_init_coarse(&terrain->mesh.tree, land, reliefs, &context->hooks, error))
        surface->stream = hz_stream_create(context, &terrain->mesh.tree, gpu_bytes, error);
    hz_release(&context->hooks.allocator, reliefs);
    if (!surface->stream)
        return false;
    surface->gpu_bytes = surface->stream->atlas.gpu_bytes;
    hz_log(&context->hooks, HZ_LOG_INFO,
           "the map is streamed in %zu MiB of GPU memory, so its shadows are not refined",
           gpu_bytes >> 20);
    return true;
}

static bool fits_whole(const hz_terrain *terrain, size_t gpu_bytes) {
    const hz_land *land = terrain->land;
    const hz_grid *grid = &land->info->grid;
    return !land->pager && hz_max(land->columns, land->rows) <= terrain->context->largest_texture &&
           hz_surface_bytes(land) + hz_sheet_bytes(HZ_SHEET_TENS, land->columns, land->rows) +
                   hz_air_bytes(grid) + hz_openings_bytes(grid) <=
               gpu_bytes;
}

static bool load(hz_terrain *terrain, size_t gpu_bytes, hz_error *error) {
    hz_context *context = terrain->context;
    const hz_land *land = terrain->land;
    if (land->info->is_region)
        hz_log(&context->hooks, HZ_LOG_WARNING,
               "the map is a region, and only its baked directions know the ground around it: its "
               "shadows are not refined, and in the air those from outside it are estimates");
    const hz_material material = hz_material_defaults();
    terrain->host_glsl = hz_host_glsl_create(context, error);
    return terrain->host_glsl &&
           (fits_whole(terrain, gpu_bytes) ? load_whole(terrain, error)
                                           : load_stream(terrain, gpu_bytes, error)) &&
           hz_mesh_init(&terrain->mesh, context, error) &&
           hz_paint_init(&terrain->paint, context, &material, error);
}

hz_terrain *hz_terrain_create(hz_context *context, const hz_land *land, hz_error *error) {
    return hz_terrain_create_within(context, land, HZ_DEFAULT_GPU_BYTES, error);
}

hz_terrain *hz_terrain_create_within(hz_context *context, const hz_land *land, size_t gpu_bytes,
                                     hz_error *error) {
    if (!context || !land)
        return NULL;
    hz_terrain *terrain = hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *terrain, error);
    if (!terrain)
        return NULL;
    terrain->context = context;
    terrain->land = land;
    terrain->seen = hz_seen_now(land);
    terrain->settings = hz_terrain_defaults();
    hz_gl_enter(context);
    const bool ok = load(terrain, gpu_bytes, error);
    hz_gl_leave(context);
    if (!ok)
        hz_terrain_destroy(terrain);
    return ok ? terrain : NULL;
}

void hz_terrain_destroy(hz_terrain *terrain) {
    if (!terrain)
        return;
    const hz_context *context = terrain->context;
    context->gl.DeleteTextures(1, &terrain->noise);
    hz_bounce_release(&terrain->bounce, context);
    hz_openings_release(&terrain->openings, context);
    hz_tracer_release(&terrain->tracer, context);
    hz_cascades_release(&terrain->cascades, context);
    hz_air_release(&terrain->air, context);
    hz_horizons_release(&terrain->horizons, context);
    hz_programs_release(&terrain->programs, context);
    hz_style_destroy(terrain->style);
    hz_hook_release(&terrain->fragment, context);
    hz_paint_release(&terrain->paint, context);
    hz_surface_release(&terrain->surface, context);
    hz_mesh_release(&terrain->mesh, context);
    hz_release(&context->hooks.allocator, terrain->host_glsl);
    hz_release(&context->hooks.allocator, terrain);
}

static bool check_frame(const hz_sun *sun, const hz_terrain_settings *settings, float elapsed_s,
                        hz_error *error) {
    if (!isfinite(sun->azimuth_deg) || !(fabs(sun->elevation_deg) <= 90) ||
        !(sun->radius_deg >= 0 && sun->radius_deg <= 20))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the light needs a finite azimuth, an elevation from -90 to 90 and a radius "
                       "from 0 to 20 degrees");
    if (!(settings->bounce >= 0 && settings->bounce <= 10))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "bounce must be from 0 to 10");
    if (!(settings->pixel_error > 0))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "pixel_error must be above zero; start from hz_terrain_defaults()");
    if ((unsigned)settings->shadows > HZ_SHADOWS_TRACED || (unsigned)settings->view > HZ_VIEW_LAMPS)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the shadow mode or the view is not one of its enum");
    return elapsed_s >= 0 ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the elapsed time is negative, or NaN");
}

static bool shades_air(const hz_terrain_settings *settings) {
    return settings->shades_air && settings->shadows != HZ_SHADOWS_OFF;
}

static bool has_openings(const hz_light *light, const hz_terrain_settings *settings) {
    return light->sky && settings->view == HZ_VIEW_LIT;
}

static bool follow_azimuth(hz_terrain *terrain, double azimuth_deg,
                           const hz_terrain_settings *settings, float elapsed_s, hz_error *error) {
    hz_stream *stream = terrain->surface.stream;
    if (!stream)
        return settings->shadows != HZ_SHADOWS_HORIZON ||
               hz_horizons_follow(&terrain->horizons, terrain->context, azimuth_deg,
                                  settings->refines && !terrain->land->info->is_region, elapsed_s,
                                  error);
    if (settings->shadows == HZ_SHADOWS_TRACED)
        return HZ_FAIL(error, HZ_ERROR_LIMIT,
                       "traced shadows need the whole map on the GPU, and this one is streamed");
    return hz_stream_follow(stream, terrain->context, azimuth_deg, elapsed_s, error);
}

bool hz_terrain_update(hz_terrain *terrain, const hz_light *light,
                       const hz_terrain_settings *settings, float elapsed_s, hz_error *error) {
    const hz_terrain_settings chosen = settings ? *settings : hz_terrain_defaults();
    if (!check_frame(&light->source, &chosen, elapsed_s, error))
        return false;
    hz_context *context = terrain->context;
    hz_light turned = *light;
    turned.source.azimuth_deg = remainder(light->source.azimuth_deg, 360);
    if (!chosen.shades_air && terrain->air.maps.land)
        hz_air_release(&terrain->air, context);
    hz_stream *stream = terrain->surface.stream;
    const hz_land *land = stream ? stream->overview : terrain->land;
    const bool ok = hz_follow_edits(terrain, error) &&
                    follow_azimuth(terrain, turned.source.azimuth_deg, &chosen, elapsed_s, error) &&
                    (!shades_air(&chosen) || hz_air_follow(&terrain->air, context, land,
                                                           &turned.source, elapsed_s, error)) &&
                    (!has_openings(light, &chosen) ||
                     hz_openings_advance(&terrain->openings, context, land, elapsed_s, error));
    if (stream)
        terrain->ground_revision = stream->arrivals;
    if (context->host.is_saved)
        hz_gl_leave(context);
    if (ok) {
        terrain->is_updated = true;
        terrain->settles = elapsed_s >= HZ_SETTLE;
        terrain->time_s += terrain->settles ? 0 : elapsed_s;
        terrain->light = turned;
        terrain->settings = chosen;
    }
    return ok && (!stream || hz_stream_report(stream, error));
}

hz_terrain_stats hz_terrain_describe(const hz_terrain *terrain) {
    const hz_shadow_mode mode = terrain->settings.shadows;
    const hz_stream *stream = terrain->surface.stream;
    const size_t shadow_bytes[] = {[HZ_SHADOWS_OFF] = 0,
                                   [HZ_SHADOWS_HORIZON] = terrain->horizons.sheet.bytes,
                                   [HZ_SHADOWS_CASCADES] =
                                       hz_cascades_gpu_bytes(&terrain->cascades),
                                   [HZ_SHADOWS_TRACED] = hz_tracer_gpu_bytes(&terrain->tracer)};
    hz_terrain_stats stats = {
        .patches = terrain->mesh.patch_count,
        .triangles = terrain->mesh.triangle_count,
        .gpu_bytes = terrain->surface.gpu_bytes + terrain->air.maps.altitudes.bytes +
                     terrain->air.maps.distances.bytes + 2 * terrain->openings.sheets[0].bytes,
        .shadow_gpu_bytes = shadow_bytes[mode],
        .is_streamed = stream != NULL,
        .is_settled =
            (stream ? hz_stream_is_settled(stream)
                    : mode != HZ_SHADOWS_HORIZON || hz_horizons_are_settled(&terrain->horizons)) &&
            hz_has_followed(terrain) &&
            (mode != HZ_SHADOWS_TRACED || terrain->tracer.strips == HZ_DISC_STRIPS) &&
            (!shades_air(&terrain->settings) || hz_air_is_settled(&terrain->air)) &&
            (!has_openings(&terrain->light, &terrain->settings) ||
             hz_openings_are_settled(&terrain->openings))};
    for (int32_t i = 0; i < HZ_COUNT(shadow_bytes); i++)
        stats.gpu_bytes += shadow_bytes[i];
    return stats;
}

bool hz_terrain_set_material(hz_terrain *terrain, const hz_material *material, hz_error *error) {
    hz_paint spare = terrain->paint;
    hz_gl_enter(terrain->context);
    const bool ok = hz_paint_init(&terrain->paint, terrain->context, material, error) &&
                    hz_terrain_recompile(terrain, HZ_PASS_LIT, error);
    hz_gl_leave(terrain->context);
    hz_paint_release(ok ? &spare : &terrain->paint, terrain->context);
    if (!ok)
        terrain->paint = spare;
    return ok;
}

bool hz_terrain_set_fragment(hz_terrain *terrain, const hz_shader_hook *hook, hz_error *error) {
    if (!hook || !hook->glsl)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the fragment hook has no GLSL");
    hz_kept_hook spare = terrain->fragment;
    const bool ok = hz_hook_keep(&terrain->fragment, hook, terrain->context, error) &&
                    hz_terrain_recompile(terrain, HZ_PASS_HOST, error);
    hz_hook_release(ok ? &spare : &terrain->fragment, terrain->context);
    if (!ok)
        terrain->fragment = spare;
    return ok;
}

bool hz_terrain_set_style(hz_terrain *terrain, hz_style *style, hz_error *error) {
    hz_style *spare = terrain->style;
    terrain->style = hz_style_share(style);
    const bool ok = hz_terrain_recompile(terrain, HZ_PASS_LIT, error);
    hz_style_destroy(ok ? spare : terrain->style);
    if (!ok)
        terrain->style = spare;
    return ok;
}
