# Line coverage by folder. Included by the Makefile.

COVERAGE = $(BUILD)/coverage
COVERAGE_TESTS ?= base geom codec sim store host api daemon

.PHONY: coverage

# A thread that is still running at an exit can leave a negative count of a branch, hence the leniency.
coverage:
	@deploy/setup.sh build test coverage
	@mkdir -p $(COVERAGE) && find $(COVERAGE) -name '*.gcda' -delete
	@$(MAKE) $(SUBMAKE_FLAGS) BUILD=$(COVERAGE) SANITIZE= \
		CFLAGS='-Og --coverage -fprofile-update=prefer-atomic' $(addprefix test-,$(COVERAGE_TESTS))
	@gcovr --gcov-ignore-parse-errors --root . --filter service/ \
		--json-summary $(COVERAGE)/summary.json $(COVERAGE)/obj/service
	@$(PYTHON) tests/coverage/by_folder.py $(COVERAGE)/summary.json
