"""Go bindings: what they add to a run, and a call on each engine beside one written by hand."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

from bench.measure import DEPS, ROOT, SDKBIND, Command, compare, print_call_times, print_table

HEADER = """
typedef struct { unsigned x, y, z; } size3;
int add(int a, int b);
int get(int *value);
double scale(double x, int n);
int launch(size3 grid, size3 block);
"""
LIBRARY = """
#include "calls.h"
int add(int a, int b) { return a + b; }
int get(int *value) { return *value = 1; }
double scale(double x, int n) { return x * n; }
int launch(size3 grid, size3 block) { return grid.z + block.z; }
"""
RACE = """
package main

import ("fmt"; "time")

func race(name string, ours, byHand func()) {
    best := [2]time.Duration{time.Hour, time.Hour}
    for turn := range 600 {
        call, start := [2]func(){ours, byHand}[turn%2], time.Now()
        for range 2000 { call() }
        best[turn%2] = min(best[turn%2], time.Since(start))
    }
    fmt.Printf("%s;%f;%f\\n", name, float64(best[0])/2000, float64(best[1])/2000)
}

"""
BY_PUREGO = """
package main

import ("unsafe"; "github.com/ebitengine/purego"; "subject/calls")

func main() {
    library, _ := purego.Dlopen("./libcalls.so", purego.RTLD_NOW)
    add, _ := purego.Dlsym(library, "add")
    get, _ := purego.Dlsym(library, "get")
    launch, _ := purego.Dlsym(library, "launch")
    var scale func(float64, int32) float64
    purego.RegisterLibFunc(&scale, library, "scale")
    value, size := new(int32), calls.Size3{X: 1, Y: 1, Z: 1}

    race("add(1, 2)", func() { calls.Add(1, 2) }, func() { purego.SyscallN(add, 1, 2) })
    race("get(&value)", func() { calls.Get(value) },
        func() { purego.SyscallN(get, uintptr(unsafe.Pointer(value))) })
    race("scale(1.5, 2)", func() { calls.Scale(1.5, 2) }, func() { scale(1.5, 2) })
    race("launch(size, size)", func() { calls.Launch(size, size) }, func() {
        xy := uintptr(size.X) | uintptr(size.Y)<<32
        purego.SyscallN(launch, xy, uintptr(size.Z), xy, uintptr(size.Z))
    })
}
"""
BY_CGO = """
package main

// #cgo LDFLAGS: -L. -lcalls -Wl,-rpath,${SRCDIR}
// #include "calls.h"
import "C"
import ("subject/calls"; "subject/shaped")

func main() {
    value, size := new(int32), calls.Size3{X: 1, Y: 1, Z: 1}
    cValue, cSize := new(C.int), C.size3{1, 1, 1}

    race("add(1, 2)", func() { calls.Add(1, 2) }, func() { C.add(1, 2) })
    race("get(&value)", func() { calls.Get(value) }, func() { C.get(cValue) })
    race("scale(1.5, 2)", func() { calls.Scale(1.5, 2) }, func() { C.scale(1.5, 2) })
    race("launch(size, size)", func() { calls.Launch(size, size) }, func() { C.launch(cSize, cSize) })
    race("value, err := get()", func() { shaped.Get() }, func() { var own C.int; C.get(&own) })
}
"""


def time_generating(scratch: Path) -> None:
    rust: list[str | Path] = [
        SDKBIND,
        "--sdk=cuda",
        "--root",
        DEPS / "cuda",
        "--libs=runtime,driver",
    ]
    rust += ["-o", scratch / "cuda.rs"]
    timings = compare(
        {"Rust": Command(rust), "Rust and Go": Command([*rust, "-o", scratch / "cuda/cuda.go"])}
    )
    alone = timings["Rust"].milliseconds
    print_table(
        "Adding Go to a run on the CUDA runtime and driver",
        ["Outputs", "ms", "Ratio"],
        [
            [name, f"{t.milliseconds:.1f}", f"{t.milliseconds / alone:.2f}x"]
            for name, t in timings.items()
        ],
    )


def time_calls(scratch: Path, is_compiled: bool) -> None:
    main = BY_CGO if is_compiled else BY_PUREGO
    files = {"calls.h": HEADER, "calls.c.in": LIBRARY, "race.go": RACE, "main.go": main}
    for name, text in files.items():
        (scratch / name).write_text(text)
    for name in ("go.mod", "go.sum"):
        shutil.copy(ROOT / "tests/lang/go" / name, scratch)
    variables = {**os.environ, "CGO_ENABLED": str(int(is_compiled))}
    bind: list[str | Path] = [SDKBIND, "calls.h", "--library", "./libcalls.so", "--compiled"]
    roles = ["--idiomatic", "--role=get:value=out", "--role=get:return=status(1)"]
    for command in (
        ["gcc", "-O2", "-shared", "-fPIC", "-xc", "calls.c.in", "-o", "libcalls.so"],
        [*bind, "-o", "calls/calls.go"],
        [*bind, *roles, "-o", "shaped/shaped.go"],
        ["go", "build", "-buildvcs=false", "-o", "main", "."],
    ):
        subprocess.run(command, cwd=scratch, env=variables, check=True)
    output = subprocess.check_output(["./main"], cwd=scratch, text=True)
    engine = "cgo" if is_compiled else "purego"
    print_call_times(f"A call from Go, on {engine}", engine, output)


def run(scratch: Path) -> None:
    time_generating(scratch)
    time_calls(scratch, is_compiled=False)
    time_calls(scratch, is_compiled=True)
