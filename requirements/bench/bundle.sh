#!/bin/sh
# NVRTC is the bundle benchmark's large library. auditwheel needs a newer patchelf than Debian 12's,
# and it is kept off PATH so that the tests still use the system's.
set -eu

[ -d .deps/bundle-bench ] && exit
rm -rf .deps/bundle-bench.partial
.deps/venv/bin/pip install --quiet --no-deps --target .deps/bundle-bench.partial \
    nvidia-cuda-nvrtc==13.0.88 patchelf==0.19.3.0
mv .deps/bundle-bench.partial .deps/bundle-bench
