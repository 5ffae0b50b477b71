.PHONY: test test-unit test-e2e sanitize

UNIT_SOURCES := $(sort $(wildcard tests/unit/test_*.c))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
PYTEST_FLAGS ?= -n auto
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all

test: test-unit test-e2e ## run the unit tests and the end-to-end tests

test-unit: $(UNIT_PROGRAMS)
	@set -e; for program in $^; do $$program; done

test-e2e: $(BUILD)/sdkbind
	SDKBIND="$(abspath $<)" pytest tests/e2e $(PYTEST_FLAGS)

# Memory is freed by exiting, so the leak checker has nothing to say.
sanitize: | $(AFTER_SETUP) ## run the tests under AddressSanitizer and UBSan
	ASAN_OPTIONS=detect_leaks=0:exitcode=99 UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 \
	    $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS="-O1 -g -Werror $(SANITIZERS)"

$(UNIT_PROGRAMS): %: %.o $(filter-out %/main.o,$(OBJECTS))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(shell $(PKG_CONFIG) --libs cmocka)

$(UNIT_PROGRAMS:=.o): | $(AFTER_SETUP)
-include $(UNIT_PROGRAMS:=.d)
