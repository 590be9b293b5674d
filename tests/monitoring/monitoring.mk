# Included by the Makefile. Servers that the machine lacks are unpacked here, and never installed.
SERVERS = $(abspath $(BUILD))/servers
export PATH := $(PATH):/usr/sbin:$(SERVERS)/usr/bin:$(SERVERS)/usr/sbin

.PHONY: prometheus
test test-monitoring: prometheus

prometheus:
	@deploy/setup.sh --unpack $(SERVERS) prometheus promtool
