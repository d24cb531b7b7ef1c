$(BUILD)/tests/scripts/test_scripts: $(BUILD)/tests/scripts/claims.o
