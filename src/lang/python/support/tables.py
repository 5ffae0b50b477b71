"""What the emitter writes below the other files. This one only describes it, and is not copied."""

from __future__ import annotations

from typing import Any

# The triple, sys.platform, the processor and the size of a pointer.
_TARGET = ("", "", "", 0)
_SEARCH_VARIABLES: list[str] = []
_SEARCH_ROOTS: list[str] = []
_SEARCH_FOLDERS: list[str] = []
_LIBRARIES: dict[str, Any] = {}
# By library, for those whose profile lists their successes or names their statuses.
_STATUSES: dict[str, Any] = {}
# The modules that types come from, by name. Each is imported as this one starts.
_HOMES: dict[str, Any] = {}

# Each name has its value, or a function that makes it.
_CONSTANTS: dict[str, Any] = {}
_TYPES: dict[str, Any] = {}
_SYMBOLS: dict[str, Any] = {}
# With --idiomatic, the functions that stand before those of _SYMBOLS.
_IDIOMS: dict[str, Any] = {}
# The values of each enum, by its name.
_ENUMERATORS: dict[str, dict[str, int]] = {}
# Left out of dir() and __all__: second names, and those that cannot be made without a library.
_UNLISTED: list[str] = []

# With --shim, what makes each call, callback and scope of the C++ interface; and the shim itself.
_CALLS: dict[str, Any] = {}
_CALLBACKS: dict[str, Any] = {}
_SCOPES: dict[str, Any] = {}
_SHIM: Any = None
