"""Reads the manual's pages, and does what they tell a reader to do."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from support.tools import ROOT, SDKBIND, run, write

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Command(NamedTuple):
    line: str
    shown: str | None  # the output that the page shows, in which "..." stands for any text

    def check(self, env=None):
        path = f"{Path(SDKBIND).parent}:{os.environ['PATH']}"
        fails = "sdkbind: error" in (self.shown or "") or " diff " in self.line
        script = f"exec 2>&1; {self.line}"
        result = run("bash", "-c", script, env={"PATH": path, **(env or {})}, status=int(fails))
        if self.shown is not None:
            parts = re.split(r"^\.\.\.\n|\.\.\.", self.shown, flags=re.MULTILINE)
            pattern = ".*".join(map(re.escape, parts))
            assert re.fullmatch(pattern, result.stdout, re.DOTALL), f"{self.line}\n{result.stdout}"


def blocks_in(page):
    return BLOCK.findall((ROOT / page).read_text())


def prose_of(page):
    return re.sub(r"`[^`\n]*`", "", BLOCK.sub("", (ROOT / page).read_text()))


def commands_of(language, text):
    """An `sh` block has only commands. A `console` block has each after "$ ", then its output."""
    text = text.replace("\\\n", "")
    if language == "sh":
        return [Command(line, None) for line in text.splitlines()]
    if language == "console":
        steps = re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]
        return [Command(*step.split("\n", 1)) for step in steps]
    return []


def commands_in(page):
    return [command for block in blocks_in(page) for command in commands_of(*block)]


def follow(page, env=None, leave_out=()):
    """Saves each block that opens with a file's name, and runs each command, in the page's order."""
    for language, text in blocks_in(page):
        if named := re.match(r"(?://|#) (\w+\.\w+)\n", text):
            write(named[1], text)
        for command in commands_of(language, text):
            if not command.line.startswith(leave_out):
                command.check(env)
