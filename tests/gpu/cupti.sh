#!/bin/sh
# Traces two copies on an NVIDIA GPU, through the C loader for CUPTI. It needs CUDA 13, which
# CUDA_PATH names if it is not in a usual place.
set -eu

sdkbind=${SDKBIND:-build/sdkbind}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$sdkbind" --sdk cuda --libs runtime,cupti -o "$work/cuda_loader.h"
cc -Wall "$(dirname "$0")/cupti_program.c" -I"$work" -o "$work/trace" -ldl
"$work/trace"
echo "CUPTI recorded both copies"
