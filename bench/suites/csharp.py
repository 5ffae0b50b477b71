"""C#: what the output adds to a run, and a call beside hand-written P/Invokes."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from bench.measure import DEPS, SDKBIND, Command, compare, print_table

HOME = DEPS / "dotnet/lib/dotnet"

# Starting .NET takes longer than the calls, so the program times them, in turns.
PROGRAM = """
using System;
using System.Diagnostics;
using System.Runtime.InteropServices;

static unsafe class Program
{
    const int Calls = 5_000_000;

    [DllImport("./libadd.so", ExactSpelling = true, SetLastError = true)]
    static extern int add(int a, int b);

    [DllImport("./libadd.so", ExactSpelling = true, EntryPoint = "add")]
    static extern int addLosingErrno(int a, int b);

    static void Bare() { for (int sum = 0; sum < Calls;) sum = addLosingErrno(sum, 1); }
    static void ByHand() { for (int sum = 0; sum < Calls;) sum = add(sum, 1); }
    static void Generated() { for (int sum = 0; sum < Calls;) sum = Add.add(sum, 1); }

    static void Raw() { for (int sum = 0, one; sum < Calls; sum += one) Add.Raw.get(&one); }
    static void Idiomatic() { for (int sum = 0; sum < Calls;) sum += Add.get(); }

    static double Time(Action calls)
    {
        long start = Stopwatch.GetTimestamp();
        calls();
        return Stopwatch.GetElapsedTime(start).TotalNanoseconds / Calls;
    }

    static void Main()
    {
        Action[] loops = [Bare, ByHand, Generated, Raw, Idiomatic];
        double[] best = Array.ConvertAll(loops, _ => double.MaxValue);
        for (int turn = 0; turn < 100 * loops.Length; turn++)
            best[turn % loops.Length] = Math.Min(best[turn % loops.Length], Time(loops[turn % loops.Length]));
        Console.Write(string.Join(" ", best));
    }
}
"""


def _calls(scratch: Path) -> None:
    def output_of(*words: str | Path) -> str:
        command = ["env", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", *map(str, words)]
        return subprocess.check_output(command, cwd=scratch, text=True)

    framework = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
    files = {
        "add.h": "int add(int a, int b); int get(int *value);",
        "add.c": "int add(int a, int b) { return a + b; } int get(int *value) { *value = 1; return 0; }",
        "Main.cs": PROGRAM,
        "main.runtimeconfig.json": json.dumps({"runtimeOptions": {"framework": framework}}),
    }
    for name, text in files.items():
        (scratch / name).write_text(text)
    output_of("gcc", "-O2", "-shared", "-fPIC", "add.c", "-o", "libadd.so")
    roles = ["--idiomatic", "--role=get:value=out", "--role=get:return=status"]
    output_of(SDKBIND, "add.h", *roles, "--library", "./libadd.so", "-o", "Add.cs")
    (compiler,) = HOME.glob("sdk/*/Roslyn/bincore/csc.dll")
    references = [f"-r:{dll}" for dll in HOME.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll")]
    options = ["-unsafe", "-optimize", "-out:main.dll", *references]
    output_of(HOME / "dotnet", compiler, *options, "Main.cs", "Add.cs")
    bare, by_hand, generated, raw, idiomatic = map(
        float, output_of(HOME / "dotnet", "main.dll").split()
    )
    row = [f"{bare:.2f}", f"{by_hand:.2f}", f"{generated:.2f}", f"{generated / by_hand:.2f}x"]
    columns = ["DllImport that loses errno", "DllImport with SetLastError", "sdkbind", "Ratio"]
    print_table("A call from C#, in ns (fastest of 100)", columns, [row])
    row = [f"{raw:.2f}", f"{idiomatic:.2f}", f"{idiomatic - raw:+.2f}"]
    print_table("A result from C#, in ns", ["C's shape", "Idiomatic", "Added"], [row])


def _output(scratch: Path) -> None:
    source = [SDKBIND, "--sdk", "cuda", "--root", str(DEPS / "cuda"), "--libs", "runtime,driver"]
    rust = [*source, "-ocuda.rs"]
    commands = {"Rust": rust, "Rust and C#": [*rust, "-oCuda.cs"]}
    timings = compare({name: Command(words, cwd=scratch) for name, words in commands.items()})
    alone, both = (timings[name].milliseconds for name in commands)
    row = [f"{alone:.1f}", f"{both:.1f}", f"{both / alone - 1:+.1%}"]
    print_table("Adding C# for the CUDA runtime and driver, in ms", [*commands, "Added"], [row])


def run(scratch: Path) -> None:
    _output(scratch)
    if HOME.exists():
        _calls(scratch)
    else:
        print("\nThe cost of a C# call is not measured: `make setup test-csharp` installs .NET.")
