"""The docs' links lead somewhere, and the sdkbind commands that they show work."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, ROOT, SDKBIND, run, sdkbind, shared_library, write

PAGES = sorted(
    path.relative_to(ROOT).as_posix() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
)


def commands_in(page):
    """Each command that calls sdkbind, and whether the page shows it failing."""
    blocks = re.findall(
        r"^```(?:sh|console)\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL
    )
    for block in blocks:
        for line in block.replace("\\\n", "").splitlines():
            command = line.removeprefix("$ ")
            if re.match(r"(\w+=\S+ )*sdkbind |.*\$\(sdkbind ", command):
                yield command, "sdkbind: error" in block or " diff " in command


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
    write(
        "tree.h",
        "struct leaf { int a; }; struct tree { struct leaf *leaves; }; void tree_free(struct tree *);",
    )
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


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands_in(page))])
def test_the_commands_work(page, tmp_path):
    make_project()
    make_cuda()
    env = {"PATH": f"{Path(SDKBIND).parent}:{os.environ['PATH']}", "CUDA_PATH": tmp_path / "cuda"}
    for command, fails in commands_in(page):
        command = command.replace("/usr/local/cuda-", f"{ROOT}/.deps/cuda-")
        command = re.sub(r"(?<= )(cuda-[\d.]+json)", r"models/\1", command)
        run("bash", "-c", command, env=env, status=int(fails))


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    text = re.sub(
        r"^```.*?^```|`[^`\n]*`", "", (ROOT / page).read_text(), flags=re.MULTILINE | re.DOTALL
    )
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", text)):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]
