"""What Make, CMake and the Python package add to the bare command."""

from __future__ import annotations

import shlex
import subprocess
import sys
from pathlib import Path

from bench.measure import DEPS, ROOT, SDKBIND, Command, Timing, compare, print_table

# Each input as the command line, CMake and Python spell it.
INPUTS = {
    "CUDA runtime": (["--sdk=cuda"], "SDK cuda", "sdk='cuda'"),
    "Vulkan": (
        ["/usr/include/vulkan/vulkan.h"],
        "HEADERS /usr/include/vulkan/vulkan.h",
        "'/usr/include/vulkan/vulkan.h'",
    ),
}
ENV = {
    "CUDA_PATH": str(DEPS / "cuda"),
    "SDKBIND": SDKBIND,
    "PYTHONPATH": str(ROOT / "packages/python"),
}


def _write_projects(folder: Path, bare: list[str], keywords: str) -> None:
    folder.mkdir()
    (folder / "Makefile").write_text(f"out.rs:\n\t{shlex.join(bare)}\n-include out.mk\n")
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(bench NONE)\n"
        f"find_package(sdkbind REQUIRED)\nsdkbind_generate(api {keywords} OUTPUTS out.rs)\n"
    )
    settings = [f"-Dsdkbind_DIR={ROOT}/packages/cmake", f"-DSDKBIND_EXECUTABLE={SDKBIND}"]
    subprocess.run(
        ["env", f"CUDA_PATH={ENV['CUDA_PATH']}", "cmake", "-GNinja", "-Bninja", *settings],
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
    )


def _measure(folder: Path, words: list[str], keywords: str, arguments: str) -> dict[str, Timing]:
    bare = [SDKBIND, *words, "-o", "out.rs", "--depfile=out.mk"]
    _write_projects(folder, bare, keywords)

    def again(command: list[str], output: str) -> Command:
        return Command(command, ENV, folder, lambda: (folder / output).unlink(missing_ok=True))

    cmake = ["cmake", "--build", "ninja"]
    script = f"import sdkbind; sdkbind.generate({arguments}, output='python.rs')"
    return compare(
        {
            "bare": again(bare, "out.rs"),
            "Make": again(["make"], "out.rs"),
            "CMake and Ninja": again(cmake, "ninja/out.rs"),
            "Python, with its start-up": again([sys.executable, "-c", script], "python.rs"),
            "Make, nothing to do": Command(["make"], ENV, folder),
            "CMake, nothing to do": Command(cmake, ENV, folder),
        }
    )


def run(scratch: Path) -> None:
    columns = [_measure(scratch / name, *spellings) for name, spellings in INPUTS.items()]

    def cell(timings: dict[str, Timing], name: str) -> str:
        milliseconds = timings[name].milliseconds
        return f"{milliseconds:.0f} ms ({milliseconds / timings['bare'].milliseconds:.2f})"

    print_table(
        "Through a build system: time, and its ratio to the bare command's",
        ["Through", *INPUTS],
        [[name, *(cell(timings, name) for timings in columns)] for name in columns[0]],
    )
