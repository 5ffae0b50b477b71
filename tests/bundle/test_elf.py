"""Bundles real programs, runs them, and checks which files they mapped."""

import json
import os
import shutil
from pathlib import Path

import pytest

from support.bundling import (
    bundle,
    changes_nothing,
    dynamic,
    elf_library,
    elf_program,
    loaded,
    loaded_plainly,
    manifest,
    names,
    plain,
    refused,
    snapshot,
)
from support.tools import run, write

BOTH = {"pkg/libs/liba.so.1", "pkg/libs/libb.so.2"}
INTO = ("pkg/app", "--into", "pkg/libs")


@pytest.fixture
def app():
    """pkg/app needs liba, which needs libb. The SDK names both by a chain of links."""
    b = elf_library("sdk/deep/libb.so.2.0.1", value=20, soname="libb.so.2")
    Path("sdk/deep/libb.so.2").symlink_to(b.name)
    a = elf_library("sdk/lib/liba.so.1.4", b, soname="liba.so.1", rpaths=["sdk/deep"])
    Path("sdk/lib/liba.so.1").symlink_to(a.name)
    return elf_program("pkg/app", a, rpaths=["sdk/lib"])


def test_a_moved_bundle_loads_its_own_copies_after_the_sdk_is_gone(app):
    sdk = snapshot("sdk")
    app.chmod(0o550)
    lines = bundle(*INTO).stdout.splitlines()
    assert snapshot("sdk") == sdk
    assert app.stat().st_mode & 0o777 == 0o550
    size = Path("sdk/deep/libb.so.2").stat().st_size
    assert lines[2].split()[:4] == ["copy", "libb.so.2", f"{size / 1000:.1f}", "kB"]
    assert names("pkg") == ["app", "libs"]
    assert names("pkg/libs") == ["liba.so.1", "libb.so.2"]

    shutil.rmtree("sdk")
    os.rename("pkg", "moved é")
    assert loaded("moved é/app") == (21, {"moved é/libs/liba.so.1", "moved é/libs/libb.so.2"})


@pytest.mark.parametrize("rpath", ["sdk", "$ORIGIN"])
def test_ld_library_path_cannot_mix_in_another_installation(rpath):
    b = elf_library("sdk/libb.so.2", value=20)
    elf_program("pkg/app", elf_library("sdk/liba.so.1", b, rpaths=[rpath]), rpaths=["sdk"])
    elf_library("other/liba.so.1", value=300)
    elf_library("other/libb.so.2", value=4000)
    bundle(*INTO)
    assert loaded("pkg/app", env={"LD_LIBRARY_PATH": "other"}) == (21, BOTH)


def test_a_second_run_changes_nothing_even_without_the_sdk(app):
    arguments = (*INTO, "--manifest", "pkg/bundle.json")
    bundle(*arguments, "--search", "sdk/lib")
    changes_nothing(*arguments, "--search", "sdk/lib")
    shutil.rmtree("sdk")
    changes_nothing(*arguments, env={"PATH": "/nowhere"})


@pytest.mark.parametrize("tags", ["--enable-new-dtags", "--disable-new-dtags"])
def test_relative_rpaths_stay_and_build_time_ones_go(tags):
    a = elf_library("sdk/liba.so")
    flags = [f"-Wl,{tags}", "-Wl,-rpath,build/lib"]
    elf_program(
        "pkg/bin/app", a, rpaths=["$ORIGIN/plugins", "sdk", "${ORIGIN}/../libs/"], flags=flags
    )
    bundle("pkg/bin/app", "--into", "pkg/libs")
    assert dynamic("pkg/bin/app", "RPATH") == ["${ORIGIN}/../libs/:$ORIGIN/plugins"]
    assert dynamic("pkg/bin/app", "RUNPATH") == []
    assert loaded("pkg/bin/app") == (1, {"pkg/libs/liba.so"})


def test_a_binary_with_only_system_needs_loses_its_build_time_rpath():
    elf_program("pkg/app", rpaths=["sdk"], flags=["-Wl,--no-as-needed", "-lm", "-lstdc++"])
    external = manifest(*INTO)["external"]
    assert {"name": "libstdc++.so.6", "reason": "system"} in external
    assert names("pkg") == ["app"]
    assert dynamic("pkg/app", "R(?:UN)?PATH") == []


@pytest.mark.parametrize("name", ["cuda_lib", "libx.so"])
def test_a_name_that_ends_the_old_rpath_survives(name):
    """The linker stores the two once, and patchelf would write over both."""
    library = elf_library("sdk/libx.so" if name == "libx.so" else f"sdk/lib{name}.so")
    elf_program("pkg/app", library, rpaths=["sdk", f"other/{name}"])
    assert Path("pkg/app").read_bytes()[:4096].count(f"{name}\0".encode()) == 1
    bundle(*INTO)
    assert loaded("pkg/app") == (1, {f"pkg/libs/{library.name}"})


def test_the_old_rpaths_text_is_gone(app):
    bundle(*INTO)
    assert str(Path.cwd()).encode() not in app.read_bytes()


def test_a_static_program_is_left_alone():
    elf_program("pkg/app", flags=["-static"])
    changes_nothing(*INTO)


def test_a_library_that_only_the_loaders_own_folders_hold_is_copied():
    elf_program("pkg/app", flags=["-Wl,--no-as-needed", "-lcjson"])
    bundle(*INTO)
    assert loaded("pkg/app") == (0, {"pkg/libs/libcjson.so.1"})


def test_a_library_linked_by_path_is_renamed_and_keeps_its_symbol_versions():
    write("versions", "V1 { global: a; };")
    flags = ["-Wl,--version-script=versions"]
    elf_program("pkg/app", elf_library("sdk/liba.so", soname=None, flags=flags).absolute())
    bundle(*INTO)
    shutil.rmtree("sdk")
    assert loaded("pkg/app") == (1, {"pkg/libs/liba.so"})


def test_a_copy_is_named_by_its_soname_not_by_the_name_it_was_found_under():
    elf_program("pkg/app", elf_library("sdk/liba.so"), rpaths=["sdk"])
    elf_library("sdk/liba.so", soname="liba.so.7")
    bundle(*INTO)
    assert loaded("pkg/app") == (1, {"pkg/libs/liba.so.7"})


def test_libraries_that_need_each_other():
    a = elf_library("sdk/liba.so")
    b = elf_library("sdk/libb.so", value=20, flags=["-Wl,--no-as-needed", a], rpaths=["sdk"])
    elf_library("sdk/liba.so", b, rpaths=["sdk"])
    elf_program("pkg/app", a, rpaths=["sdk"])
    bundle(*INTO)
    assert loaded("pkg/app") == (21, {"pkg/libs/liba.so", "pkg/libs/libb.so"})


def test_binaries_share_the_copies_and_load_each_other_where_they_are(app):
    own = elf_library("pkg/own/libown.so", "sdk/lib/liba.so.1", value=300, rpaths=["sdk/lib"])
    elf_program("pkg/bin/tool", own, rpaths=["pkg/own"])
    bundle("pkg/bin/tool", own, *INTO)
    shutil.rmtree("sdk")
    assert loaded_plainly("pkg/bin/tool") == (321, {*BOTH, "pkg/own/libown.so"})
    assert len(names("pkg/libs")) == len(BOTH)
    assert loaded_plainly("pkg/app") == (21, BOTH)


@pytest.mark.parametrize("order", [1, -1])
def test_a_relinked_binary_joins_an_existing_bundle(app, order):
    bundle(*INTO)
    copies = snapshot("pkg/libs")
    elf_program("pkg/tool", "sdk/lib/liba.so.1", rpaths=["sdk/lib"])
    bundle(*["pkg/app", "pkg/tool"][::order], "--into", "pkg/libs")
    assert snapshot("pkg/libs") == copies
    assert loaded("pkg/tool") == (21, BOTH)


@pytest.mark.parametrize("is_relinked", [True, False])
def test_an_updated_library_replaces_its_copy(is_relinked):
    elf_program("pkg/app", elf_library("sdk/liba.so"), rpaths=["sdk"])
    bundle(*INTO)
    a = elf_library("sdk/liba.so", value=2)
    if is_relinked:
        elf_program("pkg/app", a, rpaths=["$ORIGIN/libs", "sdk"])
    assert "is newer than" in bundle(*INTO, *([] if is_relinked else ["--search", "sdk"])).stderr
    assert loaded("pkg/app") == (2, {"pkg/libs/liba.so"})


def test_an_older_library_does_not_silently_lose_to_the_copy():
    elf_program("pkg/app", elf_library("sdk/liba.so"))
    elf_library("older/liba.so", value=2)
    bundle(*INTO, "--search", "sdk")
    assert changes_nothing(*INTO, "--search", "sdk").stderr == ""
    assert "'older/liba.so' is different" in changes_nothing(*INTO, "--search", "older").stderr


def test_a_projects_own_libutil_is_not_taken_for_the_systems():
    elf_program("pkg/app", elf_library("sdk/libutil.so"), rpaths=["sdk"])
    bundle(*INTO)
    assert loaded("pkg/app") == (1, {"pkg/libs/libutil.so"})


def test_search_serves_only_where_no_rpath_does_and_passes_over_what_cannot_load():
    a, b = elf_library("sdk/liba.so"), elf_library("extra/libb.so", value=20)
    elf_program("pkg/app", a, b, rpaths=["sdk"])
    elf_library("extra/liba.so", value=300)
    elf_library("lib/stubs/libb.so", value=4000)
    write("script/libb.so", "INPUT(libb.so.1)")
    Path("arm").mkdir()
    link = "clang -target aarch64-linux-gnu -shared -nostdlib --ld-path=/usr/bin/ld.lld-19 -xc -"
    run(*link.split(), "-o", "arm/libb.so", input="int b;")

    useless = ("--search", "lib/stubs", "--search", "script", "--search", "arm")
    errors = refused(*INTO, *useless)
    assert "cannot find 'libb.so', which 'pkg/app' needs" in errors
    for reason in ("is a stub", "not an ELF", "is for aarch64, not", "--search"):
        assert reason in errors
    bundle(*INTO, *useless, "--search", "extra")
    assert loaded("pkg/app") == (21, {"pkg/libs/liba.so", "pkg/libs/libb.so"})


@pytest.mark.parametrize("target", ["i386", "powerpc64", "aarch64"])
def test_other_word_sizes_and_byte_orders(target):
    link = f"clang -target {target}-linux-gnu -shared -nostdlib --ld-path=/usr/bin/ld.lld-19"
    Path("sdk").mkdir()
    run(*link.split(), "-xc", "-", "-Wl,-soname,liba.so", "-o", "sdk/liba.so", input="int a;")
    run(*link.split(), "sdk/liba.so", f"-Wl,-rpath,{Path.cwd()}/sdk", "-o", "ext.so")
    bundle("ext.so", "--into", "libs")
    (name,) = names("libs")
    assert plain(name) == "liba.so"
    assert dynamic("ext.so", "NEEDED") == dynamic(f"libs/{name}", "SONAME") == [name]
    assert dynamic("ext.so", "RPATH") == ["$ORIGIN/libs"]


@pytest.mark.parametrize("pattern", ["libb", "libb.so", r"libb\.so\.2", ".*b"])
def test_exclude_needs_no_version(app, pattern):
    assert {"name": "libb.so.2", "reason": "excluded"} in manifest(*INTO, "--exclude", pattern)[
        "external"
    ]
    assert names("pkg/libs") == ["liba.so.1"]


def test_an_exclude_that_matches_nothing_is_reported(app):
    assert "--exclude 'b' matches nothing" in bundle(*INTO, "--exclude", "b").stderr


def test_only_touches_one_library_and_the_rpaths_that_nothing_else_needs():
    a, b = elf_library("one/liba.so"), elf_library("two/libb.so", value=20)
    elf_library("two/liba.so", value=300)
    elf_program("pkg/app", a, b, rpaths=["one", "two", "unused"])
    elf_program("pkg/other", b, rpaths=["two"])
    other = Path("pkg/other").read_bytes()
    bundle("pkg/other", *INTO, "--only", "liba")
    assert loaded("pkg/app") == (21, {"pkg/libs/liba.so", "two/libb.so"})
    assert dynamic("pkg/app", "RPATH") == [f"$ORIGIN/libs:{Path.cwd()}/two:{Path.cwd()}/unused"]
    assert Path("pkg/other").read_bytes() == other
    changes_nothing("pkg/other", *INTO, "--only", "liba")


def test_only_refuses_to_part_a_library_from_one_that_it_finds_beside_itself():
    a = elf_library("sdk/liba.so", elf_library("sdk/libb.so"), rpaths=["$ORIGIN"])
    elf_program("pkg/app", a, rpaths=["sdk"])
    assert "would not find" in refused(*INTO, "--only", "liba")


def test_a_private_runtime_that_is_left_behind_is_reported():
    elf_program("pkg/app", elf_library("conda/libz.so.1"), rpaths=["conda"])
    assert "will load the system's 'libz.so.1'" in bundle(*INTO).stderr


def test_the_manifest_and_the_dry_run(app):
    planned = json.loads(changes_nothing(*INTO, "--dry-run", "--manifest", "-").stdout)
    bundle(*INTO, "--manifest", "bundle.json")
    made, here = json.loads(Path("bundle.json").read_text()), Path.cwd()
    assert made["binaries"] == planned["binaries"]
    assert made["binaries"] == [
        {"path": f"{here}/pkg/app", "format": "elf", "rpaths": ["$ORIGIN/libs"]}
    ]
    assert made["libraries"] == [
        {
            "name": name,
            "path": f"{here}/pkg/libs/{name}",
            "source": f"{here}/sdk/{folder}/{name}",
            "size": Path("pkg/libs", name).stat().st_size,
        }
        for folder, name in [("lib", "liba.so.1"), ("deep", "libb.so.2")]
    ]
    assert [entry["path"] for entry in planned["libraries"]] == [
        entry["path"] for entry in made["libraries"]
    ]
    assert made["external"] == [{"name": "libc.so.6", "reason": "system"}]


def test_nothing_is_run():
    source = (
        '#include <fcntl.h>\n__attribute__((constructor)) void mark(void) { creat("ran", 0600); }'
    )
    elf_program("pkg/app", elf_library("sdk/liba.so", source=source), rpaths=["sdk"])
    bundle(*INTO)
    assert not Path("ran").exists()
    loaded("pkg/app")
    assert Path("ran").exists()


@pytest.mark.parametrize("program_tags", ["--enable-new-dtags", "--disable-new-dtags"])
@pytest.mark.parametrize("library_rpaths", [[], ["elsewhere"]])
def test_the_copy_is_of_the_library_that_the_loader_took(program_tags, library_rpaths):
    elf_library("beside/libb.so", value=10)
    b = elf_library("system/libb.so", value=20)
    a = elf_library("sdk/liba.so", b, rpaths=library_rpaths, flags=["-Wl,--enable-new-dtags"])
    app = elf_program("pkg/app", a, rpaths=["sdk", "beside"], flags=[f"-Wl,{program_tags}"])
    env = {"LD_LIBRARY_PATH": "system"}
    before, _ = loaded(app, env=env)
    bundle(*INTO, env=env)
    assert loaded(app) == (before, {"pkg/libs/liba.so", "pkg/libs/libb.so"})


def test_a_programs_runpath_is_the_last_resort_for_its_libraries():
    a = elf_library("sdk/liba.so", elf_library("other/libb.so", value=20))
    app = elf_program("pkg/app", a, rpaths=["sdk", "other"], flags=["-Wl,--enable-new-dtags"])
    bundle(*INTO)
    assert loaded(app) == (21, {"pkg/libs/liba.so", "pkg/libs/libb.so"})


@pytest.mark.parametrize("kind", ["filter", "auxiliary"])
def test_a_filter_comes_with_the_library_that_it_stands_for(kind):
    elf_library("sdk/libreal.so", source="int a(void) { return 5; }")
    a = elf_library("sdk/liba.so", rpaths=["sdk"], flags=[f"-Wl,--{kind}=libreal.so"])
    app = elf_program("pkg/app", a, rpaths=["sdk"])
    bundle(*INTO)
    shutil.rmtree("sdk")
    assert loaded(app) == (5, {"pkg/libs/liba.so", "pkg/libs/libreal.so"})


def test_a_second_run_may_name_the_libraries_folder_as_a_pattern_does(app):
    bundle(*INTO)
    changes_nothing("pkg/libs", *INTO)
    assert "it is a folder" in refused("pkg/libs", "--into", "pkg/libs")


def test_one_file_under_two_names_is_copied_once():
    b = elf_library("sdk/libb.so.1", value=20, soname=False)
    Path("sdk/libb.so").symlink_to(b.name)
    a = elf_library("sdk/liba.so", Path("sdk/libb.so").absolute())
    app = elf_program("pkg/app", a, b.absolute(), rpaths=["sdk"])
    total, files = loaded(app)
    bundle(*INTO)
    assert loaded(app) == (total, {file.replace("sdk", "pkg/libs") for file in files})
    changes_nothing(*INTO)


def test_a_named_library_serves_without_the_link_that_has_its_soname():
    a = elf_library("pkg/lib/liba.so.1.2", soname="liba.so.1")
    app = elf_program("pkg/app", a)
    bundle(a, *INTO)
    assert loaded(app) == (1, {str(a)})
    changes_nothing(a, *INTO)


@pytest.mark.parametrize("folder", ["pkg/libs", "pkg/plugins"])
def test_dlopen_still_finds_a_named_library(folder):
    plugin = write(f"{folder}/libp.so", elf_library("build/libp.so").read_bytes())
    source = '#include <dlfcn.h>\nint main(void) { return !dlopen("libp.so", RTLD_NOW); }'
    run("gcc", "-xc", "-", "-o", "pkg/app", f"-Wl,-rpath,{Path.cwd()}/build", input=source)
    bundle(plugin, *INTO)
    shutil.rmtree("build")
    run("pkg/app")
    changes_nothing(plugin, *INTO)
