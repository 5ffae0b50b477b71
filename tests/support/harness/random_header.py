"""A random header, the C library that implements it, and the facts to ask. One seed, one subject.

The library fills each record with a pattern and digests its members, so a backend only has to hold
a record and pass it on. The first word of a fact's label is its kind.
"""

from random import Random

from support.harness import facts as f
from support.harness.random_constants import Constants, value_for
from support.harness.random_records import Records
from support.harness.reference import designator

LIBRARY_PRELUDE = """
#include "subject.h"

static unsigned long long mix(unsigned long long digest, unsigned long long value)
{
    digest = (digest ^ value) * 0x9e3779b97f4a7c15;
    return digest ^ digest >> 29;
}

static unsigned long long mix_bytes(unsigned long long digest, const void *bytes, int count)
{
    for (int i = 0; i < count; i++)
        digest = mix(digest, ((const unsigned char *)bytes)[i]);
    return digest;
}

/* No byte is 0x7f or 0xff, so no float is a NaN, which a copy may change. */
static void scribble(void *bytes, int count, unsigned long long seed)
{
    for (int i = 0; i < count; i++) {
        unsigned char byte = mix(seed, i + 1) >> 8;
        ((unsigned char *)bytes)[i] = (byte & 0x7f) == 0x7f ? byte - 1 : byte;
    }
}
"""


def for_each_element(field, element_type, statement):
    """C that runs `statement` with `e` pointing to the field, or to each element of it."""
    name = f"r->{field.name}"
    count = "*".join(str(length or 0) for length in (1, *field.shape))
    return f"for (int i = 0; i < {count}; i++) {{ {element_type} *e = ({element_type} *)&{name} + i; {statement} }}"


def digest_statement(field):
    inner = field.type.record
    if field.width is not None:
        return f"d = mix(d, r->{field.name});"
    if inner:
        return for_each_element(field, inner.named, f"d = mix(d, digest_{inner.named.name}(e));")
    size = 0 if None in field.shape else field.type.data_bytes or f"sizeof r->{field.name}"
    return f"d = mix_bytes(d, &r->{field.name}, {size});"


def settle_statement(field):
    """C that makes every bool 0 or 1."""
    inner = field.type.record
    if inner:
        return for_each_element(field, inner.named, f"settle_{inner.named.name}(e);")
    is_bool = field.type.scalar and field.type.scalar.kind == "bool" and field.width is None
    return for_each_element(field, "unsigned char", "*e &= 1;") if is_bool else ""


class Builder:
    def __init__(self, seed, long_bits):
        self.random = Random(seed)
        self.records = Records(self.random, long_bits)
        self.constants = Constants(self.random, self.records.int_enumerators)
        self.header = list(self.records.declarations)
        self.library = [LIBRARY_PRELUDE]
        self.facts = [f.Fact(f"constant {e}", f.Global(e)) for e in self.records.enumerators]

    def function(self, prototype, body):
        self.header.append(f"{prototype};")
        self.library.append(f"{prototype} {{ {body} }}")

    def seed(self):
        return f.Number(self.random.getrandbits(31), f.UNSIGNED)

    def ask(self, record, label, result, *steps, shown="integer"):
        """Adds a fact that starts from a filled record."""
        fill = f.Call(f"fill_{record.named.name}", (f.Address(), self.seed()))
        self.facts.append(f.Fact(label, result, shown, record.named, steps=(fill, *steps)))

    def add_helpers(self, record):
        type, name = record.named, record.named.name
        fields = [field for _, field in record.members()]
        settle = " ".join(map(settle_statement, fields))
        self.library.append(f"static void settle_{name}({type} *r) {{ {settle} }}")
        self.function(
            f"void fill_{name}({type} *r, unsigned seed)",
            f"scribble(r, sizeof *r, seed); settle_{name}(r);",
        )
        self.function(
            f"unsigned long long digest_{name}(const {type} *r)",
            f"unsigned long long d = 1; {' '.join(map(digest_statement, fields))} return d;",
        )

    def add_members(self, record, digest):
        type = record.named
        self.facts += [f.Fact(f"layout size of {type}", f.Size(type))]
        self.facts += [f.Fact(f"layout alignment of {type}", f.Align(type))]
        for path, field in record.members():
            if field.width is None:
                self.facts.append(f.Fact(f"layout {type}.{field.name}", f.Offset(type, path)))
            if not field.type.scalar or not all(field.shape):
                continue
            if field.width is None and self.random.random() < 0.6:
                continue
            place = f.Local(path + tuple(self.random.randrange(n) for n in field.shape))
            kind = "member" if field.width is None else "bit-field"
            label = f"{type}{designator(place.path)}"
            shown = "float" if field.type.scalar.kind == "float" else "integer"
            self.ask(record, f"{kind} read of {label}", place, shown=shown)
            store = f.Assign(place, value_for(self.random, field))
            self.ask(record, f"{kind} write of {label}", digest, store)

    def neighbours(self):
        """Arguments that use up none, nearly all or all of each kind of register."""
        integers = self.random.choice([0, 0, 1, 4, 5, 6, 7, 8, 9])
        floats = self.random.choice([0, 0, 1, 5, 6, 7, 8, 9])
        types = self.random.choices([f.INT, f.LONG_LONG], k=integers)
        types += self.random.choices([f.FLOAT, f.DOUBLE], k=floats)
        self.random.shuffle(types)
        return [self.number(type) for type in types]

    def number(self, type):
        value = self.random.randint(-999, 999)
        return f.Number(value / 4 if type.kind == "float" else value, type)

    def add_call(self, record, result, name, arguments, ending):
        """Declares a function that digests its arguments into `d`, and returns a call of it."""
        parameters, body = [], "unsigned long long d = 1;"
        for i, argument in enumerate(arguments):
            if isinstance(argument, f.Local):
                parameters.append(f"{record.named} a{i}")
                body += f" d = mix(d, digest_{record.named.name}(&a{i}));"
            else:
                parameters.append(f"{argument.type} a{i}")
                body += f" d = mix_bytes(d, &a{i}, sizeof a{i});"
        self.function(f"{result} {name}({', '.join(parameters)})", f"{body} {ending}")
        return f.Call(name, tuple(arguments))

    def add_calls(self, record, digest):
        type, name = record.named, record.named.name
        after = [self.number(f.INT), self.number(f.DOUBLE)]
        for variant, before in enumerate([[], self.neighbours()]):
            arguments = [*before, f.Local(), *after, *[f.Local()] * self.random.randrange(2)]
            function = f"take{variant}_{name}"
            call = self.add_call(record, "unsigned long long", function, arguments, "return d;")
            self.ask(record, f"call {function}", call)
        ending = f"{type} r; fill_{name}(&r, d); return r;"
        call = self.add_call(record, type, f"make_{name}", self.neighbours() + after, ending)
        self.ask(record, f"call make_{name}", digest, f.Assign(f.Local(), call))

    def add_record(self):
        record = self.records.make()
        self.header.append(str(record))
        digest = f.Call(f"digest_{record.named.name}", (f.Address(),))
        self.add_helpers(record)
        self.add_members(record, digest)
        self.add_calls(record, digest)
        constants = self.constants
        self.facts += constants.integer() + self.random.choice([constants.real, constants.text])()
        if self.random.random() < 0.3:
            self.facts += constants.record(record)


def random_subject(seed, record_count, long_bits=64):
    builder = Builder(seed, long_bits)
    for _ in range(record_count):
        builder.add_record()
    header = "\n".join(["#pragma once", *builder.header, *builder.constants.lines, ""])
    return f.Subject(header, "\n".join(builder.library), builder.facts)


def kind_of(fact):
    return fact.label.split()[0]
