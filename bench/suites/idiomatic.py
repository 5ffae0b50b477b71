"""The idiomatic layer: Python against cuda.bindings, and Rust against C's shape."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import sysconfig
from pathlib import Path

from bench.measure import DEPS, SDKBIND, print_call_times, print_table

# A driver that does nothing. cuda.bindings asks it for each function, and we look them up.
STAND_IN = """
static int nothing(void) { return 0; }
int cuGetProcAddress_v2(const char *name, void **function, int version, long flags, int *found)
{
    *function = nothing;
    return 0;
}
#define EXPORT(name) int name(void) __attribute__((alias("nothing")));
EXPORT(cuInit) EXPORT(cuDeviceGet) EXPORT(cuCtxSetCurrent) EXPORT(cuDevicePrimaryCtxRetain)
EXPORT(cuModuleLoadData) EXPORT(cuModuleGetFunction) EXPORT(cuEventCreate) EXPORT(cuStreamCreate)
EXPORT(cuDeviceGetCount) EXPORT(cuDeviceGetAttribute) EXPORT(cuCtxGetCurrent) EXPORT(cuMemGetInfo_v2)
EXPORT(cuMemAlloc_v2) EXPORT(cuEventRecord) EXPORT(cuMemcpyHtoD_v2) EXPORT(cuLaunchKernel)
EXPORT(cuTensorMapEncodeTiled) EXPORT(cuCtxSynchronize)
"""

RUST = """
mod cu { include!("cu.rs"); }
use std::{hint::black_box, time::Instant};

fn time(call: impl Fn() -> usize) -> f64 {
    let round = |_| {
        let start = Instant::now();
        (0..100_000).for_each(|_| { black_box(call()); });
        start.elapsed().as_secs_f64() * 1e4
    };
    (0..50).map(round).fold(f64::MAX, f64::min)
}

fn main() {
    let ours = time(|| unsafe { cu::cuMemGetInfo() }.map_or(0, |(free, total)| total - free));
    let raw = time(|| {
        let (mut free, mut total) = (0, 0);
        let status = unsafe { cu::raw::cuMemGetInfo(&mut free, &mut total) };
        if status == cu::CUDA_SUCCESS { total - free } else { 0 }
    });
    println!("cuMemGetInfo;{ours};{raw}");
}
"""


def run(scratch: Path) -> None:
    paths = {"LD_LIBRARY_PATH": str(scratch), "PYTHONPATH": f"{scratch}:{DEPS / 'python-peers'}"}

    def output(*command: str | Path) -> str:
        return subprocess.check_output(command, cwd=scratch, env=os.environ | paths, text=True)

    (scratch / "driver.c").write_text(STAND_IN)
    (scratch / "main.rs").write_text(RUST)
    compiler = "cc", "-O2", "-shared", "-fPIC"
    output(*compiler, "driver.c", "-Wl,-soname,libcuda.so.1", "-o", "libcuda.so.1")
    sdk = "--sdk", "cuda", "--root", DEPS / "cuda", "--libs", "driver"
    output(SDKBIND, *sdk, "--idiomatic", "--compiled", "-o", "cu.py", "-o", "cu.rs")
    include = sysconfig.get_path("include")
    output(*compiler, f"-I{include}", "cu_native.c", "-o", "cu_native.abi3.so")

    lines = output(sys.executable, Path(__file__).parents[1] / "driver_calls.py").splitlines()
    times = [(call, float(ours), float(peer)) for call, ours, peer in (x.split(";") for x in lines)]
    rows = [[f"`{call}`", f"{a:.0f}", f"{b:.0f}", f"{b / a:.1f}x"] for call, a, b in times]
    mean = statistics.geometric_mean(peer / ours for _, ours, peer in times)
    print_table(
        "Idiomatic calls from Python, on a driver that does nothing",
        ["Call", "sdkbind, ns", "cuda.bindings, ns", "Speed"],
        [*rows, ["Geometric mean", "", "", f"{mean:.1f}x"]],
    )
    output("rustc", "-O", "--edition=2021", "main.rs", "-Clink-arg=libcuda.so.1")
    print_call_times("Idiomatic calls from Rust", "C's shape", output("./main"))
