"""Packages for Python and Go, and how each chooses its target and its version."""

import sys
from pathlib import Path

import pytest

from support.tools import run, sdkbind, shared_library, write
from support.toy_packages import (
    LINUX,
    SOURCE,
    WINDOWS,
    install_versioned_toy,
    package,
    package_wrappers,
    save_models,
    save_split_model,
)


def python(code, *command, root="nowhere", status=0, **env):
    env |= {"PYTHONPATH": "out/src", "TOY_PATH": Path(root).resolve()}
    result = run(
        sys.executable,
        *(command or ["-c", f"import ctypes, toy_py as t\n{code}"]),
        env=env,
        status=status,
    )
    return result.stderr if status else result.stdout.split()


def test_python_takes_the_version_of_the_library_that_it_finds():
    package("python", "toy-py", save_models())
    ask = "t.toy_count = 100; print(t.TOY_KIND + 0, ctypes.sizeof(t.toy_box), t.toy_size())"
    assert python(ask, root="sdk1") == ["1", "8", "108"]
    assert python(ask, root="sdk2") == ["2", "16", "116"]
    load = "t.load_library('toy', 'sdk1/lib/libtoy.so.1')"
    assert python(f"{load}; {ask}", root="sdk2") == ["1", "8", "108"]
    assert "is not of toy-20000" in python(f"t.TOY_KIND; {load}", status=1)
    shared_library("sdk3/lib/libtoy.so.3", SOURCE, "-Isdk2/include")
    assert "libtoy.so.2" in python("t.toy_size()", root="sdk3", status=1)
    python("", "-m", "unittest", "discover", "out/tests", root="sdk1")
    assert Path("out/src/toy_py/_bindings.py").read_text().count('"toy_size": ') == 1


def test_python_asks_a_runtime_for_its_version():
    for release in "1.0", "1.1", "1.2", "1.3", "1.4", "2.0":
        install_versioned_toy(release)
    package("python", "toy-py", ["1.1.json", "1.3.json"])
    for installed, chosen in ("1.1", "11"), ("1.2", "11"), ("1.3", "13"), ("1.4", "13"):
        assert python("print(t.TOY_KIND + 0)", root=installed) == [chosen]
    for installed in "1.0", "2.0":
        assert f"is of version {installed}, and" in python("t.TOY_KIND", root=installed, status=1)
    load = "t.load_library('toy', '1.1/lib/libtoy.so.1')"
    assert (
        python(f"{load}; print(ctypes.sizeof(t.toy_box), t.toy_size())", root="1.3") == ["88"] * 2
    )
    assert "is of version 1.1, not toy-10300" in python(f"t.TOY_KIND; {load}", root="1.3", status=1)
    package("python", "toy-py", ["1.1.json"])
    assert "is of version 2.0, not toy-10100" in python("t.toy_size()", root="2.0", status=1)


def test_python_takes_the_newest_version_that_a_driver_serves():
    for release in "1.0", "2.0", "2.1", "2.2", "3.0", "3.1", "4.0":
        install_versioned_toy(release, is_driver=True)
    package("python", "toy-py", ["2.1.json", "3.1.json"])
    for installed, chosen in ("2.0", "21"), ("2.2", "21"), ("3.0", "21"), ("4.0", "31"):
        assert python("print(t.TOY_KIND + 0)", LD_LIBRARY_PATH=f"{installed}/lib") == [chosen]
    assert "is of version 1.0" in python("t.TOY_KIND", LD_LIBRARY_PATH="1.0/lib", status=1)


def test_each_library_is_a_python_module():
    package("python", "toy-py", save_split_model())
    code = """if True:
        from toy_py.net import *
        packet = net_packet()
        net_fetch(packet)
        t.toy.toy_count = 100
        print(packet.bytes[1], t.toy_size(), t.net_packet is net_packet, *dir(t.net))
    """
    assert python(code, root="sdk") == ["41", "108", "True", "NET_PORT", "net_fetch", "net_packet"]
    assert "no attribute 'toy_size'" in python("t.net.toy_size", status=1)


def test_python_refuses_a_platform_that_was_not_generated():
    package("python", "toy-py", save_models([WINDOWS]))
    assert f"only for {WINDOWS}" in python("t.TOY_KIND", status=1)


def test_python_refuses_versions_that_load_the_same_files():
    assert (
        "could not tell"
        in package("python", "toy-py", save_models(), "--library=toy=same", status=1).stderr
    )


def test_an_engine_that_is_no_longer_wanted_is_removed():
    models = save_models([LINUX])
    package("python", "toy-py", models, "--compiled")
    assert len(list(Path("out").rglob("*_native.c"))) == 2
    assert "no longer part" in package("python", "toy-py", models, "--check", status=1).stderr
    package("python", "toy-py", models)
    assert [*Path("out").rglob("*.c"), *Path("out").glob("setup.py")] == []


def test_python_compiles_its_wrappers():
    flags = package_wrappers("python", "toy-py")
    run(sys.executable, "setup.py", "build_ext", "--inplace", cwd="out", env={"LDFLAGS": flags})
    assert python("print(t.toy_more(1))", root="sdk") == ["104"]
    assert python("t.toy_count = 2; print(t.toy_more(0))", root="sdk") == ["123"]
    assert "libtoy.so.1" in python("t.toy_more(0)", status=1)


def test_compiled_wrappers_serve_one_version():
    models = save_models([LINUX], more="static inline int toy_one(void) { return 1; }")
    stderr = package("python", "toy-py", models, "--wrap-static-fns", status=1).stderr
    assert "cannot serve several versions" in stderr


def test_go_takes_its_target_and_version_from_build_constraints():
    package("go", "example.org/toy/v2", save_models())
    main = 'package main\nimport ("unsafe"; "example.org/toy/v2")\nfunc main() { print(unsafe.Sizeof(toy.Toy_box{}), toy.Toy_size()) }'
    write("out/ask/main.go", main)

    def go(*arguments, status=0, **env):
        env = {"CGO_ENABLED": 0, "GOFLAGS": "-buildvcs=false -trimpath", **env}
        return run("go", *arguments, cwd="out", env=env, status=status).stderr

    go("build", ".")  # a first build says what it downloads
    assert go("run", "./ask", TOY_PATH=Path("sdk2").resolve()) == "1616"
    assert go("run", "-tags=toy_10000", "./ask", TOY_PATH=Path("sdk1").resolve()) == "88"
    assert "not generated for this platform" in go(
        "build", "-tags=toy_10000,toy_20000", ".", status=1
    )
    assert run("gofmt", "-l", *Path("out").glob("*.go")).stdout == ""


def test_each_library_is_a_go_file():
    package("go", "example.org/toy", save_split_model())
    assert [path.name for path in Path("out").glob("*.go") if "Net_packet" in path.read_text()] == [
        "net_bindings.go"
    ]
    env = {
        "CGO_ENABLED": 0,
        "GOFLAGS": "-buildvcs=false -trimpath",
        "TOY_PATH": Path("sdk").resolve(),
    }
    run("go", "test", "-vet=off", ".", cwd="out", env=env)


def test_one_c_header_serves_every_target_and_version():
    mingw = "x86_64-pc-windows-gnu"
    sdkbind("--from", *save_models([LINUX, mingw]), "-o", "loader.h")
    write(
        "main.c",
        '#include "loader.h"\nint main(void) { return toy_size() + sizeof(struct toy_box); }',
    )
    for root, flags, size in (("sdk2", [], 16), ("sdk1", ["-DSDKBIND_TOY_10000"], 8)):
        run("gcc", "-Wall", "-Werror", "main.c", *flags, "-ldl")
        run("./a.out", env={"TOY_PATH": Path(root).resolve()}, status=2 * size)
    run("x86_64-w64-mingw32-gcc", "-Wall", "-Werror", "-fsyntax-only", "main.c")
    assert "not generated for this target" in run("gcc", "-m32", "-E", "loader.h", status=1).stderr


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("python", "class"),
        ("python", "a-"),
        ("go", "a/../b"),
        ("go", "compress/zlib"),
        ("go", "a.org/main"),
        ("csharp", "a<b"),
        ("csharp", "a..b"),
    ],
)
def test_a_name_must_suit_its_ecosystem(language, name):
    assert "cannot be the name of" in package(language, name, ["unread.json"], status=2).stderr


def test_a_name_that_pythons_own_library_would_hide_is_refused():
    for name in sorted(name for name in sys.stdlib_module_names if not name.startswith("_")):
        assert "could not import" in package("python", name, ["unread.json"], status=2).stderr


def test_the_smoke_test_looks_up_a_function_of_the_library_itself():
    write("input.h", "#include <unistd.h>\nint own(void);")
    shared_library("libright.so", "int own(void) { return 0; }")
    shared_library("libwrong.so", "#include <unistd.h>\nint other(void) { return getpid(); }")
    for library, status in ("right", 0), ("wrong", 1):
        options = ["--lang=python", "--name=toy-py", "--into=out", "--library", library]
        sdkbind("package", "input.h", *options)
        python("", "out/tests/test_smoke.py", status=status, LD_LIBRARY_PATH=Path.cwd())
