# The loops of the kernels are written for the vectoriser.
$(BUILD)/runtime/draw/kernels_%.o: COMPILE += $(if $(filter -O0,$(CFLAGS)),,-O3) -fno-trapping-math

# Elsewhere, joining the fields of small boxes into vectors only stalls the loads that follow.
$(call objects_of,$(filter-out runtime/draw/kernels_%,$(RUNTIME_SOURCES))): COMPILE += -fno-tree-slp-vectorize
