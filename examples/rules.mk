# The example engine links the runtime alone, as a real one would.
$(BUILD)/examples/engine: $(BUILD)/examples/engine.o $(BUILD)/libstructvm.a
	$(LINK) $^ -lz -o $@

run/tests/cli/test_engine.sh: $(BUILD)/examples/engine

demo: $(BUILD)/structc
	$< build examples/pack.struct -o $(BUILD)/pack.sbc
	$< world $(BUILD)/pack.sbc --area -256,-256,255,255 --seed 1 -o $(BUILD)/demo.png
	@echo "Wrote $(BUILD)/demo.png"
