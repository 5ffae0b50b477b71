#!/bin/sh
# cJSON and PCRE2 for Windows, built from Debian's sources, and a libclang.dll, in .deps/windows.
set -eu

prefix="$PWD/.deps/windows"
[ -f "$prefix/clang/native/libclang.dll" ] && exit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A private copy of the system's package lists, turned to source packages.
mkdir -p sources lists/partial
for file in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources /etc/apt/sources.list.d/ubuntu.sources; do
    [ -f "$file" ] || continue
    sed 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" > "sources/$(basename "$file")"
done
private="-qq -oDir::Etc::SourceList=/dev/null -oDir::Etc::SourceParts=$work/sources -oDir::State::Lists=$work/lists -oDir::Cache=$work"
# shellcheck disable=SC2086 # several options
apt-get $private update && apt-get $private source cjson pcre2

for library in cjson-*/ pcre2-*/; do
    cmake -S "$library" -B "build-$library" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=MinSizeRel \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DBUILD_SHARED_LIBS=OFF -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF \
        -DPCRE2_BUILD_TESTS=OFF -DPCRE2_BUILD_PCRE2GREP=OFF -Wno-deprecated --no-warn-unused-cli >/dev/null
    cmake --build "build-$library" --target install >/dev/null
done
pip install --quiet --no-deps --platform win_amd64 --only-binary :all: --target "$prefix" libclang==18.1.1
