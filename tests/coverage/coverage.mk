# Line coverage by folder. Included by the Makefile.

COVERAGE = $(BUILD)/coverage
COVERAGE_TESTS ?= base geom codec sim store host daemon

.PHONY: coverage

coverage:
	@deploy/setup.sh build test coverage
	@mkdir -p $(COVERAGE) && find $(COVERAGE) -name '*.gcda' -delete
	@$(MAKE) $(SUBMAKE_FLAGS) BUILD=$(COVERAGE) SANITIZE= \
		CFLAGS='-Og --coverage -fprofile-update=single' $(addprefix test-,$(COVERAGE_TESTS))
	@gcovr --root . --filter service/ --json-summary $(COVERAGE)/summary.json $(COVERAGE)/obj/service
	@$(PYTHON) tests/coverage/by_folder.py $(COVERAGE)/summary.json
