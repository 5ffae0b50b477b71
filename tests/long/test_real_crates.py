"""Crates from crates.io pass their tests, or their safe wrappers', with bindgen swapped for us."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.tools import ROOT, SDKBIND, run, write

WORK = ROOT / "build/real-crates"


@dataclass
class Case:
    sys_crate: str
    tested: str  # the crate whose tests run
    arguments: str
    fewest_tests: int


CASES = {
    "libsqlite3-sys": Case(
        "libsqlite3-sys@0.35.0",
        "rusqlite@0.37.0",
        "--lib --features bundled,buildtime_bindgen,functions,hooks,vtab,blob,backup",
        100,
    ),
    "zstd-sys": Case(
        "zstd-sys@2.2.1", "zstd-safe@8.5.0", "--lib --features bindgen,std,experimental", 10
    ),
    "lmdb-master-sys": Case(
        "lmdb-master-sys@0.2.6", "lmdb-master-sys@0.2.6", "--tests --features bindgen", 1
    ),
    "libbpf-sys": Case("libbpf-sys@2.0.0", "libbpf-sys@2.0.0", "--tests --features bindgen", 1),
    "openssl-sys": Case(
        "openssl-sys@0.9.119",
        "openssl@0.10.83",
        # The first two need the internet. The last fails on Debian 12 with any bindings.
        "--lib --features bindgen -- --skip google --skip default_verify_paths --skip tmp_dh_callback",
        300,
    ),
    "ffmpeg-sys-next": Case(
        "ffmpeg-sys-next@9.0.0",
        "ffmpeg-next@9.0.0",
        "--lib --no-default-features --features codec,format",
        1,
    ),
}


def cargo(*arguments, env=(), **options):
    ours = {"SDKBIND": SDKBIND, "CARGO_TARGET_DIR": WORK / "target", "CARGO_PROFILE_DEV_DEBUG": 0}
    return run("cargo", *arguments, env={**ours, **dict(env)}, **options)


def fetch(crate):
    """Copies a crate's published sources, with sdkbind in bindgen's place."""
    name, version = crate.split("@")
    folder = WORK / crate
    if folder.exists():
        return folder
    manifest = WORK / "fetch" / name / "Cargo.toml"
    write(manifest.with_name("lib.rs"))
    write(
        manifest,
        f"""
        package = {{ name = "fetch", edition = "2021" }}
        lib.path = "lib.rs"
        dependencies.{name} = {{ version = "={version}", default-features = false }}
        [workspace]
        """,
    )
    found = json.loads(cargo("metadata", "--format-version=1", "--manifest-path", manifest).stdout)
    source = next(it["manifest_path"] for it in found["packages"] if it["name"] == name)
    shutil.copytree(Path(source).parent, folder)
    swapped = re.sub(
        r"(dependencies\.bindgen\]\n)version = .*",
        rf'\1package = "sdkbind"\npath = "{ROOT}/packages/rust"',
        (folder / "Cargo.toml").read_text(),
    )
    write(folder / "Cargo.toml", swapped + "\n[workspace]\n")
    return folder


def assert_runs_on_sdkbind(folder, *arguments):
    packages = cargo("tree", "--prefix=none", "--edges=normal,build", *arguments, cwd=folder).stdout
    assert re.search(r"^sdkbind ", packages, re.MULTILINE)
    assert not re.search(r"^bindgen ", packages, re.MULTILINE)


@pytest.mark.parametrize("name", CASES)
def test_the_crate_passes_its_tests(name):
    case = CASES[name]
    sys_folder, folder = fetch(case.sys_crate), fetch(case.tested)
    patch = [f'--config=patch.crates-io.{name}.path="{sys_folder}"'] * (folder != sys_folder)
    features = re.search(r"(--no-default-features )?--features \S+", case.arguments)[0].split()
    assert_runs_on_sdkbind(folder, *patch, *features)
    output = cargo("test", *patch, *case.arguments.split(), cwd=folder).stdout
    passed = sum(map(int, re.findall(r"test result: ok\. (\d+) passed", output)))
    print(f"{case.tested}: {passed} tests passed")
    assert passed >= case.fewest_tests


def test_a_build_script_can_parse_the_bindings():
    """With this feature, libsqlite3-sys looks for a struct at the top level of the file."""
    folder = fetch(CASES["libsqlite3-sys"].sys_crate)
    features = "--features=buildtime_bindgen,loadable_extension"
    assert_runs_on_sdkbind(folder, features)
    cargo("check", features, cwd=folder)


def test_pq_sys_calls_its_library():
    """It has no test that runs with this feature, and its wrappers' tests need a server."""
    folder = WORK / "pq-user"
    write(
        folder / "Cargo.toml",
        f"""
        package = {{ name = "pq-user", edition = "2021" }}
        dependencies.pq-sys = {{ path = "{fetch("pq-sys@0.7.10")}", features = ["buildtime_bindgen"] }}
        """,
    )
    write(
        folder / "src/main.rs",
        """fn main() { unsafe {
            let connection = pq_sys::PQconnectdb(c"no_such_option=1".as_ptr());
            assert_eq!(pq_sys::PQstatus(connection), pq_sys::ConnStatusType::CONNECTION_BAD);
            print!("{}", pq_sys::PQlibVersion() / 10000);
        } }""",
    )
    assert_runs_on_sdkbind(folder)
    # Its build script leaves the include path to its user.
    env = {"BINDGEN_EXTRA_CLANG_ARGS": run("pkg-config", "--cflags", "libpq").stdout}
    printed = cargo("run", env=env, cwd=folder).stdout
    assert printed == run("pkg-config", "--modversion", "libpq").stdout.split(".")[0]
