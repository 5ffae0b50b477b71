#!/bin/sh
# Edition 2024 needs Rust 1.85, which stable distributions package under other names.
set -eu
. scripts/apt.sh

has_recent_rust() {
    minor=$(rustc --version 2>/dev/null | cut -d. -f2)
    [ "${minor:-0}" -ge 85 ] && cargo clippy --version >/dev/null 2>&1
}

has_recent_rust && exit
if command -v rustup >/dev/null; then
    echo "setup: Rust is older than 1.85, or lacks clippy: run 'rustup update'" >&2
    exit 1
fi
apt_install <<'PACKAGES'
rustc-web | rustc-1.85 | rustc
cargo-web | cargo-1.85 | cargo
rust-web-clippy | rust-1.85-clippy | rust-clippy
rustfmt-web | rustfmt-1.85 | rustfmt
PACKAGES
if [ -d /usr/lib/rust-1.85/bin ]; then
    ln -sf /usr/lib/rust-1.85/bin/* .deps/venv/bin/
fi
has_recent_rust || {
    echo "setup: this system does not package Rust 1.85 or later: install it with rustup" >&2
    exit 1
}
