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

# `make fuzz-import` and `make fuzz-packs` need clang and libclang-rt-dev.
FUZZ_SECONDS ?= 120
FORMAT_FUZZ_SOURCES := $(filter-out compiler/formats/export/%,\
	$(call files_in,compiler/formats compiler/fmt compiler/support compiler/syntax,*.c)) \
	compiler/blocks/guess.c compiler/blocks/states.c \
	$(addprefix $(BUILD)/,grammar/parser.c grammar/scanner.c stdlib/library.c)

$(BUILD)/fuzz/import $(BUILD)/fuzz/packs: $(BUILD)/fuzz/%: tests/fuzz/fuzz_%.c $(FORMAT_FUZZ_SOURCES)
	@mkdir -p $(@D)
	clang -std=c11 $(INCLUDES) -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		$^ $(LIBS) -o $@

.PHONY: fuzz-import fuzz-packs
fuzz-import fuzz-packs: fuzz-%: $(BUILD)/fuzz/% $(BUILD)/structc
	STRUCTC=$(abspath $(BUILD)/structc) bash tests/formats/make_fuzz_seeds.sh $(BUILD)/fuzz
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=5 -artifact_prefix=$<- $<-corpus
