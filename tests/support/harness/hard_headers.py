"""The facts in tests/support/hard-headers/README.md. Its table is the only source of expected values."""

import re

from support.harness import facts as f
from support.tools import ROOT

FOLDER = ROOT / "tests/support/hard-headers"
C23_HEADER = "features_c23.h"

# What the table leaves to the headers.
ANONYMOUS_PATHS = {"x": (1, 1), "y": (1, 1), "tag": (1, 2), "real": (1, 2, 1)}
BITFIELD_TYPES = {
    "on": f.BOOL,
    "level": f.Scalar("unsigned", "integer", f.Named("enum", "level")),
    "slope": f.Scalar("int", "integer", f.Named("enum", "slope")),
}
LAST_MEMBERS = {  # of the records in by_value.h
    "floats": ("struct", ("c",), f.FLOAT),
    "gap": ("struct", ("b",), f.DOUBLE),
    "spaced": ("struct", ("b",), f.FLOAT),
    "tail": ("struct", ("b",), f.FLOAT),
    "array": ("struct", ("n",), f.Scalar("unsigned short", "integer")),
    "bits": ("struct", ("f",), f.FLOAT),
    "zero_width": ("struct", ("b",), f.FLOAT),
    "packed": ("struct", ("d",), f.DOUBLE),
    "real": ("union", ("d",), f.DOUBLE),
    "either": ("union", ("l",), f.Scalar("long", "integer")),
    "wide": ("union", ("f", 3), f.FLOAT),
    "with_marker": ("union", ("d",), f.DOUBLE),
    "big": ("struct", ("v", 3), f.Scalar("long", "integer")),
}
ARGUMENT_TYPES = {  # where they are not int
    "probe": f.POINTER,
    "on_fatal": f.POINTER,
    "ld_half": f.DOUBLE,
    "half_widen": f.FLOAT,
    "real_twice": f.FLOAT,
    "make_spaced": f.FLOAT,
    "make_packed": f.DOUBLE,
}
CONSTANT_RECORDS = {"PARAMS_LITERAL": "params", "K_ORIGIN": "point"}
FLOAT_RESULTS = re.compile(r"pick|ld_|half_|c[a-z]+_(imag|make)|vec4_last|real_twice|take_|make_")

# What each snippet needs. One about a type prints 1 if the type is the table's.
SNIPPETS = {
    "EXP_GONE": (),
    "PARAMS_INIT.size": ("PARAMS_INIT",),
    "call_fn(declared_by_typedef, 4)": ("call_fn", "declared_by_typedef"),
    "call_fn_star(declared_by_typedef, 4)": ("call_fn_star", "declared_by_typedef"),
    "call_alias(declared_by_typedef, 4)": ("call_alias", "declared_by_typedef"),
    "fetch(&f), f(6)": ("fetch",),
    "pick(0)(1.5, 2)": ("pick",),
    "resolver signature": ("resolver",),
    "table.lookup signature": ("struct table.lookup",),
    "sum_array({1,2,3})": ("sum_array",),
    "sum_triple({1,2,3})": ("sum_triple",),
    "last_cell({..6})": ("last_cell",),
    "last_of_rows(2, {..6})": ("last_of_rows",),
    "other_abi_ptr(1,2)": ("other_abi_ptr", "other_abi"),
    "wide_add(1<<70, 1<<70)>>68": ("wide_add",),
    "cf_imag(1+2i)": ("cf_imag",),
    "cd_imag(1+2i)": ("cd_imag",),
    "cld_make(1,2) imaginary part": ("cld_make",),
    "vec4_last({1,2,3,4})": ("vec4_last",),
    "sum_type": ("sum_type",),
    "real_type": ("real_type",),
}


def table():
    """Each header's entries, as a map from label to value."""
    rows = re.findall(r"^\| `(\S+)` \| .* \| (`.*) \|$", (FOLDER / "README.md").read_text(), re.M)
    return {
        header: dict(re.fullmatch(r"`(.*)`: (.*)", each).groups() for each in cell.split("<br>"))
        for header, cell in rows
    }


def named(text):
    keyword, _, name = text.rpartition(" ")
    return f.Named(keyword, name)


def path_of(steps):
    return tuple(step if isinstance(step, int) else f.Member(step) for step in steps)


def layout_facts(label, value):
    type = named(label)
    _, size, _, align, *offsets = value.split()
    yield f.Fact(label, f.Size(type)), size
    yield f.Fact(label, f.Align(type)), align
    for member, offset in (each.split("@") for each in offsets):
        ordinals = ANONYMOUS_PATHS.get(member, ()) if type.name == "an_nested" else ()
        path = (*map(f.Anonymous, ordinals), f.Member(member))
        yield f.Fact(label, f.Offset(type, path)), offset


def bitfield_facts(label, value, entries):
    record, member = label.split(".")
    first, width, ones = map(int, value.split()[1::2])
    place = f.Local((f.Member(member, is_bitfield=True),))
    yield f.Fact(label, place, local=named(record), fill=0xFF), str(ones)
    type = (
        f.INT
        if ones < 0
        else f.UNSIGNED
        if width <= 32
        else f.Scalar("unsigned long long", "integer")
    )
    store = f.Assign(place, f.Number(ones, BITFIELD_TYPES.get(member, type)))
    size = int(entries[record].split()[1])
    written = (((1 << width) - 1) << first).to_bytes(size, "little").hex()
    yield f.Fact(label, f.Local(), "bytes", named(record), steps=(store,)), written


def call_fact(label, function, arguments, member, shown):
    verb, _, record = function.partition("_")
    if function == "item_id":
        store = f.Assign(f.Local(path_of(["id"])), f.Number(8, f.INT))
        call = f.Call(function, (f.Address(),))
        return f.Fact(label, call, local=named("struct item"), steps=(store,))
    type = f.DOUBLE if verb == "take" else ARGUMENT_TYPES.get(function, f.INT)
    convert = float if type.kind == "float" else int
    numbers = tuple(f.Number(convert(each), type) for each in arguments.split(",") if each)
    if verb not in ("take", "make"):
        return f.Fact(label, f.Call(function, numbers), shown)
    keyword, last, last_type = LAST_MEMBERS[record]
    local = f.Named(keyword, f"bv_{record}")
    if verb == "make":
        store = f.Assign(f.Local(), f.Call(function, numbers))
        return f.Fact(label, f.Local(path_of([member])), shown, local, steps=(store,))
    store = f.Assign(f.Local(path_of(last)), f.Number(int(numbers[0].value), last_type))
    return f.Fact(label, f.Call(function, (f.Local(), numbers[1])), shown, local, steps=(store,))


def global_fact(label, shown):
    name, *steps = re.findall(r"\w+", label.split(" (")[0])
    path = path_of(int(step) if step.isdigit() else step for step in steps)
    record = f.Named("struct", CONSTANT_RECORDS[name]) if name in CONSTANT_RECORDS else None
    return f.Fact(label, f.Global(name, path, record), shown)


def value_fact(label, value):
    is_float = FLOAT_RESULTS.match(label) or re.search(r"(float|double)\)$", value)
    shown = "bytes" if value.startswith("bytes") else "float" if is_float else "integer"
    expected = "".join(value.split()[1:]) if shown == "bytes" else value.split()[0]
    if label == "QUEUE_INVALID":
        expected = str(int(value) % 2**64)
    if label in SNIPPETS:
        expected = "0" if value == "not defined" else expected if value[0].isdigit() else "1"
        return f.Fact(label, f.Snippet(SNIPPETS[label]), shown), expected
    call = re.fullmatch(r"([\w$]+)\((.*)\)\.?(\w*)", label)
    return call_fact(label, *call.groups(), shown) if call else global_fact(label, shown), expected


def facts_of(entries):
    for label, value in entries.items():
        if value.startswith("size "):
            yield from layout_facts(label, value)
        elif value.startswith("bit "):
            yield from bitfield_facts(label, value, entries)
        else:
            yield value_fact(label, value)


def hard_subject(is_c23=False):
    """The C23 header, or all the others as one. Returns the subject and each fact's answer."""
    headers = {name: entries for name, entries in table().items() if (name == C23_HEADER) == is_c23}
    expected = {fact: line for entries in headers.values() for fact, line in facts_of(entries)}
    subject = f.Subject(
        header="#pragma once\n" + "".join(f'#include "{FOLDER / name}"\n' for name in headers),
        library=(FOLDER / ("library_c23.c" if is_c23 else "library.c")).read_text(),
        facts=list(expected),
    )
    if is_c23:
        subject.flags, subject.compiler = ["--", "-std=gnu2x"], "clang"
    else:
        subject.flags = ["--wrap-static-fns", "--wrap-static-fns-path", "wrappers"]
    return subject, expected
