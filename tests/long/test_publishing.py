"""Packages of CUDA 12 and 13 for three targets, and of HIP, built with each ecosystem's own tools.

Each is installed from a local file, and calls the real runtime. Nothing is uploaded.
"""

import sys
from pathlib import Path

import pytest

from support.dotnet import DOTNET
from support.tools import CUDA_WHEELS, ROOT, run, sdkbind, write
from support.wine import prepare_wine_for_go

DEPS = ROOT / ".deps"
LINUX, ARM, WINDOWS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
)
ROOTS_OF_13 = {LINUX: CUDA_WHEELS, ARM: DEPS / "cuda-aarch64", WINDOWS: DEPS / "cuda-windows"}
RUNTIMES = {"12090": DEPS / "cuda-12.9", "13000": CUDA_WHEELS}
GO_PROGRAM = 'package main\nimport "example.org/cuda"\nfunc main() { var v int32; cuda.CudaRuntimeGetVersion(&v); print(v, " ", cuda.CUDART_VERSION) }'
GO_VARIABLES = {"CGO_ENABLED": 0, "GOFLAGS": "-buildvcs=false -trimpath", "GOPROXY": "off"}
TOOLS = {"PYTHONPATH": DEPS / "publishing"}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    for triple, root_of_13 in ROOTS_OF_13.items():
        for major, root in ((12, RUNTIMES["12090"]), (13, root_of_13)):
            sdkbind(
                "--sdk=cuda",
                "--libs=runtime,driver",
                "--root",
                root,
                "--target",
                triple,
                "-o",
                folder / f"{major}-{triple}.json",
            )
    return sorted(folder.iterdir())


def package(language, name, *arguments):
    sdkbind("package", "--lang", language, "--name", name, "--into=out", *arguments)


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
    return run(
        "cargo", *arguments, "-q", "--offline", cwd="app", env={"RUSTFLAGS": "-Dwarnings", **env}
    ).stdout


def install_wheel():
    run(sys.executable, "-m", "build", "--no-isolation", "out", env=TOOLS)
    run(sys.executable, "-m", "twine", "check", "--strict", *Path("out/dist").iterdir(), env=TOOLS)
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-index",
        "--target=site",
        *Path("out/dist").glob("*.whl"),
    )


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


def test_the_wheel_of_cuda(models):
    package("python", "cuda-raw", "--compiled", "--from", *models)
    install_wheel()
    assert len(list(Path("site").rglob("*.abi3.so"))) == len(RUNTIMES)
    code = "import ctypes, cuda_raw as c; v = ctypes.c_int(); c.cudaRuntimeGetVersion(ctypes.byref(v)); print(v.value, c.CUDART_VERSION, bool(c._bindings._engine))"
    for version, root in RUNTIMES.items():
        printed = run(
            sys.executable, "-c", code, env={"PYTHONPATH": "site", "CUDA_PATH": root}
        ).stdout
        assert printed.split() == [version, version, "True"]


def test_the_go_module_of_cuda(models):
    package("go", "example.org/cuda", "--from", *models)
    write("out/ask/main.go", GO_PROGRAM)
    env = GO_VARIABLES
    for version, root in RUNTIMES.items():
        printed = run(
            "go", "run", f"-tags=cuda_{version}", "./ask", cwd="out", env={**env, "CUDA_PATH": root}
        ).stderr
        assert printed.split() == [version, version]
    run("go", "test", ".", cwd="out", env={**env, "CUDA_PATH": CUDA_WHEELS})


def stand_ins():
    """Runtimes for the other two targets, which give the version that the target's header has."""
    for triple, compiler, file in (
        (ARM, "aarch64-linux-gnu-gcc", "arm/lib/libcudart.so.13"),
        (WINDOWS, "x86_64-w64-mingw32-gcc", "cudart64_13.dll"),
    ):
        source = "#include <cuda_runtime_api.h>\n"
        source += "cudaError_t cudaRuntimeGetVersion(int *v) { *v = CUDART_VERSION; return 0; }"
        include = ROOTS_OF_13[triple] / "nvidia/cu13/include"
        run(
            compiler, "-shared", "-fPIC", "-I", include, "-xc", "-", "-o", write(file), input=source
        )
    return {"CUDA_PATH": Path("arm").resolve(), "QEMU_LD_PREFIX": "/usr/aarch64-linux-gnu"}


def test_the_crate_on_other_targets(models):
    package("rust", "cuda-sys", "--from", *models)
    use_crate("cuda-sys", "let _ = cudaRuntimeGetVersion(&mut v)")
    arm = stand_ins()
    tools = {
        "RUSTC": DEPS / "rust-cross/bin/rustc",
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
    }
    cargo("build", "--target", ARM, **tools, **arm)
    assert run("qemu-aarch64", f"app/target/{ARM}/debug/app", env=arm).stdout == "13000"
    # Linking would need Microsoft's libraries. This much runs the assertions of every layout.
    cargo("check", "--target", WINDOWS, **tools, CUDA_PATH=ROOTS_OF_13[WINDOWS])


def test_the_go_module_on_other_targets(models):
    package("go", "example.org/cuda", "--from", *models)
    write("out/ask/main.go", GO_PROGRAM)
    env = {**GO_VARIABLES, **stand_ins(), "WINEPREFIX": DEPS / "go-wine", "WINEDEBUG": "-all"}
    prepare_wine_for_go()
    for system, processor, emulator in (
        ("linux", "arm64", "qemu-aarch64"),
        ("windows", "amd64", "wine"),
    ):
        run(
            "go",
            "build",
            "-o",
            "../ask.exe",
            "./ask",
            cwd="out",
            env={**env, "GOOS": system, "GOARCH": processor},
        )
        assert run(emulator, "./ask.exe", env=env).stderr.split()[-2:] == ["13000", "13000"]


def test_the_nuget_package_of_cuda():
    package("csharp", "Cuda.Raw", "--sdk=cuda", "--root", CUDA_WHEELS)
    write(
        "nuget.config",
        '<configuration><packageSources><clear/><add key="local" value="feed"/></packageSources></configuration>',
    )
    Path("feed").mkdir()
    env = {
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1,
        "DOTNET_CLI_TELEMETRY_OPTOUT": 1,
        "NUGET_PACKAGES": Path.cwd() / "cache",
        "CUDA_PATH": CUDA_WHEELS,
    }
    flags = ["--disable-build-servers", "-p:NuGetAudit=false", "-p:UseAppHost=false"]
    run(DOTNET, "pack", "out", "-o", "feed", *flags, env=env)
    properties = "<TargetFramework>net8.0</TargetFramework><OutputType>Exe</OutputType><AllowUnsafeBlocks>true</AllowUnsafeBlocks>"
    write(
        "app/app.csproj",
        f'<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{properties}</PropertyGroup><ItemGroup><PackageReference Include="Cuda.Raw" Version="0.1.0"/></ItemGroup></Project>',
    )
    write(
        "app/Main.cs",
        "unsafe { int v; Cuda.Raw.Native.cudaRuntimeGetVersion(&v); System.Console.Write(v); }",
    )
    run(DOTNET, "build", "app", "-o", "built", *flags, env=env)
    assert run(DOTNET, "built/app.dll", env=env).stdout == "13000"


def test_the_crate_of_hip():
    package("rust", "hip-sys", "--sdk=hip", *(f"--target={triple}" for triple in ROOTS_OF_13))
    use_crate(
        "hip-sys",
        "assert_eq!(hipRuntimeGetVersion(&mut v).0, 0); assert_eq!(v / 100000, HIP_VERSION as i32 / 100000)",
    )
    assert cargo("run") == cargo("run", "-Fhip-sys/dynamic-linking")


def test_the_wheel_of_hip():
    package("python", "hip-raw", "--sdk=hip", *(f"--target={triple}" for triple in ROOTS_OF_13))
    install_wheel()
    code = "import ctypes, hip_raw as h; v = ctypes.c_int(); h.hipRuntimeGetVersion(ctypes.byref(v)); print(v.value // 100000, h.HIP_VERSION // 100000)"
    reported, declared = run(sys.executable, "-c", code, env={"PYTHONPATH": "site"}).stdout.split()
    assert reported == declared
