# The programs that test-cluster calls its nodes with. Included by the Makefile.

$(OUT)/c_player: $(OUT)/obj/tests/cluster/player.o $(OUT)/libdownrange.a
	$(call step,link) $(LINK) -o $@ $^ $(LIBDOWNRANGE_LIBS)

test-programs test-cluster: $(OUT)/c_player $(OUT)/downrange
test-client_recovery: $(OUT)/c_player
