# make luanti-mod   leaves the mod, ready to be copied into a mods folder, in build/luanti/structvm
PACKAGES += libluajit-5.1-dev
LINT_PACKAGES += lua-check

LUANTI_MOD := $(BUILD)/luanti/structvm
LUANTI_MOD_FILES := $(patsubst runtime/bindings/luanti/mod/%,$(LUANTI_MOD)/%,\
    $(call files_in,runtime/bindings/luanti/mod,*.*))
LUANTI_OBJECTS := $(call objects_of,$(call files_in,runtime/bindings/luanti/native,*.c))

.PHONY: luanti-mod lint-luanti
luanti-mod: $(LUANTI_MOD)/structvm.so $(LUANTI_MOD_FILES)

# LuaJIT raises errors by unwinding, and aborts at a frame that has no tables for it. A fused
# multiply-add would round the terrain's noise differently in vectors and alone.
$(LUANTI_OBJECTS): COMPILE += -O3 -fno-plt -fexceptions -ffp-contract=off -fno-trapping-math

# The server that loads it supplies Lua.
$(LUANTI_MOD)/structvm.so: $(LUANTI_OBJECTS) $(BUILD)/libstructvm.a
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,--exclude-libs,ALL $^ -lz -o $@

$(LUANTI_MOD_FILES): $(LUANTI_MOD)/%: runtime/bindings/luanti/mod/%
	@mkdir -p $(@D) && cp $< $@

lint: lint-luanti
lint-luanti:
	luacheck --quiet --config runtime/bindings/luanti/luacheckrc runtime/bindings/luanti tests/luanti

# Debian does not have Lua's type checker, so it comes from conda-forge.
.PHONY: types-luanti
lint: types-luanti
$(BUILD)/luals/bin/lua-language-server:
	micromamba create --yes --quiet --prefix $(abspath $(BUILD)/luals) --channel conda-forge lua-language-server
ifeq ($(shell command -v micromamba),)
types-luanti:
	@echo "skipped the type check of the Lua sources: there is no micromamba"
else
types-luanti: $(BUILD)/luals/bin/lua-language-server
	$< --check runtime/bindings/luanti/mod --logpath $(BUILD)/luanti/types \
	    --configpath $(abspath runtime/bindings/luanti/luarc.json)
endif
