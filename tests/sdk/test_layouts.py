"""Each way that an SDK is installed, and the files that are linked and loaded from it."""

import json
import sys
from pathlib import Path

import pytest

from support.sdk_trees import (
    ARM,
    LINUX,
    MACOS,
    WINDOWS,
    cuda_headers,
    cuda_toolkit,
    cuda_wheels,
    hip_headers,
    link_error,
    linked,
    musa_toolkit,
    numbered_header,
    plan,
    tree,
)
from support.tools import CUDA_WHEELS, ROOT, bound_names, run, sdkbind, shared_library, write

# Each row: the target, the version, the folder of the headers, the runtime, and the driver's stub.
CUDA_LAYOUTS = {
    "toolkit": (LINUX, 12040, "include", "lib64/libcudart.so", "lib64/stubs/libcuda.so"),
    "targets": (
        LINUX,
        13000,
        "targets/x86_64-linux/include",
        "targets/x86_64-linux/lib/libcudart.so",
        "targets/x86_64-linux/lib/stubs/libcuda.so",
    ),
    "jetson": (
        ARM,
        12020,
        "targets/aarch64-linux/include",
        "targets/aarch64-linux/lib/libcudart.so",
        "targets/aarch64-linux/lib/stubs/libcuda.so",
    ),
    "arm server": (
        ARM,
        12060,
        "targets/sbsa-linux/include",
        "targets/sbsa-linux/lib/libcudart.so",
        "targets/sbsa-linux/lib/stubs/libcuda.so",
    ),
    "debian": (
        LINUX,
        11080,
        "include",
        "lib/x86_64-linux-gnu/libcudart.so",
        "lib/x86_64-linux-gnu/stubs/libcuda.so",
    ),
    "conda": (
        LINUX,
        12090,
        "targets/x86_64-linux/include",
        "lib/libcudart.so",
        "lib/stubs/libcuda.so",
    ),
    "windows": (WINDOWS, 12040, "include", "lib/x64/cudart.lib", "lib/x64/cuda.lib"),
    "conda for windows": (
        WINDOWS,
        12040,
        "Library/include",
        "Library/lib/cudart.lib",
        "Library/lib/cuda.lib",
    ),
    "split wheels for windows": (
        WINDOWS,
        12090,
        "nvidia/cuda_runtime/include",
        "nvidia/cuda_runtime/lib/x64/cudart.lib",
        "nvidia/cuda_runtime/lib/x64/cuda.lib",
    ),
    "macos": (MACOS, 10020, "include", "lib/libcudart.dylib", "lib/stubs/libcuda.dylib"),
}


@pytest.mark.parametrize("layout", CUDA_LAYOUTS)
def test_cuda_layouts(layout):
    target, version, include, runtime, stub = CUDA_LAYOUTS[layout]
    cuda_headers(f"sdk/{include}", version)
    root = tree("sdk", runtime, stub)
    found = plan("cuda", "--root=sdk", "--libs=runtime,driver", "--target", target)
    assert found["version"] == f"{version // 1000}.{version % 1000 // 10}"
    assert found["include_dirs"] == [str(root / include)]
    assert linked(found) == [f"sdk/{runtime}", f"sdk/{stub}"]
    assert found["library_dirs"][-1] == str((root / stub).parent)
    assert found["rpaths"] == ([] if target == WINDOWS else [str((root / runtime).parent)])


@pytest.mark.parametrize(
    ("target", "include", "files"),
    [
        (LINUX, "include", ["lib/libamdhip64.so", "lib/libhiprtc.so"]),
        (LINUX, "include", ["lib64/libamdhip64.so", "lib64/libhiprtc.so"]),
        (LINUX, "include", ["lib/x86_64-linux-gnu/libamdhip64.so"]),
        (LINUX, "core/include", ["core/lib/libamdhip64.so", "core/lib/libhiprtc.so"]),
        (LINUX, "_rocm_sdk_devel/include", ["_rocm_sdk_devel/lib/libamdhip64.so.6"]),
        (WINDOWS, "include", ["lib/amdhip64.lib", "lib/hiprtc.lib"]),
        (MACOS, "include", ["lib/libamdhip64.dylib"]),
    ],
)
def test_hip_layouts(target, include, files):
    hip_headers(f"sdk/{include}")
    tree("sdk", *files)
    found = plan("rocm", "--root=sdk", "--target", target)
    assert linked(found) == [f"sdk/{file}" for file in files]
    assert (found["version"], found["defines"]) == ("6.2.41133", ["__HIP_PLATFORM_AMD__"])


def test_hiprtc_alone_links_the_library_that_has_its_functions():
    assert plan("hip", "--root=/usr", "--libs=hiprtc")["link_flags"] == ["-lamdhip64"]


@pytest.mark.parametrize(
    ("target", "files", "flags"),
    [
        (LINUX, ["lib/libwebgpu_dawn.so"], "-lwebgpu_dawn -Wl,-rpath,@/lib"),
        (LINUX, ["lib64/libwebgpu_dawn.so"], "-lwebgpu_dawn -Wl,-rpath,@/lib64"),
        (
            ARM,
            ["lib/aarch64-linux-gnu/libwebgpu_dawn.so.0"],
            "-l:libwebgpu_dawn.so.0 -Wl,-rpath,@/lib/aarch64-linux-gnu",
        ),
        (LINUX, ["lib/libwebgpu_dawn.a"], "@/lib/libwebgpu_dawn.a -lstdc++ -lm -ldl -lpthread"),
        (MACOS, ["lib/libwebgpu_dawn.dylib"], "-lwebgpu_dawn -Wl,-rpath,@/lib"),
        (
            MACOS,
            ["lib/libwebgpu_dawn.a"],
            "@/lib/libwebgpu_dawn.a -lc++ -framework Metal -framework QuartzCore -framework IOSurface"
            " -framework IOKit -framework CoreVideo -framework Cocoa",
        ),
        (WINDOWS, ["lib/webgpu_dawn.lib", "bin/webgpu_dawn.dll"], "webgpu_dawn.lib"),
        ("x86_64-pc-windows-gnu", ["lib/libwebgpu_dawn.dll.a"], "-l:libwebgpu_dawn.dll.a"),
        (
            "x86_64-pc-windows-gnu",
            ["lib/libwebgpu_dawn.a"],
            "@/lib/libwebgpu_dawn.a -luser32 -ldxguid -lonecore",
        ),
        (WINDOWS, ["lib/webgpu_dawn.lib"], "webgpu_dawn.lib user32.lib dxguid.lib onecore.lib"),
    ],
)
def test_dawn_layouts(target, files, flags):
    root = tree("sdk", "include/webgpu/webgpu.h", *files)
    found = plan("dawn", "--target", target, env={"DAWN_PREFIX": root})
    assert " ".join(found["link_flags"][1:]) == flags.replace("@", str(root))


def test_an_import_library_is_not_taken_for_a_static_one():
    tree("sdk", "include/webgpu/webgpu.h", "lib/webgpu_dawn.lib", "bin/webgpu_dawn.dll")
    assert "import library" in link_error("dawn", "--root=sdk", "--static", "--target", WINDOWS)


@pytest.mark.parametrize(
    "folder", ["dawn-install", "dawn/install/Release", "home/dawn/install/Release"]
)
def test_dawn_in_its_customary_folders(folder):
    root = tree(folder, "include/webgpu/webgpu.h", "lib/libwebgpu_dawn.so")
    assert plan("dawn", env={"HOME": Path("home").absolute()})["root"] == str(root)


@pytest.mark.parametrize(
    ("version", "text", "library", "folders"),
    [
        (40302, "4.3.2", "mudnn", ["include"]),
        (50099, "5.0.99", "mudnn", ["include"]),
        (50100, "5.1", "mudnncxx", ["include", "include/mudnncxx"]),
    ],
)
def test_musa_changes_mudnn_with_its_version(version, text, library, folders):
    root = musa_toolkit("sdk", version)
    everything = ["--sdk=musa", "--libs=runtime,driver,mublas,mudnn"]
    found = plan("musa", everything[1], env={"MUSA_HOME": root})
    assert found["version"] == text
    assert [each["name"] for each in found["libraries"]] == ["musart", "musa", "mublas", library]
    assert found["include_dirs"] == [str(root / folder) for folder in folders]
    sdkbind(*everything, "-o", "bindings.rs", env={"MUSA_PATH": root})
    assert {"musaMalloc", "muInit", "mublasCreate", "musa_dnn_Status"} <= bound_names()


@pytest.mark.parametrize("text", ["", "#define MUSA_VERSION\n", "#define MUSA_VERSION (A * 100)\n"])
def test_an_unreadable_version_is_an_error(text):
    write(musa_toolkit("sdk", 40300) / "include/musa.h", text)
    message = link_error("musa", "--root=sdk")
    assert "musa.h: error: cannot read the SDK's version" in message
    assert "MUSA_VERSION" in message


def test_the_hpc_sdk_keeps_its_math_libraries_apart():
    cuda_toolkit("25.1/cuda/12.4")
    for version, major in [("12.4", 10), ("13.0", 11)]:
        numbered_header(f"25.1/math_libs/{version}/include/curand.h", "CURAND_VER", major)
        tree(f"25.1/math_libs/{version}", "lib64/libcurand.so")
    found = plan("cuda", "--root=25.1/cuda/12.4", "--libs=curand")
    assert Path(linked(found)[0]).samefile("25.1/math_libs/12.4/lib64/libcurand.so")


@pytest.mark.parametrize("inside", ["", "nvidia", "nvidia/cuda_runtime"])
def test_any_folder_above_the_runtimes_wheel_is_a_root(inside):
    site = cuda_wheels("site", 12090, crt=False)
    cuda_wheels("other", 13000)
    tree(site, "nvidia/cuda_nvcc/include/crt/host_config.h", "nvidia/curand/lib/libcurand.so.10")
    numbered_header(site / "nvidia/curand/include/curand.h", "CURAND_VER", 10)
    found = plan("cuda", "--root", site / inside, "--libs=runtime,curand")
    assert linked(found) == [
        "site/nvidia/cuda_runtime/lib/libcudart.so.12",
        "site/nvidia/curand/lib/libcurand.so.10",
    ]
    assert str(site / "nvidia/cuda_nvcc/include") in found["include_dirs"]
    assert "-l:libcurand.so.10" in found["link_flags"]


def test_a_variable_names_a_library_that_is_installed_apart():
    cuda_toolkit("sdk")
    for root in ["sdk", "cudnn"]:
        numbered_header(f"{root}/include/cudnn_version.h", "CUDNN", 9)
        tree(root, "include/cudnn.h")
    tree("sdk", "lib64/libcudnn.so.9")
    apart = tree("cudnn", "lib/libcudnn.so.9")
    found = plan("cuda", "--root=sdk", "--libs=runtime,cudnn", env={"CUDNN_PATH": apart})
    assert linked(found) == ["sdk/lib64/libcudart.so", "cudnn/lib/libcudnn.so.9"]
    assert found["include_dirs"][0] == str(apart / "include")
    assert found["library_dirs"][0] == found["rpaths"][0] == str(apart / "lib")
    message = link_error("cuda", "--root=sdk", "--libs=cudnn", env={"CUDNN_PATH": "missing"})
    assert "CUDNN_PATH is 'missing', which is not a folder" in message


def test_a_library_that_another_would_hide_is_an_error():
    cuda_toolkit("sdk")
    numbered_header("cudnn/include/cudnn_version.h", "CUDNN", 9)
    apart = tree("cudnn", "include/cudnn.h", "lib/libcudnn.so.9", "lib/libcudart.so")
    message = link_error("cuda", "--root=sdk", "--libs=runtime,cudnn", env={"CUDNN_PATH": apart})
    assert f"'{apart}/lib/libcudart.so' would be linked in place of" in message


def test_nvidias_wheels_for_windows():
    root = ROOT / ".deps/cuda-windows"
    found = plan("cuda", "--root", root, "--libs=runtime,driver", "--target", WINDOWS)
    package = root / "nvidia/cu13"
    assert found["link_flags"] == [f"/LIBPATH:{package}/lib/x64", "cudart.lib", "cuda.lib"]
    sdkbind("--sdk=cuda", "--root", root, "--target", WINDOWS, "--link=json", "-o", "model.json")
    name = json.loads(Path("model.json").read_text())["libraries"][0]["files"][0]
    assert Path(found["dll_dirs"][0], name).is_file()


def test_libraries_for_another_processor_are_never_linked():
    arm = ROOT / ".deps/cuda-aarch64"
    header = run(
        "readelf", "-h", plan("cuda", "--root", arm, "--target", ARM)["libraries"][0]["path"]
    )
    assert "AArch64" in header.stdout
    assert f"has no libcudart.so for {LINUX}" in link_error(
        "cuda", "--root", arm, "--target", LINUX
    )
    assert f"has no libcudart.so for {ARM}" in link_error(
        "cuda", "--root", CUDA_WHEELS, "--target", ARM
    )


@pytest.mark.parametrize(
    ("target", "version", "names"),
    [
        (LINUX, 11080, ["libcudart.so.11.0", "libcuda.so.1", "libnvrtc.so.11.2"]),
        (LINUX, 12040, ["libcudart.so.12", "libcuda.so.1", "libnvrtc.so.12"]),
        (WINDOWS, 11080, ["cudart64_110.dll", "nvcuda.dll", "nvrtc64_112_0.dll"]),
        (WINDOWS, 13000, ["cudart64_13.dll", "nvcuda.dll", "nvrtc64_130_0.dll"]),
    ],
)
def test_loaders_learn_the_names_of_libraries_that_are_not_installed(target, version, names):
    cuda_headers("sdk/include", version)
    write("sdk/include/nvrtc.h", "int nvrtcVersion(int *, int *);")
    arguments = ["--sdk=cuda", "--root=sdk", "--libs=nvrtc,driver,runtime", "--target", target]
    text = sdkbind(*arguments, "--lang=json").stdout
    model = json.loads(text)
    assert [library["files"] for library in model["libraries"]] == [[name] for name in names]
    assert model["version_number"] == version
    assert model["roots"][0].startswith("C:/" if target == WINDOWS else "/usr/local/cuda")
    assert str(Path.cwd()) not in text


@pytest.mark.parametrize(
    ("target", "files"),
    [
        (LINUX, ["lib64/libcudart.so.13.0.96", "lib64/libcudart.so -> libcudart.so.13.0.96"]),
        (LINUX, ["lib64/libcudart.so.11.0"]),
        (LINUX, ["lib64/libcudart.so.120", "lib64/libcudart.so"]),
        (WINDOWS, ["lib/x64/cudart.lib", "bin/cudart64_110.dll"]),
    ],
)
def test_headers_and_libraries_of_different_versions_are_an_error(target, files):
    cuda_headers("sdk/include", 12040)
    tree("sdk", *files)
    assert "are version 12.4, but the library is" in link_error(
        "cuda", "--root=sdk", "--target", target
    )
    sdkbind("--sdk=cuda", "--root=sdk", "--target", target, "-o", "bindings.rs", status=1)
    assert not Path("bindings.rs").exists()


def test_of_two_installed_versions_the_headers_own_is_linked():
    hip_headers("sdk/include", major=5)
    tree("sdk/lib", "libamdhip64.so.5", "libamdhip64.so.6", "libamdhip64.so -> libamdhip64.so.6")
    assert "-l:libamdhip64.so.5" in plan("hip", "--root=sdk")["link_flags"]


def test_static_archives_come_before_what_they_call():
    root = cuda_toolkit("sdk")
    numbered_header(root / "include/cublas_api.h", "CUBLAS_VER", 12)
    archives = ["cublas_static", "cublasLt_static", "culibos", "cudart_static"]
    tree(root, "include/cublas_v2.h", *(f"lib64/lib{name}.a" for name in archives))
    arguments = ["--root=sdk", "--libs=runtime,driver,cublas", "--static"]
    found = plan("cuda", *arguments)
    names = [library["name"] for library in found["libraries"]]
    assert names == ["cuda", *archives, "stdc++", "m", "dl", "rt", "pthread"]
    assert found["rpaths"] == []
    (root / "lib64/libculibos.a").unlink()
    assert "has no libculibos.a" in link_error("cuda", *arguments)


@pytest.mark.parametrize(
    ("version", "archive"), [(12040, "cufft_static_nocallback"), (13000, "cufft_static")]
)
def test_static_cufft_avoids_or_names_the_device_link(version, archive):
    root = cuda_toolkit("sdk", version)
    numbered_header(root / "include/cufft.h", "CUFFT_VER", 11)
    tree(
        root,
        "include/cufftXt.h",
        *(f"lib64/lib{n}.a" for n in [archive, "culibos", "cudart_static"]),
    )
    result = sdkbind("link", "--sdk=cuda", "--root=sdk", "--libs=cufft", "--static")
    assert f"lib{archive}.a" in result.stdout
    assert ("nvcc -rdc=true" in result.stderr) == (version == 13000)


def test_a_missing_library_or_header_is_named():
    cuda_headers("sdk/include")
    assert "has no libcudart.so" in link_error("cuda", "--root=sdk")
    message = link_error("cuda", "--root=sdk", "--libs=cublas")
    assert "has no cublas_v2.h" in message
    assert "nvidia-cublas-cu12" in message
    assert plan("cuda", "--root=sdk", "--dynamic")["link_flags"] == []


def loadable(*arguments, **options):
    """The model that a loader is made from."""
    sdkbind(*arguments, "-o", "model.json", **options)
    return json.loads(Path("model.json").read_text())


def test_cudnns_debian_packages_keep_their_headers_by_processor():
    cuda_toolkit("sdk")
    numbered_header("usr/include/x86_64-linux-gnu/cudnn_version.h", "CUDNN", 9)
    usr = tree("usr", "include/x86_64-linux-gnu/cudnn.h", "lib/x86_64-linux-gnu/libcudnn.so.9")
    found = plan("cuda", "--root=sdk", "--libs=cudnn", "--target", LINUX, env={"CUDNN_PATH": usr})
    assert linked(found) == ["usr/lib/x86_64-linux-gnu/libcudnn.so.9"]
    assert found["include_dirs"][0] == str(usr / "include/x86_64-linux-gnu")


@pytest.mark.parametrize(("version", "folder"), [(12040, "12.9"), (13010, "13.0")])
def test_cudnns_installer_has_a_build_for_each_major_version_of_cuda(version, folder):
    cuda_headers("sdk/include", version)
    for each, dlls in [("12.9", "bin/12.9"), ("13.0", "bin/13.0/x64")]:
        numbered_header(f"cudnn/include/{each}/cudnn_version.h", "CUDNN", 9)
        root = tree(
            "cudnn", f"include/{each}/cudnn.h", f"lib/{each}/x64/cudnn.lib", f"{dlls}/cudnn64_9.dll"
        )
    arguments = ["--root=sdk", "--libs=cudnn", "--target", WINDOWS]
    found = plan("cuda", *arguments, env={"CUDNN_PATH": root})
    assert linked(found) == [f"cudnn/lib/{folder}/x64/cudnn.lib"]
    assert found["include_dirs"][0] == str(root / "include" / folder)
    assert Path(found["dll_dirs"][0], "cudnn64_9.dll").is_file()
    model = loadable("--sdk=cuda", *arguments, env={"CUDNN_PATH": root})
    assert "C:/Program Files/NVIDIA/CUDNN/v*" in model["roots"]
    assert f"bin/{folder[:2]}.*" in model["folders"]


@pytest.mark.parametrize("package", ["site/nvidia/cu13", "site"])
def test_cuda_for_windows_on_arm(package):
    cuda_headers(f"{package}/include", 13000)
    for processor in ("x64", "arm64"):
        root = tree(package, f"lib/{processor}/cudart.lib", f"bin/{processor}/cudart64_13.dll")
    found = plan("cuda", "--root=site", "--target=aarch64-pc-windows-msvc")
    assert linked(found) == [f"{package}/lib/arm64/cudart.lib"]
    assert found["dll_dirs"][0] == str(root / "bin/arm64")


def test_a_toolkit_keeps_cupti_and_nvvm_in_folders_of_their_own():
    cuda_toolkit("sdk")
    files = ["extras/CUPTI/lib64/libcupti.so.12", "nvvm/lib64/libnvvm.so.4"]
    root = tree("sdk", *files, "extras/CUPTI/include/cupti.h", "nvvm/include/nvvm.h")
    found = plan("cuda", "--root=sdk", "--libs=cupti,nvvm")
    assert sorted(linked(found)) == [f"sdk/{file}" for file in files]
    assert {str(root / "extras/CUPTI/include"), str(root / "nvvm/include")} < {
        *found["include_dirs"]
    }


def test_amds_wheels_need_no_development_package():
    site = Path("env/lib/python3.12/site-packages")
    hip_headers(site / "_rocm_sdk_core/include", 7)
    write(site / "_rocm_sdk_core/include/hip/hip_runtime_api.h", "int hipInit(unsigned);")
    shared_library(site / "_rocm_sdk_core/lib/libamdhip64.so.7", "int hipInit() { return 1234; }")
    tree(site, "_rocm_sdk_libraries_gfx1151/lib/libhipfft.so.0")
    found = plan("hip", "--libs=runtime,hipfft", env={"VIRTUAL_ENV": "env"})
    assert linked(found) == [
        f"{site}/_rocm_sdk_core/lib/libamdhip64.so.7",
        f"{site}/_rocm_sdk_libraries_gfx1151/lib/libhipfft.so.0",
    ]
    sdkbind("--sdk=hip", "--libs=runtime", "--root", site, "-o", "hip.py")
    call = "import hip; print(hip.hipInit(0))"
    assert run(sys.executable, "-c", call, env={"PYTHONPATH": site.absolute()}).stdout == "1234\n"


@pytest.mark.parametrize(
    ("major", "minor", "digits"), [(7, 2, "0702"), (7, 14, "0714"), (10, 0, "1000")]
)
def test_hiprtc_for_windows_has_two_digits_for_each_part_of_its_version(major, minor, digits):
    hip_headers("sdk/include", major, minor)
    tree("sdk", "lib/hiprtc.lib", f"bin/hiprtc{digits}.dll")
    model = loadable("--sdk=hip", "--root=sdk", "--libs=hiprtc", "--target", WINDOWS)
    assert model["libraries"][0]["files"][0] == f"hiprtc{digits}.dll"


def test_msvc_links_an_import_library_that_has_mingws_name():
    hip_headers("sdk/include", 7)
    tree("sdk", "include/hipblas/hipblas.h", "lib/libhipblas.dll.a", "bin/libhipblas.dll")
    found = plan("hip", "--root=sdk", "--libs=hipblas", "--target", WINDOWS)
    assert found["link_flags"][-1] == "libhipblas.dll.a"


def test_a_group_of_libraries_and_a_library_with_several_headers():
    libraries = {
        "core": {"header": "core.h", "link": "core"},
        "extra": {
            "header": ["extra.h", "extra_more.h", "extra_of_another_version.h"],
            "link": "extra",
        },
    }
    profile = {"format": 1, "name": "toy", "libraries": libraries, "groups": {"all": [*libraries]}}
    for name in ("core", "extra", "extra_more"):
        write(f"sdk/include/{name}.h", f"int {name}(void);")
    shared_library("sdk/lib/libcore.so", "int core() { return 1; }")
    shared_library(
        "sdk/lib/libextra.so", "int extra() { return 2; } int extra_more() { return 3; }"
    )
    sdkbind(
        "--sdk", write("toy.json", json.dumps(profile)), "--root=sdk", "--libs=all", "-o", "toy.py"
    )
    call = "import toy; print(toy.core(), toy.extra(), toy.extra_more())"
    assert run(sys.executable, "-c", call, env={"LD_LIBRARY_PATH": "sdk/lib"}).stdout == "1 2 3\n"


def test_cuptis_dll_has_a_version_that_only_its_name_gives():
    cuda_headers("sdk/include")
    tree("sdk/extras/CUPTI", "include/cupti.h", "lib64/cupti.lib", "lib64/cupti64_2024.1.1.dll")
    model = loadable("--sdk=cuda", "--root=sdk", "--libs=cupti", "--target", WINDOWS)
    assert model["libraries"][0]["files"] == ["cupti64_2024.1.1.dll"]
