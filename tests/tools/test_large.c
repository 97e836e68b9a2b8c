// hzbake within --memory, and the job that docs/large-maps.md shows.
#include <sys/resource.h>
#include <sys/stat.h>

#include "tests/support/gis.h"

enum { COLUMNS = 900, ROWS = 700, MOST_WORDS = 24 };

static int set_up(void **state) {
    const int result = enter_scratch_folder(state);
    assert_int_equal(setenv("OMP_WAIT_POLICY", "passive", 1), 0); // tests run side by side
    const ground tile = hills(100, 100, 1);
    const ground land = level_ground(COLUMNS, ROWS, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) =
            HEIGHT(tile, column % 100, row % 100) + (float)(column + row) / 4;
    HEIGHT(land, 400, 300) = NAN;
    write_vrt("a.vrt", &land, "EPSG:32632", (const double[]){5e5, 10, 0, 5e6, 0, -10}, "");
    write_file("a.r32", land.heights_m, sizeof(float) * COLUMNS * ROWS);
    return result;
}

#define RAW "a.r32", "--size", "900x700", "--cell-size", "10", "--height-scale", "1"

// GNU time measures the peak: a child of ours would start with our own.
static process_result run_within(const char *const *words, const char *memory) {
    const char *line[MOST_WORDS] = {"time", "-f", "peak %M", build_path("hzbake")};
    int32_t count = 4;
    while (*words)
        line[count++] = *words++;
    line[count++] = "--memory";
    line[count] = memory;
    return process_run(line);
}

// The command writes into the folder `out`, if anywhere.
static void expect_the_same_within_the_least(const char *const *words) {
    const process_result refusal = expect_status(run_within(words, "2M"), 1);
    const char *advice = "the least that would do is --memory ";
    assert_contains(refusal.err, advice);
    const long least_mib = strtol(strstr(refusal.err, advice) + strlen(advice), NULL, 10);
    char least[32];
    (void)snprintf(least, sizeof least, "%ldM", least_mib);
    assert_int_equal(mkdir("out", 0777), 0);
    const process_result roomy = expect_status(run_within(words, "1GiB"), 0);
    assert_true(rename("out", "roomy") == 0 && mkdir("out", 0777) == 0);
    const process_result tight = expect_status(run_within(words, least), 0);
    assert_string_equal(tight.out, roomy.out);
    const process_result compared =
        process_run((const char *[]){"diff", "-r", "out", "roomy", NULL});
    check(compared.status == 0, "%s", compared.out);
    PROGRAM("rm", "-r", "out", "roomy");
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // which take memory too
    assert_in_range(strtol(strrchr(tight.err, ' '), NULL, 10), 1, least_mib * 1024);
#endif
}

#define WITHIN_THE_LEAST(...) expect_the_same_within_the_least((const char *[]){__VA_ARGS__, NULL})

TEST(every_command_gives_the_same_within_the_least_that_it_names) {
    WITHIN_THE_LEAST(RAW, "--directions", "8", "-o", "out/a.hzm");
    WITHIN_THE_LEAST("shadow", RAW, "--sun", "100,9", "-o", "out/a.png");
    WITHIN_THE_LEAST("export", "a.vrt", "out", "--format", "tiff", "--directions", "4", "--region",
                     "100,30,700,600");
    WITHIN_THE_LEAST("info", RAW);
    SUCCEED("hzbake", RAW, "--directions", "4", "-o", "a.hzm");
    WITHIN_THE_LEAST("export", "a.hzm", "out", "--format", "png");
    WITHIN_THE_LEAST("verify", RAW, "--wrap", "--directions", "12", "--region", "500,250,9,12");
    REFUSE(2, "--memory takes SIZE", "hzbake", RAW, "--memory", "200 apples");
}

TEST(a_disk_too_full_for_scratch_files_loses_nothing) {
    assert_int_equal(mkdir("full", 0777), 0);
    write_text("full/a.png", "before");
    const bytes before = read_file("full/a.png");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000000, usual.rlim_max}), 0);
    const process_result result = RUN("hzbake", "shadow", RAW, "--sun", "0,5", "-o", "full/a.png",
                                      "--memory", "11M", "--scratch", "full");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    expect_status(result, 1);
    assert_contains(result.err, "cannot write a scratch file of 3 MiB in full");
    assert_same_file("full/a.png", before);
    assert_int_equal(count_files("full"), 1);
}

// The page's block of shell that starts with "# NAME".
static void copy_script(const char *page, const char *name) {
    char opening[64];
    (void)snprintf(opening, sizeof opening, "```sh\n# %s", name);
    assert_contains(page, opening);
    const char *start = strstr(page, opening) + strlen("```sh\n");
    write_file(name, start, (size_t)(strstr(start, "```") - start));
}

TEST(the_documented_parallel_job_mosaics_to_a_whole_export) {
    const char *page = (const char *)read_file(project_path("docs/large-maps.md")).data;
    copy_script(page, "regions.sh");
    copy_script(page, "mosaic.sh");
    copy_script(page, "parallel.sh");
    const ground land = hills(131, 97, 3);
    write_vrt("my dem.vrt", &land, "EPSG:32632", (const double[]){5e5, 10, 0, 5e6, 0, -10}, "");
    char search_path[8192];
    (void)snprintf(search_path, sizeof search_path, "PATH=%s:%s", build_path(""), getenv("PATH"));
    // What a failed job on another map left must not count as done.
    write_text("job.txt", "another.vrt 2\n");
    write_text("jobs.log",
               "Seq\tHost\tStarttime\tJobRuntime\tSend\tReceive\tExitval\tSignal\tCommand\n"
               "1\t:\t1.0\t1.0\t0\t0\t0\t0\thzbake\n");
    PROGRAM("env", search_path, "PARALLEL_HOME=.", "sh", "parallel.sh", "my dem.vrt", "2");
    SUCCEED("hzbake", "export", "my dem.vrt", "whole", "--format", "tiff");
    const char *const pairs[][2] = {{"horizon.vrt", "whole/horizon.tif"},
                                    {"sky.vrt", "whole/sky.tif"}};
    for (int32_t i = 0; i < HZ_COUNT(pairs); i++) {
        TRANSLATE("-of", "ENVI", pairs[i][0], "parts.floats");
        TRANSLATE("-of", "ENVI", pairs[i][1], "whole.floats");
        const bytes whole = read_file("whole.floats");
        assert_int_equal(whole.count, sizeof(float) * 131 * 97 * (i ? 1 : 32));
        assert_same_file("parts.floats", whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_gives_the_same_within_the_least_that_it_names),
        cmocka_unit_test(a_disk_too_full_for_scratch_files_loses_nothing),
        cmocka_unit_test(the_documented_parallel_job_mosaics_to_a_whole_export),
    };
    return cmocka_run_group_tests_name("large", tests, set_up, leave_scratch_folder);
}
