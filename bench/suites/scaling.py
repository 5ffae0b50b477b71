"""What ten times the input costs, above the start-up that an empty header takes."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from bench.libraries import Library
from bench.measure import compare, print_table


class Shape(NamedTuple):
    fewest: int  # in the smaller input: enough to need several of the heap's steps of 2 MB
    each: str
    before: str = ""
    after: str = ""
    option: str = ""


SHAPES = {
    "Declarations": Shape(4_000, "struct s{n} {{ int a; char b; }}; int f{n}(struct s{n} *);"),
    "Fields": Shape(20_000, "char a{n}; int b{n};", "struct wide {", "};"),
    "Enumerators": Shape(40_000, "E{n},", "enum many {", "};"),
    "Macros": Shape(10_000, "#define M{n} ({n}u << 1)"),
    "Plain patterns": Shape(4_000, "int f{n}(void);", option="--allowlist-item=f{n}"),
    "Regex patterns": Shape(4_000, "int f{n}_a(void);", option="--allowlist-item=f{n}_.*"),
}


def sized(scratch: Path, shape: Shape, count: int) -> Library:
    header = scratch / f"input{count}.h"
    items = (shape.each.format(n=n) for n in range(count))
    header.write_text("\n".join([shape.before, *items, shape.after, ""]))
    return Library("", header, [shape.option.format(n=n) for n in range(count) if shape.option], [])


def run(scratch: Path) -> None:
    output = scratch / "bindings.rs"
    rows = []
    for name, shape in SHAPES.items():
        inputs = [
            sized(scratch, Shape(0, ""), 0),
            *(sized(scratch, shape, shape.fewest * n) for n in (1, 10)),
        ]
        empty, small, large = compare(
            {str(each.header): each.sdkbind(output) for each in inputs}
        ).values()
        time = (large.milliseconds - empty.milliseconds) / (small.milliseconds - empty.milliseconds)
        memory = (large.megabytes - empty.megabytes) / (small.megabytes - empty.megabytes)
        larger = f"{shape.fewest * 10:,} in {large.milliseconds:.0f} ms"
        rows.append([name, larger, f"{time:.1f}x", f"{memory:.1f}x"])
    print_table("Ten times the input", ["Input", "The larger", "Time", "Memory"], rows)
