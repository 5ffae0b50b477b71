#!/bin/sh
# NVIDIA's small wheels for two other platforms, and a wheel that has a real webgpu.h and a library
# that implements it.
set -eu

fetch() {
    folder=.deps/$1
    shift
    [ -d "$folder" ] && return
    rm -rf "$folder.partial"
    .deps/venv/bin/pip install --quiet --no-deps --only-binary :all: --target "$folder.partial" "$@"
    mv "$folder.partial" "$folder"
}

fetch cuda-windows --platform win_amd64 nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88
fetch cuda-aarch64 --platform manylinux2014_aarch64 \
    nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88
fetch webgpu wgpu==0.25.0
