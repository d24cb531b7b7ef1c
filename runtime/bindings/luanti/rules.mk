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
$(LUANTI_OBJECTS): COMPILE += -O3 -fexceptions -ffp-contract=off -fno-trapping-math

# The server that loads it supplies Lua.
$(LUANTI_MOD)/structvm.so: $(LUANTI_OBJECTS) $(BUILD)/libstructvm.a
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,--exclude-libs,ALL $^ -lz -o $@

$(LUANTI_MOD_FILES): $(LUANTI_MOD)/%: runtime/bindings/luanti/mod/%
	@mkdir -p $(@D) && cp $< $@

lint: lint-luanti
lint-luanti:
	luacheck --quiet --config runtime/bindings/luanti/luacheckrc runtime/bindings/luanti tests/luanti

# Not a part of lint, since Debian does not have the program. conda-forge does.
.PHONY: types-luanti
types-luanti:
	lua-language-server --check runtime/bindings/luanti/mod --logpath $(BUILD)/luanti/types \
	    --configpath $(abspath runtime/bindings/luanti/luarc.json)
