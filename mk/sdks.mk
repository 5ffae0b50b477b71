.PHONY: sdk-libraries

sdk-libraries: $(BUILD)/sdkbind ## check CUDA's and HIP's large libraries (a 2 GB download)
	SDKBIND="$(abspath $<)" pytest tests/long/test_cuda_libraries.py \
	    tests/long/test_hip_libraries.py $(PYTEST_FLAGS)
