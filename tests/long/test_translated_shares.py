"""How many of real libraries' macros and inline functions each language gets. Run with -s."""

import json
import re
from collections import Counter
from pathlib import Path

from support.tools import CUDA_WHEELS, check_rust, run, sdkbind, write

OPENSSL = ["ssl", "x509v3", "evp", "pem", "err", "ec", "rsa", "cms", "ocsp", "pkcs12"]
# The headers to include, the package that finds them, and the files that are the library's own.
LIBRARIES = {
    "GTK 3, GLib": (["gtk/gtk.h"], "gtk+-3.0", r"(gtk-3|glib-2)\.0/"),
    "OpenSSL": ([f"openssl/{name}.h" for name in OPENSSL], "openssl", "openssl/"),
    "Python": (["Python.h"], "python3", r"python3\.\d+/"),
    "SDL2": (["SDL.h"], "sdl2", "SDL2/"),
    "Vulkan": (["vulkan/vulkan.h"], "vulkan", "vulkan/"),
    "liburing": (["liburing.h"], "liburing", "liburing"),
    "videodev2, drm": (
        ["linux/videodev2.h", "drm.h", "drm_fourcc.h"],
        "libdrm",
        "linux/v|libdrm/|asm-generic/ioctl",
    ),
    "CUDA": (["cuda_runtime.h", "cuComplex.h", "cuda.h"], None, "cu|vector_|driver_|crt/"),
}
LEAST = {"rs": (0.90, 0.95), "py": (0.85, 0.85), "go": (0.85, 0.85), "cs": (0.85, 0.85)}
# Macros that no call with values could use. One that names its caller's file does count.
NOT_CALLS = "pastes|declaration|a name or a type|does nothing|the type of an argument"


def kind_of(decl):
    problem = decl.get("problem", {})
    if decl["kind"] == "function" and "symbol" not in decl and "alias_of" not in decl:
        return "inline" if not decl.get("macro") else "macro" if "function_like" in decl else None
    is_call = problem.get("kind") not in ("fragment", "list", "not_an_expression")
    is_call = is_call and not re.search(NOT_CALLS, problem.get("detail", ""))
    return "macro" if decl["kind"] == "macro" and "function_like" in decl and is_call else None


def count(headers, package, own_files):
    flags = [f"-I{next(CUDA_WHEELS.rglob('cuda_runtime_api.h')).parent}"]
    flags = run("pkg-config", "--cflags", package).stdout.split() if package else flags
    write("input.h", "".join(f"#include <{header}>\n" for header in headers))
    sdkbind("input.h", "-o", "model.json", "--no-doc-comments", "--", *flags)
    decls = json.loads(Path("model.json").read_text())["declarations"]
    items = [
        (kind_of(d), d["name"])
        for d in decls
        if re.match(own_files, d.get("file", "")) and kind_of(d)
    ]
    counts = Counter(("all", kind) for kind, _ in items)
    for language in LEAST:
        messages = sdkbind("--from", "model.json", "-o", f"api.{language}", "--verbose").stderr
        skipped = set(re.findall(r"skipped '(\w+)'", messages))
        counts.update((language, kind) for kind, name in items if name not in skipped)
    check_rust("api.rs")
    return counts


def row(title, counts):
    cells = [
        f"{counts[language, kind]}" for kind in ("macro", "inline") for language in ("all", *LEAST)
    ]
    return f"| {title} | {' | '.join(cells)} |"


def test_shares():
    total = Counter()
    for title, library in LIBRARIES.items():
        counts = count(*library)
        print(row(title, counts))
        total += counts
    print(row("All", total))
    for language, least in LEAST.items():
        for kind, share in zip(("macro", "inline"), least, strict=True):
            assert total[language, kind] >= share * total["all", kind], (language, kind)
