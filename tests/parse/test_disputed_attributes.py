"""Attributes that gcc and clang apply differently are found, wherever they are written."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from support.tools import bind, bound_names, check_rust, run, run_rust, sdkbind, write

GCC = {
    "x86_64-unknown-linux-gnu": "gcc",
    "i686-unknown-linux-gnu": "i686-linux-gnu-gcc",
    "aarch64-unknown-linux-gnu": "aarch64-linux-gnu-gcc",
    "x86_64-pc-windows-gnu": "x86_64-w64-mingw32-gcc",
}
# Attributes go where there is an @.
SHAPES = [
    "@ typedef @ float @ T @; struct S { char c; T x; char z; };",
    "struct S { char c; @ float @ x @; char z; };",
]
SHAPES_WITHOUT_VECTORS = [
    "struct @ S { char c; int x; char z; } @;",
    "struct S { char c; @ int * @ x @; char z; };",
    "struct S { char c; int * @ * x; char z; };",
    "typedef @ int * @ T @; struct S { char c; T x; char z; };",
    "typedef struct { int i; } @ T @; struct S { char c; T x; char z; };",
]


def with_alignments(random):
    shape = random.choice(SHAPES * 3 + SHAPES_WITHOUT_VECTORS)
    attributes = [f"aligned({2 ** random.randrange(6)})" for _ in range(random.randint(1, 3))]
    attributes += ["vector_size(16)"] * (shape in SHAPES and random.random() < 0.6)
    random.shuffle(attributes)
    places = [[] for _ in range(shape.count("@"))]
    for attribute in attributes:
        random.choice(places).append(attribute)
    separators = (random.choice([", ", ")) __attribute__(("]) for _ in places)
    texts = (f"__attribute__(({next(separators).join(each)}))" if each else "" for each in places)
    return re.sub("@", lambda _: next(texts), shape)


def with_other_rules(random):
    members = ["char {} : 3;", "short {} : 9;", "int {} : 1;", "long long {} : 7;", "int : 0;"]
    members += ["char {};", "int {};", "double {};", "long long {};"]
    body = "".join(each.format(f"m{n}") for n, each in enumerate(random.choices(members, k=3)))
    body = f"S {{ char c; {body} char z; }};"
    attribute = random.choice(["ms_struct", "__gcc_struct__", "ms_struct, packed", None])
    if attribute:
        return f"struct __attribute__(({attribute})) {body}"
    return f"#pragma ms_struct on\nstruct {body}\n#pragma ms_struct off"


@pytest.mark.parametrize("target", GCC)
def test_every_record_that_is_bound_has_gccs_layout(target, libclang):
    random, count = Random(libclang), 600
    makers = random.choices([with_alignments, with_other_rules], [2, 1], k=count)
    records = [re.sub(r"\b[ST]\b", rf"\g<0>{n}", make(random)) for n, make in enumerate(makers)]
    bind("\n".join(records), "--target", target, "-o", "model.json")
    model = {d.get("name"): d for d in json.loads(Path("model.json").read_text())["declarations"]}
    facts = "".join(
        f"sizeof(struct S{n}), __builtin_offsetof(struct {{ char c; struct S{n} s; }}, s),"
        f"8 * __builtin_offsetof(struct S{n}, z),"
        for n in range(count)
    )
    write("facts.c", f'#include "input.h"\nint facts[] = {{{facts}}};')
    assembly = run(GCC[target], "-w", "-S", "-o-", "facts.c").stdout
    numbers = [int(each) for each in re.findall(r"\.(?:long|word)\s+(\d+)", assembly)]
    bound = [n for n in range(count) if "problem" not in model[f"S{n}"]]
    assert count / 4 < len(bound) < count
    for n in bound:
        record = model[f"S{n}"]
        layout = [record["size"], record["align"], record["fields"][-1]["bit_offset"]]
        assert layout == numbers[3 * n : 3 * n + 3], records[n]


@pytest.mark.usefixtures("libclang")
def test_the_usual_orders_stay_bound():
    header = """
        #include <immintrin.h>
        #define ALIGNED(n) __attribute__((aligned(n)))
        typedef float loose __attribute__((vector_size(16), aligned(4)));
        typedef float ALIGNED(4) also_loose __attribute__((vector_size(16)));
        typedef struct { int i[4]; } rising ALIGNED(8) ALIGNED(16);
        struct ALIGNED(8) twice { int i; } ALIGNED(8);
        struct __attribute__((ms_struct)) bits { char a : 1; int b : 2; };
        struct all { loose a; also_loose b; rising c; struct twice d; __m256_u e; struct bits f;
                     int *ALIGNED(16) g; };
    """
    assert "gcc and clang" not in bind(header, "--allowlist-type=all").stderr
    sdkbind("verify", "input.h", "--allowlist-type=all", env={"CC": "gcc -mavx"})


@pytest.mark.usefixtures("libclang")
def test_all_that_measures_a_disputed_type_is_refused():
    header = """
        typedef int falling __attribute__((aligned(16), aligned(8)));
        struct it { char c; falling x; };
        enum { SIZE = sizeof(struct it) };
        enum { TWICE = 2 * SIZE };
        enum { PLACE = __builtin_offsetof(struct it, x) };
        #define MORE (SIZE + 1)
        #define ALIGNMENT _Alignof(falling)
        static const int copy = sizeof(struct it);
        struct room { char bytes[SIZE]; };
        enum { FINE = sizeof(int), NEXT = FINE + 1 };
        struct list { struct it *items[2]; char bytes[sizeof(struct list *)]; };
        falling twice(falling);
    """
    messages = bind(header).stderr
    assert set(re.findall(r"skipped 'struct (\w+)'", messages)) == {"it", "room"}
    assert not bound_names() & {"falling", "SIZE", "TWICE", "PLACE", "MORE", "ALIGNMENT", "copy"}
    check_rust()
    library = '#include "input.h"\nfalling twice(falling x) { return 2 * x; }'
    assert run_rust('print!("{}", twice(NEXT as i32));', c_source=library) == "10"
