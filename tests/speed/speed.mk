# The benchmark, included by the Makefile. proto/docs/performance.md describes it.

SPEED_OBJECTS = $(call objects,tests/speed)

.PHONY: bench

bench:
	@$(MAKE) $(SUBMAKE_FLAGS) $(OUT)/speed $(OUT)/downranged
	@$(OUT)/speed --daemon $(OUT)/downranged --json $(BUILD)/bench.json \
		$(if $(LEVEL),--level '$(LEVEL)') $(ARGS)

$(OUT)/speed: $(SPEED_OBJECTS) $(LAYER_sim) $(OUT)/libdownrange.a
	$(call step,link) $(LINK) -o $@ $^ $(LDLIBS)
