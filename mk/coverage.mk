.PHONY: coverage

LEAST_COVERAGE = 90

coverage: | $(AFTER_SETUP) ## measure which lines of src/ the tests run
	find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	$(MAKE) test BUILD=$(BUILD)/coverage CFLAGS="-O0 --coverage -DSDKBIND_COVERAGE"
	gcovr --filter src/ --merge-mode-functions separate --gcov-ignore-parse-errors all \
	    --fail-under-line $(LEAST_COVERAGE) $(BUILD)/coverage
