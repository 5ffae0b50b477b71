"""What surrounds a call from Go, on both engines: errno, variadic arguments and the engine's choice."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from support import variadic
from support.go_engines import ENGINES, Engine
from support.harness.backend import MACHINES, Machine
from support.harness.go import go
from support.tools import ROOT, run, sdkbind, write
from support.wine import prepare_wine_for_go

WINE_PREFIX = ROOT / ".deps/go-wine"
WINE = ("env", f"WINEPREFIX={WINE_PREFIX}", "WINEDEBUG=-all", "wine")
WINDOWS = Machine("x86_64-pc-windows-gnu", "x86_64-w64-mingw32-gcc", WINE, long_bits=32)
# Go's threads hang under qemu-i386, and this machine can run such programs itself.
I686_LIBRARIES = "/usr/i686-linux-gnu/lib"
I686_LOADER = (f"{I686_LIBRARIES}/ld-linux.so.2", "--library-path", I686_LIBRARIES)
I686 = replace(MACHINES["i686"], emulator=I686_LOADER)
ELSEWHERE = [
    Engine(is_compiled, machine)
    for machine in (MACHINES["aarch64"], I686, WINDOWS)
    for is_compiled in (False, True)
]
everywhere = pytest.mark.parametrize(
    "engine", ENGINES + ELSEWHERE, ids=lambda each: f"{each}-{each.machine.triple or 'host'}"
)


@pytest.fixture(scope="module", autouse=True)
def random_numbers_under_wine():
    prepare_wine_for_go()


@everywhere
def test_errno_is_the_threads_own_and_a_first_call_leaves_it(engine):
    source = """
        #ifdef _WIN32
        #include <windows.h>
        #define FAIL(code) SetLastError(code)
        #else
        #include <errno.h>
        #define FAIL(code) errno = code
        #endif
        int fail(int code) { FAIL(code); return -1; }
        double fail_with_float(double code) { FAIL((int)code); return code / 2; }
        void succeed(void) {}
    """
    body = """
        runtime.LockOSThread()
        SetErrno(5)
        fmt.Println(HasFunction("absent"), int(Errno()))
        SetErrno(0)
        Succeed()
        fmt.Println(int(Errno()), Fail(16), int(Errno()))
        done := make(chan syscall.Errno)
        go func() { runtime.LockOSThread(); Fail(2); done <- Errno() }()
        fmt.Println(int(<-done), int(Errno()), Fail_with_float(9), int(Errno()))
    """
    header = "int fail(int); double fail_with_float(double); void succeed(void), absent(void);"
    output = engine.run(body, header, source).stdout
    assert output.splitlines() == ["false 5", "0 -1 16", "2 16 4.5 9"]


def in_go(calls):
    for function, arguments in calls:
        arguments = re.sub(r'"\w*"', lambda kinds: f"CString({kinds[0]})", arguments, count=1)
        arguments = re.sub(r"-?50000000000", r"int64(\g<0>)", arguments)
        yield f"fmt.Println(GoString({function.capitalize()}({arguments})))"


@everywhere
def test_variadic_arguments_arrive_as_from_c(engine):
    has_floats = engine != ENGINES[0]
    calls = variadic.INTEGER_CALLS + (variadic.FLOAT_CALLS if has_floats else [])
    body = f"""
        {"; ".join(in_go(calls))}
        var a, b int32
        Store(2, &a, unsafe.Pointer(&b))
        fmt.Println(a, b, Mean(4, int8(-1), uint16(65535), true, uint8(3)), GoString(Show(CString("s"), nil)))
    """
    output = engine.run(body, variadic.HEADER, variadic.SOURCE).stdout
    assert output.splitlines() == [*variadic.printed_by_c(calls), "2 1 16384.5 > null"]


def test_a_variadic_call_that_cannot_be_right_panics():
    body = """
        for _, values := range [][]any{{1.5}, {[]int{1}}, make([]any, 32)} {
            func() { defer func() { fmt.Println(recover()) }(); Show(CString(""), values...) }()
        }
    """
    lines = ENGINES[0].run(body, variadic.HEADER, variadic.SOURCE).stdout.splitlines()
    assert "cannot pass a float to the variadic 'show'" in lines[0]
    assert lines[1].endswith("not []int")
    assert lines[2].endswith("more than 32 words")


def test_apple_gets_variadic_arguments_on_the_stack():
    """Nothing here runs Apple's code, but a fixed signature finds the same places on any AArch64."""
    engine = ELSEWHERE[0]
    registers = "long, long, long, long, long, long, long"
    source = (
        f"double pick(int n, {registers}, long a, double *b) {{ return n + a + *(double *)&b; }}"
    )
    run(engine.machine.cc, "-shared", "-fPIC", "-xc", "-", "-o", "libsubject.so", input=source)
    write("input.h", "double pick(int n, ...);")
    sdkbind("input.h", "--target=aarch64-apple-darwin", "--library=./libsubject.so", "-oapi/api.go")
    text = Path("api/api.go").read_text()
    write("api/api.go", re.sub(r'(targetOS += )"darwin"', r'\1"linux"', text))
    assert engine.run_main("fmt.Println(Pick(100, 20, 0.5))").stdout == "120.5\n"


def test_a_compiled_package_needs_neither_cgo_nor_headers():
    body = "fmt.Println(C(1), Errno_() == 0 || true, Errno())"
    header = "int C(int), errno(void);"
    ENGINES[1].run(body, header, "int C(int n) { return n + 1; } int errno(void) { return 7; }")
    Path("input.h").unlink()
    for engine in ENGINES:
        assert engine.run_main(body).stdout == "2 true 7\n"


def test_a_cgo_file_from_an_earlier_run_is_still_right():
    ENGINES[1].bind(write("input.h", "int first(int); void gone(char *);"))
    body = "fmt.Println(Halve(3), Second(3))"
    source = "double halve(double x) { return x / 2; } int second(int n) { return -n; }"
    stale = Path("api/api_cgo.go").read_text()
    ENGINES[1].run(body, "double halve(double); int second(int);", source)
    write("api/api_cgo.go", stale)
    assert ENGINES[1].run_main(body).stdout == "1.5 -3\n"


def test_each_target_has_a_cgo_file_of_its_own():
    write("input.h", "long twice(long);")
    sdkbind("input.h", "--compiled", "-o", "api/api_linux_amd64.go")
    sdkbind("input.h", "--compiled", "--target=aarch64-linux-gnu", "-o", "api/api_linux_arm64.go")
    go("vet", "./api", CGO_ENABLED=1)
    files = go("list", "-f", "{{.CgoFiles}}", "./api", CGO_ENABLED=1).stdout
    assert files == "[api_linux_amd64_cgo.go]\n"


def test_a_hand_written_cgo_file_is_not_replaced():
    write("api/api_cgo.go", "package api\n")
    result = sdkbind(write("input.h", "int f(void);"), "--compiled", "-oapi/api.go", status=1)
    assert "api_cgo.go" in result.stderr
    assert Path("api/api_cgo.go").read_text() == "package api\n"
