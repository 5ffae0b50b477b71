"""Random macros and static constants. They avoid only what C leaves undefined."""

from support.harness import facts as f
from support.harness.reference import designator, literal

INTEGER_TYPES = ["char", "signed char", "unsigned char", "short", "unsigned short", "int"]
INTEGER_TYPES += ["unsigned", "long", "unsigned long", "long long", "unsigned long long", "_Bool"]
CHARACTERS = ["'a'", r"'\n'", r"'\0'", r"'\377'", r"'\x80'", r"'\''", r"L'\x20ac'", r"u'\u03a9'"]
TEXT = ["a", "Z", "7", " ", r"\"", r"\\", r"\n", r"\000", r"\177", r"\377", r"\u00e9", "é", "😀"]
TEXT += ["/*", "{}", "%s", "$", "'", "`"]
FLOATS = ["0.1", "0.1f", "1e30f", "2.5e-300", "0x1.8p3", "-0.0", "3.0f", "1e308", "16777217.0"]
FLOATS += ["__builtin_inf()", "-__builtin_inff()", '__builtin_nan("")', "4.9e-324"]


def value_for(random, field):
    """A Number that fits the field, and is often at one end of its range."""
    scalar = field.type.scalar
    if scalar.kind == "float":
        return f.Number(random.randint(-4000, 4000) / 8, scalar)
    low, high = field.values()
    return f.Number(
        random.choice([low, high, *(random.randint(low, high) for _ in range(2))]), scalar
    )


class Constants:
    """Each public method adds a definition to `lines`, and returns the facts about it."""

    def __init__(self, random, enumerators):
        self.random = random
        self.lines = []
        self.integers = list(enumerators)

    def _name(self):
        return f"K{len(self.lines)}"

    def _literal(self):
        bits = self.random.choice([3, 8, 16, 31, 32, 63])
        value = self.random.choice([self.random.getrandbits(bits), (1 << bits) - 1])
        digits = self.random.choice([str(value), hex(value), f"0{value:o}"])
        return digits + self.random.choice(["", "", "", "u", "L", "UL", "ll", "ULL"])

    def _integer(self, depth):
        choose = self.random.choice
        if depth == 0:
            size = f"sizeof({choose(INTEGER_TYPES)})"
            return choose([self._literal()] * 4 + [choose(CHARACTERS), choose(self.integers), size])
        a, b, c = (self._integer(self.random.randrange(depth)) for _ in range(3))
        unsigned = choose(["unsigned", "unsigned long", "unsigned long long"])
        return choose(
            [
                f"({a} {choose(['&', '|', '^', '<', '==', '&&'])} {b})",
                f"({a} {choose('/%')} {self.random.randint(1, 99)})",
                f"({a} >> {self.random.randrange(31)})",
                f"(1{choose(['u', 'UL', 'ULL'])} << {self.random.randrange(32)})",
                f"(({unsigned}){a} {choose('+-*')} ({unsigned}){b})",
                f"({a} ? {b} : {c})",
                f"({choose('~!')}{a})",
                f"(-{self._literal()})",
                f"(({choose(INTEGER_TYPES)}){a})",
            ]
        )

    def _define(self, text, shown, declared_type=None):
        name = self._name()
        if declared_type and self.random.random() < 0.2:
            self.lines.append(f"static const {declared_type.format(name)} = {text};")
        else:
            self.lines.append(f"#define {name} {text}")
            self.integers += [name] * (shown == "integer" and len(text) < 40)
        return [f.Fact(f"constant {name}", f.Global(name), shown)]

    def integer(self):
        type = self.random.choice(INTEGER_TYPES) + " {}"
        return self._define(self._integer(self.random.randrange(4)), "integer", type)

    def real(self):
        text = self.random.choice(FLOATS)
        if self.random.random() < 0.5:
            # One operation on small operands, so that x87's extra precision changes nothing.
            suffix = self.random.choice(["", "f"])
            text = f"({self.random.randint(-99, 99)}.25{suffix} / {self.random.randint(1, 9)})"
        return self._define(text, "float", self.random.choice(["float {}", "double {}"]))

    def text(self):
        prefix = self.random.choice(["", "", "", "u8", "L", "u", "U"])
        pieces = [
            f'"{"".join(self.random.choices(TEXT, k=self.random.randrange(6)))}"'
            for _ in range(self.random.randint(1, 2))
        ]
        return self._define(prefix + " ".join(pieces), "bytes", None if prefix else "char {}[]")

    def record(self, record):
        """A constant with designated initialisers, whose other members must be zero."""
        members = [
            (path + tuple(self.random.randrange(length) for length in field.shape), field)
            for path, field in record.members()
            if field.type.scalar and all(field.shape)
        ]
        if not members or record.is_flexible():
            return []
        has_union = "union" in record.definition()
        given = self.random.sample(
            members, 1 if has_union else self.random.randint(1, len(members))
        )
        items = ", ".join(
            f"{designator(path)} = {literal(value_for(self.random, field))}"
            for path, field in given
        )
        name = self._name()
        forms = ["static const {1} {0} = {{ {2} }};", "#define {0} (({1}){{ {2} }})"]
        self.lines.append(self.random.choice(forms).format(name, record.named, items))
        return [
            f.Fact(
                f"constant {name}{designator(path)}",
                f.Global(name, path, record.named),
                "float" if field.type.scalar.kind == "float" else "integer",
            )
            for path, field in (given if has_union else members)
        ]
