"""The Go example runs, with or without a GPU, and Go bindings build for other systems."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support.gpu_examples import EITHER_WAY, WITH_NVRTC, with_stand_in_driver
from support.harness.go import check_go, go
from support.harness.hard_headers import FOLDER
from support.tools import ROOT, SDKBIND, run, sdkbind


def test_the_go_example():
    shutil.copytree(ROOT / "examples/go", ".", dirs_exist_ok=True)
    path = f"{Path(SDKBIND).parent}:{os.environ['PATH']}"
    env = {**WITH_NVRTC, "CGO_ENABLED": 0, "PATH": path}
    run("go", "generate", env=env)
    run("go", "vet", "./...", env=env)
    assert re.match(EITHER_WAY, run("go", "run", ".", env=env).stdout, re.DOTALL)
    output = run("go", "run", ".", env=env | with_stand_in_driver()).stdout
    assert output == "the GPU squared 256 numbers\n"


@pytest.mark.parametrize(
    ("triple", "system", "processor"),
    [("x86_64-pc-windows-msvc", "windows", "amd64"), ("aarch64-apple-darwin", "darwin", "arm64")],
)
def test_bindings_build_for_another_system(triple, system, processor):
    names = ["by_value", "function_pointers", "bitfields_basic", "packed_aligned", "enums"]
    sdkbind(*(FOLDER / f"{name}.h" for name in names), "--target", triple, "-o", "api/api.go")
    check_go("api/api.go", GOOS=system, GOARCH=processor)
    go("build", "./api", GOOS=system, GOARCH=processor)


@pytest.mark.parametrize("source", [["--sdk=hip"], ["/usr/include/openssl/ssl.h"]])
def test_large_bindings_pass_gofmt_and_vet(source):
    sdkbind(*source, "-o", "api/api.go")
    check_go("api/api.go")
