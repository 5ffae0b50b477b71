"""Makes random inline functions and macros whose behaviour C defines for every argument.

Each is `unsigned long long fN(unsigned long long a, unsigned long long b)`, so that one small program
in each language can call them all. Inside, the arguments become values of every integer type, floats,
bit-fields and array elements. Signed overflow is left in, because both sides wrap: gcc gets -fwrapv.
"""

import random
import re

INTEGERS = [
    "_Bool", "char", "signed char", "unsigned char", "short", "unsigned short", "int", "int",
    "unsigned", "unsigned", "long", "unsigned long", "long long", "unsigned long long",
]  # fmt: skip
LITERALS = [
    "0", "1", "2", "3", "7", "-1", "31", "127", "128", "255", "256u", "32767", "65535", "'a'",
    "2147483647", "(-2147483647 - 1)", "0x80000000", "0xffffffffu", "4294967296", "RED", "BLUE",
    "9223372036854775807LL", "0xffffffffffffffffULL", "0x8000000000000000", "sizeof(struct box)",
]  # fmt: skip
REALS = ["0.5", "-1.5f", "3.0f", "1e10", "0.1f", "16777217.0", "0.0", "1e30f"]
MEMBERS = ["small", "tiny", "flag", "across", "wide", "plain", "half", "inner.x", "byte"]

PRELUDE = """
enum color { RED = -3, BLUE = 70000 };
struct box {
    unsigned small : 3; int tiny : 5; _Bool flag : 1; int across : 22; unsigned wide : 32;
    long long plain; union { unsigned short half; signed char byte; };
    struct { short x; } inner; int cells[4];
};
static inline struct box bump(struct box box, int by) { box.across += by; return box; }
static inline int twice(short *place) { return *place *= 2; }
/* A float that no integer holds has no defined conversion. */
static inline long long whole(double x) { return x > -1e18 && x < 1e18 ? (long long)x : x != x; }
#define LARGER(x, y) ({ __typeof__(x) x_ = (x); __typeof__(y) y_ = (y); x_ > y_ ? x_ : y_; })
"""


class Function:
    """One function. No expression both changes a variable and uses it elsewhere."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.variables = [f"v{at}" for at in range(4)]
        self.loops = self.names = 0
        self.may_break = self.may_continue = self.may_leave = False

    def pick(self, *choices):
        return self.random.choice(choices)

    def name(self):
        self.names += 1
        return f"n{self.names}"

    def place(self):
        index = f"{self.pick(*self.variables)} & 3"
        return self.pick(
            *self.variables,
            *self.variables,
            f"s.{self.pick(*MEMBERS)}",
            f"p->{self.pick(*MEMBERS)}",
            self.pick(f"s.cells[{index}]", f"(*(p->cells + 3 - ({index})))"),
        )

    def real(self, depth):
        if depth <= 0:
            return self.pick(self.pick(*REALS), f"({self.pick('float', 'double')}){self.place()}")
        other = self.pick(self.real, self.real, self.value)(depth - 1)
        return f"({self.real(depth - 1)} {self.pick(*'+-*/')} {other})"

    def value(self, depth):
        if depth <= 0:
            return self.pick(self.place(), self.place(), self.pick(*LITERALS))
        forms = [
            *["(A OPERATOR B)"] * 6,
            "(A COMPARISON B)",
            "(A COMPARISON B)",
            f"({self.pick(*'-~!+')} A)",
            f"(({self.pick(*INTEGERS)})A)",
            f"(A {self.pick('&&', '||')} B)",
            f"(A {self.pick('<<', '>>')} (B & 31))",
            f"((long long)A {self.pick('<<', '>>')} (B & 63))",
            f"(A {self.pick(*'/%')} ((B & 0x7f) + 2))",
            f"(A {self.pick(*'/%')} -((B & 0x7f) + 2))",
            "(A ? B : C)",
            self.pick("(A ?: B)", "((void)A, B)", "LARGER(((long)A), ((unsigned)B))"),
            self.pick("whole(REAL)", "(REAL COMPARISON A)", "(! REAL)"),
            self.builtin(),
            self.temporary(),
        ]
        parts = {
            "OPERATOR": lambda: self.pick(*"+-*&|^"),
            "COMPARISON": lambda: self.pick("<", "<=", ">", ">=", "==", "!="),
            "REAL": lambda: self.real(depth - 1),
            **dict.fromkeys("ABC", lambda: self.value(depth - 1)),
        }
        return re.sub(rf"\b({'|'.join(parts)})\b", lambda word: parts[word[0]](), self.pick(*forms))

    def builtin(self):
        return self.pick(
            f"__builtin_bswap{self.pick(16, 32, 64)}(A)",
            f"__builtin_{self.pick('popcount', 'parity', 'ffs')}{self.pick('', 'll')}(A)",
            f"__builtin_{self.pick('clz', 'ctz')}{self.pick('', 'll')}(A | 0x100)",
            "__builtin_expect(A, 1)",
        )

    def temporary(self):
        name, type_ = self.name(), self.pick(*INTEGERS[2:])
        checked = self.pick("int", "unsigned", "long long", "unsigned long long", "short")
        return self.pick(
            f"({{ {type_} {name} = A; {name}++ ? {name} : --{name}; }})",
            f"({{ {type_} {name} = A; ({name} OPERATOR= 5) && ({name} >>= 1); {name}; }})",
            f"({{ short {name} = A; twice(&{name}) ? {name} : 9; }})",
            f"bump((struct box){{ .across = A, B, .cells[1] = 4 }}, 3).{self.pick(*MEMBERS[:6])}",
            "(int[]){ A, 5 }[B & 1]",
            f"({{ {checked} {name}; __builtin_{self.pick('add', 'sub', 'mul')}_overflow("
            f"({checked})A, ({checked})B, &{name}) ? ~{name} : {name}; }})",
        )

    def assignment(self):
        place, value = self.place(), self.value(self.pick(1, 2, 2, 3))
        operator = self.pick("", "", *"+-*&|^")
        return self.pick(
            *[f"{place} {operator}= {value};"] * 3,
            f"{place} {self.pick('<<', '>>')}= {value} & 15;",
            f"{place} {self.pick(*'/%')}= ({value} & 15) + 2;",
            f"h = h * 31 + ({place} {operator}= {value});",
            f"h += {self.pick(f'{place}++', f'--{place}', f'{place}--')};",
            f"h ^= {self.value(1)} {self.pick('&&', '||')} ({place} = {value});",
            f"h += {self.value(1)} ? (int){place}++ : {value};",
        )

    def block(self, depth, **jumps):
        before = {name: getattr(self, name) for name in jumps}
        vars(self).update(jumps)
        statements = [self.statement(depth - 1) for _ in range(self.pick(1, 1, 2))]
        vars(self).update(before)
        return f"{{ {' '.join(statements)} }}"

    def loop(self, depth):
        name, body = self.name(), self.block(depth, may_break=True, may_continue=True)
        return self.pick(
            f"for (int {name} = 0; {name} < 3; {name}++) {body}",
            f"{{ int {name} = 3; while ({name}--) {body} }}",
            f"{{ int {name} = 0; do {body} while (++{name} < 2); }}",
            f"do {body} while (0);",
            f"{{ int {name} = 0; for (;;) {{ if ({name}++ > 1) break; {body} }} }}",
        )

    def switch(self, depth):
        labels = ["case 0:", "case 1: case 5:", "case 2 ... 3:", "case -1:", "default:"]
        arms = [
            f"{label} {self.block(depth, may_break=True)} {self.pick('break;', '')}"
            for label in self.random.sample(labels, self.pick(2, 3, 4))
        ]
        return f"switch ({self.value(1)} % 7) {{ {' '.join(arms)} }}"

    def statement(self, depth):
        jumps = ["break;"] * self.may_break + ["continue;"] * self.may_continue
        jumps += ["goto done;", f"return h + {self.value(0)};"] * self.may_leave
        kind = self.pick(*["assignment"] * 4, "jump", *["if", "loop", "switch"] * (depth > 0))
        if kind == "jump" and jumps:
            return f"if ({self.value(1)} & 1) {self.pick(*jumps)}"
        if kind == "if":
            otherwise = self.pick("", f" else {self.block(depth)}")
            return f"if ({self.value(2)}) {self.block(depth)}{otherwise}"
        return getattr(self, kind)(depth) if kind in ("loop", "switch") else self.assignment()

    def text(self, name):
        is_macro = self.random.random() < 0.25
        self.may_leave = not is_macro
        sources = ["(unsigned long long)(a)", "(unsigned long long)(b)"] * 2
        lines = [f"{self.pick(*INTEGERS)} {v} = {x};" for v, x in zip(self.variables, sources)]
        lines += [
            "unsigned long long h = 0;",
            "struct box s = {v0, v1, .wide = v2, v3, .cells = {v1, [2] = v0}}, *p = &s;",
            *(self.statement(2) for _ in range(self.pick(1, 2, 3))),
            "" if is_macro else "done:",
            "h = h * 31 + s.small + s.tiny + s.flag + s.across + s.wide + s.plain + s.half;",
            "h = h * 31 + s.inner.x + s.cells[0] + s.cells[1] + s.cells[2] + s.cells[3];",
        ]
        result = "(((h * 31 + v0) * 31 + v1) * 31 + v2) * 31 + v3"
        if is_macro:
            return f"#define {name}(a, b) ({{ {' '.join(lines)} {result}; }})\n"
        body = "\n    ".join([*lines, f"return {result};"])
        parameters = "unsigned long long a, unsigned long long b"
        return f"static inline unsigned long long {name}({parameters})\n{{\n    {body}\n}}\n"


def random_header(seeds):
    """Returns the header, and the names of its functions. Each depends only on its own seed."""
    names = [f"F{seed}" for seed in seeds]
    return PRELUDE + "".join(Function(s).text(name) for s, name in zip(seeds, names)), names
