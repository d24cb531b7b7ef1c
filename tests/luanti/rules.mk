PACKAGES += minetest-server minetest-data

# The server is not built with sanitizers, so it cannot load a module that is.
run/tests/luanti/test_server.sh: $(if $(SANITIZE),,luanti-mod)

.PHONY: bench-luanti picture-luanti
bench: bench-luanti
bench-luanti picture-luanti: %-luanti: $(BUILD)/structc luanti-mod
	@STRUCTC=$(abspath $<) BUILD=$(abspath $(BUILD)) bash tests/luanti/$*.sh
