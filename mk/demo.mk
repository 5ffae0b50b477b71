.PHONY: demo

# The wheels that setup installs are used only where sdkbind finds no toolkit.
demo: $(BUILD)/sdkbind ## generate CUDA and HIP bindings, and call both runtimes
	@export SDKBIND="$(abspath $<)"; \
	"$$SDKBIND" link --sdk cuda >/dev/null 2>&1 || \
	    export CUDA_PATH="$${CUDA_PATH:-$(CURDIR)/.deps/cuda}"; \
	MAKEFLAGS= cargo run --quiet --manifest-path examples/demo/Cargo.toml --target-dir $(BUILD)/demo
