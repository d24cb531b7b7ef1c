# The runtime is small: only what runs for each chunk, cell or room is built for speed.
RUNTIME_KERNELS := runtime/draw/kernels_avx2.c runtime/draw/kernels_portable.c runtime/draw/fill.c
RUNTIME_OTHERS := $(filter-out $(RUNTIME_KERNELS),$(RUNTIME_SOURCES))
RUNTIME_HOT := $(RUNTIME_KERNELS) runtime/site/world.c runtime/engine/terrain.c runtime/plan/plan.c runtime/plan/ground.c \
    $(addprefix runtime/draw/,blast.c canvas.c chunk.c earthworks.c finish.c kernels_plain.c layer.c rewrite.c) \
    $(addprefix runtime/layout/,docking.c lottery.c rooms.c) runtime/vm/machine.c
$(call objects_of,$(filter-out $(RUNTIME_HOT),$(RUNTIME_SOURCES))): OPTIMISE := $(if $(filter -O2,$(CFLAGS)),-Os)

# The loops of the kernels are written for the vectoriser. Elsewhere, joining the fields of small
# boxes into vectors only stalls the loads that follow.
$(call objects_of,$(RUNTIME_KERNELS)): OPTIMISE := -ftree-vectorize -fno-trapping-math
$(call objects_of,$(RUNTIME_OTHERS)): OPTIMISE += -fno-tree-slp-vectorize -falign-functions=1
$(BUILD)/runtime/%.o: COMPILE += $(OPTIMISE) $(if $(SANITIZE),,-fno-asynchronous-unwind-tables)

# These take a tenth off GCC's code, and nothing off its speed here.
ifneq ($(shell $(CC) -v 2>&1 | grep '^gcc version'),)
$(BUILD)/runtime/%.o: COMPILE += -falign-jumps=1 -freorder-blocks-algorithm=simple -fno-thread-jumps
$(call objects_of,$(RUNTIME_OTHERS)): OPTIMISE += -fno-inline-functions -fno-tree-ch
endif

# On x86 the 128-bit kernels serve only processors without AVX2.
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
$(BUILD)/runtime/draw/kernels_portable.o: OPTIMISE := $(if $(filter -O2,$(CFLAGS)),-Os)
endif
