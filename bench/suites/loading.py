"""What lazy loading costs: for each call, and for generating every language's loader."""

from __future__ import annotations

import subprocess
from pathlib import Path

from bench.measure import DEPS, SDKBIND, Command, compare, print_table

CALLS = 100_000_000

C_PROGRAM = """
#include HEADER
int main(void)
{
    int calls = CALLS, sum = 0;
    for (int i = 0; i < calls; i++)
        sum = add(sum, 1);
    return sum != calls;
}
"""

RUST_PROGRAM = """
include!(env!("BINDINGS"));
fn main() {
    let calls = CALLS;
    assert_eq!((0..calls).fold(0, |sum, _| unsafe { add(sum, 1) }), calls);
}
"""


def _build(scratch: Path) -> None:
    def build(*words: str) -> None:
        subprocess.run(words, cwd=scratch, check=True)

    (scratch / "add.h").write_text("int add(int a, int b);")
    (scratch / "add.c").write_text("int add(int a, int b) { return a + b; }")
    (scratch / "main.c").write_text(C_PROGRAM.replace("CALLS", str(CALLS)))
    (scratch / "main.rs").write_text(RUST_PROGRAM.replace("CALLS", str(CALLS)))
    build("gcc", "-O2", "-shared", "-fPIC", "add.c", "-o", "libadd.so")
    build(SDKBIND, "add.h", "-o", "linked.rs")
    build(SDKBIND, "add.h", "--dynamic", "--library=./libadd.so", "-olazy.rs", "-olazy.h")
    rpath = "-Wl,-rpath,$ORIGIN"
    build("gcc", "-O2", '-DHEADER="add.h"', "main.c", "-o", "C-linked", "-L.", "-ladd", rpath)
    build("gcc", "-O2", '-DHEADER="lazy.h"', "main.c", "-o", "C-lazy", "-ldl")
    for form, flags in {"linked": ["-L.", "-ladd", f"-Clink-arg={rpath}"], "lazy": []}.items():
        build("env", f"BINDINGS={form}.rs", "rustc", "-O", "main.rs", f"-oRust-{form}", *flags)


def _calls(scratch: Path) -> None:
    _build(scratch)
    rows = []
    for language in ("C", "Rust"):
        forms = {form: scratch / f"{language}-{form}" for form in ("linked", "lazy")}
        timings = compare({form: Command([program]) for form, program in forms.items()})
        linked, lazy = (timings[form].milliseconds * 1e6 / CALLS for form in forms)
        rows.append([language, f"{linked:.2f}", f"{lazy:.2f}", f"{lazy - linked:+.2f}"])
    print_table("A call, in ns", ["Language", "Linked", "Lazily loaded", "Difference"], rows)


def _outputs(scratch: Path) -> None:
    source = [SDKBIND, "--sdk", "cuda", "--root", str(DEPS / "cuda"), "--libs", "runtime,driver"]
    rust = [*source, "--dynamic", "-o", "cuda.rs"]
    extras = {
        "Rust alone": [],
        "Rust and C": ["-ocuda_loader.h"],
        "Rust, Python, C and JSON": ["-ocuda.py", "-ocuda_loader.h", "-ocuda.json"],
    }
    timings = compare({name: Command([*rust, *more], cwd=scratch) for name, more in extras.items()})
    alone = timings["Rust alone"].milliseconds
    rows = [
        [name, f"{timing.milliseconds:.1f}", f"{timing.milliseconds / alone:.2f}x"]
        for name, timing in timings.items()
    ]
    print_table("Outputs for the CUDA runtime and driver", ["Outputs", "ms", "Ratio"], rows)


def run(scratch: Path) -> None:
    _calls(scratch)
    _outputs(scratch)
