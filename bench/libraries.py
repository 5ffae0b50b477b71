"""The real headers that generation is timed on, and the three programs that read them."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.measure import BINDGEN, DEPS, ROOT, SDKBIND, Command

LIBCLANG = Path(os.environ.get("LIBCLANG_PATH", "/usr/lib/llvm-22/lib"))
CLANG = LIBCLANG.parent / "bin/clang"
ENV = {"LIBCLANG_PATH": str(LIBCLANG), "CLANG_PATH": str(CLANG)}

# What the built-in profiles choose.
GPU_STYLE = [
    "--default-enum-style=newtype_global",
    "--no-prepend-enum-name",
    "--with-derive-default",
]
CUDA_LIBRARIES = (
    "runtime driver nvrtc cublas cublaslt curand cufft cusparse cusolver cudnn nccl nvml"
)


@dataclass(frozen=True)
class Library:
    name: str
    header: Path
    flags: Sequence[str]
    clang_flags: Sequence[str]

    def generating(self, program: str, output: Path, *more: str) -> Command:
        words = [program, str(self.header), *self.flags, *more, "-o", str(output)]
        return Command([*words, "--", *self.clang_flags], ENV, before=lambda: output.unlink(True))

    def sdkbind(self, output: Path, *more: str) -> Command:
        return self.generating(SDKBIND, output, *more)

    def bindgen(self, output: Path, *more: str) -> Command:
        return self.generating(BINDGEN, output, *more)

    def clang(self) -> Command:
        return Command([CLANG, "-fsyntax-only", "-xc", self.header, *self.clang_flags])


def _cuda(name: str, libraries: str, pattern: str, wheels: str = "cuda") -> Library:
    includes = [f"-I{folder}" for folder in sorted((DEPS / wheels).glob("nvidia/*/include"))]
    defines = [f"-DSDKBIND_LIB_{library.upper()}" for library in libraries.split()]
    flags = [f"--allowlist-item={pattern}", *GPU_STYLE]
    return Library(name, ROOT / "headers/wrapper_cuda.h", flags, [*includes, *defines])


def _system(scratch: Path, name: str, package: str, headers: str) -> Library:
    header = scratch / f"{package}.h"
    header.write_text("".join(f"#include <{each}>\n" for each in headers.split()))
    flags = subprocess.check_output(["pkg-config", "--cflags", package], text=True)
    return Library(name, header, [], flags.split())


def cuda_driver() -> Library:
    return _cuda("CUDA driver", "driver", "(cu|CU).*")


def vulkan(scratch: Path) -> Library:
    return _system(scratch, "Vulkan", "vulkan", "vulkan/vulkan.h")


def headline(scratch: Path) -> list[Library]:
    hip = ["-D__HIP_PLATFORM_AMD__", "-DSDKBIND_LIB_RUNTIME", "-DSDKBIND_LIB_HIPRTC"]
    return [
        _cuda("CUDA runtime", "runtime", "(cuda|CUDA).*"),
        cuda_driver(),
        Library(
            "HIP", ROOT / "headers/wrapper_hip.h", ["--allowlist-item=(hip|HIP).*", *GPU_STYLE], hip
        ),
        vulkan(scratch),
        _system(scratch, "SQLite", "sqlite3", "sqlite3.h"),
        _system(scratch, "OpenSSL", "openssl", "openssl/ssl.h openssl/evp.h openssl/err.h"),
        _system(scratch, "GTK 3", "gtk+-3.0", "gtk/gtk.h"),
    ]


def also_profiled(scratch: Path) -> list[Library]:
    cuda_names = "(cu|CU|nvrtc|NVRTC|nccl|NCCL|nvml|NVML).*"
    return [
        _cuda("All CUDA libraries", CUDA_LIBRARIES, cuda_names, "cuda-all"),
        _system(
            scratch, "libxml2", "libxml-2.0", "libxml/parser.h libxml/xpath.h libxml/xmlwriter.h"
        ),
        _system(scratch, "Python", "python3", "Python.h"),
        _system(scratch, "ALSA", "alsa", "alsa/asoundlib.h"),
        _system(scratch, "libuv", "libuv", "uv.h"),
    ]


def never_tuned_on(scratch: Path) -> list[Library]:
    return [
        _system(scratch, "libavcodec", "libavcodec", "libavcodec/avcodec.h"),
        _system(scratch, "libcurl", "libcurl", "curl/curl.h"),
        _system(scratch, "libgit2", "libgit2", "git2.h"),
        _system(scratch, "SDL2", "sdl2", "SDL.h"),
        _system(scratch, "D-Bus", "dbus-1", "dbus/dbus.h"),
        _system(scratch, "libarchive", "libarchive", "archive.h archive_entry.h"),
        _system(scratch, "libpng", "libpng", "png.h"),
        _system(scratch, "Xlib", "x11", "X11/Xlib.h X11/Xutil.h X11/keysym.h"),
    ]
