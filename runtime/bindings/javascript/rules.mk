# make javascript-deps    installs the tools, on Debian
# make javascript         the npm package, as build/javascript/structvm-VERSION.tgz

JAVASCRIPT_PACKAGES := clang lld wasi-libc libclang-rt-dev-wasm32 \
	$(if $(shell command -v node),,nodejs) $(if $(shell command -v npm),,npm)
JAVASCRIPT_SOURCE := runtime/bindings/javascript
JAVASCRIPT_BUILD := $(BUILD)/javascript
TSC := $(JAVASCRIPT_SOURCE)/node_modules/.bin/tsc

WASM_CC ?= clang
WASM_FLAGS := --target=wasm32-wasi -O3 -flto -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
WASM_OBJECTS := $(patsubst %.c,$(BUILD)/wasm/%.o,$(RUNTIME_SOURCES))
# With the stack first, an overflow traps. Below 2 GB, JavaScript sees no address as negative.
WASM_LINK = $(WASM_CC) $(WASM_FLAGS) -Wl,--strip-all,--stack-first,-z,stack-size=1048576 \
	-Wl,--max-memory=2147418112

$(BUILD)/wasm/%.o: %.c
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_FLAGS) -std=c11 -I. -Iruntime -DSTVM_NO_ZLIB $(WARNINGS) -MMD -MP -c $< -o $@
$(BUILD)/wasm/$(JAVASCRIPT_SOURCE)/bridge.o: WARNINGS += -Wno-missing-prototypes
tidy/$(JAVASCRIPT_SOURCE)/bridge.c: TIDY_FLAGS += --target=wasm32-wasi -DSTVM_NO_ZLIB
LINT_PACKAGES += wasi-libc
-include $(call files_in,$(BUILD)/wasm,*.d)

$(JAVASCRIPT_BUILD)/structvm.wasm: $(WASM_OBJECTS) $(BUILD)/wasm/$(JAVASCRIPT_SOURCE)/bridge.o
	@mkdir -p $(@D)
	$(WASM_LINK) -nostartfiles -Wl,--no-entry $^ -o $@ \
		$(addprefix -Wl$(comma)--export=stvm_,unload biome_id generator_free set_seed occupancy instance_free)

# The package before it is packed. Its version is the header's.
$(JAVASCRIPT_BUILD)/package/package.json: $(JAVASCRIPT_BUILD)/structvm.wasm docs/javascript.md \
		$(wildcard $(JAVASCRIPT_SOURCE)/*.json $(JAVASCRIPT_SOURCE)/src/*.ts) \
		$(JAVASCRIPT_SOURCE)/node_modules/.installed
	rm -rf $(@D)
	$(TSC) --project $(JAVASCRIPT_SOURCE) --outDir $(@D)/lib
	{ printf 'export const binary = "' && base64 -w0 $< && echo '";'; } > $(@D)/lib/binary.js
	cp docs/javascript.md $(@D)/README.md
	cp $(JAVASCRIPT_SOURCE)/package.json $@
	cd $(@D) && npm pkg set version=$(VERSION) && npm pkg delete devDependencies

.PHONY: javascript javascript-deps
javascript: $(JAVASCRIPT_BUILD)/package/package.json
	cd $(<D) && npm pack --pack-destination .. --loglevel=error
javascript-deps:
	$(call install_missing,$(JAVASCRIPT_PACKAGES))
