# The linters, the formatters, and builds with other compilers.

.PHONY: lint lint-c lint-python lint-shell lint-rust lint-go format portability

CLANG_FORMAT ?= clang-format-19
CLANG_TIDY ?= clang-tidy-19

TEST_SOURCES := $(wildcard tests/*/test_*.c tests/fuzz/*.c)
C_FILES = $(shell find src -name '*.[ch]' -not -path '*/support/*') $(TEST_SOURCES) \
    tests/support/unit.h tests/fuzz/fuzz.h
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(TEST_SOURCES))
RUST_FILES = $(shell git ls-files '*.rs' ':!tests/golden')
CRATE = --quiet --manifest-path packages/rust/Cargo.toml --target-dir $(BUILD)/crate

lint: lint-c lint-python lint-shell lint-rust lint-go ## run every linter and format check

lint-c: $(TIDY_STAMPS)
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@$(CLANG_TIDY) --quiet $< -- -std=c11 $(WARNINGS) $(INCLUDES) 2>$@.log || { cat $@.log; false; }
	@touch $@

# The examples' scripts go one at a time, since they share a name. PyTorch is not installed for them.
lint-python: | $(AFTER_SETUP)
	ruff check .
	ruff format --check .
	mypy --strict bench
	mypy --strict src/lang/python/support
	mypy --strict packages/python/sdkbind packages/python/hatch_build.py
	set -e; for script in examples/*/setup.py; do \
	    MYPYPATH=packages/python mypy --strict --ignore-missing-imports $$script; done

lint-shell: | $(AFTER_SETUP)
	shellcheck --external-sources .ci/run $(shell git ls-files '*.sh')

lint-rust: | $(AFTER_SETUP)
	rustfmt --edition 2021 --check $(RUST_FILES)
	MAKEFLAGS= cargo clippy $(CRATE) -- --deny warnings
	MAKEFLAGS= RUSTDOCFLAGS="--deny warnings" cargo doc $(CRATE)

lint-go: | $(AFTER_SETUP)
	! gofmt -l $(shell git ls-files '*.go' ':!tests/golden') | grep .

format: ## reformat the C, Python and Rust sources
	@$(CLANG_FORMAT) -i $(C_FILES)
	ruff format .
	rustfmt --edition 2021 $(RUST_FILES)

MINGW = x86_64-w64-mingw32-gcc
# Its own isnan() and signbit() set off this warning.
MINGW_FLAGS = -Wno-float-conversion

# The libraries' headers are the same on every system, so the host's serve where nothing is linked.
portability: | $(AFTER_SETUP) ## compile the sources with clang and with mingw-w64, with no warning
	$(MAKE) BUILD=$(BUILD)/clang CC=clang CFLAGS="-O0 -Werror"
	$(MAKE) objects BUILD=$(BUILD)/mingw CC="$(MINGW) -idirafter /usr/include" \
	    CFLAGS="-O0 -Werror $(MINGW_FLAGS)"
