#!/bin/sh
# Runs the Python example on both engines, tries more roles on a real driver, and times ten calls
# against cuda.bindings. Arguments go to sdkbind's search for CUDA, as in `--root DIR`.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PYTHONPATH="$work${PYTHONPATH:+:$PYTHONPATH}"
include=$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')

for module in cuda_api cu; do
    "${SDKBIND:-build/sdkbind}" --sdk cuda --libs driver,runtime,nvrtc,nvml "$@" \
        --idiomatic --compiled -o "$work/$module.py"
done
python3 examples/python/square.py
python3 "$(dirname "$0")/idiomatic_roles.py"
for module in cuda_api cu; do
    cc -O2 -shared -fPIC -I"$include" "$work/${module}_native.c" -o "$work/${module}_native.abi3.so"
done
python3 examples/python/square.py
python3 "$(dirname "$0")/idiomatic_roles.py"
echo "call;sdkbind, ns;cuda.bindings, ns"
python3 bench/driver_calls.py --gpu
