#!/bin/sh
# Builds the Debian package from a copy of the sources: deploy/make_deb.sh VERSION BUILD_DIR
# DEBFULLNAME and DEBEMAIL name its maintainer.
set -eu
version=$1
work=$2/deb
source=$work/downrange-$version
maintainer="${DEBFULLNAME:-Downrange maintainers} <${DEBEMAIL:-maintainers@downrange.example}>"
seconds=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}

rm -rf "$work"
mkdir -p "$source"
tar --create --exclude=node_modules --exclude=__pycache__ \
    service proto clients tests deploy Makefile README.md | tar --extract --directory "$source"
cp -R deploy/debian "$source"
sed "s|@MAINTAINER@|$maintainer|" deploy/debian/control >"$source/debian/control"
cat >"$source/debian/changelog" <<END
downrange ($version) unstable; urgency=medium

  * Release $version.

 -- $maintainer  $(date --utc --rfc-email --date "@$seconds")
END

# The variables of the make that called us are not the package's.
(cd "$source" && env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u DESTDIR -u PREFIX \
    dpkg-buildpackage --build=binary --no-sign)
mv "$work"/downrange_*.deb "$2"
echo "deb: made $(ls "$2"/downrange_"$version"_*.deb)"
