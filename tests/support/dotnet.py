"""Compiles and runs C#. The compiler is called directly, which is several times faster than MSBuild."""

import json
from pathlib import Path

from support.tools import ROOT, run, sdkbind, shared_library, write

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


def run_csharp(body, *files, members="", flags=(), env=None):
    usings = "using System; using System.Runtime.InteropServices;"
    usings += "".join(f" using static {file.removesuffix('.cs')};" for file in files[:1])
    write(
        "Main.cs", f"{usings} unsafe class Program {{ {members} static void Main() {{ {body} }} }}"
    )
    return run(*compile_csharp("Main.cs", *files, flags=flags), env=env).stdout


def bind_csharp(header, library="", *options, output="Lib.cs"):
    write("input.h", header)
    shared_library("libsubject.so", f'#include "input.h"\n{library}')
    return sdkbind("input.h", "--library", "./libsubject.so", "-o", output, *options)


def dotnet(*arguments, runner=run, **variables):
    """Runs MSBuild, with the folder `feed` as its only source of packages."""
    Path("feed").mkdir(exist_ok=True)
    sources = '<packageSources><clear/><add key="local" value="feed"/></packageSources>'
    write("nuget.config", f"<configuration>{sources}</configuration>")
    env = {
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1,
        "DOTNET_CLI_TELEMETRY_OPTOUT": 1,
        "NUGET_PACKAGES": Path.cwd() / "cache",
    }
    flags = ["--disable-build-servers", "-p:NuGetAudit=false", "-p:UseAppHost=false"]
    return runner(DOTNET, *arguments, *flags, env={**env, **variables})


def write_program(package, body):
    """Writes the project `app`, which depends on the package."""
    project = f"""
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>
            <TargetFramework>net8.0</TargetFramework>
            <OutputType>Exe</OutputType>
            <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
            <InvariantGlobalization>true</InvariantGlobalization>
          </PropertyGroup>
          <ItemGroup><PackageReference Include="{package}" Version="0.1.0"/></ItemGroup>
        </Project>
    """
    write("app/app.csproj", project)
    write("app/Main.cs", body)


def run_under_asan(command, status=0):
    """Runs a program that loads libraries from here. .NET leaks, so only those libraries may not."""
    preloaded = [
        run("g++", f"-print-file-name={n}.so").stdout.strip() for n in ("libasan", "libstdc++")
    ]
    own = ["libcoreclr", "libclrjit", "libhost", "dotnet/dotnet", "libc.so", "ld-linux"]
    suppressions = write("leaks.txt", "".join(f"leak:{name}\n" for name in own))
    env = {
        "LD_PRELOAD": " ".join(preloaded),
        "ASAN_OPTIONS": "detect_leaks=1:intercept_tls_get_addr=0:malloc_context_size=2"
        ":handle_segv=0:use_sigaltstack=0",
        "LSAN_OPTIONS": f"suppressions={Path(suppressions).resolve()}:print_suppressions=0",
        "DOTNET_TieredCompilation": 0,
    }
    return run(*command, env=env, status=status)
