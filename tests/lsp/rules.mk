PACKAGES += neovim

run/tests/lsp/test_grammar.sh: tests/node_modules/.installed

.PHONY: bench-lsp lint-lsp-scripts
bench: bench-lsp
bench-lsp: $(BUILD)/structc
	STRUCTC=$(abspath $<) node tests/lsp/bench.mjs

lint: lint-lsp-scripts
lint-lsp-scripts:
	luacheck --quiet tests/lsp --globals vim
