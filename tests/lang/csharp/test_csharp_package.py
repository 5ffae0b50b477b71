"""The C# package."""

import shutil
from pathlib import Path

from support.dotnet import compile_csharp
from support.tools import run
from support.toy_packages import LINUX, package, save_models


def test_csharp_takes_one_model():
    models = save_models([LINUX])
    assert "one version on one target" in package("csharp", "My.Toy", models, status=2).stderr
    package("csharp", "My.Toy", models[:1])
    shutil.copy("out/tests/Smoke.cs", "Main.cs")
    command = compile_csharp("Main.cs", *Path("out/src").iterdir())
    assert run(*command, env={"TOY_PATH": Path("sdk1").resolve()}).stdout == "The libraries load.\n"
