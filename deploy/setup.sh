#!/bin/sh
# Installs the Debian packages that the named groups need and the machine lacks.
#
#   deploy/setup.sh GROUP...                  the groups are in packages_of
#   deploy/setup.sh --unpack FOLDER PROGRAM...
#
# Installing a server would start it, so --unpack puts the package of each program that is missing
# in FOLDER instead, and installs only the libraries that it needs.
#
# Without apt it lists them and carries on, since they may be there under other names.
set -eu

packages_of() {
    case $1 in
    build) echo gcc make libc6-dev libmicrohttpd-dev libjansson-dev libnng-dev libcglm-dev \
        libxxhash-dev libcurl4-openssl-dev libjs-three libgnutls28-dev libssl-dev libsystemd-dev libcsv-dev \
        libassimp-dev libzstd-dev ;;
    demo) echo curl jq python3 ;;
    test) echo check curl g++ jq nng-utils pkgconf python3 \
        python3-jsonschema python3-numpy python3-pip python3-setuptools python3-venv python3-wheel git groff-base openssl mono-mcs ;;
    compilers) echo clang ;;
    fuzz) echo clang libclang-rt-dev llvm ;;
    coverage) echo gcovr ;;
    cross) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    windows) echo cmake g++-mingw-w64-x86-64-win32 wine wine64 libwine-dev clang clang-tools lld llvm \
        openssl python3 ;;
    cmake) echo cmake ;;
    lint) echo clang-format clang-tidy flake8 mypy shellcheck ;;
    deb) echo build-essential debhelper ;;
    lintian) echo lintian systemd ;;
    godot) echo libgl1 libgl1-mesa-dri openssl xauth xvfb ;;
    bench) echo g++ pkgconf libembree-dev libbullet-dev ;;
    # Node.js from elsewhere brings its own npm, which Debian's would conflict with.
    node) command -v npm >/dev/null || echo nodejs npm ;;
    ui) command -v chromium >/dev/null || echo chromium ;;
    *)
        echo "setup: there is no group '$1'; deploy/README.md lists them" >&2
        return 2
        ;;
    esac
}

installed() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet=2 \
        --no-install-recommends "$@"
}

has_program() {
    PATH=$PATH:/usr/sbin:$2/usr/bin:$2/usr/sbin command -v "$1" >/dev/null
}

# Prints the libraries that the package needs.
unpack() (
    mkdir -p "$2" && cd "$2"
    echo "setup: unpacking $1 in $2" >&2
    apt-get download --quiet=2 "$1" 2>/dev/null ||
        { as_root apt-get update --quiet=2 && apt-get download --quiet=2 "$1"; } >&2
    dpkg-deb --extract "$1"_*.deb .
    dpkg-deb --field "$1"_*.deb Depends | tr , '\n' | awk '/^ *lib/ && !/libjs/ { print $1 }'
    rm "$1"_*.deb
)

[ $# -gt 0 ] || set -- build
wanted=
if [ "$1" = --unpack ]; then
    folder=$2
    shift 2
    for program; do
        if ! has_program "$program" "$folder"; then
            command -v apt-get >/dev/null && program=$(unpack "$program" "$folder")
            wanted="$wanted $program"
        fi
    done
    [ -n "$wanted" ] || exit 0
else
    for group; do
        wanted="$wanted $(packages_of "$group")"
    done
fi

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "setup: this is not Debian. Make sure that you have its equivalents of:$wanted"
    exit 0
fi

set --
for package in $wanted; do
    installed "$package" || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "setup: packages are missing and there is no sudo. As root, run:" >&2
    echo "    apt-get update && apt-get install $*" >&2
    exit 1
fi

echo "setup: installing $*"
# A fresh machine has no package lists, and an old one has lists of files that are gone.
if ! apt-get install --simulate "$@" >/dev/null 2>&1 || ! install "$@"; then
    echo "setup: updating the package lists"
    as_root apt-get update --quiet=2
    install "$@"
fi
