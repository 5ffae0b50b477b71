"""The tests of Go bindings, which need Go. `make test-go` runs them."""
