#!/bin/sh
# Runs Godot 4.
#
#   tests/godot/godot.sh ARGUMENT...
#
# That is $GODOT if it is set. Otherwise, since Debian 12 has only Godot 3, the first use unpacks Debian
# unstable's package and its libraries (160 MB to download) from this system's own mirror into the
# user's cache. Nothing is installed.
set -eu
[ -z "${GODOT:-}" ] || exec "$GODOT" "$@"

home=${XDG_CACHE_HOME:-$HOME/.cache}/downrange/godot

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$home/sources.list" -o Dir::Etc::SourceParts="$home/none" \
        -o Dir::State="$home" -o Dir::State::status="$home/status" -o Dir::Cache="$home" \
        -o APT::Sandbox::User="$(id -un)" "$@" >&2
}

if [ ! -d "$home/root" ]; then
    keys=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null |
        grep -v security | head -n 1)
    if [ -z "$mirror" ] || [ ! -e $keys ]; then
        echo 'godot: this is not Debian, so set GODOT to the editor of Godot 4.4 or later' >&2
        exit 1
    fi
    echo "godot: unpacking Godot 4 in $home" >&2
    mkdir -p "$home/lists/partial" "$home/archives/partial" "$home/none" "$home/unpacking"
    echo "deb [signed-by=$keys] $mirror sid main" >"$home/sources.list"
    : >"$home/status"
    private_apt update
    private_apt install --yes --download-only --no-install-recommends godot
    for package in "$home"/archives/*.deb; do dpkg-deb --extract "$package" "$home/unpacking"; done
    mv "$home/unpacking" "$home/root"
    rm -r "$home/archives" "$home/lists"
fi
libraries=$home/root/usr/lib/$(uname -m)-linux-gnu
exec "$libraries"/ld-linux*.so.* --library-path "$libraries:$libraries/pulseaudio" \
    "$home/root/usr/bin/godot" "$@"
