# The Gymnasium environments, which `make test` leaves out. Included by the Makefile.

.PHONY: test-gym bench-gym

with_gymnasium = @GYM_PYTHON='$(GYM_PYTHON)' DOWNRANGED=$(abspath $(OUT)/downranged) \
	PYTHONPATH=clients/python:tests/python tests/gym/python.sh $(BUILD)/gym

test-gym: $(OUT)/downranged
	$(with_gymnasium) tests/gym/check.py

bench-gym: $(OUT)/downranged
	$(with_gymnasium) tests/gym/speed.py $(ARGS)
