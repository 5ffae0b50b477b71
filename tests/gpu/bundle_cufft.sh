#!/bin/sh
# Bundles a cuFFT program, moves it, and runs it on an NVIDIA GPU. Arguments go to sdkbind's search
# for CUDA, as in `--root DIR`.
set -eu

sdkbind=${SDKBIND:-build/sdkbind}
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
mkdir "$work/built"

set -- --sdk cuda --libs runtime,cufft "$@"
flags=$("$sdkbind" link "$@")
if ! command -v patchelf >/dev/null; then
    # The program is then linked as bundle would leave it, so that there is nothing to edit.
    folder=$(echo "$flags" | tr " " "\n" | sed -n "s/^-L//p" | head -n 1)
    flags="$(echo "$flags" | sed 's/-Wl,-rpath,[^ ]*//g') '-Wl,-rpath,\$ORIGIN/libs' -Wl,--no-as-needed"
    flags="$flags $(echo "$folder"/libnvJitLink.so.* "$folder"/libnvrtc-builtins.so.*)"
fi
eval "cc \"\$(dirname \"\$0\")/cufft_program.c\" -o \"\$work/built/app\" $flags"
"$sdkbind" bundle "$work/built/app" --into "$work/built/libs" --manifest "$work/manifest" "$@"
python3 - "$work/manifest" <<'PYTHON'
import filecmp, json, sys
for copy in json.load(open(sys.argv[1]))["libraries"]:
    assert filecmp.cmp(copy["source"], copy["path"], shallow=False), copy
PYTHON
mv "$work/built" "$work/moved"

"$work/moved/app" >"$work/maps"
grep -Eo '/.*/lib(cudart|cufft|nvrtc|nvJitLink)[^/]*$' "$work/maps" | sort -u | tee "$work/loaded"
for library in libcudart.so libcufft.so libnvrtc.so libnvJitLink.so; do
    grep -qF "$work/moved/libs/$library" "$work/loaded"
done
if grep -vF "$work/moved/libs/" "$work/loaded"; then
    exit 1
fi
echo "cuFFT gave the right spectra, on unchanged libraries from the bundle"
