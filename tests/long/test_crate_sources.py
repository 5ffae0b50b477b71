"""With no sdkbind installed, the crate builds the one that it carries, wherever it came from."""

import shutil
import tarfile

import pytest

from support.tools import ROOT, run, write


def clone(folder):
    """A repository of the working tree as it is, without what git ignores."""
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", "-z", cwd=ROOT)
    for name in filter(None, listed.stdout.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", *identity, "commit", "--quiet", "--message=All", cwd=folder)
    return folder


def from_git(repository):
    return f'git = "file://{repository}"'


def from_package(repository):
    run("cargo", "package", cwd=repository / "packages/rust")
    (archive,) = repository.glob("packages/rust/target/package/*.crate")
    unpacked = repository.with_name("un packed")
    with tarfile.open(archive) as contents:
        contents.extractall(unpacked)
    shutil.rmtree(repository)
    return f'path = "{next(unpacked.iterdir())}"'


@pytest.mark.parametrize("source", [from_git, from_package])
def test_the_crate_builds_the_program(source, tmp_path):
    assert not shutil.which("sdkbind"), "this test needs a PATH with no sdkbind on it"
    project = tmp_path / "my crate"
    write(
        project / "Cargo.toml",
        f"""
        package = {{ name = "subject", edition = "2021" }}
        build-dependencies.sdkbind = {{ {source(clone(tmp_path / "repository"))} }}
        """,
    )
    write(project / "input.h", "#define ANSWER (6 * 7)")
    write(
        project / "build.rs",
        """fn main() {
            let watcher = Box::new(sdkbind::CargoCallbacks::new());
            let bindings = sdkbind::builder().header("input.h").parse_callbacks(watcher).generate();
            bindings.unwrap().write_to_file(std::env::var("OUT_DIR").unwrap() + "/b.rs").unwrap();
        }""",
    )
    write(
        project / "src/main.rs",
        """include!(concat!(env!("OUT_DIR"), "/b.rs")); fn main() { print!("{ANSWER}"); }""",
    )
    options = {"cwd": project, "env": {"SDKBIND": "", "CARGO_HOME": tmp_path / "cargo"}}
    assert run("cargo", "run", **options).stdout == "42"
    assert "Compiling" not in run("cargo", "build", **options).stderr

    (program,) = project.glob("target/debug/build/*/out/sdkbind-tool/build/sdkbind")
    built_at = program.stat().st_mtime_ns
    write(project / "input.h", "#define ANSWER 43")
    assert run("cargo", "run", **options).stdout == "43"
    assert program.stat().st_mtime_ns == built_at
