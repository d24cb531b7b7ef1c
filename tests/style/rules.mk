# One run of ESLint over all the JavaScript and TypeScript.
.PHONY: lint-scripts
lint: lint-scripts
lint-scripts: tests/style/node_modules/.installed
	$(<D)/.bin/eslint --config tests/style/eslint.config.mjs compiler grammar runtime tests
