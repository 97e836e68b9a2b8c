// The slow, obvious horizon: every crossing of the ray with a row or a column, in doubles. It
// shares no geometry with the sweep, so that each can catch the other out.
#include "bake/sweep/reference.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "bake/heightmap/heightmap.h"

// A crossing this close to a vertex, in cells, is on it: sin and cos are not exact.
static const double on_vertex = 1e-7;

typedef struct ray {
    const hz_ground *ground;
    int32_t start[2];    // column, row
    double heading[2];   // cells travelled along each axis, per unit of length
    double from, length; // the part to follow
    double unit_m;
} ray;

static double edge_height_m(const ray *path, int32_t axis, int32_t line, double along) {
    const int32_t first = (int32_t)floor(along + on_vertex);
    const double share = along - first;
    int32_t at[2];
    at[axis] = line;
    at[!axis] = first;
    const double first_m = hz_ground_height_m(path->ground, at[0], at[1]);
    if (share < on_vertex)
        return first_m;
    at[!axis]++;
    return first_m + share * (hz_ground_height_m(path->ground, at[0], at[1]) - first_m);
}

// The steepest tangent to a crossing with a column (axis 0) or a row (axis 1).
static double steepest_crossing(const ray *path, int32_t axis, double own_m) {
    const double radius_m = path->ground->heightmap->grid.planet_radius_m;
    const double pace = fabs(path->heading[axis]);
    const int32_t last = (int32_t)(path->length * pace + on_vertex);
    double steepest = -INFINITY;
    for (int32_t k = hz_max((int32_t)(path->from * pace), 1); k <= last; k++) {
        const int32_t line = path->start[axis] + (path->heading[axis] > 0 ? k : -k);
        const double along = path->start[!axis] + path->heading[!axis] * k / pace;
        const double distance_m = k / pace * path->unit_m;
        const double drop_m = radius_m > 0 ? distance_m * distance_m / (2 * radius_m) : 0;
        const double tangent =
            (edge_height_m(path, axis, line, along) - drop_m - own_m) / distance_m;
        steepest = tangent > steepest ? tangent : steepest; // false for a void
    }
    return steepest;
}

// Some rows, which go on past the edges of a map that wraps, and ground that holds them.
typedef struct band {
    const hz_ground *ground;
    double first_row, last_row;
} band;

static band all_of(const hz_ground *ground) {
    return (band){ground, -INFINITY, INFINITY};
}

// Cuts a ray down to the band, with half a row to spare.
static void keep_to_band(ray *path, band rows) {
    const double north = (rows.first_row - 0.5 - path->start[1]) / path->heading[1];
    const double south = (rows.last_row + 0.5 - path->start[1]) / path->heading[1];
    path->length = fmax(fmin(path->length, fmax(north, south)), 0);
    path->from = fmin(fmax(fmin(north, south), 0), path->length);
}

static double horizon_rad(band rows, int32_t column, int32_t row, double own_m,
                          double azimuth_rad) {
    const hz_grid *grid = &rows.ground->heightmap->grid;
    if (isnan(own_m))
        return NAN;
    ray path = {
        .ground = rows.ground,
        .start = {column, row},
        .heading = {sin(azimuth_rad) / grid->cell.east_m, -cos(azimuth_rad) / grid->cell.south_m}};
    const hz_spacing here = hz_grid_spacing(grid, row);
    path.unit_m = hypot(path.heading[0] * here.east_m, path.heading[1] * here.south_m);

    const int32_t size[2] = {grid->columns, grid->rows};
    const int32_t axis = fabs(path.heading[0]) > fabs(path.heading[1]) * (1 + 1e-12) ? 0 : 1;
    const int32_t to_edge =
        path.heading[axis] > 0 ? size[axis] - 1 - path.start[axis] : path.start[axis];
    const int32_t beyond = grid->wraps ? hz_wrap_reach(size[axis], size[!axis]) : 0;
    path.length = (to_edge + beyond) / fabs(path.heading[axis]);
    if (!grid->wraps) { // it may leave by a side first
        const int32_t to_side =
            path.heading[!axis] > 0 ? size[!axis] - path.start[!axis] : path.start[!axis] + 1;
        path.length = fmin(path.length, to_side / fabs(path.heading[!axis]));
    }
    keep_to_band(&path, rows);
    return atan(fmax(steepest_crossing(&path, 0, own_m), steepest_crossing(&path, 1, own_m)));
}

double hz_reference_horizon_deg(const hz_heightmap *heightmap, int32_t column, int32_t row,
                                double azimuth_deg) {
    const hz_ground ground = hz_ground_of(heightmap);
    return horizon_rad(all_of(&ground), column, row, hz_ground_height_m(&ground, column, row),
                       azimuth_deg * HZ_RAD_PER_DEG) /
           HZ_RAD_PER_DEG;
}

static double difference_m(double before_m, double own_m, double after_m) {
    if (isnan(before_m))
        return isnan(after_m) ? 0 : after_m - own_m;
    return isnan(after_m) ? own_m - before_m : (after_m - before_m) / 2;
}

// Equation 7b of Dozier and Frew (1990), with horizons as angles from the zenith.
static double sky_of(hz_ground ground, const hz_probe *probe, int32_t directions) {
    const int32_t column = probe->column;
    const int32_t row = probe->row;
    const double own_m = hz_ground_height_m(&ground, column, row);
    if (isnan(own_m))
        return NAN;
    const hz_spacing cell = hz_grid_spacing(&ground.heightmap->grid, row);
    const double rise_east = difference_m(hz_ground_height_m(&ground, column - 1, row), own_m,
                                          hz_ground_height_m(&ground, column + 1, row)) /
                             cell.east_m;
    const double rise_north = difference_m(hz_ground_height_m(&ground, column, row + 1), own_m,
                                           hz_ground_height_m(&ground, column, row - 1)) /
                              cell.south_m;
    const double slope = atan(hypot(rise_east, rise_north));
    const double aspect = atan2(-rise_east, -rise_north);
    double sum = 0;
    for (int32_t k = 0; k < directions; k++) {
        const double azimuth = 2 * HZ_PI * k / directions;
        const double plane = atan(-tan(slope) * cos(azimuth - aspect));
        const double zenith =
            HZ_PI / 2 - fmax(probe->horizons_deg[k] * HZ_RAD_PER_DEG, fmax(plane, 0));
        sum += cos(slope) * sin(zenith) * sin(zenith) +
               sin(slope) * cos(azimuth - aspect) * (zenith - sin(zenith) * cos(zenith));
    }
    return fmin(fmax(sum / directions, 0), 1);
}

// Raises a probe's horizons to what a band shows.
static void look_around(band rows, const hz_probe *probe, double own_m, int32_t directions) {
    for (int32_t k = 0; k < directions; k++) {
        const double found_rad = horizon_rad(rows, probe->column, probe->row, own_m,
                                             360.0 * k / directions * HZ_RAD_PER_DEG);
        probe->horizons_deg[k] = fmax(probe->horizons_deg[k], found_rad / HZ_RAD_PER_DEG);
    }
}

static void forget_horizons(const hz_probe *probe, int32_t directions) {
    for (int32_t k = 0; k < directions; k++)
        probe->horizons_deg[k] = NAN;
}

double hz_reference_sky(const hz_heightmap *heightmap, int32_t column, int32_t row,
                        int32_t directions) {
    if (directions < 1 || directions > HZ_MAX_DIRECTIONS)
        return NAN;
    const hz_ground ground = hz_ground_of(heightmap);
    double horizons_deg[HZ_MAX_DIRECTIONS];
    const hz_probe probe = {column, row, horizons_deg, 0};
    forget_horizons(&probe, directions);
    look_around(all_of(&ground), &probe, hz_ground_height_m(&ground, column, row), directions);
    return sky_of(ground, &probe, directions);
}

typedef struct probing {
    hz_ground whole;
    hz_ground_window window;
    band rows;
    const hz_probe *probes;
    int32_t directions;
} probing;

// Until the last band, a probe's sky holds its own height.
static bool probe_band(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const probing *job = context;
    look_around(job->rows, &job->probes[index], job->probes[index].sky, job->directions);
    return true;
}

// Bands overlap, so every edge of a cell lies whole in one of them. They also keep the rays within
// the cache.
bool hz_reference_probe(const hz_heightmap *heightmap, int32_t directions, hz_probe *probes,
                        int32_t count, const hz_hooks *hooks, hz_error *error) {
    const hz_grid *grid = &heightmap->grid;
    probing job = {.window = {.whole = &job.whole, .hooks = hooks},
                   .probes = probes,
                   .directions = directions};
    bool ok = hz_ground_open(&job.whole, heightmap, error);
    for (int32_t i = 0; ok && i < count; i++) {
        forget_horizons(&probes[i], directions);
        probes[i].sky = hz_ground_height_m(&job.whole, probes[i].column, probes[i].row);
    }
    // A ray that runs more east or west drifts a row for each column at most.
    const int32_t beyond = grid->wraps
                               ? hz_max(hz_wrap_reach(grid->rows, grid->columns),
                                        grid->columns + hz_wrap_reach(grid->columns, grid->rows))
                               : 0;
    for (int32_t row = -beyond; ok && row < grid->rows + beyond; row += HZ_REFERENCE_BAND_ROWS) {
        job.rows = (band){&job.window.shown, row, row + HZ_REFERENCE_BAND_ROWS};
        ok = hz_ground_window_move(&job.window,
                                   (hz_rect){0, row, grid->columns, HZ_REFERENCE_BAND_ROWS + 1},
                                   error) &&
             hz_run_jobs(hooks, probe_band, &job, count, error);
    }
    for (int32_t i = 0; ok && i < count; i++)
        probes[i].sky = sky_of(job.whole, &probes[i], directions);
    hz_ground_window_release(&job.window);
    return ok;
}
