// Installing from a git URL.
#include "tests/shipping/shell.h"

TEST(a_clone_installs_tools_that_run_and_libraries_that_link) {
    // A repository of the present sources, which need not be in one themselves.
    shell("cd " RELEASE "; rm -r render/generated; git init -q; git add -A;"
          "git -c user.name=test -c user.email=test@localhost commit -qm sources");
    shell("git clone -q \"file://$PWD/" RELEASE "\" 'a clone'; cd 'a clone';" MAKE
          "install PREFIX=\"$HOME/prefix\" OPENMP=0 GDAL=0 EXR=0");
    assert_prints_nothing("git -C 'a clone' status --short; rm -rf 'a clone' " RELEASE);
    assert_tools_run_from_prefix();
    assert_prints(BUILD_WITH("baker.c", "hzbake") "./a.out", BAKER_SAYS);
    assert_prints(BUILD_WITH("game.c", "hzterrain") "./a.out", GAME_SAYS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clone_installs_tools_that_run_and_libraries_that_link),
    };
    return cmocka_run_group_tests_name("clone", tests, unpack_release, leave_scratch_folder);
}
