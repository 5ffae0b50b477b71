"""The Python example passes mypy and runs, with or without a GPU. So does the GPU tutorial."""

import re
import shutil
import sys

from support.gpu_examples import EITHER_WAY, WITH_NVRTC, with_stand_in_driver
from support.pages import follow
from support.tools import ROOT, run, sdkbind


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples/python/square.py", ".")
    sdkbind(
        "--sdk",
        "cuda",
        "--libs",
        "driver,nvrtc",
        "--idiomatic",
        "-o",
        "cuda_api.py",
        env=WITH_NVRTC,
    )
    run(sys.executable, "-m", "mypy", "--strict", "square.py")
    output = run(sys.executable, "square.py", env=WITH_NVRTC).stdout
    assert re.match(EITHER_WAY, output, re.DOTALL)


def test_the_gpu_tutorial():
    """Set-up has fetched the wheels that the tutorial installs."""
    follow("docs/tutorial-gpu.md", with_stand_in_driver(), leave_out=("python3 -m venv", "pip "))
