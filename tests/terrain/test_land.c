// The queries, against geometry and brute force. No GL.
#include "bake/core/system.h"
#include "hz_land.h"
#include "tests/support/files.h"
#include "tests/support/ledger.h"
#include "tools/common/random.h"

static hz_land *land_of(const ground *heights, const hz_land_options *options) {
    hz_error error;
    hz_land *land = hz_land_bake(&heights->map, options, &error);
    assert_ok(land, error);
    return land;
}

static hz_land_options split_by(hz_diagonal diagonal) {
    hz_land_options options = hz_land_defaults();
    options.diagonal = diagonal;
    return options;
}

TEST(the_host_chooses_the_diagonal) {
    const ground cell = level_ground(2, 2, 10);
    HEIGHT(cell, 1, 0) = 8;
    const double expected_m[2][4] = {{0, 4, 0, 0}, {4, 6, 2, 2}};
    for (hz_diagonal diagonal = 0; diagonal < 2; diagonal++) {
        const hz_land_options options = split_by(diagonal);
        hz_land *land = land_of(&cell, &options);
        assert_near(hz_land_height_m(land, 5, 5), expected_m[diagonal][0], 1e-6);
        assert_near(hz_land_height_m(land, 7.5, 2.5), expected_m[diagonal][1], 1e-6);
        assert_near(hz_land_height_m(land, 2.5, 7.5), expected_m[diagonal][2], 1e-6);
        assert_near(hz_land_height_m(land, 7.5, 7.5), expected_m[diagonal][3], 1e-6);
        assert_near(hz_land_height_m(land, 10, 0), 8, 1e-6);
        hz_land_destroy(land);
    }
}

TEST(a_plane_far_from_the_origin_has_its_height_and_normal) {
    const ground slope = plane(20, 10, 30, 90);
    hz_land_options options = hz_land_defaults();
    memcpy(options.origin_m, (double[]){1e9, -50, -3e8}, sizeof options.origin_m);
    hz_land *land = land_of(&slope, &options);
    float normal[3];
    assert_near(hz_land_height_m(land, 1e9 + 33.25, -3e8 + 71),
                HEIGHT(slope, 0, 0) - 50 + 33.25 * tan_deg(30), 1e-3);
    assert_true(hz_land_normal(land, 1e9 + 33.25, -3e8 + 71, normal));
    assert_near(normal[0], -0.5, 1e-5);
    assert_near(normal[1], sqrt(0.75), 1e-5);
    assert_near(normal[2], 0, 1e-5);
    assert_near(hz_land_sky_visibility(land, (double[]){1e9 + 90, -1e4, -3e8 + 90}), 0.933, 0.004);
    assert_near(hz_land_sky_visibility(land, (double[]){1e9 + 90, 1e4, -3e8 + 90}), 1, 0);
    const double outside[][2] = {{0, 0}, {1e9 - 0.01, -3e8}, {NAN, -3e8}, {1e9, INFINITY}};
    for (int32_t i = 0; i < HZ_COUNT(outside); i++) {
        assert_true(isnan(hz_land_height_m(land, outside[i][0], outside[i][1])));
        assert_false(hz_land_normal(land, outside[i][0], outside[i][1], normal) || normal[1] != 1);
    }
    hz_land_destroy(land);
}

TEST(voids_and_cut_cells_are_holes) {
    const ground flat = level_ground(6, 5, 10);
    HEIGHT(flat, 1, 1) = NAN;
    const uint8_t cut[4][5] = {[2][4] = 7};
    hz_land_options options = hz_land_defaults();
    options.holes = cut[0];
    hz_land *land = land_of(&flat, &options);
    assert_true(isnan(hz_land_heights(land)[7]));
    for (int32_t i = 0; i < 20; i++) {
        const int32_t row = i / 5;
        const bool is_hole = i == 14 || (i % 5 < 2 && row < 2);
        const hz_land_ray down = {{i % 5 * 10 + 3, 9, row * 10 + 6}, {0, -1, 0}, 20};
        assert_int_equal(hz_land_holes(land)[i], is_hole);
        assert_int_equal(isnan(hz_land_height_m(land, down.start_m[0], down.start_m[2])) != 0,
                         is_hole);
        assert_int_equal(hz_land_cast_ray(land, &down).is_hit, !is_hole);
    }
    hz_land_destroy(land);
}

// Each triangle in turn: where the ray meets its plane from above, if that is inside it.
static double nearest_triangle_m(const ground *heights, hz_diagonal diagonal,
                                 const hz_land_ray *ray) {
    const double length =
        hypot(hypot((double)ray->direction[0], ray->direction[1]), ray->direction[2]);
    double nearest_m = INFINITY;
    for (int32_t i = 0; i < 2 * (heights->columns - 1) * (heights->rows - 1); i++) {
        const int32_t south = i % 2; // and this is the right-angled corner
        const int32_t east = south == (diagonal == HZ_DIAGONAL_NORTH_EAST);
        const int32_t column = i / 2 % (heights->columns - 1) + east;
        const int32_t row = i / 2 / (heights->columns - 1) + south;
        const double corner_m = HEIGHT(*heights, column, row);
        const double rises_m[2] = {HEIGHT(*heights, column + 1 - 2 * east, row) - corner_m,
                                   HEIGHT(*heights, column, row + 1 - 2 * south) - corner_m};
        const double starts[2] = {(ray->start_m[0] / 10 - column) * (1 - 2 * east),
                                  (ray->start_m[2] / 10 - row) * (1 - 2 * south)};
        const double paces[2] = {ray->direction[0] / 10.0 * (1 - 2 * east),
                                 ray->direction[2] / 10.0 * (1 - 2 * south)};
        const double closing = rises_m[0] * paces[0] + rises_m[1] * paces[1] - ray->direction[1];
        const double lengths =
            (ray->start_m[1] - corner_m - rises_m[0] * starts[0] - rises_m[1] * starts[1]) /
            closing;
        const double u = starts[0] + lengths * paces[0];
        const double v = starts[1] + lengths * paces[1];
        if (closing > 0 && lengths >= 0 && u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9)
            nearest_m = fmin(nearest_m, lengths * length);
    }
    return nearest_m <= ray->reach_m ? nearest_m : INFINITY;
}

// A third of them start on the grid and run along it, where a walk is most likely to go wrong.
static hz_land_ray random_ray(const ground *heights, int32_t number, uint64_t *seed) {
    hz_land_ray ray = {.reach_m = number % 5 ? INFINITY : 150};
    const double size_m[3] = {10.0 * heights->columns, 500, 10.0 * heights->rows};
    for (int32_t axis = 0; axis < 3; axis++) {
        ray.start_m[axis] = size_m[axis] * (1.3 * random_share(seed) - 0.15);
        ray.direction[axis] = (float)(2 * random_share(seed) - 1) * 3 - (axis == 1 ? 1.5F : 0);
        if (number % 3 == 0 && axis != 1) {
            ray.start_m[axis] = 10 * round(ray.start_m[axis] / 10);
            ray.direction[axis] = roundf(ray.direction[axis] / 2.5F);
        }
    }
    return ray;
}

TEST(rays_meet_the_triangle_that_brute_force_finds) {
    enum { RAYS = 900 };
    const int32_t sizes[][2] = {{70, 41}, {2, 140}, {33, 17}, {3, 3}};
    uint64_t seed = 1;
    int32_t hit_count = 0;
    for (int32_t i = 0; i < 2 * HZ_COUNT(sizes); i++) {
        const ground heights = steep_hills(sizes[i / 2][0], sizes[i / 2][1], 4);
        const hz_land_options options = split_by((hz_diagonal)(i % 2));
        hz_land *land = land_of(&heights, &options);
        hz_land_ray *rays = keep(RAYS, sizeof *rays);
        hz_hit *hits = keep(RAYS, sizeof *hits);
        for (int32_t k = 0; k < RAYS; k++)
            rays[k] = random_ray(&heights, k, &seed);
        hz_land_cast_rays(land, rays, RAYS, hits);
        for (int32_t k = 0; k < RAYS; k++) {
            const double expected_m = nearest_triangle_m(&heights, options.diagonal, &rays[k]);
            check(hits[k].is_hit == (isfinite(expected_m) != 0), "ray %d of map %d", k, i);
            if (!hits[k].is_hit)
                continue;
            hit_count++;
            assert_near(hits[k].distance_m, expected_m, 1e-3);
            assert_near(hits[k].position_m[1],
                        hz_land_height_m(land, hits[k].position_m[0], hits[k].position_m[2]), 1e-3);
            assert_true(hits[k].normal[0] * rays[k].direction[0] +
                            hits[k].normal[1] * rays[k].direction[1] +
                            hits[k].normal[2] * rays[k].direction[2] <
                        0);
        }
        hz_land_destroy(land);
    }
    check(hit_count > 400, "only %d rays hit", hit_count);
}

TEST(a_ray_that_makes_no_sense_misses) {
    const ground flat = level_ground(9, 9, 10);
    hz_land *land = land_of(&flat, NULL);
    const hz_land_ray rays[] = {{{5, 5, 5}, {0, 0, 0}, 9},      {{5, 5, 5}, {0, NAN, 0}, 9},
                                {{NAN, 5, 5}, {0, -1, 0}, 9},   {{5, 5, 5}, {0, -1, 0}, -1},
                                {{5, 5, 5}, {0, -1, 0}, NAN},   {{5, 5, 5}, {1, 0, 0}, INFINITY},
                                {{1e300, 5, 5}, {0, -1, 0}, 9}, {{5, -5, 5}, {0, 1, 0}, 9}};
    for (int32_t i = 0; i < HZ_COUNT(rays); i++)
        check(!hz_land_cast_ray(land, &rays[i]).is_hit, "ray %d", i);
    assert_near(hz_land_cast_ray(land, &(hz_land_ray){{80, 1e9, 80}, {0, -1e-20F, 0}, INFINITY})
                    .position_m[1],
                0, 1e-3);
    hz_land_destroy(land);
}

// Lifting a vertex gives the reference for a point above it, since no crossing takes weight from
// it.
TEST(sun_visibility_is_the_references_on_and_above_the_ground) {
    uint64_t seed = 2;
    for (int32_t kind = 0; kind < 4; kind++) {
        ground heights = steep_hills(60, 47, 3);
        heights.map.grid.cell.south_m = 14;
        heights.map.grid.planet_radius_m = kind == 1 ? 5000 : 0;
        heights.map.grid.wraps = kind == 2;
        for (int32_t i = 0; kind == 3 && i < 150; i++)
            heights.heights_m[random_below(&seed, 60 * 47)] = NAN;
        hz_land *land = land_of(&heights, NULL);
        int32_t shaded = 0;
        for (int32_t i = 0; i < 600; i++) {
            const int32_t column = 1 + random_below(&seed, 58);
            const int32_t row = 1 + random_below(&seed, 45);
            const hz_sun sun = {i % 4 ? 360.0 * random_share(&seed) : 90.0 * (i / 4 % 4), 22, 3};
            const float ground_m = HEIGHT(heights, column, row);
            if (isnan(ground_m))
                continue;
            const double position_m[3] = {10.0 * column, ground_m + (float)(i % 3 * 6), 14.0 * row};
            // A wrapped ray would meet the lifted vertex again.
            if (kind == 2 && position_m[1] > ground_m && i % 4 == 0)
                continue;
            HEIGHT(heights, column, row) = (float)position_m[1];
            const double horizon_deg =
                hz_reference_horizon_deg(&heights.map, column, row, sun.azimuth_deg);
            HEIGHT(heights, column, row) = ground_m;
            float found;
            hz_land_sun_visibilities(land, position_m, 1, &sun, &found);
            assert_near(found, hz_sun_visibility(&sun, (float)horizon_deg), 1e-3);
            shaded += found < 0.5F;
        }
        assert_true(shaded > 60 && shaded < 500);
        hz_land_destroy(land);
    }
}

TEST(a_tower_in_the_north_east_shades_the_west_and_beyond_the_map) {
    const ground heights = level_ground(65, 33, 10);
    for (int32_t i = 0; i < 9; i++)
        HEIGHT(heights, 55 + i % 3, 4 + i / 3) = 200;
    hz_land *land = land_of(&heights, NULL);
    const hz_sun east = {90, 10, HZ_SUN_RADIUS_DEG};
    assert_near(hz_land_height_m(land, 560, 50), 200, 0);
    assert_near(hz_land_sun_visibility(land, (double[]){300, 0, 50}, &east), 0, 0);
    assert_near(hz_land_sun_visibility(land, (double[]){-300, 0, 50}, &east), 0, 0);
    assert_near(hz_land_sun_visibility(land, (double[]){300, 200 - 250 * tan_deg(10), 50}, &east),
                0.5, 0.01);
    assert_near(hz_land_sun_visibility(land, (double[]){620, 0, 50}, &east), 1, 0);
    assert_near(hz_land_sun_visibility(land, (double[]){300, 0, 270}, &east), 1, 0);
    assert_near(hz_land_sun_visibility(land, (double[]){300, 0, 270}, &(hz_sun){90, -1, 0.27}), 0,
                0);
    assert_near(hz_land_sun_visibility(land, (double[]){540, 0, 50}, &(hz_sun){90, 90, 0}), 1, 0);
    hz_land_destroy(land);

    // Baked as a region, the ground knows of the tower that it does not hold.
    hz_bake_options baking = hz_bake_defaults();
    baking.region = (hz_rect){0, 0, 40, 33};
    hz_map *map = hz_bake(&heights.map, &baking, NULL);
    land = hz_land_of_map(map, NULL, NULL);
    assert_near(hz_land_sun_visibility(land, (double[]){300, 0, 50}, &east), 0, 0);
    assert_near(hz_land_sun_visibility(land, (double[]){300, 0, 270}, &east), 1, 0);
    hz_land_destroy(land);
    hz_map_destroy(map);
}

enum { POINTS = 301 };

typedef struct answers {
    const hz_land *land;
    double positions_m[POINTS][3];
    float heights_m[POINTS], normals[POINTS][3], sun[POINTS], sky[POINTS];
} answers;

static const hz_sun low_sun = {200, 9, 1};

static void ask(void *argument) {
    answers *got = argument;
    hz_land_heights_at(got->land, got->positions_m[0], POINTS, got->heights_m);
    hz_land_normals_at(got->land, got->positions_m[0], POINTS, got->normals[0]);
    hz_land_sun_visibilities(got->land, got->positions_m[0], POINTS, &low_sun, got->sun);
    hz_land_sky_visibilities(got->land, got->positions_m[0], POINTS, got->sky);
}

TEST(batches_on_several_threads_give_the_single_answers_from_any_source) {
    const ground heights = steep_hills(50, 40, 6);
    HEIGHT(heights, 20, 20) = NAN;
    hz_error error;
    const hz_bake_options baking = hz_bake_defaults();
    assert_ok(hz_bake_to_file(&heights.map, &baking, "hills.hzm", &error), error);
    const bytes file = read_file("hills.hzm");
    hz_land *lands[] = {land_of(&heights, NULL), hz_land_open("hills.hzm", NULL, &error),
                        hz_land_open_memory(file.data, file.count, NULL, &error)};
    answers *got = keep(6, sizeof *got);
    hz_thread threads[6];
    uint64_t seed = 1;
    for (int32_t i = 0; i < HZ_COUNT(threads); i++) {
        got[i].land = lands[i / 2];
        assert_ok(got[i].land, error);
        for (int32_t k = 0; k < 3 * POINTS; k++)
            got[i].positions_m[k / 3][k % 3] =
                (k % 3 == 1 ? 500.0 : 540.0) * random_share(&seed) - 20;
        threads[i] = (hz_thread){ask, &got[i], 0};
        assert_ok(hz_thread_start(&threads[i], &error), error);
    }
    for (int32_t i = 0; i < HZ_COUNT(threads); i++) {
        hz_thread_join(&threads[i]);
        for (int32_t k = 0; k < POINTS; k++) {
            const double *position_m = got[i].positions_m[k];
            float normal[3];
            if (hz_land_normal(lands[0], position_m[0], position_m[2], normal))
                assert_near(got[i].heights_m[k],
                            hz_land_height_m(lands[0], position_m[0], position_m[2]), 0);
            else
                assert_true(isnan(got[i].heights_m[k]));
            assert_near(got[i].normals[k][0], normal[0], 0);
            assert_near(got[i].sun[k], hz_land_sun_visibility(lands[0], position_m, &low_sun), 0);
            assert_near(got[i].sky[k], hz_land_sky_visibility(lands[0], position_m), 0);
        }
    }
    for (int32_t i = 0; i < HZ_COUNT(lands); i++)
        hz_land_destroy(lands[i]);
    assert_null(hz_land_open("absent.hzm", NULL, &error));
    assert_contains(error.message, "absent.hzm");
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    const ground heights = steep_hills(20, 20, 1);
    HEIGHT(heights, 3, 3) = NAN;
    for (int32_t refused = 1;; refused++) {
        ledger books = {.refused = refused};
        hz_land_options options = hz_land_defaults();
        options.hooks = ledger_hooks(&books);
        hz_error error = {HZ_OK, ""};
        hz_land *land = hz_land_bake(&heights.map, &options, &error);
        const bool was_made = land != NULL;
        hz_land_destroy(land);
        assert_int_equal(books.live, 0);
        assert_int_equal(was_made, books.asked < refused);
        if (was_made)
            return;
        assert_int_equal(error.status, HZ_ERROR_MEMORY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_chooses_the_diagonal),
        cmocka_unit_test(a_plane_far_from_the_origin_has_its_height_and_normal),
        cmocka_unit_test(voids_and_cut_cells_are_holes),
        cmocka_unit_test(rays_meet_the_triangle_that_brute_force_finds),
        cmocka_unit_test(a_ray_that_makes_no_sense_misses),
        cmocka_unit_test(sun_visibility_is_the_references_on_and_above_the_ground),
        cmocka_unit_test(a_tower_in_the_north_east_shades_the_west_and_beyond_the_map),
        cmocka_unit_test(batches_on_several_threads_give_the_single_answers_from_any_source),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests_name("land", tests, enter_scratch_folder, leave_scratch_folder);
}
