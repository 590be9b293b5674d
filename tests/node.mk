# The npm packages of package.json. Included by the Makefile.
#
# A rule that needs them has $(NODE_MODULES) as a prerequisite, and its caller has run
# `deploy/setup.sh node`.

NODE_MODULES = tests/node_modules/.package-lock.json
NODE_BIN = tests/node_modules/.bin

$(NODE_MODULES): tests/package.json tests/openapi/package.json tests/package-lock.json
	@echo '  npm ci'; cd tests && npm ci --prefer-offline --loglevel=error >/dev/null
	@touch $@
