"""The build.rs crate: its callbacks, its errors, and what it tells Cargo."""

import os
import re
import shutil
import zlib
from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, ROOT, SDKBIND, run, run_rust, sdkbind, write
from support.toy_sdk import install_toy, write_profile

CRATE = ROOT / "packages/rust"


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    """One folder for all of Cargo's builds, with the crate already in it."""
    folder = tmp_path_factory.mktemp("target")
    run("cargo", "build", f"--target-dir={folder}", cwd=CRATE)
    return folder


def compile_script(target, source):
    library = f"--extern=sdkbind={target}/debug/libsdkbind.rlib"
    run("rustc", "--edition=2021", "-Dwarnings", library, "-o", "script", source)


def test_every_callback(target):
    write("mine.h", "typedef unsigned mine;")
    write(
        "input.h",
        r"""
        #define IGNORED 1
        #define SMALL -2
        #define SIZE 3
        #define ON 1
        #define HUGE 100000
        #define LATE 7
        #define not_allowed "a\0\xff"
        #define shifted(x, n) ((x) <<= n)
        enum color { COLOR_FIRST = -1, COLOR_RED = -1, COLOR_COUNT };
        /** Two
         *  lines. */
        struct point { int xPos; mine secret; };
        int lib_shift(struct point p);
        extern int lib_count;
        """,
    )
    compile_script(target, Path(__file__).with_name("crate_callbacks.rs"))
    result = run("./script", env={"SDKBIND": SDKBIND})
    assert result.stdout.splitlines() == [
        "string not_allowed [97, 0, 255]",
        "shifted(x,n) (|(|x|)|<<=|n|)",
        'Some("enum color") COLOR_FIRST Signed(-1)',
        'Some("enum color") COLOR_RED Signed(-1)',
        'Some("enum color") COLOR_COUNT Signed(0)',
        "include mine.h",
    ]
    assert "'HUGE' keeps its default type" in result.stderr
    text = Path("bindings.rs").read_text()
    assert "IGNORED" not in text
    assert re.search(r'#\[doc = " *TWO\\n *LINES\. *\\u\{9\}\\\\n"\]', text)
    for line in ['#[doc(alias = "c_Point")]', '#[doc(alias = "c_x")]', "pub(crate) secret: mine"]:
        assert line in text
    run_rust(
        """
        let _: (i16, usize, bool, u32, u8) = (SMALL, SIZE, ON, HUGE, LATE);
        let color::RED = color::FIRST;
        let point = Point { x: 2, secret: 3 };
        assert_eq!((shift(point), count, point), (16, 5, point));
        """,
        c_source="""#include "mine.h"\n#include "input.h"
            int lib_shift(struct point p) { return p.xPos << p.secret; } int lib_count_v2 = 5;""",
    )


def test_a_packages_own_items_and_globs_compile_beside_the_macros(target):
    write("input.h", "#define BESIDE ((short)1)\n#define IN_GLOB ((short)2)\n")
    write(
        "script.rs",
        """fn main() {
            let bindings = sdkbind::builder().header("input.h").generate().unwrap();
            bindings.write_to_file("bindings.rs").unwrap();
        }""",
    )
    write(
        "src/ffi/main.rs",
        """
        include!("../../bindings.rs");
        pub const BESIDE: &str = "own";
        mod extra;
        pub use extra::*;
        fn main() { assert_eq!((BESIDE, IN_GLOB), ("own", 2)); }
        """,
    )
    write("src/ffi/extra.rs", "pub const IN_GLOB: i16 = 2;")
    compile_script(target, "script.rs")
    run("./script", env={"SDKBIND": SDKBIND, "CARGO_MANIFEST_DIR": os.getcwd()})
    run("rustc", "--edition=2021", "src/ffi/main.rs")
    run("./main")


def test_turning_eq_off_again_leaves_partial_eq(target):
    write(
        "script.rs",
        """fn main() {
            let builder = sdkbind::builder().header_contents("a.h", "struct a { int x; };");
            print!("{}", builder.derive_eq(true).derive_eq(false).generate().unwrap());
        }""",
    )
    compile_script(target, "script.rs")
    assert "Clone, PartialEq)]" in run("./script", env={"SDKBIND": SDKBIND}).stdout


def test_an_sdk_that_is_loaded_at_run_time_still_gives_its_version(target):
    write(
        "script.rs",
        'fn main() { sdkbind::Builder::sdk("cuda").dynamic(true).generate().unwrap(); }',
    )
    compile_script(target, "script.rs")
    said = run("./script", env={"SDKBIND": SDKBIND, "CUDA_PATH": CUDA_WHEELS}).stdout
    assert 'cargo:rustc-cfg=cuda_version="13.0"' in said
    assert "rustc-link" not in said


def test_wrappers_and_a_depfile_outlive_the_run(target):
    write("inner.h", "#define BASE 40")
    write(
        "script.rs",
        r"""fn main() {
            sdkbind::builder()
                .header_contents("a.h", "#include \"inner.h\"\nstatic int get(void) { return BASE + 2; }")
                .wrap_static_fns(true)
                .wrap_static_fns_path("wrappers")
                .depfile("bindings.rs", "bindings.d")
                .rust_target("1.85".parse().unwrap())
                .generate().unwrap().write_to_file("bindings.rs").unwrap();
        }""",
    )
    compile_script(target, "script.rs")
    run("./script", env={"SDKBIND": SDKBIND, "OUT_DIR": Path.cwd()})
    rule = Path("bindings.d").read_text()
    assert rule.startswith("bindings.rs:")
    assert "inner.h" in rule
    assert run_rust('print!("{}", get());', c_source=Path("wrappers.c").read_text()) == "42"


def test_a_failure_is_an_error_with_the_programs_message(target):
    write(
        "script.rs",
        """fn main() {
            let builder = sdkbind::builder().header("input.h");
            for builder in [builder.clone(), builder.emit_ir()] {
                println!("{}", builder.generate().unwrap_err());
            }
        }""",
    )
    write("input.h", "unknown_t value;")
    compile_script(target, "script.rs")
    said = run("./script", env={"SDKBIND": SDKBIND}).stdout
    assert "input.h:1:1: error: unknown type name 'unknown_t'" in said
    assert "--emit-ir is not supported" in said

    write("old", "#!/bin/sh\necho sdkbind 0.0.1").chmod(0o755)
    said = run("./script", env={"SDKBIND": "./old"}).stdout
    assert "./old says that it is 'sdkbind 0.0.1', but this crate needs sdkbind" in said
    assert "cannot run ./missing" in run("./script", env={"SDKBIND": "./missing"}).stdout


def test_the_crate_has_the_programs_version_and_options():
    version = re.search(r'^version = "(.*)"', (CRATE / "Cargo.toml").read_text(), re.MULTILINE)[1]
    assert sdkbind("--version").stdout.splitlines()[0] == f"sdkbind {version}"
    options = re.findall(r'=> "([\w-]+)"', (CRATE / "src/options.rs").read_text())
    options += re.findall(
        r'\b(?:set|add|switch)\("([\w-]+)"', (CRATE / "src/builder.rs").read_text()
    )
    assert len(options) > 100
    for option in set(options):
        assert "unknown option" not in sdkbind(f"--{option}", "--help", status=None).stderr


def test_cargo_regenerates_after_a_change_and_only_then(target, tmp_path):
    project = tmp_path / "my crate"
    write(
        project / "Cargo.toml",
        f"""
        package = {{ name = "subject", edition = "2021" }}
        build-dependencies.bindgen = {{ package = "sdkbind", path = "{CRATE}" }}
        """,
    )
    write(
        project / "build.rs",
        """fn main() {
            let out = std::env::var("OUT_DIR").unwrap();
            let watcher = Box::new(bindgen::CargoCallbacks::new());
            let plain = bindgen::builder().bindgen_compatible(false);
            let plain = plain.header("outer.h").parse_callbacks(watcher);
            let plain = plain.header_contents("text.h", "long double lost(void);").generate();
            let sdk = bindgen::Builder::sdk("./profile.json").header("outer.h").generate();
            plain.unwrap().write_to_file(format!("{out}/plain.rs")).unwrap();
            sdk.unwrap().write_to_file(format!("{out}/sdk.rs")).unwrap();
        }""",
    )
    write(
        project / "src/main.rs",
        """mod plain { include!(concat!(env!("OUT_DIR"), "/plain.rs")); }
        mod sdk { include!(concat!(env!("OUT_DIR"), "/sdk.rs")); }
        fn main() { print!("{} {}", plain::VALUE, sdk::VALUE); }""",
    )
    profile = """{"format": 1, "extends": "cuda", "defines": ["EXTRA=%d"],
        "options": {"allowlist-var": "VALUE"}}"""
    write(project / "profile.json", profile % 0)
    outer = '#include "inner.h"\n#ifndef EXTRA\n#define EXTRA 0\n#endif\n#define VALUE (%s)'
    write(project / "outer.h", outer % "INNER + EXTRA")
    write(project / "inner.h", "#define INNER 1")
    env = {"SDKBIND": SDKBIND, "CUDA_PATH": CUDA_WHEELS}

    def cargo():
        result = run("cargo", "run", "--offline", f"--target-dir={target}", cwd=project, env=env)
        assert re.search("warning: subject.*skipped 'lost'", result.stderr)
        return result.stdout, "Compiling subject" in result.stderr

    assert cargo() == ("1 1", True)
    assert cargo() == ("1 1", False)
    write(project / "inner.h", "#define INNER 2")
    assert cargo() == ("2 2", True)
    write(project / "profile.json", profile % 10)
    assert cargo() == ("2 12", True)
    (tmp_path / "other").symlink_to(CUDA_WHEELS)
    env["CUDA_PATH"] = tmp_path / "other"
    assert cargo() == ("2 12", True)
    env["BINDGEN_EXTRA_CLANG_ARGS"] = "-UEXTRA -DEXTRA=5"
    assert cargo() == ("7 7", True)
    assert cargo() == ("7 7", False)


@pytest.mark.parametrize("example", ["from-bindgen", "builder-sdk"])
def test_the_example_calls_both_runtimes(example, target):
    folder = shutil.copytree(
        ROOT / "examples" / example, "examples/copy", ignore=shutil.ignore_patterns("target")
    )
    manifest = Path(folder, "Cargo.toml")
    write(manifest, manifest.read_text().replace("../../packages/rust", str(CRATE)))
    env = {
        "PATH": f"{Path(SDKBIND).parent}{os.pathsep}{os.environ['PATH']}",
        "SDKBIND": "",
        "CUDA_PATH": CUDA_WHEELS / "nvidia/cu13",
        "ROCM_PATH": "/usr",
    }
    arguments = ["--offline", "--all-features", f"--target-dir={target}"]
    assert "warning: `" not in run("cargo", "build", *arguments, cwd=folder, env=env).stderr
    printed = run(target / f"debug/{example}-example").stdout
    ok = r"\(status (0|cudaSuccess|hipSuccess|\w+\(0\))\)"
    assert re.fullmatch(rf"CUDA runtime 13000 {ok}\nHIP runtime \d{{8}} {ok}\n", printed)
    assert not list(target.glob("debug/build/*/out/sdkbind-*"))


@pytest.mark.parametrize(
    "builder",
    [
        'Builder::sdk("../toy.json").root("../toy")',
        'builder().header("../toy/include/toy.h").library("../toy/lib/libtoy.so")',
    ],
)
def test_cargo_runs_a_dependent_of_a_library_outside_the_loaders_path(builder, target):
    write_profile()
    install_toy("toy", 7)
    write(
        "sys/Cargo.toml",
        f"""package = {{ name = "toy-sys", edition = "2021" }}
        build-dependencies.sdkbind.path = "{CRATE}"
        """,
    )
    write(
        "sys/build.rs",
        f"""fn main() {{
            let text = "long double lost(void);\\n#include <toy.h>";
            let builder = sdkbind::{builder}.clang_arg("-I../toy/include");
            let bindings = builder.header_contents("more.h", text).generate().unwrap();
            bindings.write_to_file(std::env::var("OUT_DIR").unwrap() + "/toy.rs").unwrap();
        }}""",
    )
    write("sys/src/lib.rs", 'include!(concat!(env!("OUT_DIR"), "/toy.rs"));')
    write(
        "app/Cargo.toml",
        'package = { name = "app", edition = "2021" }\ndependencies.toy-sys.path = "../sys"',
    )
    write("app/src/main.rs", 'fn main() { print!("{}", unsafe { toy_sys::toy_version() }); }')
    options = {"cwd": "app", "env": {"SDKBIND": SDKBIND, "CARGO_TARGET_DIR": target}}
    result = run("cargo", "run", "--offline", **options)
    assert result.stdout == "7"
    assert re.search("skipped 'lost'.*\nwarning: toy-sys.* hint: ", result.stderr)
    run("cargo", "clean", "--offline", "-p", "toy-sys", **options)
    assert Path("toy/lib/libtoy.so").exists()


def test_a_package_of_pkg_config_is_bound_linked_and_watched(target):
    script = """fn main() {
        let builder = sdkbind::builder().header("zlib.h").pkg_config("zlib");
        let builder = builder.parse_callbacks(Box::new(sdkbind::CargoCallbacks::new()));
        builder.generate().unwrap().write_to_file("bindings.rs").unwrap();
    }"""
    compile_script(target, write("build.rs", script))
    directives = run("./script", env={"SDKBIND": SDKBIND}).stdout
    assert "cargo:rustc-link-lib=dylib=z\n" in directives
    watched = re.findall("rerun-if-changed=(.*)", directives)
    assert {"zlib.h", "zlib.pc"} <= {Path(path).name for path in watched}
    assert all(map(os.path.exists, watched))
    body = 'print!("{}", crc32(0, c"a".as_ptr().cast(), 1));'
    assert run_rust(body, flags=["-lz"]) == str(zlib.crc32(b"a"))
