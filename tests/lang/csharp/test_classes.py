"""C++ classes through a shim."""

from pathlib import Path

from support.dotnet import compile_csharp, run_under_asan
from support.shim import SANITIZE, bind_cases, build_shim, compile_cpp, expected_output
from support.tools import sdkbind

HERE = Path(__file__).parent


def test_every_case_prints_what_its_cpp_program_prints():
    bind_cases("-o", "Cases.cs")
    build_shim(*SANITIZE)
    result = run_under_asan(compile_csharp(HERE / "UseCases.cs", "Cases.cs"))
    assert (result.stdout, result.stderr) == (expected_output(), "")


def test_awkward_names_types_and_lifetimes():
    options = ["--shim=edges.cpp", "-o", "Edges.cs"]
    sdkbind(HERE / "edges.hpp", *options, "--", "-std=c++20")
    compile_cpp("-shared", f"-I{HERE}", *SANITIZE, "edges.cpp", "-o", "libedges.so")
    program = compile_csharp(HERE / "UseEdges.cs", "Edges.cs", flags=["-doc:main.xml", "-checked"])
    result = run_under_asan(program)
    assert result.stdout == "done\n"
    assert result.stderr.count("Exception ignored in a call from C++") == 1
    assert "InvalidOperationException: deaf" in result.stderr
