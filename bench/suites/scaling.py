"""What ten times the input costs, above the start-up that an empty header takes."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from bench.libraries import Library
from bench.measure import SDKBIND, Command, Timing, compare, output_of, print_table


class Shape(NamedTuple):
    fewest: int  # in the smaller input: enough to stand out from the start-up
    each: str
    before: str = ""
    after: str = ""
    option: str = ""


SHAPES = {
    "Declarations": Shape(4_000, "struct s{n} {{ int a; char b; }}; int f{n}(struct s{n} *);"),
    "Fields": Shape(20_000, "char a{n}; int b{n};", "struct wide {", "};"),
    "Enumerators": Shape(40_000, "E{n},", "enum many {", "};"),
    "Macros": Shape(10_000, "#define M{n} ({n}u << 1)"),
    "Function-like macros": Shape(1_000, "#define F{n}(x) ((unsigned)(x) * {n}u)"),
    "Inline functions": Shape(1_000, "static inline int f{n}(int *p) {{ return p[1] + {n}; }}"),
    "Plain patterns": Shape(4_000, "int f{n}(void);", option="--allowlist-item=f{n}"),
    "Regex patterns": Shape(4_000, "int f{n}_a(void);", option="--allowlist-item=f{n}_.*"),
}


def sized(scratch: Path, shape: Shape, count: int) -> Library:
    header = scratch / f"input{count}.h"
    items = (shape.each.format(n=n) for n in range(count))
    header.write_text("\n".join([shape.before, *items, shape.after, ""]))
    return Library("", header, [shape.option.format(n=n) for n in range(count) if shape.option], [])


def commands(scratch: Path, shape: Shape, count: int) -> dict[str, Command]:
    """The model is compared and merged with a newer one, which has a hundredth more."""
    output = scratch / "bindings.rs"
    library = sized(scratch, shape, count)
    generating = {"Generating": library.sdkbind(output)}
    if shape.option:
        return generating
    old, new = scratch / f"old{count}.json", scratch / f"new{count}.json"
    output_of(library.sdkbind(old))
    output_of(sized(scratch, shape, count + count // 100).sdkbind(new))

    def reading(*words: str | Path) -> Command:
        return Command([SDKBIND, *words], before=lambda: output.unlink(True))

    return {
        **generating,
        "`--from`": reading("--from", old, "-o", output),
        "`diff`": Command([SDKBIND, "diff", old, new], statuses=(0, 1)),
        "Merging": reading("--from", old, "--from", new, "-o", output),
    }


def growth(empty: Timing, small: Timing, large: Timing) -> str:
    time = (large.milliseconds - empty.milliseconds) / (small.milliseconds - empty.milliseconds)
    return f"{time:.1f}x, to {large.milliseconds:.0f} ms"


def run(scratch: Path) -> None:
    empty = commands(scratch, Shape(0, ""), 0)
    rows = []
    for name, shape in SHAPES.items():
        sizes = [empty, *(commands(scratch, shape, shape.fewest * n) for n in (1, 10))]
        timings = compare(
            {f"{each} {i}": size[each] for each in sizes[1] for i, size in enumerate(sizes)}
        )
        cells = [
            growth(*(timings[f"{each} {i}"] for i in range(len(sizes)))) if each in sizes[1] else ""
            for each in empty
        ]
        rows.append([f"{shape.fewest * 10:,} {name.lower()}", *cells])
    print_table("Ten times the input", ["The larger input", *empty], rows)
