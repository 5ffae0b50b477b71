# The Go that generated bindings carry, and that the tests and the example are written in.

.PHONY: lint-go

lint: lint-go

lint-go: | $(AFTER_SETUP)
	! gofmt -l $(shell git ls-files '*.go') | grep .
