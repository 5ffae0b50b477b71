"""Rust bindings from real headers, beside bindgen and beside clang's bare parse."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from bench import chart, libraries
from bench.libraries import Library
from bench.measure import ROOT, Timing, compare, print_table

LEAN = ["--formatter=none", "--no-include-path-detection"]


def measure(library: Library, scratch: Path) -> dict[str, Timing]:
    output = scratch / "bindings.rs"
    return compare(
        {
            "clang -fsyntax-only": library.clang(),
            "sdkbind": library.sdkbind(output),
            "bindgen": library.bindgen(output),
            "lean": library.bindgen(output, *LEAN),
        }
    )


def ratios(timings: dict[str, Timing]) -> list[float]:
    clang, ours, bindgen, lean = timings.values()
    return [
        bindgen.milliseconds / ours.milliseconds,
        lean.milliseconds / ours.milliseconds,
        ours.milliseconds / clang.milliseconds,
        ours.megabytes / clang.megabytes,
        ours.megabytes / bindgen.megabytes,
    ]


def report(title: str, chosen: Sequence[Library], scratch: Path) -> dict[str, dict[str, Timing]]:
    results = {library.name: measure(library, scratch) for library in chosen}
    rows = [
        [name, f"{timings['sdkbind'].milliseconds:.0f} ms", *(f"{x:.2f}x" for x in ratios(timings))]
        for name, timings in results.items()
    ]
    columns = zip(*(ratios(timings) for timings in results.values()))
    rows.append(["Geometric mean", "", *(f"{geometric_mean(column):.2f}x" for column in columns)])
    headings = [
        "Faster than bindgen",
        "Than lean bindgen",
        "Time / clang's",
        "Memory / clang's",
        "Memory / bindgen's",
    ]
    print_table(title, ["Headers", "sdkbind", *headings], rows)
    return results


def run(scratch: Path) -> None:
    results = report(
        "Generating Rust", [*libraries.gpu_sdks(), *libraries.tuned_on(scratch)], scratch
    )
    report("Other headers that were profiled", libraries.also_profiled(scratch), scratch)
    report("Headers that were never profiled", libraries.never_tuned_on(scratch), scratch)
    bars = {
        name: {
            program: timing.milliseconds for program, timing in timings.items() if program != "lean"
        }
        for name, timings in results.items()
    }
    chart.draw(
        ROOT / "docs/performance.svg", "Time to generate Rust, relative to clang's parse", bars
    )
