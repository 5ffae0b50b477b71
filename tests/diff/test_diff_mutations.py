"""Mutates random headers. diff must call a mutation breaking exactly when it changes the ABI.

Where that depends on the layout, the C compiler decides. Set DIFF_MUTATION_SEEDS for more headers.
"""

import os
import re
from dataclasses import replace
from random import Random

import pytest

from support.harness.random_header import Builder
from support.harness.random_records import ALIGNMENTS, Field, Record, Type, attribute
from support.models import changes_between
from support.tools import run, sdkbind, write

BREAKING, HARMLESS, ASK_THE_COMPILER = "breaking", "harmless", "ask"
MUTATIONS = {}


def mutation(verdict):
    return lambda function: MUTATIONS.setdefault(function, verdict)


class Header:
    """A random header in parts that can be changed."""

    def __init__(self, seed, random):
        builder = Builder(seed, long_bits=64)
        for _ in range(8):
            builder.add_record()
        self.random = random
        self.types = list(builder.records.declarations)
        self.records = builder.records.made
        self.functions = [line for line in builder.header if re.match(r"[\w ]+\w\(.*\);$", line)]
        self.functions = [line for line in self.functions if "__attribute__" not in line]
        # A record's constant would not survive the loss of a field.
        self.constants = [line for line in builder.constants.lines if "{ ." not in line]

    def __str__(self):
        return "\n".join(
            [*self.types, *map(str, self.records), *self.functions, *self.constants, ""]
        )

    def edit(self, lines, pattern, replacement):
        """Changes one of the lines that the pattern is found in."""
        at = self.random.choice([i for i, line in enumerate(lines) if re.search(pattern, line)])
        lines[at] = re.sub(pattern, replacement, lines[at], count=1)

    def record(self):
        return self.random.choice(self.records)

    def field(self, is_suitable=lambda field: True):
        """A record, and the position of a named field that can be moved."""
        return self.random.choice(
            [
                (record, at)
                for record in self.records
                for at, field in enumerate(record.fields)
                if field.name and not record.is_flexible() and is_suitable(field)
            ]
        )

    def layout(self):
        """The compiler's own account of where every named field is."""
        facts = []
        for record in self.records:
            type = record.named
            facts.append(f"long size_{type.name}[] = {{sizeof({type}), _Alignof({type})}};")
            for field in sorted((field for _, field in record.members()), key=lambda f: f.name):
                name = f"{type.name}_{field.name}"
                if field.width is None:
                    facts.append(f"long {name} = __builtin_offsetof({type}, {field.name});")
                else:
                    facts.append(f"{type} {name} = {{.{field.name} = -1}};")
        run(
            "clang",
            "-w",
            "-fno-zero-initialized-in-bss",
            "-c",
            "-xc",
            "-",
            "-o",
            "facts.o",
            input=f"{self}\n{' '.join(facts)}",
        )
        return run("objdump", "--full-contents", "--section=.data", "facts.o").stdout


@mutation(ASK_THE_COMPILER)
def pack_a_record(header):
    header.record().packing = header.random.choice([1, 2, 4, 8, 16])


@mutation(ASK_THE_COMPILER)
def align_a_record(header):
    header.record().attribute = attribute(f"aligned({header.random.choice(ALIGNMENTS)})")


@mutation(ASK_THE_COMPILER)
def align_a_field(header):
    record, at = header.field(lambda field: field.width is None)
    record.fields[at].attribute = attribute(header.random.choice(["packed", "aligned(4)"]))


@mutation(ASK_THE_COMPILER)
def swap_two_fields(header):
    record, at = header.field()
    record.fields[at - 1], record.fields[at] = record.fields[at], record.fields[at - 1]


@mutation(ASK_THE_COMPILER)
def end_a_run_of_bits(header):
    record, at = header.field()
    record.fields.insert(at, Field(None, Type("int {}"), width=0))


@mutation(ASK_THE_COMPILER)
def wrap_a_field_in_an_anonymous_struct(header):
    record, at = header.field()
    record.fields[at] = Field(None, Type("", record=Record("struct", fields=[record.fields[at]])))


@mutation(BREAKING)
def remove_a_field(header):
    record, at = header.field()
    del record.fields[at]


@mutation(BREAKING)
def add_a_large_field(header):
    record, at = header.field()
    record.fields.insert(at, Field("added", Type("char {}"), (100_000,)))


@mutation(BREAKING)
def lengthen_an_array(header):
    record, at = header.field(lambda field: field.width is None and field.type.allows_arrays)
    field = record.fields[at]
    field.shape = (field.shape[0] + 1, *field.shape[1:]) if field.shape else (2,)


@mutation(BREAKING)
def change_what_a_field_holds(header):
    record, at = header.field(lambda field: field.type.scalar and field.width is None)
    is_float = record.fields[at].type.scalar.kind == "float"
    record.fields[at].type = Type("int {}" if is_float else "float {}")


@mutation(BREAKING)
def narrow_a_bitfield(header):
    record, at = header.field(lambda field: (field.width or 0) > 1)
    record.fields[at].width -= 1


@mutation(BREAKING)
def change_a_parameter(header):
    old, new = header.random.choice([("int", "long"), ("int", "unsigned"), ("double", "float")])
    header.edit(header.functions, rf"\b{old} (a\d+)", rf"{new} \1")


@mutation(BREAKING)
def add_a_parameter(header):
    header.edit(header.functions, r"\);", header.random.choice([", int extra);", ", ...);"]))


@mutation(BREAKING)
def pass_a_record_instead_of_its_address(header):
    header.edit(header.functions, r" \*r\b", " r")


@mutation(BREAKING)
def change_a_result(header):
    header.edit(header.functions, r"^unsigned long long ", "double ")


@mutation(BREAKING)
def link_to_another_symbol(header):
    header.edit(header.functions, r";", ' __asm__("moved");')


@mutation(BREAKING)
def rename_behind_a_macro(header):
    header.edit(header.functions, r"^(.* )(\w+)\(", r"#define \2 \2_v2\n\1\2(")


@mutation(BREAKING)
def remove_a_function(header):
    header.edit(header.functions, r".+", "")


@mutation(BREAKING)
def renumber_an_enumerator(header):
    header.edit(header.types, r"_NEXT = 0", "_NEXT = 3")


@mutation(BREAKING)
def change_a_typedef(header):
    header.edit(header.types, r"^typedef [\w ]+ (t\d)", r"typedef __int128 \1")


@mutation(BREAKING)
def change_a_constant(header):
    header.edit(header.constants, r"^(#define K\d+) ([^\"]+)$", r"\1 ((\2) == 77 ? 78 : 77)")


@mutation(HARMLESS)
def add_comments(header):
    header.edit(header.functions, r"^", "/** What it does. */\n")
    header.edit(header.types, r"^", "/** What it is. */\n")


@mutation(HARMLESS)
def rename_parameters(header):
    header.functions = [re.sub(r"\ba(\d+)", r"renamed\1", line) for line in header.functions]


@mutation(HARMLESS)
def reorder_functions(header):
    header.random.shuffle(header.functions)


@mutation(HARMLESS)
def add_declarations(header):
    header.types[:0] = ["enum { FRESH };", "struct fresh { int a; };", "#define FRESH_K 1"]
    header.functions.append("void fresh(struct fresh *);")


@mutation(HARMLESS)
def add_an_enumerator(header):
    header.edit(header.types, r" \};", ", LATER = 1 };")


@mutation(HARMLESS)
def name_a_type(header):
    record, at = header.field(lambda field: field.type.scalar)
    field = record.fields[at]
    header.types.append(f"typedef {field.type.template.format('alias')};")
    field.type = replace(field.type, template="alias {}")


@mutation(HARMLESS)
def add_const(header):
    header.edit(header.functions, r"\((.*r\d+ \*r, )", r"(const \1")


@mutation(HARMLESS)
def respell_a_constant(header):
    header.edit(header.constants, r"^(#define K\d+) ([^\"]+)$", r"\1 ((\2))")


@pytest.mark.parametrize("seed", range(int(os.environ.get("DIFF_MUTATION_SEEDS", "3"))))
def test_mutations(seed):
    original = Header(seed, None)
    write("api.h", str(original))
    sdkbind("api.h", "-o", "old.json")
    layout = original.layout()
    for mutate, verdict in MUTATIONS.items():
        header = Header(seed, Random(f"{seed} {mutate.__name__}"))
        try:
            mutate(header)
        except IndexError:  # this header has nothing of the kind
            assert mutate is narrow_a_bitfield
            continue
        write("api.h", str(header))
        sdkbind("api.h", "-o", "new.json")
        if verdict == ASK_THE_COMPILER:
            verdict = HARMLESS if header.layout() == layout else BREAKING
        breaks = [c for c in changes_between("old.json", "new.json").values() if c["breaking"]]
        assert bool(breaks) == (verdict == BREAKING), (mutate.__name__, breaks)
