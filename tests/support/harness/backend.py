"""What a language must supply. Each file in backends/ defines one subclass, as BACKEND."""

from __future__ import annotations

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from support.harness import facts as f
from support.tools import ROOT


@dataclass(frozen=True)
class Machine:
    """Where the programs run."""

    triple: str | None = None  # Rust's name for it; None for this machine
    cc: str = "gcc"
    emulator: tuple[str, ...] = ()
    long_bits: int = 64
    rustc: tuple[str, ...] = ("rustc",)


def emulated(triple, debian_name, qemu, long_bits=64):
    emulator = (f"qemu-{qemu}", "-L", f"/usr/{debian_name}")
    rust = ROOT / ".deps/rust-linux"
    rustc = ("env", f"LD_LIBRARY_PATH={rust}/lib/x86_64-linux-gnu", f"{rust}/bin/rustc")
    return Machine(triple, f"{debian_name}-gcc", emulator, long_bits, rustc)


HOST = Machine()
MACHINES = {
    "host": HOST,
    "aarch64": emulated("aarch64-unknown-linux-gnu", "aarch64-linux-gnu", "aarch64"),
    "i686": emulated("i686-unknown-linux-gnu", "i686-linux-gnu", "i386", long_bits=32),
    "s390x": emulated("s390x-unknown-linux-gnu", "s390x-linux-gnu", "s390x"),
}

# Labels of the hard headers that several languages refuse for one reason.
REFUSED_BY_ALL = {"FLT_LONG", "per_thread", "PARAMS_INIT.size"}
EXOTIC_CALLS = {
    "half_widen(1.5)",
    "cld_make(1,2) imaginary part",
    "vec4_last({1,2,3,4})",
    "precise_negate(5)",
}
OTHER_CONVENTIONS = {"other_abi(1,2)", "other_abi_ptr(1,2)", "take_big(40, 0.25)"}


class Backend:
    """Works in the current folder, which holds subject.h, libsubject.so and the bindings."""

    output: ClassVar[str]  # the file that sdkbind writes
    flags: ClassVar[tuple[str, ...]] = ()
    snippets: ClassVar[dict[str, str]] = {}
    # Refusing is never wrong, so these keep it from being a way to pass.
    least_usable: ClassVar[float]  # the share of each kind of random fact
    hard_refusals: ClassVar[set[str]]  # exactly which labels of the hard headers are refused

    def __init__(self, machine=HOST):
        self.machine = machine

    def answer(self, facts):
        """Builds and runs a program that prints one line for each fact, and returns its output.

        A program that crashes should still return what it printed, which shows where it stopped.
        """
        raise NotImplementedError


class PointerBackend(Backend):
    """A language with C's statements, in which a fact's record is behind the pointer `local`."""

    whole_local: ClassVar[str]  # what show_bytes takes to print that record

    def expression(self, item, local):
        raise NotImplementedError

    def steps_and_result(self, fact, local):
        for step in fact.steps:
            yield self.expression(step, local) + ";"
        if isinstance(fact.result, f.Snippet):
            yield f"show_{fact.shown}({self.snippets[fact.label]});"
        elif fact.result == f.Local():
            yield f"show_bytes({self.whole_local});"
        else:
            yield f"show_{fact.shown}({self.expression(fact.result, local)});"


def backends():
    """The class of each language, by the name of its file."""
    files = sorted((Path(__file__).parent / "backends").glob("[a-z]*.py"))
    return {
        f.stem: importlib.import_module(f"support.harness.backends.{f.stem}").BACKEND for f in files
    }
