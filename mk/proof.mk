# Checks against the C compiler that are too long for `make test`.

.PHONY: random-headers

HARNESS = SDKBIND="$(abspath $(BUILD)/sdkbind)" PYTHONPATH="$(CURDIR)/tests:$(CURDIR)/tests/e2e" \
    python3 -m harness

random-headers: $(BUILD)/sdkbind ## compare 10,000 random records with gcc; HARNESS_FLAGS=--help for more
	$(HARNESS) $(HARNESS_FLAGS)
