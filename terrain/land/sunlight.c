// Sun visibility at any point: the reference horizon, sought only across the sun's disc.
#include "bake/heightmap/grid.h"
#include "terrain/land/baked_horizons.h"
#include "terrain/land/pager.h"

// Along the cell's edge where the ray leaves it. NaN where a void has any weight.
static double edge_height_m(const hz_land *land, hz_spot spot) {
    const double on_line = 1e-7;
    const float *corner_m = hz_land_corner(land, spot.column, spot.row);
    double sum_m = 0;
    for (ptrdiff_t i = 0; i < 4; i++) {
        const double weight =
            (i & 1 ? spot.east : 1 - spot.east) * (i & 2 ? spot.south : 1 - spot.south);
        sum_m += weight > on_line ? weight * corner_m[(i & 1) + (i >> 1) * land->columns] : 0;
    }
    return sum_m;
}

// Raises the ray until it clears every edge, or is as steep as `enough`.
static void clear_edges(hz_walk *walk, double enough) {
    const hz_land *land = walk->land;
    const double radius_m = land->info->grid.planet_radius_m;
    const double sag_per_m = radius_m > 0 ? 0.5 / radius_m : 0;
    // A vertex's nearest edge is a step away. Between vertices a nearer one counts as that far, so
    // that shade does not follow each facet, as it does not in the picture.
    const double step_m = 1 / fmax(fabs(walk->pace[0]), fabs(walk->pace[1]));
    if (!hz_walk_begin(walk))
        return;
    for (bool is_first = true; walk->climb < enough && hz_walk_next(walk); is_first = false) {
        // A ray from outside meets the border too.
        for (int32_t end = !is_first; end < 2; end++) {
            const double distance_m = end ? walk->exit_m : walk->enter_m;
            const double rise_m =
                edge_height_m(land, hz_walk_spot(walk, distance_m)) - walk->height_m;
            const double tangent =
                rise_m / (distance_m > step_m ? distance_m : step_m) - sag_per_m * distance_m;
            if (tangent > walk->climb)
                walk->climb = tangent;
        }
    }
}

static bool clear_tile(hz_walk *walk, void *user) {
    const double enough = *(const double *)user;
    clear_edges(walk, enough);
    return walk->climb < enough;
}

static double clearing_tangent(hz_walk ray, double enough) {
    if (ray.land->pager)
        return hz_pager_walk(ray, clear_tile, &enough);
    clear_edges(&ray, enough);
    return ray.climb;
}

// A map that wraps is walked once for each repeat that the ray crosses.
static double steepest_tangent(const hz_land *land, hz_walk ray, double enough) {
    const int32_t periods[2] = {land->ground.column_period, land->ground.row_period};
    const int32_t size[2] = {land->columns, land->rows};
    if (!periods[0])
        return clearing_tangent(ray, enough);
    const int32_t major = fabs(ray.pace[1]) >= fabs(ray.pace[0]);
    ray.end_m = (size[major] + hz_wrap_reach(size[major], size[!major])) / fabs(ray.pace[major]);
    for (double along_m = 0; along_m < ray.end_m && ray.climb < enough;) {
        hz_walk repeat = ray;
        double next_m = INFINITY;
        for (int32_t axis = 0; axis < 2; axis++) {
            const double place = ray.start[axis] + along_m * ray.pace[axis];
            repeat.start[axis] -= floor(place / periods[axis]) * periods[axis];
            const double edge = ray.pace[axis] > 0 ? periods[axis] : 0;
            if (fabs(ray.pace[axis]) > 1e-12 * fabs(ray.pace[major]))
                next_m = fmin(next_m, (edge - repeat.start[axis]) / ray.pace[axis]);
        }
        ray.climb = clearing_tangent(repeat, enough);
        along_m = fmax(next_m, along_m) + 1e-3 / fabs(ray.pace[major]);
    }
    return ray.climb;
}

float hz_land_sun_visibility(const hz_land *land, const double position_m[3], const hz_sun *sun) {
    const double steepest_deg = 89.999;
    const double lower_deg = fmin(fmax(sun->elevation_deg - sun->radius_deg, 0), steepest_deg);
    const double upper_deg = fmin(sun->elevation_deg + sun->radius_deg + 1e-4, steepest_deg);
    const double azimuth = sun->azimuth_deg * HZ_RAD_PER_DEG;
    if (!(upper_deg > 0) || !isfinite(azimuth + position_m[0] + position_m[1] + position_m[2]))
        return 0;
    const double heading[3] = {sin(azimuth), tan(lower_deg * HZ_RAD_PER_DEG), -cos(azimuth)};
    hz_walk ray = hz_walk_from(land, position_m, heading, INFINITY);
    const double enough = tan(upper_deg * HZ_RAD_PER_DEG);
    hz_spot spot;
    if (hz_land_locate(land, position_m[0], position_m[2], &spot)) {
        hz_walk on_ground = ray;
        on_ground.height_m = hz_land_surface_m(land, spot);
        ray.height_m = fmax(ray.height_m, on_ground.height_m);
        // In a region, shade that its own ground does not explain comes from outside.
        const double left_m = hz_land_outer_ridge_m(land) - (ray.height_m - on_ground.height_m);
        if (left_m > 0 && steepest_tangent(land, on_ground, enough) < enough)
            ray.climb = fmax(ray.climb, hz_baked_tangent(land, spot, sun->azimuth_deg) * left_m /
                                            hz_land_outer_ridge_m(land));
    }
    const double tangent = steepest_tangent(land, ray, enough);
    const bool is_clear = tangent == heading[1] && sun->elevation_deg > sun->radius_deg;
    return is_clear ? 1 : hz_sun_visibility(sun, (float)(atan(tangent) / HZ_RAD_PER_DEG));
}

void hz_land_sun_visibilities(const hz_land *land, const double *positions_m, size_t count,
                              const hz_sun *sun, float *visibilities) {
    size_t *order = hz_batch_order(land, positions_m, sizeof(double[3]), count);
    for (size_t n = 0; n < count; n++) {
        const size_t i = hz_nth_of(order, n);
        if (i + 1 < count)
            hz_fetch_around(land, positions_m + 3 * (i + 1));
        visibilities[i] = hz_land_sun_visibility(land, positions_m + 3 * i, sun);
    }
    hz_release(&land->hooks.allocator, order);
}
