"""Asks the facts in Go."""

import re
import shutil
from pathlib import Path
from typing import ClassVar

from support.harness import facts as f
from support.harness.backend import EXOTIC_CALLS, HOST, OTHER_CONVENTIONS, REFUSED_BY_ALL, Backend
from support.harness.backends.python import has_signed_char
from support.tools import ROOT, run, write

FOLDER = ROOT / "tests/lang/go"
PROCESSORS = {"aarch64": "arm64", "i686": "386", "s390x": "s390x", "x86_64": "amd64"}
GRID = "&(&Grid{{1, 2, 3}, {4, 5, 6}})[0]"


def go(*arguments, **variables):
    """Runs the go command in the current folder, which becomes a module that needs purego."""
    for name in ("go.mod", "go.sum"):
        shutil.copy(FOLDER / name, ".")
    return run(
        "go",
        *arguments,
        env={"CGO_ENABLED": 0, "GOFLAGS": "-buildvcs=false -trimpath", **variables},
    )


def go_variables(machine, is_compiled):
    """What makes the go command build for the machine, with cgo or without."""
    variables = {"CGO_ENABLED": int(is_compiled), "CC": machine.cc}
    if machine.triple:
        processor, _, system = machine.triple.split("-")[:3]
        variables |= {"GOARCH": PROCESSORS[processor], "GOOS": system}
    return variables


def check_go(path, *vet_flags, **variables):
    assert run("gofmt", "-d", Path(path).parent).stdout == ""
    go("vet", *vet_flags, f"./{Path(path).parent}", **variables)


class Go(Backend):
    output = "bindings/bindings.go"
    flags = ("--library", "./libsubject.so")
    least_usable = 0.85
    hard_refusals: ClassVar = {
        *REFUSED_BY_ALL,
        *EXOTIC_CALLS,
        *OTHER_CONVENTIONS,
        "ld_half(3)",
    }
    snippets: ClassVar = {
        "EXP_GONE": "EXP_GONE",
        "PARAMS_INIT.size": "PARAMS_INIT.Size",
        "call_fn(declared_by_typedef, 4)": "Call_fn(NewFuncPtr(Declared_by_typedef), 4)",
        "call_fn_star(declared_by_typedef, 4)": "Call_fn_star(NewFuncPtr(Declared_by_typedef), 4)",
        "call_alias(declared_by_typedef, 4)": "Call_alias(NewFuncPtr(Declared_by_typedef), 4)",
        "fetch(&f), f(6)": "func() int32 { var f Unary_ptr; Fetch(&f); return f.Func()(6) }()",
        "pick(0)(1.5, 2)": "Pick(0).Func()(1.5, 2)",
        "resolver signature": "hasType[FuncPtr[func(*byte) FuncPtr[func(int32, int32) int64]]](Resolver(0))",
        "table.lookup signature": "hasType[FuncPtr[func(int32) FuncPtr[func(float32, float32) float32]]](Table{}.Lookup)",
        "sum_array({1,2,3})": "Sum_array(&[]int32{1, 2, 3}[0])",
        "sum_triple({1,2,3})": "Sum_triple(&(&Triple{1, 2, 3})[0])",
        "last_cell({..6})": f"Last_cell({GRID})",
        "last_of_rows(2, {..6})": f"Last_of_rows(2, {GRID})",
        "wide_add(1<<70, 1<<70)>>68": "Wide_add([2]uint64{0, 64}, [2]uint64{0, 64})[1] >> 4",
        "cf_imag(1+2i)": "Cf_imag(1 + 2i)",
        "cd_imag(1+2i)": "Cd_imag(1 + 2i)",
        "sum_type": "hasType[int64](Sum_type(0))",
        "real_type": "hasType[float32](Real_type(0))",
    }

    def __init__(self, machine=HOST, is_compiled=False):
        super().__init__(machine)
        self.is_compiled = is_compiled
        self.flags = (*self.flags, "--compiled") if is_compiled else self.flags

    def item(self, name, keyword=""):
        raised = name[0].upper() + name[1:]
        spellings = [f"{keyword.title()}_{name}", raised, raised.replace("$", "_") + "_"]
        return next(each for each in spellings if each in self.names)

    def type(self, named):
        return self.item(named.name, named.keyword)

    def new(self, named):
        type = self.type(named)
        return f"New{type}()" if f"New{type}" in self.names else f"new({type})"

    def steps(self, path):
        steps = f.named_steps(path)
        text = ", ".join(str(step) if isinstance(step, int) else f'"{step.name}"' for step in steps)
        return text.replace('"self"', '"Self_"')  # names.h has a `Self` beside it

    def number(self, number, is_typed=False):
        if number.type.kind == "pointer":
            return "nil"
        if number.type.kind == "bool":
            return "true" if number.value else "false"
        type = (
            "float64" if number.type.kind == "float" else "int64" if number.value < 0 else "uint64"
        )
        return f"{type}({number.value!r})" if is_typed else repr(number.value)

    def global_(self, item):
        name = self.item(item.name)
        place = f"{name}()" if name in self.functions else f"copyOf({name})"
        return f"get({place}, {self.steps(item.path)})"

    def expression(self, item):
        if isinstance(item, f.Size):
            return f"unsafe.Sizeof(*new({self.type(item.type)}))"
        if isinstance(item, f.Align):
            type = self.type(item.type)
            return (
                f"Alignof{type}"
                if f"Alignof{type}" in self.names
                else f"unsafe.Alignof(*new({type}))"
            )
        if isinstance(item, f.Offset):
            return f"offsetOf({self.new(item.type)}, {self.steps(item.path)})"
        if isinstance(item, f.Number):
            return self.number(item)
        if isinstance(item, f.Global):
            return self.global_(item)
        if isinstance(item, f.Local):
            return f"get(local, {self.steps(item.path)})" if item.path else "*local"
        if isinstance(item, f.Errno):
            return "int(Errno())"
        if isinstance(item, f.Address):
            return "local"
        if isinstance(item, f.Assign) and item.place.path:
            return f"set(local, {self.number(item.value, True)}, {self.steps(item.place.path)})"
        if isinstance(item, f.Assign):
            return f"*local = {self.expression(item.value)}"
        arguments = ", ".join(map(self.expression, item.arguments))
        # A null function pointer is an integer.
        arguments = "0" if item.function == "on_fatal" else arguments
        return f"{self.item(item.function)}({arguments})"

    def is_signed_char(self, fact):
        """Whether the result is an element of an array of plain char, which Go reads as a byte."""
        path = getattr(fact.result, "path", ())
        members = [step.name for step in path if isinstance(step, f.Member)]
        if not members or not isinstance(path[-1], int) or not has_signed_char(self.machine):
            return False
        # A random record is one line, and its name is first seen there.
        record = fact.local or fact.result.type
        line = next(each for each in self.header if re.search(rf"\b{record.name}\b", each))
        chars = ["char", *re.findall(r"^typedef char (\w+)", "\n".join(self.header), re.M)]
        return re.search(rf"[;{{] *({'|'.join(chars)}) +{members[-1]}\[", line)

    def statements(self, fact):
        if fact.local:
            yield f"local := filled({self.new(fact.local)}, {fact.fill})"
        yield from map(self.expression, fact.steps)
        is_snippet = isinstance(fact.result, f.Snippet)
        result = self.snippets[fact.label] if is_snippet else self.expression(fact.result)
        result = "bytesOf(reflect.ValueOf(local).Elem())" if fact.result == f.Local() else result
        yield f"show_{fact.shown}({f'asChar({result})' if self.is_signed_char(fact) else result})"

    def answer(self, facts):
        text = Path(self.output).read_text()
        self.names = set(re.findall(r"^(?:type |func |const |var |\t)(\w+)", text, re.M))
        self.functions = set(re.findall(r"^func (\w+)", text, re.M))
        self.header = Path("subject.h").read_text().splitlines()
        blocks = "".join(f"func() {{ {'; '.join(self.statements(fact))} }},\n" for fact in facts)
        write("program/ask.go", (FOLDER / "ask.go").read_text().replace("//go:build ignore", ""))
        write(
            "program/main.go",
            'package main\nimport ("reflect"; "runtime"; "unsafe"; . "subject/bindings")\n'
            "const EXP_GONE = 0 * unsafe.Sizeof(reflect.Int)\n"
            f"func init() {{ if IsCompiled() != {str(self.is_compiled).lower()} {{ panic(0) }} }}\n"
            "func init() { runtime.LockOSThread() }\n"  # errno belongs to the thread
            f"func main() {{ for _, fact := range []func(){{\n{blocks}}} {{ fact() }} }}\n",
        )
        variables = go_variables(self.machine, self.is_compiled)
        check_go(self.output, **variables)
        go("build", "-gcflags=subject/program=-N -l", "-o", "main", "./program", **variables)
        result = run(*self.machine.emulator, "./main", status=None)
        assert "panic: reflect" not in result.stderr, result.stderr
        return result.stdout
