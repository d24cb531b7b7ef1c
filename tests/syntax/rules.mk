# `make fuzz-syntax` fuzzes the parser and the formatter. It needs clang and libclang-rt-dev.
FUZZ_SECONDS ?= 120

$(BUILD)/fuzz/syntax: tests/fuzz/fuzz_syntax.c $(BUILD)/grammar/parser.c $(BUILD)/grammar/scanner.c \
		$(wildcard $(addsuffix /*.[ch],compiler/fmt compiler/support compiler/syntax))
	@mkdir -p $@-corpus
	clang -std=c11 $(INCLUDES) -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		$(filter %.c,$^) $(LIBS) -o $@

.PHONY: fuzz-syntax
fuzz-syntax: $(BUILD)/fuzz/syntax
	split -l 8 tests/syntax/errors.txt $<-corpus/errors-
	cp tests/syntax/tour.txt $<-corpus/
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=5 -artifact_prefix=$<- $<-corpus
