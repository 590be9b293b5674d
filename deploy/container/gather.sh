#!/bin/sh
# Makes a root that holds the daemon, its libraries and nothing else: gather.sh DOWNRANGED ROOT
set -eu
install -D -s "$1" "$2/usr/bin/downranged"
ldd "$1" | grep -o '/[^ ]*' | while read -r library; do
    install -D "$library" "$2$library"
    # Each library's licence goes with it.
    package=$(dpkg-query --search "*/${library#"${library%/*/*}"/}" | sed -n '1s/[:,].*//p')
    notice=/usr/share/doc/$package/copyright
    [ ! -e "$notice" ] || install -D -m 644 "$notice" "$2$notice"
done
# An nng before 1.6 is inside the daemon, where ldd does not see it.
install -D -m 644 /usr/share/doc/libnng-dev/copyright "$2/usr/share/doc/libnng-dev/copyright"
# iconv loads these when a file is not UTF-8.
for module in /usr/lib/*/gconv/gconv-modules /usr/lib/*/gconv/UTF-16.so /usr/lib/*/gconv/UTF-32.so; do
    install -D -m 644 "$module" "$2$module"
done
install -D -m 644 "$(dirname "$0")/../debian/copyright" "$2/usr/share/doc/downrange/copyright"
