#!/bin/sh
# Usage: build.sh VERSION STAGE DESTINATION
# Packs what `make install` put in STAGE/root as a Debian package in DESTINATION.
set -eu
umask 022

version=$1 stage=$2 destination=$3
root=$stage/root

strip "$root/usr/bin/sdkbind"
gzip -9n "$root/usr/share/man/man1/sdkbind.1"
# Debian's zsh reads site-functions only under /usr/local.
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
mkdir -p "$root/DEBIAN" "$root/usr/share/doc/sdkbind" "$stage/debian"
install -m 644 LICENSE docs/*.md "$root/usr/share/doc/sdkbind"
mv "$root/usr/share/doc/sdkbind/LICENSE" "$root/usr/share/doc/sdkbind/copyright"

# dpkg-shlibdeps runs only beside a source package's control file.
: > "$stage/debian/control"
libraries=$(cd "$stage" && dpkg-shlibdeps -O root/usr/bin/sdkbind)
sed -e "s/@VERSION@/$version/" \
    -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
    -e "s/@SIZE@/$(du -sk "$root/usr" | cut -f1)/" \
    -e "s/@LIBRARIES@/${libraries#shlibs:Depends=}/" \
    packages/debian/control.in > "$root/DEBIAN/control"
dpkg-deb --root-owner-group --build "$root" "$destination"
