PACKAGES += minetest-server minetest-data
LINT_PACKAGES += lua-check

run/tests/blocks/test_targets.sh: tests/node_modules/.installed

.PHONY: block-list lint-block-scripts
block-list:
	page=$$(node tests/blocks/reference.mjs) && printf '%s\n' "$$page" > docs/blocks.md

tests/blocks/node_modules/.installed: tests/blocks/package.json
	npm install --prefix $(<D) --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

lint: lint-block-scripts
lint-block-scripts: tests/blocks/node_modules/.installed
	cd tests/blocks && node_modules/.bin/eslint .
	luacheck --quiet tests/blocks/survey --read-globals core doors vector
