// The demo's ground.
#include "tests/support/files.h"
#include "tests/support/ground.h"
#include "tools/common/generators.h"
#include "tools/common/ground/lake.h"

typedef struct waters {
    int32_t bodies, largest; // in vertices
    uint32_t borders;        // a bit for each that it touches: west, east, north and south
} waters;

// Floods each body of water from one of its vertices, along rows and columns.
static waters find_waters(const generation *asked, float level_m) {
    hz_error error;
    hz_heightmap *map = generate_ground(asked, &error);
    assert_ok(map, error);
    const int32_t side = asked->side;
    bool *is_seen = keep((size_t)side * (size_t)side, sizeof *is_seen);
    int32_t *queue = keep((size_t)side * (size_t)side, 4 * sizeof *queue);
    waters found = {0};
    for (int32_t start = 0; start < side * side; start++) {
        int32_t size = 0;
        queue[0] = start;
        for (int32_t waiting = 1; waiting;) {
            const int32_t place = queue[--waiting];
            if (is_seen[place] || map->heights_m[place] >= level_m)
                continue;
            is_seen[place] = true;
            size++;
            const bool is_at[4] = {place % side == 0, place % side == side - 1, place < side,
                                   place / side == side - 1};
            for (int32_t i = 0; i < 4; i++) {
                found.borders |= (uint32_t)is_at[i] << i;
                if (!is_at[i])
                    queue[waiting++] = place + (i % 2 ? 1 : -1) * (i < 2 ? 1 : side);
            }
        }
        found.bodies += size > 0;
        found.largest = hz_max(found.largest, size);
    }
    hz_heightmap_destroy(map);
    return found;
}

TEST(the_lake_is_closed_whatever_the_seed) {
    for (int32_t seed = 1; seed <= 4; seed++) {
        const waters lake = find_waters(&(generation){GENERATOR_LAKE, 129, seed}, LAKE_LEVEL_M);
        assert_int_equal(lake.borders, 0);
        // Its trough alone is 4.6 km long and some 600 m wide, and a cell is 112 m.
        assert_true(lake.largest > 200 && lake.largest < 129 * 129 / 5);
    }
}

TEST(the_river_runs_unbroken_from_north_to_south) {
    const waters river = find_waters(&(generation){GENERATOR_RIVER, 385, 2}, 0);
    assert_int_equal(river.bodies, 1);
    assert_int_equal(river.borders, 4 | 8);
}

TEST(the_sea_goes_all_round_the_island) {
    const waters sea = find_waters(&(generation){GENERATOR_ISLAND, 65, 1}, 0);
    assert_int_equal(sea.bodies, 1);
    assert_int_equal(sea.borders, 15);
    assert_true(sea.largest < 65 * 65 * 3 / 4);
}

TEST(ground_is_the_same_at_any_thread_count_and_comes_in_any_size) {
    static const char *const names[] = {"lake", "river"};
    for (int32_t i = 0; i < HZ_COUNT(names); i++) {
        assert_int_equal(setenv("OMP_NUM_THREADS", "1", 1), 0);
        SUCCEED("hzgen", "one.png", "--generator", names[i], "--side", "70");
        assert_int_equal(setenv("OMP_NUM_THREADS", "5", 1), 0);
        SUCCEED("hzgen", "five.png", "--generator", names[i], "--side", "70");
        assert_same_file("five.png", read_file("one.png"));
        SUCCEED("hzgen", "one.png", "--generator", names[i], "--side", "2");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lake_is_closed_whatever_the_seed),
        cmocka_unit_test(the_river_runs_unbroken_from_north_to_south),
        cmocka_unit_test(the_sea_goes_all_round_the_island),
        cmocka_unit_test(ground_is_the_same_at_any_thread_count_and_comes_in_any_size),
    };
    return cmocka_run_group_tests_name("generators", tests, enter_scratch_folder,
                                       leave_scratch_folder);
}
