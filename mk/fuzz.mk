.PHONY: fuzz fuzzers

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZERS = $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/fuzz_%)
# Clang does not define this for itself, and the arena goes by it.
FUZZ_FLAGS = -O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS) -D__SANITIZE_ADDRESS__

fuzz: $(FUZZ_TARGETS:%=fuzz-%) ## fuzz each parser for FUZZ_SECONDS; findings go to build/fuzz

fuzz-%: $(BUILD)/fuzz/corpus
	$(BUILD)/fuzz/tests/fuzz/fuzz_$* $</$* -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	    -artifact_prefix=$(BUILD)/fuzz/$*- -verbosity=0 -print_funcs=0 -print_final_stats=1

$(BUILD)/fuzz/corpus: $(BUILD)/sdkbind $(wildcard tests/fuzz/*)
	$(MAKE) fuzzers BUILD=$(BUILD)/fuzz CC=clang-19 CFLAGS="$(FUZZ_FLAGS)"
	mkdir -p $@
	sh tests/fuzz/seed.sh "$(abspath $<)" $@
	touch $@

fuzzers: $(FUZZERS)

$(FUZZERS): %: %.o $(filter-out %/main.o,$(OBJECTS))
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)
