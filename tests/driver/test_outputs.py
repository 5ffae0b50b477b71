"""Outputs are replaced whole or not at all."""

import os
import re
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from support.tools import SDKBIND, bind, run_rust, sdkbind, write

LONG_HEADER = "".join(f"int function_{n}(int a, int b);\n" for n in range(3000))
PATIENCE = 60  # seconds


def test_folders_are_made_and_permissions_and_links_are_kept():
    write("kept.rs", "old").chmod(0o640)
    Path("bindings.rs").symlink_to("kept.rs")
    bind("int f(void);", "-o", "new/folder/more.rs")
    assert Path("bindings.rs").is_symlink()
    assert Path("kept.rs").stat().st_mode & 0o777 == 0o640
    assert "pub fn f()" in Path("kept.rs").read_text() == Path("new/folder/more.rs").read_text()


def test_many_functions_keep_their_order_comments_and_conventions():
    """Only the first needs `c_short`."""
    numbers = range(1000)
    conventions = ["__attribute__((ms_abi))" if n % 3 == 2 else "" for n in numbers]
    heads = [f"{conventions[n]} int add_{n}({'int' if n else 'short'} x)" for n in numbers]
    header = "".join(f"/** Adds {n}. */\n" * (n % 2) + f"{heads[n]};\n" for n in numbers)
    texts = set()
    for _ in range(5):
        bind(header)
        texts.add(Path("bindings.rs").read_text())
    assert len(texts) == 1
    written = re.findall(r"(?:/// Adds (\d+)\.\s+)?pub fn add_(\d+)", texts.pop())
    by_convention = sorted(numbers, key=conventions.__getitem__)
    assert written == [(str(n) * (n % 2), str(n)) for n in by_convention]
    source = "".join(f"{heads[n]} {{ return x + {n}; }}" for n in numbers)
    results = ", ".join(f"add_{n}(7)" for n in numbers)
    calls = f'for result in [{results}] {{ println!("{{result}}"); }}'
    assert run_rust(calls, c_source=source).split() == [str(7 + n) for n in numbers]


def test_an_output_that_is_an_input_is_refused():
    write("input.h", '#include "table.rs"')
    write("table.rs", "int f(void);")
    Path("link.rs").symlink_to("table.rs")
    assert "one of this run's inputs" in sdkbind("input.h", "-o", "link.rs", status=1).stderr
    assert Path("table.rs").read_text() == "int f(void);"


def test_one_output_that_fails_keeps_all_the_old_ones():
    write("bindings.rs", "old")
    write("file", "")
    assert "cannot write 'file/x.rs'" in bind("int f(void);", "-o", "file/x.rs", status=1).stderr
    assert Path("bindings.rs").read_text() == "old"
    assert sorted(os.listdir()) == ["bindings.rs", "file", "input.h"]


def test_running_out_of_room_keeps_the_old_output():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    write("bindings.rs", "old")
    assert "cannot write 'bindings.rs'" in bind(LONG_HEADER, preexec_fn=limit, status=1).stderr
    assert Path("bindings.rs").read_text() == "old"
    assert sorted(os.listdir()) == ["bindings.rs", "input.h"]


def test_a_full_device_is_an_error():
    write("input.h", "int f(void);")
    assert "No space left" in sdkbind("input.h", "-o", "/dev/full", status=1).stderr


def test_a_closed_pipe_is_an_error():
    write("input.h", LONG_HEADER)
    with subprocess.Popen(
        [SDKBIND, "input.h"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as tool:
        tool.stdout.close()
        assert b"cannot write to standard output" in tool.stderr.read()
    assert tool.returncode == 1


def open_once_it_is_read(fifo, reader):
    deadline = time.monotonic() + PATIENCE
    while reader.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return os.open(fifo, os.O_WRONLY | os.O_NONBLOCK)
        time.sleep(0.01)
    pytest.fail(f"nothing opened {fifo}")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_temporary_files_are_private_and_go_when_it_is_interrupted(tmp_path, number):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    os.mkfifo("input.h")  # holds the parse until the signal comes
    env = {**os.environ, "TMPDIR": str(scratch)}
    command = [SDKBIND, "input.h", "-o", "bindings.rs"]
    # A signal that this process inherited as ignored would stay ignored in the child.
    restore = partial(signal.signal, number, signal.SIG_DFL)
    with subprocess.Popen(command, env=env, preexec_fn=restore) as tool:
        try:
            with open(open_once_it_is_read("input.h", tool), "w"):
                modes = [path.stat().st_mode & 0o077 for path in scratch.iterdir()]
                tool.send_signal(number)
                assert tool.wait(PATIENCE) == -number
        finally:
            tool.kill()
    assert (set(modes), os.listdir(scratch)) == ({0}, [])
    assert not Path("bindings.rs").exists()


def test_parallel_runs_leave_a_whole_file():
    write("input.h", LONG_HEADER)
    whole = sdkbind("input.h").stdout

    def generate_and_read(_):
        sdkbind("input.h", "-o", "bindings.rs")
        return Path("bindings.rs").read_text()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(generate_and_read, range(8))) == {whole}
    assert sorted(os.listdir()) == ["bindings.rs", "input.h"]


@pytest.mark.parametrize("command", [["explain", "f"], ["verify"]])
@pytest.mark.parametrize(
    "option", ["--check", "--depfile=a.d", "--link=flags", "--wrap-static-fns-path=a.c"]
)
def test_a_command_that_writes_no_bindings_refuses_the_options_for_that(command, option):
    result = sdkbind(*command, write("a.h", "int f(void);"), option, status=2)
    assert option.split("=")[0] in result.stderr


def test_a_saved_model_gets_its_wrappers_later():
    write("a.h", "static int f(void) { return 1; }")
    sdkbind("a.h", "-o", "a.json", "--wrap-static-fns")
    sdkbind("--from", "a.json", "-o", "a.rs")
    assert "f__extern" in Path("a_extern.c").read_text()


SIDE_OUTPUTS = ["api.h", "--library=api", "--wrap-static-fns", "-o", "api.py"]


@pytest.mark.parametrize("side", ["api.pyi", "api_extern.c"])
def test_a_side_output_never_replaces_a_file_of_the_users(side):
    write("api.h", "static inline int twice(int x) { return 2 * x; }")
    write("api.py", "old")
    by_hand = "Goes with the module that is generated by sdkbind.\n"
    write(side, by_hand)
    assert f"cannot replace '{side}'" in sdkbind(*SIDE_OUTPUTS, status=1).stderr
    assert Path(side).read_text() == by_hand
    assert Path("api.py").read_text() == "old"
    assert {path.name for path in Path().iterdir()} == {"api.h", "api.py", side}


def test_side_outputs_of_an_earlier_run_are_replaced():
    for name in ["twice", "thrice"]:
        write("api.h", f"static inline int {name}(int x) {{ return x; }}")
        sdkbind(*SIDE_OUTPUTS)
        assert name in Path("api.pyi").read_text()
        assert name in Path("api_extern.c").read_text()


@pytest.mark.parametrize(("given", "status"), [("glue.c", 0), ("glue", 0), ("glue.h", 1)])
def test_the_wrappers_replace_only_the_file_that_was_named(given, status):
    write("glue.c", "old")
    flags = ["--wrap-static-fns", "--wrap-static-fns-path", given]
    bind("static int one(void) { return 1; }", *flags, status=status)
    assert (Path("glue.c").read_text() == "old") == bool(status)
