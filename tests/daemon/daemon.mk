# The long tests of the real daemon, and its sample files. Included by the Makefile.

.PHONY: test-soak soak-crashes soak-threads soak-leaks samples measure-durability

SOAK_SECONDS ?= 30
soak = SOAK_SECONDS=$(SOAK_SECONDS) DOWNRANGED=$(abspath $(1)/downranged) $(PYTHON) tests/daemon/test_soak.py

test-soak: soak-crashes soak-threads soak-leaks

soak-threads:
	@$(MAKE) $(SUBMAKE_FLAGS) BUILD=$(BUILD)/threads SANITIZE= CFLAGS='-O0 -g1 -fsanitize=thread' \
		$(BUILD)/threads/downranged
	$(call soak,$(BUILD)/threads)

soak-leaks:
	@$(MAKE) $(SUBMAKE_FLAGS) SANITIZE=1 $(BUILD)/sanitized/downranged
	$(call soak,$(BUILD)/sanitized)

soak-crashes: $(OUT)/downranged
	CRASH_CYCLES=100 DOWNRANGED=$(abspath $<) $(PYTHON) tests/daemon/test_crashes.py

measure-durability: $(OUT)/downranged
	DOWNRANGED=$(abspath $<) $(PYTHON) tests/daemon/measure_durability.py $(ARGS)

samples: $(OUT)/downranged
	DOWNRANGED=$(abspath $<) $(PYTHON) tests/daemon/make_samples.py
