"""Saved models: -o FILE.json and --from."""

import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest

from support.harness.hard_headers import hard_subject
from support.harness.random_header import random_subject
from support.models import FIXTURES, every_output
from support.tools import CUDA_WHEELS, ROOT, bound_names, run, run_rust, sdkbind, write

SCHEMA = json.loads((ROOT / "docs/model.schema.json").read_text())
NO_CLANG = {"LIBCLANG_PATH": "/nowhere"}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def check_round_trip(*arguments, validates=True):
    """Every language, and the model itself, must come out the same from the model alone."""
    # A Go package is named after its folder.
    sdkbind(*every_output("direct/api"), *arguments)
    sdkbind("--from", "direct/api/out.json", *every_output("again/api"), env=NO_CLANG)
    direct, again = contents("direct/api"), contents("again/api")
    assert [name for name in direct.keys() | again.keys() if direct[name] != again[name]] == []
    if validates:
        jsonschema.validate(json.loads(direct["out.json"]), SCHEMA)
    return direct["out.json"].decode()


def save(header, *arguments):
    write("input.h", header)
    return sdkbind("input.h", "-o", "model.json", "-o", "direct.rs", *arguments)


def rust_from(*arguments, model="model.json"):
    return sdkbind("--from", model, *arguments, env=NO_CLANG).stdout


def test_hard_headers_come_back_the_same(libclang):
    write("subject.h", hard_subject()[0].header)
    assert str(ROOT) not in check_round_trip("subject.h", "--library=libs.so", "--wrap-static-fns")


def test_c23_comes_back_the_same():
    subject, _ = hard_subject(is_c23=True)
    check_round_trip(write("subject.h", subject.header), "--library=libs.so", *subject.flags)


@pytest.mark.parametrize(
    "target",
    ["x86_64-unknown-linux-gnu", "i686-pc-windows-gnu", "arm64-apple-macos", "powerpc-linux-gnu"],
)
def test_random_headers_come_back_the_same(target):
    write("subject.h", random_subject(len(target), 40, 64 if "64" in target else 32).header)
    check_round_trip("subject.h", "--library=libs.so", "--target", target, validates=False)


@pytest.mark.parametrize(
    "sdk", [["cuda", "--libs=driver,runtime", "--root", CUDA_WHEELS], ["hip"]], ids=["cuda", "hip"]
)
def test_sdks_come_back_the_same(sdk):
    model = check_round_trip("--dynamic", "--sdk", *sdk, validates=sdk[0] == "cuda")
    assert str(ROOT) not in model
    assert "/usr/include" not in model


def test_the_compilers_own_types_come_back_the_same():
    includes = "".join(f"#include <{name}.h>\n" for name in ("immintrin", "stdatomic", "stdarg"))
    write("subject.h", includes + "struct s { _BitInt(7) a : 3; unsigned _BitInt(70) b; };")
    check_round_trip("subject.h", "--allowlist-type=.*", validates=False)


def test_cpp_comes_back_the_same():
    write(
        "subject.hpp",
        """
        namespace ns { template <class T, char C> struct box { T item; }; struct empty {}; }
        class widget { virtual ~widget(); int size; };
        struct pair { int a, z; [[no_unique_address]] ns::empty none; ns::box<int *, ';'> b; };
        struct wide { char c : 20; };
        bool operator/(pair, pair);
        int twice(int); int twice(double);
        extern "C" void take(pair &p, widget *w, int pair::*member);
        """,
    )
    check_round_trip("subject.hpp", "--library=libs.so", "--", "-std=c++20")


def test_selection_and_style_are_kept():
    write(
        "subject.h",
        """
        enum color { RED }; struct inner { int a; }; struct hidden { struct inner i; };
        typedef struct { int b; } supplied; struct outer { struct in { char c; } n; };
        void wanted(struct hidden, supplied *, enum color, struct in *); void unwanted(void);
        """,
    )
    check_round_trip(
        *["subject.h", "--library=libs.so", "--allowlist-function=wanted"],
        *["--opaque-type=hidden", "--blocklist-type=supplied", "--with-derive-default"],
        *["--default-enum-style=newtype_global", "--no-layout-tests"],
    )
    assert {"supplied", "inner", "outer"}.isdisjoint(bound_names("again/api/out.rs"))


def test_the_command_line_overrides_a_saved_style():
    save("enum color { RED };", "--default-enum-style=newtype_global")
    assert "pub struct color" in rust_from()
    assert rust_from("--default-enum-style=consts") == sdkbind("input.h").stdout


def test_a_saved_switch_may_be_given_again():
    save("int f(void);", "--link-features", "--library=f")
    assert rust_from("--link-features") == Path("direct.rs").read_text()


def test_wrappers_from_a_model_have_the_defines_of_its_parse():
    write("input.h", "#ifdef GONE\n#error\n#endif\nstatic inline int f(void) { return TWICE(N); }")
    defines = ["-DN=1", "-D", "N=21", "-DGONE", "-UGONE", "-DTWICE(x)=(2 * (x))"]
    sdkbind("input.h", "--wrap-static-fns", "-o", "model.json", "--", *defines)
    sdkbind("--from", "model.json", "-o", "bindings.rs")
    write("main.c", "int f__extern(void); int main(void) { return f__extern(); }")
    run("gcc", "-Werror", "main.c", "bindings_extern.c")
    run("./a.out", status=42)


@pytest.mark.parametrize("define", ["-DZERO={0}", '-DTABS="\t\t"'])
def test_a_define_that_a_model_cannot_hold_is_not_saved_silently(define):
    write("input.h", "int f(void);")
    assert "is not saved" in sdkbind("input.h", "-o", "model.json", "--", define).stderr
    assert "fn f(" in rust_from()


def test_options_that_hold_code_are_not_saved_silently():
    line = "--raw-line=pub const EXTRA: u8 = 1;"
    assert "leaves out --raw-line" in save("int f(void);", line).stderr
    assert "EXTRA" not in Path("model.json").read_text()
    assert rust_from(line) == Path("direct.rs").read_text()


@pytest.mark.parametrize(
    "narrowing",
    [
        ["--allowlist-function=cuMemAlloc|cuCtxCreate"],
        ["--allowlist-type=CUdevprop", "--allowlist-var=CUDA_VERSION"],
        ["--blocklist-function=cuGraph.*", "--blocklist-type=CUuuid_st"],
        ["--allowlist-function=cuLaunchKernelEx", "--opaque-type=CUlaunchConfig_st"],
    ],
)
def test_filtering_a_model_is_like_filtering_the_headers(narrowing):
    driver = ["--sdk=cuda", "--libs=driver", "--root", CUDA_WHEELS]
    sdkbind(*driver, "-o", "model.json")
    direct = sdkbind(*driver, *narrowing).stdout
    assert rust_from(*narrowing) == direct
    rust_from(*narrowing, "-o", "less.json")
    assert rust_from(model="less.json") == direct


def test_filtering_cannot_bring_back_what_was_left_out():
    save("struct s { int a; }; void f(struct s *); void g(void);", "--blocklist-type=s")
    rust_from("--allowlist-item=f|s", "--allowlist-file=.*/none.h", "-o", "bindings.rs")
    assert bound_names() == {"f"}
    assert "left out by --from" in sdkbind("explain", "s", "--from", "model.json").stdout


def test_a_model_does_not_depend_on_where_or_how_the_header_is_stored():
    header = "/** One.\n * Two: \xe9. */\nint f(void);\n#define BAD ((struct { int a; }){1}.b)\n"
    header += "#define NONE ((struct { int a; } *)0)\n#define LATE ((struct late *)0)\n"
    write("a/api.h", header)
    write("b é/api.h", b"\xef\xbb\xbf\r\n\r\n" + header.replace("\n", "\r\n").encode("latin-1"))
    models = [
        sdkbind(Path(folder, "api.h").resolve(), "--lang=json").stdout for folder in ("a", "b é")
    ]
    assert models[0] == models[1]
    assert str(Path.cwd()) not in models[0]


def test_a_new_declaration_changes_only_its_own_lines():
    rest = "struct s { struct { int a; } in; };\nint f(struct s *p);\n"
    save(rest)
    before = Path("model.json").read_text().splitlines()
    save("typedef int first;\n" + rest)
    after = Path("model.json").read_text().splitlines()
    assert [line for line in after if '"first"' not in line] == before


def test_a_model_survives_an_editor():
    text = (FIXTURES / "format-1.json").read_text()
    write("model.json", text)
    sorted_text = json.dumps(json.loads(text), indent="\t", sort_keys=True)
    write("edited é.json", "\ufeff" + sorted_text.replace("\n", "\r\n"))
    assert rust_from(model="edited é.json") == rust_from()


def test_format_1_still_opens():
    shutil.copy(FIXTURES / "format-1.json", "model.json")
    migrated = sdkbind("--from", "model.json", "--lang=json").stdout
    jsonschema.validate(json.loads(migrated), SCHEMA)
    rust_from("-o", "bindings.rs")
    write(
        "facts.c",
        f"""
        #include "{FIXTURES / "format-1.h"}"
        #include <stdio.h>
        int main(void) {{
            printf("%zu %zu %llu %d %d %u\\n", sizeof(struct gadget_config),
                   offsetof(struct gadget_config, rest), GADGET_ALL, (int)(GADGET_WIDE >> 98),
                   GADGET_DEFAULT_MODE, GADGET_ROW.width);
        }}
        """,
    )
    run("clang", "-w", "facts.c", "-o", "facts")
    printed = run_rust(
        """
        println!("{} {} {} {} {} {}", size_of::<gadget_config>(), offset_of!(gadget_config, rest),
                 GADGET_ALL, GADGET_WIDE >> 98, GADGET_DEFAULT_MODE.0, GADGET_ROW.width);
        assert_eq!(gadget_extent::default().height, 1);
        """,
        items="#[allow(nonstandard_style, dead_code)] pub struct gadget_foreign(u8);",
    )
    assert printed == run("./facts").stdout


def test_the_schema_has_every_key_that_the_reader_has():
    source = "".join(path.read_text() for path in (ROOT / "src/model/json").glob("*.c"))
    keys = set(re.findall(r'\{"(\w+)", (?:\.kind = )?PROPERTY_', source))
    assert len(keys) > 50
    assert keys - set(re.findall(r'"(\w+)"', json.dumps(SCHEMA))) == set()


def test_a_model_is_refused_for_another_target():
    save("long f(void);", "--target=x86_64-unknown-linux-gnu")
    cargo = {"CARGO_CFG_TARGET_ARCH": "x86_64", "TARGET": "x86_64-pc-windows-msvc"}
    error = sdkbind("--from", "model.json", env=cargo, status=1).stderr
    assert "is a model for x86_64-unknown-linux-gnu, not for x86_64-pc-windows-msvc" in error
    sdkbind("--from", "model.json", "--target=x86_64-pc-linux-gnu", env=cargo)


@pytest.mark.parametrize(
    "extra",
    [["input.h"], ["--sdk=cuda"], ["--", "-DX"], ["--link=flags"], ["--prefix-link-name=p"]],
)
def test_options_for_a_parse_are_refused(extra):
    save("int f(void);")
    assert "--from" in sdkbind("--from", "model.json", "-o", "x.rs", *extra, status=2).stderr


def test_a_model_is_not_overwritten_by_its_own_run():
    save("int f(void); int g(void);")
    before = Path("model.json").read_text()
    sdkbind("--from", "model.json", "--allowlist-item=f", "-o", "model.json", status=None)
    assert Path("model.json").read_text() == before


def style_options():
    """Each option that shapes Rust, with a value that it takes."""
    text = sdkbind("--help").stdout
    text = text[text.index("\nSelection:") : text.index("\nGeneral:")]
    for name, value, rest in re.findall(r"(?m)^  (--[\w-]+) ?(\S*)(.*(?:\n {10}.*)*)", text):
        choices = re.search(r":\s+((?:\w+,\s+)+\w+)$", rest)
        if choices and value:
            yield f"{name}={choices[1].split()[-1]}"
        elif value in OPTION_VALUES:
            yield name + OPTION_VALUES[value]


OPTION_VALUES = {
    "": "",
    "REGEX": "=gadget_(extent|mode|log|lanes)",
    "PREFIX": "=my_",
    "REGEX=A,B": "=gadget_extent=PartialEq",
    "REGEX=ABI": "=gadget_message=C-unwind",
    "VERSION": "=1.70",
}


def test_every_option_survives_a_model():
    inline = "inline int gadget_twice(int a) { return 2 * a; }"
    write("input.h", (FIXTURES / "format-1.h").read_text() + inline)
    options = list(style_options())
    assert len(options) > 60
    lost = []
    for option in options:
        sdkbind("input.h", "-o", "model.json", "-o", "direct.rs", option)
        if rust_from() != Path("direct.rs").read_text():
            lost.append(option)
    assert lost == []


@pytest.mark.parametrize("count", [1, 2])
def test_callbacks_are_asked_about_saved_models(count):
    save("#define GONE 1\nint f(void);")
    shutil.copy("model.json", "other.json")
    models = ["--from=model.json", "--from=other.json"][:count]
    words = [*models, "-o", "bindings.rs", "--callbacks=will_parse_macro,include_file"]
    asked = sdkbind(*words, input="\tignore\n" * count + "\n" * count).stdout
    assert re.search(r"include_file\W+model.json", asked)
    assert bound_names() == {"f"}
