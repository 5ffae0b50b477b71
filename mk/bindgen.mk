# The Rust crate's linter, and the comparisons with bindgen that are too long for `make test`.

.PHONY: lint-crate differential real-crates crate-sources

lint: lint-crate

lint-crate: | $(AFTER_SETUP)
	MAKEFLAGS= cargo clippy --quiet --manifest-path packages/rust/Cargo.toml --target-dir $(BUILD)/crate \
	    -- --deny warnings
	MAKEFLAGS= RUSTDOCFLAGS="--deny warnings" cargo doc --quiet --manifest-path packages/rust/Cargo.toml \
	    --target-dir $(BUILD)/crate

differential: $(BUILD)/sdkbind ## find each item of bindgen's output in ours, under five sets of flags
	SDKBIND="$(abspath $<)" pytest tests/long/test_differential.py $(PYTEST_FLAGS)

real-crates: $(BUILD)/sdkbind ## run the tests of six -sys crates with sdkbind in bindgen's place
	SDKBIND="$(abspath $<)" pytest tests/long/test_real_crates.py

crate-sources: ## use the crate from a git URL and from its package, with no sdkbind installed
	pytest tests/long/test_crate_sources.py
