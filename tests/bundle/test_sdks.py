"""What profiles tell a bundle: where libraries are, their parts, and which are drivers."""

import json
import shutil
from pathlib import Path

import pytest

from support.bundling import (
    bundle,
    changes_nothing,
    dll,
    elf_library,
    elf_program,
    loaded,
    manifest,
    names,
    refused,
)
from support.tools import CUDA_WHEELS, shared_library, write

INTO = ("pkg/app", "--into", "pkg/libs")
ACME = ("--sdk", "acme.json", "--root", "acme")


def opener(path, part):
    """A library whose function returns that of a part, which it opens by name."""
    function = Path(path).name.split(".")[0].removeprefix("lib")
    source = f"""
        #include <dlfcn.h>
        int {function}(void) {{
            void *part = dlopen("{part}", RTLD_NOW);
            return part ? ((int (*)(void))dlsym(part, "answer"))() : -1;
        }}"""
    return shared_library(path, source, f"-Wl,-soname,{Path(path).name}")


def part(path, soname):
    return shared_library(path, "int answer(void) { return 42; }", f"-Wl,-soname,{soname}")


@pytest.fixture
def acme():
    profile = {
        "format": 1,
        "name": "acme",
        "layouts": [
            {"name": "all", "include": "include", "lib": "lib", "stubs": "fakes", "bin": "bin"}
        ],
        "version": {"headers": "acme.h"},
        "default_libraries": "core",
        "libraries": {
            "core": {"header": "acme.h", "link": "acme"},
            "driver": {"header": "acme.h", "link": "acmedrv", "driver": True},
        },
        "bundle_with": {r"libacme\.so.*": "kernels"},
    }
    write("acme.json", json.dumps(profile))
    write("acme/include/acme.h")
    write("acme/lib/kernels/fast/add.bin", "add")
    write("acme/lib/kernels/index", "index")
    return elf_library("acme/lib/libacme.so.3")


def test_the_real_cuda_runtime_is_found_by_its_root_and_copied_unedited():
    runtime = CUDA_WHEELS / "nvidia/cu13/lib/libcudart.so.13"
    elf_program("pkg/app", flags=["-Wl,--no-as-needed", runtime])
    bundle(*INTO, "--sdk", "cuda", "--root", CUDA_WHEELS)
    assert loaded("pkg/app") == (0, {"pkg/libs/libcudart.so.13"})
    assert Path("pkg/libs/libcudart.so.13").read_bytes() == runtime.read_bytes()


def test_the_real_hip_runtime_brings_its_compiler_and_leaves_the_c_library():
    elf_program("pkg/app", flags=["-Wl,--no-as-needed", "-lamdhip64"])
    planned = {entry["name"].split(".")[0] for entry in manifest(*INTO, "--dry-run")["libraries"]}
    assert {"libamdhip64", "libamd_comgr", "libhsa-runtime64"} <= planned
    assert not {"libc", "libm", "libstdc++", "libgcc_s"} & planned


@pytest.mark.parametrize(
    ("library", "name"),
    [("libnvrtc.so.13", "libnvrtc-builtins.so.13.0"), ("libcudnn.so.9", "libcudnn_ops.so.9")],
)
def test_parts_come_along_even_when_no_sdk_is_named(library, name):
    elf_program("pkg/app", opener(f"sdk/{library}", name), rpaths=["sdk"])
    Path("sdk", name).symlink_to(part(f"sdk/{name}.88", name).name)
    for other in ("libnvrtc-builtins.so.12.4", "libcudnn_ops.so.8"):
        part(f"sdk/{other}", other)
    write("sdk/libcudnn_static.a", "!<arch>\n")
    bundle(*INTO, "--only", library.split(".")[0])
    shutil.rmtree("sdk")
    assert names("pkg/libs") == sorted([library, name])
    assert loaded("pkg/app") == (42, {f"pkg/libs/{library}", f"pkg/libs/{name}"})
    changes_nothing(*INTO)


def test_a_missing_part_is_an_error_unless_it_is_excluded():
    elf_program("pkg/app", elf_library("sdk/libnvrtc.so.13"), rpaths=["sdk"])
    assert "cannot find 'libnvrtc-builtins.so.*'" in refused(*INTO)
    bundle(*INTO, "--exclude", "libnvrtc-builtins")
    assert names("pkg/libs") == ["libnvrtc.so.13"]


def test_drivers_stay_out_whatever_is_asked_for():
    drivers = ["libcuda.so.1", "libmusa.so.1", "libnvidia-ml.so.1"]
    elf_program("pkg/app", *[elf_library(f"sdk/{name}") for name in drivers], rpaths=["sdk"])
    external = manifest(*INTO, "--search", "sdk", "--only", ".*")["external"]
    assert [entry["name"] for entry in external if entry["reason"] == "driver"] == drivers
    assert names("pkg") == ["app"]


def test_windows_drivers_and_parts():
    for name in ("NVCUDA.dll", "amdhip64_6.dll", "nvrtc64_130_0.dll", "nvrtc-builtins64_130.dll"):
        dll(f"sdk/{name}")
    bundle(
        dll("pkg/app.exe", "NVCUDA.dll", "amdhip64_6.dll", "nvrtc64_130_0.dll"), "--search", "sdk"
    )
    assert names("pkg") == ["app.exe", "nvrtc-builtins64_130.dll", "nvrtc64_130_0.dll"]


def test_a_users_profile_gives_folders_drivers_and_data(acme):
    Path("acme/lib/kernels/fast/loop").symlink_to("..")
    elf_program("pkg/app", acme, elf_library("acme/lib/libacmedrv.so.1"))
    bundle(*INTO, *ACME)
    assert names("pkg/libs") == ["kernels", "libacme.so.3"]
    assert names("pkg/libs/kernels/fast") == ["add.bin"]
    assert Path("pkg/libs/kernels/index").read_text() == "index"
    changes_nothing(*INTO, *ACME)


def test_the_binary_decides_which_systems_folders_are_searched(acme):
    dll("acme/bin/acme.dll")
    bundle(dll("pkg/app.exe", "acme.dll"), *ACME)
    assert names("pkg") == ["acme.dll", "app.exe"]


def test_a_profiles_stubs_are_never_copied(acme):
    elf_program("pkg/app", elf_library("acme/fakes/libacmeblas.so"), rpaths=["acme/fakes"])
    assert "it is a stub" in refused(*INTO, *ACME)


def test_the_sdk_is_never_written_to(acme):
    elf_program("pkg/app", acme)
    assert "holds the SDK's" in refused("pkg/app", "--into", "acme/lib", *ACME)
    assert "holds the SDK's" in refused(acme, "--into", "pkg/libs", *ACME)

    Path("elsewhere").mkdir()
    Path("pkg/libs").mkdir()
    Path("pkg/libs/kernels").symlink_to("../../elsewhere")
    assert "behind a link" in refused(*INTO, *ACME)


def test_data_that_is_only_linked_into_the_bundle_is_refused(acme):
    elf_program("pkg/app", acme)
    Path("pkg/libs").mkdir()
    Path("pkg/libs/kernels").symlink_to("../../acme/lib/kernels")
    assert "behind a link" in refused(*INTO, *ACME)


@pytest.mark.parametrize(
    ("library", "opened"),
    [
        ("libcufft.so.12", "libnvrtc.so.13"),
        ("libcufft.so.12", "libnvJitLink.so.13"),
        ("libcusparse.so.12", "libnvJitLink.so.13"),
    ],
)
def test_another_library_that_one_opens_comes_along_or_is_named(library, opened):
    elf_program("pkg/app", opener(f"sdk/{library}", opened), rpaths=["sdk"])
    pattern = opened.rpartition(".")[0]
    assert f"cannot find '{pattern}.*'" in bundle(*INTO, "--dry-run").stderr
    for name in ("libnvrtc.so.13", "libnvrtc-builtins.so.13.0", "libnvJitLink.so.13"):
        part(f"sdk/{name}", name)
    assert "warning" not in bundle(*INTO).stderr
    shutil.rmtree("sdk")
    assert loaded("pkg/app") == (42, {f"pkg/libs/{library}", f"pkg/libs/{opened}"})


def test_hip_7_for_windows_comes_with_its_runtime_compiler_and_kernels():
    needs = ["amdhip64_7.dll", "hiprtc0702.dll", "libhipblaslt.dll", "rocblas.dll"]
    for name in (*needs, "hiprtc-builtins0702.dll", "amd_comgr_3.dll"):
        dll(f"sdk/{name}")
    for folder in ("rocblas", "hipblaslt"):
        write(f"sdk/{folder}/library/kernels.dat")
    bundle(dll("pkg/app.exe", *needs), "--search", "sdk")
    assert names("pkg") == sorted(["app.exe", *names("sdk")])
    assert names("pkg/hipblaslt/library") == ["kernels.dat"]


def test_dawn_for_windows_keeps_its_own_copy_of_a_system_dll():
    for name in ("webgpu_dawn.dll", "d3dcompiler_47.dll"):
        dll(f"sdk/{name}")
    bundle(dll("pkg/app.exe", "webgpu_dawn.dll"), "--search", "sdk")
    assert names("pkg") == ["app.exe", "d3dcompiler_47.dll", "webgpu_dawn.dll"]
