GENERATED_OBJECTS += $(BUILD)/grammar/parser.o $(BUILD)/grammar/scanner.o
GENERATED_HEADERS += $(BUILD)/grammar/parser.h

$(BUILD)/grammar/parser.c $(BUILD)/grammar/parser.h &: grammar/parser.y
	@mkdir -p $(@D)
	bison -Wall -Wcounterexamples $(WERROR) --header -o $(BUILD)/grammar/parser.c $<

$(BUILD)/grammar/scanner.c: grammar/scanner.l
	@mkdir -p $(@D)
	flex -o $@ $<

$(BUILD)/grammar/%.o: $(BUILD)/grammar/%.c | $(GENERATED_HEADERS)
	$(COMPILE) -c $< -o $@

# Flex's own code has a variable named `source`.
$(BUILD)/grammar/scanner.o: WARNINGS += -Wno-shadow
