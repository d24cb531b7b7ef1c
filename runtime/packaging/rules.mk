# make install    under PREFIX, staged in DESTDIR if that is given; `make uninstall` undoes it
# make dist       a tarball of the last commit that builds without flex and bison

VERSION := $(shell sed -n 's/^.define STVM_VERSION "\(.*\)"/\1/p' runtime/structvm.h)
# Before 1.0 a minor release may change the header's structs.
ABI_VERSION := $(if $(filter 0.%,$(VERSION)),$(basename $(VERSION)),$(basename $(basename $(VERSION))))

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

$(BUILD)/libstructvm.so.$(VERSION): $(BUILD)/structvm.o
	$(LINK) -shared -Wl,-z,noseparate-code,-soname,libstructvm.so.$(ABI_VERSION) $< -lz -o $@

COMPILER_SOURCES := $(filter-out compiler/cli/manual.c,$(COMPILER_SOURCES))
MANUALS := $(addprefix $(BUILD)/manual/structc.,1 bash zsh fish)

$(BUILD)/manual/write: $(BUILD)/compiler/cli/manual.o $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $^ $(LIBS) -o $@
$(MANUALS): $(BUILD)/manual/structc.%: $(BUILD)/manual/write
	$< $* > $@

INSTALLED := $(addprefix $(BUILD)/,structc libstructvm.a libstructvm.so.$(VERSION)) $(MANUALS)
all install: $(INSTALLED)

.PHONY: install uninstall dist
$(foreach name,BUILD VERSION ABI_VERSION DESTDIR PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR,\
	$(eval install uninstall: private export INSTALL_$(name) = $$($(name))))
install uninstall:
	@bash runtime/packaging/install.sh $@

DIST_NAME := structc-$(VERSION)
dist:
	rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist
	git archive --prefix=$(DIST_NAME)/ -o $(BUILD)/dist/source.tar HEAD
	tar -C $(BUILD)/dist -xf $(BUILD)/dist/source.tar
	env -u MAKEFLAGS $(MAKE) -C $(BUILD)/dist/$(DIST_NAME) BUILD=build ship-grammar
	rm -r $(BUILD)/dist/$(DIST_NAME)/build
	tar -C $(BUILD)/dist --sort=name --owner=0 --group=0 --numeric-owner --mode=u+rw,go=rX \
		--mtime=@$$(git log -1 --format=%ct) -czf $(BUILD)/$(DIST_NAME).tar.gz $(DIST_NAME)
	rm -r $(BUILD)/dist
	@echo "Wrote $(BUILD)/$(DIST_NAME).tar.gz"
