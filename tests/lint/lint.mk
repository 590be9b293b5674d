# The linters, included by the Makefile. Each `lint-NAME` also runs alone.

sources = $(sort $(shell find proto service clients tests deploy -name node_modules -prune -o \
	-name '$(1)' -not -path 'proto/generated/*' -print))
C_SOURCES = $(call sources,*.c)
C_HEADERS = $(call sources,*.h)
# The benchmark's peers. They are only laid out, so that linting needs none of their libraries.
CXX_SOURCES = $(wildcard tests/speed/*.cpp)
LINTERS = $(addprefix lint-,format layers generated python javascript shell headers warnings tidy)
# A file is checked again when it, or any header, has changed.
stamps = $(patsubst %,$(BUILD)/lint/%.$(1),$(2))
ANY_HEADER := $(C_HEADERS) $(wildcard proto/generated/*.h)

.PHONY: $(LINTERS)

lint:
	@deploy/setup.sh build test lint node
	@$(MAKE) $(SUBMAKE_FLAGS) --keep-going --output-sync $(LINTERS)
	@echo 'lint: clean'

format:
	clang-format -i $(C_SOURCES) $(C_HEADERS) $(CXX_SOURCES)

lint-format:
	@clang-format --dry-run --Werror $(C_SOURCES) $(C_HEADERS) $(CXX_SOURCES)

lint-layers:
	@$(PYTHON) tests/lint/layers.py

lint-generated:
	@$(PYTHON) -m proto.generator --check

lint-python:
	@$(PYTHON) -m flake8 --max-line-length 100 $(call sources,*.py)
	@$(PYTHON) -m mypy --strict --no-error-summary --cache-dir $(BUILD)/lint/mypy \
		$(filter-out tests/%,$(call sources,*.py)) tests/coverage/by_folder.py tests/lint/layers.py \
		tests/speed/bsp2obj.py

lint-javascript: $(NODE_MODULES)
	@$(NODE_BIN)/eslint --config tests/lint/eslint.config.js --max-warnings 0 \
		$(call sources,*.js) $(call sources,*.mjs)
	@node tests/lint/api_types.js > tests/node_modules/downrange-api.d.ts
	@$(NODE_BIN)/tsc --project tests/lint

# Not one of LINTERS, since it takes long to install. No licence has been chosen.
.PHONY: lint-openapi
lint-openapi:
	@deploy/setup.sh node
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true npx --yes @redocly/cli@1.34 lint \
		--extends recommended-strict --skip-rule info-license proto/generated/openapi.json

lint-shell:
	@shellcheck .ci/run $(call sources,*.sh)

lint-headers: $(call stamps,alone,$(ANY_HEADER))

$(BUILD)/lint/%.alone: % $(ANY_HEADER)
	@echo '#include "$<"' | $(CC) $(FIXED_CFLAGS) -Werror -fsyntax-only -x c -
	@mkdir -p $(@D) && touch $@

# A whole optimised build, since some warnings come only from the optimiser. After `make WERROR=1`,
# `make lint WERROR=1` has nothing left to build.
STRICT = $(if $(WERROR),$(BUILD),$(BUILD)/lint/strict)
lint-warnings:
	@$(MAKE) --no-print-directory --silent all V=1 BUILD=$(STRICT) WERROR=1 \
		$(patsubst %.c,$(STRICT)/obj/%.o,$(filter clients/%,$(C_SOURCES)))

lint-tidy: $(call stamps,tidy,$(C_SOURCES))

# The analyzer's node limit keeps a file to about a second.
$(BUILD)/lint/%.tidy: % $(ANY_HEADER) .clang-tidy
	@clang-tidy --quiet $< -- $(FIXED_CFLAGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=12000
	@mkdir -p $(@D) && touch $@
