# Included by the Makefile. Servers that the machine lacks are unpacked here, and never installed.
SERVERS = $(abspath $(BUILD))/servers
export PATH := $(PATH):/usr/sbin:$(SERVERS)/usr/bin:$(SERVERS)/usr/sbin

.PHONY: servers
test test-monitoring test-cluster: servers

servers:
	@deploy/setup.sh --unpack $(SERVERS) haproxy prometheus promtool
