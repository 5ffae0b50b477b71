.PHONY: test-bundle-gpu test-pytorch lint-example-wheels

test-bundle-gpu: $(BUILD)/sdkbind ## run a bundled NVRTC program; needs an NVIDIA GPU and CUDA
	SDKBIND="$(abspath $<)" sh tests/bundle/on_gpu.sh

test-pytorch: $(BUILD)/sdkbind ## build and run the PyTorch example; its setup installs 5 GB
	SDKBIND="$(abspath $<)" PYTHONPATH=tests/e2e pytest tests/bundle

lint: lint-example-wheels

# One at a time, since they share a name. PyTorch is not installed for the linters.
lint-example-wheels: | $(AFTER_SETUP)
	set -e; for script in examples/*/setup.py; do \
	    MYPYPATH=packages/python mypy --strict --ignore-missing-imports $$script; done
