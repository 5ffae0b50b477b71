"""A bundle that fails changes nothing, and none writes into an SDK."""

import os
import resource
import shutil
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest

from support.bundling import (
    bundle,
    dll,
    dylib,
    elf_library,
    elf_program,
    loaded,
    names,
    refused,
    snapshot,
)
from support.tools import SDKBIND, run, write

INTO = ("pkg/app", "--into", "pkg/libs")
BOTH = {"pkg/libs/liba.so", "pkg/libs/libb.so"}


@pytest.fixture
def app():
    b = elf_library("sdk/libb.so", value=20, source="char ballast[1 << 20] = {1};")
    return elf_program("pkg/app", elf_library("sdk/liba.so", b, rpaths=["sdk"]), rpaths=["sdk"])


def with_patchelf(script):
    """An environment whose patchelf is a shell script, in which $file is the file to edit."""
    write("bin/patchelf", f"#!/bin/sh\nfor file; do :; done\n{script}\n").chmod(0o755)
    return {"PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"}


def test_every_missing_library_is_reported():
    elf_program("pkg/app", elf_library("sdk/liba.so"), elf_library("sdk/libb.so"))
    errors = refused(*INTO)
    assert "cannot find 'liba.so'" in errors
    assert "cannot find 'libb.so'" in errors


def test_two_libraries_of_one_name():
    elf_program("pkg/app", elf_library("one/liba.so"), rpaths=["one"])
    elf_program("pkg/tool", elf_library("two/liba.so", value=2), rpaths=["two"])
    errors = refused("pkg/tool", *INTO)
    assert "two different libraries are named 'liba.so'" in errors
    assert "one/liba.so, for pkg/app" in errors
    assert "two/liba.so, for pkg/tool" in errors

    bundle(*INTO)
    assert "is there already" in refused("pkg/tool", "--into", "pkg/libs")
    shutil.copy("one/liba.so", "two/liba.so")
    bundle("pkg/tool", *INTO)
    assert loaded("pkg/tool") == (1, {"pkg/libs/liba.so"})


def test_a_stripped_copy_is_still_the_same_library(app):
    bundle(*INTO)
    run("strip", "pkg/libs/libb.so")
    elf_program("pkg/app", "sdk/liba.so", rpaths=["sdk"])
    bundle(*INTO)
    assert loaded("pkg/app") == (21, BOTH)


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_a_missing_tool(app, flags):
    assert "patchelf is not on PATH" in refused(*INTO, *flags, env={"PATH": "/nowhere"})


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'out of cheese'; exit 1", "out of cheese"),
        ("kill -9 $$", "did not finish"),
        ("exit 0", "went wrong"),
        ('truncate -s 900 "$file"', "cut short"),
        ('case $file in *liba.so) exit 1;; esac; exec /usr/bin/patchelf "$@"', "liba.so"),
    ],
)
def test_a_tool_that_fails_or_lies(app, script, message):
    assert message in refused(*INTO, env=with_patchelf(script))


def test_a_tool_that_misaligns_a_segment(app):
    headers = run("readelf", "--program-headers", "--wide", "sdk/liba.so").stdout
    assert headers.split("Align\n")[1].splitlines()[1].split()[0] == "LOAD"
    # The second program header starts at 120, and its address 16 bytes later.
    damage = "printf '\\010' | dd of=$file bs=1 seek=136 conv=notrunc"
    script = f'/usr/bin/patchelf "$@"; case $file in *liba.so) {damage};; esac'
    assert "misaligned" in refused(*INTO, env=with_patchelf(script))


def test_a_full_disk(app):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 19, 1 << 19))

    errors = refused("pkg/app", "--into", "pkg/new/libs", preexec_fn=limit)
    assert "cannot write" in errors
    assert "libb.so': File too large" in errors


@pytest.mark.parametrize("path", ["/dev/full", "pkg/app", "pkg/libs/libb.so", "sdk/liba.so"])
def test_a_manifest_that_cannot_be_written_undoes_the_bundle(app, path):
    assert f"cannot write '{path}'" in refused(*INTO, "--manifest", path)


def test_a_folder_in_a_copys_place(app):
    write("pkg/libs/libb.so/precious")
    assert "not a file" in refused(*INTO)


def test_an_interruption_leaves_nothing_behind(app, tmp_path_factory):
    started = tmp_path_factory.mktemp("signal") / "started"
    env = with_patchelf(
        f'case $file in *liba.so) touch "{started}"; exec sleep 1;; esac; /usr/bin/patchelf "$@"'
    )
    before = snapshot()
    with subprocess.Popen([SDKBIND, "bundle", *INTO], env=env) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert snapshot() == before


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_links_into_the_sdk_are_replaced_not_written_through(app, link):
    app.rename("sdk/app")
    Path("pkg/libs").mkdir()
    for name in ("app", "libs/liba.so", "libs/libb.so"):
        link(Path("sdk", Path(name).name).absolute(), f"pkg/{name}")
    sdk = snapshot("sdk")
    bundle(*INTO)
    assert snapshot("sdk") == sdk
    shutil.rmtree("sdk")
    assert loaded("pkg/app") == (21, BOTH)


@pytest.mark.parametrize("into", ["pkg/libs", "pkg/libs/", "pkg/libs/deeper"])
def test_a_folder_that_is_a_link_into_the_sdk_is_refused(app, into):
    Path("pkg/libs").symlink_to("../sdk")
    assert "it is a link out of the bundle" in refused("pkg/app", "--into", into)


def test_a_binary_behind_a_link_into_the_sdk_is_refused(app):
    Path("pkg/vendor").symlink_to("../sdk")
    assert "it is a link out of the bundle" in refused("pkg/vendor/liba.so", *INTO)


def test_a_dangling_link_is_not_taken_for_a_new_folder(app):
    Path("pkg/libs").symlink_to("../sdk/gone")
    assert "it is a link out of the bundle" in refused(*INTO)


def test_links_inside_the_package_or_above_it_survive(app):
    Path("pkg/current").symlink_to("app")
    Path("alias").symlink_to("pkg")
    bundle("alias/current", "--into", "alias/libs")
    assert Path("pkg/current").is_symlink()
    assert loaded("pkg/current") == (21, BOTH)


def test_a_soname_cannot_lead_out_of_the_folder():
    elf_program("pkg/app", elf_library("sdk/liba.so"), rpaths=["sdk"])
    elf_library("sdk/liba.so", soname="../../liba.so")
    bundle(*INTO)
    assert not Path("liba.so").exists()
    assert loaded("pkg/app") == (1, {"pkg/libs/liba.so"})


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--into libs", 2, "needs a program or a shared library"),
        ("pkg/app", 2, "needs --into"),
        ("pkg/app --into sdk/liba.so", 2, "is a file"),
        ("pkg/app --into pkg/a:b", 1, "cannot be an rpath"),
        ("pkg/app --into libs --search typo", 1, "'typo' is not a folder"),
        ("pkg/app --into libs --only (", 2, "bad regex"),
        ("pkg/app --into libs --root sdk", 2, "needs --sdk"),
        ("pkg/app typo --into libs", 1, "'typo': No such file"),
        ("pkg --into libs", 1, "it is a folder"),
    ],
)
def test_wrong_command_lines(app, arguments, status, message):
    assert message in refused(*arguments.split(), status=status)


@pytest.mark.parametrize("make", [elf_library, dylib, dll])
def test_damaged_binaries_are_refused(make):
    whole = make("whole.dll").read_bytes()
    paths = [write(f"cut{size}", whole[:size]) for size in (0, 3, 17, 70, 200, 500, 1100)]
    errors = refused(*paths, "--into", "libs")
    assert [f"cannot read '{path}'" in errors for path in paths] == [True] * len(paths)


def test_files_that_are_not_linked_binaries_are_refused():
    run("gcc", "-c", "-xc", "-", "-o", "unit.o", input="int x;")
    write("Main.class", struct.pack(">IHH", 0xCAFEBABE, 0, 61) + bytes(2000))
    errors = refused("unit.o", "Main.class", "--into", "libs")
    assert "'unit.o': it is neither a program" in errors
    assert "'Main.class': it is not an" in errors


def test_memory_does_not_grow_with_a_librarys_size():
    def peak_kilobytes(size):
        elf_program("pkg/app", elf_library("sdk/liba.so"), rpaths=["sdk"])
        os.truncate("sdk/liba.so", size)
        shutil.rmtree("pkg/libs", ignore_errors=True)
        peak = run("/usr/bin/time", "--format=%M", SDKBIND, "bundle", *INTO).stderr
        assert Path("pkg/libs/liba.so").stat().st_size == size
        return int(peak)

    assert peak_kilobytes(64 << 20) < peak_kilobytes(1 << 20) + 4096
    shutil.rmtree("pkg")


@pytest.mark.parametrize("size", [0, 40, 3000])
def test_a_damaged_library_is_no_reason_to_take_another(size):
    library = elf_library("sdk/liba.so")
    elf_program("pkg/app", library, rpaths=["sdk"])
    elf_library("other/liba.so", value=2)
    library.write_bytes(library.read_bytes()[:size])
    assert "cannot read" in refused(*INTO, "--search", "other")


def test_a_damaged_part_is_no_reason_to_take_another():
    elf_program("pkg/app", elf_library("sdk/libnvrtc.so.13"), rpaths=["sdk"])
    write("sdk/libnvrtc-builtins.so.13.0", "cut short")
    elf_library("other/libnvrtc-builtins.so.13.0")
    assert "libnvrtc-builtins.so.13.0', which" in refused(*INTO, "--search", "other")


@pytest.mark.parametrize("stack", ["execstack", "noexecstack"])
def test_an_executable_stack_gets_a_warning(stack):
    elf_program("pkg/app", elf_library("sdk/liba.so", flags=[f"-Wl,-z,{stack}"]), rpaths=["sdk"])
    assert ("liba.so' asks for an executable stack" in bundle(*INTO).stderr) == (
        stack == "execstack"
    )


def test_a_rerun_clears_what_a_killed_run_left(app):
    shutil.copytree("pkg", "clean")
    bundle("clean/app", "--into", "clean/libs")
    write("bin/patchelf", "#!/bin/sh\nkill -KILL $PPID").chmod(0o755)
    bundle(*INTO, env={"PATH": "bin"}, status=-9)
    (scratch,) = Path("pkg").glob(".sdkbind-*")
    # As if it had been killed between moving the old file away and the new one in.
    Path("pkg/app").rename(scratch / "app~")
    others = [".sdkbind-config", f".sdkbind-{os.getpid()}-abcdef"]
    for name in others:
        write(f"pkg/{name}/app")
    bundle(*INTO)
    assert names("pkg") == sorted([*others, *names("clean")])
    assert names("pkg/libs") == names("clean/libs")
    assert Path("pkg/app").read_bytes() == Path("clean/app").read_bytes()
