// hzbake verify
#include <math.h>

#include "tools/common/accuracy.h"
#include "tools/hzbake/commands.h"

enum { HORIZONS_TO_COMPARE = 1 << 16 };

// A thin map's rays are longer than those of a square of its area, so it gets fewer.
static int32_t vertices_to_compare(const hz_grid *grid, int32_t directions) {
    const double squareness =
        2 * sqrt((double)grid->columns * grid->rows) / (grid->columns + grid->rows);
    return (int32_t)(HORIZONS_TO_COMPARE * fmax(squareness, 0.125)) / directions;
}

void demand_verify(const source *input, const void *asked, hz_demand *demand) {
    (void)input, (void)asked;
    accuracy_add_demand(demand, vertices_to_compare(&demand->grid, demand->directions));
}

bool run_verify(source *input, const request *asked, hz_error *error) {
    (void)asked;
    accuracy found;
    if (!source_need_heightmap(input, error) ||
        !accuracy_measure(input,
                          vertices_to_compare(&input->heightmap->grid, input->info.directions),
                          &found, error))
        return false;
    (void)printf(
        "compared   %d vertices in %d directions, %s, with both angles raised to %g degrees\n"
        "horizons   mean error %.4f, 99th percentile %.3f, worst %.3f degrees\n"
        "on grid    worst error %.4f degrees, where rays run through the vertices\n"
        "sky        mean error %.5f, worst %.5f\n",
        found.vertices, input->info.directions, input->map ? "as stored" : "at full precision",
        found.floor_deg, found.mean_deg, found.p99_deg, found.worst_deg, found.worst_on_grid_deg,
        found.sky_mean, found.sky_worst);
    return true;
}
