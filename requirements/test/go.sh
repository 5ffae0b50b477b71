#!/bin/sh
# Go bindings need purego. Building once also compiles the standard library for the tests.
set -eu

export CGO_ENABLED=0 GOFLAGS="-buildvcs=false -trimpath"
cd tests/go
go vet .
go build -o /dev/null .
