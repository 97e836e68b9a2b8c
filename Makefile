# make            build the libraries and tools into build/; installs nothing
# make install    into PREFIX, under DESTDIR;  make uninstall  takes it away
# make dist       a source tarball that needs neither Python nor glad
# make demo       install what is missing, then fly the mountains
# make test       install what is missing, then build and run the tests
# make sanitize   the tests again, under ASan and UBSan
# make races      the tests again, under ThreadSanitizer;  make coverage  the lines that they reach
# make lint       clang-format and clang-tidy;  make format  applies the first
# make cross      compile for Windows, and run the baker's tests for aarch64 under qemu
# make bench      measure speed and error against their targets
# make peers      the same beside whichever other horizon tools are installed
# make fuzz       fuzz our parsers with libFuzzer, for FUZZ_SECONDS each
#
# FONT=FILE.ttf names the typeface that goes into hzfly.
# OPENMP=0, GDAL=0 and EXR=0 each build without that library, and GPU=0 builds hzbake without --gpu.
# WERROR=1 makes warnings errors.

BUILD ?= build
OPENMP ?= 1
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config
GLAD ?= glad
GDAL ?= $(shell $(PKG_CONFIG) --exists gdal && echo 1)
EXR ?= $(shell $(PKG_CONFIG) --exists OpenEXR && echo 1)
FONT ?= $(firstword $(shell find /usr/share/fonts -name OpenSans-Regular.ttf 2>/dev/null))
GPU ?= $(if $(wildcard render/generated)$(shell command -v $(firstword $(GLAD))),1)

MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/obj/%.o $(BUILD)/tests/% $(BUILD)/tests/bake/% $(BUILD)/examples/%
.PHONY: FORCE all libraries archives demo test run-tests sanitize races coverage fuzz run-fuzzers lint format bench peers clean

VERSION := $(shell sed -n 's/.*define HZ_VERSION "\(.*\)"/\1/p' bake/include/hz_base.h)
ABI_VERSION := $(basename $(VERSION))

# By their pkg-config names: what the GL tools and tests link, and what the examples may.
VIEWER_PACKAGES := egl inih stb
EXAMPLE_PACKAGES := glfw3 sdl2 gl

JOBS := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
sources = $(sort $(shell find $(1) -name '*.c' -not -path 'render/generated/*'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags-only-I $(1)))
libraries = $(shell $(PKG_CONFIG) --libs $(1))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
    -Wmissing-prototypes -Wcast-qual -Wvla -Wformat=2 -Wundef -Wwrite-strings -Wno-pass-failed \
    $(if $(WERROR),-Werror)
THREADS := $(if $(filter 1,$(OPENMP)),-fopenmp)
# No fused arithmetic, so that every instruction set gives the same bytes.
LANGUAGE := -std=c11 -ffp-contract=off -fno-math-errno -fno-trapping-math -fPIC -fno-semantic-interposition
PUBLIC_INCLUDES := -Ibake/include -Irender/include -Iterrain/include \
    $(foreach package,$(EXAMPLE_PACKAGES),$(call includes,$(package)))
INCLUDES := -I. $(PUBLIC_INCLUDES) -isystem $(BUILD)/generated \
    $(foreach package,libpng libzstd cglm $(VIEWER_PACKAGES) cmocka gdal OpenEXR,$(call includes,$(package)))

TOOL_FLAGS := -D_DEFAULT_SOURCE -DHZ_WITH_EXR=$(if $(filter 1,$(EXR)),1,0)
TOOL_LIBS := -ldl $(if $(filter 1,$(EXR)),$(filter -L% -lOpenEXRCore%,$(call libraries,OpenEXR)))
COMMON_SOURCES := $(filter-out tools/common/gdal/%,$(call sources,tools/common))
ifeq ($(GDAL),1)
# GDAL is not linked, but loaded by the name that its library gives itself.
GDAL_FILE := $(firstword $(wildcard $(shell $(PKG_CONFIG) --variable=libdir gdal)/libgdal.so) \
    $(shell $(CC) -print-file-name=libgdal.so))
TOOL_FLAGS += -DHZ_GDAL_LIBRARY='"$(shell objdump -p $(GDAL_FILE) | sed -n 's/^ *SONAME *//p')"'
COMMON_SOURCES += $(filter-out %/absent.c,$(call sources,tools/common/gdal))
else
COMMON_SOURCES += tools/common/gdal/absent.c
endif

BAKE_LIBS = $(call libraries,libpng libzstd zlib) $(THREADS) -pthread -lm
# The tarball has these in render/generated, so both are included by the same path.
GENERATED := $(BUILD)/generated/render/generated
LOADER := $(GENERATED)/hz_glad.c
SHADER_SOURCE := $(GENERATED)/hz_shaders.c
SHADERS := $(sort $(shell find shaders -type f))
LIBRARIES := $(addprefix $(BUILD)/,libhzterrain.a libhzrender.a libhzbake.a)
TOOL_NAMES := hzbake hzfly hzgen
TOOLS := $(addprefix $(BUILD)/,$(TOOL_NAMES))
MANUALS := $(TOOL_NAMES:%=$(BUILD)/man/%.1)

all: libraries $(TOOLS) $(MANUALS)
libraries: archives $(LIBRARIES:.a=.so.$(VERSION))
archives: $(LIBRARIES)

# ---- Objects

COMPILE = $(CC) $(LANGUAGE) $(THREADS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# Changes when the settings do, so that installing GDAL later rebuilds what must know of it.
SETTINGS := $(BUILD)/settings-$(firstword $(shell echo $(CC) $(CFLAGS) $(THREADS) $(TOOL_FLAGS) $(GPU) | cksum))
$(SETTINGS):
	@mkdir -p $(@D) && rm -f $(BUILD)/settings-* && touch $@

$(BUILD)/obj/%.o: %.c Makefile $(SETTINGS)
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) $(WARNINGS) $(if $(filter tools/% tests/%,$<),$(TOOL_FLAGS))

$(BUILD)/obj/tools/examples/%.o: private INCLUDES := $(PUBLIC_INCLUDES)

# What hzfly knows of this system: its font, and the way from its own folder to the scenes.
FLY_FLAGS = -DHZ_FONT_FILE='"$(or $(FONT),$(error hzfly needs Open Sans, or FONT=FILE.ttf))"' \
    -DHZ_DATA_FROM_BIN=$(call quote,"$(shell realpath -ms --relative-to=$(call quote,$(BINDIR)) $(call quote,$(DATADIR)))/horizon/data")
$(BUILD)/fly-settings: FORCE
	@mkdir -p $(@D) && ln -sfn $(call quote,$(CURDIR)/data) $(BUILD)/scenes
	@echo $(FLY_FLAGS) | cmp -s - $@ || echo $(FLY_FLAGS) >$@
FLY_AWARE := tools/hzfly/data_path tools/hzfly/hud/font
$(FLY_AWARE:%=$(BUILD)/obj/%.o): $(BUILD)/fly-settings
$(FLY_AWARE:%=$(BUILD)/obj/%.o) $(FLY_AWARE:%=$(BUILD)/tidy/%.ok): private TOOL_FLAGS += $(FLY_FLAGS)

$(BUILD)/obj/generated/%.o: $(GENERATED)/%.c $(SETTINGS)
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE)

ifeq ($(wildcard render/generated),)
$(LOADER): tools/generate-loader
	@echo "  GEN $@"
	@GLAD='$(GLAD)' $< $(@D)
else
$(LOADER): render/generated/hz_glad.c render/generated/hz_glad.h
	@mkdir -p $(@D) && cp $^ $(@D)
endif

$(SHADER_SOURCE): $(SHADERS) tools/embed-shaders
	@mkdir -p $(@D)
	@echo "  GEN $@"
	@tools/embed-shaders $(SHADERS) >$@

GL_OBJECTS := $(call objects,$(call sources,render terrain tools/hzfly tools/viewer tools/bench tests) tools/gpu/gpu.c)
$(GL_OBJECTS): $(LOADER)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

# ---- Libraries and programs

shared = $(1:%=$(BUILD)/libhz%.so.$(VERSION))

$(BUILD)/libhzbake.a $(call shared,bake): $(call objects,$(call sources,bake))
$(BUILD)/libhzrender.a $(call shared,render): $(call objects,$(call sources,render) generated/hz_glad.c generated/hz_shaders.c)
$(BUILD)/libhzterrain.a $(call shared,terrain): $(call objects,$(call sources,terrain))
$(BUILD)/obj/common.a: $(call objects,$(COMMON_SOURCES))
$(BUILD)/obj/hzfly.a: $(call objects,$(filter-out %/main.c,$(call sources,tools/hzfly)))
$(BUILD)/obj/viewer.a: $(call objects,$(call sources,tools/viewer) tools/gpu/egl.c tools/gpu/gpu.c)
$(BUILD)/obj/support.a: $(call objects,$(call sources,tests/support))
$(BUILD)/obj/bake_support.a: $(call objects,tests/support/files.c tests/support/ground.c)

$(BUILD)/%.a:
	@echo "  AR  $@"
	@rm -f $@
	@$(AR) rcs $@ $^

$(call shared,terrain): $(call shared,render bake)
$(call shared,bake): private NEEDS = $(BAKE_LIBS)
$(call shared,render): private NEEDS = -lm
# A program's own run path does not reach the libraries that its libraries need.
$(call shared,terrain): private NEEDS = -lm -Wl,-rpath,'$$ORIGIN'

$(BUILD)/%.so.$(VERSION):
	@echo "  LD  $@"
	@$(CC) -shared -Wl,-soname,$*.so.$(ABI_VERSION) $(CFLAGS) $(LDFLAGS) $^ $(NEEDS) -o $@

WITH_BAKE := $(BUILD)/obj/common.a $(BUILD)/libhzbake.a
WITH_GL := $(BUILD)/obj/viewer.a $(BUILD)/obj/common.a $(LIBRARIES)
LINK = @mkdir -p $(@D); echo "  LD  $@"; $(CC) $(CFLAGS) $(LDFLAGS) $^ $(1) $(TOOL_LIBS) $(BAKE_LIBS) -o $@

# Only what a sweep needs, none of which needs a header or a library of GL's.
GPU_SOURCES := $(if $(filter 1,$(GPU)),tools/gpu/egl.c tools/gpu/gpu.c $(call sources,terrain/sweep) \
    $(addprefix render/gl/,context.c program.c source.c state.c) generated/hz_glad.c generated/hz_shaders.c, \
    tools/gpu/absent.c)

$(BUILD)/hzbake: $(call objects,$(call sources,tools/hzbake) $(GPU_SOURCES)) $(WITH_BAKE)
	$(call LINK)
$(BUILD)/hzgen: $(call objects,$(call sources,tools/hzgen)) $(WITH_BAKE)
	$(call LINK)
$(BUILD)/hzfly: $(BUILD)/obj/tools/hzfly/main.o $(BUILD)/obj/hzfly.a $(WITH_GL)
	$(call LINK,$(call libraries,glfw3 $(VIEWER_PACKAGES)))
$(BUILD)/hzbench: $(call objects,$(call sources,tools/bench)) $(WITH_GL)
	$(call LINK,$(call libraries,$(VIEWER_PACKAGES)))
$(BUILD)/hzpeers: $(call objects,$(call sources,tools/peers)) $(WITH_BAKE)
	$(call LINK)
$(BUILD)/examples/%: $(BUILD)/obj/tools/examples/%.o $(LIBRARIES)
	$(call LINK,$(call libraries,$(EXAMPLE_PACKAGES)))
$(BUILD)/tests/bake/%: $(BUILD)/obj/tests/bake/%.o $(BUILD)/obj/bake_support.a $(WITH_BAKE)
	$(call LINK,$(call libraries,cmocka))
$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/obj/support.a $(BUILD)/obj/hzfly.a $(WITH_GL)
	$(call LINK,$(call libraries,cmocka x11 $(VIEWER_PACKAGES)))

# ---- Demo

demo:
	@tools/install-packages build demo
	@$(MAKE) $(JOBS) all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/hzfly
else
	@mkdir -p $(BUILD)/demo
	$(BUILD)/hzfly --shot $(BUILD)/demo/mountains-shot.png
	@echo "There is no display, so the picture is in $(BUILD)/demo/mountains-shot.png"
endif

# ---- Checks

TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(shell find tests -name 'test_*.c')))
EXAMPLES := $(patsubst tools/%.c,$(BUILD)/%,$(call sources,tools/examples))

test:
	@tools/install-packages build demo test
	@$(MAKE) $(JOBS) --output-sync=target run-tests

run-tests: $(addsuffix .run,$(filter-out $(SKIPPED),$(TESTS))) $(if $(SKIPPED),,$(BUILD)/hzbench $(BUILD)/hzpeers)
$(BUILD)/tests/bake/%.run: $(BUILD)/tests/bake/%
	@$(EMULATOR) $< 2>&1
$(BUILD)/tests/%.run: $(BUILD)/tests/% $(TOOLS) $(EXAMPLES)
	@HZ_BUILD="$(abspath $(BUILD))" $< 2>&1

# The shipping tests make builds of their own, which no sanitizer would reach; the manual's repeat the tools'.
instrumented = BUILD=$(BUILD)/$(1) SKIPPED='$(BUILD)/$(1)/tests/shipping/% $(BUILD)/$(1)/tests/docs/%' CFLAGS='-O1 -g1 $(2)'
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
RACES := $(call instrumented,races,-fsanitize=thread)

sanitize:
	@$(MAKE) test $(call instrumented,sanitize,$(SANITIZERS))

# Mesa's own threads are not instrumented, so they are left out.
races:
	@$(MAKE) $(RACES) $(BUILD)/races/obj/tests/races/hook.o
	@OMP_NUM_THREADS=3 LP_NUM_THREADS=0 TSAN_OPTIONS='halt_on_error=1 ignore_noninstrumented_modules=1' \
	    $(MAKE) test $(RACES) LDFLAGS='-Wl,--wrap=hz_run_jobs $(BUILD)/races/obj/tests/races/hook.o'

coverage:
	@tools/install-packages coverage
	@$(MAKE) test $(call instrumented,coverage,--coverage)
	gcovr $(BUILD)/coverage --root . --filter '(bake|render|terrain)/' --fail-under-line 90 --gcov-ignore-parse-errors

FUZZ_SECONDS ?= 30
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call sources,tests/fuzz))

fuzz:
	@tools/install-packages build fuzz
	@$(MAKE) $(JOBS) run-fuzzers BUILD=$(BUILD)/fuzz CC=clang OPENMP=0 \
	    CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

run-fuzzers: $(FUZZERS:=.fuzzed)
$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(WITH_BAKE)
	$(call LINK,-fsanitize=fuzzer)
$(BUILD)/%.fuzzed: $(BUILD)/%
	@mkdir -p $<.corpus
	@cd $(<D) && ./$(<F) $(<F).corpus $(abspath tests/data) -max_total_time=$(FUZZ_SECONDS) -max_len=8192 \
	    -verbosity=0 -print_final_stats=1

C_FILES = $(shell find bake render terrain tools tests -name '*.[ch]' -not -path 'render/generated/*')

# How far the static analyzer follows the paths through a function; this is its own default.
ANALYZER_NODES ?= 225000

format:
	@clang-format -i $(C_FILES) $(SHADERS)

lint:
	@tools/install-packages build test lint
	@clang-format --dry-run --Werror $(C_FILES) $(SHADERS)
	@$(MAKE) $(JOBS) --keep-going $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

$(BUILD)/tidy/%.ok: %.c $(filter %.h,$(C_FILES)) .clang-tidy | $(LOADER)
	@echo "  TIDY $<"
	@clang-tidy --quiet $< -- -std=c11 -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
	    $(INCLUDES) $(if $(filter tools/% tests/%,$<),$(TOOL_FLAGS)) 2>/dev/null
	@mkdir -p $(@D) && touch $@

# HEIGHTMAPS and YARDSTICK are optional: without them the ground is generated, and speeds have no ratio.
HEIGHTMAPS ?= ../shared/heightmaps
YARDSTICK ?= ../shared/baseline/scalar_sweep.c

$(BUILD)/yardstick: $(YARDSTICK)
	$(CC) -O2 $< -lm -o $@

bench:
	@tools/install-packages build demo bench
	@$(MAKE) -s $(JOBS) $(TOOLS) $(BUILD)/hzbench $(if $(wildcard $(YARDSTICK)),$(BUILD)/yardstick)
	$(BUILD)/hzbench $(BUILD) $(HEIGHTMAPS)

peers: $(BUILD)/hzpeers $(BUILD)/hzbake $(if $(wildcard $(YARDSTICK)),$(BUILD)/yardstick)
	$(BUILD)/hzpeers $(BUILD) $(HEIGHTMAPS)

clean:
	rm -rf $(BUILD)

include tools/packaging/packaging.mk tools/packaging/cross.mk
