"""Adds to a subject what surrounds a call on Linux: its symbol, transparent unions and errno.

Every wrong symbol exists too and gives another number, so a wrong binding still runs.
"""

from random import Random

from support.harness import facts as f

VERSIONS = ["SUBJECT_1", "SUBJECT_1.5", "SUBJECT_2"]
# Each gives the name NAME the symbol TARGET.
RENAMINGS = [
    'int NAME(int) __asm__("TARGET");',
    'int NAME(int);\nint NAME(int) __asm__("TARGET");',
    "#pragma redefine_extname NAME TARGET\nint NAME(int);",
    "int TARGET(int);\n#define NAME TARGET",
    'int NAME(int);\n__asm__(".set NAME, TARGET");',
    'static int NAME(int) __attribute__((weakref("TARGET")));',
]
PINS = [
    'int NAME(int);\n__asm__(".symver NAME, NAME@VERSION");',
    '__asm__(".symver " "NAME" ",NAME@VERSION");\nint NAME(int);',
    'int NAME(int) __asm__("NAME_old");\n__asm__(".symver NAME_old, NAME@VERSION");',
    'int NAME(int) __attribute__((weak));\n__asm__("\\t.symver NAME, NAME@VERSION\\n");',
]


class Seams:
    def __init__(self, random):
        self.random = random
        self.header, self.library, self.facts = [], ["#include <errno.h>"], []
        self.definitions = 0

    def number(self, type=f.INT, low=-100, high=100):
        return f.Number(self.random.randint(low, high), type)

    def define(self, symbol, is_variable=False):
        """Exports a symbol under a name that the header cannot affect."""
        self.definitions += 1
        own, value = f"definition{self.definitions}", self.definitions * 1000
        if "@" in symbol:
            opening = f'__attribute__((symver("{symbol}"))) int {own}'
        else:
            self.library.append(f'int {own}(int) __asm__("{symbol}");')
            opening = f"int {own}"
        ending = f" = {value};" if is_variable else f"(int x) {{ return x + {value}; }}"
        self.library.append(opening + ending)

    def define_versions(self, name, is_variable=False):
        default = self.random.choice(VERSIONS)
        for version in VERSIONS:
            self.define(name + "@" * (1 + (version == default)) + version, is_variable)
        return self.random.choice(VERSIONS)

    def add_renamed(self, name):
        form = self.random.choice(RENAMINGS)
        self.header.append(form.replace("NAME", name).replace("TARGET", f"{name}_v2"))
        self.define(name)
        self.define(f"{name}_v2")
        self.facts.append(f.Fact(f"symbol of {name}", f.Call(name, (self.number(),))))

    def add_versioned(self, name):
        form = self.random.choice([*PINS, "int NAME(int);"])
        version = self.define_versions(name)
        self.header.append(form.replace("NAME", name).replace("VERSION", version))
        self.facts.append(f.Fact(f"symbol of {name}", f.Call(name, (self.number(),))))

    def add_versioned_variable(self, name):
        version = self.define_versions(name, is_variable=True)
        self.header.append(f'extern int {name};\n__asm__(".symver {name}, {name}@{version}");')
        self.facts.append(f.Fact(f"symbol of {name}", f.Global(name)))

    def declare_union(self, name, members):
        attribute = "__attribute__((transparent_union))"
        forms = ["typedef union {0} {1} {2};", "typedef union {0} {2} {1};"]
        text = self.random.choice(forms).format(f"{{ {members} }}", attribute, f"{name}_t")
        return text + f"\nlong long {name}(int, {name}_t, double);"

    def take_union(self, name, members, value, declarations=""):
        text = declarations + self.declare_union(name, members)
        self.header.append(text)
        body = f"return a + 1000 * (long long)({value}) + (long long)b;"
        self.library.append(f"{text}\nlong long {name}(int a, {name}_t u, double b) {{ {body} }}")

    def call_around(self, name, argument):
        return f.Call(name, (self.number(), argument, self.number(f.DOUBLE)))

    def add_transparent_record(self, name):
        record = f.Named("struct", f"{name}_pair")
        types = self.random.choices([f.FLOAT, f.FLOAT, f.INT], k=2)
        pair = f"{record} {{ _Alignas(8) {types[0]} x; {types[1]} y; }};\n"
        members = f"{record} pair; _Alignas(8) long long bits;"
        self.take_union(name, members, "u.pair.x * 1000 + u.pair.y", pair)
        steps = tuple(
            f.Assign(f.Local((f.Member(member),)), self.number(type))
            for member, type in zip("xy", types)
        )
        call = self.call_around(name, f.Local())
        self.facts.append(f.Fact(f"transparent {name}", call, local=record, steps=steps))

    def add_transparent_integer(self, name):
        type = f.Scalar(self.random.choice(["signed char", "short"]), "integer")
        unsigned = "unsigned " + type.c.removeprefix("signed ")
        self.take_union(name, f"{type} first; {unsigned} second;", "u.first")
        self.facts.append(f.Fact(f"transparent {name}", self.call_around(name, self.number(type))))

    def add_errno(self, name):
        self.header.append(f"int {name}(int);")
        self.library.append(f"int {name}(int code) {{ errno = code; return -1; }}")
        call = f.Call(name, (self.number(low=1, high=130),))
        self.facts.append(f.Fact(f"errno after {name}", f.Errno(), steps=(call,)))


def add_seams(subject, seed, count):
    """Adds `count` facts of each sort."""
    seams = Seams(Random(seed))
    for n in range(count):
        seams.add_renamed(f"renamed{n}")
        seams.add_versioned(f"pinned{n}")
        seams.add_versioned_variable(f"setting{n}")
        seams.add_transparent_record(f"place{n}")
        seams.add_transparent_integer(f"narrow{n}")
        seams.add_errno(f"fail{n}")
    subject.header += "\n".join([*seams.header, ""])
    subject.library_apart = "\n".join([*seams.library, ""])
    subject.versions = VERSIONS
    subject.facts += seams.facts
    return subject
