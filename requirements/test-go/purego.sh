#!/bin/sh
# Go bindings need purego. Building once also compiles the standard library for the tests.
set -eu

command -v go >/dev/null || {
    echo "the Go tests need Go 1.25 or later on PATH" >&2
    exit 1
}
sh requirements/test-loaders/nvrtc.sh

export CGO_ENABLED=0 GOFLAGS="-buildvcs=false -trimpath"
cd tests/go
go vet .
go build -o /dev/null .
