# `make test-dotnet`: all that `make test` runs of C# under Mono, on current .NET. DOTNET_ROOT names
# an SDK; otherwise it gets one from conda-forge. Included by the Makefile.

DOTNET = $(or $(DOTNET_ROOT),$(abspath $(BUILD))/dotnet/lib/dotnet)

.PHONY: test-dotnet dotnet-programs

test-dotnet:
	@deploy/setup.sh build test
	@$(MAKE) $(SUBMAKE_FLAGS) dotnet-programs
	@DOWNRANGE_DOTNET='$(DOTNET)' tests/run.sh --build $(OUT) $(call scripts,csharp) \
		$(addsuffix /test_clients.py,tests/secure_clients tests/client_recovery tests/cluster)

dotnet-programs: all $(OUT)/c_probe $(OUT)/c_player $(if $(DOTNET_ROOT),,$(BUILD)/dotnet/conda-meta/history)

$(BUILD)/dotnet/conda-meta/history:
	$(call from_conda,dotnet-sdk)
