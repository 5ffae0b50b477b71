"""Which installation is chosen, and what is said when none will do."""

import json
from pathlib import Path

import pytest

from support.sdk_trees import (
    cuda_toolkit,
    cuda_wheels,
    hip_headers,
    link_error,
    linked,
    numbered_header,
    plan,
    pytorch,
    tree,
)
from support.tools import sdkbind, write

SITE = "env/lib/python3.12/site-packages"


@pytest.fixture
def cuda():
    """CUDA's profile, with default roots that a test can fill."""
    defaults = ["usr/cuda", "usr/cuda-*"]
    profile = {"format": 1, "extends": "cuda", "roots": {"linux": defaults}}
    return write("cuda.json", json.dumps(profile))


def chosen(*arguments, env=None):
    found = plan(*arguments, env={"PATH": "/nowhere", **(env or {})})
    return str(Path(found["root"]).relative_to(Path.cwd()))


def test_each_source_comes_before_the_next(cuda):
    for root in ["option", "path", "home", "compiler", "conda", "usr/cuda", "usr/cuda-12.4"]:
        cuda_toolkit(root)
    cuda_wheels(SITE)
    write("compiler/bin/nvcc").chmod(0o755)
    tree("links", "nvcc -> ../compiler/bin/nvcc")
    env = {"CUDA_PATH": "path", "CUDA_HOME": "home", "PATH": "links"}
    env |= {"VIRTUAL_ENV": "env", "CONDA_PREFIX": "conda"}
    assert chosen(cuda, "--root=option", env=env) == "option"
    for variable, root in zip(list(env), ["path", "home", "compiler", SITE, "conda"], strict=True):
        assert chosen(cuda, env=env) == root
        del env[variable]
    assert chosen(cuda, env={"CUDA_PATH": ""}) == "usr/cuda"


@pytest.mark.parametrize(
    ("versions", "expected"),
    [
        (None, "13.0"),
        (">=12.4,<13", "12.10"),
        ("12", "12.10"),
        ("12.4", "12.4"),
        ("==12.4.*", "12.4"),
        ("<=12.4", "12.4"),
        ("> 9, != 13, < 12.10", "12.4"),
        ("<12", "9.2"),
    ],
)
def test_the_newest_default_in_the_range_is_chosen(cuda, versions, expected):
    for name, version in {"9.2": 9020, "12.4": 12040, "12.10": 12100, "13.0": 13000}.items():
        cuda_toolkit(f"usr/cuda-{name}", version)
    tree("usr", "cuda/lib64/libcudart.so", "cuda-14.0/README")
    arguments = ["--sdk-version", versions] if versions else []
    assert chosen(cuda, *arguments) == f"usr/cuda-{expected}"


@pytest.mark.parametrize("versions", ["twelve", "12,", ">=", "12.4.1.2", "~12", "12 13", "9" * 30])
def test_a_malformed_range_is_wrong_usage(versions):
    assert "is not a range" in link_error("cuda", "--sdk-version", versions, status=2)


def test_every_place_that_was_tried_is_listed(cuda):
    cuda_toolkit("usr/cuda-12.4")
    tree("usr", "cuda/README")
    message = link_error(cuda, "--sdk-version=99", env={"PATH": "/nowhere"})
    for line in [
        "cannot find CUDA 99",
        "CUDA_HOME: not set",
        "nvcc on PATH: not found",
        "usr/cuda (a default): no headers",
        "usr/cuda-12.4 (a default): version 12.4 is not 99",
        "/opt/cuda (a default): ",
        "hint: set CUDA_PATH",
    ]:
        assert line in message


@pytest.mark.parametrize(
    ("root", "arguments", "cause"),
    [
        ("missing", [], "which is not a folder"),
        ("libraries", [], "which has no CUDA headers"),
        ("old", ["--sdk-version=12"], "whose version 11.8 is not 12"),
    ],
)
def test_a_named_root_is_never_passed_over(cuda, root, arguments, cause):
    cuda_toolkit("usr/cuda")
    cuda_toolkit("old", 11080)
    tree("libraries", "lib64/libcudart.so")
    message = link_error(cuda, *arguments, env={"CUDA_PATH": root, "CUDA_HOME": "usr/cuda"})
    assert f"CUDA_PATH is '{root}', {cause}" in message
    assert f"--root is '{root}', {cause}" in link_error(cuda, *arguments, "--root", root)


def test_variables_that_disagree_get_a_warning():
    first, second = cuda_toolkit("first"), cuda_toolkit("second")
    tree(".", "same -> first")
    link = ["link", "--sdk=cuda", "--format=cargo"]
    result = sdkbind(*link, env={"CUDA_PATH": first, "CUDA_HOME": second})
    warning = f"CUDA_PATH is '{first}' but CUDA_HOME is '{second}': using CUDA_PATH"
    assert warning in result.stderr
    assert f"cargo:warning={warning}\n" in result.stdout
    assert sdkbind(*link, env={"CUDA_PATH": first, "CUDA_HOME": "same/"}).stderr == ""


def test_cargo_is_told_of_every_variable_that_could_change_the_choice(cuda):
    root = cuda_toolkit("usr/cuda")
    lines = sdkbind(
        "link", "--sdk", cuda, "--format=cargo", env={"PATH": "/nowhere"}
    ).stdout.split()
    for variable in ["CUDA_PATH", "CUDA_HOME", "PATH", "VIRTUAL_ENV", "CONDA_PREFIX", "TARGET"]:
        assert f"cargo:rerun-if-env-changed={variable}" in lines
    for file in [cuda, root / "include/cuda_runtime_api.h"]:
        assert f"cargo:rerun-if-changed={file}" in lines


def test_target_counts_only_under_cargo():
    cuda_toolkit("sdk")
    env = {"TARGET": "x86_64-pc-windows-msvc"}
    assert linked(plan("cuda", "--root=sdk", env=env)) == ["sdk/lib64/libcudart.so"]
    assert "has no cudart.lib" in link_error("cuda", "--root=sdk", "--format=cargo", env=env)


@pytest.mark.parametrize(
    ("version", "wheel"),
    [(13000, "nvidia-cuda-crt==13.0.*"), (12090, "nvidia-cuda-nvcc-cu12==12.9.*")],
)
def test_the_wheel_that_holds_crt_is_named(version, wheel):
    cuda_wheels("site", version, crt=False)
    assert wheel in sdkbind("--sdk=cuda", "--root=site", status=1).stderr
    assert wheel in sdkbind("link", "--sdk=cuda", "--root=site").stderr
    assert "cuInit" in sdkbind("--sdk=cuda", "--root=site", "--libs=driver").stdout


def test_wheels_that_lack_crt_lose_to_a_whole_toolkit(cuda):
    cuda_wheels(SITE, 99000, crt=False)
    tree(SITE, "nvidia/cu13/lib/libcudart.so.99.0")
    assert chosen(cuda, "--sdk-version=99", env={"VIRTUAL_ENV": "env"}) == SITE
    cuda_toolkit("usr/cuda")
    assert chosen(cuda, env={"VIRTUAL_ENV": "env"}) == "usr/cuda"


def test_naming_the_root_that_was_found_gives_the_same_installation():
    cuda_wheels(SITE, 13000, crt=False)
    cuda_wheels(SITE, 12080)
    found = plan("cuda", env={"VIRTUAL_ENV": "env", "PATH": ""})
    assert found["version"] == plan("cuda", "--root", found["root"])["version"] == "12.8"


@pytest.mark.parametrize(("built_for", "package"), [("13.0", "cu13"), ("12.8", "curand")])
@pytest.mark.parametrize("how", ["VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "PATH"])
def test_match_torch_takes_the_wheels_that_pytorch_loads(built_for, package, how):
    cuda_wheels(SITE, 13000, crt=False)
    cuda_wheels(SITE, 12080, crt=False)
    for folder in [f"{SITE}/nvidia/cu13", f"{SITE}/nvidia/curand", cuda_toolkit("system")]:
        numbered_header(f"{folder}/include/curand.h", "CURAND_VER", 10)
        tree(folder, "lib/libcurand.so.10")
    pytorch(SITE, cuda=built_for)
    write("env/bin/python3").chmod(0o755)
    env = {"CUDA_HOME": "system", how: {"PYTHONPATH": SITE, "PATH": "env/bin"}.get(how, "env")}
    found = plan("cuda", "--match-torch", "--libs=curand", env=env)
    assert linked(found) == [f"{SITE}/nvidia/{package}/lib/libcurand.so.10"]


def test_match_torch_follows_a_virtualenv_to_its_base():
    base = cuda_wheels("base/lib/python3.12/site-packages")
    pytorch(base, cuda="13.0")
    settings = f"home = {Path('base/bin').absolute()}\ninclude-system-site-packages = "
    write("env/pyvenv.cfg", settings + "true\n")
    assert plan("cuda", "--match-torch", env={"VIRTUAL_ENV": "env"})["root"] == str(base)
    write("env/pyvenv.cfg", settings + "false\n")
    assert "found no PyTorch" in link_error("cuda", "--match-torch", env={"VIRTUAL_ENV": "env"})


def test_match_torch_takes_headers_elsewhere_but_never_libraries():
    pytorch(SITE, hip="6.2.41133-dd7f95766")
    hip_headers("rocm/include")
    tree("rocm", "lib/libamdhip64.so")
    env = {"VIRTUAL_ENV": "env", "ROCM_PATH": "rocm"}
    assert "PyTorch has no libamdhip64.so" in link_error("hip", "--match-torch", env=env)
    tree(SITE, "torch/lib/libamdhip64.so")
    found = plan("hip", "--match-torch", env=env)
    assert linked(found) == [f"{SITE}/torch/lib/libamdhip64.so"]
    assert found["include_dirs"] == [str(Path("rocm/include").absolute())]
    hip_headers("rocm/include", major=5)
    assert "is not 6" in link_error("hip", "--match-torch", env=env)


def test_match_torch_needs_a_pytorch_that_has_the_sdk():
    pytorch(SITE)
    assert "built without CUDA" in link_error("cuda", "--match-torch", env={"VIRTUAL_ENV": "env"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sdk=cuba"], "unknown SDK 'cuba'"),
        (["--sdk=cuda", "--libs=blas"], "it has: runtime, driver, nvrtc, cublas"),
        (["--sdk=cuda", "--sdk-features=fast"], "it has: per-thread-stream"),
        (["--sdk=dawn", "--match-torch"], "cannot be used for Dawn"),
        (["--sdk=cuda", "--match-torch", "--static"], "cannot go with --static"),
        (["input.h", "-Ilib"], "for clang go after '--'"),
        (["input.h", "--static"], "--static needs --sdk"),
        (["link", "--sdk=cuda", "--types-from=runtime=m"], "unknown option"),
        (["link", "--sdk=cuda", "--", "-DX"], "link does not run clang"),
        (["doctor", "--", "-DX"], "the trial build, which needs --sdk"),
    ],
)
def test_wrong_usage(arguments, message):
    assert message in sdkbind(*arguments, status=2).stderr
