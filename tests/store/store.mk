# Included by the Makefile.

$(OUT)/tests/store/test_allocations: LDLIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
$(OUT)/tests/store/test_allocations: $(OUT)/obj/tests/codec/gltf_sample.o
