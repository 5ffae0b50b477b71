"""--idiomatic in C#."""

from pathlib import Path

from support.dotnet import compile_csharp
from support.roles import install_shapes
from support.tools import run, sdkbind


def test_each_role():
    sdkbind(*install_shapes()[1], "-o", "Lib.cs")
    command = compile_csharp(Path(__file__).with_name("UseShapes.cs"), "Lib.cs", flags=["-checked"])
    assert run(*command).stdout == "done"
