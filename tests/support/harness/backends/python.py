"""Asks the facts in Python."""

import os
import sys
from typing import ClassVar

from support.harness import facts as f
from support.harness.backend import EXOTIC_CALLS, OTHER_CONVENTIONS, REFUSED_BY_ALL, Backend
from support.harness.reference import C
from support.tools import run, write

PRELUDE = """
import ctypes as c
import bindings as m

def item(name, keyword=""):
    return getattr(m, f"{keyword}_{name}", None) or getattr(m, name)

def new(type, fill):
    record = type()
    assert c.addressof(record) % m.align_of(type) == 0
    c.memset(c.byref(record), fill, c.sizeof(record))
    return record

def store(place, step, value):
    if isinstance(step, str):
        setattr(place, step, value)
    else:
        place[step] = value

def chars(record, name):
    size, offset = getattr(type(record), name).size, getattr(type(record), name).offset
    return (CHAR * size).from_buffer(record, offset)

def part(place, step):
    value = getattr(place, step) if isinstance(step, str) else place[step]
    if isinstance(value, bytes) and isinstance(step, str):
        return chars(place, step)
    if isinstance(value, c.Array) and value._type_ is c.c_char:
        return (CHAR * len(value)).from_buffer(value)
    return value

def show_integer(value):
    if isinstance(value, (c._Pointer, c._CFuncPtr)):
        value = c.cast(value, c.c_void_p)
    print(int(getattr(value, "value", value) or 0), flush=True)

def show_float(value):
    print(repr(float(getattr(value, "value", value))), flush=True)

def show_bytes(value, encoding=None):
    if isinstance(value, str):
        value = (value + "\\0").encode(encoding, "surrogatepass")
    elif isinstance(value, bytes):
        value += b"\\0"
    print(bytes(value).hex(), flush=True)
"""

INTERPRETER = os.environ.get("HARNESS_PYTHON", sys.executable)
GRID = "m.grid((1, 2, 3), (4, 5, 6))"


def has_signed_char(machine):
    return not (machine.triple or "").startswith(("aarch64", "s390x"))


def is_function(type, result, *params):
    return f"({type}._restype_, {type}._argtypes_) == ({result}, ({', '.join(params)},))"


class Python(Backend):
    output = "bindings.py"
    flags = ("--library", "./libsubject.so")
    least_usable = 0.9
    hard_refusals: ClassVar = {*REFUSED_BY_ALL, *EXOTIC_CALLS, *OTHER_CONVENTIONS}
    snippets: ClassVar = {
        "EXP_GONE": "hasattr(m, 'EXP_GONE')",
        "PARAMS_INIT.size": "m.PARAMS_INIT.size",
        "call_fn(declared_by_typedef, 4)": "m.call_fn(m.declared_by_typedef, 4)",
        "call_fn_star(declared_by_typedef, 4)": "m.call_fn_star(m.declared_by_typedef, 4)",
        "call_alias(declared_by_typedef, 4)": "m.call_alias(m.declared_by_typedef, 4)",
        "fetch(&f), f(6)": "(m.fetch(f := m.unary_ptr()), f(6))[1]",
        "pick(0)(1.5, 2)": "m.pick(0)(1.5, 2)",
        "resolver signature": "m.resolver._argtypes_ == (c.c_char_p,) and "
        + is_function("m.resolver._restype_", "c.c_long", "c.c_int", "c.c_int"),
        "table.lookup signature": "m.table().lookup._argtypes_ == (c.c_int,) and "
        + is_function("m.table().lookup._restype_", "c.c_float", "c.c_float", "c.c_float"),
        "sum_array({1,2,3})": "m.sum_array((c.c_int * 3)(1, 2, 3))",
        "sum_triple({1,2,3})": "m.sum_triple(m.triple(1, 2, 3))",
        "last_cell({..6})": f"m.last_cell({GRID})",
        "last_of_rows(2, {..6})": f"m.last_of_rows(2, {GRID})",
        "wide_add(1<<70, 1<<70)>>68": "m.wide_add(1 << 70, 1 << 70) >> 68",
        "cf_imag(1+2i)": "m.cf_imag(1 + 2j)",
        "cd_imag(1+2i)": "m.cd_imag(1 + 2j)",
        "sum_type": "m.sum_type is c.c_long",
        "real_type": "m.real_type is c.c_float",
    }

    def type(self, named):
        return f"item({named.name!r}, {named.keyword!r})"

    def steps(self, path):
        steps = f.named_steps(path)
        return [repr(step if isinstance(step, int) else step.name) for step in steps]

    def follow(self, place, steps):
        for step in steps:
            place = f"part({place}, {step})"
        return place

    def expression(self, item):
        if isinstance(item, f.Size):
            return f"c.sizeof({self.type(item.type)})"
        if isinstance(item, f.Align):
            return f"m.align_of({self.type(item.type)})"
        if isinstance(item, f.Offset):
            return f"getattr({self.type(item.type)}, {self.steps(item.path)[0]}).offset"
        if isinstance(item, f.Number):
            return "None" if item.type.kind == "pointer" else repr(item.value)
        if isinstance(item, f.Global):
            return self.follow(f"getattr(m, {item.name!r})", self.steps(item.path))
        if isinstance(item, f.Local):
            return self.follow("local", self.steps(item.path))
        if isinstance(item, f.Errno):
            return "c.get_errno()"
        if isinstance(item, f.Address):
            return "c.byref(local)"
        if isinstance(item, f.Assign):
            value, steps = self.expression(item.value), self.steps(item.place.path)
            if not steps:
                return f"local = {value}"
            return f"store({self.follow('local', steps[:-1])}, {steps[-1]}, {value})"
        return f"getattr(m, {item.function!r})({', '.join(map(self.expression, item.arguments))})"

    def statements(self, fact):
        if fact.local:
            yield f"local = new({self.type(fact.local)}, {fact.fill})"
        yield from map(self.expression, fact.steps)
        if isinstance(fact.result, f.Snippet):
            yield f"show_{fact.shown}({self.snippets[fact.label]})"
        elif fact.shown == "bytes" and isinstance(fact.result, f.Global):
            yield f"show_bytes({self.expression(fact.result)}, {self.encodings[fact.result.name]!r})"
        else:
            yield f"show_{fact.shown}({self.expression(fact.result)})"

    def find_encodings(self, facts):
        """A str does not say how wide its characters were, so C is asked."""
        strings = [each.result for each in facts if each.shown == "bytes"]
        names = [each.name for each in strings if isinstance(each, f.Global)]
        questions = [f.Fact(name, f.Size(f.Named("", f"*{name}"))) for name in names]
        sizes = C(self.machine).answer(questions).split() if names else []
        return {name: f"utf-{int(size) * 8}-le" for name, size in zip(names, sizes)}

    def answer(self, facts):
        self.encodings = self.find_encodings(facts)
        lines = [line for fact in facts for line in self.statements(fact)]
        char = "c.c_byte" if has_signed_char(self.machine) else "c.c_ubyte"
        engine = f"assert m.is_compiled is {'--compiled' in self.flags}"
        write("ask.py", "\n".join([PRELUDE, f"CHAR = {char}", engine, *lines, ""]))
        result = run(*self.machine.emulator, INTERPRETER, "-Werror", "ask.py", status=None)
        assert "Traceback" not in result.stderr, result.stderr
        return result.stdout


BACKEND = Python
