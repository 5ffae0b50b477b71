#!/bin/sh
# NVIDIA's small wheels stand in for a CUDA Toolkit. The tests use them even where there is one.
set -eu

[ -d .deps/cuda ] && exit
rm -rf .deps/cuda.partial
.deps/venv/bin/pip install --quiet --no-deps --target .deps/cuda.partial \
    nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88
mv .deps/cuda.partial .deps/cuda
