# Included by the Makefile.

$(OUT)/tests/store/test_allocations: LDLIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
