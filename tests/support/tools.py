"""Runs sdkbind and the compilers that consume its output. A missing tool fails the test."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SDKBIND = os.environ.get("SDKBIND", str(ROOT / "build/sdkbind"))
CUDA_WHEELS = ROOT / ".deps/cuda"

# A developer's own settings must not reach the tests.
_OUTSIDE = re.compile(
    r"(CUDA|ROCM|HIP|MUSA|DAWN|BINDGEN|CONDA_PREFIX|VIRTUAL_ENV|TARGET$|CC$|CXX$|CFLAGS$|MAKE|MFLAGS)"
)


def run(*command, env=None, status=0, **options):
    """Runs a command, checks its exit status unless that is None, and returns the result."""
    environment = {name: value for name, value in os.environ.items() if not _OUTSIDE.match(name)}
    environment.update({name: str(value) for name, value in (env or {}).items()})
    result = subprocess.run(
        [str(word) for word in command],
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        timeout=600,
        **options,
    )
    assert status in (None, result.returncode), (
        f"{command} exited with {result.returncode}\n{result.stdout[-4000:]}{result.stderr[-8000:]}"
    )
    return result


def sdkbind(*arguments, **options):
    return run(SDKBIND, *arguments, **options)


def write(path, text=""):
    """Writes a file, and makes its folders."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def bind(header, *arguments, **options):
    """Writes input.h, generates bindings.rs from it, and returns the result of the run."""
    write("input.h", header)
    return sdkbind("input.h", "-o", "bindings.rs", *arguments, **options)


def bound_names(path="bindings.rs"):
    """The names of the public items in a Rust file, without its helpers."""
    text = Path(path).read_text().split("mod __support")[0]
    pattern = r"^ {4,8}pub (?:[a-z ]*extern \"C\" fn|const|type|struct|union|enum|fn|static(?: mut)?|use .* as) (\w+)"
    return set(re.findall(pattern, text, re.MULTILINE))


def shared_library(path, source, *flags):
    """Compiles C text into a shared library."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    run("gcc", "-shared", "-fPIC", "-w", "-I.", "-xc", "-", "-o", path, *flags, input=source)
    return Path(path)


def run_rust(body, *, c_source=None, items="", flags=(), bindings="bindings.rs", env=None):
    """Runs `body` as an unsafe main beside the bindings and a C library, and returns its output.

    `items` goes in the module that includes the bindings.
    """
    if c_source is not None:
        shared_library("libsubject.so", c_source)
        flags = [*flags, "-L.", "-lsubject", "-Clink-arg=-Wl,-rpath,$ORIGIN"]
    write(
        "main.rs",
        f"""
        mod ffi {{ {items} include!("{bindings}"); }}
        #[allow(unused_imports)]
        use {{ffi::*, std::mem::{{align_of, offset_of, size_of}}}};
        #[allow(unused_unsafe, static_mut_refs)]
        fn main() {{ unsafe {{ {body} }} }}
        """,
    )
    run("rustc", "--edition=2024", "-Dwarnings", "main.rs", *flags)
    return run("./main", env=env).stdout


def check_rust(bindings="bindings.rs", *flags, tool="rustc", edition="2021"):
    """Checks that the bindings give no warning when they are included in a module."""
    write("lib.rs", f'pub mod ffi {{ include!("{bindings}"); }}')
    if tool != "rustdoc":
        flags = ["--emit=metadata", *flags]
    return run(tool, f"--edition={edition}", "--crate-type=lib", "-Dwarnings", "lib.rs", *flags)


def libclang_folders():
    """The oldest and the newest installed libclang, as values for LIBCLANG_PATH."""
    found = {
        int(path.parents[1].name.split("-")[1]): str(path.parent)
        for path in Path("/usr/lib").glob("llvm-*/lib/libclang.so")
    }
    if os.environ.get("CI"):
        return [found[14], found[22]]
    supported = [version for version in found if version >= 14]
    return sorted({found[min(supported)], found[max(supported)]})
