"""The real CUDA and HIP, from headers to a running program. No GPU is needed."""

import pytest
from tools import CUDA_WHEELS, check_rust, run, run_rust, sdkbind, shared_library, write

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
