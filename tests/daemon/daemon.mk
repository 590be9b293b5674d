# The long tests of the real daemon, and its sample files. Included by the Makefile.

.PHONY: test-soak soak-crashes samples

test-soak: soak-crashes

soak-crashes: $(OUT)/downranged
	CRASH_CYCLES=100 DOWNRANGED=$(abspath $<) $(PYTHON) tests/daemon/test_crashes.py

samples: $(OUT)/downranged
	DOWNRANGED=$(abspath $<) $(PYTHON) tests/daemon/make_samples.py
