"""Random structs and unions, and the enums and typedefs that they are made of."""

from __future__ import annotations

from dataclasses import dataclass, field

from support.harness import facts as f

ALIGNMENTS = [2, 4, 8, 8, 16, 16, 32]


@dataclass(frozen=True)
class Type:
    """What a member can be declared as."""

    template: str  # a declaration, with {} for the name
    scalar: f.Scalar | None = None  # if facts may read and write it
    bits: int = 0  # the widest bit-field that it can be
    low: int = 0  # it holds at least the values from `low` up to `high`
    high: int = 0
    record: Record | None = None
    allows_arrays: bool = True
    data_bytes: int | None = None  # how many of its bytes a copy keeps, if not all


@dataclass
class Field:
    name: str | None
    type: Type
    shape: tuple[int | None, ...] = ()  # an array's lengths; None for a flexible one
    width: int | None = None  # of a bit-field
    attribute: str = ""

    def __str__(self):
        if self.type.record and not self.name:
            return f"{self.type.record.definition()};"
        lengths = "".join(f"[{'' if length is None else length}]" for length in self.shape)
        width = "" if self.width is None else f" : {self.width}"
        return f"{self.type.template.format((self.name or '') + lengths)}{width}{self.attribute};"

    def values(self):
        """The least and the greatest value that it is sure to hold."""
        if self.width is None or self.type.scalar.kind == "bool":
            return self.type.low, self.type.high
        half = 1 << self.width - 1
        if self.type.low < 0:
            return -half, half - 1
        # Plain char has either sign.
        return 0, half - 1 if self.type.scalar.c == "char" else 2 * half - 1


@dataclass
class Record:
    keyword: str
    named: f.Named | None = None  # None for an anonymous member
    fields: list[Field] = field(default_factory=list)
    attribute: str = ""
    packing: int | None = None
    weight: int = 0  # about how many scalars it holds

    def definition(self):
        tag = f" {self.named.name}" if self.named and self.named.keyword else ""
        return f"{self.keyword}{self.attribute}{tag} {{ {' '.join(map(str, self.fields))} }}"

    def __str__(self):
        text = self.definition()
        text = f"{text};" if self.named.keyword else f"typedef {text} {self.named.name};"
        if self.packing:
            return f"#pragma pack(push, {self.packing})\n{text}\n#pragma pack(pop)"
        return text

    def members(self, path=()):
        """Each named field with its path, through the anonymous ones."""
        anonymous = 0
        for each in self.fields:
            if each.name:
                yield (*path, f.Member(each.name, each.width is not None)), each
            elif each.type.record:
                anonymous += 1
                yield from each.type.record.members((*path, f.Anonymous(anonymous)))

    def is_flexible(self):
        return any(None in each.shape for each in self.fields)


def integer(keywords, bits, is_signed, named=None):
    low = -(1 << bits - 1) if is_signed else 0
    high = 127 if keywords == "char" else low + (1 << bits) - 1
    scalar = f.Scalar(keywords, "integer", named)
    return Type(f"{scalar} {{}}", scalar, bits, low, high)


def attribute(*words):
    return f" __attribute__(({', '.join(words)}))" if words else ""


ENUMS = [  # the attribute, an enumerator that decides the type, and that type
    ("", "1", "unsigned", 32),
    ("", "-1", "int", 32),
    ("", "0x80000000u", "unsigned", 32),
    ("", "0x100000000", "unsigned long long", 64),
    ("", "-0x80000001LL", "long long", 64),
    (attribute("packed"), "200", "unsigned char", 8),
    (attribute("packed"), "-129", "short", 16),
]


class Records:
    """Makes records one at a time. Each may hold earlier ones."""

    def __init__(self, random, long_bits):
        self.random = random
        self.long_bits = long_bits
        self.made = []
        self.declarations = []  # of the enums and typedefs
        self.enumerators = []
        # C23 changed the type of the others, so compilers differ on expressions that use them.
        self.int_enumerators = []
        self.integers = [integer("char", 8, False), integer("signed char", 8, True)]
        for name, bits in [("short", 16), ("int", 32), ("long", long_bits), ("long long", 64)]:
            self.integers += [integer(name, bits, True), integer(f"unsigned {name}", bits, False)]
        self.integers += [integer("unsigned char", 8, False), Type("_Bool {}", f.BOOL, 1, 0, 1)]
        self.enums = [self._enum(i, *each) for i, each in enumerate(ENUMS)]
        self.floats = [Type(f"{each} {{}}", each) for each in (f.FLOAT, f.FLOAT, f.DOUBLE)]
        self.typedefs = [self._typedef(i) for i in range(8)]
        self.pointers = [Type("void *{}"), Type("const char *{}"), Type("int (*{})(int, float)")]
        self.declarations += [
            "typedef float vector2 __attribute__((vector_size(8)));",
            "typedef int vector4 __attribute__((vector_size(16)));",
        ]
        rare = ["float _Complex", "double _Complex", "vector2", "vector4", "_Atomic int"]
        rare += ["__int128", "unsigned __int128"] if long_bits == 64 else []
        self.rare = [Type(f"{name} {{}}") for name in rare]
        self.rare.append(Type("long double {}", allows_arrays=False, data_bytes=8))

    def chance(self, probability):
        return self.random.random() < probability

    def _enum(self, index, attribute, value, keywords, bits):
        name = f"e{index}"
        self.enumerators += [f"E{index}_FIRST", f"E{index}_NEXT"]
        self.int_enumerators += self.enumerators[-2:] * ("0x" not in value)
        self.declarations.append(
            f"enum{attribute} {name} {{ E{index}_FIRST = {value}, E{index}_NEXT = 0 }};"
        )
        return integer(keywords, bits, "unsigned" not in keywords, f.Named("enum", name))

    def _typedef(self, index):
        inner = self.random.choice(self.integers + self.floats * 2)
        align = self.random.choice([None, 1, 2, 4, 8, 16])
        named = f.Named("", f"t{index}")
        words = [f"aligned({align})"] if align else []
        self.declarations.append(f"typedef {inner.template.format(named)}{attribute(*words)};")
        scalar = f.Scalar(inner.scalar.c, inner.scalar.kind, named)
        # gcc and clang place a bit-field of a realigned type differently.
        bits = 0 if align else inner.bits
        return Type(f"{named} {{}}", scalar, bits, inner.low, inner.high, allows_arrays=not align)

    def _name(self):
        self.field_count += 1
        return f"m{self.field_count}"

    def _bitfield(self):
        choices = self.integers * 2 + self.enums + [each for each in self.typedefs if each.bits]
        type = self.random.choice(choices)
        # Where long is narrow the target may be Windows, whose enums are too.
        if type in self.enums and type.bits > self.long_bits:
            type = self.enums[0]
        if self.chance(0.15):
            return Field(
                None, type, width=self.random.choice([0, self.random.randint(1, type.bits)])
            )
        widest = self.random.choice([min(type.bits, 7), type.bits])
        width = type.bits if self.chance(0.1) else self.random.randint(1, widest)
        return Field(
            self._name(), type, width=width, attribute=attribute("packed") * self.chance(0.04)
        )

    def _type(self, float_share):
        if self.chance(float_share):
            return self.random.choice(self.floats)
        light = [each for each in self.made[-20:] if each.weight < 12 and not each.is_flexible()]
        nested = [Type(f"{each.named} {{}}", record=each) for each in light] or self.integers
        groups = [self.integers, self.enums, self.typedefs, self.pointers, self.rare, nested]
        return self.random.choice(self.random.choices(groups, [10, 1, 2, 1, 1, 4])[0])

    def _field(self, float_share):
        made = Field(self._name(), self._type(float_share))
        if made.type.allows_arrays and self.chance(0.18):
            made.shape = self.random.choice([(0,), (1,), (2,), (2,), (3,), (3,), (5,), (2, 2)])
        if self.chance(0.06):
            made.attribute = attribute(f"aligned({self.random.choice(ALIGNMENTS)})")
        elif self.chance(0.04):
            made.attribute = attribute("packed")
        return made

    def _record(self, most_fields, bit_share, float_share, depth):
        made = Record("union" if self.chance(0.2) else "struct")
        words = ["packed"] * self.chance(0.15)
        words += [f"aligned({self.random.choice(ALIGNMENTS)})"] * self.chance(0.1)
        made.attribute = attribute(*words)
        for _ in range(0 if self.chance(0.01) else self.random.randint(1, most_fields)):
            if depth < 2 and self.chance(0.07):
                inner = self._record(3, bit_share, float_share, depth + 1)
                made.fields.append(Field(None, Type("", record=inner)))
            else:
                is_bitfield = self.chance(bit_share)
                made.fields.append(self._bitfield() if is_bitfield else self._field(float_share))
            last = made.fields[-1]
            made.weight += (last.type.record.weight if last.type.record else 1) * (
                sum(last.shape) or 1
            )
        return made

    def make(self):
        self.field_count = 0
        # Small records of floats are where calls go wrong, and long runs are where bit-fields do.
        style = self.random.choice([(3, 0.1, 0.7), (3, 0.2, 0.3), (8, 0.8, 0.1), (7, 0.2, 0.15)])
        made = self._record(*style, depth=0)
        made.named = f.Named("" if self.chance(0.2) else made.keyword, f"r{len(self.made)}")
        if self.chance(0.12):
            made.packing = self.random.choice([1, 2, 4, 8])
        if (
            made.keyword == "struct"
            and any(each.name for each in made.fields)
            and self.chance(0.05)
        ):
            element = self.random.choice(self.integers + self.floats)
            made.fields.append(Field(self._name(), element, (None,)))
        self.made.append(made)
        return made
