"""The C# loader leads a library to the files that it opens by name."""

from support.dotnet import compile_csharp
from support.opened import ANSWER, CUDNN, wheels_that_open
from support.tools import run, sdkbind, write


def test_a_library_finds_what_it_opens():
    site = wheels_that_open("site")
    sdkbind(*CUDNN, "--root", site, "-o", "Cuda.cs")
    program = compile_csharp(
        write("Main.cs", "System.Console.Write(Cuda.cudnnGetVersion());"), "Cuda.cs"
    )
    assert run(*program, env={"CUDA_PATH": site}).stdout == ANSWER
    # The system's loader finds cuDNN itself, but not NVRTC.
    beside = {"LD_LIBRARY_PATH": site / "nvidia/cudnn/lib", "CUDA_PATH": site}
    assert run(*program, env=beside).stdout == ANSWER
