#!/bin/sh
# The examples compile their kernel with NVRTC, whose wheel is too large for `make test`.
set -eu

[ -d .deps/cuda-nvrtc ] && exit
rm -rf .deps/cuda-nvrtc.partial
.deps/venv/bin/pip install --quiet --no-deps --target .deps/cuda-nvrtc.partial \
    nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88 nvidia-cuda-nvrtc==13.0.88
mv .deps/cuda-nvrtc.partial .deps/cuda-nvrtc
