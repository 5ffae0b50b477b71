"""A packaged crate has a module for each library, and features for one that is released apart."""

import shutil
import signal
from pathlib import Path

import pytest

from support.tools import run, sdkbind, shared_library, write
from support.toy_sdk import write_profile

ABORTED = -signal.SIGABRT
TOY = """#pragma once
#define TOY_VERSION {0}0000
typedef enum {{ TOY_OK, TOY_BAD }} toy_status;
struct toy_box {{ long items[{0}]; }};
#if TOY_VERSION >= 20000
typedef struct toy_graph *toy_graph_t;
#endif
toy_status toy_size(int *size);
static inline int toy_twice(void) {{ int size; toy_size(&size); return 2 * size; }}
"""
NET = """#include <toy.h>
#include <stdint.h>
#include "net_version.h"
typedef toy_status net_status;
struct net_plan {{ char bytes[{0}]; unsigned flag : 1; }};
net_status net_size(struct toy_box *box, int *size);
int net_sum(int count, ...);
#if NET_MAJOR == 8
static inline int net_old(void) {{ return toy_twice() + sizeof(struct net_plan); }}
#elif NET_MAJOR == 9
static inline int net_new(void) {{ return net_sum(5); }}
#elif NET_MAJOR == 10
void net_capture(toy_graph_t graph);
#elif NET_MAJOR == 11
struct net_holder {{ struct toy_box boxes[2]; }};
#endif
"""
NET_SOURCE = """#include <net.h>
net_status net_size(struct toy_box *box, int *size) { *size = sizeof(struct net_plan); return 0; }
int net_sum(int count, ...) { return count; }"""
ASK = """use toy_sys::*;
fn main() {
    let (mut toy_bytes, mut net_bytes) = (0, 0);
    unsafe {
        assert_eq!(toy::toy_size(&mut toy_bytes), net::net_size(std::ptr::null_mut(), &mut net_bytes));
        assert_eq!(net_sum(3), 3);
    }
    assert_eq!([toy_bytes as usize, net_bytes as usize], [size_of::<toy_box>(), size_of::<net::net_plan>()]);
    assert!(has_function("net_size"));
    print!("{} {}", TOY_VERSION / 10000, NET_MAJOR);
}"""


def install(toy, net):
    write(f"toy{toy}/include/toy.h", TOY.format(toy))
    source = "#include <toy.h>\ntoy_status toy_size(int *size) { *size = sizeof(struct toy_box); return 0; }"
    shared_library(f"toy{toy}/lib/libtoy.so.{toy}", source, f"-Itoy{toy}/include")
    write(f"net{net}/include/net.h", NET.format(net * 10))
    write(f"net{net}/include/net_version.h", f"#define NET_MAJOR {net}\n")
    includes = [f"-Itoy{toy}/include", f"-Inet{net}/include"]
    shared_library(f"net{net}/lib/libnet.so.{net}", NET_SOURCE, *includes)


def roots(toy, net):
    return {"TOY_PATH": Path(f"toy{toy}").resolve(), "NET_PATH": Path(f"net{net}").resolve()}


def package(pairs, *options, **checks):
    libraries = {
        name: {
            "header": f"{name}.h",
            "link": name,
            "files": {"linux": f"lib{name}.so.{{major}}"},
            "options": {"allowlist-item": f"(?i){name}_.*"},
            "status": {"type": "toy_status"},
        }
        for name in ("toy", "net")
    }
    libraries["net"] |= {
        "variables": "NET_PATH",
        "version": {"headers": "net_version.h", "parts": ["NET_MAJOR"]},
    }
    sdk = ["--sdk", write_profile(libraries=libraries, default_libraries=["toy", "net"])]
    write("wrapper.h", "#include <net.h>\n")
    models = [f"models/{index}.json" for index in range(len(pairs))]
    for pair, model in zip(pairs, models):
        install(*pair)
        sdkbind(*sdk, "-o", model, env=roots(*pair))
    command = ["package", "--lang=rust", "--name=toy-sys", "--into=out", *sdk, *options]
    return sdkbind(*command, "--from", *models, **checks)


def ask(env, *features, status=0):
    command = ["cargo", "run", "-q", "--offline", "--example=ask", *(f"-F{it}" for it in features)]
    result = run(*command, cwd="out", env={**env, "RUSTFLAGS": "-Dwarnings"}, status=status)
    return result.stderr if status else result.stdout


def test_a_library_is_chosen_apart_from_its_sdk():
    package([(1, 8), (2, 9), (2, 10), (2, 11)])
    write("out/examples/ask.rs", ASK)
    assert "toy-20000 = []\nnet-80000 = []\nnet-90000 = []" in Path("out/Cargo.toml").read_text()
    # No model has either of these pairs.
    assert ask(roots(1, 9)) == "1 9"
    assert ask(roots(2, 8), "dynamic-linking") == "2 8"
    assert ask(roots(2, 10), "net-100000") == "2 10"
    # One holds a type that the older SDK lays out otherwise, and one names a type that it lacks.
    assert "but the bindings are for net-80000, net-90000\n" in ask(roots(1, 11), status=ABORTED)
    refusal = ask(roots(1, 10), "net-100000", status=101)
    assert "net-100000 was not generated for this target and this version" in refusal


def test_the_build_takes_what_the_systems_loader_would():
    package([(1, 8), (2, 9)])
    write("out/examples/ask.rs", ASK)
    folders = [str(Path(name).resolve()) for name in ("toy1/lib", "net8/lib")]
    assert ask({"LD_LIBRARY_PATH": ":".join(folders)}) == "1 8"
    # The headers beside the file that it finds are read too.
    write("net8/include/net_version.h", "#define NET_MAJOR 7\n")
    assert "net 7.0 is in" in ask({"LD_LIBRARY_PATH": ":".join(folders)}, status=ABORTED)


def test_a_library_that_does_not_fit_stops_only_those_who_use_it():
    package([(1, 8), (2, 9)])
    install(2, 7)
    main = """fn main() {
        let mut size = 0;
        assert_eq!(unsafe { toy_sys::toy_size(&mut size) }, 0);
        assert!(!toy_sys::has_library("net") && !toy_sys::has_function("net_size"));
        print!("{size} {}", toy_sys::load_library("net", None).unwrap_err());
        if std::env::var_os("CALL").is_some() { unsafe { toy_sys::net_sum(0) }; }
    }"""
    write("out/examples/ask.rs", main)
    refusal = "cannot use the library 'net': when this program was built, "
    uncovered = f"{refusal}net 7.0 is in {Path('net7').resolve()}, but the bindings are for net-8"
    # The file that the bindings would load is there, but the version that was found is another.
    env = {**roots(2, 7), "LD_LIBRARY_PATH": Path("net9/lib").resolve()}
    for features in ([], ["dynamic-linking"]):
        assert ask(env, *features).startswith(f"16 {uncovered}")
    called = run("out/target/debug/examples/ask", env={**env, "CALL": "1"}, status=ABORTED)
    assert uncovered in called.stderr
    assert "net 7.0 is in" in ask(env, "dynamic-linking", "net-90000", status=101)

    absent = {"TOY_PATH": env["TOY_PATH"]}
    assert ask(absent, "dynamic-linking") == f"16 {refusal}it was not found"
    Path("net9/lib/libnet.so.9").unlink()
    assert "libnet.so.9 is in none of" in ask(roots(2, 9), "dynamic-linking")


def test_each_module_has_its_idiomatic_functions():
    package(
        [(1, 8), (2, 9)], "--idiomatic", "--default-enum-style=newtype", "--role=.*_size:size=out"
    )
    main = """fn main() { unsafe {
        let none = std::ptr::null_mut();
        assert_eq!(toy_sys::net_size(none).unwrap(), toy_sys::net::net_size(none).unwrap());
        assert!(toy_sys::raw::net::net_size(none, &mut 0).result().is_ok());
        print!("{:?} {}", toy_sys::toy::toy_size(), toy_sys::has_library("net"));
    } }"""
    write("out/examples/ask.rs", main)
    assert ask(roots(2, 8)) == "Ok(16) true"


def test_the_crate_compiles_the_wrappers_of_the_chosen_versions():
    package([(1, 8), (2, 9)], "--wrap-static-fns")
    manifest = 'package = { name = "app", edition = "2021" }\ndependencies.toy-sys.path = "../out"'
    write("app/Cargo.toml", manifest)

    def call(function, env):
        write(
            "app/src/main.rs", f'fn main() {{ print!("{{}}", unsafe {{ toy_sys::{function}() }}) }}'
        )
        env = {**env, "RUSTFLAGS": "-Dwarnings"}
        return run("cargo", "run", "-q", "--offline", cwd="app", env=env).stdout

    # What the wrapper calls is loaded as the rest is, so the program needs no library to start.
    assert call("net_old", roots(2, 8)) == str(2 * 16 + 84)
    assert "libtoy" not in run("readelf", "-d", "app/target/debug/app").stdout
    # Rust cannot stand in for a variadic function, so this one is linked.
    assert call("net_new", {**roots(1, 9), "LD_LIBRARY_PATH": Path("net9/lib").resolve()}) == "5"


def test_the_crate_compiles_cpp_with_the_users_own_headers():
    write(
        "api/detail/twice.hpp",
        "#include <string>\ninline int twice(int n) { return 2 * std::string(n, 'x').size(); }",
    )
    write(
        "api/input.hpp",
        '#include "detail/twice.hpp"\nstatic inline int more(int n) { return twice(n) + 1; }',
    )
    options = ["--wrap-static-fns", "--allowlist-function=more"]
    sdkbind("package", "--lang=rust", "--name=toy-sys", "--into=out", "api/input.hpp", *options)
    shutil.rmtree("api")
    write("out/examples/ask.rs", 'fn main() { print!("{}", unsafe { toy_sys::more(40) }) }')
    assert ask({}) == "81"


def test_an_include_flag_that_names_a_header_adds_no_copy():
    write("input.h", "static inline int one(void) { return 1; }")
    options = ["--wrap-static-fns", "--", "-Iinput.h"]
    sdkbind("package", "--lang=rust", "--name=toy-sys", "--into=out", "input.h", *options)
    assert [path.name for path in Path("out/include").rglob("*")] == ["input.h"]


@pytest.mark.parametrize(
    "option", ["--raw-line=pub type Mine = u8;", "--default-visibility=private"]
)
def test_the_modules_compile_in_other_styles(option):
    package([(2, 9)], option)
    run(
        "rustc",
        "--edition=2021",
        "--crate-type=lib",
        "--emit=metadata",
        "-Dwarnings",
        "out/src/lib.rs",
    )


def test_two_models_of_the_same_versions_are_refused():
    assert "are both the version toy-20000" in package([(2, 9), (2, 9)], status=1).stderr
