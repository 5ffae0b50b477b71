"""--idiomatic in C#."""

from pathlib import Path

from support.dotnet import bind_csharp, compile_csharp, run_csharp
from support.roles import (
    ARRAYS_HEADER,
    ARRAYS_OPTIONS,
    ARRAYS_SOURCE,
    CLASHES_HEADER,
    CLASHES_OPTIONS,
    install_shapes,
)
from support.tools import run, sdkbind


def test_each_role():
    sdkbind(*install_shapes()[1], "-o", "Lib.cs")
    command = compile_csharp(Path(__file__).with_name("UseShapes.cs"), "Lib.cs", flags=["-checked"])
    assert run(*command).stdout == "done"


def test_c_gets_an_aligned_array_and_null_only_if_it_is_optional():
    bind_csharp(ARRAYS_HEADER, ARRAYS_SOURCE, *ARRAYS_OPTIONS)
    body = """
        Console.Write($"{total([])} {words([])} {fill(0).Item1} {maybe([])}");
        for (int i = 0; i < 8; i++) {
            wide[] items = fill(3).made;
            Console.Write($",{negate(items)} {total(items)} {items[2].n}");
        }
    """
    assert run_csharp(body, "Lib.cs") == "0 0 0 -1" + ",0 -6 -3" * 8


def test_the_headers_names_do_not_clash_with_a_methods_own():
    assert "warning" not in bind_csharp(CLASHES_HEADER, "", *CLASHES_OPTIONS).stderr
    compile_csharp("Lib.cs", flags=["-target:library"])
