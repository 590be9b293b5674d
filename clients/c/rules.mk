# libdownrange, included by the Makefile.
#
# make libdownrange           build it, static and shared, and its example
# make install-libdownrange   copy it under $(DESTDIR)$(PREFIX)
#
# With TLS=0 it has no TLS, and needs only libc.

PREFIX ?= /usr/local
TLS = 1
LIBDOWNRANGE_LIBS = $(if $(filter-out 0,$(TLS)),-lssl -lcrypto)
LIBDOWNRANGE_VERSION = $(shell sed -n 's/.*DOWNRANGE_VERSION "\(.*\)"/\1/p' service/host/config/settings.h)
LIBDOWNRANGE_SONAME = libdownrange.so.0
LIBDOWNRANGE_OBJECTS = $(call objects,clients/c/src)
LIBDOWNRANGE_FILES = $(addprefix $(OUT)/,libdownrange.a $(LIBDOWNRANGE_SONAME) libdownrange.so)

.PHONY: libdownrange libdownrange-always install-libdownrange

all: libdownrange
libdownrange: $(LIBDOWNRANGE_FILES) $(OUT)/game_loop

$(OUT)/obj/clients/c/src/%.o: FIXED_CFLAGS += -fPIC -fvisibility=hidden
$(OUT)/obj/clients/c/src/tls.o $(BUILD)/lint/clients/c/src/tls.c.tidy: \
	FIXED_CFLAGS += $(if $(LIBDOWNRANGE_LIBS),-DDOWNRANGE_TLS)
# The example names the headers as a game would.
$(OUT)/obj/clients/c/example/%.o: FIXED_CFLAGS += -Iclients/c/include
$(BUILD)/lint/clients/c/example/%.tidy: FIXED_CFLAGS += -Iclients/c/include

# Rewritten when TLS changes, and only then.
$(OUT)/libdownrange.libs: libdownrange-always
	@mkdir -p $(@D); echo '$(LIBDOWNRANGE_LIBS)' | cmp -s - $@ || echo '$(LIBDOWNRANGE_LIBS)' > $@
$(OUT)/obj/clients/c/src/tls.o: $(OUT)/libdownrange.libs

$(OUT)/libdownrange.a: $(LIBDOWNRANGE_OBJECTS)
	$(call step,ar) rm -f $@ && $(AR) rcs $@ $^

$(OUT)/$(LIBDOWNRANGE_SONAME): $(LIBDOWNRANGE_OBJECTS)
	$(call step,link) $(LINK) -shared -Wl,-soname,$(@F),--version-script=clients/c/exports.map \
		-o $@ $^ $(LIBDOWNRANGE_LIBS)

$(OUT)/libdownrange.so: $(OUT)/$(LIBDOWNRANGE_SONAME)
	$(call step,ln) ln -sf $(<F) $@

$(OUT)/game_loop: $(OUT)/obj/clients/c/example/game_loop.o $(OUT)/libdownrange.a
	$(call step,link) $(LINK) -o $@ $^ $(LIBDOWNRANGE_LIBS)

install-libdownrange: $(LIBDOWNRANGE_FILES)
	install -d '$(DESTDIR)$(PREFIX)/include/downrange' '$(DESTDIR)$(PREFIX)/lib/pkgconfig'
	install -m 644 clients/c/include/downrange/*.h '$(DESTDIR)$(PREFIX)/include/downrange'
	install -m 644 $(OUT)/libdownrange.a $(OUT)/$(LIBDOWNRANGE_SONAME) '$(DESTDIR)$(PREFIX)/lib'
	ln -sf $(LIBDOWNRANGE_SONAME) '$(DESTDIR)$(PREFIX)/lib/libdownrange.so'
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(LIBDOWNRANGE_VERSION)|; s|@LIBS@|$(LIBDOWNRANGE_LIBS)|' \
		clients/c/downrange.pc.in > '$(DESTDIR)$(PREFIX)/lib/pkgconfig/downrange.pc'

# Its tests start the daemon with the helpers of tests/daemon.
$(call programs,c_client,$(OUT)): $(call helpers,daemon) $(OUT)/libdownrange.a
$(call programs,c_client,$(OUT)) $(OUT)/speed: private LDLIBS += $(LIBDOWNRANGE_LIBS)
test-c_client: libdownrange
