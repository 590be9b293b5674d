# make             build the daemon
# make run         build it and serve; ARGS are its flags
# make demo        install what is missing, build, play a short scene, and on a terminal stay up
# make install     copy it all under DESTDIR and PREFIX; make uninstall takes it away
# make deb         build the Debian package
# make test        install what is missing, and run every test, plain and under the sanitizers
# make test-NAME   run tests/NAME alone, as in test-cluster or test-monitoring; add SANITIZE=1 for the sanitizers
# make test-portable  check the pinned hash with gcc and clang, and on arm64 under qemu
# make test-gym    test the Gymnasium environments; GYM_PYTHON is a Python that has Gymnasium
# make test-windows  test the C client under Wine; test-glibc on glibc 2.17; test-dotnet the C# one on .NET
# make test-godot  run the add-on in Godot 4; GODOT names one, or it gets one itself
# make test-ui     drive the inspector in Chromium; make screenshot retakes its picture
# make test-packages   install from a clone and from the package, and lint the package
# make test-manifests  validate the Kubernetes and compose files
# make test-soak   kill a loaded daemon 100 times, then crowd it under the sanitizers
# make coverage    print line coverage by folder; sim and geom need 90%
# make fuzz        fuzz each parser and the simulation; FUZZ_SECONDS each, FUZZ_TARGETS picks some
# make samples     rewrite this sim_version's sample of each stored format
# make bench       measure speed and memory against the targets; LEVEL is a mesh, ARGS picks scenes
# make bench-NAME  build and run tests/bench/NAME.c; ARGS are its arguments
# make generate    rewrite proto/generated and the reference from proto/schema
# make lint        run every linter; make format lays out the C
# make lint-openapi    check openapi.json with Redocly
# make clean

BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3

# The same bits on every machine: no fused multiply-add, and no fast-math.
FIXED_CFLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -I. -pthread -ffp-contract=off -fno-math-errno \
	-Wall -Wextra -Wconversion
# Before 1.6 nng is linked statically, so that service/net/nng/nng_*.c can get between its own
# functions however its shared library was built.
NNG_IS_OLD := $(shell echo 'NNG_MAJOR_VERSION.NNG_MINOR_VERSION' | \
	$(CC) $(CPPFLAGS) -E -P -include nng/nng.h - 2>/dev/null | tail -n 1 | grep -x '1 *\. *[0-5]')
NNG_WRAPPED = nng_stream_recv nng_stream_send nni_list_first nni_cv_wait nni_cv_wake1
NNG_REPAIRED = $(foreach name,$(NNG_WRAPPED),-Xlinker --wrap=$(name)) -l:libnng.a
LDLIBS = -ljansson -lmicrohttpd $(if $(NNG_IS_OLD),$(NNG_REPAIRED),-lnng) -lzstd -lxxhash -lgnutls -lsystemd -lm -pthread
CHECK_LIBS = $(shell pkg-config --libs check)

# A sanitized build has a folder of its own, so that its objects never mix with the plain ones.
ifdef SANITIZE
OUT = $(BUILD)/sanitized
VARIANT_CFLAGS = -O1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all
else
OUT = $(BUILD)
endif

COMPILE = $(CC) $(FIXED_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(VARIANT_CFLAGS)
LINK = $(CC) $(CFLAGS) $(VARIANT_CFLAGS) $(LDFLAGS)
is_plain = $(if $(SANITIZE),,yes)
# A test's own file builds twice as fast unoptimised, and sweeps are 4% faster at -O3. WERROR=1 makes a
# warning in the source an error.
flags_for_file = $(if $(filter test_%,$(<F)),-O0) \
	$(if $(and $(filter service/geom/%,$<),$(filter -O2,$(CFLAGS)),$(is_plain)),-O3) \
	$(if $(and $(WERROR),$(is_plain),$(filter-out tests/%,$<)),-Werror)
# Uses every core, unless the caller chose a number.
SUBMAKE_FLAGS = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
# Prints one short line a step; V=1 prints the commands.
step = $(if $(V),,@echo '  $(1) $(patsubst $(BUILD)/%,%,$@)';) mkdir -p $(@D);

.PHONY: all run demo test test-programs generate lint format clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(OUT)/downranged

# ---- Layers: service/layers has the folders in order.

FOLDERS := $(shell sed -n 's/^\([a-z][^ ]*\).*/\1/p' service/layers)
objects = $(patsubst %.c,$(OUT)/obj/%.o,$(wildcard $(addsuffix /*.c,$(1))))
folders_in = $(filter $(1) $(1)/%,$(FOLDERS))
# The words of a list, as far as the given one.
as_far_as = $(firstword $(2)) \
	$(if $(filter-out $(1),$(firstword $(2))),$(call as_far_as,$(1),$(wordlist 2,999,$(2))))

EMBEDDED_service/persist = service/persist/standard_arsenal
EMBEDDED_service/api = proto/generated/openapi page_files
EMBEDDED_service/demo = service/demo/range

# What a layer of the service links: itself, and all that it may use.
layer = $(foreach folder,$(call as_far_as,$(lastword $(call folders_in,service/$(1))),$(FOLDERS)), \
	$(call objects,$(folder)) $(EMBEDDED_$(folder):%=$(OUT)/embedded/%.o))
EVERYTHING := $(call layer,net)

$(OUT)/downranged:  $(EVERYTHING) $(OUT)/obj/service/main.o
	$(call step,link) $(LINK) -o $@ $^ $(LDLIBS)

$(OUT)/obj/%.o: %.c Makefile
	$(call step,cc) $(COMPILE) $(flags_for_file) -MMD -MP -c -o $@ $<

# NAME.json becomes the bytes `NAME_json`, with a NUL after them, and `NAME_json_size`.
embed = $(call step,embed) { \
	echo '\#include <stddef.h>'; \
	echo 'const unsigned char $(subst .,_,$(<F))[] = {'; \
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; \
	echo '0};'; \
	echo 'const size_t $(subst .,_,$(<F))_size = sizeof $(subst .,_,$(<F)) - 1;'; \
	} > $@

$(OUT)/embedded/%.c: %.json
	$(embed)

$(OUT)/embedded/%.c: %.obj
	$(embed)

$(OUT)/embedded/%.o: $(OUT)/embedded/%.c
	$(call step,cc) $(COMPILE) -c -o $@ $<

-include $(shell find $(OUT)/obj -name '*.d' 2>/dev/null)

# ---- Running

run: $(OUT)/downranged
	$(OUT)/downranged $(ARGS)

demo:
	@deploy/setup.sh build demo
	@$(MAKE) $(SUBMAKE_FLAGS) $(OUT)/downranged
	@clients/demo/run.sh $(OUT)

# ---- Tests: those of the lowest layers link no more than they use; any other gets everything.

LINKS_base := $(call layer,base)
LINKS_geom := $(call layer,geom)
LINKS_codec := $(call layer,codec)
LINKS_sim := $(call layer,persist)

top_of = $(firstword $(subst /, ,$(1)))
programs = $(patsubst %.c,$(2)/%,$(wildcard tests/$(1)/test_*.c tests/$(1)/*/test_*.c))
scripts = $(wildcard tests/$(1)/test_*.py)
helpers = $(foreach o,$(call objects,$(addprefix tests/,$(sort support $(1) $(call top_of,$(1))))), \
	$(if $(filter test_%,$(notdir $o)),,$o))
daemon_for = $(if $(LINKS_$(call top_of,$(1)))$(filter proto lint,$(1)),,$(OUT)/downranged)

$(OUT)/tests/%: $(OUT)/obj/tests/%.o $$(call helpers,$$(*D)) \
		$$(or $$(LINKS_$$(call top_of,$$*)),$$(EVERYTHING))
	$(call step,link) $(LINK) -o $@ $^ $(CHECK_LIBS) $(LDLIBS)

$(OUT)/tests/host/worlds/test_recovery: $(OUT)/obj/tests/sim/firefight.o

test-programs: all $(call programs,*,$(OUT))

# This one only asks what is saved, and takes minutes when sanitized. test_saved runs the same code.
PLAIN_ONLY = %/tests/sim/save/test_coverage

test:
	@deploy/setup.sh build test node
	@$(MAKE) $(SUBMAKE_FLAGS) test-programs SANITIZE=
	@$(MAKE) $(SUBMAKE_FLAGS) test-programs SANITIZE=1
	@tests/run.sh --build $(BUILD)/sanitized $(filter-out $(PLAIN_ONLY),$(call programs,*,$(BUILD)/sanitized)) \
		$(call scripts,daemon) $(call scripts,cli) --build $(BUILD) $(call programs,*,$(BUILD)) $(call scripts,*)

test-%: $$(call programs,$$*,$(OUT)) $$(call daemon_for,$$*)
	@tests/run.sh --build $(OUT) $(call programs,$*,$(OUT)) $(call scripts,$*)

$(OUT)/bench/%: $(OUT)/obj/tests/bench/%.o $(EVERYTHING)
	$(call step,link) $(LINK) -o $@ $^ $(LDLIBS)

$(OUT)/bench/lanes: $(OUT)/obj/tests/sim/skirmish.o
$(OUT)/bench/movement: $(addprefix $(OUT)/obj/tests/speed/,measure.o stage.o town.o)

bench-%: $(OUT)/bench/%
	$< $(ARGS)

# ---- Upkeep

generate:
	$(PYTHON) -m proto.generator

clean:
	rm -rf $(BUILD)

include service/inspector/inspector.mk tests/node.mk $(wildcard tests/*/*.mk) deploy/install.mk

# A client's rules.mk hooks in with prerequisites (`all: ...`, `test-programs: ...`, `test-NAME: ...`)
# and with `LINTERS += lint-NAME`.
include $(wildcard clients/*/rules.mk)
