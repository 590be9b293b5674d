# `make test-glibc`: libdownrange by its CMake file against glibc 2.17 and OpenSSL 1.1.1, as old as
# an engine's toolchain may be. Included by the Makefile.

.PHONY: test-glibc

test-glibc:
	@deploy/setup.sh build test compilers cmake
	@$(MAKE) $(SUBMAKE_FLAGS) $(OUT)/downranged $(BUILD)/glibc/conda-meta/history
	@OLD_SYSTEM=$(abspath $(BUILD))/glibc tests/run.sh --build $(OUT) tests/c_client/old_glibc.py

$(BUILD)/glibc/conda-meta/history:
	$(call from_conda,sysroot_linux-64=2.17 openssl=1.1.1)
