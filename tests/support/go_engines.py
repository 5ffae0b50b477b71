"""Builds and runs Go programs on either engine, so that one test serves both."""

from dataclasses import dataclass

from support.harness.backend import HOST, Machine
from support.harness.go import check_go, go, go_variables
from support.tools import run, sdkbind, write


@dataclass(frozen=True)
class Engine:
    is_compiled: bool
    machine: Machine = HOST

    def __str__(self):
        return "cgo" if self.is_compiled else "purego"

    @property
    def flags(self):
        target = ["--target", self.machine.triple] if self.machine.triple else []
        return [*target, "--compiled"] if self.is_compiled else target

    def go(self, *arguments):
        return go(*arguments, **go_variables(self.machine, self.is_compiled))

    def bind(self, *arguments):
        return sdkbind(*self.flags, "-o", "api/api.go", *arguments)

    def run(self, body, header, source="", *arguments, status=0):
        """Binds a library that is made of the header and the source, and runs `body` beside it."""
        write("input.h", header)
        write("subject.c.in", f'#include "input.h"\n{source}')
        run(self.machine.cc, "-shared", "-fPIC", "-w", "-xc", "subject.c.in", "-o", "libsubject.so")
        self.bind("input.h", "--library", "./libsubject.so", *arguments)
        return self.run_main(body, status)

    def run_main(self, body, status=0, vet_flags=()):
        """Runs `body` as main, with the bindings' names in scope, and returns the result."""
        check_go("api/api.go", *vet_flags, **go_variables(self.machine, self.is_compiled))
        packages = ("fmt", "runtime", "syscall", "unsafe")
        imports = "".join(f'"{name}"; ' for name in packages if f"{name}." in body)
        check = f'if IsCompiled() != {str(self.is_compiled).lower()} {{ panic("wrong engine") }}'
        main = f'package main\nimport ({imports}. "subject/api")\nfunc main() {{ {check}; {body} }}'
        self.go("build", "-o", "main.exe", write("main.go", main))
        return run(*self.machine.emulator, "./main.exe", status=status)


ENGINES = [Engine(False), Engine(True)]
