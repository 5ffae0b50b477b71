.PHONY: test-loaders

test-loaders: $(BUILD)/sdkbind ## test the NVRTC examples, libloading, and the C loader under Wine
	SDKBIND="$(abspath $<)" pytest tests/loading
