"""Every language and every command that reads declarations, relative to generating Rust."""

from __future__ import annotations

from pathlib import Path

from bench import libraries
from bench.libraries import ENV, Library
from bench.measure import SDKBIND, Command, compare, output_of, print_table

LANGUAGES = {"Python": "x.py", "C": "x.h", "Go": "x/x.go", "C#": "X.cs", "JSON": "x.json"}


def commands(library: Library, symbol: str, scratch: Path) -> dict[str, Command]:
    rust, model = scratch / "kept.rs", scratch / "kept.json"
    output_of(library.generating(SDKBIND, rust, "-o", str(model)))

    def reading(*words: str | Path) -> Command:
        options = [str(library.header), *library.flags, "--", *library.clang_flags]
        return Command([SDKBIND, *words, *options], ENV)

    return {
        "Rust": library.sdkbind(scratch / "x.rs"),
        **{name: library.sdkbind(scratch / file) for name, file in LANGUAGES.items()},
        "`--check`": reading("--check", "-o", rust),
        "`--from`": Command([SDKBIND, "--from", model, "-o", scratch / "x.rs"]),
        "`diff`": Command([SDKBIND, "diff", model, model]),
        "`explain`": reading("explain", symbol),
        "`verify`, with gcc": reading("verify"),
    }


def run(scratch: Path) -> None:
    small = scratch / "small.h"
    small.write_text("int one(int);\n")
    inputs = [
        (Library("One function", small, [], []), "one"),
        (libraries.cuda_driver(), "cuInit"),
        (libraries.vulkan(scratch), "vkCreateInstance"),
    ]
    columns = [compare(commands(library, symbol, scratch)) for library, symbol in inputs]
    rows = [
        [
            name,
            *(
                f"{column[name].milliseconds:.0f} ms, "
                f"{column[name].milliseconds / column['Rust'].milliseconds:.2f}x"
                for column in columns
            ),
        ]
        for name in columns[0]
    ]
    print_table("Each language and command", ["", *(library.name for library, _ in inputs)], rows)
