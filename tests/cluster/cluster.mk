# The programs that test-cluster calls its nodes with. Included by the Makefile.

test-cluster: $(OUT)/downrange
