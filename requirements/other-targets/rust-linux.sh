#!/bin/sh
# Unpacks Debian 12's Rust, with its standard library for three other processors. The packages are
# fetched with lists of their own, so the system's architectures stay as they are.
set -eu

into="$PWD/.deps/rust-linux"
[ -d "$into" ] && exit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache/archives/partial

apt() {
    program=$1
    shift
    "$program" -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Architectures=amd64,arm64,i386,s390x -o APT::Sandbox::User="$(id -un)" "$@"
}

apt apt-get update
version=$(apt apt-cache show libstd-rust-web-dev:s390x | sed -n 's/^Version: //p' | head -n 1)
for package in rustc-web "libstd-rust-web-${version%.*+*}" \
    libstd-rust-web-dev:arm64 libstd-rust-web-dev:i386 libstd-rust-web-dev:s390x; do
    apt apt-get download "$package=$version"
done
for file in *.deb; do
    dpkg-deb --extract "$file" root
done
mv root/usr "$into"
