$(BUILD)/tests/scripts/test_scripts: $(BUILD)/tests/scripts/claims.o

PRINT_REFERENCE := $(BUILD)/tests/scripts/print_reference
$(PRINT_REFERENCE): %: %.o $(ARCHIVES)
	$(LINK) $^ $(LIBS) -o $@

.PHONY: reference-docs test-reference
docs: reference-docs
reference-docs: $(PRINT_REFERENCE)
	$< > docs/reference.md
test: test-reference
test-reference: $(PRINT_REFERENCE)
	$< | diff docs/reference.md - || { echo "docs/reference.md is out of date: run make docs"; exit 1; }
