PACKAGES += jq

tests/lint/node_modules/.installed: tests/lint/package.json
	npm install --prefix $(<D) --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

run/tests/lint/test_output.sh: tests/lint/node_modules/.installed

.PHONY: bench-lint
bench: bench-lint
bench-lint: $(BUILD)/structc
	STRUCTC=$< bash tests/lint/bench.sh
