"""The Go loader leads a library to the files that it opens by name."""

import pytest

from support.go_engines import ENGINES
from support.opened import ANSWER, CUDNN, wheels_that_open
from support.tools import run, write


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_a_library_finds_what_it_opens(engine):
    site = wheels_that_open("site")
    engine.bind(*CUDNN, "--root", site)
    main = 'package main\nimport ("fmt"; "subject/api")\nfunc main() { fmt.Print(api.CudnnGetVersion()) }'
    engine.go("build", "-o", "main", write("main.go", main))
    assert run("./main", env={"CUDA_PATH": site}).stdout == ANSWER
    # The system's loader finds cuDNN itself, but not NVRTC.
    beside = {"LD_LIBRARY_PATH": site / "nvidia/cudnn/lib", "CUDA_PATH": site}
    assert run("./main", env=beside).stdout == ANSWER
