"""cudarc, with every file of its raw layer replaced by our output and nothing else changed."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support.tools import ROOT, run, sdkbind, write

VERSION = "0.19.10"
CUDA = ROOT / ".deps/cuda-all"
WORK = ROOT / "build/cudarc"
CRATE = WORK / "crate"
# cudarc has no feature for cuDNN 9.15, and that of 9.10 asks for nothing that it lacks.
VERSION_FEATURES = {"cuda-13000", "cudnn-09010", "nccl-02028", "cutensor-02003"}
FEATURES = "f16,f8,f4,cufft,cufile,cupti,cusolver,cusolvermg,cusparse,nvtx"
STYLE = ["--default-enum-style=rust", "--with-derive-eq", "--with-derive-ord", "--with-derive-hash"]
OWN_OPTIONS = {
    "driver": ["--bitfield-enum=CUgraphInstantiate_flags_enum|CUmemAllocationHandleType_enum"],
    "cupti": ["--types-from=driver=crate::driver::sys"],
}
# These give out the handle of its loader. `has_library` takes the place of the second.
LOADERS_OWN = {"culib", "is_culib_present"}


def cargo(*arguments):
    features = ",".join([FEATURES, *sorted(VERSION_FEATURES)])
    env = {"CARGO_TARGET_DIR": WORK / "target", "CARGO_PROFILE_DEV_DEBUG": 0}
    return run("cargo", *arguments, "--features", features, cwd=CRATE, env=env)


@pytest.fixture(scope="module")
def original():
    """The folder of the published sources, which cargo fetches."""
    manifest = write(
        WORK / "fetch/Cargo.toml",
        f"""
        package = {{ name = "fetch", edition = "2021" }}
        lib.path = "lib.rs"
        dependencies.cudarc = {{ version = "={VERSION}", default-features = false }}
        [workspace]
        """,
    )
    found = json.loads(run("cargo", "metadata", "--manifest-path", manifest).stdout)["packages"]
    return Path(next(each["manifest_path"] for each in found if each["name"] == "cudarc")).parent


@pytest.fixture(scope="module")
def libraries(original):
    shutil.rmtree(CRATE, ignore_errors=True)
    shutil.copytree(original, CRATE)
    names = sorted(folder.parent.name for folder in CRATE.glob("src/*/sys"))
    for name in names:
        folder = CRATE / "src" / name / "sys"
        shutil.rmtree(folder)
        folder.mkdir()
        options = ["--libs", name, "--link-features", *STYLE, *OWN_OPTIONS.get(name, [])]
        sdkbind("--sdk=cuda", "--root", CUDA, *options, "-o", folder / "mod.rs")
    return names


@pytest.fixture(scope="module")
def program(libraries):
    """cudarc's unit tests, left where tests/gpu/cudarc.sh can be given them."""
    lines = cargo("test", "--lib", "--no-run", "--message-format=json").stdout.splitlines()
    (built,) = filter(None, (json.loads(line).get("executable") for line in lines))
    return shutil.copy(built, WORK / "tests")


def test_every_function_of_the_raw_layer_is_still_there(original, libraries):
    assert len(libraries) == 16
    count = 0
    for library in libraries:
        theirs, ours = (
            (each / f"src/{library}/sys/mod.rs").read_text() for each in (original, CRATE)
        )
        wanted = {
            name
            for gate, name in re.findall(
                r"^(#\[cfg\(any.*\n)?pub unsafe fn (\w+)", theirs, re.MULTILINE
            )
            if not gate or VERSION_FEATURES & set(re.findall(r'"(.*?)"', gate))
        }
        assert wanted - set(re.findall(r"pub (?:static|.*? fn) (\w+)", ours)) == LOADERS_OWN
        count += len(wanted - LOADERS_OWN)
    print(f"{count} functions in {len(libraries)} libraries")
    assert count > 2800


def test_its_examples_compile(libraries):
    cargo("check", "--examples")


def test_its_nvrtc_tests_pass_with_no_device(program):
    assert "ok. 9 passed" in run(program, "nvrtc::", env={"CUDA_PATH": CUDA}).stdout
