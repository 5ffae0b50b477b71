"""Rust bindings from real headers, beside bindgen and beside clang's bare parse."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from bench import chart, libraries
from bench.libraries import Library
from bench.measure import ROOT, Timing, compare, print_table

# Each column is one program's time, or its memory, over another's.
TIMES = {
    "bindgen / compatible": ("bindgen", "compatible"),
    "bindgen / default": ("bindgen", "default"),
    "Lean bindgen / compatible": ("lean", "compatible"),
    "Compatible / clang": ("compatible", "clang"),
    "Default / clang": ("default", "clang"),
}
MEMORIES = {
    "Memory, compatible / clang": ("compatible", "clang"),
    "Memory, default / clang": ("default", "clang"),
}
BARS = {"clang -fsyntax-only": "clang", "sdkbind": "default", "bindgen": "bindgen"}


def measure(library: Library, scratch: Path) -> dict[str, Timing]:
    output = scratch / "bindings.rs"
    return compare(
        {
            "clang": library.clang(),
            "compatible": library.sdkbind(output, "--bindgen-compatible"),
            "bindgen": library.bindgen(output),
            "default": library.sdkbind(output),
            "lean": library.bindgen(output, "--formatter=none", "--no-include-path-detection"),
        }
    )


def ratios(timings: dict[str, Timing]) -> list[float]:
    return [
        *(timings[a].milliseconds / timings[b].milliseconds for a, b in TIMES.values()),
        *(timings[a].megabytes / timings[b].megabytes for a, b in MEMORIES.values()),
    ]


def report(title: str, chosen: Sequence[Library], scratch: Path) -> dict[str, dict[str, Timing]]:
    results = {library.name: measure(library, scratch) for library in chosen}
    rows = [
        [name, f"{timings['default'].milliseconds:.0f}", *(f"{x:.2f}" for x in ratios(timings))]
        for name, timings in results.items()
    ]
    columns = zip(*(ratios(timings) for timings in results.values()))
    rows.append(["Geometric mean", "", *(f"{geometric_mean(column):.2f}" for column in columns)])
    print_table(title, ["Headers", "Default, ms", *TIMES, *MEMORIES], rows)
    return results


def run(scratch: Path) -> None:
    results = report("Seven SDKs and libraries", libraries.headline(scratch), scratch)
    report("Five more that it was tuned on", libraries.also_profiled(scratch), scratch)
    report("Eight that it was not tuned on", libraries.never_tuned_on(scratch), scratch)
    bars = {
        name: {label: timings[program].milliseconds for label, program in BARS.items()}
        for name, timings in results.items()
    }
    chart.draw(
        ROOT / "docs/performance.svg", "Time to generate Rust, relative to clang's parse", bars
    )
