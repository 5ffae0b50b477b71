"""Generating a shim and its bindings for real C++ libraries, beside one parse by clang."""

from pathlib import Path

from bench.libraries import CLANG
from bench.measure import SDKBIND, Command, compare, print_table

HEADERS = {
    "leveldb": "leveldb/db.h",
    "re2": "re2/re2.h",
    "tinyxml2": "tinyxml2.h",
    "snappy": "snappy.h",
    "box2d": "box2d/box2d.h",
    "yaml-cpp": "yaml-cpp/yaml.h",
    "imgui": "imgui/imgui.h",
}


def run(scratch: Path) -> None:
    rows = []
    for library, header in HEADERS.items():
        outputs: list[str | Path] = ["--shim", scratch / "shim.cpp", "-o", scratch / "api.rs"]
        ours = Command([SDKBIND, header, "--library", library, *outputs, "--", "-xc++"])
        flags = ["-fsyntax-only", "-w", "-std=gnu++17", "-xc++"]
        clang = Command([CLANG, *flags, f"/usr/include/{header}"])
        times = [each.milliseconds for each in compare({"ours": ours, "clang": clang}).values()]
        rows.append([library, f"{times[0]:.0f}", f"{times[1]:.0f}", f"{times[0] / times[1]:.1f}x"])
    print_table("Generating a shim", ["Library", "sdkbind, ms", "clang, ms", "Ratio"], rows)
