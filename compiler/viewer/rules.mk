# Builds the viewer's page into the compiler.
PACKAGES += libmicrohttpd-dev
LIBS += -lmicrohttpd
GENERATED_OBJECTS += $(BUILD)/compiler/viewer/page_text.o

# The folder is a prerequisite so that removing or renaming a file is noticed.
$(BUILD)/compiler/viewer/page_text.c: compiler/viewer/embed.sh compiler/viewer/page \
		$(wildcard compiler/viewer/page/*)
	@mkdir -p $(@D)
	sh $< compiler/viewer/page > $@

$(BUILD)/compiler/viewer/page_text.o: $(BUILD)/compiler/viewer/page_text.c
	$(COMPILE) -c $< -o $@
