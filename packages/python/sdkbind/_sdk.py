"""An installed SDK, as `sdkbind link` describes it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._binary import OptionValue, StrPath, option_words, run


@dataclass(frozen=True)
class Sdk:
    name: str
    version: str | None
    root: str
    include_dirs: tuple[str, ...]
    defines: tuple[str, ...]
    """Each is `NAME` or `NAME=VALUE`."""
    library_dirs: tuple[str, ...]
    library_files: tuple[str, ...]
    rpaths: tuple[str, ...]
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    options: tuple[str, ...]
    """The command line's options that choose this installation and its libraries."""

    def extension_kwargs(self, **own: Any) -> dict[str, Any]:
        """The keyword arguments for a setuptools `Extension`, or for one of PyTorch's.

        Your own are added to them, and come first where both have a list.
        """
        defines = [define.partition("=") for define in self.defines]
        needed: dict[str, Iterable[object]] = {
            "include_dirs": self.include_dirs,
            "define_macros": [(name, value if sign else None) for name, sign, value in defines],
            "library_dirs": self.library_dirs,
            "extra_link_args": self.link_flags,
        }
        return {**own, **{key: [*(own.get(key) or ()), *items] for key, items in needed.items()}}

    def trial_build(self) -> str:
        """Compiles and links a small program against it, and returns `sdkbind doctor`'s report.

        Raises `Error`, with the report and the fix, if that fails.
        """
        return run("doctor", *self.options)


def find(
    sdk: StrPath,
    libs: str | Iterable[str] | None = None,
    *,
    root: StrPath | None = None,
    version: str | None = None,
    static: bool = False,
    match_torch: bool = False,
    **options: OptionValue,
) -> Sdk:
    """Finds a built-in SDK by its name, or any other by the path of its profile.

    `version` is a requirement such as ">=12.4,<13". `match_torch` takes the libraries that this
    environment's PyTorch loads. Raises `Error`, with every place that was tried, if there is none.
    """
    chosen = option_words(
        {
            "sdk": os.path.abspath(sdk) if os.fspath(sdk).endswith(".json") else sdk,
            "libs": libs,
            "root": root and os.path.abspath(root),
            "sdk-version": version,
            "static": static,
            "match-torch": match_torch,
            **options,
        }
    )
    found = json.loads(run("link", *chosen, "--format=json"))
    if not found["source"].startswith("--"):
        # No option chose it, and later commands must see it even if the environment changes.
        chosen.append(f"--root={found['root']}")
    return Sdk(
        name=found["name"],
        version=found["version"],
        root=found["root"],
        include_dirs=tuple(found["include_dirs"]),
        defines=tuple(found["defines"]),
        library_dirs=tuple(found["library_dirs"]),
        library_files=tuple(library["path"] for library in found["libraries"] if library["path"]),
        rpaths=tuple(found["rpaths"]),
        compile_flags=tuple(found["compile_flags"]),
        link_flags=tuple(found["link_flags"]),
        options=tuple(chosen),
    )
