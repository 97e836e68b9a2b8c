// The GPU sweep against the reference and the CPU's, and against itself however it is cut up.
#include "terrain/sweep/sweeper.h"
#include "tests/support/ground.h"
#include "tests/support/screen.h"
#include "tools/common/random.h"

static hz_sweeper *sweeper;
static const hz_hooks alone = {.thread_count = 1}; // others would only spin while llvmpipe works

static int open_sweeper(void **state) {
    if (open_screen(state) || !hz_context_use_compute(screen_context(), true))
        return -1;
    hz_error error;
    sweeper = hz_sweeper_create(screen_context(), &error);
    if (!sweeper)
        print_error("%s\n", error.message);
    return sweeper ? 0 : -1;
}

static int close_sweeper(void **state) {
    hz_sweeper_destroy(sweeper);
    return close_screen(state);
}

static ground pitted(ground land) {
    uint64_t seed = 4;
    EACH_VERTEX (land)
        if (random_below(&seed, 150) == 0 || hypot(column - 30, row - 20) < 7)
            HEIGHT(land, column, row) = NAN;
    return land;
}

static void assert_alike(float found, float expected, double tolerance) {
    if (isnan(expected))
        assert_true(isnan(found));
    else
        assert_near(found, expected, tolerance);
}

// Both take their maximum over the same points, so the CPU's accuracy carries over.
static void compare_with_cpu(const ground *land, int32_t directions) {
    const baked expected = bake(&land->map, directions);
    const baked found =
        bake_with(&land->map,
                  &(hz_bake_options){.directions = directions, .sweeper = sweeper, .hooks = alone});
    EACH_VERTEX (*land) {
        assert_alike(SKY(found, column, row), SKY(expected, column, row), 1e-4);
        for (int32_t k = 0; k < directions; k++)
            assert_alike(HORIZON(found, k, column, row), HORIZON(expected, k, column, row), 0.002);
    }
}

TEST(equals_the_reference_on_axes_and_diagonals) {
    const int32_t sizes[][2] = {{2, 2}, {2, 1100}, {300, 3}, {33, 33}, {16, 17}};
    for (uint64_t i = 0, seed = 1; i < (uint64_t)HZ_COUNT(sizes); i++) {
        ground land = level_ground(sizes[i][0], sizes[i][1], 7);
        land.map.grid.planet_radius_m = i % 2 ? 3000 : 0;
        EACH_VERTEX (land)
            HEIGHT(land, column, row) = 90 * powf(random_share(&seed), 6);
        const baked found = bake_with(
            &land.map, &(hz_bake_options){.directions = 8, .sweeper = sweeper, .hooks = alone});
        EACH_VERTEX (land)
            for (int32_t k = 0; k < 8; k++)
                assert_near(HORIZON(found, k, column, row),
                            hz_reference_horizon_deg(&land.map, column, row, 45.0 * k), 0.002);
    }
}

TEST(follows_the_cpu_on_every_kind_of_grid) {
    ground land = pitted(hills(90, 71, 2));
    compare_with_cpu(&land, 32);
    land.map.grid.planet_radius_m = 9000;
    land.map.grid.cell.south_m = 23;
    land.map.grid.north_cell = (hz_spacing){8.5, 22};
    land.map.grid.south_cell = (hz_spacing){11, 23.5};
    compare_with_cpu(&land, 20);
    land = hills(30, 21, 3);
    compare_with_cpu(&land, 360);
    compare_with_cpu(&land, 4);
}

TEST(follows_the_cpu_on_maps_that_wrap) {
    const int32_t sizes[][2] = {{49, 40}, {5, 90}, {2, 2}};
    for (int32_t i = 0; i < HZ_COUNT(sizes); i++) {
        ground land = hills(sizes[i][0], sizes[i][1], 5);
        land.map.grid.wraps = true;
        compare_with_cpu(&land, 16);
        EACH_VERTEX (land)
            HEIGHT(land, column, row) =
                HEIGHT(land, column % (land.columns - 1), row % (land.rows - 1));
        compare_with_cpu(&land, 16);
    }
}

static hz_map *map_of(const ground *land, hz_sweeper *with, hz_rect region) {
    hz_error error;
    hz_map *map = hz_bake(
        &land->map,
        &(hz_bake_options){.directions = 12, .region = region, .sweeper = with, .hooks = alone},
        &error);
    assert_ok(map, error);
    return map;
}

// Destroys `part`. Allows that many steps of the map's own.
static void assert_part_of(hz_map *part, const hz_map *whole, hz_rect region, int32_t steps) {
    const hz_rect all = {0, 0, region.columns, region.rows};
    const size_t count = (size_t)all.columns * (size_t)all.rows;
    uint16_t *sky[2] = {keep(count, sizeof(uint16_t)), keep(count, sizeof(uint16_t))};
    uint8_t *codes[2] = {keep(count, 1), keep(count, 1)};
    assert_true(hz_map_read_sky(part, all, sky[0], NULL) &&
                hz_map_read_sky(whole, region, sky[1], NULL));
    for (size_t i = 0; i < count; i++)
        assert_near(sky[0][i], sky[1][i], 17 * steps);
    for (int32_t k = 0; k < hz_map_describe(whole)->directions; k++) {
        assert_true(hz_map_read_horizons(part, k, all, codes[0], NULL) &&
                    hz_map_read_horizons(whole, k, region, codes[1], NULL));
        for (size_t i = 0; i < count; i++)
            assert_near(codes[0][i], codes[1][i], steps);
    }
    hz_map_destroy(part);
}

TEST(neither_regions_nor_small_buffers_change_a_bit) {
    ground land = pitted(steep_hills(151, 134, 6));
    const hz_rect all = {0, 0, land.columns, land.rows};
    const hz_rect regions[] = {{0, 0, 2, 2}, {149, 50, 2, 83}, {37, 61, 113, 45}};
    hz_gear *gear = &hz_sweeper_inside(sweeper)->gear;
    const size_t limit_bytes = gear->limit_bytes;
    for (int32_t wraps = 0; wraps < 2; wraps++) {
        land.map.grid.wraps = wraps;
        hz_map *whole = map_of(&land, sweeper, all);
        assert_part_of(map_of(&land, NULL, all), whole, all, 1);
        for (int32_t i = 0; i < HZ_COUNT(regions); i++)
            assert_part_of(map_of(&land, sweeper, regions[i]), whole, regions[i], 0);
        gear->limit_bytes = 200000; // short strips, and hulls in several buffers
        assert_part_of(map_of(&land, sweeper, all), whole, all, 0);
        ground elsewhere = land;
        elsewhere.map = behind_a_reader(&land);
        assert_part_of(map_of(&elsewhere, sweeper, all), whole, all, 0);
        gear->limit_bytes = limit_bytes;
        hz_map_destroy(whole);
    }
}

// Every point of a dome stays on its hull, until the wall takes them all off at once.
TEST(hulls_outgrow_their_room_and_collapse) {
    const ground land = level_ground(20, 1300, 10);
    const hz_rect all = {0, 0, land.columns, land.rows};
    EACH_VERTEX (land)
        HEIGHT(land, column, row) =
            (float)(row > 1290 ? 900 : 600 - (row - 650) * (row - 650) / 700.0);
    hz_gear *gear = &hz_sweeper_inside(sweeper)->gear;
    hz_map *expected = map_of(&land, NULL, all);
    gear->hull_capacity = 1100; // which the first strip fits, and the second does not
    assert_part_of(map_of(&land, sweeper, all), expected, all, 1);
    assert_true(gear->hull_capacity > 1100);
    hz_map_destroy(expected);
    gear->hull_capacity = 16;
    compare_with_cpu(&land, 8);
}

TEST(a_shadow_mask_is_the_cpus) {
    const ground land = pitted(steep_hills(120, 97, 7));
    const hz_sun sun = {251.3, 9, 2};
    uint8_t masks[2][120 * 97];
    assert_true(hz_sun_mask(&land.map, &(hz_bake_options){0}, &sun, masks[0], NULL));
    assert_true(hz_sun_mask(&land.map, &(hz_bake_options){.sweeper = sweeper, .hooks = alone}, &sun,
                            masks[1], NULL));
    for (int32_t i = 0; i < HZ_COUNT(masks[0]); i++)
        assert_near(masks[1][i], masks[0][i], 1);
}

typedef struct host_buffers {
    GLuint buffer;
    int32_t reports_left;
} host_buffers;

static bool sees_own_state(float share_done, void *user) {
    (void)share_done;
    host_buffers *host = user;
    const GladGLContext *gl = &screen_context()->gl;
    GLint found[3];
    for (GLuint i = 0; i < HZ_BINDINGS; i++) {
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &found[0]);
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_START, i, &found[1]);
        assert_int_equal(found[0], host->buffer);
        assert_int_equal(found[1], 256 * i);
    }
    gl->GetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &found[0]);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &found[1]);
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &found[2]);
    assert_memory_equal(found, ((GLint[]){0, (GLint)host->buffer, 0}), sizeof found);
    return host->reports_left-- > 0;
}

TEST(the_host_keeps_its_state_and_can_cancel) {
    const GladGLContext *gl = &screen_context()->gl;
    host_buffers host = {.reports_left = 3};
    gl->GenBuffers(1, &host.buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, host.buffer);
    gl->BufferData(GL_ARRAY_BUFFER, 4096, NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < HZ_BINDINGS; i++)
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, host.buffer, 256 * (GLintptr)i, 64);
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, 0);
    const ground land = hills(40, 40, 8);
    const hz_bake_options options = {
        .directions = 32, .sweeper = sweeper, .hooks.progress = {sees_own_state, &host}};
    hz_error error;
    assert_null(hz_bake(&land.map, &options, &error));
    assert_int_equal(error.status, HZ_ERROR_CANCELLED);
    assert_false(sees_own_state(0, &host));
    gl->DeleteBuffers(1, &host.buffer);
    compare_with_cpu(&land, 8);
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
}

TEST(without_compute_shaders_there_is_no_sweeper) {
    hz_context old = *screen_context();
    old.gl.ARB_compute_shader = 0;
    hz_error error;
    assert_null(hz_sweeper_create(&old, &error));
    assert_contains(error.message, "OpenGL 4.3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_reference_on_axes_and_diagonals),
        cmocka_unit_test(follows_the_cpu_on_every_kind_of_grid),
        cmocka_unit_test(follows_the_cpu_on_maps_that_wrap),
        cmocka_unit_test(neither_regions_nor_small_buffers_change_a_bit),
        cmocka_unit_test(hulls_outgrow_their_room_and_collapse),
        cmocka_unit_test(a_shadow_mask_is_the_cpus),
        cmocka_unit_test(the_host_keeps_its_state_and_can_cancel),
        cmocka_unit_test(without_compute_shaders_there_is_no_sweeper)};
    return cmocka_run_group_tests(tests, open_sweeper, close_sweeper);
}
