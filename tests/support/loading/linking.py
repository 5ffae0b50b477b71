"""Scenarios in which a loader must do what the linker and the dynamic linker would."""

from pathlib import Path

import pytest

from support.loading.scenarios import CORE, Scenarios, Toy
from support.tools import shared_library, write

STAND_IN = "int toy_copy(void) { return 9; } int toy_counter = 90;"
TWO_VERSIONS = """
    __attribute__((symver("toy_scale@TOY_1"))) int tenths(int r) { return r * 10; }
    __attribute__((symver("toy_scale@@TOY_2"))) int thousandths(int r) { return r * 1000; }
"""


def ask_preloaded(toy: Toy, preloaded: object, *questions: str) -> list[str]:
    """Asks with copy 1 as the library, unless a test has put another in its place."""
    if not Path("system", CORE).exists():
        toy.install(f"system/{CORE}")
    answers = toy.ask(
        *questions,
        LD_LIBRARY_PATH=Path("system").resolve(),
        LD_PRELOAD=preloaded,
        ASAN_OPTIONS="verify_asan_link_order=0",
    )
    return answers.split()


def library_that_needs(other: Path) -> Path:
    """Preloading this gives the process the other's symbols, as linking to the other would."""
    return shared_library("libuser.so", "", f"-Wl,--no-as-needed,{other.resolve()}").resolve()


def versioned_library(path: str, source: str, versions: str) -> Path:
    return shared_library(path, source, f"-Wl,--version-script={write('map', versions)}").resolve()


class LinkingScenarios(Scenarios):
    def test_a_preloaded_definition_wins(self, toy: Toy) -> None:
        empty = shared_library("libempty.so", "").resolve()
        tracer = shared_library("libtracer.so", STAND_IN).resolve()
        assert ask_preloaded(toy, f"{empty}:{tracer}", "copy", "count", "start") == ["9", "91", "0"]

    def test_a_preloaded_file_may_have_a_bare_name_and_add_a_function(self, toy: Toy) -> None:
        shared_library("system/libtracer.so", "int toy_absent(void) { return 3; }")
        assert ask_preloaded(toy, "libtracer.so", "absent", "copy") == ["3", "1"]

    @pytest.mark.parametrize("name", ["libtoy.so.2", "libtoy-2.1.so", "libtoy2.so"])
    def test_a_preloaded_build_of_the_library_is_passed_over(self, toy: Toy, name: str) -> None:
        other = shared_library(name, f"{STAND_IN} int toy_absent(void) {{ return 3; }}").resolve()
        questions = ["copy", "count", "has_function,toy_absent"]
        assert ask_preloaded(toy, other, *questions) == ["1", "42", "0"]

    def test_what_is_only_loaded_is_passed_over(self, toy: Toy) -> None:
        user = library_that_needs(shared_library("libother.so", STAND_IN))
        assert ask_preloaded(toy, user, "copy", "count") == ["1", "42"]

    def test_a_function_of_the_c_library_is_the_one_that_the_process_uses(self, toy: Toy) -> None:
        # It must come before the C library, as an allocator that is linked does.
        first = shared_library("libtoy.so.2", "int getpgrp(void) { return -4; }").resolve()
        assert ask_preloaded(toy, first, "group") == ["-4"]
        assert int(ask_preloaded(toy, "", "group")[0]) >= 0

    def test_the_version_that_the_header_pins_is_called(self, toy: Toy) -> None:
        versioned_library(f"system/{CORE}", TWO_VERSIONS, "TOY_1 {}; TOY_2 {} TOY_1;")
        assert ask_preloaded(toy, "", "has_function,toy_scale", "scale") == ["1", "70"]
        source = "#include <unistd.h>\nint toy_scale(int r) { return -r * !!getpid(); }"
        tracer = shared_library("libtracer.so", source).resolve()
        assert ask_preloaded(toy, tracer, "scale") == ["-7"]

    def test_another_version_is_not_called(self, toy: Toy) -> None:
        source = "int toy_scale(int r) { return r; }"
        library = versioned_library(f"system/{CORE}", source, "TOY_2 { toy_scale; };")
        questions = ["has_function,toy_scale", "scale"]
        result = toy.run(*questions, status=None, LD_LIBRARY_PATH=library.parent)
        assert result.stdout == "0\n"
        assert f"cannot find 'toy_scale@TOY_1' in {CORE}" in result.stderr

    def test_a_weak_function_may_be_missing(self, toy: Toy) -> None:
        assert ask_preloaded(toy, "", "has_function,toy_boost", "copy") == ["0", "1"]
        shared_library(f"system/{CORE}", "int toy_boost(void) { return 1; }")
        assert ask_preloaded(toy, "", "has_function,toy_boost") == ["1"]

    def test_a_linker_script_stands_for_the_libraries_that_it_names(self, toy: Toy) -> None:
        real = toy.install("elsewhere/libreal.so.3", copy=2)
        toy.install("system/libwrong.so", copy=1)
        shared_library("system/libextra.so.1", "int toy_absent(void) { return 3; }")
        write("system/libextra.so", "INPUT(libextra.so.1)")
        script = f"""/* GNU ld script, with no INPUT(libwrong.so) */
            OUTPUT_FORMAT(elf64-x86-64)
            GROUP ( "{real}", libstatic.a AS_NEEDED ( libgone.so -lextra ) )"""
        path = write(f"system/{CORE}", script).resolve()
        assert toy.ask("copy", "absent", LD_LIBRARY_PATH=path.parent) == "2\n3"
        assert toy.ask(f"load,core,{path}", "copy", "absent") == "loaded\n2\n3"

    @pytest.mark.parametrize("script", ["INPUT(libgone.so)", f"INPUT({CORE})", "/* INPUT(-lm)"])
    def test_a_linker_script_that_leads_nowhere_fails(self, toy: Toy, script: str) -> None:
        path = write(f"system/{CORE}", script).resolve()
        assert f"\n  {path}: file too short\n" in toy.ask(f"load,core,{path}")
