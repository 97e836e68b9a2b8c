// Bakes and loads within a limit on memory: the same bytes, and never more than the limit.
#include <sys/stat.h>
#include <unistd.h>

#include "bake/core/linux_memory.h"
#include "bake/core/os.h"
#include "tests/support/files.h"
#include "tools/common/random.h"

typedef struct meter {
    size_t held, peak;
} meter;

typedef union block_header {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *allocate(size_t count, void *user) {
    meter *state = user;
    block_header *block = malloc(sizeof *block + count);
    check(block, "out of memory");
    block->bytes = count;
    state->held += count;
    state->peak = state->held > state->peak ? state->held : state->peak;
    return block + 1;
}

static void release(void *memory, void *user) {
    block_header *block = (block_header *)memory - 1;
    ((meter *)user)->held -= block->bytes;
    free(block);
}

static hz_hooks metered(meter *state) {
    return (hz_hooks){.allocator = {allocate, release, state}, .thread_count = 1};
}

// To a quarter of a MiB, so that the plan is the smallest there is. The message rounds up.
static uint64_t least_for(const hz_heightmap *map, hz_bake_options options) {
    hz_error error;
    options.memory.limit_bytes = 1;
    assert_false(hz_bake_to_file(map, &options, "never.hzm", &error));
    assert_int_equal(error.status, HZ_ERROR_MEMORY);
    assert_contains(error.message, "the least that would do is --memory ");
    const uint64_t named = strtoull(strrchr(error.message, ' '), NULL, 10) << 20;
    for (options.memory.limit_bytes = named - (1 << 20);; options.memory.limit_bytes += 1 << 18) {
        assert_false(hz_bake_to_file(map, &options, "absent/never.hzm", &error));
        if (error.status != HZ_ERROR_MEMORY)
            break;
    }
    assert_in_range(options.memory.limit_bytes, named - (1 << 20) + 1, named);
    return options.memory.limit_bytes;
}

// Leaves the file as whole.hzm.
static void expect_the_same_in_pieces(ground *land, hz_bake_options options) {
    hz_error error;
    assert_ok(hz_bake_to_file(&land->map, &options, "whole.hzm", &error), error);
    const bytes whole = read_file("whole.hzm");
    const hz_heightmap map = behind_a_reader(land);
    const uint64_t least = least_for(&map, options);
    const int32_t files = count_files(".");
    options.memory.scratch_folder = ".";
    for (uint64_t spare_mib = 0; spare_mib <= 2; spare_mib += 2) {
        meter used = {0};
        options.hooks = metered(&used);
        options.memory.limit_bytes = least + (spare_mib << 20);
        assert_ok(hz_bake_to_file(&map, &options, "whole.hzm", &error), error);
        assert_same_file("whole.hzm", whole);
        assert_in_range(used.peak, 1, options.memory.limit_bytes);
        assert_int_equal(used.held, 0);
        assert_int_equal(count_files("."), files);
    }
}

// Vertex 256 starts a tile of the file, a tile of the scratch files, and a strip.
TEST(a_ridge_just_over_a_border_is_the_same_in_tiles_or_whole) {
    ground land = level_ground(520, 330, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = column == 256 || row == 256 ? 100 : 0;
    expect_the_same_in_pieces(&land, (hz_bake_options){.directions = 8});
    hz_error error;
    hz_map *whole = hz_map_open("whole.hzm", NULL, &error);
    const hz_rect tile = {0, 0, 256, 256};
    hz_map *part = hz_bake(&land.map, &(hz_bake_options){.directions = 8, .region = tile}, &error);
    assert_ok(whole && part, error);
    static uint8_t codes[2][256][256];
    for (int32_t direction = 0; direction < 8; direction++) {
        assert_true(hz_map_read_horizons(whole, direction, tile, codes[0][0], NULL) &&
                    hz_map_read_horizons(part, direction, tile, codes[1][0], NULL));
        assert_memory_equal(codes[0], codes[1], sizeof codes[0]);
        for (int32_t i = 0; (direction == 2 || direction == 4) && i < 256; i++)
            assert_near(hz_horizon_code_to_deg(direction == 2 ? codes[0][7][i] : codes[0][i][7]),
                        atan_deg(10.0 / (256 - i)), 0.235);
    }
    hz_map_destroy(whole);
    hz_map_destroy(part);
}

TEST(voids_wrapping_and_regions_change_nothing) {
    ground land = hills(610, 170, 1);
    uint64_t seed = 2;
    EACH_VERTEX (land)
        if (random_below(&seed, 100) == 0)
            HEIGHT(land, column, row) = NAN;
    expect_the_same_in_pieces(&land, (hz_bake_options){12, .region = {131, 17, 400, 150}});
    land.map.grid.wraps = true;
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = HEIGHT(land, column % 609, row);
    expect_the_same_in_pieces(&land, (hz_bake_options){.directions = 12});
}

// Its hulls outgrow every block, are thinned, and wait on disk. The wall then sees all of them.
TEST(a_long_dome_keeps_to_its_limit_and_to_the_reference) {
    ground land = level_ground(70, 1700, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) =
            (float)(row < 1698 ? -pow(row - 800, 2) / 200 : 200.0 * column - 4500);
    for (int32_t curved = 0; curved < 2; curved++) {
        land.map.grid.planet_radius_m = curved * 1e5;
        const baked result = bake(&land.map, 4);
        for (int32_t column = 0; column < land.columns; column++)
            assert_near(HORIZON(result, 0, column, 1698),
                        hz_reference_horizon_deg(&land.map, column, 1698, 0), 0.002);
    }
    expect_the_same_in_pieces(&land, (hz_bake_options){.directions = 12});
}

static bool fail_after_some_reads(hz_rect rect, float *heights_m, ptrdiff_t stride, void *user,
                                  hz_error *error) {
    for (ptrdiff_t row = 0; row < rect.rows; row++)
        memset(heights_m + row * stride, 0, (size_t)rect.columns * sizeof *heights_m);
    return --*(int32_t *)user >= 0 || HZ_FAIL(error, HZ_ERROR_IO, "the drive is gone");
}

TEST(a_reader_that_fails_at_any_point_ends_the_bake_with_its_error) {
    int32_t reads_left;
    hz_heightmap map = hz_heightmap_of(NULL, 40, 40, 1);
    map.reader = (hz_height_reader){fail_after_some_reads, &reads_left};
    map.grid.wraps = true;
    const hz_bake_options options = {4, .hooks.thread_count = 1};
    for (int32_t allowed = 0;; allowed++) {
        hz_error error;
        reads_left = allowed;
        const bool ok = hz_bake_to_file(&map, &options, "gone.hzm", &error);
        assert_int_equal(ok, reads_left >= 0);
        assert_int_equal(ok, access("gone.hzm", F_OK) == 0);
        if (ok)
            break;
        assert_string_equal(error.message, "the drive is gone");
    }
}

static void expect_the_same_load(const char *path, hz_load_options options) {
    hz_error error;
    options.cell = (hz_spacing){1, 1};
    options.height_scale = 0.5;
    hz_heightmap *whole = hz_heightmap_load(path, &options, &error);
    meter used = {0};
    options.hooks = metered(&used);
    options.memory.limit_bytes = 1000;
    assert_null(hz_heightmap_load(path, &options, &error));
    assert_contains(error.message, "--memory 1M");
    options.memory.limit_bytes = 300 << 10;
    hz_heightmap *on_disk = hz_heightmap_load(path, &options, &error);
    assert_ok(whole && on_disk, error);
    assert_null(on_disk->heights_m);
    assert_in_range(used.peak, 1, options.memory.limit_bytes);
    const ground copy = level_ground(301, 301, 1);
    assert_ok(hz_heightmap_read(on_disk, (hz_rect){0, 0, 301, 301}, copy.heights_m, 301, &error),
              error);
    assert_memory_equal(copy.heights_m, whole->heights_m, sizeof(float) * 301 * 301);
    assert_near(hz_reference_sky(on_disk, 70, 130, 4), hz_reference_sky(whole, 70, 130, 4), 0);
    hz_heightmap_destroy(whole);
    hz_heightmap_destroy(on_disk);
}

TEST(heights_load_into_a_scratch_file_as_they_do_into_memory) {
    const ground land = hills(301, 301, 3);
    uint16_t *samples = keep(301UL * 301, sizeof *samples);
    EACH_VERTEX (land)
        samples[row * 301 + column] = (uint16_t)(4 * HEIGHT(land, column, row));
    write_png("a.png", &(png_recipe){301, 301, .bits = 16, .samples = samples, .interlaced = true});
    HEIGHT(land, 100, 200) = -9999;
    write_file("a.r32", land.heights_m, sizeof(float) * 301 * 301);
    hz_load_options options = hz_load_defaults();
    expect_the_same_load("a.png", options);
    options.flip_y = true;
    expect_the_same_load("a.r32", options);
}

TEST(scratch_files_have_no_name_and_keep_out_of_memory) {
    assert_int_equal(mkdir("room", 0777), 0);
    hz_scratch scratch;
    hz_error error;
    assert_int_equal(setenv("TMPDIR", "room", 1), 0);
    assert_ok(hz_scratch_open(&scratch, NULL, 1000, &error), error);
    assert_int_equal(strcmp(scratch.folder, "room") == 0, !hz_os_is_in_memory("room"));
    assert_int_equal(count_files("room"), 0);
    hz_input_close(&scratch.file);
    assert_int_equal(setenv("TMPDIR", "/dev/shm", 1), 0); // Linux's folder in memory
    assert_ok(hz_scratch_open(&scratch, NULL, 1000, &error), error);
    assert_string_not_equal(scratch.folder, "/dev/shm");
    hz_input_close(&scratch.file);
    assert_int_equal(unsetenv("TMPDIR"), 0);
    assert_false(hz_scratch_open(&scratch, "absent", 1000, &error));
    assert_contains(error.message, "in absent: No such file");
}

static void put(const char *path, const char *text) {
    char folder[256];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        (void)mkdir(folder, 0777);
    }
    write_text(path, text);
}

TEST(free_memory_is_the_least_that_the_machine_and_any_cgroup_leave) {
    assert_int_equal(hz_linux_free_bytes("os", 5000000), 5000000);
    put("os/proc/meminfo", "MemTotal:  4000 kB\nMemAvailable:    3000 kB\n");
    assert_int_equal(hz_linux_free_bytes("os", 5000000), 3000 * 1024);

    put("os/proc/self/cgroup", "0::/job/step\n");
    put("os/sys/fs/cgroup/job/step/memory.max", "max\n");
    put("os/sys/fs/cgroup/job/memory.max", "900000\n");
    put("os/sys/fs/cgroup/job/memory.stat", "anon_thp 7\nanon 100000\nfile 700000\n");
    assert_int_equal(hz_linux_free_bytes("os", 5000000), 800000);
    put("os/sys/fs/cgroup/job/step/memory.high", "700000\n");
    assert_int_equal(hz_linux_free_bytes("os", 5000000), 700000);

    // Version 1, as a container sees it: its own group is the mount.
    put("os/proc/self/cgroup", "5:cpu,cpuacct:/job\n4:memory:/docker/abc\n0::/\n");
    put("os/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_int_equal(hz_linux_free_bytes("os", 5000000), 3000 * 1024);
    put("os/sys/fs/cgroup/memory/memory.limit_in_bytes", "600000\n");
    put("os/sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 50000\n");
    assert_int_equal(hz_linux_free_bytes("os", 5000000), 550000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ridge_just_over_a_border_is_the_same_in_tiles_or_whole),
        cmocka_unit_test(voids_wrapping_and_regions_change_nothing),
        cmocka_unit_test(a_long_dome_keeps_to_its_limit_and_to_the_reference),
        cmocka_unit_test(a_reader_that_fails_at_any_point_ends_the_bake_with_its_error),
        cmocka_unit_test(heights_load_into_a_scratch_file_as_they_do_into_memory),
        cmocka_unit_test(scratch_files_have_no_name_and_keep_out_of_memory),
        cmocka_unit_test(free_memory_is_the_least_that_the_machine_and_any_cgroup_leave),
    };
    return cmocka_run_group_tests_name("memory", tests, enter_scratch_folder, leave_scratch_folder);
}
