"""Python's idiomatic functions, on both engines."""

import ctypes
import shutil
import sys
from pathlib import Path

import pytest

from support.python_engines import ENGINES, build_engine, import_file
from support.roles import HERE, install_shapes
from support.tools import ROOT, run, sdkbind, write

ASAN = "-fsanitize=address"


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_every_role_under_asan(engine):
    _, arguments = install_shapes(ASAN)
    sdkbind(*arguments, *["--compiled"] * engine.is_compiled, "-o", "bindings.py")
    if engine.is_compiled:
        build_engine("bindings.py", ASAN)
    shutil.copy(HERE / "use.py", ".")
    runtime = run("gcc", "-print-file-name=libasan.so").stdout.strip()
    settings = [f"LD_PRELOAD={runtime}", "ASAN_OPTIONS=detect_leaks=0", "PYTHONMALLOC=malloc"]
    assert run("env", *settings, sys.executable, "use.py").stdout == f"{engine.is_compiled}\n"


def test_the_stub_describes_the_new_shapes():
    _, arguments = install_shapes()
    sdkbind(*arguments, "-o", "bindings.py")
    write(
        "typed.py",
        """import ctypes
import bindings as sh
count: int = sh.sh_count(0)
name: str = sh.sh_name(0)
items: list[sh.sh_record] = sh.sh_list(0)
status, progress = sh.sh_poll(1)
total: float = sh.sh_launch((sh.sh_allocate()[0], ctypes.c_float(1))) + sh.sh_sum([1, 2])
raw: sh.sh_status = sh.raw.sh_count(ctypes.c_int(), 0)
sh.sh_launch((1,))  # type: ignore[arg-type]
sh.sh_count(ctypes.c_int(), 0)  # type: ignore[call-arg]
""",
    )
    run(sys.executable, "-m", "mypy", "--strict", "typed.py")


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_a_result_is_aligned_as_c_needs(engine):
    header = "typedef struct { _Alignas(128) long place; } map; void encode(map *out);"
    source = "void encode(map *out) { out->place += (long)out; }"
    api = engine.module(header, source, "--idiomatic", "--role", "encode:out=out")
    maps = [api.encode() for _ in range(200)]
    assert [each.place for each in maps] == [ctypes.addressof(each) for each in maps]
    assert {each.place % 128 for each in maps} == {0}


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_the_example_profile_for_sqlite(engine):
    engine.bind("sq.py", "--sdk", ROOT / "examples/profile/sqlite.json", "--idiomatic")
    sq = import_file(Path("sq.py").absolute())
    _, db = sq.sqlite3_open(":memory:")
    statement = sq.sqlite3_prepare_v2(db, "select 'caf' || char(?)")
    sq.sqlite3_bind_int(statement, 1, 233)
    assert sq.sqlite3_expanded_sql(statement) == "select 'caf' || char(233)"
    assert sq.sqlite3_step(statement) == sq.SQLITE_ROW
    assert sq.sqlite3_column_text(statement, 0) == "café"
    with pytest.raises(sq.StatusError, match="sqlite3_exec: 1: SQL logic error"):
        sq.sqlite3_exec(db, "nonsense", None, None)
    sq.sqlite3_finalize(statement)
    sq.sqlite3_close(db)
