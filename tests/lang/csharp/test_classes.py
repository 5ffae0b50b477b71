"""C++ classes through a shim."""

from pathlib import Path

from support.dotnet import DOTNET, compile_csharp, dotnet, run_under_asan, write_program
from support.shim import SANITIZE, bind_cases, build_shim, compile_cpp, expected_output
from support.tools import run, sdkbind, write

HERE = Path(__file__).parent


def test_every_case_prints_what_its_cpp_program_prints():
    bind_cases("-o", "Cases.cs")
    build_shim(*SANITIZE)
    result = run_under_asan(compile_csharp(HERE / "UseCases.cs", "Cases.cs"))
    assert (result.stdout, result.stderr) == (expected_output(), "")


def test_awkward_names_types_and_lifetimes():
    options = ["--shim=edges.cpp", "-o", "Edges.cs"]
    sdkbind(HERE / "edges.hpp", *options, "--", "-std=c++20")
    compile_cpp("-shared", f"-I{HERE}", *SANITIZE, "edges.cpp", "-o", "libedges.so")
    program = compile_csharp(HERE / "UseEdges.cs", "Edges.cs", flags=["-doc:main.xml", "-checked"])
    result = run_under_asan(program)
    assert result.stdout == "done\n"
    assert result.stderr.count("Exception ignored in a call from C++") == 1
    assert "InvalidOperationException: deaf" in result.stderr
    assert "LeakSanitizer" in run_under_asan([*program, "leak"], status=1).stderr


def test_the_nuget_package_holds_its_compiled_shim():
    header = "#include <span>\nnamespace toy { struct Sum { int of(std::span<const int> all); }; }"
    write("toy.hpp", header)
    body = "int toy::Sum::of(std::span<const int> all) { return all[0] + all[1]; }"
    compile_cpp("-shared", write("toy.cpp", f"{header}\n{body}"), "-o", "libtoy.so")
    options = ["--lang=csharp", "--name=My.Toy", "--into=out", "--library=toy", "--shim=glue.cpp"]
    sdkbind("package", "toy.hpp", *options, "--", "-std=c++20")
    write("out/include/toy.hpp", header)
    write_program("My.Toy", "System.Console.Write(new My.Toy.Native.toy.Sum().of([40, 2]));")
    dotnet("pack", "out", "-o", "feed", "-warnaserror", LDFLAGS=f"-L{Path.cwd()}")
    dotnet("build", "app", "-o", "built")
    assert run(DOTNET, "built/app.dll", env={"LD_LIBRARY_PATH": Path.cwd()}).stdout == "42"
