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
FILES = {"linux": "libtoy.so.{major}", "windows": "toy{major}.dll"}
# With a count of 2 it gives 123, if it is compiled as it was parsed.
INLINE_FUNCTION = """
static inline int toy_more(int more) {
#ifdef NDEBUG
    return -1;
#endif
    return toy_size() * 10 + TOY_STEP + TOY_FROM_PROFILE + more;
}
"""
NET_HEADER = """enum { NET_PORT = 80 };
struct net_packet { unsigned char bytes[4]; };
void net_fetch(struct net_packet *into);
"""
NET_SOURCE = "#include <net.h>\nvoid net_fetch(struct net_packet *into) { into->bytes[1] = 41; }"


def save_models(triples=(LINUX, WINDOWS), majors=(1, 2), more=""):
    profile = write_profile(libraries={"toy": {"header": "toy.h", "link": "toy", "files": FILES}})
    for major in majors:
        write(f"sdk{major}/include/toy.h", HEADER.format(major) + more)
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


def install_versioned_toy(release, is_driver=False):
    """One file name for every version, as a driver has. The library says which it is of."""
    major, minor = release.split(".")
    header = HEADER.format(f"{major}{minor}").replace(f"{major}{minor}0000", f"{major}0{minor}00")
    write(f"{release}/include/toy.h", header)
    source = f"{SOURCE} int toy_ask(int *version) {{ *version = TOY_VERSION; return 0; }}"
    shared_library(f"{release}/lib/libtoy.so.1", source, f"-I{release}/include")
    library = {"header": "toy.h", "link": "toy", "files": {"linux": "libtoy.so.1"}}
    library |= {"stores_version": "toy_ask", "driver": is_driver}
    profile = write_profile(libraries={"toy": library})
    sdkbind("--sdk", profile, "--root", release, "-o", f"{release}.json")


def save_split_model():
    """An SDK with two libraries."""
    libraries = {name: {"header": f"{name}.h", "link": name} for name in ("toy", "net")}
    profile = write_profile(libraries=libraries, default_libraries=list(libraries))
    write("wrapper.h", "#include <toy.h>\n#include <net.h>\n")
    write("sdk/include/toy.h", HEADER.format(1))
    write("sdk/include/net.h", NET_HEADER)
    shared_library("sdk/lib/libtoy.so", SOURCE, "-Isdk/include")
    shared_library("sdk/lib/libnet.so", NET_SOURCE, "-Isdk/include")
    sdkbind("--sdk", profile, "--root=sdk", "-o", "split.json")
    return ["split.json"]


def package_wrappers(language, name):
    """Packages a header with an inline function. Returns the flags that its build needs."""
    libraries = {"toy": {"header": "toy.h", "link": "toy", "files": FILES}}
    profile = write_profile(libraries=libraries)
    write("sdk/include/toy.h", HEADER.format(1) + INLINE_FUNCTION)
    source = "int toy_count; int toy_size(void) { return toy_count; }"
    shared_library("sdk/lib/libtoy.so.1", source, "-Wl,-soname,libtoy.so.1")
    sdkbind(
        *("package", "--lang", language, "--name", name, "--into=out", "--wrap-static-fns"),
        *("--sdk", profile, "--root=sdk", "--target", LINUX, "--target", WINDOWS),
        *("--", "-DTOY_STEP=100"),
    )
    write("out/include/toy.h", Path("sdk/include/toy.h").read_text())
    return f"-L{Path('sdk/lib').resolve()}"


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
