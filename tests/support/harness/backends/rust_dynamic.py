"""Asks the facts in Rust, through --dynamic. Only a variable is reached differently."""

import re
from pathlib import Path

from support.harness import facts as f
from support.harness.backends.rust import Rust


class RustDynamic(Rust):
    flags = (*Rust.flags, "--dynamic", "--library", "./libsubject.so")

    def expression(self, item, local):
        self.declared.names |= self.functions
        text = super().expression(item, local)
        if isinstance(item, f.Global) and item.name in self.variables:
            return text.replace(item.name, f"(*{item.name}())", 1)
        return text

    def answer(self, facts):
        text = Path(self.output).read_text()
        self.variables = set(re.findall(r"pub fn (\w+)\(\) -> \*", text))
        self.functions = set(re.findall(r'pub unsafe extern "\w+" fn (\w+)', text))
        return super().answer(facts)


BACKEND = RustDynamic
