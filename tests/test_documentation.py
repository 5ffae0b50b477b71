"""The docs' links lead somewhere, and the commands that they show work."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support.pages import blocks_in, commands_in, follow, prose_of
from support.tools import CUDA_WHEELS, ROOT, run, sdkbind, shared_library, write

PAGES = sorted(
    path.relative_to(ROOT).as_posix() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
)


def sdkbind_commands(page):
    """The commands that call sdkbind. Tutorials are followed whole, by tests of their own."""
    if "tutorial" in page:
        return []
    calls_sdkbind = re.compile(r"(\w+=\S+ )*sdkbind |.*\$\(sdkbind ")
    return [command for command in commands_in(page) if calls_sdkbind.match(command.line)]


def make_cuda():
    """The small wheels, with stand-ins for the libraries that are hundreds of megabytes."""
    shutil.copytree(CUDA_WHEELS / "nvidia/cu13", "cuda", copy_function=os.symlink)
    write("cuda/include/nvrtc.h", "int nvrtcVersion(int *major, int *minor);")
    write(
        "cuda/include/cublas_v2.h",
        "#define CUBLASWINAPI\n#include <library_types.h>\n"
        "typedef int cublasStatus_t, cublasOperation_t; typedef struct cublasContext *cublasHandle_t;",
    )
    write("cuda/include/cublasXt.h")
    parts = ["MAJOR 13", "MINOR 0", "PATCH 0"]
    write("cuda/include/cublas_api.h", "".join(f"#define CUBLAS_VER_{part}\n" for part in parts))
    shared_library("cuda/lib/libcublas.so.13", "")
    for version in ["11.8", "12.9"]:
        root = ROOT / f".deps/cuda-{version}"
        sdkbind(
            "--sdk", "cuda", "--libs", "driver", "--root", root, "-o", f"models/cuda-{version}.json"
        )


def make_project():
    write("foo.h", "int foo_open(void);")
    write("point.h", "double distance(double a, double b);")
    write("main.c", "int main(void) { return 0; }")
    write("src/foo.rs", "stale")
    shared_library("vendor/libdep.so", "int dep(void) { return 0; }")
    needs_dep = [
        "-Wl,--no-as-needed",
        "-Lvendor",
        "-ldep",
        f"-Wl,-rpath,{Path('vendor').resolve()}",
    ]
    for library in ["build/lib/pkg/_C.so", "pkg/lib/libpkg.dylib"]:
        shared_library(library, "", *needs_dep)
    Path("dist").mkdir()
    run("gcc", "main.c", "-o", "dist/app", *needs_dep)


@pytest.mark.parametrize("page", [page for page in PAGES if sdkbind_commands(page)])
def test_the_commands_work(page, tmp_path):
    make_project()
    make_cuda()
    env = {"CUDA_PATH": tmp_path / "cuda"}
    for command in sdkbind_commands(page):
        line = command.line.replace("/usr/local/cuda-", f"{ROOT}/.deps/cuda-")
        line = re.sub(r"(?<= )(cuda-[\d.]+json)", r"models/\1", line)
        command._replace(line=line).check(env)


def test_the_readme_example():
    shared_library(
        "libpoint.so",
        "#include <math.h>\ntypedef struct { double x, y; } point;"
        "double distance(point a, point b) { return hypot(a.x - b.x, a.y - b.y); }",
        "-lm",
    )
    follow("README.md", {"LD_LIBRARY_PATH": Path.cwd()}, leave_out="make ")
    shown = next(text for language, text in blocks_in("README.md") if language == "rust")
    assert " ".join(shown.split()) in " ".join(Path("point.rs").read_text().split())


def test_the_tutorial():
    follow("docs/tutorial.md")


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(([^)#]+)", prose_of("README.md")))
    assert set(PAGES) - linked == {"README.md"}


@pytest.mark.parametrize("page", [*PAGES, "examples/README.md"])
def test_the_links_lead_somewhere(page):
    text = prose_of(page)
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", text)):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]
