PACKAGES += minetest-server minetest-data
LINT_PACKAGES += lua-check

run/tests/blocks/test_targets.sh: tests/node_modules/.installed

.PHONY: block-list lint-block-scripts
block-list:
	page=$$(node tests/blocks/reference.mjs) && printf '%s\n' "$$page" > docs/blocks.md

lint: lint-block-scripts
lint-block-scripts:
	luacheck --quiet tests/blocks/survey --read-globals core doors vector
