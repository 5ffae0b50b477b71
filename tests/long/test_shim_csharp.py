"""Real C++ libraries from C#, through their shims."""

from pathlib import Path

from support.dotnet import compile_csharp, run_under_asan
from support.shim import SANITIZE, compile_cpp
from support.tools import sdkbind


def test_leveldb_with_a_comparator_in_csharp():
    headers = [f"leveldb/{name}.h" for name in ("db", "comparator", "write_batch")]
    options = ["--library=leveldb", "--shim=ldb.cpp", "--role=leveldb::DB::Open:dbptr=owned"]
    sdkbind(*headers, *options, "-o", "Ldb.cs", "--", "-xc++")
    compile_cpp("-shared", *SANITIZE, "ldb.cpp", "-lleveldb", "-o", "libldb.so")
    program = compile_csharp(Path(__file__).parent / "LevelDb.cs", "Ldb.cs")
    result = run_under_asan([*program, "data"])
    assert (result.stdout, result.stderr) == ("OK 00FFC3\nTrue\nkey2998 3000 True\n", "")
