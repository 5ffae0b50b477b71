"""C++ headers of our own, one for each feature, and random hierarchies of classes.

NAME.hpp has the declarations, NAME.cpp the library, and NAME.rs.in the body of a program that calls
it. What the program prints must be what the library's `expected` prints, which does the same in
C++.
"""

from pathlib import Path

from support.tools import run, run_rust

FOLDER = Path(__file__).parent
FEATURES = sorted(path.stem for path in FOLDER.glob("*.hpp"))


def run_beside_cpp(body: str, source: str, *flags: str, items: str = "") -> list[str]:
    """Builds the library with g++, and returns the lines that the Rust program prints."""
    build = ["g++", "-std=c++17", "-shared", "-fPIC", "-w", "-I.", f"-I{FOLDER}", "-xc++", "-"]
    run(*build, "-o", "libsubject.so", *flags, input=source)
    link = ["-L.", "-lsubject", "-Clink-arg=-Wl,-rpath,$ORIGIN"]
    libraries = [flag for flag in flags if flag.startswith("-l")]
    printed: str = run_rust(body, flags=[*link, *libraries], items=items)
    return printed.splitlines()


def assert_agrees_with_cpp(body: str, source: str, *flags: str) -> None:
    call = 'unsafe extern "C" { fn expected(); } println!("--"); expected();'
    lines = run_beside_cpp(f"{{ {body} }} {call}", source, *flags)
    middle = lines.index("--")
    assert middle > 0
    assert lines[:middle] == lines[middle + 1 :]
