# Independent readers, from npm and Debian. Node may be installed from elsewhere, with its own npm.
PACKAGES += minetest-server $(if $(shell command -v node),,nodejs) $(if $(shell command -v npm),,npm)

run/tests/formats/test_export.sh run/$(BUILD)/tests/formats/test_tables: tests/node_modules/.installed

.PHONY: lint-format-scripts
lint: lint-format-scripts
lint-format-scripts:
	luacheck --quiet tests/formats --read-globals minetest
