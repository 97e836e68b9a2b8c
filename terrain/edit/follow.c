#include "terrain/edit/changes.h"
#include "terrain/terrain.h"

hz_seen hz_seen_now(const hz_land *land) {
    return (hz_seen){hz_land_revision(land), land->changes ? land->changes->skies.latest : 0};
}

bool hz_check_streamable(const hz_land *land, hz_error *error) {
    return !land->changes || !land->changes->is_edited ||
           HZ_FAIL(error, HZ_ERROR_LIMIT,
                   "the land is edited, and this terrain is streamed from its map; give "
                   "hz_terrain_create_within a budget that holds it whole");
}

static bool has_seen_all(const hz_terrain *terrain) {
    const hz_seen now = hz_seen_now(terrain->land);
    return terrain->seen.heights == now.heights && terrain->seen.skies == now.skies;
}

bool hz_has_followed(const hz_terrain *terrain) {
    const hz_changes *changes = terrain->land->changes;
    return !changes || terrain->surface.stream ||
           (has_seen_all(terrain) &&
            (!changes->has_editor || changes->baked == changes->heights.latest));
}

// The first hole needs other shaders.
static bool open_gaps(hz_terrain *terrain, hz_error *error) {
    if (terrain->surface.has_gaps || !terrain->land->holes)
        return true;
    if (!hz_surface_add_gaps(&terrain->surface, terrain->context, error))
        return false;
    hz_programs_release(&terrain->programs, terrain->context);
    return true;
}

static void follow_heights(hz_terrain *terrain, hz_rect *all) {
    const hz_land *land = terrain->land;
    const hz_news start = hz_news_of_heights(land->changes, terrain->seen.heights);
    for (hz_news news = start; hz_news_next(&news);) {
        hz_surface_send_heights(&terrain->surface, terrain->context, news.rect);
        hz_tracer_send_tops(&terrain->tracer, terrain->context, &land->tops,
                            hz_land_cells_at(land, news.rect));
        hz_quadtree_forget(&terrain->mesh.tree, hz_land_cells_at(land, news.rect));
        *all = hz_rect_around(*all, news.rect);
    }
    for (hz_news news = start; hz_news_next(&news);)
        hz_quadtree_refresh(&terrain->mesh.tree, hz_land_drawn_m(land),
                            hz_land_cells_at(land, news.rect));
    if (!all->columns)
        return;
    terrain->ground_revision++;
    terrain->outskirts.is_surveyed = false;
}

bool hz_follow_edits(hz_terrain *terrain, hz_error *error) {
    const hz_land *land = terrain->land;
    hz_context *context = terrain->context;
    if (terrain->surface.stream || has_seen_all(terrain))
        return true;
    hz_gl_enter_once(context);
    if (!hz_surface_prepare_edits(&terrain->surface, context, error) ||
        !hz_quadtree_prepare_edits(&terrain->mesh.tree, hz_land_drawn_m(land), &context->hooks,
                                   error) ||
        !open_gaps(terrain, error))
        return false;
    hz_rect all = {0};
    follow_heights(terrain, &all);
    hz_news news = {
        .changes = land->changes, .stamps = &land->changes->skies, .since = terrain->seen.skies};
    while (hz_news_next(&news)) {
        hz_surface_send_sky(&terrain->surface, context, news.rect);
        all = hz_rect_around(all, news.rect);
    }
    if (all.columns)
        hz_surface_send_coarse(&terrain->surface, context, all);
    terrain->bounce.was_settled = false;
    terrain->seen = hz_seen_now(land);
    return true;
}
