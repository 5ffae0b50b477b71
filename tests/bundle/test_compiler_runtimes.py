"""A libstdc++ or libgcc is bundled when the system's will not do."""

import shutil

import pytest

from support.bundling import bundle, changes_nothing, elf_library, elf_program, loaded, names
from support.tools import run, shared_library, write

INTO = ("pkg/app", "--into", "pkg/libs")


def runtime(name, version):
    """One that has `newer` in the given version, and `older` in one that every system has."""
    old = "GLIBCXX_3.4" if "stdc" in name else "GCC_3.0"
    write("versions", f"{old} {{ global: older; }}; {version} {{ global: newer; }};")
    source = "int older(void) { return 1; } int newer(void) { return 20; }"
    return shared_library(f"env/{name}", source, f"-Wl,-soname,{name},--version-script=versions")


def user(path, function, library, **options):
    source = f"int {function}(void); int use(void) {{ return {function}(); }}"
    return elf_library(path, source=source, flags=[library], **options)


@pytest.mark.parametrize(
    ("name", "version"), [("libstdc++.so.6", "GLIBCXX_3.4.99"), ("libgcc_s.so.1", "GCC_99.0.0")]
)
def test_a_newer_one_that_a_library_needs_serves_the_whole_package(name, version):
    private = runtime(name, version)
    needy = user("env/libneedy.so", "newer", private, rpaths=["$ORIGIN"])
    # The program would load the system's first.
    elf_program("pkg/app", needy, rpaths=["env"], flags=["-Wl,--no-as-needed", private])
    bundle(*INTO)
    shutil.rmtree("env")
    assert loaded("pkg/app") == (1, {f"pkg/libs/{name}", "pkg/libs/libneedy.so"})
    changes_nothing(*INTO)


def test_it_stays_out_if_the_systems_has_all_that_is_needed():
    private = runtime("libstdc++.so.6", "GLIBCXX_3.4.99")
    elf_program("pkg/app", user("env/libmodest.so", "older", private), rpaths=["env"])
    bundle(*INTO)
    assert names("pkg/libs") == ["libmodest.so"]


@pytest.mark.parametrize("flag", ["--only", "--exclude"])
def test_the_user_has_the_last_word(flag):
    private = runtime("libstdc++.so.6", "GLIBCXX_3.4.99")
    user("pkg/app", "older" if flag == "--only" else "newer", private, rpaths=["env"])
    write("pkg/libs/.keep")
    bundle(*INTO, flag, r"libstdc\+\+")
    assert ("libstdc++.so.6" in names("pkg/libs")) == (flag == "--only")


def test_the_systems_own_is_never_copied():
    run("g++", "-xc++", "-", "-o", write("pkg/app"), input="int main() { delete new int; }")
    write("pkg/libs/.keep")
    bundle(*INTO, "--only", "lib.*")
    assert names("pkg/libs") == [".keep"]


def test_a_version_that_nothing_here_has_is_reported():
    user("pkg/app", "newer", runtime("libstdc++.so.6", "GLIBCXX_3.4.99"))
    assert "needs GLIBCXX_3.4.99, which" in bundle(*INTO).stderr
    bundle(*INTO, "--search", "env")
    assert names("pkg/libs") == ["libstdc++.so.6"]
