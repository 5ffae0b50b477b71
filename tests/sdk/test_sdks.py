"""The real CUDA and HIP, from headers to a running program. No GPU is needed."""

import sys

import pytest

from support.sdk_trees import tree
from support.tools import (
    CUDA_WHEELS,
    ROOT,
    check_rust,
    run,
    run_rust,
    sdkbind,
    shared_library,
    write,
)

CUDA = ["--sdk", "cuda", "--root", CUDA_WHEELS]
HIP = ["--sdk", "hip", "--root", "/usr"]


def link_flags(*arguments):
    return [f"-Clink-arg={flag}" for flag in sdkbind("link", *arguments).stdout.split()]


def printed_by_c(header, expression, *flags):
    source = f'#include <stdio.h>\n#include <{header}>\nint main(void) {{ printf("%ld", (long)({expression})); }}'
    run("gcc", "-xc", "-", "-o", "probe", *flags, input=source)
    return int(run("./probe").stdout)


@pytest.mark.parametrize("sdk", [[*CUDA, "--libs", "runtime,driver"], HIP], ids=["cuda", "hip"])
def test_no_rust_tool_warns(sdk):
    sdkbind(*sdk, "-o", "bindings.rs")
    check_rust(edition="2021", tool="clippy-driver")
    check_rust(edition="2024")
    check_rust(tool="rustdoc")
    assert "running 0 tests" in check_rust("bindings.rs", "--test", tool="rustdoc").stdout


def test_the_cuda_runtime_answers(libclang):
    sdkbind(*CUDA, "-o", "bindings.rs")
    include = f"-I{CUDA_WHEELS}/nvidia/cu13/include"
    output = run_rust(
        """
        let mut version = 0;
        assert_eq!(cudaRuntimeGetVersion(&mut version), cudaSuccess);
        let name = std::ffi::CStr::from_ptr(cudaGetErrorName(cudaError_t(2)));
        assert_eq!(name, c"cudaErrorMemoryAllocation");
        let legacy: cudaStream_t = cudaStreamLegacy;
        let launch = cudaLaunchConfig_t::default();
        assert_eq!((launch.gridDim.x, launch.blockDim.z, launch.dynamicSmemBytes), (1, 1, 0));
        println!("{version} {} {cudaStreamNonBlocking} {}", legacy as usize, size_of::<cudaDeviceProp>());
        """,
        flags=link_flags(*CUDA),
    )
    facts = [
        "CUDART_VERSION",
        "cudaStreamLegacy",
        "cudaStreamNonBlocking",
        "sizeof(struct cudaDeviceProp)",
    ]
    expected = [printed_by_c("cuda_runtime_api.h", fact, include) for fact in facts]
    assert [int(word) for word in output.split()] == expected


def test_the_hip_runtime_answers(libclang):
    sdkbind(*HIP, "-o", "bindings.rs")
    output = run_rust(
        """
        let (mut major, mut minor) = (0, 0);
        assert_eq!(hiprtcVersion(&mut major, &mut minor), HIPRTC_SUCCESS);
        let name = std::ffi::CStr::from_ptr(hipGetErrorName(hipErrorInvalidValue));
        assert_eq!(name, c"hipErrorInvalidValue");
        assert_eq!(dim3::default().y, 1);
        println!("{HIP_VERSION} {}", size_of::<hipDeviceProp_t>());
        """,
        flags=link_flags(*HIP),
    )
    facts = ["HIP_VERSION", "sizeof(hipDeviceProp_t)"]
    expected = [printed_by_c("hip/hip_runtime_api.h", f, "-D__HIP_PLATFORM_AMD__") for f in facts]
    assert [int(word) for word in output.split()] == expected


def test_a_documented_name_calls_the_versioned_symbol():
    sdkbind(*CUDA, "--libs", "driver", "-o", "bindings.rs")
    # Like the real driver, this exports the old symbol too.
    shared_library(
        "libcuda.so", "int cuMemAlloc() { return 201; } int cuMemAlloc_v2() { return 0; }"
    )
    run_rust(
        "assert_eq!(cuMemAlloc(&mut 0, 16), CUDA_SUCCESS);",
        flags=["-L.", "-lcuda", "-Clink-arg=-Wl,-rpath,$ORIGIN"],
    )


@pytest.mark.parametrize(
    ("call", "lint"),
    [
        ("cudaDeviceSynchronize();", "must be used"),
        ("let _ = cudaDeviceSetSharedMemConfig;", "deprecated"),
    ],
)
def test_rustc_warns_of_misuse(call, lint):
    sdkbind(*CUDA, "-o", "bindings.rs")
    write("lib.rs", f'include!("bindings.rs"); pub fn f() {{ unsafe {{ {call} }} }}')
    result = run("rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "lib.rs")
    assert lint in result.stderr


def test_static_functions_work_through_wrappers():
    sdkbind(*CUDA, "--wrap-static-fns", "-o", "bindings.rs")
    include = f"-I{CUDA_WHEELS}/nvidia/cu13/include"
    run("gcc", "-c", "-Wall", "-Werror", include, "bindings_extern.c")
    run_rust(
        "assert_eq!(make_cudaExtent(1, 2, 3).depth, 3); assert_eq!(make_float4(1., 2., 3., 4.).w, 4.);",
        flags=["-Clink-arg=bindings_extern.o"],
    )


def test_the_output_is_the_same_wherever_the_sdk_is(tmp_path):
    (tmp_path / "elsewhere").symlink_to(CUDA_WHEELS)
    first = sdkbind(*CUDA, "--libs", "runtime,driver").stdout
    assert (
        sdkbind("--sdk", "cuda", "--root", "elsewhere/", "--libs", "driver,runtime").stdout == first
    )
    assert str(CUDA_WHEELS) not in first


def test_a_users_allowlist_narrows_the_profile():
    text = sdkbind(*CUDA, "--allowlist-function", "cudaFree").stdout
    assert "fn cudaFree(" in text
    assert "fn cudaMalloc(" not in text
    assert "pub const cudaSuccess: cudaError = cudaError(0);" in text


def test_a_users_header_is_bound_beside_the_sdk():
    write("mine.h", "#include <cuda_runtime_api.h>\ncudaError_t launch_mine(cudaStream_t stream);")
    text = sdkbind("mine.h", *CUDA).stdout
    assert "pub fn launch_mine(stream: cudaStream_t) -> cudaError_t;" in text
    assert "fn cudaMalloc(" in text


@pytest.mark.parametrize("version", ["11.8", "12.9", "13.2"])
def test_each_major_version_of_cuda(version):
    cuda = ["--sdk=cuda", "--root", ROOT / f".deps/cuda-{version}", "--libs=runtime,driver"]
    sdkbind(*cuda, "-o", "bindings.rs", "-o", "bindings.py")
    check_rust()
    assert f"CUDA {version} (runtime, driver): 'cc' agrees" in sdkbind("verify", *cuda).stdout
    script = "import bindings; print(bindings.cudaGetErrorName(2))"
    assert (
        "cudaErrorMemoryAllocation"
        in run(sys.executable, "-c", script, env={"CUDA_PATH": cuda[2]}).stdout
    )


def test_the_per_thread_stream_changes_the_symbols():
    arguments = [*CUDA, "--libs=runtime,driver", "--allowlist-function=cudaMemcpy|cuMemcpyHtoD"]
    plain = sdkbind(*arguments).stdout
    text = sdkbind(*arguments, "--sdk-features=per-thread-stream").stdout
    for symbol in ["cudaMemcpy_ptds", "cuMemcpyHtoD_v2_ptds"]:
        assert symbol in text
        assert symbol not in plain


def test_hips_vectors_have_the_layout_that_kernels_see():
    write("mine.h", "#include <hip/hip_runtime_api.h>\ntypedef struct { char c; double2 v; } item;")
    names = ["item", "float2", "float3", "float4", "uchar4", "double4", "long2"]
    facts = " ".join(f'printf("%zu %zu ", sizeof({name}), alignof({name}));' for name in names)
    source = f'#include <hip/hip_runtime.h>\n#include "mine.h"\n#include <stdio.h>\nint main() {{ {facts} }}'
    run("c++", "-xc++", "-", "-w", "-I.", "-D__HIP_PLATFORM_AMD__", "-o", "probe", input=source)
    sdkbind("mine.h", *HIP, "-o", "bindings.rs")
    body = "".join(f'print!("{{}} {{}} ", size_of::<{n}>(), align_of::<{n}>());' for n in names)
    assert run_rust(body) == run("./probe").stdout


def test_a_runtime_stream_goes_to_the_driver_with_no_cast():
    driver = [*CUDA, "--libs=driver", "--allowlist-function=cuStreamQuery"]
    sdkbind(*CUDA, "-o", "runtime.rs", "-o", "runtime.py")
    sdkbind(*driver, "--types-from=runtime=crate::runtime", "-o", "driver.rs")
    write(
        "lib.rs",
        """pub mod runtime { include!("runtime.rs"); }
        pub mod driver { include!("driver.rs"); }
        pub unsafe fn query(stream: runtime::cudaStream_t) -> driver::CUresult { driver::cuStreamQuery(stream) }
        """,
    )
    rustc = [
        "rustc",
        "--edition=2021",
        "--crate-type=lib",
        "--emit=metadata",
        "-Dwarnings",
        "lib.rs",
    ]
    run(*rustc)
    sdkbind(*driver, "-o", "driver.rs")
    assert "mismatched types" in run(*rustc, status=1).stderr

    sdkbind(*driver, "--types-from=runtime=runtime", "-o", "driver.py")
    run(
        sys.executable,
        "-c",
        "import driver, runtime; assert driver.CUstream_st is runtime.CUstream_st",
    )


@pytest.mark.parametrize(
    ("value", "output", "message"),
    [
        ("runtime", "x.rs", "write LIBS=MODULE"),
        ("runtme=a", "x.rs", "has no library 'runtme'"),
        ("runtime=a; fn f() {}", "x.rs", "no module in Rust"),
        ("runtime=a::b", "x.py", "no module in Python"),
        ("runtime=a", "x.h", "is for Rust and Python"),
    ],
)
def test_a_wrong_types_from(value, output, message):
    result = sdkbind(*CUDA, "--allowlist-type=dim3", "--types-from", value, "-o", output, status=2)
    assert message in result.stderr


def test_a_real_webgpu_header_and_library():
    resources = ROOT / ".deps/webgpu/wgpu/resources"
    tree(
        "dawn-install",
        f"include/webgpu/webgpu.h -> {resources}/webgpu.h",
        f"lib64/libwebgpu_dawn.so -> {resources}/libwgpu_native-release.so",
    )
    assert "'cc' agrees" in sdkbind("verify", "--sdk=dawn").stdout
    sdkbind("--sdk=dawn", "-o", "bindings.rs")
    run_rust(
        """
        let instance = wgpuCreateInstance(std::ptr::null());
        assert!(!instance.is_null());
        wgpuInstanceRelease(instance);
        """,
        flags=link_flags("--sdk=dawn"),
    )
