"""A stand-in for CUDA's wheels in which cuDNN opens NVRTC by name, and NVRTC opens its builtins.

As in the real ones, cuDNN has a DT_RUNPATH that does not lead to NVRTC, and NVRTC has no rpath.
"""

from pathlib import Path

from support.sdk_trees import cuda_headers, numbered_header
from support.tools import run, write

ANSWER = "42"
CUDNN = ["--sdk=cuda", "--libs=cudnn"]
CUDNN_FILE = "nvidia/cudnn/lib/libcudnn.so.9"


def opener_source(function: str, opened: str) -> str:
    """C for a function that returns what `answer` does in a file that it opens, or else -1."""
    return f"""
        #ifdef _WIN32
        #include <windows.h>
        #define dlopen(name, mode) LoadLibraryA(name)
        #define dlsym GetProcAddress
        #else
        #include <dlfcn.h>
        #endif
        int {function}(void) {{
            void *part = dlopen("{opened}", RTLD_NOW);
            return part ? ((int (*)(void))dlsym(part, "answer"))() : -1;
        }}"""


def build(path: Path, source: str, *flags: str) -> None:
    compiler = ["gcc", "-fPIC", f"-Wl,-soname,{path.name}"]
    if path.suffix == ".dll":
        compiler = ["x86_64-w64-mingw32-gcc"]
    run(*compiler, "-shared", "-xc", "-", "-o", write(path), *flags, input=source)


def wheels_that_open(site: Path | str, windows: bool = False) -> Path:
    """Returns the folder, in which `cudnnGetVersion` gives ANSWER if every file is found."""
    site = Path(site).absolute()
    cuda, cudnn = site / "nvidia/cu13", site / "nvidia/cudnn"
    cuda_headers(cuda / "include", 13000)
    numbered_header(cudnn / "include/cudnn_version.h", "CUDNN", 9)
    write(cudnn / "include/cudnn.h", "int cudnnGetVersion(void);")
    # The builtins are of a later release than the headers, as after an update.
    folder, names = "lib", ["libcudnn.so.9", "libcudnn_graph.so.9", "libnvrtc.so.13"]
    names += ["libnvrtc-builtins.so.13.1", "libcublasLt.so.13"]
    flags = ["-Wl,--enable-new-dtags,-rpath,$ORIGIN"]
    if windows:
        folder, names = "bin", ["cudnn64_9.dll", "cudnn_graph64_9.dll", "nvrtc64_130_0.dll"]
        names += ["nvrtc-builtins64_131.dll", "cublasLt64_13.dll"]
        flags = []
    build(cudnn / folder / names[0], opener_source("cudnnGetVersion", names[1]), *flags)
    build(cudnn / folder / names[1], opener_source("answer", names[2]), *flags)
    build(cuda / folder / names[2], opener_source("answer", names[3]))
    build(cuda / folder / names[3], f"int answer(void) {{ return {ANSWER}; }}")
    build(cuda / folder / names[4], "int unused;")
    return site
