"""A library with a function for each role, which every language's idiomatic layer is tried on."""

import shutil
from pathlib import Path

from support.tools import run

HERE = Path(__file__).parent

# Each function returns -1 for a null or misaligned array.
ARRAYS_HEADER = """
    typedef struct { _Alignas(64) int n; } wide;
    int total(const wide *items, int count), negate(wide *items, int count);
    int fill(wide *made, int count), words(const char *const *texts, int count);
    int maybe(const wide *items, int count);
"""
ARRAYS_SOURCE = """
    #define EACH(p) if (!p || (long)p % 64) return -1; for (int i = 0; i < count; i++)
    int total(const wide *p, int count) { int sum = 0; EACH(p) sum += p[i].n; return sum; }
    int negate(wide *p, int count) { EACH(p) p[i].n = -p[i].n; return 0; }
    int fill(wide *p, int count) { EACH(p) p[i].n = i + 1; return 0; }
    int words(const char *const *p, int count) { return p ? count : -1; }
    int maybe(const wide *p, int count) { return total(p, count); }
"""
ARRAYS_OPTIONS = [
    "--idiomatic",
    "--role=.*:items=array(count)",
    "--role=fill:made=out,array(count)",
    "--role=words:texts=array(count),string",
    "--role=maybe:items=optional",
]

# Names that generated code could well choose for itself. The C library's headers use such ones.
CLASHES_HEADER = """
    enum { __text, __askings, __number, __message, __name, __f };
    typedef struct { int n; } __Aligned4;
    int list(int __status, int __room, int __turn, int zeroed, unsigned *count, __Aligned4 *items);
    char *copy(const char *__result, const char *__parts, __Aligned4 *__cell2);
    static inline int boxed(int n) { __Aligned4 box = {n}; return *copy("", "", &box); }
"""
CLASHES_OPTIONS = [
    "--idiomatic",
    "--role=list:return=status",
    "--role=list:items=query(count),retry(9)",
    "--role=copy:return|__result|__parts=string",
    "--role=copy:__cell2=out",
]


def install_shapes(*flags):
    """Builds it in ./shapes. Returns the library, and the arguments that bind it."""
    root = Path("shapes").absolute()
    (root / "include").mkdir(parents=True)
    (root / "lib").mkdir()
    shutil.copy(HERE / "shapes.h", root / "include")
    library = root / "lib/libshapes.so"
    run("gcc", "-shared", "-fPIC", "-g", *flags, HERE / "shapes.c", "-o", library)
    profile = ["--sdk", HERE / "shapes.json", "--root", root]
    return library, [*profile, "--idiomatic", "--library", f"shapes={library}"]
