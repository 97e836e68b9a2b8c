// Rays against the full-detail triangles.
#include "terrain/land/pager.h"

// A ray that starts this little under a triangle still meets it, so rounding opens no seam.
static const double skin_m = 1e-3;

static bool meet_facet(const hz_walk *walk, bool is_northern, double enter_m, double exit_m,
                       hz_hit *hit, double *distance_m) {
    const hz_facet facet = hz_land_facet(walk->land, walk->cell[0], walk->cell[1], is_northern);
    const hz_spot spot = hz_walk_spot(walk, enter_m);
    const double gap_m =
        walk->height_m + walk->climb * enter_m - hz_facet_height_m(facet, spot.east, spot.south);
    const double closing =
        facet.rise_east_m * walk->pace[0] + facet.rise_south_m * walk->pace[1] - walk->climb;
    if (!(gap_m <= closing * (exit_m - enter_m) && closing > 0 && gap_m >= -skin_m))
        return false;
    *distance_m = enter_m + (gap_m > 0 ? gap_m / closing : 0);
    hz_facet_normal(walk->land, facet, hit->normal);
    return true;
}

static bool meet_cell(const hz_walk *walk, hz_hit *hit, double *distance_m) {
    const hz_spot entry = hz_walk_spot(walk, walk->enter_m);
    const hz_spot exit = hz_walk_spot(walk, walk->exit_m);
    const double entry_side = hz_land_side(walk->land, entry.east, entry.south);
    const double exit_side = hz_land_side(walk->land, exit.east, exit.south);
    const bool crosses = (entry_side > 0) != (exit_side > 0);
    const double middle_m =
        walk->enter_m +
        (walk->exit_m - walk->enter_m) * (crosses ? entry_side / (entry_side - exit_side) : 1);
    return meet_facet(walk, entry_side > 0, walk->enter_m, middle_m, hit, distance_m) ||
           meet_facet(walk, exit_side > 0, middle_m, walk->exit_m, hit, distance_m);
}

typedef struct meeting {
    hz_hit hit;
    double distance_m;
} meeting;

HZ_INLINE bool misses(hz_walk *walk, meeting *met) {
    if (hz_walk_begin(walk))
        while (!met->hit.is_hit && hz_walk_next(walk))
            met->hit.is_hit = !hz_land_is_hole(walk->land, walk->cell[0], walk->cell[1]) &&
                              meet_cell(walk, &met->hit, &met->distance_m);
    return !met->hit.is_hit;
}

static bool misses_tile(hz_walk *walk, void *user) {
    return misses(walk, user);
}

hz_hit hz_land_cast_ray(const hz_land *land, const hz_land_ray *ray) {
    double direction[3] = {ray->direction[0], ray->direction[1], ray->direction[2]};
    const double length = sqrt(direction[0] * direction[0] + direction[1] * direction[1] +
                               direction[2] * direction[2]);
    meeting met = {0};
    if (!(length > 0) || !isfinite(length + ray->start_m[0] + ray->start_m[1] + ray->start_m[2]))
        return met.hit;
    for (int32_t axis = 0; axis < 3; axis++)
        direction[axis] *= 1 / length;
    hz_walk walk = hz_walk_from(land, ray->start_m, direction, ray->reach_m);
    if (land->pager)
        (void)hz_pager_walk(walk, misses_tile, &met);
    else
        (void)misses(&walk, &met);
    met.hit.distance_m = (float)met.distance_m;
    for (int32_t axis = 0; met.hit.is_hit && axis < 3; axis++)
        met.hit.position_m[axis] = ray->start_m[axis] + met.distance_m * direction[axis];
    return met.hit;
}

void hz_land_cast_rays(const hz_land *land, const hz_land_ray *rays, size_t count, hz_hit *hits) {
    size_t *order = hz_batch_order(land, count ? rays->start_m : NULL, sizeof *rays, count);
    for (size_t n = 0; n < count; n++) {
        const size_t i = hz_nth_of(order, n);
        if (i + 1 < count)
            hz_fetch_around(land, rays[i + 1].start_m);
        hits[i] = hz_land_cast_ray(land, &rays[i]);
    }
    hz_release(&land->hooks.allocator, order);
}
