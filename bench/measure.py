"""Times whole processes side by side, and prints their ratios."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SDKBIND = os.environ.get("SDKBIND", str(ROOT / "build/sdkbind"))
DEPS = ROOT / ".deps"
BINDGEN = str(DEPS / "bindgen/bin/bindgen")

# A comparison goes on for this long, within the bounds on the number of turns.
SECONDS_PER_COMPARISON = float(os.environ.get("BENCH_SECONDS", "6"))
FEWEST_TURNS, MOST_TURNS = 3, 61


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    env: Mapping[str, str] = field(default_factory=dict)
    cwd: Path | None = None
    before: Callable[[], object] | None = None  # runs before each timing, and is not timed
    statuses: Sequence[int] = (0,)  # that it may exit with


@dataclass(frozen=True)
class Timing:
    milliseconds: float  # the median
    megabytes: float  # peak resident memory


def _run_once(
    command: Command, launcher: Sequence[str] = (), may_fail: bool = False
) -> tuple[float, str]:
    if command.before:
        command.before()
    with tempfile.TemporaryFile() as output:
        environment = {**os.environ, **command.env}
        start = time.perf_counter()
        status = subprocess.call(
            [*launcher, *command.words],
            env=environment,
            cwd=command.cwd,
            stdout=output,
            stderr=output,
        )
        seconds = time.perf_counter() - start
        output.seek(0)
        printed = output.read().decode(errors="replace")
    if status not in command.statuses and not may_fail:
        raise SystemExit(f"{command.words} failed:\n{printed[-4000:]}")
    return seconds, printed


def output_of(command: Command, may_fail: bool = False) -> str:
    """Runs it once, untimed, and returns all that it printed."""
    return _run_once(command, may_fail=may_fail)[1]


def _peak_megabytes(command: Command) -> float:
    # A child of this process would start out with Python's own peak.
    with tempfile.NamedTemporaryFile("r") as report:
        _run_once(command, ["/usr/bin/time", "--quiet", "--format=%M", f"--output={report.name}"])
        return int(report.read()) / 1024


def compare(commands: Mapping[str, Command]) -> dict[str, Timing]:
    """Runs the commands in turns, so that a busy moment slows them all alike."""
    megabytes = {name: _peak_megabytes(command) for name, command in commands.items()}
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    deadline = time.monotonic() + SECONDS_PER_COMPARISON
    for turn in range(MOST_TURNS):
        if turn >= FEWEST_TURNS and time.monotonic() > deadline:
            break
        for name, command in commands.items():
            seconds[name].append(_run_once(command)[0])
    return {
        name: Timing(statistics.median(seconds[name]) * 1000, megabytes[name]) for name in commands
    }


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, ready for docs/performance.md."""
    print(f"\n### {title}\n")
    for row in [headings, ["---"] * len(headings), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)


def print_call_times(title: str, peer: str, output: str) -> None:
    """Each line of the output is `call;our nanoseconds;the peer's`."""
    rows = []
    for line in output.splitlines():
        call, *nanoseconds = line.split(";")
        ours, by_hand = map(float, nanoseconds)
        rows.append([f"`{call}`", f"{ours:.0f}", f"{by_hand:.0f}", f"{ours / by_hand:.2f}x"])
    print_table(title, ["Call", "sdkbind, ns", f"{peer} by hand, ns", "Ratio"], rows)
