# Installing, and the source tarball. Included by the Makefile.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

.PHONY: install install-libraries install-tools uninstall dist

quote = '$(subst ','\'',$(1))'
INSTALL_SETTINGS := DESTDIR PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR MANDIR \
    BUILD VERSION ABI_VERSION TOOL_NAMES THREADS BAKE_LIBS
INSTALLER = @$(foreach name,$(INSTALL_SETTINGS),$(name)=$(call quote,$($(name)))) tools/packaging/install

$(BUILD)/man/%.1: $(BUILD)/% tools/packaging/manual
	@mkdir -p $(@D)
	@echo "  GEN $@"
	@tools/packaging/manual $< >$@

install: install-libraries install-tools
install-libraries: libraries
	$(INSTALLER) add libraries
install-tools: $(TOOLS) $(MANUALS)
	$(INSTALLER) add tools
uninstall:
	$(INSTALLER) remove libraries
	$(INSTALLER) remove tools

RELEASE := horizon-$(VERSION)
RELEASED := $(wildcard .ci .clang-* .gitignore Makefile README.md bake data docs render shaders terrain tests tools)

dist: $(LOADER) $(SHADER_SOURCE)
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/$(RELEASE)
	@cp -R $(RELEASED) $(BUILD)/generated/render $(BUILD)/dist/$(RELEASE)
	@tar -C $(BUILD)/dist --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go=u,go-w --exclude-backups \
	    $(if $(SOURCE_DATE_EPOCH),--mtime=@$(SOURCE_DATE_EPOCH)) -czf $(BUILD)/$(RELEASE).tar.gz $(RELEASE)
	@rm -rf $(BUILD)/dist
	@echo "  TAR $(BUILD)/$(RELEASE).tar.gz"
