#!/bin/sh
# The newest release, which cargo builds with optimisation.
set -eu

[ -x .deps/bindgen/bin/bindgen ] || cargo install --quiet --root .deps/bindgen bindgen-cli
