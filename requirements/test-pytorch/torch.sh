#!/bin/sh
# PyTorch and its CUDA libraries take 5 GB, so they get an environment of their own.
set -eu

[ -f .deps/torch/complete ] && exit
python3 -m venv .deps/torch
.deps/torch/bin/python -m pip install --quiet --no-compile \
    torch==2.11.0 nvidia-cuda-crt==13.0.88 setuptools==80.9.0
touch .deps/torch/complete
