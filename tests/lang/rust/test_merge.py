"""Several --from: one Rust file with a feature for each version."""

import re
from collections import Counter
from pathlib import Path

import pytest

from support.models import CUDA, merge, save_cuda
from support.tools import (
    ROOT,
    bound_names,
    check_rust,
    run,
    run_rust,
    sdkbind,
    shared_library,
    write,
)


def enable(*features):
    return [f'--cfg=feature="{feature}"' for feature in features]


def items(path, *flags):
    """What rustc sees, in pieces whose order, comments and parameter names do not count."""
    text = run(
        *["rustc", "-Zunpretty=expanded", "--edition=2021", "--crate-type=lib", path],
        *flags,
        env={"RUSTC_BOOTSTRAP": 1},
    ).stdout
    text = re.sub(r"(?m)^\s*//.*", "", text).replace("(unused)", "(ignored)")
    text = re.sub(
        r'#\[(cfg|allow)\([^\]]*\]|(bindings|__support)_\w+|"[^"\n]*\(driver[^"\n]*"', "", text
    )
    text = re.sub(r"\s", "", re.sub(r"([(,])\s*\w+:\s", r"\1", text))
    return Counter(piece.lstrip(",") for piece in re.split(r'[;{}]|\("(?=size|align|offset)', text))


@pytest.fixture(scope="module")
def cuda_models(tmp_path_factory):
    return save_cuda(tmp_path_factory.mktemp("models"), CUDA, "driver,runtime")


@pytest.mark.parametrize("version", CUDA)
def test_each_feature_is_its_version_of_cuda(version, cuda_models):
    table = merge(reversed(cuda_models), "-o", "bindings.rs").stdout
    assert table == "[features]\ncuda-11080 = []\ncuda-12090 = []\ncuda-13020 = []\n"
    root = ROOT / f".deps/cuda-{version}"
    sdkbind("--sdk=cuda", "--libs=driver,runtime", "--root", root, "-o", "alone.rs")
    merged, alone = items("bindings.rs", *enable(CUDA[version])), items("alone.rs")
    assert len(alone) > 3000
    assert (merged - alone, alone - merged) == (Counter(), Counter())

    functions = re.findall(r"pub fn (cuda\w+)", Path("alone.rs").read_text())
    addresses = ", ".join(f"{name} as *const ()" for name in functions)
    library = next(root.glob("nvidia/*/lib/libcudart.so.*"))
    printed = run_rust(
        f"""
        #[allow(deprecated)] std::hint::black_box([{addresses}]);
        let name = std::ffi::CStr::from_ptr(cudaGetErrorName(cudaErrorNotReady));
        println!("{{CUDART_VERSION}} {{name:?}}");
        """,
        flags=[*enable(CUDA[version]), f"-Clink-arg={library}"],
        env={"LD_LIBRARY_PATH": library.parent},
    )
    assert printed == f'{CUDA[version][5:]} "cudaErrorNotReady"\n'


@pytest.mark.parametrize("options", [[], ["--dynamic"], ["--no-doc-comments"]])
def test_three_drivers_are_little_larger_than_one(options):
    models = save_cuda(".", CUDA, "driver")
    merged = merge(models, *options).stdout
    assert len(merged) < 1.5 * len(merge(models[-1:], *options).stdout)
    assert merged.count("fn cuInit(") == 1


HEADERS = {
    "v1": """
        struct s { int a; }; enum e { A }; struct bits { int x : 3; };
        /** Old words. */ int version(int unused); long size(struct s *); void dropped(void);
        """,
    "v2": """
        struct s { long a, b; }; enum e { A, B }; void fresh(void);
        #define size size_v2
        /** New words, and ::fresh. */ int version(int ignored); long size(struct s *);
        """,
}


@pytest.fixture
def small_models():
    for name, header in HEADERS.items():
        write("api.h", header)
        shared_library(
            f"lib{name}.so",
            f"""
            #include "api.h"
            int version(int a) {{ return {name[1]}; }}
            long size(struct s *s) {{ return sizeof *s; }}
            """,
        )
        sdkbind("api.h", "-o", f"{name}.json", "--library", f"lib{name}.so")
    return [f"{name}.json" for name in HEADERS]


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_layouts_symbols_and_file_names_follow_the_feature(small_models, is_dynamic):
    merge(small_models, "-o", "bindings.rs", *["--dynamic"] * is_dynamic)
    for feature, expected in [("v1", "1 4 4\n"), ("v2", "2 16 16\n")]:
        printed = run_rust(
            'println!("{} {} {}", version(0), size(std::ptr::null_mut()), size_of::<s>());',
            flags=enable(feature) + ["-L.", f"-l{feature}"] * (not is_dynamic),
            env={"LD_LIBRARY_PATH": Path.cwd()},
        )
        assert printed == expected


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--dynamic"],
        ["--default-enum-style=newtype_global", "--with-derive-default"],
        ["--default-enum-style=moduleconsts", "--rust-target=1.70", "--impl-debug"],
        ["--default-enum-style=bitfield", "--with-derive-hash"],
        ["--default-enum-style=rust", "--raw-line=pub const RAW: u8 = 1;"],
    ],
)
def test_each_feature_is_its_version_in_any_style(small_models, options):
    merge(small_models, "-o", "bindings.rs", *options)
    for feature in HEADERS:
        merge([f"{feature}.json"], "-o", "alone.rs", *options)
        assert items("bindings.rs", *enable(feature)) == items("alone.rs")
        check_rust("bindings.rs", *enable(feature))
    check_rust("bindings.rs", *enable("v1"), tool="rustdoc")


def test_each_feature_is_its_version_with_a_libloading_struct(small_models):
    write("libloading.rs", "pub struct Library; pub struct Error;")
    run("rustc", "--crate-type=lib", "--emit=metadata", "libloading.rs")
    crate = "--extern=libloading=liblibloading.rmeta"
    merge(small_models, "-o", "bindings.rs", "--dynamic-loading=Api")
    for feature in HEADERS:
        merge([f"{feature}.json"], "-o", "alone.rs", "--dynamic-loading=Api")
        assert items("bindings.rs", crate, *enable(feature)) == items("alone.rs", crate)


def test_raw_lines_are_kept_as_they_are(small_models):
    raw = 'pub const RAW: &str = "a\n\n\n  \nmod bindings_abcdef {\n\n}\n";'
    merge(small_models, "-o", "bindings.rs", "--raw-line", raw, "--raw-line=// The end.")
    assert Path("bindings.rs").read_text().count(f"\n{raw}\n// The end.\n") == 1
    check_rust("bindings.rs", *enable("v1"))


def test_comments_and_constants_are_not_taken_for_items():
    name = "K" * 100
    for version, text in [("v1", "ab"), ("v2", "ba")]:
        header = f"""
            /**\n}}\nmod bindings_abcdef {{\n\n#[cfg(no)]\r*/
            __attribute__((deprecated("\\n}}\\n"))) void f(void);
            #define {name} L"{text * 40}"
            #define TEXT "{text}\\n}}\\n\\n// x"
            """
        sdkbind(write("api.h", header), "-o", f"{version}.json")
    merge(["v1.json", "v2.json"], "-o", "bindings.rs")
    for version, first in [("v1", "a"), ("v2", "b")]:
        body = f'println!("{{}} {{}} {{}}", {name}[0], {name}.len(), TEXT[0]);'
        assert run_rust(body, flags=enable(version)) == f"{ord(first)} 81 {ord(first)}\n"


def test_what_diff_finds_unchanged_appears_once(small_models):
    text = merge(small_models).stdout
    assert re.findall(r"fn version\(.*\)", text) == ["fn version(ignored: c_int)"]
    assert "Old words" not in text
    assert '#[cfg(feature = "v1")]\n        pub fn dropped' in text


@pytest.mark.parametrize(("features", "fault"), [([], "no version is"), (HEADERS, "several")])
def test_exactly_one_feature_must_be_enabled(small_models, features, fault):
    merge(small_models, "-o", "bindings.rs")
    error = run("rustc", "--crate-type=lib", "bindings.rs", *enable(*features), status=1).stderr
    assert error.startswith(f"error: {fault}")
    assert "enable exactly one of the features v1, v2" in error
    assert "due to 1 previous error" in error


def test_a_wrong_layout_fails_only_its_own_version(small_models):
    write("bindings.rs", merge(small_models).stdout.replace("pub b: c_long", "pub b: [c_long; 2]"))
    check_rust("bindings.rs", *enable("v1"))
    error = run("rustc", "--crate-type=lib", "bindings.rs", *enable("v2"), status=1).stderr
    assert "size of s" in error


def test_a_filter_applies_to_every_version(small_models):
    result = merge(small_models, "--allowlist-function=dropped|version", "-o", "bindings.rs")
    assert bound_names() == {"dropped", "version"}
    assert result.stderr == ""


def test_the_features_go_beside_bindings_on_standard_output(small_models):
    result = merge(small_models)
    assert "[features]" not in result.stdout
    assert "[features]\n  v1 = []\n  v2 = []\n" in result.stderr


def test_check_finds_a_stale_merge(small_models):
    merge(small_models, "-o", "bindings.rs")
    merge(small_models, "-o", "bindings.rs", "--check")
    sdkbind(write("api.h", "void other(void);"), "-o", "v2.json")
    assert "bindings.rs" in merge(small_models, "-o", "bindings.rs", "--check", status=1).stderr


def test_what_cannot_be_merged_is_refused(small_models):
    assert (
        "one language at a time" in merge(small_models, "-o", "a.rs", "-o", "a.py", status=2).stderr
    )
    twin = write("other/v1.json", Path("v2.json").read_text())
    message = merge([*small_models, twin], status=1).stderr
    assert re.search("both the version v1\n.*rename one", message)
    assert "the wrappers are C" in merge(small_models, "--wrap-static-fns", status=1).stderr
    assert not Path("a.rs").exists()


def test_each_version_keeps_parameter_names_that_mean_something():
    for name, sides, count in ("v1", "int width, int height", "n"), ("v2", "int height, int", "m"):
        write(
            "input.h",
            f"#define _In_reads_(n)\nint area({sides}); int last(const int *all, int {count});\n"
            f"int first(_In_reads_({count}) const int *all, int {count});",
        )
        sdkbind("input.h", f"--role=last:all=array({count})", "-o", f"{name}.json")
    assert re.search(r"fn area\(\s*width", merge(["v1.json", "v2.json"]).stdout)
    merge(["v1.json", "v2.json"], "--idiomatic", "-o", "bindings.rs")
    source = """int first(const int *all, int n) { return all[0] + n; }
        int last(const int *all, int n) { return all[n - 1]; }"""
    calls = 'print!("{} {}", first(&[2, 4, 8]).unwrap(), last(&[2, 4, 8]).unwrap());'
    assert run_rust(calls, c_source=source, flags=enable("v1")) == "5 8"
