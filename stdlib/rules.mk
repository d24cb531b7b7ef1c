# Builds the library's .struct files into the compiler.

LIBRARY_FILES := $(call files_in,stdlib,*.struct)
GENERATED_OBJECTS += $(BUILD)/stdlib/library.o

# The folders are prerequisites so that removing or renaming a file is noticed.
$(BUILD)/stdlib/library.c: stdlib/embed.sh $(LIBRARY_FILES) $(sort $(dir $(LIBRARY_FILES)))
	@mkdir -p $(@D)
	sh stdlib/embed.sh $(LIBRARY_FILES) > $@

$(BUILD)/stdlib/library.o: $(BUILD)/stdlib/library.c
	$(COMPILE) -c $< -o $@
