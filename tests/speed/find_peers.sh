#!/bin/sh
# Lists in FILE the peers that the benchmark can be built with, and touches it only if they changed.
#
#   tests/speed/find_peers.sh JOLT_PREFIX FILE
#
# If the prefix does not exist and micromamba does, Jolt is first installed there.
set -eu
jolt=$1
file=$2
cxx=${CXX:-c++}

has_header() {
    echo "#include <$1>" | $cxx -E -x c++ - >/dev/null 2>&1
}

has_jolt() {
    # Its build is for processors with AVX2.
    grep -qw avx2 /proc/cpuinfo || return 1
    if [ ! -e "$jolt" ] && command -v micromamba >/dev/null; then
        echo "bench: installing Jolt in $jolt"
        micromamba create --yes --quiet --prefix "$(realpath -m "$jolt")" --channel conda-forge \
            jolt-physics=5.5 || return 1
    fi
    [ -e "$jolt/include/Jolt/Jolt.h" ] && [ -e "$jolt/lib/libJolt.so" ]
}

mkdir -p "$(dirname "$file")"
found=
if has_header vector; then
    if has_jolt; then found="$found jolt"; fi
    if has_header embree3/rtcore.h; then found="$found embree"; fi
    if pkg-config --exists bullet 2>/dev/null; then found="$found bullet"; fi
fi
if [ ! -e "$file" ] || [ "$(cat "$file")" != "$found" ]; then
    echo "$found" >"$file"
fi
