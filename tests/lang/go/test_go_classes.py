"""C++ through a shim from Go, on both engines, with no leak."""

import pytest

from support.go_engines import ENGINES
from support.harness.go import FOLDER
from support.shim import SANITIZE, bind_cases, build_once, build_shim, compile_cpp, expected_output
from support.shim.go import run_go_program


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_the_cases_give_the_compilers_answers(engine):
    bind_cases(*engine.flags, "-o", "api/api.go")
    build_shim(*SANITIZE)
    assert run_go_program(engine, FOLDER / "use_cases.go").stdout == expected_output()


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_names_owners_and_mistakes(engine, tmp_path):
    bound = engine.bind(FOLDER / "owners.hpp", "--shim=owners.cpp", "--", "-std=c++20")
    assert "warning" not in bound.stderr
    built = build_once("go-owners.so", lambda to: compile_cpp("-shared", "owners.cpp", "-o", to))
    (tmp_path / "libowners.so").symlink_to(built)
    result = run_go_program(engine, FOLDER / "use_owners.go")
    assert result.stdout == "done\n"
    assert result.stderr.startswith("panic in a func(int32) int32, which C++ called: no answer\n")
