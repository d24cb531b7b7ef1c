.PHONY: docs library-docs
docs: library-docs
library-docs: $(BUILD)/structc
	$(call install_missing,pngquant)
	STRUCTC=$(abspath $<) bash tests/stdlib/make_docs.sh
