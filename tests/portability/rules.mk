# make portability-deps    installs cross compilers, qemu and Chromium, on Debian
# make test-portability    the same hashes from every compiler and processor, and the npm package
# make pins                rewrites pins.txt, after a change that is meant to move blocks
# make keep-bytecode       rewrites the kept file of this format version; never after its release

PORTABILITY_PACKAGES = $(JAVASCRIPT_PACKAGES) gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
	gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev chromium
HASH := $(BUILD)/tests/portability/hash
FEATURE_PROGRAMS := $(call files_in,tests/runtime/programs,*.struct)
PINNED := $(addprefix $(BUILD)/portability/,features.sbc pack.sbc)

$(HASH): %: %.o $(BUILD)/libstructvm.a
	$(LINK) $^ $(if $(filter -DSTVM_NO_ZLIB,$(CPPFLAGS)),,-lz) -o $@

$(HASH).wasm: $(BUILD)/wasm/tests/portability/hash.o $(WASM_OBJECTS)
	@mkdir -p $(@D)
	$(WASM_LINK) $^ -o $@

# Uncompressed, since there is no zlib for some of the processors.
$(BUILD)/portability/features.sbc: $(FEATURE_PROGRAMS) $(BUILD)/structc
	@mkdir -p $(@D)
	$(BUILD)/structc build $(FEATURE_PROGRAMS) --no-compress -o $@
$(BUILD)/portability/%.sbc: $(call files_in,examples,*.struct) $(BUILD)/structc
	@mkdir -p $(@D)
	$(BUILD)/structc build examples/$*.struct --no-compress -o $@

.PHONY: portability-deps test-portability test-builds pins keep-bytecode
portability-deps:
	$(call install_missing,$(PORTABILITY_PACKAGES))

test-portability: test-builds test-javascript
test-builds: $(HASH) $(HASH).wasm $(PINNED)
	BUILD=$(BUILD) WERROR=$(WERROR) JOBS=$(JOBS) bash tests/portability/check_builds.sh $(PINNED)

pins: $(HASH) $(PINNED)
	$(HASH) plain 32 $(PINNED) > $(BUILD)/portability/pins.txt
	mv $(BUILD)/portability/pins.txt tests/portability/pins.txt

KEPT = tests/portability/kept/format-$(shell sed -n 's/.*SBC_VERSION = \([0-9]*\).*/\1/p' runtime/bytecode/format.h)
keep-bytecode: $(HASH) $(BUILD)/structc
	mkdir -p $(dir $(KEPT))
	$(BUILD)/structc build $(FEATURE_PROGRAMS) -o $(KEPT).sbc
	$(HASH) plain 32 $(KEPT).sbc > $(KEPT).txt
