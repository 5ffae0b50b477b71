#!/bin/sh
# Go bindings need purego. Building once also compiles the standard library for the tests.
set -eu

cd tests/go
CGO_ENABLED=0 go vet .
CGO_ENABLED=0 go build -buildvcs=false -o /dev/null .
