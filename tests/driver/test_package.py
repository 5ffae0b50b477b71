"""`sdkbind package`: the folder's rules, and a crate that is built with no sdkbind."""

import shutil
from pathlib import Path

import pytest

from support.tools import run, sdkbind, shared_library, write
from support.toy_packages import install_versioned_toy
from support.toy_sdk import install_toy, write_profile

MODELS = ["models/10200.json", "models/20000.json"]


def package(*arguments, name="toy-sys", language="rust", **options):
    return sdkbind(
        "package", "--lang", language, f"--name={name}", "--into=out", *arguments, **options
    )


def save_models():
    profile = write_profile()
    for version in (10200, 20000):
        sdkbind(
            "--sdk",
            profile,
            "--root",
            install_toy(f"sdk{version}", version),
            "-o",
            f"models/{version}.json",
        )
    return ["--sdk", profile]


def test_the_crate_takes_the_installed_version_however_it_links():
    package(*save_models(), "--from", *MODELS)
    main = 'fn main() { print!("{} {}", toy_sys::TOY_VERSION, unsafe { toy_sys::toy_version() }) }'
    write("out/examples/ask.rs", main)

    def ask(root, *features, status=0):
        command = [
            "cargo",
            "run",
            "-q",
            "--offline",
            "--example=ask",
            *(f"-F{each}" for each in features),
        ]
        env = {"TOY_PATH": Path(root).resolve(), "RUSTFLAGS": "-Dwarnings"}
        result = run(*command, cwd="out", env=env, status=status)
        return result.stderr if status else result.stdout

    assert ask("sdk10200") == "10200 10200"
    assert ask("sdk20000", "dynamic-linking") == "20000 20000"
    assert ask(install_toy("newer", 10300)) == "10200 10300"
    assert ask("sdk20000", "toy-10200") == "10200 20000"
    assert "3.0 is in" in ask(install_toy("next", 30000), status=101)
    assert "TOY_PATH is" in ask("nowhere", status=101)
    assert "the static library toy is in none" in ask("sdk10200", "static-linking", status=101)
    run("gcc", "-c", "-xc", "-", "-o", "toy.o", input="int toy_version(void) { return 5; }")
    run("ar", "rc", "sdk10200/lib/libtoy.a", "toy.o")
    assert ask("sdk10200", "static-linking") == "10200 5"
    run(
        "cargo",
        "test",
        "--offline",
        "--test=smoke",
        cwd="out",
        env={"TOY_PATH": Path("sdk20000").resolve(), "RUSTFLAGS": "-Dwarnings"},
    )
    run(
        "cargo",
        "package",
        "--offline",
        "--allow-dirty",
        "-Fstatic-linking",
        cwd="out",
        env={"DOCS_RS": 1},
    )


def test_with_no_headers_the_crate_is_never_newer_than_the_library():
    for release in "1.0", "1.1", "1.2", "1.3", "2.0":
        install_versioned_toy(release)
        shutil.rmtree(f"{release}/include")
    shared_library("silent/lib/libtoy.so.1", "int toy_count;")

    cfgs = (
        line.replace('"', "").partition("=") for line in run("rustc", "--print=cfg").stdout.split()
    )
    target = {f"CARGO_CFG_{name.upper()}": value for name, _, value in cfgs}

    def build_script(*models):
        package("--sdk=toy.json", "--from", *models)
        run("rustc", "--edition=2021", "-Dwarnings", "out/build.rs")

    def choice(root, status=0):
        result = run("./build", env={"TOY_PATH": Path(root).resolve(), **target}, status=status)
        return result.stderr if status else result.stdout.split("cargo:feature=")[1].split()[0]

    build_script("1.1.json", "1.3.json")
    assert [*map(choice, ["1.2", "1.3", "silent"])] == ["toy-10100", "toy-10300", "toy-10100"]
    assert "1.0 is in" in choice("1.0", status=1)
    build_script("1.3.json", "2.0.json")
    assert [*map(choice, ["1.3", "2.0"])] == ["toy-10300", "toy-20000"]
    assert "says which version it is" in choice("silent", status=1)


def test_running_again_keeps_the_users_edits():
    sdk = save_models()
    package(*sdk, "--from", MODELS[0])
    manifest = Path("out/Cargo.toml")
    manifest.write_text(manifest.read_text().replace("0.1.0", "2.0.0") + "mine = []\n")
    write("out/README.md", "Mine.")
    package(*sdk, "--from", MODELS[0], "--check")
    assert "Cargo.toml' is stale" in package(*sdk, "--from", *MODELS, "--check", status=1).stderr
    assert "toy-20000" not in manifest.read_text()
    package(*sdk, "--from", *MODELS)
    package(*sdk, "--from", *MODELS, "--check")
    assert all(each in manifest.read_text() for each in ("2.0.0", "mine = []", "toy-20000 = []"))
    assert Path("out/README.md").read_text() == "Mine."
    manifest.write_text("[package]\n")
    assert "has lost the marks" in package(*sdk, "--from", *MODELS, status=1).stderr


def test_a_folder_that_holds_something_else_is_refused():
    write("input.h", "int f(void);")
    notes = write("out/notes.txt")
    assert "holds 'notes.txt'" in package("input.h", status=1).stderr
    assert list(Path("out").iterdir()) == [notes]
    notes.rename("out/LICENSE")
    package("input.h")
    assert "another package (rust toy-sys)" in package("input.h", name="other", status=1).stderr


def test_models_of_a_users_profile_need_it():
    save_models()
    assert "pass its path with --sdk" in package("--from", *MODELS, status=2).stderr


@pytest.mark.parametrize("name", ["1a", "a b", 'a"\n[b]', "../a", "std", "nul", "é", "a" * 65])
def test_a_name_must_suit_cargo(name):
    write("input.h", "int f(void);")
    assert "cannot be the name of a Rust package" in package("input.h", name=name, status=2).stderr
    assert not Path("out").exists()
