#!/bin/sh
# Debian's hipSPARSE and hipRAND, unpacked without the gigabytes of kernels that they depend on.
set -eu

[ -d .deps/hip-all ] && exit
rm -rf .deps/hip-all.partial
mkdir .deps/hip-all.partial
(
    cd .deps/hip-all.partial
    apt-get download -qq libamdhip64-dev libamdhip64-5 libhipsparse-dev libhipsparse0 \
        libhiprand-dev libhiprand1 librocrand-dev
    for package in *.deb; do
        dpkg-deb --extract "$package" .
    done
)
mv .deps/hip-all.partial .deps/hip-all
