#!/bin/sh
# Runs a Python that has Gymnasium.
#
#   tests/gym/python.sh PREFIX ARGUMENT...
#
# That is $GYM_PYTHON if it is set. Otherwise it is python3, or else the one in PREFIX, where
# micromamba installs it if need be.
set -eu
prefix=$1
shift

has_gymnasium() {
    "$1" -c 'from gymnasium.vector import AutoresetMode' 2>/dev/null
}

if [ -n "${GYM_PYTHON:-}" ]; then
    python=$GYM_PYTHON
elif has_gymnasium python3; then
    python=python3
else
    python=$prefix/bin/python
    if ! has_gymnasium "$python" && command -v micromamba >/dev/null; then
        echo "gym: installing Gymnasium in $prefix" >&2
        micromamba create --yes --quiet --prefix "$(realpath -m "$prefix")" --channel conda-forge \
            'python>=3.11' 'gymnasium>=1.1' >&2 || true
    fi
fi
if ! has_gymnasium "$python"; then
    echo "gym: Gymnasium 1.1 or later is missing from ${GYM_PYTHON:-python3}." >&2
    echo 'Set GYM_PYTHON to a Python that has it, or leave that unset and put micromamba on PATH.' >&2
    exit 1
fi
exec "$python" "$@"
