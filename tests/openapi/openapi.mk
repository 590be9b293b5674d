# Included by the Makefile.

test-openapi: $(NODE_MODULES)
