# The inspector in a real browser. Included by the Makefile.

.PHONY: test-ui ui-ready screenshot

ui-ready:
	@deploy/setup.sh build node ui
	@$(MAKE) $(SUBMAKE_FLAGS) $(OUT)/downranged $(NODE_MODULES)

test-ui: ui-ready
	@for file in tests/ui/test_*.js; do DOWNRANGED=$(OUT)/downranged node $$file || exit; done

screenshot: ui-ready
	DOWNRANGED=$(OUT)/downranged node tests/ui/screenshot.js proto/docs/inspector.png
