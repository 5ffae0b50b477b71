# Other files in mk/ add the linters of their own languages to `lint`.

.PHONY: lint lint-c lint-python lint-shell lint-rust format

CLANG_FORMAT ?= clang-format-19
CLANG_TIDY ?= clang-tidy-19

C_FILES = $(shell find src tests/unit tests/fuzz -name '*.[ch]' -not -path '*/support/*')
TIDY_STAMPS := $(SOURCES:%.c=$(BUILD)/%.tidy) $(patsubst %.c,$(BUILD)/%.tidy,$(wildcard tests/unit/*.c tests/fuzz/*.c))
RUST_FILES = $(shell git ls-files '*.rs' ':!tests/golden')

lint: lint-c lint-python lint-shell lint-rust ## run every linter and format check

lint-c: $(TIDY_STAMPS)
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@$(CLANG_TIDY) --quiet $< -- -std=c11 $(WARNINGS) $(INCLUDES) 2>$@.log || { cat $@.log; false; }
	@touch $@

lint-python: | $(AFTER_SETUP)
	ruff check .
	ruff format --check .
	mypy --strict bench

lint-shell: | $(AFTER_SETUP)
	shellcheck --external-sources .ci/run $(shell git ls-files '*.sh')

lint-rust: | $(AFTER_SETUP)
	rustfmt --edition 2021 --check $(RUST_FILES)

format: ## reformat the C, Python and Rust sources
	@$(CLANG_FORMAT) -i $(C_FILES)
	ruff format .
	rustfmt --edition 2021 $(RUST_FILES)
