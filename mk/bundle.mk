.PHONY: test-bundle-gpu

test-bundle-gpu: $(BUILD)/sdkbind ## run a bundled NVRTC program; needs an NVIDIA GPU and CUDA
	SDKBIND="$(abspath $<)" sh tests/bundle/on_gpu.sh
