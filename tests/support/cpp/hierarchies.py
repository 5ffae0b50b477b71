"""Random hierarchies of classes, with a library that says what g++ makes of each."""

import random
from dataclasses import dataclass, field

SCALARS = ["char", "short", "int", "long", "float", "double"]


@dataclass
class Class:
    name: str
    bases: list[tuple["Class", bool]]  # each with whether it is virtual
    text: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    declared: list[str] = field(default_factory=list)  # its virtual methods
    virtuals: set[str] = field(default_factory=set)  # with those that it inherits
    ancestors: set[str] = field(default_factory=set)  # itself too, but no empty class
    is_empty: bool = False


def choose_bases(rng: random.Random, earlier: list[Class]) -> list[tuple[Class, bool]]:
    bases: list[tuple[Class, bool]] = []
    for base in rng.sample(earlier, min(len(earlier), rng.choice([0, 1, 1, 2, 2, 3]))):
        if not any(base.ancestors & other.ancestors for other, _ in bases):
            bases.append((base, rng.random() < 0.12))
    return bases


def make_class(rng: random.Random, name: str, earlier: list[Class]) -> Class:
    made = Class(name, choose_bases(rng, earlier))
    for base, _ in made.bases:
        made.virtuals |= base.virtuals
        made.ancestors |= base.ancestors
    made.fields = [(rng.choice(SCALARS), f"{name}f{n}") for n in range(rng.choice([0, 1, 1, 2, 3]))]
    made.declared = [method for method in sorted(made.virtuals) if rng.random() < 0.4]
    made.declared += [f"{name}m{n}" for n in range(rng.choice([0, 0, 0, 1, 2]))]
    rng.shuffle(made.declared)
    made.virtuals |= set(made.declared)

    members = [f"virtual int {method}();" for method in made.declared]
    extra = rng.choice(["", "", "", "@() {}", "@() = default;", "~@() {}", "virtual ~@() {}"])
    members.insert(rng.randint(0, len(members)), extra.replace("@", name))
    members += [f"{kind} {member};" for kind, member in made.fields]
    made.is_empty = not (made.fields or made.virtuals or made.ancestors or "virtual" in extra)
    made.is_empty &= not any(is_virtual for _, is_virtual in made.bases)
    made.ancestors |= set() if made.is_empty else {name}
    bases = ", ".join("virtual " * is_virtual + base.name for base, is_virtual in made.bases)
    made.text = f"struct {name} {':' * bool(bases)} {bases} {{ {' '.join(members)} }};"
    return made


def make_classes(seed: int, count: int) -> list[Class]:
    rng = random.Random(seed)
    classes: list[Class] = []
    for number in range(count):
        classes.append(make_class(rng, f"c{number}", classes[-12:] if number % 25 else []))
    return classes


def header_and_library(classes: list[Class]) -> tuple[str, str]:
    """Each method returns a number of its own, plus how far `this` is from the object."""
    header = [made.text for made in classes]
    library = ['#include "input.hpp"', "static char *object;"]

    def export(declaration: str, body: str) -> None:
        header.append(f'extern "C" {declaration};')
        library.append(f"{declaration} {{ {body} }}")

    for number, made in enumerate(classes):
        name = made.name
        values = [f"o.{member} = {n + 3};" for n, (_, member) in enumerate(made.fields)]
        total = " + ".join(["0", *(f"o.{member}" for _, member in made.fields)])
        fill = f"{name} &o = *new {name}(); {' '.join(values)} object = (char *)&o;"
        export(f"{name} *make_{name}()", f"{fill} return &o;")
        export(f"double sum_{name}({name} o, int more)", f"return {total} + more;")
        for base, _ in made.bases:
            if not base.is_empty:
                export(f"{base.name} *{name}_as_{base.name}({name} *o)", "return o;")
        for position, method in enumerate(made.declared):
            export(f"int call_{name}_{method}({name} *o)", f"return o->{method}();")
            result = f"{(number * 100 + position) * 1000} + (int)((char *)this - object)"
            library.append(f"int {name}::{method}() {{ return {result}; }}")
    return "\n".join(header), "\n".join(library)
