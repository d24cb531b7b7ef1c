# Independent readers, from npm and Debian. Node may be installed from elsewhere, with its own npm.
PACKAGES += minetest-server $(if $(shell command -v node),,nodejs) $(if $(shell command -v npm),,npm)

# A test that needs the packages of tests/package.json has this file as a prerequisite.
tests/node_modules/.installed: tests/package.json
	npm install --prefix tests --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

run/tests/formats/test_export.sh run/$(BUILD)/tests/formats/test_tables: tests/node_modules/.installed

.PHONY: lint-format-scripts
lint: lint-format-scripts
lint-format-scripts: tests/blocks/node_modules/.installed
	tests/blocks/node_modules/.bin/eslint --config tests/blocks/eslint.config.mjs --global console tests/formats
	luacheck --quiet tests/formats --read-globals minetest
