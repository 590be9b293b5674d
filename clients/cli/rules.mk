# The command line, included by the Makefile. It links the simulation for `arsenal check`.

all test-cli test-docs: $(OUT)/downrange

$(OUT)/downrange: $(call objects,clients/cli) $(LAYER_sim)
	$(call step,link) $(LINK) -o $@ $^ -lcurl -ljansson -lxxhash -lm -pthread
