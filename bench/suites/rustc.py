"""How long rustc takes on our bindings and on bindgen's, layout assertions included."""

from pathlib import Path

from bench import libraries
from bench.measure import Command, compare, output_of, print_table


def compiling(generating: Command, bindings: Path) -> Command:
    output_of(generating)
    flags = [
        "--edition=2021",
        "--crate-type=lib",
        "--cap-lints=allow",
        f"--out-dir={bindings.parent}",
    ]
    return Command(["rustc", *flags, bindings])


def run(scratch: Path) -> None:
    ours, theirs = scratch / "ours.rs", scratch / "theirs.rs"
    rows = []
    for library in (libraries.cuda_driver(), libraries.vulkan(scratch)):
        commands = {
            "sdkbind": compiling(library.sdkbind(ours), ours),
            "bindgen": compiling(library.bindgen(theirs), theirs),
        }
        fast, slow = (timing.milliseconds for timing in compare(commands).values())
        rows.append([library.name, f"{fast:.0f} ms", f"{slow:.0f} ms", f"{slow / fast:.2f}x"])
    print_table("Compiling the output", ["Headers", "Ours", "bindgen's", "Faster by"], rows)
