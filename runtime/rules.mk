# The loops of the kernels are written for the vectoriser.
$(BUILD)/runtime/draw/kernels_%.o: COMPILE += $(if $(filter -O0,$(CFLAGS)),,-O3) -fno-trapping-math
