# `make bench`. ONLY="drawing layouts" picks parts of it.
$(BUILD)/tests/bench/bench: $(call objects_of,$(call files_in,tests/bench,*.c)) $(BUILD)/tests/libsupport.a $(ARCHIVES)
	$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(LIBS) -o $@

.PHONY: bench-core
bench-core: $(BUILD)/tests/bench/bench $(BUILD)/structc
	STRUCTC=$(BUILD)/structc $< $(ONLY)
bench: bench-core
