# The benchmark, included by the Makefile. proto/docs/performance.md describes it.

JOLT ?= $(BUILD)/jolt
# Those that find_peers.sh found.
PEERS = $(shell cat $(OUT)/peers 2>/dev/null)

PEER_FLAGS_jolt = -isystem $(JOLT)/include -fno-rtti -fno-exceptions -ffp-contract=off \
	-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c $(addprefix -DJPH_,SHARED_LIBRARY OBJECT_STREAM \
	CROSS_PLATFORM_DETERMINISTIC USE_AVX2 USE_AVX USE_SSE4_1 USE_SSE4_2 USE_LZCNT USE_TZCNT USE_F16C)
PEER_LIBS_jolt = -L$(JOLT)/lib -Wl,-rpath,$(abspath $(JOLT))/lib -lJolt
PEER_LIBS_embree = -lembree3
PEER_FLAGS_bullet = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags bullet))
PEER_LIBS_bullet = $(shell pkg-config --libs bullet)

.PHONY: bench

bench:
	@deploy/setup.sh build >&2
	@deploy/setup.sh bench >&2 || echo 'bench: going on with the peers that are here' >&2
	@CXX='$(CXX)' tests/speed/find_peers.sh '$(JOLT)' $(OUT)/peers >&2
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(OUT)/speed $(OUT)/downranged >&2
	@$(OUT)/speed --daemon $(OUT)/downranged --json $(BUILD)/bench.json \
		$(if $(LEVEL),--level '$(LEVEL)') $(ARGS)

$(OUT)/speed: $(call objects,tests/speed) $(PEERS:%=$(OUT)/obj/tests/speed/peer_%.o) $(call layer,persist) \
		$(addprefix $(OUT)/obj/service/net/nng/nng_,repairs.o wakeups.o) $(OUT)/libdownrange.a \
		$(wildcard $(OUT)/peers)
	$(call step,link) $(LINK) -o $@ $(filter %.o %.a,$^) \
		$(foreach peer,$(PEERS),$(PEER_LIBS_$(peer))) $(if $(PEERS),-lstdc++) $(LDLIBS)

$(OUT)/obj/tests/speed/peer_%.o: tests/speed/peer_%.cpp tests/speed/peer.h $(OUT)/peers
	$(call step,c++) $(CXX) -std=c++17 -O3 -DNDEBUG -I. -Wall -Wextra -Wconversion \
		$(PEER_FLAGS_$*) -c -o $@ $<
