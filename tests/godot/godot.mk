# The Godot add-on in the real engine, which `make test` leaves out. Included by the Makefile.

.PHONY: test-godot

test-godot:
	@deploy/setup.sh build demo godot
	@$(MAKE) $(SUBMAKE_FLAGS) $(OUT)/downranged
	@GODOT='$(GODOT)' DOWNRANGED=$(abspath $(OUT)/downranged) $(PYTHON) tests/godot/check.py $(ARGS)
