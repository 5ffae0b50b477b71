#!/bin/sh
# Runs cudarc's unit tests on an NVIDIA GPU. The first argument is the program that `make cudarc`
# leaves in build/cudarc/tests, and any others are modules to test in place of the usual ones.
set -eu

program=$1
shift
[ $# -gt 0 ] || set -- driver nvrtc cublas
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# These five fail on an H100 with CUDA 13 with cudarc's own raw layer too. Two compare timings, one
# asks for an architecture that CUDA 13 has dropped, and two give the device a host's pointers.
unsound="--skip faster --skip test_launch_with_half --skip test_grouped_gemm"

status=0
for module in "$@"; do
    # Some measure the device's free memory, which another test would change meanwhile.
    # shellcheck disable=SC2086 # several options
    "$program" --test-threads=1 $unsound "$module::" >"$log" 2>&1 || status=1
    if ! grep -q '^test result: ok\. [1-9]' "$log"; then
        cat "$log"
        status=1
    fi
    echo "$module: $(grep '^test result' "$log")"
done
exit $status
