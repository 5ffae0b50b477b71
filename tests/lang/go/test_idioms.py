"""--idiomatic in Go, on both engines."""

from pathlib import Path

import pytest

from support.go_engines import ENGINES
from support.harness.go import check_go
from support.roles import ARRAYS_HEADER, ARRAYS_OPTIONS, ARRAYS_SOURCE, install_shapes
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


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_c_gets_an_aligned_array_and_null_only_if_it_is_optional(engine):
    body = """
        pair := func(result int32, _ error) int32 { return result }
        status, made, _ := Fill(0)
        fmt.Println(pair(Total(nil)), pair(Words(nil)), status, pair(Maybe(nil)))
        room := make([]byte, 4*64)
        items := unsafe.Slice((*Wide)(unsafe.Pointer(&room[8])), 3)
        _, made, _ = Fill(3)
        copy(items, made)
        fmt.Println(pair(Negate(items)), pair(Total(items)), items[2].N)
    """
    printed = engine.run(body, ARRAYS_HEADER, ARRAYS_SOURCE, *ARRAYS_OPTIONS).stdout
    assert printed == "0 0 0 -1\n0 -6 -3\n"
