#!/bin/sh
# Every library of CUDA 13.0, as NVIDIA's wheels.
set -eu

[ -d .deps/cuda-all ] && exit
rm -rf .deps/cuda-all.partial
.deps/venv/bin/pip install --quiet --no-deps --no-cache-dir --target .deps/cuda-all.partial \
    nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88 nvidia-cuda-cccl==13.0.85 \
    nvidia-cuda-nvrtc==13.0.88 nvidia-cublas==13.1.0.3 nvidia-curand==10.4.0.35 \
    nvidia-cufft==12.0.0.61 nvidia-cusparse==12.6.3.3 nvidia-cusolver==12.0.4.66 \
    nvidia-nvjitlink==13.0.88 nvidia-nvml-dev==13.0.87 nvidia-cudnn-cu13==9.15.1.9 \
    nvidia-nccl-cu13==2.28.9
mv .deps/cuda-all.partial .deps/cuda-all
