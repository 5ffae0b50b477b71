"""What a Go package compiles with cgo."""

from pathlib import Path

from support.tools import run, sdkbind, write
from support.toy_packages import LINUX, WINDOWS, package, package_wrappers, save_models


def go_run(body, *flags, **env):
    write("out/ask/main.go", f'package main\nimport "example.org/toy"\nfunc main() {{ {body} }}')
    env = {"CGO_ENABLED": 1, "GOFLAGS": "-buildvcs=false", **env}
    return run("go", "run", *flags, "./ask", cwd="out", env=env).stderr


def test_cgo_compiles_the_wrappers():
    flags = package_wrappers("go", "example.org/toy")
    assert run("gofmt", "-l", *Path("out").glob("*.go")).stdout == ""
    body = "*toy.Toy_count() = 2; print(toy.Toy_more(0))"
    assert go_run(body, CGO_LDFLAGS=flags, LD_LIBRARY_PATH=Path("sdk/lib").resolve()) == "123"


def test_each_version_has_its_engine_and_its_wrappers():
    more = "static inline int toy_twice(void) { return 2 * toy_size(); }"
    models = save_models([LINUX], more=more)
    package("go", "example.org/toy", models, "--compiled", "--wrap-static-fns", "--sdk=toy.json")
    for major, flags in (1, ["-tags=toy_10000"]), (2, []):
        root = Path(f"sdk{major}").resolve()
        env = {"CGO_CPPFLAGS": f"-I{root}/include", "CGO_LDFLAGS": f"-L{root}/lib"}
        body = "print(toy.IsCompiled(), toy.Toy_twice())"
        assert go_run(body, *flags, **env, LD_LIBRARY_PATH=root / "lib") == f"true{16 * major}"


def test_cgo_compiles_a_shim():
    write("pad.hpp", "#include <span>\nint total(std::span<const int> all);")
    write(
        "pad.cpp", '#include "pad.hpp"\nint total(std::span<const int> n) { return n[0] + n[1]; }'
    )
    run("g++", "-std=c++20", "-shared", "-fPIC", "pad.cpp", "-o", "libpad.so")
    options = ["--lang=go", "--name=example.org/toy", "--into=out", "--library=pad"]
    sdkbind("package", "pad.hpp", "--shim=pad_shim.cpp", *options, "--", "-std=c++20")
    here = Path.cwd()
    body = "sum, _ := toy.Total([]int32{2, 3}); print(sum)"
    assert go_run(body, CGO_LDFLAGS=f"-L{here}", LD_LIBRARY_PATH=here) == "5"


def test_targets_share_the_accessors_of_a_record_that_differs():
    write("input.h", "union cell { int low; long wide; };")
    options = ["--lang=go", "--name=example.org/toy", "--into=out", "--library=c"]
    sdkbind("package", "input.h", *options, "--target", LINUX, "--target", WINDOWS)
    files = list(Path("out").glob("*.go"))
    text = "".join(file.read_text() for file in files)
    assert (text.count("type Cell struct"), text.count(") SetLow(")) == (2, 1)
    assert run("gofmt", "-l", *files).stdout == ""
    assert go_run("var cell toy.Cell; cell.SetWide(1<<32 + 7); print(cell.Low())") == "7"
