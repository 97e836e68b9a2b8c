// Installing from the tarball, and building against what that leaves.
#include "tests/shipping/shell.h"

// A name that shells, sed and make each trip on. `prefix` is a link to it.
#define PREFIX "\"$HOME/Ann's tools & libs\""
#define STAGED "DESTDIR=\"$HOME/a stage\" PREFIX=/usr LIBDIR=/usr/lib/arch/deep"

static int install_release(void **state) {
    if (unpack_release(state))
        return -1;
    shell("mkdir absent; for name in python python3 glad; do ln -s /bin/false absent/$name; done;"
          "PATH=$PWD/absent:$PATH; ln -s " PREFIX " prefix; cd " RELEASE ";"
          "mkdir -p data/scenes shaders/style; echo 1 >'data/scenes/a b.ini';"
          "echo // >shaders/style/test.glsl; umask 077;" MAKE "install PREFIX=" PREFIX ";"
          "cd ..; mv " RELEASE " moved");
    return 0;
}

TEST(the_tools_run_and_everyone_may_read_their_files) {
    assert_tools_run_from_prefix();
    shell("cd prefix/share/horizon; test -f 'data/scenes/a b.ini' -a -f shaders/style/test.glsl");
    assert_prints_nothing("find prefix/ ! -perm -044");
}

TEST(man_pages_format_cleanly_and_hold_every_option) {
    assert_prints_nothing("groff -man -ww -z prefix/share/man/man1/*.1 2>&1");
    assert_prints_nothing(
        "for command in hzgen hzfly hzbake 'hzbake export' 'hzbake shadow' 'hzbake info'; do"
        "  groff -man -Tascii -P-cbou -rLL=999n prefix/share/man/man1/${command% *}.1 |"
        "    tr -s ' \\n' ' ' >page;"
        "  prefix/bin/$command --help | tr -s ' ' | grep '^ ' >lines;"
        "  while read -r line; do grep -qFe \"$line\" page || echo \"$line\"; done <lines;"
        "done");
}

TEST(each_header_stands_alone_in_c99_and_cpp11) {
    shell("strict='-fsyntax-only -Iprefix/include -Werror -pedantic-errors -Wall -Wextra -Wshadow"
          "  -Wconversion -Wundef -Wcast-qual -Wredundant-decls';"
          "for path in moved/*/include/*.h; do name=${path##*/};"
          "  printf '#include <%s>\\n' $name $name >alone;"
          "  cc $strict -std=c99 -Wstrict-prototypes -xc alone;"
          "  c++ $strict -std=c++11 -Wold-style-cast -Wzero-as-null-pointer-constant -xc++ alone;"
          "  grep -q 'extern \"C\"' $path || ! grep -q '^[a-z].*(.*;$' $path || exit 1;"
          "done");
}

TEST(every_exported_symbol_starts_with_hz) {
    shell("cd prefix/lib; nm -gj --defined-only *.a >~/symbols; nm -Dj --defined-only *.so "
          ">>~/symbols");
    assert_prints("grep -cxE 'hz_(bake|context_create|terrain_destroy)' symbols", "6");
    assert_prints_nothing("sed '/^hz_/d; /:$/d; /^$/d' symbols");
}

TEST(the_libraries_need_no_more_than_their_layer) {
    shell("cd prefix/lib; for name in bake render terrain; do"
          "  objdump -p libhz$name.so | sed -n 's/^ *NEEDED *//p' >~/$name.needs;"
          "  test -e \"$(objdump -p libhz$name.so | sed -n 's/^ *SONAME *//p')\";"
          "  ! ldd -r libhz$name.so 2>&1 | grep -E 'undefined|not found' || exit 1;"
          "done");
    assert_prints_nothing("sed -E '/^lib[cm]\\./d' render.needs");
    assert_prints_nothing("sed -E '/^lib(c|m|pthread|png16|z|zstd|g?omp|hzbake|hzrender)\\./d'"
                          "  bake.needs terrain.needs");
}

TEST(pkg_config_links_shared_and_static) {
    assert_prints(BUILD_WITH("baker.c", "hzbake") "./a.out", BAKER_SAYS);
    assert_prints(BUILD_WITH("game.c", "hzterrain") "./a.out", GAME_SAYS);
    assert_prints("ldd host/a.out", "Ann's tools & libs/lib/libhzterrain.so.");
    assert_prints(BUILD_WITH("-static baker.c", "--static hzbake") "./a.out", BAKER_SAYS);
    assert_prints(BUILD_WITH("-static game.c", "--static hzterrain") "./a.out", GAME_SAYS);
}

TEST(a_host_links_its_own_glad) {
    shell(
        "glad --quiet --reproducible --api gl:core=3.3 --extensions '' --out-path host/own c --mx");
    assert_prints(BUILD_WITH("-static game.c -Iown/include own/src/gl.c",
                             "--static hzterrain") "./a.out; nm a.out | grep -w gladLoadGLContext",
                  GAME_SAYS);
}

TEST(cmake_finds_a_staged_tree_that_has_moved) {
    shell("cd moved;" MAKE "install-libraries " STAGED "; mv ~/'a stage/usr' ~/'else where'");
    assert_prints_nothing("! grep -rI 'a stage' 'else where'");
    write_text("host/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.16)\n"
               "project(game CXX)\n"
               "find_package(Horizon " HZ_VERSION " EXACT REQUIRED)\n"
               "foreach(kind \"\" _static)\n"
               "  add_executable(baker${kind} baker.cpp)\n"
               "  target_link_libraries(baker${kind} Horizon::bake${kind})\n"
               "  add_executable(game${kind} game.cpp)\n"
               "  target_link_libraries(game${kind} Horizon::terrain${kind})\n"
               "endforeach()\n"
               "find_package(Horizon 99 QUIET)\n"
               "if(Horizon_FOUND)\n"
               "  message(FATAL_ERROR \"any version will do\")\n"
               "endif()\n");
    shell("cd host; cp baker.c baker.cpp; cp game.c game.cpp;"
          "cmake -B out -DCMAKE_PREFIX_PATH=\"$HOME/else where/lib/arch/deep/cmake\";"
          "cmake --build out; ! ldd out/*_static | grep libhz");
    assert_prints("host/out/baker", BAKER_SAYS);
    assert_prints("host/out/baker_static", BAKER_SAYS);
    assert_prints("host/out/game", GAME_SAYS);
    assert_prints("host/out/game_static", GAME_SAYS);
}

TEST(uninstall_removes_our_files_and_no_others) {
    assert_prints("cd moved;" MAKE "install " STAGED "; ls ~/'a stage/usr/bin'", "hzfly");
    assert_prints_nothing("touch 'a stage/usr/share/horizon/data/mine'; cd moved;" MAKE
                          "uninstall " STAGED
                          "; cd ~/'a stage'; rm usr/share/horizon/data/mine; find . ! -type d");
    const process_result refusal = try_shell("cd moved;" MAKE "install PREFIX=here");
    assert_int_not_equal(refusal.status, 0);
    assert_contains(refusal.err, "not an absolute path");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tools_run_and_everyone_may_read_their_files),
        cmocka_unit_test(man_pages_format_cleanly_and_hold_every_option),
        cmocka_unit_test(each_header_stands_alone_in_c99_and_cpp11),
        cmocka_unit_test(every_exported_symbol_starts_with_hz),
        cmocka_unit_test(the_libraries_need_no_more_than_their_layer),
        cmocka_unit_test(pkg_config_links_shared_and_static),
        cmocka_unit_test(a_host_links_its_own_glad),
        cmocka_unit_test(cmake_finds_a_staged_tree_that_has_moved),
        cmocka_unit_test(uninstall_removes_our_files_and_no_others),
    };
    return cmocka_run_group_tests_name("install", tests, install_release, leave_scratch_folder);
}
