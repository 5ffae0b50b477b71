"""An installation is refused only for lacking what the request needs."""

import pytest

from support.sdk_trees import (
    ARM,
    LINUX,
    cuda_headers,
    cuda_toolkit,
    hip_headers,
    link_error,
    linked,
    numbered_header,
    plan,
    pytorch,
    tree,
)
from support.tools import bound_names, sdkbind, write

RUNTIME = "#define CUDART_VERSION 13000\nint cudaFree(void *);\n"


def generated(*arguments):
    result = sdkbind(*arguments, "--root=sdk", "-o", "bindings.rs")
    return bound_names(), result.stderr


def test_headers_that_do_not_include_crt_do_without_it():
    write("sdk/include/cuda_runtime_api.h", RUNTIME)
    tree("sdk", "lib64/libcudart.so")
    assert generated("--sdk=cuda") == ({"CUDART_VERSION", "cudaFree"}, "")
    cuda_toolkit("conda")
    assert linked(
        plan("cuda", env={"VIRTUAL_ENV": "sdk", "CONDA_PREFIX": "conda", "PATH": ""})
    ) == ["sdk/lib64/libcudart.so"]


def test_a_missing_wheel_that_is_not_needed_yet_is_a_warning():
    write("sdk/nvidia/cu13/include/cuda_runtime_api.h", RUNTIME)
    names, messages = generated("--sdk=cuda")
    assert "cudaFree" in names
    assert "nvidia-cuda-crt" in messages


@pytest.mark.parametrize(
    ("library", "header", "function"),
    [
        ("cublas", "cublas_v2.h", "cublasCreate_v2"),
        ("cufft", "cufft.h", "cufftCreate"),
        ("cusparse", "cusparse.h", "cusparseCreate"),
        ("cusolver", "cusolverDn.h", "cusolverDnCreate"),
        ("cudnn", "cudnn.h", "cudnnCreate"),
    ],
)
def test_a_library_needs_only_its_main_header(library, header, function):
    tree(cuda_toolkit("sdk"), f"lib64/lib{library}.so.11")
    write(f"sdk/include/{header}", f"int {function}(void **);\n")
    assert function in generated("--sdk=cuda", "--libs", library)[0]
    found = plan("cuda", "--root=sdk", "--libs", library)
    assert linked(found) == [f"sdk/lib64/lib{library}.so.11"]


def test_a_missing_header_stops_generating_but_not_linking():
    tree(cuda_toolkit("sdk"), "lib64/libcurand.so.10")
    arguments = ["--sdk=cuda", "--root=sdk", "--libs=curand"]
    result = sdkbind("link", *arguments)
    assert "-l:libcurand.so.10" in result.stdout
    assert "has no curand.h" in result.stderr
    assert "has no curand.h" in sdkbind(*arguments, status=1).stderr


def test_hiprtc_is_needed_only_if_it_is_asked_for():
    hip_headers("sdk/include")
    (tree("sdk", "lib/libamdhip64.so") / "include/hip/hiprtc.h").unlink()
    write("sdk/include/hip/hip_runtime_api.h", "int hipFree(void *);\n")
    result = sdkbind("link", "--sdk=hip", "--root=sdk")
    assert ("-lamdhip64" in result.stdout, result.stderr) == (True, "")
    names = generated("--sdk=hip")[0]
    assert {name for name in names if name.startswith("hip")} == {"hipFree"}
    asked = sdkbind("--sdk=hip", "--root=sdk", "--libs=hiprtc", status=1)
    assert "has no hip/hiprtc.h" in asked.stderr


def test_the_version_comes_from_any_header_that_has_it():
    write(cuda_toolkit("sdk", 12060) / "include/cuda_runtime_api.h", "int cudaFree(void *);\n")
    assert plan("cuda", "--root=sdk")["version"] == "12.6"


def test_a_major_version_alone_is_still_checked():
    tree(cuda_toolkit("sdk"), "lib64/libcudnn.so.8")
    write("sdk/include/cudnn.h", "#define CUDNN_MAJOR 9\n")
    assert "are version 9.0, but the library is" in link_error("cuda", "--root=sdk", "--libs=cudnn")


@pytest.mark.parametrize("library", ["cufft", "cusparse"])
def test_archives_that_only_some_releases_have_are_not_required(library):
    archives = [f"lib64/lib{name}.a" for name in [f"{library}_static", "culibos", "cudart_static"]]
    tree(cuda_toolkit("sdk"), *archives)
    found = plan("cuda", "--root=sdk", "--libs", library, "--static")
    assert linked(found) == [f"sdk/{archive}" for archive in archives]


def test_match_torch_links_wheels_that_have_no_headers():
    site = "env/lib/python3.12/site-packages"
    pytorch(site, cuda="12.4")
    tree(site, "nvidia/curand/lib/libcurand.so.10")
    tree(cuda_toolkit("system"), "lib64/libcurand.so.10")
    numbered_header("system/include/curand.h", "CURAND_VER", 10)
    env = {"VIRTUAL_ENV": "env", "CUDA_HOME": "system"}
    found = plan("cuda", "--match-torch", "--libs=curand", env=env)
    assert linked(found) == [f"{site}/nvidia/curand/lib/libcurand.so.10"]


@pytest.mark.parametrize(
    ("folder", "own", "other"), [("x86_64-linux", LINUX, ARM), ("sbsa-linux", ARM, LINUX)]
)
def test_a_toolkit_has_no_libraries_for_a_target_that_it_has_no_folder_for(folder, own, other):
    cuda_headers(f"sdk/targets/{folder}/include")
    archive = f"targets/{folder}/lib/libcudart_static.a"
    tree("sdk", archive, f"include -> targets/{folder}/include", f"lib64 -> targets/{folder}/lib")
    arguments = ["--root=sdk", "--static", "--target"]
    assert linked(plan("cuda", *arguments, own)) == [f"sdk/{archive}"]
    assert f"has no libcudart_static.a for {other}" in link_error("cuda", *arguments, other)
    assert "cudaGetErrorString" in generated("--sdk=cuda", "--target", other)[0]
