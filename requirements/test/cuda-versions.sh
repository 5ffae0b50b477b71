#!/bin/sh
# Three real versions of CUDA, to diff and to merge.
set -eu

fetch() {
    folder=.deps/cuda-$1
    shift
    [ -d "$folder" ] && return
    rm -rf "$folder.partial"
    .deps/venv/bin/pip install --quiet --no-deps --target "$folder.partial" "$@"
    # Before 13, crt/ is in the compiler's large wheel. It declares nothing that is bound.
    include=$folder.partial/nvidia/cuda_runtime/include
    [ ! -d "$include" ] || cp -R .deps/cuda-13.2/nvidia/cu13/include/crt "$include"
    mv "$folder.partial" "$folder"
}

fetch 13.2 nvidia-cuda-runtime==13.2.51 nvidia-cuda-crt==13.2.51
fetch 12.9 nvidia-cuda-runtime-cu12==12.9.79
fetch 11.8 nvidia-cuda-runtime-cu11==11.8.89
