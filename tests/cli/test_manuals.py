"""The option parser, and all that is written from its table."""

import os
import pty
import re
import select
import shutil
import subprocess
from pathlib import Path

import pytest

from support.tools import ROOT, libclang_folders, run, sdkbind, write


def options_in_help():
    others = re.findall(r"^  ([a-z]+)  +[A-Z]", sdkbind("--help").stdout, re.MULTILINE)
    assert "link" in others
    helps = "".join(sdkbind(command, "--help").stdout for command in ["generate", *others])
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", helps, re.MULTILINE))


def test_the_committed_reference_is_current():
    committed = (ROOT / "docs/cli.md").read_text()
    assert committed == sdkbind("--generate-manual=markdown").stdout, "run 'make reference'"


def test_the_man_page_renders_every_option_without_a_warning():
    source = sdkbind("--generate-manual=man").stdout
    page = run("groff", "-man", "-ww", "-Tutf8", "-P-cbou", input=source)
    assert page.stderr == ""
    assert options_in_help() <= set(re.findall(r"--[\w-]+", page.stdout))
    assert "--allowlist-function 'foo_.*'" in " ".join(page.stdout.split())


def test_version_names_the_libclang_in_use(libclang):
    name, library = sdkbind("--version").stdout.splitlines()
    assert re.fullmatch(r"sdkbind \d+\.\d+\.\d+", name)
    assert f"version {libclang}." in library
    assert os.environ["LIBCLANG_PATH"] in library


def test_version_says_why_there_is_no_libclang():
    assert "holds no libclang" in sdkbind("-V", env={"LIBCLANG_PATH": "."}).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "--verbose"], "--output needs a value: FILE"),
        (["--output="], "--output needs a value: FILE"),
        (["--check=yes"], "--check takes no value"),
        (["--depfil", "x"], "did you mean '--depfile'?"),
        (["--generate-shell-completions", "csh"], "use one of: bash, zsh"),
    ],
)
def test_wrong_usage_is_named(arguments, message):
    assert message in sdkbind("a.h", *arguments, status=2).stderr


def test_a_value_may_start_with_dashes():
    write("a.h", "int f(void);")
    sdkbind("a.h", "-o", "-a.rs", "--output=--b.rs")
    assert Path("-a.rs").read_text() == Path("--b.rs").read_text()


SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source completions"),
    "zsh": (["zsh", "-fi"], "fpath+=($PWD); autoload compinit; compinit -uD"),
}
COMPLETIONS = {
    "expl": "explain",
    "a.h --allowlist-fun": "a.h --allowlist-function",
    "link --form": "link --format",
    "link --format car": "link --format cargo",
    "link --format=car": "link --format=cargo",
    "--sdk cud": "--sdk cuda",
    "--sdk own": "--sdk own profile.json",
    "--root so": "--root some-folder",
    "some-h": "some-header.h",
    "link --allowlist-fun": "link --allowlist-fun",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_completes(shell):
    script = sdkbind("--generate-shell-completions", shell).stdout
    for name, text in [("completions", script), ("_sdkbind", script), ("some-header.h", "")]:
        write(name, text)
    write("own profile.json")
    write("some-folder/file")
    command, set_up = SHELLS[shell]
    keys = [
        set_up,
        'sdkbind() { echo "$*" >> typed; }',
        *(f"sdkbind {start}\t" for start in COMPLETIONS),
    ]

    terminal, inside = pty.openpty()
    environment = {"PATH": os.environ["PATH"], "TERM": "vt100", "HOME": ".", "PS1": "ready> "}
    streams = {"stdin": inside, "stdout": inside, "stderr": inside}
    with subprocess.Popen(command, env=environment, start_new_session=True, **streams) as process:
        try:
            for line in [*keys, ""]:
                # Keys that arrive before the line editor starts are not completed.
                shown = b""
                while not re.search(rb"(^|\n).*ready> ", shown):
                    assert select.select([terminal], [], [], 60)[0], shown
                    shown += os.read(terminal, 4096)
                os.write(terminal, f"{line}\n".encode())
        finally:
            process.kill()
    typed = [line.rstrip("/=") for line in Path("typed").read_text().splitlines()]
    assert typed == list(COMPLETIONS.values())


@pytest.mark.parametrize("command", [[], ["bundle"]])
def test_help_is_also_a_word(command):
    assert sdkbind("help", *command).stdout == sdkbind(*command, "--help").stdout


@pytest.mark.parametrize("has_headers", [True, False])
def test_condas_libclang_comes_first_if_it_is_whole(has_headers, monkeypatch):
    monkeypatch.delenv("LIBCLANG_PATH", raising=False)
    system = Path(libclang_folders()[0])
    own = write("env/lib/libclang.so.13")
    shutil.copy(system / "libclang.so", own)
    if has_headers:
        Path("env/lib/clang").symlink_to(system / "clang")
    found = sdkbind("-V", env={"CONDA_PREFIX": "env"}).stdout
    assert (str(own.absolute()) in found) == has_headers
