"""Random headers for other machines: run under qemu, or for Windows only compiled."""

import pytest

from support.harness.backend import MACHINES
from support.harness.backends.rust import Rust
from support.harness.compare import compare
from support.harness.hard_headers import C23_HEADER, FOLDER
from support.harness.random_header import kind_of, random_subject
from support.tools import ROOT, bind, check_rust, sdkbind

WINDOWS = "x86_64-pc-windows-msvc"
SEEDS = range(1, 11)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["aarch64", "i686", "s390x"])
def test_under_qemu(name, seed):
    machine = MACHINES[name]
    subject = random_subject(seed, 100, machine.long_bits)
    outcome = compare(subject, Rust(machine))
    assert outcome.wrong == []
    assert {kind_of(fact) for fact in outcome.refused} <= {"call", "constant"}
    sdkbind("verify", "subject.h", "--strict", "--target", machine.triple, env={"CC": machine.cc})


def check_for_windows(header):
    bind(header, "--target", WINDOWS)
    check_rust("bindings.rs", "--target", WINDOWS, tool=ROOT / ".deps/rust-windows/bin/rustc")


@pytest.mark.parametrize("seed", SEEDS)
def test_layout_assertions_compile_for_windows(seed):
    check_for_windows(random_subject(seed, 100, long_bits=32).header)
    cc = f"clang --target={WINDOWS}"
    sdkbind("verify", "input.h", "--strict", "--target", WINDOWS, env={"CC": cc})


def test_the_hard_headers_compile_for_windows():
    headers = sorted(path for path in FOLDER.glob("*.h") if path.name != C23_HEADER)
    check_for_windows("".join(f'#include "{path}"\n' for path in headers))
