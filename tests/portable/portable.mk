# One pinned hash for every compiler, optimisation level, thread count and CPU. Included by the Makefile.

PORTABLE = $(BUILD)/portable
PORTABLE_SOURCES = tests/portable/play_script.c $(wildcard proto/generated/messages.c service/base/*.c \
	service/geom/*.c service/sim/*.c service/sim/*/*.c service/persist/world_hash.c \
	service/codec/tagged/tagged_*.c)
NATIVE_VARIANTS = gcc-O0 gcc-O2 clang-O0 clang-O2

PORTABLE_CC_gcc = gcc
PORTABLE_CC_clang = clang
PORTABLE_CC_arm64 = aarch64-linux-gnu-gcc -static
PORTABLE_RUN_arm64 = qemu-aarch64
compiler_of = $(firstword $(subst -, ,$(1)))

.PHONY: test-portable test-portable-native pin-hash

$(PORTABLE)/write_script: $(addprefix $(OUT)/obj/tests/,portable/write_script.o sim/firefight.o sim/romp.o sim/carnival.o) \
		$(call layer,persist)
	$(call step,link) $(LINK) -o $@ $^ $(LDLIBS)

$(PORTABLE)/script: $(PORTABLE)/write_script
	$(call step,write) $< > $@

$(PORTABLE)/script-driven $(PORTABLE)/script-carnival: $(PORTABLE)/script-%: $(PORTABLE)/write_script
	$(call step,write) $< $* > $@

# xxHash is compiled in from its header, so that the cross build needs no arm64 library.
$(PORTABLE)/play-%: $(PORTABLE_SOURCES) $(wildcard proto/*.h proto/generated/*.h service/*/*.h service/*/*/*.h)
	$(call step,cc) $(PORTABLE_CC_$(call compiler_of,$*)) $(FIXED_CFLAGS) -$(lastword $(subst -, ,$*)) \
		-DXXH_INLINE_ALL -idirafter /usr/include -o $@ $(PORTABLE_SOURCES) -lm

portable-%: $(PORTABLE)/play-% $(PORTABLE)/script $(PORTABLE)/script-driven $(PORTABLE)/script-carnival
	@for kind in '' -driven -carnival; do for threads in 1 3; do \
		got=$$($(PORTABLE_RUN_$(call compiler_of,$*)) $< $$threads < $(PORTABLE)/script$$kind | uniq -c | xargs); \
		[ "$$got" = "$$threads $$(cat tests/portable/pinned$$kind)" ] || { \
			echo "FAIL $*, $$threads threads: $$got"; echo "pinned: $$(cat tests/portable/pinned$$kind)"; exit 1; }; \
	done; done; echo 'ok   the pinned hashes hold for $*'

test-portable-native:
	@deploy/setup.sh build compilers
	@$(MAKE) $(SUBMAKE_FLAGS) $(addprefix portable-,$(NATIVE_VARIANTS))

test-portable: test-portable-native
	@deploy/setup.sh cross
	@$(MAKE) $(SUBMAKE_FLAGS) portable-arm64-O2

# For a change to a script or the standard arsenal, or one that raises SIM_VERSION.
pin-hash: $(PORTABLE)/play-gcc-O2 $(PORTABLE)/script $(PORTABLE)/script-driven $(PORTABLE)/script-carnival
	$< 1 < $(PORTABLE)/script-carnival > tests/portable/pinned-carnival
	$< 1 < $(PORTABLE)/script > tests/portable/pinned
	$< 1 < $(PORTABLE)/script-driven > tests/portable/pinned-driven
