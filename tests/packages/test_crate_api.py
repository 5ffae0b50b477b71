"""The rarer parts of bindgen's API, and what a build script's warnings look like under Cargo."""

from pathlib import Path

from support.tools import ROOT, SDKBIND, run, run_rust, write

HEADER = """typedef struct _list { int length; } list;
#include <stdarg.h>
#define CAST ((int)5)
#define AFTER (CAST + 1)
static inline int vsum(int first, va_list rest) { return first + va_arg(rest, int); }
"""


def test_macros_names_wrappers_and_warnings():
    write("input.h", HEADER + "".join(f"long double lost{n}(void);" for n in range(40)))
    crate = ROOT / "packages/rust/src/lib.rs"
    flags = ["--edition=2021", "--crate-type=rlib", "--crate-name=sdkbind"]
    version = run(SDKBIND, "--version").stdout.split()[1]
    run(
        "rustc",
        *flags,
        crate,
        env={"CARGO_PKG_VERSION": version, "CARGO_MANIFEST_DIR": crate.parents[1]},
    )
    script = Path(__file__).with_name("crate_more_callbacks.rs")
    run("rustc", "--edition=2021", "--extern=sdkbind=libsdkbind.rlib", "-o", "script", script)
    env = {"SDKBIND": SDKBIND, "CARGO_CFG_TARGET_ARCH": "x86_64"}
    lines = run("./script", env=env).stdout.splitlines()

    assert f"_list list 1 {HEADER.index('_list')}" in lines
    warnings = [line for line in lines if line.startswith("cargo:warning")]
    assert len(warnings) <= 4
    assert "(and 39 more like it)" in warnings[0]
    assert "vsum" in Path("__bindgen.i").read_text()
    run_rust(
        "assert_eq!((CAST, AFTER, list { length: 1 }.length, sum(3, 4)), (5, 6, 1, 7));",
        c_source=Path("wrappers.c").read_text(),
    )
