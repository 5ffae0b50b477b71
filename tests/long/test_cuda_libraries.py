"""Every CUDA library, from NVIDIA's own wheels. No GPU is needed."""

import json
import sys
from pathlib import Path

import pytest

from support.sdk_libraries import (
    LEAST_SHARE_BOUND,
    check_every_language,
    library_names,
    share_bound,
)
from support.tools import ROOT, bound_names, check_rust, run, run_rust, sdkbind, write

WHEELS = ROOT / ".deps/cuda-all"
CUDA = ["--sdk=cuda", "--root", WHEELS]
LIBRARIES = json.loads((ROOT / "allowlists/cuda.json").read_text())["libraries"]
NAMES = library_names("cuda")
DRIVERS = [name for name in LIBRARIES if "driver" in LIBRARIES[name]]
INTEROP = "--sdk-features=gl,egl,vdpau,opencl"


@pytest.mark.parametrize("library", NAMES)
def test_it_is_bound_in_every_language(library):
    arguments = [*CUDA, "--libs", library, INTEROP]
    check_every_language(*arguments)
    names = bound_names()
    for loadable in json.loads(Path("model.json").read_text())["libraries"]:
        assert set(LIBRARIES[loadable["name"]].get("status", {}).values()) <= names
        assert loadable.get("driver") or list(WHEELS.glob(f"**/lib/{loadable['files'][0]}"))
    if library not in DRIVERS:  # of which the wheels have no binary
        share, unbound = share_bound(*arguments)
        print(f"{library}: {share:.1%}")
        assert share >= LEAST_SHARE_BOUND, unbound


@pytest.mark.parametrize("with_cpp", [False, True])
def test_they_go_together(with_cpp):
    names = [name for name in NAMES if with_cpp or not LIBRARIES.get(name, {}).get("cpp")]
    arguments = [*CUDA, "--libs", ",".join(names)]
    sdkbind(*arguments, "-o", "bindings.rs", "-o", "bindings.py")
    check_rust()
    run(sys.executable, "-Werror", "-c", "import bindings")
    assert " agrees" in sdkbind("verify", *arguments).stdout


@pytest.mark.parametrize("library", [name for name in NAMES if name not in DRIVERS])
def test_the_trial_passes_and_the_loader_finds_it(library):
    trial = json.loads(sdkbind("doctor", *CUDA, "--libs", library, "--json").stdout)["trial"]
    assert trial["worked"] == [library] * ("trial_code" in LIBRARIES.get(library, {}))
    library = "nppif" if library == "npp" else library
    sdkbind(*CUDA, "--libs", library, "-o", "bindings.py")
    code = f"import bindings; bindings.load_library('{library}')"
    run(sys.executable, "-c", code, env={"PYTHONPATH": WHEELS})


def test_direct3d_interop_is_bound_for_windows():
    windows = [
        "--sdk=cuda",
        "--root",
        ROOT / ".deps/cuda-windows",
        "--target=x86_64-pc-windows-gnu",
    ]
    sdkbind(
        *windows, "--libs=runtime,driver", "--sdk-features=d3d9,d3d10,d3d11", "-o", "bindings.rs"
    )
    for version in (9, 10, 11):
        assert {
            f"cu{api}GraphicsD3D{version}RegisterResource" for api in ("", "da")
        } <= bound_names()


def test_the_half_functions_are_declared_as_nvidia_declares_them():
    libraries = [*CUDA, "--libs=cublas,cusparse"]
    flags = sdkbind("link", *libraries, "--format=cflags").stdout.split()
    flags += ["-DSDKBIND_LIB_CUBLAS", "-DSDKBIND_LIB_CUSPARSE", "-w"]
    run("c++", "-xc++", "-fsyntax-only", *flags, ROOT / "headers/wrapper_cuda.h")
    sdkbind(*libraries, "-o", "bindings.rs")
    exports = run(
        "nm", "-D", *WHEELS.glob("nvidia/cu13/lib/libcu[bs][lp]a[sr][.s]*")
    ).stdout.split()
    prefixes = ("cublasH", "cublasTS", "cusparseHprune")
    half = {word.split("@")[0] for word in exports if word.startswith(prefixes)}
    assert "cublasHgemm" in half
    assert half <= bound_names()


def test_each_function_is_loaded_from_its_own_library():
    sdkbind(*CUDA, "--libs=runtime,cublas,cublaslt,curand,cudnn", "--dynamic", "-o", "bindings.rs")
    run_rust(
        """
        let mut version = 0;
        assert_eq!(curandGetVersion(&mut version), CURAND_STATUS_SUCCESS);
        assert_eq!(version as u32, CURAND_VERSION);
        assert_eq!(cublasGetProperty(MAJOR_VERSION, &mut version), CUBLAS_STATUS_SUCCESS);
        assert_eq!(version as u32, CUBLAS_VER_MAJOR);
        assert_eq!(cublasLtGetVersion() as u32, CUBLAS_VERSION);
        assert_eq!(cudnnGetVersion() as u32, CUDNN_VERSION);
        """,
        env={"CUDA_PATH": WHEELS},
    )


def test_nccls_configuration_starts_as_its_initialiser():
    sdkbind(*CUDA, "--libs=nccl", "-o", "bindings.rs")
    run_rust("assert_eq!(ncclConfig_t::default().size, size_of::<ncclConfig_t>());")


def test_a_runtime_stream_goes_to_cublas_with_no_cast():
    sdkbind(*CUDA, "-o", "runtime.rs")
    sdkbind(*CUDA, "--libs=cublas", "--types-from=runtime=crate::runtime", "-o", "cublas.rs")
    both = "--types-from=runtime=crate::runtime", "--types-from=cublas=crate::cublas"
    sdkbind(*CUDA, "--libs=cusolver", *both, "-o", "cusolver.rs")
    modules = [f'pub mod {m} {{ include!("{m}.rs"); }}' for m in ["runtime", "cublas", "cusolver"]]
    write(
        "lib.rs",
        "".join(modules)
        + """
        pub const MODE: cusolver::cublasFillMode_t = cublas::CUBLAS_FILL_MODE_LOWER;
        pub const TYPE: cublas::cudaDataType = runtime::CUDA_R_16F;
        pub unsafe fn set(handle: cublas::cublasHandle_t, stream: runtime::cudaStream_t) {
            let _ = cublas::cublasSetStream(handle, stream);
        }""",
    )
    run("rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "lib.rs")


@pytest.mark.parametrize(
    ("library", "header", "field", "macro"),
    [
        ("nvml", "nvml.h", "nvmlMemory_v2_t().version", "nvmlMemory_v2"),
        ("nvml", "nvml.h", "nvmlGpmSupport_t().version", "NVML_GPM_SUPPORT_VERSION"),
        (
            "cupti",
            "cupti_profiler_target.h",
            "CUpti_Profiler_BeginSession_Params().structSize",
            "CUpti_Profiler_BeginSession_Params_STRUCT_SIZE",
        ),
    ],
)
def test_a_struct_starts_with_its_version_or_size(library, header, field, macro):
    sdkbind(*CUDA, "--libs", library, header, "-o", "api.py")
    flags = sdkbind("link", *CUDA, "--format=cflags").stdout.split()
    main = f'int main() {{ printf("%u\\n", (unsigned){macro}); }}'
    run("gcc", *flags, write("main.c", f"#include <stdio.h>\n#include <{header}>\n{main}"))
    code = f"import api; print(api.{field})"
    assert run(sys.executable, "-c", code).stdout == run("./a.out").stdout
