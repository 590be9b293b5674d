# libFuzzer under ASan and UBSan, one target after another. Included by the Makefile.

FUZZ_TARGETS ?= request packed obj gltf snapshot journal simulation
FUZZ_SECONDS ?= 300
FUZZ_CC ?= clang
FUZZ = $(BUILD)/fuzz

.PHONY: fuzz fuzzer

$(OUT)/tests/fuzz/test_replay: $(addprefix $(OUT)/obj/tests/,codec/mesh/gltf_sample.o sim/firefight.o \
	host/worlds/rig.o)

$(OUT)/fuzzer: $(filter-out %/seeds.o %/test_replay.o,$(call objects,tests/fuzz tests/fuzz/libfuzzer)) \
		$(OUT)/obj/tests/codec/mesh/gltf_sample.o $$(EVERYTHING)
	$(call step,link) $(LINK) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

# Tracing comparisons guides a fuzzer through a parser, and anywhere else only slows it down.
$(addprefix $(OUT)/obj/service/codec/,packed/%.o mesh/gltf_%.o mesh/obj_%.o): \
	override CFLAGS += $(PARSER_CFLAGS)

fuzzer:
	@$(MAKE) $(SUBMAKE_FLAGS) $(FUZZ)/sanitized/fuzzer BUILD=$(FUZZ) SANITIZE=1 CC='$(FUZZ_CC)' \
		CFLAGS='-g -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp' \
		PARSER_CFLAGS=-fsanitize-coverage=trace-cmp

fuzz:
	@deploy/setup.sh build test fuzz
	@$(MAKE) $(SUBMAKE_FLAGS) $(OUT)/tests/fuzz/test_replay fuzzer
	@mkdir -p $(FUZZ)/corpus
	@FUZZ_FOLDER=$(FUZZ)/corpus tests/run.sh $(OUT)/tests/fuzz/test_replay
	@tests/fuzz/run.sh $(FUZZ) $(FUZZ_SECONDS) $(FUZZ_TARGETS)
