$(filter $(BUILD)/tests/layouts/%,$(TEST_PROGRAMS)): $(call objects_of,tests/layouts/guarantees.c tests/layouts/flood.c)
