#!/bin/sh
# Any Go will do to try the cgo directives.
set -eu
. scripts/apt.sh

command -v go >/dev/null || echo golang-go | apt_install
