"""Real C++ libraries from Go, through their shims."""

from pathlib import Path

import pytest

from support.go_engines import ENGINES
from support.harness.go import check_go
from support.shim import SANITIZE
from support.shim.go import run_go_program
from support.shim.libraries import LIBRARIES, bind_library, build_library_shim


@pytest.mark.parametrize("name", LIBRARIES)
def test_the_bindings_pass_gofmt_and_vet(name):
    bind_library(name, "--compiled", "-o", "api/api.go")
    check_go("api/api.go", CGO_ENABLED=1)


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_leveldb_with_a_comparator_in_go(engine):
    role = "--role=leveldb::DB::Open:dbptr=owned"
    bind_library("leveldb", role, *engine.flags, "-o", "api/api.go")
    build_library_shim("leveldb", *SANITIZE)
    result = run_go_program(engine, Path(__file__).with_name("use_leveldb.go"))
    assert (result.stdout, result.stderr) == ("00ffc3 NotFound: \nkey2998 3000\ntrue\n", "")
