# The programs that test_clients.py calls the daemon with. Included by the Makefile.

$(OUT)/c_probe: $(OUT)/obj/tests/secure_clients/probe.o $(OUT)/libdownrange.a
	$(call step,link) $(LINK) -o $@ $^ $(LIBDOWNRANGE_LIBS)

test-programs test-secure_clients: $(OUT)/c_probe $(OUT)/downrange
