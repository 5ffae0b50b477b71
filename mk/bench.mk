.PHONY: bench

bench: $(BUILD)/sdkbind ## time sdkbind beside its peers; SUITES="a b" runs only those
	SDKBIND="$(abspath $<)" python3 -m bench $(SUITES)
