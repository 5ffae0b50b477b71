"""Generates bindings for a subject, and sorts its facts into usable, refused by name and wrong."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from support.harness import facts as f
from support.harness.reference import C
from support.tools import run, sdkbind, write


@dataclass
class Outcome:
    usable: list[f.Fact] = field(default_factory=list)
    refused: list[f.Fact] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)


class Refusals:
    """What sdkbind said, by name, that it left out or bound only in part."""

    def __init__(self, messages):
        self.skipped = set(re.findall(r": skipped (?:the macro )?'([^']+)'", messages))
        self.limited = set(re.findall(r": '([^']+)' is bound ", messages))

    def cover(self, fact):
        return any(self._cover(node, fact) for node in fact.nodes())

    def _cover(self, node, fact):
        if isinstance(node, (f.Size, f.Align)):
            return str(node.type) in self.skipped
        if isinstance(node, f.Call):
            return node.function in self.skipped
        if isinstance(node, f.Snippet):
            return any(name in self.skipped or name in self.limited for name in node.uses)
        if isinstance(node, f.Offset):
            return self._hide(node.type, ())
        if isinstance(node, f.Global):
            return node.name in self.skipped or self._hide(node.type, node.path)
        if isinstance(node, f.Local) and node.path:
            return self._hide(fact.local, node.path)
        return node is fact and str(fact.local) in self.skipped

    def _hide(self, record, path):
        members = [f"{record}.{step.name}" for step in path if isinstance(step, f.Member)]
        return any(name in self.skipped or name in self.limited for name in [str(record), *members])


def build_library(subject, machine, *more_sources):
    write("subject.h", subject.header)
    write("subject.c", subject.library)
    compiler = subject.compiler or machine.cc
    inputs = ["subject.c", *more_sources]
    if subject.library_apart:
        inputs.append(write("apart.c", subject.library_apart))
    if subject.versions:
        write("versions", "".join(f"{version} {{}};" for version in subject.versions))
        inputs.append("-Wl,--version-script=versions")
    run(compiler, "-shared", "-fPIC", "-w", *inputs, "-o", "libsubject.so")


def generate(subject, backend):
    """Writes the header and its bindings, and returns what was refused."""
    write("subject.h", subject.header)
    target = ["--target", backend.machine.triple] if backend.machine.triple else []
    options = ["-o", backend.output, "--verbose", *target, *backend.flags, *subject.flags]
    return Refusals(sdkbind("subject.h", *options).stderr)


def agrees(fact, expected, actual):
    if fact.shown != "float" or actual is None:
        return expected == actual
    return float(expected).hex() == float(actual).hex()


def judge(facts, expected, output):
    """Compares a program's output with the expected line of each fact."""
    outcome = Outcome()
    for fact, actual in zip_longest(facts, output.splitlines()):
        if agrees(fact, expected[fact], actual):
            outcome.usable.append(fact)
            continue
        outcome.wrong.append(f"{fact.label}: C gives {expected[fact]}, not {actual or 'a crash'}")
        if actual is None:
            break
    return outcome


def compare(subject, backend, expected=None, tamper=None):
    """Works in the current folder. The C compiler answers, unless `expected` maps facts to lines.

    `tamper` changes the text of the bindings, to show that a fault in them would be found.
    """
    # The library comes first, because --library may read it.
    build_library(subject, backend.machine)
    refusals = generate(subject, backend)
    if "--wrap-static-fns" in subject.flags:
        build_library(subject, backend.machine, "wrappers.c")
    if tamper:
        write(backend.output, tamper(Path(backend.output).read_text()))
    asked, refused = [], []
    for fact in subject.facts:
        (refused if refusals.cover(fact) else asked).append(fact)
    if expected is None:
        answers = C(backend.machine).answer(asked).splitlines()
        assert len(answers) == len(asked), "the C program crashed"
        expected = dict(zip(asked, answers))
    outcome = judge(asked, expected, backend.answer(asked))
    outcome.refused = refused
    return outcome
