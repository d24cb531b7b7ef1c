PACKAGES += minetest-server minetest-data

run/tests/luanti/test_server.sh: luanti-mod

.PHONY: bench-luanti picture-luanti
bench: bench-luanti
bench-luanti picture-luanti: %-luanti: $(BUILD)/structc luanti-mod
	@STRUCTC=$(abspath $<) BUILD=$(abspath $(BUILD)) bash tests/luanti/$*.sh
