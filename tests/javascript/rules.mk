# make test-javascript     the npm package, installed elsewhere, in Node and Chromium
# make bench-javascript    its speed beside the native runtime's
# Both need `make javascript-deps`, and the former Chromium too.

.PHONY: test-javascript bench-javascript
test-javascript: javascript $(BUILD)/structc $(BUILD)/tests/portability/hash
	STRUCTC=$(abspath $(BUILD)/structc) BUILD=$(abspath $(BUILD)) \
		bash tests/javascript/check_package.sh

$(BUILD)/tests/javascript/bench_native: %: %.o $(BUILD)/libstructvm.a
	$(LINK) $^ -lz -o $@

JAVASCRIPT_BENCH_FILES := $(addprefix $(BUILD)/portability/,pack.sbc keep.sbc well.sbc wall.sbc)
bench: bench-javascript
ifneq ($(shell command -v wasm-ld),)
bench-javascript: $(JAVASCRIPT_BUILD)/package/package.json $(BUILD)/tests/javascript/bench_native \
		$(JAVASCRIPT_BENCH_FILES)
	node tests/javascript/bench.mjs $(<D) $(filter-out $<,$^)
else
bench-javascript:
	@echo "bench-javascript: skipped; run make javascript-deps first"
endif

.PHONY: lint-javascript
lint: lint-javascript
lint-javascript: $(JAVASCRIPT_SOURCE)/node_modules/.installed
	$(TSC) --project $(JAVASCRIPT_SOURCE) --noEmit
