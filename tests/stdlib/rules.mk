.PHONY: docs library-docs
docs: library-docs
library-docs: $(BUILD)/structc
	$(call install_missing,pngquant)
	STRUCTC=$(abspath $<) bash tests/stdlib/make_docs.sh

.PHONY: lint-structs
lint: lint-structs
lint-structs: $(BUILD)/structc
	$< fmt --check stdlib examples tests/stdlib
	$< lint stdlib examples --seeds 20 --deny-warnings
