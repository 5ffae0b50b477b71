"""What sdkbind's and bindgen's bindings do, for the table in the README."""

from __future__ import annotations

import re
from pathlib import Path

from bench import libraries
from bench.measure import BINDGEN, SDKBIND, Command, output_of, print_table

# A title, a header, the library's C, and one integer expression in C and in Rust.
CASES = [
    ("`#define HALF (~0ULL / 2)`", "#define HALF (~0ULL / 2)", "", "HALF", "HALF"),
    ("A macro that is redefined", "#define N 1\n#undef N\n#define N 2", "", "N", "N"),
    (
        "A signed bit-field",
        "struct s { int a : 5; }; extern struct s one;",
        "struct s one = {-3};",
        "one.a",
        "one.a()",
    ),
    (
        "A padded record of floats, by value",
        "struct s { float a, b __attribute__((aligned(8))); }; extern struct s one;"
        "int first(struct s s, int more);",
        "struct s one = {40, 1}; int first(struct s s, int more) { return s.a + more; }",
        "first(one, 2)",
        "first(one, 2)",
    ),
    (
        "A record that is packed and aligned",
        "struct __attribute__((packed, aligned(4))) s { char a; int b; };",
        "",
        "sizeof(struct s)",
        "size_of::<s>()",
    ),
]


def answer_in_c(scratch: Path, header: str, library: str, expression: str) -> str:
    (scratch / "case.h").write_text(header + "\n")
    (scratch / "case.c").write_text(f'#include "case.h"\n{library}\n')
    main = f'int main(void) {{ __builtin_printf("%lld", (long long)({expression})); }}'
    (scratch / "main.c").write_text(f'#include "case.h"\n{main}\n')
    for words in ("cc -c case.c", "cc main.c case.o -o in_c"):
        output_of(Command(words.split(), cwd=scratch))
    return output_of(Command(["./in_c"], cwd=scratch))


def verdict(scratch: Path, program: str, expression: str, expected: str) -> str:
    output_of(Command([program, "case.h", "-o", "case.rs"], libraries.ENV, scratch))
    main = f'fn main() {{ print!("{{}}", unsafe {{ {expression} }} as i64) }}'
    (scratch / "main.rs").write_text(f'include!("case.rs");\n{main}\n')
    rustc = "rustc --edition=2021 --cap-lints=allow -Clink-arg=case.o main.rs -o in_rust"
    if "error" in output_of(Command(rustc.split(), cwd=scratch), may_fail=True):
        return "does not compile"
    actual = output_of(Command(["./in_rust"], cwd=scratch))
    return "right" if actual == expected else "wrong, silently"


def driver_facts(scratch: Path, program: str) -> list[str]:
    bindings = scratch / "driver.rs"
    output_of(libraries.cuda_driver().generating(program, bindings))
    text = bindings.read_text()
    facts = [
        "bound" if re.search(r"pub fn cuMemAlloc\(", text) else "missing",
        "bound" if "pub const CU_STREAM_LEGACY:" in text else "missing",
        str(text.count("#[deprecated")),
    ]
    for tool in ("rustc", "rustdoc"):
        words = [tool, "--edition=2021", "--crate-type=lib", "--error-format=short", "driver.rs"]
        facts.append(f"{output_of(Command(words, cwd=scratch)).count(': warning'):,}")
    return facts


def run(scratch: Path) -> None:
    programs = (SDKBIND, BINDGEN)
    rows = []
    for title, header, library, in_c, in_rust in CASES:
        expected = answer_in_c(scratch, header, library, in_c)
        rows.append([title, *(verdict(scratch, each, in_rust, expected) for each in programs)])
    titles = [
        "`cuda.h`: `cuMemAlloc`, a macro for `cuMemAlloc_v2`",
        "`cuda.h`: `CU_STREAM_LEGACY`, a pointer",
        "`cuda.h`: items marked deprecated",
        "`cuda.h`: rustc's warnings",
        "`cuda.h`: rustdoc's warnings",
    ]
    rows += [list(row) for row in zip(titles, *(driver_facts(scratch, each) for each in programs))]
    print_table("What the bindings do", ["", "sdkbind", "bindgen"], rows)
