"""Asks the facts in Python, through the compiled engine."""

from support.harness.backends.python import INTERPRETER, Python
from support.python_engines import build_engine


class CompiledPython(Python):
    flags = (*Python.flags, "--compiled")

    def answer(self, facts):
        build_engine(
            self.output, cc=self.machine.cc, interpreter=(*self.machine.emulator, INTERPRETER)
        )
        return super().answer(facts)


BACKEND = CompiledPython
