# The runtime is small: what runs once for a program or an instance is built for size.
RUNTIME_KERNELS := $(call files_in,runtime/draw,kernels_*.c)
RUNTIME_COLD := $(call files_in,runtime/bytecode,verify.c) runtime/site/generator.c runtime/site/instance.c \
    runtime/vm/trace.c runtime/vm/passes.c runtime/vm/candidate.c runtime/layout/layout.c \
    runtime/layout/plots.c runtime/layout/trails.c runtime/layout/growth.c
$(call objects_of,$(RUNTIME_COLD)): OPTIMISE := $(if $(filter -O2,$(CFLAGS)),-Os)

# The loops of the kernels are written for the vectoriser. Elsewhere, joining the fields of small
# boxes into vectors only stalls the loads that follow.
$(call objects_of,$(RUNTIME_KERNELS)): OPTIMISE := -ftree-vectorize -fno-trapping-math
$(call objects_of,$(filter-out $(RUNTIME_KERNELS),$(RUNTIME_SOURCES))): OPTIMISE += -fno-tree-slp-vectorize
$(BUILD)/runtime/%.o: COMPILE += $(OPTIMISE)
