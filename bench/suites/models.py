"""Bindings from saved models, and merging and diffing them, beside a parse of the same headers."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from bench.measure import DEPS, SDKBIND, Command, compare, print_table

VERSIONS = ["11.8", "12.9", "13.2"]


def _driver(version: str) -> list[str | Path]:
    return [SDKBIND, "--sdk=cuda", "--libs=driver", "--root", DEPS / f"cuda-{version}"]


def _save_models(folder: Path, count: int) -> list[Path]:
    """The real versions in turn, each time under a new version number."""
    real = [
        subprocess.run([*_driver(each), "--lang=json"], check=True, capture_output=True).stdout
        for each in VERSIONS
    ]
    paths = [folder / f"{i}.json" for i in range(count)]
    for i, path in enumerate(paths):
        text = real[i % len(real)].decode()
        number = json.loads(text)["version_number"]
        key = '"version_number": '
        path.write_text(text.replace(f"{key}{number}", f"{key}{number + i}"))
    return paths


def _merge(models: list[Path]) -> Command:
    return Command([SDKBIND, *(word for model in models for word in ("--from", model))])


def run(scratch: Path) -> None:
    models = _save_models(scratch, 20)
    newest = models[len(VERSIONS) - 1]
    merged = {f"Merging {count} versions": models[:count] for count in (2, 5, 20)}
    inputs = {"`--from`": [newest], "`diff`": [newest, newest], **merged}
    commands = {name: _merge(paths) for name, paths in inputs.items()}
    commands["`diff`"] = Command([SDKBIND, "diff", newest, newest])
    timings = compare({"From the headers": Command(_driver(VERSIONS[-1])), **commands})
    rows = []
    for name, timing in timings.items():
        saved = sum(path.stat().st_size for path in inputs.get(name, [])) / 2**20
        ratio = f"{timing.megabytes / saved:.1f}" if saved else ""
        rows.append([name, f"{timing.milliseconds:.0f}", f"{timing.megabytes:.0f}", ratio])
    headings = ["Command", "ms", "Memory, MB", "Memory / the models' size"]
    print_table("Saved models of the CUDA driver", headings, rows)
