.PHONY: test-go lint-go

test-go: $(BUILD)/sdkbind ## test the Go bindings, which needs Go 1.25 or later
	SDKBIND="$(abspath $<)" pytest tests/go $(PYTEST_FLAGS)

lint: lint-go

lint-go: | $(AFTER_SETUP)
	! gofmt -l $(shell git ls-files '*.go') | grep .
