# make test-threads    generators on several threads, under ThreadSanitizer
# make coverage        which lines of runtime/ and compiler/ the tests run; it needs gcovr

PACKAGES += strace

.PHONY: test-threads coverage coverage-runs coverage-report
test-threads:
	$(MAKE) SANITIZE=thread BUILD=build/thread run/build/thread/tests/faults/test_threads

# The tests of installing and of Luanti run libraries that they build themselves.
coverage-runs: $(filter-out run/tests/install/% run/tests/luanti/%,\
	$(addprefix run/,$(TEST_PROGRAMS) $(TEST_SCRIPTS)))
COVERED := build/coverage
coverage:
	$(call install_missing,gcovr)
	@mkdir -p $(COVERED) && find $(COVERED) -name '*.gcda' -delete
	$(MAKE) BUILD=$(COVERED) CFLAGS='-Og --coverage' coverage-runs
	$(MAKE) coverage-report
coverage-report:
	gcovr --root . --gcov-ignore-parse-errors -j $(JOBS) --json $(COVERED)/lines.json \
		$(COVERED)/runtime $(COVERED)/compiler
	@for part in runtime compiler; do \
	    gcovr --add-tracefile $(COVERED)/lines.json --filter $$part/ --output $(COVERED)/$$part.txt && \
	    awk -v part=$$part -v list=$(COVERED)/$$part.txt '/^TOTAL/ { \
	        printf "%s/: %.1f%% of %d lines; the rest are listed in %s\n", part, 100 * $$3 / $$2, $$2, list }' \
	        $(COVERED)/$$part.txt || exit 1; \
	done

# Scratch memory seldom reaches the allocator, so this test stands between it and its users.
$(BUILD)/tests/faults/test_memory: $(call objects_of,$(RUNTIME_SOURCES))
$(BUILD)/tests/faults/test_memory: private LDFLAGS += -Wl,--wrap=scratch_take,--wrap=scratch_zeroed

# The whole runtime, with the loader as it is built without zlib.
$(BUILD)/tests/faults/test_no_zlib: $(BUILD)/tests/faults/bare_load.o \
	$(call objects_of,$(filter-out runtime/bytecode/load.c,$(RUNTIME_SOURCES)))
$(BUILD)/tests/faults/bare_load.o: runtime/bytecode/load.c
	@mkdir -p $(@D)
	$(COMPILE) -DSTVM_NO_ZLIB -c $< -o $@
