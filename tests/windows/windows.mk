# `make test-windows`: libdownrange built for Windows by its CMake file, and its tests under Wine.
# Included by the Makefile.

WINDOWS = $(abspath $(BUILD))/windows
MINGW = x86_64-w64-mingw32-gcc -std=c11 -I. -Itests/windows/include -O1 -Wall -Wextra -Werror -static
WINDOWS_TESTS = $(basename $(notdir $(wildcard tests/c_client/test_*.c)))
WINDOWS_HELPERS = tests/windows/harness.c tests/c_client/duel.c tests/c_client/proxy.c
WINDOWS_OPENSSL = $(WINDOWS)/openssl/Library
LIBDOWNRANGE_SOURCES = $(wildcard clients/c/CMakeLists.txt clients/c/*/*.[ch] clients/c/include/*/*.h \
	proto/*.h)
WINDOWS_TEST_SOURCES = $(wildcard tests/c_client/*.h tests/windows/include/*.h) $(WINDOWS_HELPERS)

.PHONY: test-windows windows-programs

test-windows:
	@deploy/setup.sh build windows
	@$(MAKE) $(SUBMAKE_FLAGS) windows-programs
	@DOWNRANGED=$(abspath $(OUT))/downranged $(PYTHON) tests/windows/under_wine.py --verbose

# Two of the tests call the library's insides, which a DLL does not export.
windows-programs: $(OUT)/downranged $(WINDOWS)/mingw-dll/built $(WINDOWS)/mingw/player.exe \
	$(WINDOWS_TESTS:%=$(WINDOWS)/mingw/%.exe) \
	$(patsubst %,$(WINDOWS)/clang-cl/%.exe,$(filter-out test_golden test_epochs,$(WINDOWS_TESTS))) \
	$$(if $$(shell command -v micromamba),$(WINDOWS)/tls/probe.exe)

CMAKE_mingw = --toolchain $(abspath tests/windows/mingw.cmake)
CMAKE_mingw-dll = $(CMAKE_mingw) -DBUILD_SHARED_LIBS=ON
CMAKE_clang-cl = --toolchain $(abspath tests/windows/clang-cl.cmake) -DBUILD_SHARED_LIBS=ON
CMAKE_tls = $(CMAKE_mingw) -DDOWNRANGE_TLS=ON -DOPENSSL_ROOT_DIR=$(WINDOWS_OPENSSL)
# With no start-up code, clang-cl cannot link the example.
CMAKE_BUILD_clang-cl = --target downrange

$(WINDOWS)/%/built: $(LIBDOWNRANGE_SOURCES) $(wildcard tests/windows/*.cmake)
	$(call step,cmake) unset CC CFLAGS LDFLAGS MAKEFLAGS; \
		{ cmake -S clients/c -B $(@D) -DCMAKE_BUILD_TYPE=Release $(CMAKE_$*) && \
		cmake --build $(@D) $(CMAKE_BUILD_$*); } > $(@D)/log && touch $@ || { cat $(@D)/log; false; }

$(WINDOWS)/tls/built: $(WINDOWS)/openssl/conda-meta/history
$(WINDOWS)/openssl/conda-meta/history:
	$(call from_conda,--platform win-64 --no-deps openssl=3)

$(WINDOWS)/mingw/test_%.exe: tests/c_client/test_%.c $(WINDOWS_TEST_SOURCES) $(WINDOWS)/mingw/built
	$(call step,link) $(MINGW) -o $@ $< $(WINDOWS_HELPERS) tests/support/golden.c $(@D)/libdownrange.a \
		-lws2_32 -lbcrypt -pthread

$(WINDOWS)/clang-cl/test_%.exe: tests/c_client/test_%.c $(WINDOWS_TEST_SOURCES) $(WINDOWS)/clang-cl/built
	$(call step,link) $(MINGW) -o $@ $< $(WINDOWS_HELPERS) $(@D)/downrange.dll -lws2_32 -pthread

$(WINDOWS)/mingw/player.exe: tests/cluster/player.c $(WINDOWS)/mingw/built
	$(call step,link) $(MINGW) -o $@ $< $(@D)/libdownrange.a -lws2_32 -lbcrypt

$(WINDOWS)/tls/probe.exe: tests/secure_clients/probe.c $(WINDOWS)/tls/built
	$(call step,link) cp $(WINDOWS_OPENSSL)/bin/lib*.dll $(@D) && \
		$(MINGW) -o $@ $< $(@D)/libdownrange.a $(WINDOWS_OPENSSL)/lib/*.lib -lws2_32 -lbcrypt
