// hzbake info
#include <math.h>

#include "bake/heightmap/grid.h"
#include "tools/common/text.h"
#include "tools/hzbake/commands.h"

// The CRS's own name is the first quoted text of its WKT.
static void print_crs(const char *wkt) {
    const char *name = strchr(wkt, '"');
    name = name ? name + 1 : wkt;
    (void)fputs("CRS          ", stdout);
    for (; *name && *name != '"'; name++)
        (void)putchar((unsigned char)*name < ' ' ? ' ' : *name);
    (void)putchar('\n');
}

static void print_text(const source *input, uint64_t voids) {
    const hz_map_info *info = &input->info;
    const hz_grid *grid = &info->grid;
    const hz_georeference *place = &info->georeference;
    (void)printf("size         %d x %d vertices%s%s\n", grid->columns, grid->rows,
                 grid->wraps ? ", repeating" : "",
                 info->is_region ? ", a region of a larger map" : "");
    const tile_layout *tiles = &input->tiles;
    if (tiles->across)
        (void)printf("tiles        %d x %d of %d x %d, %s shared borders; y grows to the %s\n",
                     tiles->across, tiles->down, tiles->columns, tiles->rows,
                     tiles->overlap ? "with" : "without", tiles->y_step > 0 ? "south" : "north");
    (void)printf("cell         %.6g x %.6g m", grid->cell.east_m, grid->cell.south_m);
    if (hz_grid_spacing_varies(grid))
        (void)printf("; %.6g m wide in the north and %.6g m in the south",
                     hz_grid_spacing(grid, 0).east_m, hz_grid_spacing(grid, grid->rows - 1).east_m);
    (void)printf("\nextent       %.7g x %.7g m\n", grid->cell.east_m * (grid->columns - 1),
                 grid->cell.south_m * (grid->rows - 1));
    if (!isnan(info->lowest_m))
        (void)printf("heights      %.6g to %.6g m\n", info->lowest_m, info->highest_m);
    if (info->height_step_m > 0)
        (void)printf("height step  %.3g m\n", info->height_step_m);
    else
        (void)puts("height step  none: floating point");
    (void)printf("voids        %llu\n", (unsigned long long)voids);
    if (grid->planet_radius_m > 0)
        (void)printf("curvature    radius %.0f m\n", grid->planet_radius_m);
    else
        (void)puts("curvature    none");
    if (place->crs_wkt)
        print_crs(place->crs_wkt);
    if (place->has_place)
        (void)printf("centre       latitude %.5f, longitude %.5f\ntrue north   %.3f degrees "
                     "clockwise from the grid's\n",
                     place->latitude_deg, place->longitude_deg, place->true_north_deg);
    else
        (void)puts("true north   unknown; taken as the grid's");
    if (input->map)
        (void)printf("directions   %d\n", info->directions);
}

static void print_numbers(const char *key, const double *values, int32_t count) {
    (void)printf(",\n  \"%s\": %s", key, count > 1 ? "[" : "");
    for (int32_t i = 0; i < count; i++) {
        text_print_json_number(stdout, values[i]);
        (void)fputs(i + 1 < count ? ", " : count > 1 ? "]" : "", stdout);
    }
}

static void print_number(const char *key, bool is_known, double value) {
    print_numbers(key, (double[]){is_known ? value : NAN}, 1);
}

static void print_json(const source *input, uint64_t voids) {
    const hz_map_info *info = &input->info;
    const hz_grid *grid = &info->grid;
    const hz_georeference *place = &info->georeference;
    (void)fputs("{\n  \"input\": ", stdout);
    text_print_json(stdout, input->path);
    (void)printf(",\n  \"width\": %d,\n  \"height\": %d", grid->columns, grid->rows);
    print_numbers("cell_size_m", (double[]){grid->cell.east_m, grid->cell.south_m}, 2);
    print_numbers("height_range_m", (double[]){info->lowest_m, info->highest_m}, 2);
    print_number("height_step_m", info->height_step_m > 0, info->height_step_m);
    print_number("voids", true, (double)voids);
    print_number("curvature_radius_m", grid->planet_radius_m > 0, grid->planet_radius_m);
    print_number("latitude_deg", place->has_place, place->latitude_deg);
    print_number("longitude_deg", place->has_place, place->longitude_deg);
    print_number("true_north_deg", place->has_place, place->true_north_deg);
    print_numbers("geotransform", place->has_transform ? place->transform : (double[]){NAN},
                  place->has_transform ? 6 : 1);
    print_number("directions", input->map != NULL, info->directions);
    (void)printf(",\n  \"wrap\": %s,\n  \"region\": %s,\n  \"crs\": ",
                 grid->wraps ? "true" : "false", info->is_region ? "true" : "false");
    text_print_json(stdout, place->crs_wkt);
    (void)puts("\n}");
}

void demand_info(const source *input, const void *asked, hz_demand *demand) {
    (void)input, (void)asked;
    demand->directions = 0;
    demand->overhead.fixed_bytes += source_slab_bytes(demand->region);
}

bool run_info(source *input, const request *asked, hz_error *error) {
    uint64_t voids;
    if (!source_count_voids(input, &voids, error))
        return false;
    if (asked->json)
        print_json(input, voids);
    else
        print_text(input, voids);
    return true;
}
