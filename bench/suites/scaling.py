"""What ten times the input costs, above the start-up that an empty header takes."""

from __future__ import annotations

from pathlib import Path

from bench.libraries import Library
from bench.measure import compare, print_table

SMALL, LARGE = 4_000, 40_000

# The text before, for each number, and after; and an option for each number.
SHAPES = {
    "Declarations": ("", "struct s{n} {{ int a; char b; }}; int f{n}(struct s{n} *);", "", ""),
    "Fields": ("struct wide {", "char a{n}; int b{n};", "};", ""),
    "Enumerators": ("enum many {", "E{n},", "};", ""),
    "Macros": ("", "#define M{n} ({n}u << 1)", "", ""),
    "Plain patterns": ("", "int f{n}(void);", "", "--allowlist-item=f{n}"),
    "Regex patterns": ("", "int f{n}_a(void);", "", "--allowlist-item=f{n}_.*"),
}


def sized(scratch: Path, shape: tuple[str, str, str, str], count: int) -> Library:
    before, each, after, option = shape
    header = scratch / f"input{count}.h"
    header.write_text("\n".join([before, *(each.format(n=n) for n in range(count)), after, ""]))
    return Library("", header, [option.format(n=n) for n in range(count) if option], [])


def run(scratch: Path) -> None:
    output = scratch / "bindings.rs"
    rows = []
    for name, shape in SHAPES.items():
        inputs = [
            sized(scratch, ("", "", "", ""), 0),
            *(sized(scratch, shape, n) for n in (SMALL, LARGE)),
        ]
        empty, small, large = compare(
            {str(each.header): each.sdkbind(output) for each in inputs}
        ).values()
        time = (large.milliseconds - empty.milliseconds) / (small.milliseconds - empty.milliseconds)
        memory = (large.megabytes - empty.megabytes) / (small.megabytes - empty.megabytes)
        rows.append([name, f"{large.milliseconds:.0f} ms", f"{time:.1f}x", f"{memory:.1f}x"])
    print_table(
        f"From {SMALL:,} to {LARGE:,} of each", ["Input", "The larger", "Time", "Memory"], rows
    )
