"""Users' own profiles: the stored format, extending, the schema, and mistakes."""

import json
import re
import shutil
import sys
from pathlib import Path

import jsonschema
import pytest

from support.sdk_trees import cuda_toolkit, link_error, linked, plan, tree
from support.tools import ROOT, bound_names, run, run_rust, sdkbind, shared_library, write

SCHEMA = json.loads((ROOT / "docs/profile.schema.json").read_text())
# This file never changes: every later sdkbind must read it.
FORMAT_1 = ROOT / "tests/sdk/formats/format1.json"
SQLITE = ROOT / "examples/profile/sqlite.json"
SMALLEST = {"format": 1, "name": "toy", "libraries": {"toy": {"header": "toy.h", "link": "toy"}}}


def save(profile, path="profile.json"):
    return write(path, json.dumps(profile, indent=1))


def toy_installation():
    write(
        "toy-2/core/include/toy.h",
        """#define TOY_VERSION 213
        typedef enum { TOY_OK, TOY_MISSING } toy_status;
        typedef struct { int x, y; } toy_vector;
        typedef struct { int side; } toy_box;
        #define TOY_BOX_INIT {7}
        const char *toy_message(toy_status);
        """,
    )
    write(
        "toy-2/more/include/v2/more.h", "#define MORE_MAJOR 5\n#define MORE_MINOR 1\nint more_go();"
    )
    tree("toy-2", "core/include/toy/base.h", "core/lib/libtoy.so.2", "more/lib/libmore2.so")


def test_a_profile_of_format_1_keeps_its_meaning():
    toy_installation()
    found = plan(FORMAT_1, "--sdk-features=fast")
    assert (found["version"], found["defines"]) == ("2.1.3", ["TOY_SIDES=4", "TOY_FAST"])
    assert linked(found) == ["toy-2/core/lib/libtoy.so.2", "toy-2/more/lib/libmore2.so"]
    sdkbind("--sdk", FORMAT_1, "-o", "bindings.rs", "-o", "model.json")
    assert {"toy_message", "more_go"} <= bound_names()
    run_rust("assert_eq!((toy_vector::default().y, toy_box::default().side), (4, 7));")
    model = json.loads(Path("model.json").read_text())
    assert [each["files"] for each in model["libraries"]] == [
        ["libtoy.so.2"],
        ["libmore2.so", "libtoy.so.2"],
    ]
    assert model["version_number"] == 213
    assert model["roots"] == ["/opt/more"], "a relative root must not reach a loader"


def test_a_default_does_not_depend_on_the_allowlists():
    toy_installation()
    sdkbind("--sdk", FORMAT_1, "--allowlist-type=toy_box", "-o", "bindings.rs")
    assert bound_names() == {"toy_box"}
    run_rust("assert_eq!(toy_box::default().side, 7);")


def test_a_profile_as_windows_saves_it():
    toy_installation()
    text = b"\xef\xbb\xbf" + FORMAT_1.read_bytes().replace(b"\n", b"\r\n")
    saved = write("my prófiles/toy.json", text)
    shutil.copy(FORMAT_1.with_suffix(".h"), saved.parent)
    assert sdkbind("--sdk", saved).stdout == sdkbind("--sdk", FORMAT_1).stdout


@pytest.mark.parametrize("static", [[], ["--static"]])
def test_the_example_binds_and_links_sqlite(static):
    flags = sdkbind("--sdk", SQLITE, "-o", "bindings.rs", "--link=ldflags", *static).stdout.split()
    output = run_rust(
        'assert_eq!(sqlite3_libversion_number(), SQLITE_VERSION_NUMBER); print!("{:?}", '
        "std::ffi::CStr::from_ptr(sqlite3_libversion()));",
        flags=[f"-Clink-arg={flag}" for flag in [*flags, "-lc"]],
    )
    assert output.strip('"').removesuffix(".0") == plan(SQLITE)["version"]
    assert ("sqlite" in run("readelf", "-d", "main").stdout) != bool(static)


def test_the_smallest_profile():
    write("sdk/include/toy.h", "int toy_go(void);")
    tree("sdk/lib", "libtoy.so.3.1", "libtoy.so.3 -> libtoy.so.3.1", "libtoy.so -> libtoy.so.3")
    assert linked(plan(save(SMALLEST), "--root=sdk")) == ["sdk/lib/libtoy.so"]
    sdkbind("--sdk=profile.json", "--root=sdk", "-o", "bindings.rs", "-o", "model.json")
    assert bound_names() == {"toy_go"}
    assert json.loads(Path("model.json").read_text())["libraries"][0]["files"] == ["libtoy.so.3"]


def test_libraries_with_no_allowlist_have_what_their_headers_declare():
    for name, value in {"first": 40, "second": 2}.items():
        write(f"sdk/include/{name}.h", f"int {name}(void);")
        shared_library(f"sdk/lib/lib{name}.so", f"int {name}(void) {{ return {value}; }}")
    libraries = {name: {"header": f"{name}.h", "link": name} for name in ["first", "second"]}
    profile = save(SMALLEST | {"libraries": libraries})
    sdkbind("--sdk", profile, "--root=sdk", "--libs=first,second", "-o", "toy.py")
    program = "import toy; print(toy.first(), toy.second())"
    assert run(sys.executable, "-c", program, env={"LD_LIBRARY_PATH": "sdk/lib"}).stdout == "40 2\n"


@pytest.mark.parametrize("path", ["./my+.h", ".//my+.h", "sdk/../my+.h"])
def test_the_users_own_header_is_bound_however_its_path_is_written(path):
    write("my+.h", "int mine(void);")
    sdkbind(path, "--sdk=cuda", "--root", cuda_toolkit("sdk"), "-o", "bindings.rs")
    assert "mine" in bound_names()


def test_a_model_opens_whatever_the_profile_defines():
    write("sdk/include/toy.h", "enum { SIDES = CHOICE };")
    profile = save(SMALLEST | {"defines": ["CHOICE=(1 ? 7 % 4 : 0)", "EMPTY={0}"]})
    assert "'EMPTY={0}'" in sdkbind("--sdk", profile, "--root=sdk", "-o", "model.json").stderr
    result = sdkbind("verify", "--from=model.json", "--strict", env={"CPPFLAGS": "-Isdk/include"})
    assert re.search(r"agrees on ([1-9]) of \1 ", result.stdout)


def test_an_extension_adds_to_what_it_extends():
    root = cuda_toolkit("sdk")
    write(root / "include/nvjpeg.h", "#if MINE\nint nvjpegCreate(void);\n#endif\n")
    tree(root, "lib64/libnvjpeg.so")
    jpeg = {"header": "nvjpeg.h", "link": "nvjpeg", "options": {"allowlist-item": "nvjpeg.*"}}
    save({"format": 1, "extends": "cuda", "libraries": {"nvjpeg": jpeg}}, "profiles/base.json")
    mine = {
        "format": 1,
        "extends": "base.json",
        "variables": "MY_CUDA",
        "defines": "MINE=1",
        "default_libraries": ["runtime", "nvjpeg"],
        "libraries": {"runtime": {"options": {"allowlist-var": False}}},
        "options": {"default-enum-style": "consts"},
    }
    profile = save(mine, "profiles/mine.json")
    found = plan(profile, env={"MY_CUDA": root, "CUDA_PATH": "elsewhere"})
    assert linked(found) == ["sdk/lib64/libcudart.so", "sdk/lib64/libnvjpeg.so"]
    assert {"profiles/base.json", "profiles/mine.json"} <= set(found["files"])
    sdkbind("--sdk", profile, "-o", "bindings.rs", env={"CUDA_HOME": root})
    assert bound_names() == {"cudaError_t", "cudaSuccess", "cudaGetErrorString", "nvjpegCreate"}
    assert "pub type cudaError_t" in Path("bindings.rs").read_text()


@pytest.mark.parametrize(
    "path", [*sorted(ROOT.glob("allowlists/*.json")), FORMAT_1, SQLITE], ids=lambda path: path.stem
)
def test_profiles_follow_the_schema(path):
    jsonschema.validate(json.loads(path.read_text()), SCHEMA)


def in_library(**keys):
    return {"libraries": {"toy": {"header": "toy.h", **keys}}}


@pytest.mark.parametrize(
    ("definition", "change"),
    [
        (None, {"zzzzzzzzzzzz": 1}),
        ("byOs", {"roots": {"zzzzzzzzzzzz": 1}}),
        ("version", {"version": {"zzzzzzzzzzzz": 1}}),
        ("layout", {"layouts": [{"zzzzzzzzzzzz": 1}]}),
        ("library", in_library(zzzzzzzzzzzz=1)),
        ("variant", in_library(variants=[{"zzzzzzzzzzzz": 1}])),
    ],
)
def test_the_schema_has_the_keys_that_sdkbind_reads(definition, change):
    keys = re.search("the keys here are: (.*)", link_error(save(SMALLEST | change)))[1]
    described = SCHEMA["$defs"][definition] if definition else SCHEMA
    assert set(keys.split(", ")) == set(described["properties"])


@pytest.mark.parametrize(
    ("change", "key", "message"),
    [
        ({"varaibles": "X"}, "varaibles", "did you mean 'variables'?"),
        (in_library(lnik="toy"), "lnik", "did you mean 'link'?"),
        ({"variables": [1]}, "variables", "must be a string or an array of strings"),
        (in_library(variables="$TOY"), "variables", "not a C identifier"),
        (in_library(driver="yes"), "driver", "must be true or false"),
        ({"libraries": {"mine": []}}, "mine", "must be an object"),
        ({"libraries": {"mine": {}}}, "mine", "'header' is missing"),
        ({"format": 2, "new": 1}, "format", "upgrade sdkbind"),
        ({"name": "a b"}, "name", "not a C identifier"),
        ({"extends": "cuba"}, "extends", "unknown SDK 'cuba'"),
        ({"extends": "profile.json"}, "extends", "in a circle"),
        ({"wrapper": "none.h"}, "wrapper", "there is no header"),
        ({"default_libraries": "tyo"}, "default_libraries", "the libraries are: toy"),
        (in_library(fallback="tyo"), "fallback", "there is no library 'tyo'"),
        (in_library(link="-Wl,-x"), "link", "not the name of a file"),
        (in_library(variants=[{"when": "new"}]), "when", "not a range of versions"),
        (in_library(status={"type": "int;"}), "type", "not a C identifier"),
        ({"defines": "A=1\n#error"}, "defines", "line break"),
        ({"layouts": [{"name": "x", "include": "i", "os": "Linux"}]}, "os", "must be linux,"),
        ({"layouts": [{"name": "x", "include": []}]}, "include", "is empty"),
        ({"version": {"headers": "v.h", "major_scale": 0}}, "version", "must be above"),
        ({"never_bundle": "("}, "never_bundle", "missing closing parenthesis"),
        ({"defaults": {"t": {"x": "1); f("}}}, "x", "not a C identifier"),
        ({"options": {"allowlist-iten": "x"}}, "allowlist-iten", "allowlist-item"),
        ({"options": {"allowlist-item": "("}}, "allowlist-item", "missing closing parenthesis"),
        ({"options": {"output": "x.rs"}}, "output", "a profile cannot set"),
    ],
)
def test_a_mistake_is_reported_at_its_line(change, key, message):
    tree("sdk", "include/toy.h")
    lines = save(SMALLEST | change).read_text().splitlines()
    line = 1 + next(i for i, text in enumerate(lines) if f'"{key}":' in text)
    for command in ["generate", "link"]:
        result = sdkbind(command, "--sdk=profile.json", "--root=sdk", status=1)
        assert f"profile.json:{line}:" in result.stderr
        assert message in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n}', "profile.json:2:"),
        ("[]", "must be an object"),
        ('{"format": 1}', "'name' is missing"),
        ("{}".encode("utf-16"), "not UTF-16"),
        ("\n", "the file is empty"),
        (" " * (2 << 20), "larger than the limit"),
    ],
    ids=["comma", "array", "nameless", "utf-16", "empty", "huge"],
)
def test_a_file_that_is_no_profile(text, message):
    assert message in link_error(write("profile.json", text))
