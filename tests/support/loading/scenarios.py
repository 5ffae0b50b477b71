"""What docs/loading.md promises, as tests that any language's program must pass.

Each argument of the program is one question, such as `start` or `load,core,PATH`.
"""

import shutil
from pathlib import Path

import pytest

from support.tools import run, sdkbind, write

FOLDER = Path(__file__).parent
CORE, DRIVER = "libtoy.so.3", "libtoydriver.so.1"
NOT_THERE = "cannot open shared object file: No such file or directory"
NO_CORE = (
    f"cannot load the library 'core'; tried:\n  {CORE}: {NOT_THERE}\n"
    "set TOY_PATH to the folder where it is installed, or give its path to load_library"
)
NO_DRIVER = (
    f"cannot load the library 'driver'; tried:\n  {DRIVER}: {NOT_THERE}\n"
    "it comes with the device's driver; check that one is installed"
)


def generate(folder, *arguments):
    """Copies the toy SDK and the programs into the folder, and runs sdkbind there."""
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    profile = (FOLDER / "toy.json").read_text().replace("@ROOTS@", str(folder / "roots"))
    write(folder / "toy.json", profile)
    sdkbind("--sdk", "./toy.json", "--root", folder, *arguments, cwd=folder)


class Toy:
    def __init__(self, folder, command):
        self.folder, self.command, self.roots = folder, command, folder / "roots"
        for copy in (1, 2):
            flags = ["-shared", "-fPIC", "-Wl,--no-as-needed", f"-DCOPY={copy}"]
            run("gcc", *flags, "toy.c", f"-o{copy}.so", cwd=folder)

    def install(self, path, copy=1):
        return write(path, (self.folder / f"{copy}.so").read_bytes()).resolve()

    def run(self, *questions, status=0, **variables):
        variables.setdefault("LD_LIBRARY_PATH", "/nowhere")
        return run(*self.command, *questions, env=variables, status=status)

    def ask(self, *questions, **variables):
        return self.run(*questions, **variables).stdout.rstrip("\n")


class Scenarios:
    """A subclass builds its language's program in a folder, and returns the command to run it."""

    def build(self, folder):
        raise NotImplementedError

    @pytest.fixture(scope="class")
    def built(self, tmp_path_factory):
        folder = tmp_path_factory.mktemp("toy")
        return Toy(folder, self.build(folder))

    @pytest.fixture
    def toy(self, built):
        shutil.rmtree(built.roots, ignore_errors=True)
        return built

    def test_it_starts_without_its_libraries_and_says_why(self, toy):
        assert toy.ask("has_library,core", "has_function,toy_start") == "0\n0"
        assert toy.ask("start", "drv_start") == "7\n-9"
        assert toy.ask("load,core") == NO_CORE
        assert toy.ask("describe") == f"{NO_CORE}\n'toy_describe' needs that library"
        assert toy.ask("drv_describe") == f"-9 {NO_DRIVER}\n'drv_describe' needs that library"

    @pytest.mark.parametrize(
        ("question", "symbol"), [("copy", "toy_copy"), ("count", "toy_counter")]
    )
    def test_what_has_no_status_fails_by_name(self, toy, question, symbol):
        result = toy.run(question, status=None)
        assert result.returncode != 0
        assert result.stdout == ""
        # Some runtimes indent the lines of an error.
        assert f"{NO_CORE}\n'{symbol}' needs that library".split() in [
            result.stderr.split()[start : start + len(NO_CORE.split()) + 4]
            for start in range(len(result.stderr.split()))
        ]

    def test_calls_through_the_systems_loader(self, toy):
        folder = toy.install(f"system/{CORE}").parent
        toy.install(f"system/{DRIVER}")
        questions = ["race", "start", "describe", "count", "count", "drv_start", "drv_describe"]
        answers = toy.ask(*questions, LD_LIBRARY_PATH=folder)
        assert answers.splitlines() == ["8000", "0", "fine", "42", "43", "0", "0 fine"]

    def test_a_library_that_lacks_a_symbol(self, toy):
        folder = toy.install(f"system/{CORE}").parent
        names = ["toy_add", "toy_add_v2", "toy_counter", "toy_newer", "drv_start", "malloc"]
        answers = toy.ask(*[f"has_function,{name}" for name in names], LD_LIBRARY_PATH=folder)
        assert answers.split() == ["1", "1", "1", "0", "0", "0"]
        result = toy.run("newer", "absent", status=None, LD_LIBRARY_PATH=folder)
        assert result.returncode != 0
        assert result.stdout == "7\n"
        assert f"cannot find 'toy_absent' in {CORE}" in result.stderr

    def test_the_order_of_the_search(self, toy):
        toy.install(toy.roots / "toy-3.9/lib" / CORE, copy=1)
        toy.install(toy.roots / "toy-3.10/parts/core/lib" / CORE, copy=2)
        assert toy.ask("copy") == "2"
        first = toy.install(f"a [f\u00efrst] one/lib/{CORE}", copy=1).parents[1]
        second = toy.install(f"second/lib/{CORE}", copy=2).parents[1]
        assert toy.ask("copy", TOY_HOME=first) == "1"
        assert toy.ask("copy", TOY_PATH=first, TOY_HOME=second) == "1"
        assert toy.ask("copy", TOY_PATH=first, LD_LIBRARY_PATH=second / "lib") == "2"

    def test_a_damaged_file_is_listed_and_passed_over(self, toy):
        damaged = write(f"damaged/lib/{CORE}", "not a library").resolve()
        assert f"\n  {damaged}: file too short\n" in toy.ask(
            "load,core", TOY_PATH=damaged.parents[1]
        )
        toy.install(toy.roots / "toy-3/lib" / CORE)
        assert toy.ask("copy", TOY_PATH=damaged.parents[1]) == "1"

    def test_another_major_version_is_never_loaded(self, toy):
        for name in ("libtoy.so", "libtoy.so.2", "libtoy.so.4"):
            folder = toy.install(f"other/lib/{name}").parent
        assert toy.ask("has_library,core", LD_LIBRARY_PATH=folder, TOY_PATH=folder.parent) == "0"

    def test_the_current_folder_is_never_searched(self, toy):
        for path in (CORE, DRIVER, f"lib/{CORE}"):
            toy.install(path)
        for value in ("", "."):
            assert toy.ask("has_library,core", "has_library,driver", TOY_PATH=value) == "0\n0"

    def test_a_driver_comes_only_from_the_system(self, toy):
        root = toy.install(toy.roots / "toy-3/lib" / DRIVER).parents[1]
        assert toy.ask("load,driver", TOY_PATH=root) == NO_DRIVER

    def test_an_explicit_path_wins_and_stays(self, toy):
        folder = toy.install(f"system/{CORE}", copy=1).parent
        mine = toy.install("mine.so", copy=2)
        questions = [f"load,core,{mine}", "copy", f"load,core,{mine}", "load,core"]
        assert toy.ask(*questions, LD_LIBRARY_PATH=folder) == "loaded\n2\nloaded\nloaded"
        assert toy.ask("copy", f"load,core,{mine}", "copy", LD_LIBRARY_PATH=folder) == (
            f"1\nthe library 'core' is already loaded from {CORE}\n1"
        )

    def test_a_wrong_path_is_not_replaced_by_a_search(self, toy):
        folder = toy.install(f"system/{CORE}").parent
        questions = ["load,core,/no/such.so", "start", "load,core", "start"]
        failure = NO_CORE.replace(CORE, "/no/such.so")
        assert toy.ask(*questions, LD_LIBRARY_PATH=folder) == f"{failure}\n7\nloaded\n0"

    def test_a_function_is_found_once_its_library_is(self, toy):
        assert toy.ask("start", f"load,core,{toy.install('mine.so')}", "start") == "7\nloaded\n0"

    def test_an_unknown_library(self, toy):
        assert toy.ask("has_library,cor", "load,cor") == "0\nthere is no library 'cor'"
