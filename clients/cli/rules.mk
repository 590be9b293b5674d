# The command line, included by the Makefile. It links the simulation for `arsenal check`, and
# the OpenAPI document for `mcp`.

all test-cli test-docs: $(OUT)/downrange

$(OUT)/downrange: $(call objects,$(call folders_in,clients/cli)) $(call layer,persist) \
		$(OUT)/embedded/proto/generated/openapi.o
	$(call step,link) $(LINK) -o $@ $^ -lassimp -lcsv -lcurl -ljansson -lzstd -lxxhash -lm -pthread

# The MCP server is tested with the official SDK.
test-cli test-programs: $(NODE_MODULES)
