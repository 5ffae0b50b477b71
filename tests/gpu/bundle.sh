#!/bin/sh
# Bundles an NVRTC program, moves it, and runs it on an NVIDIA GPU. Arguments go to sdkbind's search
# for CUDA, as in `--root DIR`.
set -eu

sdkbind=${SDKBIND:-build/sdkbind}
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
mkdir "$work/built"

set -- --sdk cuda --libs runtime,driver,nvrtc "$@"
flags=$("$sdkbind" link "$@")
eval "cc \"\$(dirname \"\$0\")/nvrtc_program.c\" -o \"\$work/built/app\" $flags"
"$sdkbind" bundle "$work/built/app" --into "$work/built/libs" "$@"
mv "$work/built" "$work/moved"

"$work/moved/app" >"$work/maps"
grep -Eo '/.*/lib(cuda|nvrtc)[^/]*$' "$work/maps" | sort -u | tee "$work/loaded"
for library in libcudart.so libnvrtc.so libnvrtc-builtins.so; do
    grep -qF "$work/moved/libs/$library" "$work/loaded"
done
grep -vF "$work/" "$work/loaded" >"$work/outside"
grep -q '/libcuda\.so' "$work/outside"
if grep -v '/libcuda\.so' "$work/outside"; then
    exit 1
fi
echo "CUDA's libraries came from the bundle, and the driver from the system"
