BUILD ?= build
CFLAGS ?= -O2 -g
# The same bits on every machine: no fused multiply-add, and no fast-math.
FIXED_CFLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -I. -pthread -ffp-contract=off -fno-math-errno \
	-Wall -Wextra -Wconversion
LDLIBS = -ljansson -lmicrohttpd -lnng -lxxhash -lm -pthread

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(addsuffix /*.c,$(1))))
BASE = $(call objects,proto/generated service/base)
GEOM = $(BASE) $(call objects,service/geom)
SIM = $(GEOM) $(call objects,service/sim service/codec)
ALL = $(SIM) $(call objects,service/store service/host service/api service/net)

all: $(BUILD)/downranged

$(BUILD)/downranged: $(ALL) $(call objects,service)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(FIXED_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
