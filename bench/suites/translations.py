"""A translated call in Rust and C#, beside the same call as the C compiler inlines it."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from bench.measure import DEPS, SDKBIND, print_table

HOME = DEPS / "dotnet/lib/dotnet"
CASES = ["Version", "Member", "Branches", "ManyCases"]
TURNS, CALLS = 30, 2_000_000

# Each call needs the result of the one before, so that none can be dropped or run beside another.
HEADER = """
struct entry { unsigned key : 20, kind : 4; int weight; };
#define Version(e, x) ((((unsigned)(x) >> 22) * 5 | (unsigned)(x) << 12) ^ (e)->weight)
static inline unsigned Member(struct entry *e, unsigned x) { return (x + e[x & 63].key) * 33; }
static inline unsigned Branches(struct entry *e, unsigned x)
{
    switch (e[x & 63].kind) {
    case 0: x += 7;
    case 1: return x * 5;
    default: return x / 3;
    }
}
#define STEP(n) case 15 - n: x = (x >> n) * (2 * n + 3); break;
#define STEPS(n) STEP(n) STEP((n + 1)) STEP((n + 2)) STEP((n + 3))
static inline unsigned ManyCases(struct entry *e, unsigned x)
{
    switch (e[x & 63].kind) { STEPS(0) STEPS(4) STEPS(8) STEPS(12) }
    return x;
}
#undef STEP
#undef STEPS
"""

C = """
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "cases.h"
static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}
struct entry *volatile entries;
volatile unsigned kept = 1;
#define TIME(f) { double best = 1e30; for (int turn = 0; turn < TURNS; turn++) { \\
    struct entry *e = entries; double start = now(); unsigned x = kept; \\
    for (int i = 0; i < CALLS; i++) x = f(e, x) + i; \\
    kept = x; start = now() - start; best = start < best ? start : best; } \\
    printf("%f ", best / CALLS); }
int main(void)
{
    entries = calloc(64, sizeof *entries);
    TIME(Version) TIME(Member) TIME(Branches) TIME(ManyCases)
}
"""

RUST = """
include!("cases.rs");
use std::{hint::black_box, time::Instant};
macro_rules! time { ($f:ident, $entries:ident) => {
    let best = (0..TURNS).map(|_| {
        let (e, start, mut x) = (black_box($entries.as_mut_ptr()), Instant::now(), black_box(1_u32));
        for i in 0..CALLS { x = unsafe { $f(e, x as _) }.wrapping_add(i); }
        black_box(x);
        start.elapsed()
    }).min().unwrap();
    print!("{} ", best.as_nanos() as f64 / CALLS as f64);
} }
fn main() {
    let mut entries: [entry; 64] = unsafe { std::mem::zeroed() };
    time!(Version, entries); time!(Member, entries); time!(Branches, entries); time!(ManyCases, entries);
}
"""

CSHARP_LOOP = """
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static uint LoopNAME(entry* e, uint x)
    {
        for (uint i = 0; i < CALLS; i++) x = NAME(e, x) + i;
        return x;
    }
"""

CSHARP = """
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Cases;

unsafe class Program
{
    LOOPS
    static void Time(delegate*<entry*, uint, uint> loop)
    {
        var entries = (entry*)NativeMemory.AllocZeroed(64, (nuint)sizeof(entry));
        double best = double.MaxValue;
        for (int turn = 0; turn < TURNS; turn++)
        {
            long start = Stopwatch.GetTimestamp();
            loop(entries, 1);
            best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalNanoseconds / CALLS);
        }
        Console.Write($"{best} ");
    }

    static void Main() { Time(&LoopVersion); Time(&LoopMember); Time(&LoopBranches); Time(&LoopManyCases); }
}
"""


def run(scratch: Path) -> None:
    def call(*words: str | Path) -> str:
        environment = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
        command = ["env", *(f"{name}={value}" for name, value in environment.items()), *words]
        return subprocess.run(
            command, cwd=scratch, check=True, capture_output=True, text=True
        ).stdout

    loops = "".join(CSHARP_LOOP.replace("NAME", name) for name in CASES)
    sources = {"cases.h": HEADER, "main.c": C, "main.rs": RUST}
    for name, text in {**sources, "Main.cs": CSHARP.replace("LOOPS", loops)}.items():
        (scratch / name).write_text(text.replace("TURNS", str(TURNS)).replace("CALLS", str(CALLS)))
    framework = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
    settings = json.dumps({"runtimeOptions": {"framework": framework}})
    (scratch / "main.runtimeconfig.json").write_text(settings)

    call(SDKBIND, "cases.h", "-o", "cases.rs", "-o", "Cases.cs")
    call("cc", "-O2", "main.c", "-o", "from_c")
    call("rustc", "--edition=2021", "-O", "main.rs", "-o", "from_rust")
    (compiler,) = HOME.glob("sdk/*/Roslyn/bincore/csc.dll")
    references = [f"-r:{dll}" for dll in HOME.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll")]
    options = ["-unsafe", "-optimize", "-out:main.dll", "Main.cs", "Cases.cs"]
    call(HOME / "dotnet", compiler, *options, *references)

    outputs = [call("./from_c"), call("./from_rust"), call(HOME / "dotnet", "main.dll")]
    times = zip(CASES, *([float(word) for word in output.split()] for output in outputs))
    rows = [[name, f"{c:.2f}", f"{rust / c:.2f}x", f"{cs / c:.2f}x"] for name, c, rust, cs in times]
    print_table("A translated call", ["Body", "C (ns)", "Rust", "C#"], rows)
