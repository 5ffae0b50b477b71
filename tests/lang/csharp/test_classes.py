"""C++ classes through a shim."""

from pathlib import Path

from support.dotnet import compile_csharp, run_under_asan
from support.shim import SANITIZE, bind_cases, build_shim, expected_output

HERE = Path(__file__).parent


def test_every_case_prints_what_its_cpp_program_prints():
    bind_cases("-o", "Cases.cs")
    build_shim(*SANITIZE)
    result = run_under_asan(compile_csharp(HERE / "UseCases.cs", "Cases.cs"))
    assert (result.stdout, result.stderr) == (expected_output(), "")
