// The tarball's sources in a host's own build, which knows none of our flags.
#include "tests/shipping/shell.h"

#define COMPILE "cd " RELEASE "; cc -I. -Ibake/include -Irender/include -Iterrain/include "
#define SYSTEM_LIBRARIES " -lpng -lzstd -lz -lm -pthread"

TEST(the_sources_build_beside_a_hosts_loader_headers) {
    shell("mkdir -p own/glad own/KHR; for name in glad/gl glad/glad KHR/khrplatform; do"
          "  echo '#error this is the host header' >own/$name.h; done");
    assert_prints(COMPILE "-iquote ../own -I../own -Wall -Wextra -Werror ../host/game.c"
                          " $(find bake render terrain -name '*.c')" SYSTEM_LIBRARIES "; ./a.out",
                  GAME_SAYS);
}

// On a processor with FMA, a compiler left to itself fuses at these settings.
TEST(an_optimised_build_for_this_processor_bakes_the_same_bytes) {
    write_text("host/bake.c",
               "#include \"hz_bake.h\"\n"
               "int main(int argc, char **argv) {\n"
               "    hz_load_options load = hz_load_defaults();\n"
               "    load.cell.east_m = load.cell.south_m = 7.3;\n"
               "    load.height_scale = 0.37;\n"
               "    const hz_bake_options options = hz_bake_defaults();\n"
               "    hz_heightmap *ground = hz_heightmap_load(argv[1], &load, NULL);\n"
               "    return !ground || !hz_bake_to_file(ground, &options, argv[2], NULL);\n"
               "}\n");
    const ground land = hills(200, 150, 1);
    write_ground_png("hills.png", &land);
    shell(COMPILE "-O2 -march=native ../host/bake.c $(find bake -name '*.c')" SYSTEM_LIBRARIES
                  "; ./a.out ../hills.png ../theirs.hzm");
    SUCCEED("hzbake", "hills.png", "--cell-size", "7.3", "--height-scale", "0.37");
    assert_same_file("theirs.hzm", read_file("hills.hzm"));
}

TEST(fast_maths_is_refused) {
    const process_result refusal = try_shell(COMPILE "-ffast-math -c bake/sweep/sweep.c");
    assert_int_not_equal(refusal.status, 0);
    assert_contains(refusal.err, "without -ffast-math");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sources_build_beside_a_hosts_loader_headers),
        cmocka_unit_test(an_optimised_build_for_this_processor_bakes_the_same_bytes),
        cmocka_unit_test(fast_maths_is_refused),
    };
    return cmocka_run_group_tests_name("drop-in", tests, unpack_release, leave_scratch_folder);
}
