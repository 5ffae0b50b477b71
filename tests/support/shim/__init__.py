"""The C++ cases that every language calls through a shim, and what g++ prints for them.

Each case in cases/ is a header, a library and a program. One shim, `cases`, binds them all.
"""

import fcntl
import hashlib
import os
import shutil
from pathlib import Path

from support.tools import run, sdkbind

CASES_FOLDER = Path(__file__).parent / "cases"
CASES = sorted(path.stem for path in CASES_FOLDER.glob("*.hpp"))
ROLES = [
    "--role=make_(shape|square)|ft::new_res:return=owned",
    "--role=ft::open_res:opened=owned",
    "--role=drain_and_delete:@1=owned",
]
SANITIZE = ["-fsanitize=address", "-fno-omit-frame-pointer"]
# The tests of sdkbind itself turn the leak checker off.
CHECK_LEAKS = {"ASAN_OPTIONS": "detect_leaks=1"}


def build_once(name, build):
    """Calls build(path) unless another test of this run has, and returns the path."""
    own = Path.cwd().parent
    path = (own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own) / name
    with open(f"{path}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            build(path)
    return path


def compile_cpp(*arguments, compiler="g++"):
    run(compiler, "-std=c++20", "-fPIC", f"-I{CASES_FOLDER}", *arguments)


def cases_library():
    """The library of all the cases. It is not instrumented, but its allocations are still seen."""
    sources = "".join(f'#include "{case}.cpp"\n' for case in CASES)

    def build(path):
        Path("all_cases.cpp").write_text(sources)
        compile_cpp("-shared", "all_cases.cpp", "-o", path)

    return build_once("libcaselib.so", build)


def expected_output():
    """What the C++ programs print, one after another in the order of CASES."""
    library = cases_library()

    def build(path):
        mains = [(CASES_FOLDER / f"{case}_main.cpp").read_text() for case in CASES]
        text = "".join(
            m.replace("int main(", f"void run_{c}(") for c, m in zip(CASES, mains, strict=True)
        )
        calls = "".join(f"run_{case}();" for case in CASES)
        Path("all_mains.cpp").write_text(f"{text}int main() {{ {calls} }}")
        compile_cpp("all_mains.cpp", library, "-o", path)

    return run(build_once("cases_main", build)).stdout


def bind_cases(*arguments):
    """Writes cases.cpp, and the outputs that the arguments name."""
    headers = [CASES_FOLDER / f"{case}.hpp" for case in CASES]
    options = ["--shim=cases.cpp", f"--library={cases_library()}", *ROLES, *arguments]
    return sdkbind(*headers, *options, "--", "-std=c++20")


def build_shim(*flags, compiler="g++"):
    """Compiles cases.cpp into libcases.so here. Tests that have the same shim share the work."""
    source, library = Path("cases.cpp").read_bytes(), cases_library()
    key = hashlib.sha256(source + repr((compiler, flags)).encode()).hexdigest()[:16]
    arguments = ["-Wall", "-Wextra", "-Werror", "-shared", *flags, "cases.cpp", library]
    built = build_once(
        f"libcases-{key}.so", lambda path: compile_cpp(*arguments, "-o", path, compiler=compiler)
    )
    return Path(shutil.copy(built, "libcases.so")).resolve()
