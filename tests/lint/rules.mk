PACKAGES += jq

run/tests/lint/test_output.sh: tests/lint/node_modules/.installed

.PHONY: bench-lint
bench: bench-lint
bench-lint: $(BUILD)/structc
	STRUCTC=$< bash tests/lint/bench.sh
