"""Compiles and runs C#. The compiler is called directly, which is several times faster than MSBuild."""

import json
from pathlib import Path

from support.tools import ROOT, run, write

HOME = ROOT / ".deps/dotnet/lib/dotnet"
DOTNET = HOME / "dotnet"
RUNTIME_CONFIG = {
    "runtimeOptions": {
        "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
        "configProperties": {"System.Globalization.Invariant": True},
    }
}


def compile_csharp(*sources, flags=(), folder="."):
    """Builds a program with warnings as errors, and returns the command that runs it."""
    folder = Path(folder).resolve()
    (compiler,) = HOME.glob("sdk/*/Roslyn/bincore/csc.dll")
    references = [f"-r:{dll}" for dll in HOME.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll")]
    options = ["-nologo", "-unsafe", "-optimize", "-warnaserror", "-warn:9999", "-out:main.dll"]
    invariant = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1}
    run(DOTNET, compiler, *options, *flags, *references, *sources, cwd=folder, env=invariant)
    write(folder / "main.runtimeconfig.json", json.dumps(RUNTIME_CONFIG))
    return [DOTNET, folder / "main.dll"]
