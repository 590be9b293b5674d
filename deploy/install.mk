# Installing and packaging, included by the Makefile.

PREFIX ?= /usr/local
SYSCONFDIR ?= $(if $(filter /usr,$(PREFIX)),,$(PREFIX))/etc
VERSION = $(shell sed -n 's/.*DOWNRANGE_VERSION "\(.*\)"/\1/p' service/host/config/settings.h)

ROOT = $(DESTDIR)$(PREFIX)
INSTALLED_SETTINGS = $(DESTDIR)$(SYSCONFDIR)/downrange/downranged.json
MANUAL_PAGES = $(OUT)/downrange.1 $(OUT)/downranged.1
# The manual keeps the repository's folders, and has every file that its links and examples name.
PAGES = README.md $(wildcard */README.md service/*/README.md clients/*/README.md proto/docs/* proto/golden/*)
CLIENT_SOURCES = $(shell find clients/c/example clients/c/include clients/csharp clients/godot clients/python \
	\( -name '.*' -o -name __pycache__ -o -name '*.egg-info' -o -name bin -o -name obj -o -name build \) \
	-prune -o -type f ! -name rules.mk -print)
MANUAL = $(sort $(PAGES) $(CLIENT_SOURCES) service/persist/standard_arsenal.json \
	clients/demo/scene.json clients/demo/yard.obj $(wildcard deploy/arsenals/*))
SHARED = deploy/kustomization.yaml $(wildcard deploy/arsenals/* deploy/monitoring/* deploy/haproxy/* deploy/kubernetes/*)
# Only root's install in a usual place concerns the system's list of libraries.
refresh_libraries = $(if $(filter /usr /usr/local,$(ROOT)),[ "$$(id -u)" -ne 0 ] || ldconfig)

.PHONY: install uninstall deb

$(OUT)/%.1: $(OUT)/% deploy/man/%.roff deploy/man/from_help.awk
	$(call step,man) $< --help | awk -v name=$* -v version=$(VERSION) -f deploy/man/from_help.awk \
		| cat - deploy/man/$*.roff > $@

install: $(OUT)/downranged $(OUT)/downrange $(MANUAL_PAGES) install-libdownrange
	install -D -t '$(ROOT)/bin' $(OUT)/downranged $(OUT)/downrange
	install -D -m 644 -t '$(ROOT)/share/man/man1' $(MANUAL_PAGES)
	install -D -m 644 deploy/systemd/downrange.sysusers '$(ROOT)/lib/sysusers.d/downrange.conf'
	sed 's|@PREFIX@|$(PREFIX)|; s|@SYSCONFDIR@|$(SYSCONFDIR)|' deploy/systemd/downranged.service.in \
		| install -D -m 644 /dev/stdin '$(ROOT)/lib/systemd/system/downranged.service'
	@for file in $(MANUAL); do \
		install -D -m 644 $$file '$(ROOT)/share/doc/downrange/manual/'$$file || exit; done
	@for file in $(SHARED); do \
		install -D -m 644 $$file '$(ROOT)/share/downrange/'$${file#deploy/} || exit; done
	install -m 644 proto/generated/arsenal.schema.json '$(ROOT)/share/downrange'
	$(OUT)/downranged --config-schema | install -m 644 /dev/stdin '$(ROOT)/share/downrange/settings.schema.json'
	chmod +x '$(ROOT)'/share/downrange/haproxy/with_nodes.sh
	[ -e '$(INSTALLED_SETTINGS)' ] || install -D -m 644 deploy/systemd/downranged.json '$(INSTALLED_SETTINGS)'
	$(refresh_libraries)

# Settings that were edited stay, and so does the data folder.
uninstall:
	rm -f '$(ROOT)'/bin/downrange '$(ROOT)'/bin/downranged '$(ROOT)'/lib/libdownrange.* \
		'$(ROOT)'/lib/pkgconfig/downrange.pc '$(ROOT)'/lib/sysusers.d/downrange.conf \
		'$(ROOT)'/lib/systemd/system/downranged.service \
		'$(ROOT)'/share/man/man1/downrange.1 '$(ROOT)'/share/man/man1/downranged.1
	rm -rf '$(ROOT)/include/downrange' '$(ROOT)/share/doc/downrange' '$(ROOT)/share/downrange'
	@! cmp -s deploy/systemd/downranged.json '$(INSTALLED_SETTINGS)' || { rm '$(INSTALLED_SETTINGS)' && \
		rmdir --ignore-fail-on-non-empty '$(DESTDIR)$(SYSCONFDIR)/downrange'; }
	$(refresh_libraries)

deb:
	@deploy/setup.sh build deb
	deploy/make_deb.sh $(VERSION) '$(BUILD)'

test-install: all $(MANUAL_PAGES)
test-programs: $(if $(SANITIZE),,$(MANUAL_PAGES))

# From a clone, and from the package. It builds everything twice more, so `make test` leaves it out.
.PHONY: test-packages
test-packages:
	@deploy/setup.sh build test deb lintian
	$(PYTHON) tests/install/check_packages.py

# Needs programs that Debian lacks; tests/README.md says where to get them.
.PHONY: test-manifests
test-manifests: $(OUT)/downranged servers
	DOWNRANGED=$(abspath $<) $(PYTHON) tests/install/check_manifests.py
