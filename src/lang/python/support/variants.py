"""Chooses among the versions and targets that one module was generated for."""

from __future__ import annotations

import ctypes as _c
import os as _os
import sys as _sys

from .linking import _definition
from .loading import _is_this_platform, _Library, _LoadError


class _Variant:
    """One version on one target."""

    def __init__(
        self,
        name: str,
        triple: str,
        platform: tuple[str, str, int],
        number: int,
        scales: tuple[int, int],
        places: dict[str, list[str]],
        libraries: list[_Library],
        version_functions: dict[str, tuple[str, bool]],
    ) -> None:
        self.name, self.triple, self.platform, self.scales = name, triple, platform, scales
        self.places, self.libraries = places, {each.name: each for each in libraries}
        # By library: a function that gives the SDK's version, and whether it stores that.
        self.version_functions = version_functions
        self.release = self.release_of(number)

    def release_of(self, number: int) -> tuple[int, int]:
        """The major and the minor version."""
        major, rest = divmod(number, self.scales[0])
        return major, rest // self.scales[1]

    def file_names(self, library: str) -> set[str]:
        names = self.libraries[library].system_names if library in self.libraries else ()
        return set(map(_os.path.basename, names))

    def ask(self, library: str, files: list[_c.CDLL]) -> tuple[int, int] | None:
        """The version that the library says it is of, if it says."""
        function, stores = self.version_functions.get(library, ("", False))
        address = function and _definition(files, function, None)
        if not address:
            return None
        number = _c.c_int()
        if stores:
            _c.CFUNCTYPE(_c.c_int, _c.c_void_p)(address)(_c.byref(number))
        else:
            number.value = _c.CFUNCTYPE(_c.c_int)(address)()
        return self.release_of(number.value) if number.value > 0 else None

    def works_with(self, release: tuple[int, int], is_driver: bool) -> bool:
        """A runtime serves the earlier minor versions of its own major one, and a driver all."""
        return self.release <= release and (is_driver or self.release[0] == release[0])


def _by_file_name(variants: list[_Variant], library: str, path: str) -> list[_Variant]:
    """Those that load a file of this name. A name that none knows rules out none."""
    name = _os.path.basename(path)
    return [each for each in variants if name in each.file_names(library)] or variants


def _by_release(
    variants: list[_Variant], release: tuple[int, int], is_driver: bool
) -> list[_Variant]:
    """Those that work with the library, with the best first."""
    working = [each for each in variants if each.works_with(release, is_driver)]
    if is_driver:  # it lacks what later minor versions add, but its symbols keep their meanings
        working += (each for each in reversed(variants) if each.release[0] == release[0])
    return working


def _open_any_version(variants: list[_Variant], name: str, path: str | None) -> _Library | None:
    """Opens the file that the loader reaches first, whichever version it is of."""
    own = [each.libraries[name] for each in variants if name in each.libraries]
    library = _Library(
        name,
        [file for each in own for file in each.system_names],
        [file for each in own for file in each.file_names],
        advice="",
        opens=own[0].opens,
        is_driver=own[0].is_driver,
    )
    for candidate in [path] if path else library.candidates():
        try:
            library.files, library.path = library.open(candidate), candidate
            return library
        except OSError:
            continue
    return None


def _installed_variant(variants: list[_Variant]) -> _Variant:
    """Takes the newest first. Each library that is found rules some out, until one is left."""
    for kind in variants[0].places:
        places = dict.fromkeys(place for each in variants for place in each.places[kind])
        globals()[f"_SEARCH_{kind}"] = list(places)
    named, path = getattr(_sys.modules.get(__package__ or ""), "_first_load_", ("", None))
    is_driver = {name: it.is_driver for each in variants for name, it in each.libraries.items()}
    left, is_installed = variants, False
    for name in sorted(is_driver, key=lambda name: (is_driver[name], name != named)):
        asker = next((each for each in left if name in each.version_functions), None)
        if not asker and all(each.file_names(name) == left[0].file_names(name) for each in left):
            continue
        library = _open_any_version(left, name, path if name == named else None)
        if not library:
            continue
        left, is_installed = _by_file_name(left, name, library.path), True
        if asker and (release := asker.ask(name, library.files)):
            if working := _by_release(left, release, library.is_driver):
                return working[0]
            raise ImportError(
                f"{library.path} is of version {release[0]}.{release[1]}, and {__name__} was "
                f"generated only for {', '.join(each.name for each in reversed(variants))}"
            )
        if len(left) == 1:
            break
    # If no library says which minor version it is of, the oldest is the one that works with all.
    oldest = [each for each in left if each.release[0] == left[0].release[0]][-1]
    return oldest if is_installed else variants[0]


def _choose_variant(variants: list[_Variant]) -> int:
    """Returns a position in the list, which starts with the oldest."""
    fitting = [each for each in reversed(variants) if _is_this_platform(*each.platform)]
    if not fitting:
        triples = ", ".join(dict.fromkeys(each.triple for each in variants))
        raise ImportError(f"{__name__} was not generated for this platform, only for {triples}")
    chosen = _installed_variant(fitting) if fitting[1:] else fitting[0]

    def check(library: _Library, path: str, files: list[_c.CDLL]) -> None:
        release = None if library.is_driver else chosen.ask(library.name, files)
        if release and not chosen.works_with(release, is_driver=False):
            raise _LoadError(f"{path} is of version {release[0]}.{release[1]}, not {chosen.name}")
        if chosen not in _by_file_name(fitting, library.name, path):
            raise _LoadError(f"{path} is not of {chosen.name}, which is in use already")

    _Library.check_version = check  # type: ignore[assignment]
    return variants.index(chosen)
