# `make fuzz-RUN SECONDS=600` fuzzes under ASan and UBSan, and `make fuzz` does every run. They need
# clang and libclang-rt-dev. A run is named after its fuzz_*.c and, after a dot, its format. What it
# finds lands in build/fuzz/found/RUN; once that is mended, it belongs in tests/fuzz/found/RUN.
FUZZ_RUNS := syntax source bytecode $(addprefix packs.,jigsaw city tiles) \
    $(addprefix import.,nbt schem litematic schematic mcstructure mts vox)
SECONDS ?= 600
FUZZ_BUILD := build/fuzz
FUZZERS := $(addprefix $(BUILD)/tests/fuzz/fuzz_,$(sort $(basename $(FUZZ_RUNS))))

# Without libFuzzer, replay.c drives them.
FUZZ_DRIVER := $(if $(filter $(FUZZ_BUILD),$(BUILD)),-fsanitize=fuzzer,$(BUILD)/tests/fuzz/replay.o)
$(FUZZERS): %: %.o $(BUILD)/tests/fuzz/fuzzer.o $(filter %.o,$(FUZZ_DRIVER)) $(ARCHIVES)
	$(LINK) $^ $(filter-out %.o,$(FUZZ_DRIVER)) $(LIBS) -o $@
RANDOM_PROGRAMS := $(BUILD)/tests/fuzz/test_random_programs
run/tests/fuzz/test_replay.sh: $(FUZZERS) $(RANDOM_PROGRAMS)
$(RANDOM_PROGRAMS): $(BUILD)/tests/fuzz/random_program.o

.PHONY: fuzz fuzzers fuzz-setup $(addprefix fuzz-,$(FUZZ_RUNS))
fuzzers: $(FUZZERS)
fuzz-setup: $(BUILD)/structc $(RANDOM_PROGRAMS)
	$(MAKE) fuzzers BUILD=$(FUZZ_BUILD) CC=clang SANITIZE=address,undefined \
	    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link'
	STRUCTC=$(abspath $<) BUILD=$(BUILD) bash tests/fuzz/make_seeds.sh $(FUZZ_BUILD)/corpus

fuzz: $(addprefix fuzz-,$(FUZZ_RUNS))
$(addprefix fuzz-,$(FUZZ_RUNS)): fuzz-%: fuzz-setup
	@mkdir -p $(FUZZ_BUILD)/found/$*
	FUZZ_RUN=$* $(FUZZ_BUILD)/tests/fuzz/fuzz_$(basename $*) -max_total_time=$(SECONDS) -timeout=20 \
	    -fork=1 -ignore_crashes=1 -artifact_prefix=$(FUZZ_BUILD)/found/$*/ $(FUZZ_BUILD)/corpus/$*
	@! ls $(FUZZ_BUILD)/found/$* | grep -v ^slow-unit
