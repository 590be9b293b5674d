# Builds the inspector's files into the daemon. Included by the Makefile.

# Release 111 of three.js, as Debian's libjs-three lays it out. Its npm package has the same layout.
THREE ?= /usr/share/javascript/three

PAGE_FILES = $(sort $(wildcard $(addprefix service/inspector/*.,html js css svg))) \
	$(THREE)/build/three.module.js $(OUT)/embedded/OrbitControls.js

$(THREE)/%:
	@echo "$@ is missing: run deploy/setup.sh, or set THREE to a copy of three.js r111" >&2; false

$(OUT)/embedded/OrbitControls.js: $(THREE)/examples/jsm/controls/OrbitControls.js
	$(call step,embed) sed 's|"../../../build/three.module.js"|"./three.module.js"|' $< > $@

# The folder stands for the files that have gone from it.
$(OUT)/embedded/page_files.c: service/inspector/embed.sh service/inspector/. $(PAGE_FILES)
	$(call step,embed) $< $(PAGE_FILES) > $@
