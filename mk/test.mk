# The tests. Those after `sanitize` need more tools or more time, so each has a target of its own.

.PHONY: test test-unit test-e2e sanitize coverage test-go test-csharp test-loaders test-install \
    roles test-compute test-windows test-bundle-gpu test-pytorch compare random-headers random-bodies translated-shares other-targets real-libraries \
    system-headers sdk-libraries publishing differential cpp-libraries real-crates cudarc cudarc-gpu crate-sources fuzz fuzzers bench

UNIT_SOURCES := $(sort $(wildcard tests/*/test_*.c))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
LIBRARY_OBJECTS = $(filter-out %/main.o,$(OBJECTS))
PYTEST_FLAGS ?= -n auto
TESTS ?= tests
WITH_SDKBIND = SDKBIND="$(abspath $(BUILD)/sdkbind)"
PYTEST = $(WITH_SDKBIND) pytest
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all
LEAST_COVERAGE = 90

test: test-unit test-e2e ## run the unit tests and the end-to-end tests

test-unit: $(UNIT_PROGRAMS)
	@set -e; for program in $^; do $$program; done

test-e2e: $(BUILD)/sdkbind
	$(PYTEST) $(TESTS) $(addprefix --ignore=tests/,long lang/go lang/csharp) $(PYTEST_FLAGS)

$(UNIT_PROGRAMS): %: %.o $(LIBRARY_OBJECTS)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(shell $(PKG_CONFIG) --libs cmocka)

$(UNIT_PROGRAMS:=.o): | $(AFTER_SETUP)
-include $(UNIT_PROGRAMS:=.d)

# Memory is freed by exiting, so the leak checker has nothing to say.
sanitize: | $(AFTER_SETUP) ## run the tests under AddressSanitizer and UBSan
	ASAN_OPTIONS=detect_leaks=0:exitcode=99 UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 \
	    $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS="-O1 -g -Werror $(SANITIZERS)"

coverage: | $(AFTER_SETUP) ## measure which lines of src/ the tests run
	find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	$(MAKE) test BUILD=$(BUILD)/coverage CFLAGS="-O0 --coverage -DSDKBIND_COVERAGE"
	gcovr --filter src/ --merge-mode-functions separate --gcov-ignore-parse-errors all \
	    --fail-under-line $(LEAST_COVERAGE) $(BUILD)/coverage

# Other languages and systems

test-go: $(BUILD)/sdkbind ## test the Go bindings, which needs Go 1.25 or later
	$(PYTEST) tests/lang/go $(PYTEST_FLAGS)

test-csharp: $(BUILD)/sdkbind ## test the C# bindings, with a .NET SDK from conda-forge
	$(PYTEST) tests/lang/csharp $(PYTEST_FLAGS)

test-loaders: $(BUILD)/sdkbind ## test the NVRTC examples, libloading, and the C loader under Wine
	$(PYTEST) tests/long/test_loader_examples.py tests/long/test_python_example.py $(PYTEST_FLAGS)

test-compute: $(BUILD)/sdkbind ## run Vulkan and OpenCL kernels on the processor, and call ONNX Runtime
	$(PYTEST) tests/long/test_compute.py $(PYTEST_FLAGS)

roles: $(BUILD)/sdkbind ## compare the built-in profiles' roles with cuda.bindings and Vulkan's registry
	$(PYTEST) -s tests/long/test_profile_roles.py $(PYTEST_FLAGS)

test-install: | $(AFTER_SETUP) ## install the last commit in every way, and use each result
	pytest tests/long/test_installs.py $(PYTEST_FLAGS)

test-windows: $(BUILD)/sdkbind ## build sdkbind.exe, and test it under Wine
	PKG_CONFIG_LIBDIR="$(CURDIR)/.deps/windows/lib/pkgconfig" $(MAKE) all BUILD=$(BUILD)/windows \
	    CC=$(MINGW) CFLAGS="-O1 $(MINGW_FLAGS)" CPPFLAGS="-DPCRE2_STATIC -DCJSON_HIDE_SYMBOLS" \
	    SYSTEM_LIBRARIES=-static
	$(PYTEST) tests/long/test_wine.py tests/long/test_wine_bundle.py

test-bundle-gpu: $(BUILD)/sdkbind ## run bundled NVRTC and cuFFT programs; needs an NVIDIA GPU and CUDA
	$(WITH_SDKBIND) sh tests/gpu/bundle.sh
	$(WITH_SDKBIND) sh tests/gpu/bundle_cufft.sh

test-pytorch: $(BUILD)/sdkbind ## build and run the PyTorch example; its setup installs 5 GB
	$(PYTEST) tests/long/test_pytorch_example.py

# Comparisons with an earlier commit, with the C compiler, and with bindgen

COMMIT ?= HEAD
EARLIER = $(abspath $(BUILD))/earlier/$(shell git rev-parse --short --verify "$(COMMIT)^{commit}")

compare: $(BUILD)/sdkbind ## compare the output on real headers with that of COMMIT
	[ -d $(EARLIER) ] || git archive --prefix=$(notdir $(EARLIER))/ "$(COMMIT)" | \
	    (mkdir -p $(dir $(EARLIER)) && tar -x -C $(dir $(EARLIER)))
	$(MAKE) -C $(EARLIER) BUILD=build CFLAGS=-O1
	EARLIER_SDKBIND=$(EARLIER)/build/sdkbind $(PYTEST) tests/long/test_same_output.py $(PYTEST_FLAGS)

random-headers: $(BUILD)/sdkbind ## compare 10,000 random records with gcc; HARNESS_FLAGS=--help for more
	$(WITH_SDKBIND) PYTHONPATH="$(CURDIR)/tests" python3 -m support.harness $(HARNESS_FLAGS)

random-bodies: $(BUILD)/sdkbind ## compare 10,000 random functions in each language with gcc
	$(PYTEST) tests/long/test_random_bodies.py $(PYTEST_FLAGS)

translated-shares: $(BUILD)/sdkbind ## count the macros and inline functions of real libraries that are translated
	$(PYTEST) -s tests/long/test_translated_shares.py

other-targets: $(BUILD)/sdkbind ## check random headers for aarch64, i686, s390x and Windows
	$(PYTEST) tests/long/test_other_targets.py $(PYTEST_FLAGS)

real-libraries: $(BUILD)/sdkbind ## generate, compile and verify GTK, OpenSSL and more on three libclangs
	$(PYTEST) tests/long/test_corpus.py $(PYTEST_FLAGS)

system-headers: $(BUILD)/sdkbind ## compile the bindings of 300 installed headers in every language
	$(PYTEST) tests/long/test_system_headers.py $(PYTEST_FLAGS)

sdk-libraries: $(BUILD)/sdkbind ## check every library of CUDA and ROCm (a 4 GB download)
	$(PYTEST) $(addprefix tests/long/test_,cuda_libraries.py cuda_crate.py hip_libraries.py nvrtc.py) $(PYTEST_FLAGS)

publishing: $(BUILD)/sdkbind ## build, install and call packages of CUDA and HIP for each ecosystem
	$(PYTEST) tests/long/test_publishing.py tests/long/test_publishing_on_wine.py $(PYTEST_FLAGS)

differential: $(BUILD)/sdkbind ## find each item of bindgen's output in ours, under five sets of flags
	$(PYTEST) tests/long/test_differential.py tests/long/test_differential_cpp.py $(PYTEST_FLAGS)

cpp-libraries: $(BUILD)/sdkbind ## bind seven C++ libraries through shims, and run programs on them
	$(PYTEST) tests/long/test_shim_*.py $(PYTEST_FLAGS)

real-crates: $(BUILD)/sdkbind ## run the tests of six -sys crates with sdkbind in bindgen's place
	$(PYTEST) tests/long/test_real_crates.py

cudarc: $(BUILD)/sdkbind ## build cudarc with our output as its raw layer (a 3 GB download)
	$(PYTEST) -s tests/long/test_cudarc.py

cudarc-gpu: cudarc ## then run its driver, NVRTC and cuBLAS tests; needs an NVIDIA GPU and CUDA 13
	sh tests/gpu/cudarc.sh build/cudarc/tests

crate-sources: ## use the crate from a git URL and from its package, with no sdkbind installed
	pytest tests/long/test_crate_sources.py

bench: $(BUILD)/sdkbind ## time sdkbind beside its peers; SUITES="a b" runs only those
	$(WITH_SDKBIND) python3 -m bench $(SUITES)

# Fuzzing

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZERS = $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/fuzz_%)
# Clang does not define this for itself, and the arena goes by it.
FUZZ_FLAGS = -O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS) -D__SANITIZE_ADDRESS__

fuzz: $(FUZZ_TARGETS:%=fuzz-%) ## fuzz each parser for FUZZ_SECONDS; findings go to build/fuzz

fuzz-%: $(BUILD)/fuzz/corpus
	$(BUILD)/fuzz/tests/fuzz/fuzz_$* $</$* -max_total_time=$(FUZZ_SECONDS) -timeout=20 -rss_limit_mb=8192 \
	    -artifact_prefix=$(BUILD)/fuzz/$*- -verbosity=0 -print_funcs=0 -print_final_stats=1

$(BUILD)/fuzz/corpus: $(BUILD)/sdkbind $(wildcard tests/fuzz/*)
	$(MAKE) fuzzers BUILD=$(BUILD)/fuzz CC=clang-19 CFLAGS="$(FUZZ_FLAGS)"
	mkdir -p $@
	sh tests/fuzz/seed.sh "$(abspath $<)" $@
	touch $@

fuzzers: $(FUZZERS)

$(FUZZERS): %: %.o $(LIBRARY_OBJECTS)
	$(call step,LD) $(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)
