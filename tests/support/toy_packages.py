"""Models of a toy SDK for several versions and targets, and packages made of them."""

from pathlib import Path

from support.tools import sdkbind, shared_library, write
from support.toy_sdk import write_profile

LINUX, WINDOWS = "x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"
HEADER = """#define TOY_VERSION {0}0000
struct toy_box {{ long items[{0}]; }};
enum toy_kind {{ TOY_KIND = {0} }};
extern int toy_count;
int toy_size(void);
"""
SOURCE = "#include <toy.h>\nint toy_count; int toy_size(void) { return sizeof(struct toy_box) + toy_count; }"


def save_models(triples=(LINUX, WINDOWS), majors=(1, 2)):
    files = {"linux": "libtoy.so.{major}", "windows": "toy{major}.dll"}
    profile = write_profile(libraries={"toy": {"header": "toy.h", "link": "toy", "files": files}})
    for major in majors:
        write(f"sdk{major}/include/toy.h", HEADER.format(major))
        shared_library(f"sdk{major}/lib/libtoy.so.{major}", SOURCE, f"-Isdk{major}/include")
        for triple in triples:
            sdkbind(
                "--sdk",
                profile,
                "--root",
                f"sdk{major}",
                "--target",
                triple,
                "-o",
                f"models/{major}-{triple}.json",
            )
    return sorted(Path("models").iterdir())


def package(language, name, models, *arguments, **options):
    return sdkbind(
        "package",
        "--lang",
        language,
        "--name",
        name,
        "--into=out",
        "--from",
        *models,
        *arguments,
        **options,
    )
