"""Questions about a header, written in no language. A backend turns each into a few statements."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Literal, Union

node = dataclass(frozen=True)


@node
class Named:
    """A type that the header declares."""

    keyword: Literal["struct", "union", "enum", ""]  # empty for a typedef
    name: str

    def __str__(self):
        return f"{self.keyword} {self.name}".strip()


@node
class Scalar:
    c: str  # its keywords, such as "unsigned long"; for an enum, those of an integer like it
    kind: Literal["integer", "bool", "float", "pointer"]
    named: Named | None = None  # the enum or typedef that the header writes instead

    def __str__(self):
        return str(self.named or self.c)


INT = Scalar("int", "integer")
UNSIGNED = Scalar("unsigned", "integer")
LONG_LONG = Scalar("long long", "integer")
BOOL = Scalar("_Bool", "bool")
FLOAT = Scalar("float", "float")
DOUBLE = Scalar("double", "float")
POINTER = Scalar("void *", "pointer")


@node
class Member:
    name: str
    is_bitfield: bool = False


@node
class Anonymous:
    """An anonymous struct or union, which C code does not name but most languages must."""

    ordinal: int  # among the anonymous members of its parent, from 1


Path = tuple[Union[Member, Anonymous, int], ...]  # a number is an array's index


def named_steps(path):
    """The path as C writes it, without its anonymous members."""
    return [step for step in path if not isinstance(step, Anonymous)]


@node
class Size:
    type: Named


@node
class Align:
    type: Named


@node
class Offset:
    type: Named
    path: Path


@node
class Number:
    """A literal that fits its type. The only pointer is null."""

    value: int | float
    type: Scalar


@node
class Global:
    """A constant, an enumerator or a variable, or a part of one."""

    name: str
    path: Path = ()
    type: Named | None = None  # if it is a record


@node
class Local:
    """The fact's own record, or a part of it. Only a part is a number."""

    path: Path = ()


@node
class Address:
    """A pointer to the fact's own record."""


@node
class Call:
    function: str
    arguments: tuple[Expression, ...] = ()


@node
class Errno:
    """What the last call left in errno, read in the language's usual way."""


@node
class Snippet:
    """What only a language's own idiom can ask. Each backend's `snippets` holds it, by label."""

    uses: tuple[str, ...]


Expression = Union[Size, Align, Offset, Number, Global, Local, Address, Call, Errno, Snippet]


@node
class Assign:
    """Stores a Number in a part of the fact's record, or a Call's result in the whole of it."""

    place: Local
    value: Number | Call


@node
class Fact:
    """Makes a record if there is a `local`, runs `steps`, and prints `result` as `shown` says:

    - integer: in decimal, with a bool as 0 or 1 and a pointer as its unsigned address;
    - float: widened to a double, in any form that Python's float() reads back exactly;
    - bytes: in hexadecimal without spaces; all of the record, or a string with its terminator.
    """

    label: str
    result: Expression
    shown: Literal["integer", "float", "bytes"] = "integer"
    local: Named | None = None
    fill: int = 0  # every byte of the record starts as this
    steps: tuple[Assign | Call, ...] = ()

    def nodes(self):
        pending = [self]
        while pending:
            item = pending.pop()
            if is_dataclass(item):
                yield item
                pending += (getattr(item, each.name) for each in fields(item))
            elif isinstance(item, tuple):
                pending += item


@dataclass
class Subject:
    """A header, the C library that implements it, and what to ask about them."""

    header: str
    library: str
    facts: list[Fact]
    flags: list[str] = field(default_factory=list)  # for sdkbind, after the backend's own
    compiler: str | None = None  # for the library, if the machine's own cannot compile it
    library_apart: str = ""  # more of the library, which must not see the header
    versions: list[str] = field(default_factory=list)  # of the library's symbols
