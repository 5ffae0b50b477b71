"""The Rust examples build under Cargo with no warning, and run with or without a GPU."""

import os
import re
import shutil

from support.tools import CUDA_WHEELS, ROOT, SDKBIND, run


def cargo(command, example, *arguments, **variables):
    if not os.path.exists(example):
        shutil.copytree(
            ROOT / "examples" / example, example, ignore=shutil.ignore_patterns("target")
        )
    env = {"SDKBIND": SDKBIND, "CUDA_PATH": CUDA_WHEELS, "RUSTFLAGS": "-Dwarnings", **variables}
    return run("cargo", command, "--offline", *arguments, cwd=example, env=env)


def test_the_demo_calls_both_runtimes():
    cargo("clippy", "demo")
    output = cargo("run", "demo").stdout
    assert re.fullmatch(
        r"CUDA 13\.0: \d+ devices \(cuda\w+\)\nHIP \d+\.\d+: \d+ devices \(hip\w+\)\n", output
    )


def test_the_cuda_example():
    cargo("clippy", "cuda", "--all-features")
    cargo("build", "cuda")
    # Outside Cargo, only the rpath can lead to the runtime.
    assert re.match("no CUDA device: |the GPU squared", run("cuda/target/debug/runtime").stdout)


def test_the_hip_example():
    cargo("clippy", "hip")
    assert re.match("no HIP device: |the GPU squared", cargo("run", "hip").stdout)


def test_cargo_regenerates_only_when_the_sdk_changes(tmp_path):
    cargo("check", "cuda")
    assert "Compiling" not in cargo("check", "cuda").stderr
    (tmp_path / "other").symlink_to(CUDA_WHEELS)
    assert "Compiling" in cargo("check", "cuda", CUDA_PATH=tmp_path / "other").stderr
