#!/bin/sh
# Debian has no Rust standard library for Microsoft's ABI, and conda-forge has.
set -eu

[ -x .deps/rust-windows/bin/rustc ] && exit
command -v micromamba >/dev/null || {
    echo "setup: install micromamba, which fetches Rust's standard library for Windows" >&2
    exit 1
}
micromamba create --yes --quiet --prefix "$PWD/.deps/rust-windows" --channel conda-forge \
    rust=1.90 rust-std-x86_64-pc-windows-msvc
