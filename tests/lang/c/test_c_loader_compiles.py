"""The C loader compiles wherever the original header does, and means the same there."""

from pathlib import Path

import pytest

from support.tools import run, sdkbind, shared_library, write

MINGW = "x86_64-w64-mingw32-gcc"
COMPILERS = [("gcc",), ("g++", "-xc++"), ("clang",)]


def same_output(header: str, library: str, program: str, *compiler: str) -> str:
    """Runs a program that includes API, linked and then on the loader. Returns what both print."""
    compiler = compiler or ("gcc",)
    write("api.h", header)
    shared_library("libapi.so", f'#include "api.h"\n{library}', "-fno-builtin")
    sdkbind("api.h", "--library", "./libapi.so", "-o", "model.json", "-o", "loader.h")
    sdkbind("--from", "model.json", "-o", "again.h")
    assert Path("again.h").read_text() == Path("loader.h").read_text()
    write("main.c", program)
    outputs = []
    for api, more in [("api.h", ["-w", "-Wl,--no-as-needed,./libapi.so"]), ("loader.h", ["-ldl"])]:
        flags = ["-Wall", "-Werror", "-fno-builtin", f'-DAPI="{api}"']
        run(*compiler, *flags, "main.c", "-o", "main", *more)
        outputs.append(run("./main").stdout)
    assert outputs[0] == outputs[1]
    return outputs[0]


def printing(arguments: str, before: str = "") -> str:
    return f"""
        #include API
        #include <stdio.h>
        int main(void) {{ {before} printf({arguments}); return 0; }}
    """


@pytest.mark.parametrize("standard", ["-std=c89", "-std=c99"])
def test_a_strict_standard_sees_the_same_system_types(standard: str) -> None:
    header = "#include <stdlib.h>\n#include <sys/types.h>\nssize_t left(void);"
    library = "ssize_t left(void) { return 3; }"
    assert same_output(header, library, printing('"%d", (int)left()'), "gcc", standard) == "3"


def test_a_parameter_may_have_the_name_of_a_system_type() -> None:
    header = "#include <stdio.h>\nint left(size_t size_t, FILE *FILE);"
    library = "int left(size_t size, FILE *file) { return size + !file; }"
    assert same_output(header, library, printing('"%d", left(2, NULL)')) == "3"


def test_what_a_strict_standard_hides_does_not_stop_the_rest() -> None:
    header = """
        #include <net/if.h>
        #ifdef __USE_MISC
        struct request { struct ifreq inner; };
        #endif
        int left(void);
    """
    library = "int left(void) { return 3; }"
    assert same_output(header, library, printing('"%d", left()'), "gcc", "-std=c99") == "3"


def test_a_strict_standard_stays_strict_if_the_header_does_not_ask() -> None:
    # Without _DEFAULT_SOURCE, the C library leaves these names to the program.
    header = "#include <stdlib.h>\n#include <string.h>\nint left(void);"
    program = "#include API\nstatic int random = 1, index = 2;" + printing(
        '"%d", left() + random + index'
    ).replace("#include API", "")
    assert same_output(header, "int left(void) { return 3; }", program, "gcc", "-std=c99") == "6"


def test_the_headers_feature_macros_come_before_the_systems_headers() -> None:
    header = """
        #define _GNU_SOURCE
        #include <sched.h>
        int cpus(const cpu_set_t *);
    """
    program = printing('"%d", cpus(&set)', "cpu_set_t set; CPU_ZERO(&set); CPU_SET(3, &set);")
    library = "int cpus(const cpu_set_t *set) { return CPU_COUNT(set); }"
    assert same_output(header, library, program, "gcc", "-std=c99") == "1"


@pytest.mark.parametrize(
    ("definition", "flags", "size"),
    [
        ("#define _FILE_OFFSET_BITS 64", [], 8),
        ("#define BITS (64)\n#define _FILE_OFFSET_BITS BITS", [], 8),
        ("", ["-D_FILE_OFFSET_BITS=64"], 8),
        ("", ["-D", "_FILE_OFFSET_BITS=64", "-U_FILE_OFFSET_BITS"], 4),
        ("#include <stdio.h>\n#define _FILE_OFFSET_BITS 64", [], 4),
    ],
)
def test_off_t_keeps_its_size(definition: str, flags: list[str], size: int) -> None:
    write("api.h", f"{definition}\n#include <sys/types.h>\noff_t seek(off_t to);")
    target = ["--target", "i686-unknown-linux-gnu"]
    sdkbind("api.h", *target, "--allowlist-function", "seek", "-o", "loader.h", "--", *flags)
    compiler = ["clang", f"--target={target[1]}", "-fsyntax-only"]
    use = f'#include "loader.h"\n_Static_assert(sizeof seek(0) == {size}, "");'
    run(*compiler, write("first.c", use))
    if size == 8:
        late = write("late.c", '#include <stdio.h>\n#include "loader.h"')
        assert "include this header first" in run(*compiler, late, status=1).stderr


@pytest.mark.parametrize(
    "header",
    [
        "time.h",
        "stdio.h",
        "dlfcn.h",
        "mntent.h",
        "linux/soundcard.h",
        "x86_64-linux-gnu/sys/stat.h",
    ],
)
def test_a_header_of_the_c_library_may_be_named(header: str) -> None:
    sdkbind(f"/usr/include/{header}", "--library", "c", "-o", "loader.h")
    for lines in (["<stdlib.h>", '"loader.h"', "<signal.h>"], ['"loader.h"', "<sys/stat.h>"]):
        write("use.c", "".join(f"#include {line}\n" for line in lines))
        for compiler in [*COMPILERS, ("gcc", "-std=c99")]:
            run(*compiler, "-Wall", "-Werror", "-fsyntax-only", "use.c")


def test_a_named_header_of_the_c_library_is_still_loaded() -> None:
    sdkbind("/usr/include/math.h", "--library", "m", "-o", "loader.h")
    body = 'lgamma(x); printf("%g %d %d", cbrt(x * 16), signgam, m_has_function("cbrt"));'
    write("main.c", f'#include "loader.h"\nint main(void) {{ volatile double x = -.5; {body} }}')
    run("gcc", "main.c", "-o", "main", "-ldl")
    assert run("./main").stdout == "-2 -1 1"


def test_windows_h_may_be_named() -> None:
    header = "/usr/x86_64-w64-mingw32/include/windows.h"
    only = ["--allowlist-function", "GetTickCount|GetLastError|GetSystemInfo"]
    sdkbind(header, "--target", "x86_64-pc-windows-gnu", *only, "-o", "loader.h")
    body = "SYSTEM_INFO info; GetSystemInfo(&info); return GetTickCount() + GetLastError();"
    write("main.c", f'#include "loader.h"\nint main(void) {{ {body} }}')
    run(MINGW, "-Wall", "-Werror", "main.c", "-o", "main.exe")


@pytest.mark.parametrize(
    "declaration",
    [
        "typedef struct { int id; } FILE;",
        "typedef long long int64_t;",
        "struct timeval { char c; };",
        "enum { EOF = 3 };",
        "struct pipes { int BUFSIZ; };",
        "static const int random = 4;",
        "int remove(int item);",
        "int getline(void);",
        "int strtok_r(void);",
        "int dlopen(int EOF);",
        "#define RAND_MAX 5",
        "extern int stdin;",
    ],
)
def test_a_library_may_use_a_name_from_the_c_library(declaration: str) -> None:
    program = "#include API\nint main(void) { return answer() - 42; }"
    same_output(f"{declaration}\nint answer(void);", "int answer(void) { return 42; }", program)


def test_the_loader_does_not_call_the_librarys_functions_for_the_systems() -> None:
    write("api.h", "int free(int); int dlsym(int); int write(int); int strlen(int);")
    names = ["free", "dlsym", "write", "strlen"]
    source = "".join(f"int {name}(int x) {{ return x + 1; }}" for name in names)
    shared_library("libapi.so", source, "-fno-builtin")
    sdkbind("api.h", "--library", "./libapi.so", "-o", "loader.h")
    program = '#include "loader.h"\nint main(void) { return free(dlsym(write(strlen(3)))); }'
    for compiler in COMPILERS:
        run(*compiler, "-fno-builtin", write("main.c", program), "-o", "main", "-ldl")
        run("./main", status=7)


def test_a_repeated_typedef_leaves_the_usual_headers() -> None:
    write("api.h", "typedef unsigned uint; struct index { int free; }; extern int random;")
    sdkbind("api.h", "-o", "loader.h")
    write("use.c", '#include "loader.h"\nvoid *use(void) { puts("a"); return malloc(strlen("")); }')
    run("gcc", "-Wall", "-Werror", "-fsyntax-only", "use.c")


def test_a_header_may_take_back_a_macro_or_declare_a_function_first() -> None:
    header = """
        extern int isatty(int);
        #include <complex.h>
        #include <errno.h>
        #include <unistd.h>
        #undef I
        #undef EDOM
        enum { EDOM = 5 };
        struct gain { int P, I, D; };
    """
    program = printing('"%d %d %d", gain.I, EDOM, isatty(-1)', "struct gain gain = {1, 2, 3};")
    assert same_output(header, "int uses_libc(void) { return getpid(); }", program) == "2 5 0"


def test_a_projects_own_header_may_have_a_standard_name() -> None:
    write("base/memory.h", "struct block { int size; };")
    write("api/api.h", "#include <memory.h>\nint size_of(struct block);")
    sdkbind("api/api.h", "-o", "loader.h", "--", "-Ibase")
    run("gcc", "-fsyntax-only", write("use.c", '#include "loader.h"\nstruct block b = {1};'))


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
def test_a_weak_symbols_address_is_null_if_it_is_missing(compiler: tuple[str, ...]) -> None:
    header = """
        #ifdef __cplusplus
        extern "C" {
        #endif
        int here(int) __attribute__((weak)), gone(int) __attribute__((weak));
        extern int lost __attribute__((weak));
        #ifdef __cplusplus
        }
        #endif
    """
    program = printing('"%d %d %d", here ? here(1) : 0, gone ? gone(1) : -1, &gone || &lost')
    library = "int here(int x) { return x + 1; }"
    assert same_output(header, library, program, *compiler, "-O2") == "2 -1 0"


def test_a_macro_leaves_a_tag_or_a_member_of_its_name_alone() -> None:
    header = """
        struct node { int count, sum; };
        struct total { int (*log)(int, ...); };
        extern int node, count;
        int sum(int, ...), total(int, ...), log(int, ...);
        struct hooks { int (*hook)(int, ...); };
        extern int (*hook)(int, ...);
        #define COUNT (&count)
    """
    library = """
        int node = 1, count = 2;
        int sum(int x, ...) { return x; } int total(int x, ...) { return x; }
        int log(int x, ...) { return x; }
        int (*hook)(int, ...) = log;
    """
    before = "struct node n = {.count = 3, .sum = 4}; struct total t = {0};"
    program = printing(
        '"%d %d %d", *COUNT + n.count, sum(total(log(hook(n.sum)), 0)), !t.log', before
    )
    assert same_output(header, library, program) == "5 4 1"
    write("main.c", printing('"%d %d %d", node_, count_, log_(3)'))
    run("gcc", '-DAPI="loader.h"', "main.c", "-o", "main", "-ldl")
    assert run("./main").stdout == "1 2 3"
    assert "'node' is 'node_' in the C loader" in sdkbind("api.h", "--lang", "c").stderr


def test_a_cpp_header_may_use_the_name_restrict() -> None:
    write("api.hpp", 'struct rule { int restrict; }; extern "C" int apply(int restrict);')
    sdkbind("api.hpp", "-o", "loader.h")
    for compiler, name in [(("gcc",), "restrict_"), (("g++", "-xc++"), "restrict")]:
        write("use.c", f'#include "loader.h"\nint f(struct rule r) {{ return apply(r.{name}); }}')
        run(*compiler, "-Wall", "-Werror", "-fsyntax-only", "use.c")
