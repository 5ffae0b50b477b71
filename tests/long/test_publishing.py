"""Packages of CUDA 12 and 13 for three targets, and of HIP, built with each ecosystem's own tools.

Each is installed from a local file, and calls the real runtime, where there is no sdkbind, no libclang
and no network. Windows and aarch64 run under Wine and qemu, against stand-ins. Nothing is uploaded.
"""

import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from support.dotnet import DOTNET, compile_csharp, dotnet, write_program
from support.isolation import isolated
from support.tools import CUDA_WHEELS, ROOT, SDKBIND, run, sdkbind, write
from support.toy_packages import package_wrappers
from support.wine import prepare_wine_for_go

DEPS = ROOT / ".deps"
LINUX, ARM, WINDOWS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
)
ROOTS_OF_13 = {LINUX: CUDA_WHEELS, ARM: DEPS / "cuda-aarch64", WINDOWS: DEPS / "cuda-windows"}
EVERY_TARGET = [f"--target={triple}" for triple in ROOTS_OF_13]
RUNTIMES = {"12090": DEPS / "cuda-12.9", "13000": CUDA_WHEELS}
TOOLS = {"PYTHONPATH": DEPS / "publishing"}
WINE = {"WINEPREFIX": DEPS / "go-wine", "WINEDEBUG": "-all"}
QEMU = {"QEMU_LD_PREFIX": "/usr/aarch64-linux-gnu"}
MINGW = "x86_64-w64-mingw32-gcc"
OTHER_PYTHONS = {
    ARM: ["qemu-aarch64", DEPS / "runtimes-aarch64/bin/python3"],
    WINDOWS: ["wine", DEPS / "runtimes-windows/python.exe"],
}
WINDOWS_DOTNET = ["wine", DEPS / "runtimes-windows/dotnet/dotnet.exe"]

# The size of cudaPointerAttributes depends on the target and on the version, and each target passes
# a handle of 64 bytes in its own way.
CUDA_STAND_IN = """
#include <cuda_runtime_api.h>
cudaError_t cudaRuntimeGetVersion(int *version) { *version = CUDART_VERSION; return 0; }
cudaError_t cudaGetDeviceCount(int *size) { *size = sizeof(struct cudaPointerAttributes); return 0; }
cudaError_t cudaIpcOpenMemHandle(void **into, cudaIpcMemHandle_t handle, unsigned flags) {
    return handle.reserved[63] + flags;
}
"""
GO_PROGRAM = """package main
import ("fmt"; "unsafe"; "example.org/cuda")
func main() {
    var version, size int32
    cuda.CudaRuntimeGetVersion(&version)
    cuda.CudaGetDeviceCount(&size)
    isSame := uintptr(size) == unsafe.Sizeof(cuda.CudaPointerAttributes{})
    fmt.Println(version, cuda.CUDART_VERSION, isSame)
}
"""


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    for triple, root_of_13 in ROOTS_OF_13.items():
        for major, root in ((12, RUNTIMES["12090"]), (13, root_of_13)):
            source = ["--sdk=cuda", "--libs=runtime,driver", "--root", root, "--target", triple]
            sdkbind(*source, "-o", folder / f"{major}-{triple}.json")
    return sorted(folder.iterdir())


def package(language, name, *arguments, into="out"):
    sdkbind("package", "--lang", language, "--name", name, "--into", into, *arguments)


def stand_in(triple, major):
    """Builds a runtime for another target. Returns the variables for a program that uses it."""
    root = Path(f"{triple}-{major}").resolve()
    compiler, file = {
        ARM: ("aarch64-linux-gnu-gcc", f"lib/libcudart.so.{major}"),
        WINDOWS: (MINGW, f"bin/cudart64_{major}.dll"),
    }[triple]
    include = {
        12: RUNTIMES["12090"] / "nvidia/cuda_runtime/include",
        13: ROOTS_OF_13[triple] / "nvidia/cu13/include",
    }[major]
    flags = ["-shared", "-fPIC", "-I", include, "-o", write(root / file)]
    run(compiler, *flags, "-xc", "-", input=CUDA_STAND_IN)
    if triple == ARM:
        return {**QEMU, "CUDA_PATH": root}
    prepare_wine_for_go()
    return {**WINE, "CUDA_PATH": f"Z:{root}"}


def test_isolation_leaves_no_sdkbind_no_libclang_and_no_network():
    write("input.h", "int answer(void);")
    copy = shutil.copy(SDKBIND, Path.cwd())
    assert "answer" in run(copy, "input.h").stdout
    assert "libclang" in isolated(copy, "input.h", status=1).stderr
    isolated(SDKBIND, "--version", status=126)
    devices = isolated("cat", "/proc/net/dev").stdout.splitlines()[2:]
    assert [line.split(":")[0].strip() for line in devices] == ["lo"]


@pytest.mark.parametrize("language", ["rust", "python", "go", "csharp"])
def test_three_targets_are_little_larger_than_one(models, language):
    def size(folder, *triples):
        chosen = [path for path in models if path.stem in (f"13-{each}" for each in triples)]
        package(language, "cuda", "--from", *chosen, "--no-doc-comments", into=folder)
        return sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())

    # Comments are the same on every target, so they would only hide what differs.
    ratio = size("three", *ROOTS_OF_13) / size("one", LINUX)
    print(f"{language}: {ratio:.3f}")
    assert ratio <= 1.2


# Rust


def use_crate(name, body):
    """Packages the crate, and makes a program that depends on what was packaged."""
    run("cargo", "package", "--offline", "--no-verify", "--allow-dirty", cwd="out")
    run("tar", "xf", f"out/target/package/{name}-0.1.0.crate")
    write(
        "app/Cargo.toml",
        f'[package]\nname = "app"\nedition = "2021"\n[dependencies]\n{name}.path = "../{name}-0.1.0"',
    )
    write(
        "app/src/main.rs",
        f'use {name.replace("-", "_")}::*;\nfn main() {{ let mut v = 0; unsafe {{ {body}; }} print!("{{v}}") }}',
    )


def cargo(*arguments, **env):
    env = {"RUSTFLAGS": "-Dwarnings", **env}
    return isolated("cargo", *arguments, "-q", "--offline", cwd="app", env=env).stdout


def test_the_crate_of_cuda(models):
    package("rust", "cuda-sys", "--from", *models)
    use_crate(
        "cuda-sys",
        "assert_eq!(cudaRuntimeGetVersion(&mut v).0, 0); assert_eq!(v, CUDART_VERSION as i32)",
    )
    for version, root in RUNTIMES.items():
        assert cargo("run", CUDA_PATH=root) == version
    folder = CUDA_WHEELS / "nvidia/cu13/lib"
    assert (
        cargo("run", "-Fcuda-sys/dynamic-linking", CUDA_PATH=CUDA_WHEELS, LD_LIBRARY_PATH=folder)
        == "13000"
    )
    assert cargo("run", "-Fcuda-sys/static-linking", CUDA_PATH=CUDA_WHEELS) == "13000"
    assert "libcudart" not in run("readelf", "-d", "app/target/debug/app").stdout


def test_the_crate_on_other_targets(models):
    package("rust", "cuda-sys", "--from", *models)
    use_crate("cuda-sys", "let _ = cudaRuntimeGetVersion(&mut v)")
    arm = stand_in(ARM, 13)
    tools = {
        "RUSTC": DEPS / "rust-cross/bin/rustc",
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
    }
    cargo("build", "--target", ARM, **tools, **arm)
    assert isolated("qemu-aarch64", f"app/target/{ARM}/debug/app", env=arm).stdout == "13000"
    # Linking would need Microsoft's libraries. This much runs the assertions of every layout.
    cargo("check", "--target", WINDOWS, **tools, CUDA_PATH=ROOTS_OF_13[WINDOWS])


def test_the_crate_of_hip():
    package("rust", "hip-sys", "--sdk=hip", *EVERY_TARGET)
    use_crate(
        "hip-sys",
        "assert_eq!(hipRuntimeGetVersion(&mut v).0, 0); assert_eq!(v / 100000, HIP_VERSION as i32 / 100000)",
    )
    assert cargo("run") == cargo("run", "-Fhip-sys/dynamic-linking")


# Python


def install_wheel(**variables):
    """The wheel is built from the sdist, so that is whole too."""
    isolated(sys.executable, "-m", "build", "--no-isolation", "out", env=TOOLS | variables)
    run(sys.executable, "-m", "twine", "check", "--strict", *Path("out/dist").iterdir(), env=TOOLS)
    (wheel,) = Path("out/dist").glob("*.whl")
    isolated(sys.executable, "-m", "pip", "install", "--no-index", "--target=site", wheel)
    return wheel.name


def python(code, command=(sys.executable,), **env):
    code = f"import ctypes\nv = ctypes.c_int()\n{code}"
    env = {"PYTHONPATH": "site", **env}
    return isolated(*command, "-c", code, env=env, input="").stdout.split()


def test_the_wheel_of_cuda(models):
    package("python", "cuda-raw", "--compiled", "--from", *models)
    install_wheel()
    assert len(list(Path("site").rglob("*.abi3.so"))) == len(RUNTIMES)
    code = "import cuda_raw as c; c.runtime.cudaRuntimeGetVersion(ctypes.byref(v)); print(v.value, c.CUDART_VERSION, bool(c._bindings._engine))"
    for version, root in RUNTIMES.items():
        assert python(code, CUDA_PATH=root) == [version, version, "True"]
    write("use.py", "from cuda_raw import driver, runtime\nruntime.cudaFree(0)\ndriver.cuInit('')")
    checked = run("mypy", "use.py", env={"MYPYPATH": "site"}, status=1).stdout
    assert [line.split(": ")[0] for line in checked.splitlines() if "error:" in line] == [
        "use.py:3"
    ]


def test_the_wheel_tells_minor_versions_apart(models):
    sdkbind("--sdk=cuda", "--libs=runtime,driver", "--root", DEPS / "cuda-13.2", "-o", "13.2.json")
    package("python", "cuda-raw", "--from", *models, "13.2.json")
    install_wheel()
    code = "import cuda_raw as c; c.cudaRuntimeGetVersion(ctypes.byref(v)); print(v.value, c.CUDART_VERSION)"
    for version, root in {**RUNTIMES, "13020": DEPS / "cuda-13.2"}.items():
        assert python(code, CUDA_PATH=root) == [version, version]


def test_the_wheel_on_other_targets(models):
    package("python", "cuda-raw", "--from", *models)
    assert install_wheel().endswith("py3-none-any.whl")
    code = """if True:
        from cuda_raw.runtime import *
        cudaGetDeviceCount(ctypes.byref(v))
        handle = cudaIpcMemHandle_t.from_buffer_copy(bytes(63) + bytes([2]))
        status = cudaIpcOpenMemHandle(None, handle, 1)
        print(CUDART_VERSION, v.value == ctypes.sizeof(cudaPointerAttributes), int(status))
    """
    for triple, command in OTHER_PYTHONS.items():
        for major, version in (12, "12090"), (13, "13000"):
            assert python(code, command, **stand_in(triple, major)) == [version, "True", "3"]


def test_the_wheel_of_hip():
    package("python", "hip-raw", "--sdk=hip", *EVERY_TARGET)
    install_wheel()
    code = "import hip_raw as h; h.hipRuntimeGetVersion(ctypes.byref(v)); print(v.value // 100000, h.HIP_VERSION // 100000)"
    reported, declared = python(code)
    assert reported == declared

    shutil.copytree("/usr/include/hip", "include/hip")
    source = "#include <hip/hip_version.h>\nint hipRuntimeGetVersion(int *v) { *v = HIP_VERSION; return 0; }"
    prepare_wine_for_go()
    for triple, compiler, file, env in (
        (ARM, "aarch64-linux-gnu-gcc", f"lib/libamdhip64.so.{int(declared) // 100}", QEMU),
        (WINDOWS, MINGW, "bin/amdhip64.dll", WINE),
    ):
        output = write(f"{triple}/{file}")
        run(compiler, "-shared", "-fPIC", "-Iinclude", "-xc", "-", "-o", output, input=source)
        root = f"{'Z:' if triple == WINDOWS else ''}{Path(triple).resolve()}"
        assert python(code, OTHER_PYTHONS[triple], **env, HIP_PATH=root) == [declared, declared]


def test_a_wheel_holds_its_compiled_wrappers():
    flags = package_wrappers("python", "toy-py")
    assert "-abi3-linux" in install_wheel(LDFLAGS=flags)
    shutil.rmtree("out")
    code = "import toy_py as t; t.toy_count = 2; print(t.toy_more(0))"
    assert python(code, TOY_PATH=Path("sdk").resolve()) == ["123"]


# Go


def install_go_module():
    """Serves the module's archive from a folder, and writes a program that gets it from there."""
    folder = Path("proxy/example.org/cuda/@v")
    write(folder / "list", "v0.1.0\n")
    write(folder / "v0.1.0.info", '{"Version": "v0.1.0"}')
    shutil.copy("out/go.mod", folder / "v0.1.0.mod")
    with zipfile.ZipFile(folder / "v0.1.0.zip", "w") as archive:
        for path in Path("out").iterdir():
            archive.write(path, f"example.org/cuda@v0.1.0/{path.name}")
    write("app/go.mod", "module app\n")
    write("app/main.go", GO_PROGRAM)
    downloads = run("go", "env", "GOMODCACHE").stdout.strip() + "/cache/download"
    env = {
        "CGO_ENABLED": 0,
        "GOFLAGS": "-buildvcs=false -trimpath -modcacherw",
        "GOMODCACHE": Path("modules").resolve(),
        "GOPROXY": f"file://{Path('proxy').resolve()},file://{downloads}",
        "GOSUMDB": "off",
    }
    isolated("go", "get", "example.org/cuda@v0.1.0", cwd="app", env=env)
    return env


def test_the_go_module_of_cuda(models):
    package("go", "example.org/cuda", "--compiled", "--from", *models)
    env = install_go_module()
    for has_cgo, (version, root) in enumerate(RUNTIMES.items()):
        here = env | {"CUDA_PATH": root, "CGO_ENABLED": has_cgo}
        printed = isolated("go", "run", f"-tags=cuda_{version}", ".", cwd="app", env=here).stdout
        assert printed.split()[:2] == [version, version]
    isolated("go", "test", "example.org/cuda", cwd="app", env=env | {"CUDA_PATH": CUDA_WHEELS})


def test_the_go_module_on_other_targets(models):
    package("go", "example.org/cuda", "--from", *models)
    env = install_go_module()
    for triple, platform, emulator in (
        (ARM, {"GOOS": "linux", "GOARCH": "arm64"}, "qemu-aarch64"),
        (WINDOWS, {"GOOS": "windows", "GOARCH": "amd64"}, "wine"),
    ):
        for major, version in (12, "12090"), (13, "13000"):
            build = ["go", "build", f"-tags=cuda_{version}", "-o", "../app.exe"]
            isolated(*build, cwd="app", env=env | platform)
            printed = isolated(emulator, "./app.exe", env=stand_in(triple, major)).stdout
            assert printed.split() == [version, version, "true"]


# C#


def test_the_nuget_package_of_cuda(models):
    package("csharp", "Cuda.Raw", "--from", *models)
    body = """
        using static Cuda.Raw.Native;
        unsafe {
            int version;
            cudaRuntimeGetVersion(&version);
            cudaIpcMemHandle_st handle = default;
            handle.reserved[63] = 2;
            System.Console.Write(args is [] ? $"{version}" : $"{version} {(int)cudaIpcOpenMemHandle(null, handle, 1)}");
        }
    """
    write_program("Cuda.Raw", body)
    dotnet("pack", "out", "-o", "feed")
    dotnet("build", "app", "-o", "built", runner=isolated)
    for major, (version, root) in zip((12, 13), RUNTIMES.items(), strict=True):
        assert isolated(DOTNET, "built/app.dll", env={"CUDA_PATH": root}).stdout == version
        env = stand_in(WINDOWS, major)
        assert (
            isolated(*WINDOWS_DOTNET, "built/app.dll", "handle", env=env).stdout == f"{version} 3"
        )


def test_one_assembly_calls_as_each_target_does():
    header = """
        union number { float real; int whole; };
        struct __attribute__((packed)) odd { char tag; double value; };
        double add(union number number, struct odd odd);
        int sum(int count, ...);
    """
    source = """
        double add(union number number, struct odd odd) { return number.real + odd.value; }
        int sum(int count, ...) {
            __builtin_va_list rest;
            __builtin_va_start(rest, count);
            for (int total = 0;; total += __builtin_va_arg(rest, int))
                if (!count--) return total;
        }
    """
    sdkbind(write("input.h", header), "--library=subject", *EVERY_TARGET, "-o", "Lib.cs")
    for compiler, file in ("gcc", "libsubject.so"), (MINGW, "subject.dll"):
        run(compiler, "-shared", "-fPIC", "-xc", "-", "-o", file, input=header + source)
    calls = "Lib.add(new() { real = 1 }, new() { value = 2 }) + Lib.sum(8, 1, 2, 3, 4, 5, 6, 7, 8)"
    write("Main.cs", f"System.Console.Write({calls});")
    assert run(*compile_csharp("Main.cs", "Lib.cs")).stdout == "39"
    prepare_wine_for_go()
    assert run(*WINDOWS_DOTNET, "main.dll", env=WINE).stdout == "39"


@pytest.mark.parametrize(("start", "is_copied"), [("/usr/local/src/app", True), ("/", False)])
def test_a_project_under_usr_local_keeps_its_headers(start, is_copied):
    write("src/app/twice.h", "static inline int twice(int n) { return 2 * n; }")
    mounted = 'mount --bind src /usr/local/src && cd "$0" && exec "$@"'
    command = [SDKBIND, "package", "--lang=rust", "--name=twice-sys", "--wrap-static-fns"]
    command += ["/usr/local/src/app/twice.h", "--into", Path("out").resolve()]
    run("unshare", "--map-root-user", "--mount", "sh", "-c", mounted, start, *command)
    assert Path("out/include/twice.h").exists() == is_copied
    if is_copied:
        write("out/examples/ask.rs", 'fn main() { print!("{}", unsafe { twice_sys::twice(21) }) }')
        assert run("cargo", "run", "--offline", "--example=ask", cwd="out").stdout == "42"
