"""Adds a trial build and bundling to setuptools' build_ext, or to a command built on it."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ._binary import Error, operands, option_words, run, words
from ._sdk import Sdk
from ._shim import PlainLibraries

_NATIVE = re.compile(r"-m(arch|cpu)=native(\+.*)?")
# nvcc's options that hand a list of flags to the host's compiler.
_FORWARDERS = ("-Xcompiler", "--compiler-options")

# For each copy's path under the wheel's root, its original and the time that this had.
_Copies = dict[str, tuple[str, int]]


def _time_of(path: str) -> int:
    return os.stat(path).st_mtime_ns if os.path.exists(path) else 0


def strip_march_native(flags: Iterable[str]) -> list[str]:
    """The flags without `-march=native` and `-mcpu=native`, also inside nvcc's `-Xcompiler`."""
    kept: list[str] = []
    for flag in flags:
        forwarder, sign, forwarded = flag.partition("=")
        if kept and kept[-1] in _FORWARDERS:
            kept += _forward(kept.pop(), flag)
        elif sign and forwarder in _FORWARDERS:
            remaining = _forward(forwarder, forwarded)
            kept += ["=".join(remaining)] if remaining else []
        elif not _NATIVE.fullmatch(flag):
            kept.append(flag)
    return kept


def _forward(forwarder: str, forwarded: str) -> list[str]:
    flags = re.split("[, ]", forwarded)
    kept = strip_march_native(flags)
    if kept == flags:
        return [forwarder, forwarded]
    return [forwarder, ",".join(kept)] if kept else []


class BuildExtMixin(PlainLibraries):
    """Put it before the command that it extends, and set its attributes in your class."""

    sdk: Sdk | None = None
    """The SDK to try before the build, and whose profile guides bundling."""
    portable = False
    """Whether to strip `-march=native` from every compiler flag."""
    bundle = True
    """Whether to copy the libraries that the extensions need. In-place builds never do."""
    bundle_into: str | None = None
    """Where, under the wheel's root. By default `libs` in the first extension's package."""
    share_wheels: bool | None = None
    """Whether a library in another installed package is loaded from there, and not copied.

    Your wheel must then depend on that package. By default only PyTorch extensions do this.
    """
    bundle_args: Sequence[str] = ()
    """More options for `sdkbind bundle`, such as `["--exclude", "libbig.*"]`."""

    def run(self) -> None:
        from setuptools.errors import ExecError

        if not self.extensions:
            return
        try:
            if self.sdk:
                print(self.sdk.trial_build(), end="", flush=True)
            self._build_and_bundle()
        except Error as error:
            # setuptools shows its own errors without a traceback.
            raise ExecError(f"sdkbind failed:\n{error}") from None

    def build_extensions(self) -> None:
        self._search_own_folders_first()
        if self.portable:
            self._make_portable()
        super().build_extensions()

    def _library_folders(self) -> list[str]:
        folders = [folder for extension in self.extensions for folder in extension.library_dirs]
        return list(filter(os.path.isdir, dict.fromkeys([*folders, *(self.library_dirs or [])])))

    def _search_own_folders_first(self) -> None:
        """Python's link flags name folders, such as conda's, that may hold the same libraries.

        Found there, the SDK's could be another version, and PyTorch's would be copied.
        """
        rpaths = [folder for folder in self._library_folders() if Path(folder).match("torch/lib")]
        rpaths += self.sdk.rpaths if self.sdk else ()
        flags = [f"-L{folder}" for folder in (self.sdk.library_dirs if self.sdk else ())]
        flags += [word for path in rpaths for word in ["-Xlinker", "-rpath", "-Xlinker", path]]
        for name in ["linker_so", "linker_so_cxx"]:
            command = getattr(self.compiler, name, None) or []
            at = next((at for at, word in enumerate(command) if word.startswith("-")), None)
            if at is not None:
                command[at:at] = flags

    def _make_portable(self) -> None:
        for name in self.compiler.executables:
            command = getattr(self.compiler, name, None)
            if command:
                setattr(self.compiler, name, strip_march_native(command))
        for extension in self.extensions:
            flags: Any = extension.extra_compile_args
            if isinstance(flags, dict):  # PyTorch takes a list for each compiler
                flags = {compiler: strip_march_native(own) for compiler, own in flags.items()}
            else:
                flags = strip_march_native(flags)
            extension.extra_compile_args = flags
            extension.extra_link_args = strip_march_native(extension.extra_link_args)

    def _built_path(self, name: str) -> Path:
        file_name = self.get_ext_filename(self.get_ext_fullname(name))
        return Path(self.build_lib, file_name)

    def _bundle_options(self) -> list[str]:
        package, _, module = self.get_ext_fullname(self.extensions[0].name).rpartition(".")
        default_folder = Path(*package.split("."), "libs") if package else f"{module}.libs"
        links_torch = any("torch" in extension.libraries for extension in self.extensions)
        shares_wheels = links_torch if self.share_wheels is None else self.share_wheels
        options = option_words(
            {
                "into": Path(self.build_lib, self.bundle_into or default_folder),
                "wheel": self.build_lib if shares_wheels else None,
                "search": self._library_folders(),
            }
        )
        # It says how to link, and bundling goes by what was linked.
        chosen = [word for word in self.sdk.options if word != "--dynamic"] if self.sdk else []
        return [*chosen, *options, *words(self.bundle_args)]

    def _bundle(self, options: Sequence[str], earlier: _Copies) -> _Copies:
        """Returns the copies that the extensions need now, whichever build made them."""
        # An optional extension may have failed to build.
        built = filter(Path.exists, (self._built_path(each.name) for each in self.extensions))
        binaries = operands(built)
        if not binaries:
            return {}
        copies: _Copies = {}
        for library in json.loads(run("bundle", *binaries, *options, "--manifest=-"))["libraries"]:
            path = os.path.relpath(library["path"], os.path.realpath(self.build_lib))
            if library["path"] != library["source"]:
                copies[path] = (library["source"], _time_of(library["source"]))
            elif path in earlier:
                copies[path] = earlier[path]
        return copies

    def _remove_copies(self, paths: Iterable[str]) -> None:
        for path in paths:
            Path(self.build_lib, path).unlink(missing_ok=True)

    def _build_and_bundle(self) -> None:
        options = self._bundle_options() if self.bundle and not self.inplace else None
        times = [_time_of(path) for path in self.sdk.library_files] if self.sdk else []
        settings = repr([self.sdk, times, self.portable, options])

        # setuptools compares only the sources' times, and would ship an earlier SDK's files.
        record = Path(self.build_temp, "sdkbind.json")
        old_settings, earlier = json.loads(record.read_text()) if record.exists() else (None, {})
        if settings != old_settings or any(_time_of(path) != was for path, was in earlier.values()):
            for extension in self.extensions:
                self._built_path(extension.name).unlink(missing_ok=True)
            self._remove_copies(earlier)
            earlier = {}
            record.unlink(missing_ok=True)

        super().run()
        copies = self._bundle(options, earlier) if options else {}
        self._remove_copies(earlier.keys() - copies.keys())
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps([settings, copies]))


def build_ext(
    sdk: Sdk | None = None,
    base: type[Any] | None = None,
    *,
    portable: bool = False,
    bundle: bool = True,
    bundle_into: str | None = None,
    share_wheels: bool | None = None,
    bundle_args: Sequence[str] = (),
) -> type[BuildExtMixin]:
    """`BuildExtMixin` on `base`, which is setuptools' command unless you name another."""
    from setuptools.command.build_ext import build_ext as plain

    attributes = {
        "sdk": sdk,
        "portable": portable,
        "bundle": bundle,
        "bundle_into": bundle_into,
        "share_wheels": share_wheels,
        "bundle_args": bundle_args,
    }
    # setuptools finds a command's options under the name of its class.
    return type("build_ext", (BuildExtMixin, base or plain), attributes)
