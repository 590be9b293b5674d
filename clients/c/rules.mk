# libdownrange, included by the Makefile.
#
# make libdownrange           build it, static and shared, and its example
# make install-libdownrange   copy it under $(DESTDIR)$(PREFIX)

PREFIX ?= /usr/local
LIBDOWNRANGE_VERSION = $(shell sed -n 's/.*DOWNRANGE_VERSION "\(.*\)"/\1/p' service/host/settings.h)
LIBDOWNRANGE_SONAME = libdownrange.so.0
LIBDOWNRANGE_OBJECTS = $(call objects,clients/c/src)
LIBDOWNRANGE_FILES = $(addprefix $(OUT)/,libdownrange.a $(LIBDOWNRANGE_SONAME) libdownrange.so)

.PHONY: libdownrange install-libdownrange

all: libdownrange
libdownrange: $(LIBDOWNRANGE_FILES) $(OUT)/game_loop

$(OUT)/obj/clients/c/src/%.o: FIXED_CFLAGS += -fPIC -fvisibility=hidden
# The example names the headers as a game would.
$(OUT)/obj/clients/c/example/%.o: FIXED_CFLAGS += -Iclients/c/include
$(BUILD)/lint/clients/c/example/%.tidy: FIXED_CFLAGS += -Iclients/c/include

$(OUT)/libdownrange.a: $(LIBDOWNRANGE_OBJECTS)
	$(call step,ar) rm -f $@ && $(AR) rcs $@ $^

$(OUT)/$(LIBDOWNRANGE_SONAME): $(LIBDOWNRANGE_OBJECTS)
	$(call step,link) $(LINK) -shared -Wl,-soname,$(@F) -o $@ $^

$(OUT)/libdownrange.so: $(OUT)/$(LIBDOWNRANGE_SONAME)
	$(call step,ln) ln -sf $(<F) $@

$(OUT)/game_loop: $(OUT)/obj/clients/c/example/game_loop.o $(OUT)/libdownrange.a
	$(call step,link) $(LINK) -o $@ $^

install-libdownrange: $(LIBDOWNRANGE_FILES)
	install -d '$(DESTDIR)$(PREFIX)/include/downrange' '$(DESTDIR)$(PREFIX)/lib/pkgconfig'
	install -m 644 clients/c/include/downrange/*.h '$(DESTDIR)$(PREFIX)/include/downrange'
	install -m 644 $(OUT)/libdownrange.a $(OUT)/$(LIBDOWNRANGE_SONAME) '$(DESTDIR)$(PREFIX)/lib'
	ln -sf $(LIBDOWNRANGE_SONAME) '$(DESTDIR)$(PREFIX)/lib/libdownrange.so'
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(LIBDOWNRANGE_VERSION)|' clients/c/downrange.pc.in \
		> '$(DESTDIR)$(PREFIX)/lib/pkgconfig/downrange.pc'

# Its tests start the daemon with the helpers of tests/daemon.
$(call programs,c_client,$(OUT)): $(call helpers,daemon) $(OUT)/libdownrange.a
test-c_client: libdownrange
