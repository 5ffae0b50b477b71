# Builds main.rs on CUDA's runtime. It needs sdkbind on PATH, and no GPU.

version: main.rs cuda.rs
	rustc --edition 2021 $< -o $@ $(addprefix -Clink-arg=,$(shell sdkbind link --sdk cuda --format ldflags))

# The one rule. cuda.mk makes it run again when a header, the profile or CUDA_PATH changes.
cuda.rs:
	sdkbind --sdk cuda -o $@ --depfile cuda.mk
-include cuda.mk
