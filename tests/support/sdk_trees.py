"""Stand-in installations of SDKs, laid out as the real ones are."""

import json
from pathlib import Path

from support.tools import sdkbind, shared_library, write

LINUX = "x86_64-unknown-linux-gnu"
ARM = "aarch64-unknown-linux-gnu"
WINDOWS = "x86_64-pc-windows-msvc"
MACOS = "x86_64-apple-darwin"


def tree(root, *entries):
    """Makes empty files, and a symbolic link for each entry of the form "name -> target"."""
    for entry in entries:
        name, _, target = entry.partition(" -> ")
        path = Path(root, name)
        if target:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(target)
        else:
            write(path)
    return Path(root).absolute()


def cuda_headers(folder, version=12040, crt=True):
    write(
        f"{folder}/cuda_runtime_api.h",
        '#include "crt/host_config.h"\n'
        f"#define CUDART_VERSION {version}\ntypedef enum {{ cudaSuccess }} cudaError_t;\n"
        "const char *cudaGetErrorString(cudaError_t);\n",
    )
    write(f"{folder}/cuda_runtime.h", '#include "cuda_runtime_api.h"\n')
    write(f"{folder}/cuda.h", f"#define CUDA_VERSION {version}\nint cuInit(unsigned);\n")
    if crt:
        write(f"{folder}/crt/host_config.h")


def numbered_header(path, prefix, major):
    """The header of a library that has a version of its own."""
    parts = {"MAJOR": major, "MINOR": 1, "PATCH": 2, "PATCHLEVEL": 2}
    write(path, "".join(f"#define {prefix}_{part} {value}\n" for part, value in parts.items()))


def cuda_toolkit(root, version=12040, crt=True):
    cuda_headers(f"{root}/include", version, crt)
    soname = f"libcudart.so.{version // 1000}"
    return tree(
        root, f"lib64/{soname}", f"lib64/libcudart.so -> {soname}", "lib64/stubs/libcuda.so"
    )


def cuda_wheels(site, version=13000, crt=True):
    package = "cu13" if version >= 13000 else "cuda_runtime"
    cuda_headers(f"{site}/nvidia/{package}/include", version, crt)
    return tree(site, f"nvidia/{package}/lib/libcudart.so.{version // 1000}")


def working_cuda(root):
    """A toolkit whose libraries load. The runtime's message is the path of its own file."""
    cuda_headers(f"{root}/include")
    shared_library(
        f"{root}/lib64/libcudart.so.12",
        """
        #define _GNU_SOURCE
        #include <dlfcn.h>
        const char *cudaGetErrorString(int error) {
            Dl_info info;
            dladdr(&"", &info);
            return info.dli_fname;
        }
        """,
        "-Wl,-soname,libcudart.so.12",
    )
    shared_library(f"{root}/lib64/stubs/libcuda.so", "int cuInit;", "-Wl,-soname,libcuda.so.1")
    return tree(root, "lib64/libcudart.so -> libcudart.so.12")


def hip_headers(folder, major=6, minor=2):
    parts = {"MAJOR": major, "MINOR": minor, "PATCH": 41133}
    write(
        f"{folder}/hip/hip_version.h",
        "".join(f"#define HIP_VERSION_{part} {value}\n" for part, value in parts.items()),
    )
    tree(folder, "hip/hip_runtime_api.h", "hip/hiprtc.h")


def musa_toolkit(root, version):
    is_new = version >= 50100
    in_c = '#ifdef __cplusplus\nextern "C"\n#endif\n'
    write(
        f"{root}/include/musa.h", f"#define MUSA_VERSION {version}\n{in_c}int muInit(unsigned);\n"
    )
    write(f"{root}/include/musa_runtime_api.h", f"{in_c}int musaMalloc(void **, unsigned long);\n")
    write(f"{root}/include/mublas.h", f"{in_c}int mublasCreate(void **);\n")
    write(
        f"{root}/include/{'mudnncxx/' * is_new}mudnn.h",
        "namespace musa { namespace dnn { enum class Status { SUCCESS }; int GetVersion(); } }\n",
    )
    libraries = ["musart", "musa", "mublas", "mudnn", *["mudnncxx"] * is_new]
    return tree(root, "lib/libmusart_static.a", *(f"lib/lib{name}.so" for name in libraries))


def pytorch(site, cuda=None, hip=None):
    write(f"{site}/torch/__init__.py", "raise SystemExit('torch was imported')\n")
    write(
        f"{site}/torch/version.py",
        f"__version__ = '2.9.0'\ncuda: Optional[str] = {cuda!r}\nhip: Optional[str] = {hip!r}\n",
    )


def plan(sdk, *arguments, **options):
    """What `link` finds, as a dictionary."""
    return json.loads(sdkbind("link", "--sdk", sdk, "--format=json", *arguments, **options).stdout)


def linked(found):
    """The files in a plan, relative to the current folder."""
    paths = [library["path"] for library in found["libraries"]]
    return [str(Path(path).relative_to(Path.cwd())) for path in paths if path]


def link_error(sdk, *arguments, status=1, **options):
    result = sdkbind("link", "--sdk", sdk, *arguments, status=status, **options)
    assert result.stdout == ""
    return result.stderr
