"""Asks the facts in C, through the loader header. The header must compile as C++ too."""

from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from support.harness.backend import REFUSED_BY_ALL
from support.harness.reference import C
from support.tools import run


class Loader(C):
    output = header = "bindings.h"
    flags = ("--library", "./libsubject.so")
    least_usable = 0.95
    hard_refusals: ClassVar = REFUSED_BY_ALL

    def answer(self, facts):
        if "_BitInt" in Path(self.header).read_text():  # which gcc 12 does not have
            self.machine = replace(self.machine, cc="clang")
        compiler = self.machine.cc
        for language in ["c"] if self.machine.triple else ["c", "c++"]:
            run(compiler, "-fsyntax-only", "-w", "-x", language, self.header)
        return super().answer(facts)


BACKEND = Loader
