"""Asks the harness's facts in C#. It is not among the harness's own backends, which `make test` runs."""

import re
from pathlib import Path
from typing import ClassVar

from support.dotnet import compile_csharp
from support.harness import facts as f
from support.harness.backend import EXOTIC_CALLS, OTHER_CONVENTIONS, REFUSED_BY_ALL, PointerBackend
from support.tools import run, write

PRELUDE = """
#pragma warning disable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static B;

static unsafe class Program
{
    struct AfterByte<T> where T : unmanaged { public byte first; public T second; }
    static int AlignOf<T>() where T : unmanaged { AfterByte<T> x; return (int)((byte*)&x.second - &x.first); }
    static T* New<T>(byte fill) where T : unmanaged
    {
        void* memory = NativeMemory.AlignedAlloc((nuint)sizeof(T), 256);
        NativeMemory.Fill(memory, (nuint)sizeof(T), fill);
        return (T*)memory;
    }
    static T Pair<T, U>(U a, U b) where T : unmanaged where U : unmanaged { U* both = stackalloc U[] { a, b }; return *(T*)both; }
    static void show_integer(void* value) => Console.WriteLine((nuint)value);
    static void show_integer(bool value) => Console.WriteLine(value ? 1 : 0);
    static void show_integer<T>(T value) => Console.WriteLine(value is Enum each ? each.ToString("D") : value.ToString());
    static void show_float(double value) => Console.WriteLine(value.ToString("R"));
    static void show_float(Half value) => show_float((double)value);
    static void show_bytes<T>(T* value) where T : unmanaged => Hex(value, sizeof(T));
    static void show_bytes<T>(ReadOnlySpan<T> text) where T : unmanaged =>
        Hex(Unsafe.AsPointer(ref MemoryMarshal.GetReference(text)), (text.Length + 1) * sizeof(T));
    static void Hex(void* bytes, int count) => Console.WriteLine(Convert.ToHexString(new Span<byte>(bytes, count)).ToLower());
    static int* Counting() { int* numbers = (int*)NativeMemory.Alloc(24); for (int i = 0; i < 6; i++) numbers[i] = i + 1; return numbers; }
"""
UNARY = '(unary_fn)AddressOf("declared_by_typedef")'
POINTER = "delegate* unmanaged"


def has_type(value, type):
    return f"typeof({type}) == typeof({value})"


class Declarations:
    """The names and the members' types in the bindings, as a reader would look them up."""

    def __init__(self, text):
        text = re.sub(r"^ *///.*", "", text.split("namespace Sdkbind")[0], flags=re.MULTILINE)
        self.text = text.replace("@", "")
        self.names = set(re.findall(r"\w+", self.text))
        self.records = {
            name: {member: type for type, member in re.findall(MEMBER, body, re.MULTILINE)}
            for name, body in re.findall(r"struct (\w+)\n    \{(.*?)\n    \}", self.text, re.DOTALL)
        }

    def item(self, name, keyword=""):
        spellings = [f"{keyword}_{name}", name.replace("$", "_") + "_" * ("$" in name)]
        return next((each for each in spellings if each in self.names), name)

    def follow(self, place, type, path):
        """The place that a path leads to, and its type."""
        for step in path:
            if isinstance(step, int):
                type = type[:-1] if type.endswith("*") else type[type.index("<") + 1 : -1]
                place += f"[{step}]"
            elif isinstance(step, f.Member):
                name = step.name + "_" * (step.name not in self.records[type])
                place, type = f"{place}.@{name}", self.records[type][name]
        return place, type

    def is_property(self, type, name):
        return re.search(rf"struct {type}\n(?:(?!\n    \}}).)* {name} =>", self.text, re.DOTALL)


MEMBER = r"^ {8}(?:\[.*?\] )?public (?:readonly )?(?!const|static)(.+?) (\w+)(?:;| =>.*)?$"


class CSharp(PointerBackend):
    whole_local = "local"
    output = "B.cs"
    flags = ("--library", "./libsubject.so")
    least_usable = 0.85
    hard_refusals: ClassVar = {
        *REFUSED_BY_ALL,
        *EXOTIC_CALLS,
        *OTHER_CONVENTIONS,
        "struct empty",
        "ld_half(3)",
    }
    snippets: ClassVar = {
        "EXP_GONE": 'typeof(B).GetMember("EXP_GONE").Length',
        "call_fn(declared_by_typedef, 4)": f"call_fn({UNARY}, 4)",
        "call_fn_star(declared_by_typedef, 4)": f"call_fn_star({UNARY}, 4)",
        "call_alias(declared_by_typedef, 4)": f"call_alias({UNARY}, 4)",
        "fetch(&f), f(6)": "((Func<int>)(() => { unary_ptr f; fetch(&f); return f(6); }))()",
        "pick(0)(1.5, 2)": "pick(0)(1.5, 2)",
        "resolver signature": has_type("resolver", f"{POINTER}<byte*, {POINTER}<int, int, long>>"),
        "table.lookup signature": f"typeof({POINTER}<int, {POINTER}<float, float, float>>)"
        ' == typeof(table).GetField("lookup").FieldType',
        "sum_array({1,2,3})": "sum_array(Counting())",
        "sum_triple({1,2,3})": "sum_triple(Counting())",
        "last_cell({..6})": "last_cell((triple*)Counting())",
        "last_of_rows(2, {..6})": "last_of_rows(2, (triple*)Counting())",
        "wide_add(1<<70, 1<<70)>>68": "wide_add(Int128.One << 70, Int128.One << 70) >> 68",
        "cf_imag(1+2i)": "cf_imag(Pair<Array2<float>, float>(1, 2))",
        "cd_imag(1+2i)": "cd_imag(Pair<Array2<double>, double>(1, 2))",
        "sum_type": has_type("sum_type", "long"),
        "real_type": has_type("real_type", "float"),
    }

    def type(self, named):
        return self.declared.item(named.name, named.keyword)

    def number(self, number, type=None):
        if number.type.kind == "pointer":
            return "default"
        if number.type.kind == "float":
            return f"({type or number.type.c}){float(number.value)!r}"
        if type == "bool" or (number.type.kind == "bool" and not type):
            return "true" if number.value else "false"
        if not type and number.type.named and number.type.named.keyword == "enum":
            type = "@" + self.type(number.type.named)
        return f"unchecked(({type})({number.value}))" if type else str(number.value)

    def alignment(self, type):
        if f"{type}_Alignment" in self.declared.names:
            return f"{type}_Alignment"
        if f"public static {type}* Allocate" in self.declared.text:
            return f"@{type}.Alignment"
        return f"AlignOf<@{type}>()"

    def offset(self, type, path):
        place, _ = self.declared.follow("(*local)", type, path)
        _, holder = self.declared.follow("", type, path[:-1])
        is_pointer = isinstance(path[-1], f.Member) and self.declared.is_property(
            holder, path[-1].name
        )
        return f"(byte*){'' if is_pointer else '&'}{place} - (byte*)local"

    def expression(self, item, local):
        if isinstance(item, f.Size):
            return f"sizeof(@{self.type(item.type)})"
        if isinstance(item, f.Align):
            return self.alignment(self.type(item.type))
        if isinstance(item, f.Offset):
            return self.offset(local, item.path)
        if isinstance(item, f.Number):
            return self.number(item)
        if isinstance(item, f.Global):
            name = "B.@" + self.declared.item(item.name)
            if item.type:
                return self.declared.follow("whole", self.type(item.type), item.path)[0]
            return name + "".join(f"[{index}]" for index in item.path)
        if isinstance(item, f.Local):
            return self.declared.follow("(*local)", local, item.path)[0]
        if isinstance(item, f.Errno):
            return "Marshal.GetLastPInvokeError()"
        if isinstance(item, f.Address):
            return "local"
        if isinstance(item, f.Assign):
            place, type = self.declared.follow("(*local)", local, item.place.path)
            if isinstance(item.value, f.Number):
                return f"{place} = {self.number(item.value, type)}"
            return f"{place} = {self.expression(item.value, local)}"
        arguments = ", ".join(self.expression(each, local) for each in item.arguments)
        return f"B.@{self.declared.item(item.function)}({arguments})"

    def statements(self, fact):
        record = fact.result.type if isinstance(fact.result, f.Offset) else fact.local
        local = record and self.type(record)
        if local:
            yield f"var local = New<@{local}>({fact.fill});"
        if isinstance(fact.result, f.Global) and fact.result.type:
            yield f"var whole = B.@{fact.result.name};"
        yield from self.steps_and_result(fact, local)

    def answer(self, facts):
        self.declared = Declarations(Path(self.output).read_text())
        functions = "".join(
            f"static void Fact{i}() {{ {' '.join(self.statements(fact))} }}\n"
            for i, fact in enumerate(facts)
        )
        calls = "".join(f"Fact{i}();" for i in range(len(facts)))
        write("Main.cs", f"{PRELUDE}{functions}static void Main() {{ {calls} }} }}")
        command = compile_csharp("Main.cs", self.output, flags=["-checked", "-doc:main.xml"])
        return run(*command, status=None).stdout
