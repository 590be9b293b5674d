# Included by the Makefile.

$(OUT)/tests/host/worlds/test_allocations: LDLIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
$(OUT)/tests/host/worlds/test_allocations: $(OUT)/obj/tests/codec/mesh/gltf_sample.o
