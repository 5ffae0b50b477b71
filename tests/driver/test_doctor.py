"""What `doctor` reports, and its trial build."""

import json
import shutil

import pytest

from support.sdk_trees import WINDOWS, cuda_toolkit, cuda_wheels, pytorch, tree, working_cuda
from support.tools import CUDA_WHEELS, ROOT, run, sdkbind, shared_library, write


def report(*arguments, **options):
    return json.loads(sdkbind("doctor", "--json", *arguments, **options).stdout)


def test_every_candidate_has_its_verdict():
    site = cuda_wheels("env/lib/python3.12/site-packages")
    pytorch(site, cuda="13.0")
    toolkit = cuda_toolkit("toolkit")
    driver = tree("driver", "libcuda.so.580.1", "libcuda.so.1 -> libcuda.so.580.1")
    env = {
        "CUDA_PATH": toolkit,
        "CUDA_HOME": "gone",
        "VIRTUAL_ENV": "env",
        "LD_LIBRARY_PATH": driver,
    }
    whole = report(env=env)
    assert [sdk["name"] for sdk in whole["sdks"]] == [
        "cuda",
        "dawn",
        "hip",
        "musa",
        "opencl",
        "vulkan",
    ]
    assert whole["torch"] == {"version": "2.9.0", "site": str(site), "built_for": {"cuda": "13.0"}}
    assert whole["compiler"]["version"] == run("cc", "--version").stdout.splitlines()[0]
    assert "clang version" in whole["libclang"]["version"]

    cuda = whole["sdks"][0]
    assert (cuda["root"], cuda["version"], cuda["version_number"]) == (str(toolkit), "12.4", 12040)
    rows = [(each["source"], each["version"], each["verdict"]) for each in cuda["candidates"]]
    assert rows[:2] == [("CUDA_PATH", "12.4", "chosen"), ("CUDA_HOME", None, "no such folder")]
    assert ("VIRTUAL_ENV", "13.0", f"comes after {toolkit}") in rows
    libraries = {each["name"]: each for each in cuda["libraries"]}
    assert libraries["runtime"]["file"] == f"{toolkit}/lib64/libcudart.so"
    assert libraries["cublas"]["problem"] == "not installed"
    assert cuda["driver"]["library"] == f"{driver}/libcuda.so.580.1"

    text = sdkbind("doctor", env=env).stdout
    for fact in [
        f"CUDA: 12.4 in {toolkit}",
        "built for cuda 13.0",
        "libcuda.so.580.1",
        "using CUDA_PATH",
    ]:
        assert fact in text


def test_missing_tools_are_reported_without_failing():
    whole = report(env={"LIBCLANG_PATH": "/nowhere", "CC": "no-such-cc", "MUSA_HOME": "gone"})
    assert whole["libclang"]["path"] is None
    assert "LIBCLANG_PATH" in whole["libclang"]["errors"][0]
    assert "no-such-cc" in whole["compiler"]["errors"][0]
    assert not whole["sdks"][3]["found"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--sdk=hip", "--root=/usr"],
        ["--sdk=cuda", "--root", CUDA_WHEELS],
        ["--sdk=cuda", "--root", CUDA_WHEELS, "--static"],
        ["--sdk", ROOT / "examples/profile/sqlite.json"],
    ],
)
def test_the_trial_passes_on_real_sdks(arguments):
    assert sdkbind("doctor", *arguments).stdout.endswith("Trial compile and link: passed\n")


def test_the_trial_finds_a_profiles_own_wrapper():
    write("mine/wrapper.h", "#include <cuda.h>\n")
    write("mine/cuda.json", '{"format": 1, "extends": "cuda", "wrapper": "wrapper.h"}')
    assert report("--sdk=mine/cuda.json", "--root", working_cuda("sdk"))["trial"]["passed"]


@pytest.mark.parametrize(
    ("damage", "env", "message"),
    [
        (lambda root: shutil.rmtree(root / "include/crt"), {}, "nvidia-cuda-nvcc-cu12"),
        (
            lambda root: write(root / "include/cuda_runtime.h", "#error too new"),
            {},
            "cannot compile",
        ),
        (lambda root: shared_library(root / "lib64/libcudart.so.12", ""), {}, "cannot link"),
        (lambda root: (root / "include").rename(root / "other"), {}, "has no CUDA headers"),
        (lambda root: None, {"CC": "no-such-cc"}, "set CC"),
    ],
)
def test_a_failed_trial_names_the_fix(damage, env, message):
    root = working_cuda("sdk")
    damage(root)
    result = sdkbind("doctor", "--sdk=cuda", "--root", root, "--json", env=env, status=1)
    trial = json.loads(result.stdout)["trial"]
    assert not trial["passed"]
    assert message in trial["messages"][0]
    assert message in result.stderr
    assert "hint: " in result.stderr


def test_the_hosts_compiler_is_not_tried_on_another_target():
    root = ROOT / ".deps/cuda-windows"
    result = sdkbind("doctor", "--sdk=cuda", "--root", root, "--target", WINDOWS, status=1)
    assert f"needs a compiler for {WINDOWS}" in result.stderr
