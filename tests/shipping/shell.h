// Commands as a user would type them, in a scratch folder and a bare environment.
#ifndef HZ_TESTS_SHELL_H
#define HZ_TESTS_SHELL_H

#include "tests/support/files.h"

#define RELEASE "horizon-" HZ_VERSION

// Unoptimised, since these tests are about what goes where.
#define MAKE "make -s CFLAGS=-O0 "

// $1 is the project's folder. No setting of the make that runs the tests gets through, and no
// LD_LIBRARY_PATH.
static inline process_result try_shell(const char *script) {
    static const char bare[] =
        "exec env -i PATH=\"$PATH\" HOME=\"$PWD\" $(env | grep '^GALLIVM_PERF=')"
        " ${MESA_SHADER_CACHE_DIR:+\"MESA_SHADER_CACHE_DIR=$MESA_SHADER_CACHE_DIR\"} sh -ec \"$1\" "
        "sh \"$2\"";
    return process_run((const char *[]){"sh", "-c", bare, "sh", script, project_path("."), NULL});
}

static inline process_result shell(const char *script) {
    const process_result result = try_shell(script);
    check(result.status == 0, "%s\nended with %d:\n%s%s", script, result.status, result.out,
          result.err);
    return result;
}

#define assert_prints(script, part)                                                                \
    do {                                                                                           \
        const process_result printed = shell(script);                                              \
        assert_contains(printed.out, part);                                                        \
    } while (0)

#define assert_prints_nothing(script)                                                              \
    do {                                                                                           \
        const process_result printed = shell(script);                                              \
        assert_string_equal(printed.out, "");                                                      \
    } while (0)

// A cmocka group's set-up. Leaves the unpacked tarball, and host/ with two programs: baker.c, and
// game.c, which calls all three libraries and has no GL context to give them.
static inline int unpack_release(void **state) {
    if (enter_scratch_folder(state))
        return -1;
    shell("make -s -C \"$1\" dist BUILD=\"$PWD/dist\"; tar xf dist/" RELEASE ".tar.gz;"
          "mkdir host; cp \"$1/tools/examples/bake_from_memory.c\" host/baker.c;"
          "cp \"$1/tests/shipping/game.c\" host");
    return 0;
}

#define BAKER_SAYS "45 degrees"
#define GAME_SAYS "no OpenGL context is current"

static inline void assert_tools_run_from_prefix(void) {
    shell("mkdir -p run; cd run; PATH=../prefix/bin:$PATH; hzgen hills.png --side 33;"
          "hzbake hills.png --cell-size 20 --height-scale 0.1 --directions 4;"
          "hzfly hills.hzm --window 32x18 --shot shot.png");
    // Its own scene is read before this contradiction is found.
    assert_prints("cd run; ../prefix/bin/hzfly --water 1 --sea 1 2>&1 || true", "not both");
    assert_int_equal(read_png("run/shot.png").columns, 32);
}

// pkg-config escapes its flags for a shell to read again.
#define BUILD_WITH(flags, query)                                                                   \
    "cd host; export PKG_CONFIG_PATH=$HOME/prefix/lib/pkgconfig;"                                  \
    "eval \"cc " flags " $(pkg-config --cflags --libs " query ")\";"

#endif
