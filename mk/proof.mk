# Checks against the C compiler that are too long for `make test`.

.PHONY: random-headers other-targets real-libraries

random-headers: $(BUILD)/sdkbind ## compare 10,000 random records with gcc; HARNESS_FLAGS=--help for more
	SDKBIND="$(abspath $<)" PYTHONPATH="$(CURDIR)/tests:$(CURDIR)/tests/e2e" python3 -m harness $(HARNESS_FLAGS)

other-targets: $(BUILD)/sdkbind ## check random headers for aarch64, i686, s390x and Windows
	SDKBIND="$(abspath $<)" pytest tests/long/test_other_targets.py $(PYTEST_FLAGS)

real-libraries: $(BUILD)/sdkbind ## generate, compile and verify GTK, OpenSSL and more on three libclangs
	SDKBIND="$(abspath $<)" pytest tests/long/test_corpus.py $(PYTEST_FLAGS)
