"""A cold `cargo build` of examples/from-bindgen for CUDA, on bindgen and on the sdkbind crate."""

from __future__ import annotations

import os
import shutil
import subprocess
import time
from pathlib import Path

from bench.measure import BINDGEN, DEPS, ROOT, SDKBIND, print_table


def _prepare(folder: Path, dependency: str) -> Path:
    example = ROOT / "examples/from-bindgen"
    shutil.copytree(example, folder, ignore=shutil.ignore_patterns("target", "Cargo.lock"))
    manifest = folder / "Cargo.toml"
    before = manifest.read_text().split("[build-dependencies]")[0]
    manifest.write_text(f"{before}[build-dependencies]\nbindgen = {dependency}\n")
    subprocess.run(["cargo", "fetch", "--quiet"], cwd=folder, check=True)
    return folder


def _cold_seconds(folder: Path, program: str) -> float:
    """One build, because bindgen's is too long to repeat. Downloading is not counted."""
    path = [it for it in os.get_exec_path() if not Path(it, "sdkbind").exists()]
    env = {
        **os.environ,
        "PATH": os.pathsep.join(path),
        "SDKBIND": program,
        "CUDA_PATH": str(DEPS / "cuda/nvidia/cu13"),
        "CARGO_TARGET_DIR": str(folder / "target"),
        "RUSTC_WRAPPER": "",
        "CCACHE_DISABLE": "1",
    }
    command = ["cargo", "build", "--quiet", "--offline", "--features=cuda"]
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if result.returncode != 0:
        raise SystemExit(f"cargo failed in {folder}:\n{result.stderr[-4000:]}")
    return time.perf_counter() - start


def run(scratch: Path) -> None:
    version = subprocess.check_output([BINDGEN, "--version"], text=True).split()[1]
    ours = f'{{ package = "sdkbind", path = "{ROOT}/packages/rust" }}'
    builds = {
        f"bindgen {version}": (f'"={version}"', ""),
        "sdkbind, installed": (ours, SDKBIND),
        "sdkbind, built from source": (ours, ""),
    }
    seconds = [
        _cold_seconds(_prepare(scratch / str(index), dependency), program)
        for index, (dependency, program) in enumerate(builds.values())
    ]
    rows = [[name, f"{it:.2f}", f"{seconds[0] / it:.1f}x"] for name, it in zip(builds, seconds)]
    print_table("A cold cargo build of a CUDA crate", ["Generator", "Seconds", "Speed-up"], rows)
