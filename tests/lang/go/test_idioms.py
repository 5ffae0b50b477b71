"""--idiomatic in Go, on both engines."""

from pathlib import Path

import pytest

from support.go_engines import ENGINES
from support.harness.go import check_go
from support.roles import install_shapes
from support.tools import run, write


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_each_role(engine):
    engine.bind(*install_shapes()[1])
    check_go("api/api.go")
    source = Path(__file__).with_name("use_shapes.go").read_text()
    engine.go("build", "-o", "main", write("main.go", source))
    assert run("./main").stdout == "done\n"


def test_scalar_results_allocate_nothing():
    ENGINES[1].bind(*install_shapes()[1])
    body = """
        var before, after runtime.MemStats
        Sh_poll(1)
        runtime.ReadMemStats(&before)
        for range 1000 { Sh_poll(1) }
        runtime.ReadMemStats(&after)
        fmt.Println((after.Mallocs - before.Mallocs) / 100)
    """
    assert ENGINES[1].run_main(body).stdout == "0\n"
