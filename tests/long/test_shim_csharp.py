"""Real C++ libraries from C#, through their shims."""

from pathlib import Path

from support.dotnet import compile_csharp, run_under_asan
from support.shim import SANITIZE
from support.shim.libraries import LIBRARIES, bind_library, build_library_shim


def test_leveldb_with_a_comparator_in_csharp():
    bind_library("leveldb", "--role=leveldb::DB::Open:dbptr=owned", "-o", "Ldb.cs")
    build_library_shim("leveldb", *SANITIZE)
    program = compile_csharp(Path(__file__).parent / "LevelDb.cs", "Ldb.cs")
    result = run_under_asan([*program, "data"])
    assert (result.stdout, result.stderr) == ("OK 00FFC3\nTrue\nkey2998 3000 True\n", "")


def test_the_bindings_of_every_library_compile_together():
    files = [f"Bound.{name.title()}.cs" for name in LIBRARIES]
    for name, file in zip(LIBRARIES, files, strict=True):
        bind_library(name, "-o", file)
    compile_csharp(*files, flags=["-t:library", "-doc:main.xml"])
