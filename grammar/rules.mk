GENERATED_OBJECTS += $(BUILD)/grammar/parser.o $(BUILD)/grammar/scanner.o
GENERATED_HEADERS += $(BUILD)/grammar/parser.h

# A release tarball has what flex and bison wrote, which serves until the grammar is edited.
GRAMMAR_OUTPUTS := $(addprefix $(BUILD)/grammar/,parser.c parser.h scanner.c)
GRAMMAR_CHECKSUM := $(shell cat grammar/parser.y grammar/scanner.l | cksum)

.PHONY: ship-grammar
ship-grammar: $(GRAMMAR_OUTPUTS)
	mkdir -p grammar/shipped
	for file in $(^F); do cp $(<D)/$$file grammar/shipped/$$file.in || exit; done
	echo '$(GRAMMAR_CHECKSUM)' > grammar/shipped/checksum

ifeq ($(file <grammar/shipped/checksum),$(GRAMMAR_CHECKSUM))
$(GRAMMAR_OUTPUTS): $(BUILD)/grammar/%: grammar/shipped/%.in
	@mkdir -p $(@D)
	cp $< $@
else
$(BUILD)/grammar/parser.c $(BUILD)/grammar/parser.h &: grammar/parser.y
	@mkdir -p $(@D)
	bison -Wall -Wcounterexamples $(WERROR) --header -o $(BUILD)/grammar/parser.c $<

$(BUILD)/grammar/scanner.c: grammar/scanner.l
	@mkdir -p $(@D)
	flex -o $@ $<
endif

$(BUILD)/grammar/%.o: $(BUILD)/grammar/%.c | $(GENERATED_HEADERS)
	$(COMPILE) -c $< -o $@

# Flex's own code has a variable named `source`.
$(BUILD)/grammar/scanner.o: WARNINGS += -Wno-shadow
