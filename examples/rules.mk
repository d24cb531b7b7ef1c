# The example engine links the runtime alone, as a real one would.
$(BUILD)/examples/engine: $(BUILD)/examples/engine.o $(BUILD)/libstructvm.a
	$(LINK) $^ -lz -o $@

run/tests/cli/test_engine.sh: $(BUILD)/examples/engine

demo: $(BUILD)/structc
	$< build examples/keep.struct -o $(BUILD)/keep.sbc
	$< world $(BUILD)/keep.sbc --area -200,-200,199,199 --seed 10 -o $(BUILD)/demo.png
	@echo "Wrote $(BUILD)/demo.png"
