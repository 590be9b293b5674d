# Tools that Debian lacks. Included by the Makefile.

# The recipe for FOLDER/conda-meta/history: installs the given packages from conda-forge in FOLDER.
from_conda = @command -v micromamba >/dev/null || { \
		echo 'This needs micromamba on PATH, to install from conda-forge: $(1)' >&2; exit 1; }; \
	echo 'setup: installing from conda-forge: $(1)'; \
	micromamba create --yes --quiet --prefix $(abspath $(@D)/..) --override-channels \
		--channel conda-forge $(1) >/dev/null
