# Other platforms, from a Debian machine. Included by the Makefile.

.PHONY: cross cross-windows cross-arm run-bake-tests

cross:
	@tools/install-packages build windows arm
	@$(MAKE) $(JOBS) --output-sync=target cross-windows cross-arm

CROSS_SETTINGS := WERROR=1 GDAL=0 EXR=0

# Nothing is linked, and the headers of libpng, zstd, zlib and cglm are the same everywhere.
# mingw-w64's isnan and isfinite narrow a double in a branch that is never taken.
cross-windows:
	@$(MAKE) archives $(CROSS_SETTINGS) BUILD=$(BUILD)/windows CC=x86_64-w64-mingw32-gcc \
	    AR=x86_64-w64-mingw32-ar CPPFLAGS='-idirafter /usr/include' CFLAGS=-Wno-float-conversion

ARM_ROOT := $(BUILD)/aarch64/root
ARM_LIBDIR := $(ARM_ROOT)/usr/lib/aarch64-linux-gnu

$(ARM_ROOT)/unpacked: tools/packaging/unpack-packages
	@$< arm64 $(@D) libpng-dev zlib1g-dev libzstd-dev libcmocka-dev libcmocka0
	@touch $@

cross-arm: $(ARM_ROOT)/unpacked
	@PKG_CONFIG_SYSROOT_DIR=$(ARM_ROOT) PKG_CONFIG_LIBDIR=$(ARM_LIBDIR)/pkgconfig \
	    $(MAKE) run-bake-tests $(CROSS_SETTINGS) BUILD=$(BUILD)/aarch64 CC=aarch64-linux-gnu-gcc \
	    AR=aarch64-linux-gnu-ar CFLAGS=-O1 CPPFLAGS='-isystem $(ARM_ROOT)/usr/include' \
	    LDFLAGS='-L$(ARM_LIBDIR) -Wl,-rpath,"$(abspath $(ARM_LIBDIR))"' \
	    EMULATOR='OMP_WAIT_POLICY=passive qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu'

# The sweep's take as long as the rest together, so they start first.
run-bake-tests: $(addsuffix .run,$(BUILD)/tests/bake/test_sweep $(filter $(BUILD)/tests/bake/%,$(TESTS)))
