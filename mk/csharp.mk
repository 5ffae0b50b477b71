.PHONY: test-csharp

test-csharp: $(BUILD)/sdkbind ## test the C# bindings, with a .NET SDK from conda-forge
	SDKBIND="$(abspath $<)" pytest tests/csharp $(PYTEST_FLAGS)
