"""Installs sdkbind outside the checkout in each way that is offered, and uses the result."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, ROOT, check_rust, run, write

# Three of these compile the sources.
QUICK = {"CFLAGS": "-O0"}
MAKE = ["make", "--silent", f"--jobs={os.cpu_count()}"]


@pytest.fixture(autouse=True)
def _work_in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SDKBIND", raising=False)
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    run(*MAKE, "dist", f"BUILD={folder}", cwd=ROOT)
    (tarball,) = folder.glob("sdkbind-*.tar.gz")
    run("tar", "-xf", tarball, cwd=folder)
    return folder / tarball.name.removesuffix(".tar.gz")


def new_environment(folder):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return Path(folder).resolve()


def pip(environment, *arguments):
    python = environment / "bin/python"
    run(sys.executable, "-m", "pip", "--python", python, *arguments, env=QUICK)


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def check_installation(prefix):
    """Generates both SDKs' bindings with the program on PATH, and again through CMake."""
    env = {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "CUDA_PATH": CUDA_WHEELS}
    assert shutil.which("sdkbind", path=env["PATH"]) == f"{prefix}/bin/sdkbind"
    for sdk in ["cuda", "hip"]:
        run("sdkbind", "--sdk", sdk, "-o", f"{sdk}.rs", env=env)
        assert f"pub fn {sdk}Malloc(" in Path(f"{sdk}.rs").read_text()
        check_rust(f"{sdk}.rs")

    version = run("sdkbind", "--version", env=env).stdout.split()[1]
    write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.21)
        project(user NONE)
        find_package(sdkbind {version} EXACT REQUIRED)
        sdkbind_generate(cuda SDK cuda OUTPUTS cuda.rs)
        """,
    )
    run("cmake", "-B", "out", env=env)
    run("cmake", "--build", "out", env=env)
    assert f"={prefix}/bin/sdkbind\n" in Path("out/CMakeCache.txt").read_text()
    assert Path("out/cuda.rs").read_text() == Path("cuda.rs").read_text()


def check_libraries_are_its_own(prefix):
    loaded = re.findall(r"(\S+) => (.+) \(", run("ldd", prefix / "bin/sdkbind").stdout)
    from_inside = {name for name, path in loaded if prefix in Path(path).parents}
    assert from_inside == {"libcjson.so.1", "libpcre2-8.so.0"}


def check_python_package(environment):
    check_installation(environment)
    script = "import sdkbind; print(sdkbind.generate(sdk=sdkbind.find('hip')), end='')"
    assert run(environment / "bin/python", "-c", script).stdout == Path("hip.rs").read_text()
    assert list(environment.glob("lib/*/site-packages/sdkbind/py.typed"))
    check_libraries_are_its_own(environment)


def test_the_tarball(sources, tmp_path):
    prefix = tmp_path / "a prefix"
    write(prefix / "bin/other")
    run(*MAKE, "install", f"PREFIX={prefix}", cwd=sources, env=QUICK)
    check_installation(prefix)
    assert {
        "share/man/man1/sdkbind.1",
        "share/bash-completion/completions/sdkbind",
        "share/zsh/site-functions/_sdkbind",
    } < set(files_under(prefix))

    run(*MAKE, "uninstall", f"PREFIX={prefix}", cwd=sources)
    assert files_under(prefix) == ["bin/other"]


def test_the_debian_package(sources, tmp_path):
    run(*MAKE, "deb", cwd=sources, env=QUICK)
    (package,) = sources.glob("build/sdkbind_*.deb")
    needs = run("dpkg-deb", "--field", package, "Depends").stdout
    assert {"libcjson1", "libpcre2-8-0", "libclang-dev"} < set(needs.split())
    run("apt-get", "install", "--simulate", "--no-install-recommends", package)
    run("dpkg-deb", "--extract", package, "root")
    check_installation(tmp_path / "root/usr")


def test_the_wheel(sources):
    environment = new_environment("an environment")
    pip(environment, "wheel", "--no-deps", sources / "packages/python")
    (wheel,) = Path().glob("sdkbind-*-py3-none-linux_*.whl")
    pip(environment, "install", wheel)
    check_python_package(environment)

    pip(environment, "install", "--no-deps", "--target=elsewhere", wheel)
    check_libraries_are_its_own(Path("elsewhere").resolve())

    pip(environment, "uninstall", "--yes", "sdkbind")
    assert [name for name in files_under(environment) if "sdkbind" in name] == []


def test_a_git_url():
    environment = new_environment("environment")
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).stdout.strip()
    pip(environment, "install", f"git+{ROOT.as_uri()}@{commit}#subdirectory=packages/python")
    check_python_package(environment)
