"""The C++ types that hold others: sequences, optionals, pairs and cells. See class_types.py."""

from __future__ import annotations

import ctypes as _c
from typing import Any

from .buffers import _fitting_kinds, _memory_of
from .class_objects import _Object, _Ref
from .class_types import (
    _PROMOTED,
    _UNSUITED,
    _CppNumber,
    _CppObject,
    _CppType,
    _Wire,
    _wrong_type,
)


class _CppSequence(_CppType):
    wire = _Wire

    def __init__(self, item: Any, is_writable: bool = False, is_map: bool = False) -> None:
        self.item, self.is_writable, self.is_map = item, is_writable, is_map

    def memory_in(self, value: Any) -> Any:
        """An array of numbers that C++ can use where it is."""
        is_possible = isinstance(self.item, _CppNumber) and not isinstance(value, (list, tuple))
        memory = _memory_of(value) if is_possible else None
        if not memory or memory.is_on_device or not memory.is_contiguous:
            return None
        wire = self.item.wire
        is_alike = memory.size == _c.sizeof(wire) and memory.kind in set(_fitting_kinds(wire))
        is_allowed = not (self.is_writable and memory.is_read_only)
        return memory if is_alike and is_allowed and not memory.address % memory.size else None

    def items_in(self, value: Any) -> Any:
        if self.is_writable or isinstance(value, list):
            return value if isinstance(value, list) else None
        if isinstance(value, (str, _Object)) or not hasattr(value, "__len__"):
            return None
        if hasattr(value, "items"):
            return list(value.items()) if isinstance(self.item, _CppPair) else None
        return list(value)

    def rank(self, value: Any) -> int:
        if self.memory_in(value):
            return 2
        items = self.items_in(value)
        worst = _UNSUITED if items is None else max(map(self.item.rank, items), default=0)
        return min(3 + worst + _PROMOTED * isinstance(value, bytes), _UNSUITED)

    def send(self, value: Any, frame: Any) -> Any:
        if memory := self.memory_in(value):
            frame.held.append(memory.owner)
            return _Wire(memory.address, memoryview(value).nbytes // memory.size)
        items = self.items_in(value)
        if items is None:
            wanted = "a list, or a writable array of its type" if self.is_writable else "a sequence"
            raise _wrong_type(wanted, value)
        wire = _Wire(self.item.send_all(items, frame), len(items))

        def copy_back(frame: Any) -> None:
            items[:] = self.receive(wire, frame)

        if self.is_writable:
            frame.afterwards.append(copy_back)
        return wire

    def receive(self, raw: Any, frame: Any) -> Any:
        items = self.item.receive_all(raw.data, raw.size, frame)
        # A key that Python cannot hash leaves the map as its pairs.
        is_dict = self.is_map and _is_hashable(self.item.items[0])
        return dict(items) if is_dict else items


def _is_hashable(type_: Any) -> bool:
    if isinstance(type_, _CppObject):
        return type_.cls.type.__hash__ is not None
    inner = getattr(type_, "items", [type_.item] if isinstance(type_, _CppOptional) else [])
    return not isinstance(type_, _CppSequence) and all(map(_is_hashable, inner))


class _CppOptional(_CppType):
    wire = _Wire

    def __init__(self, item: _CppType) -> None:
        self.item = item

    def rank(self, value: Any) -> int:
        return 0 if value is None else min(self.item.rank(value) + 2, _UNSUITED)

    def send(self, value: Any, frame: Any) -> Any:
        return _Wire() if value is None else _Wire(self.item.send_all([value], frame), 1)

    def receive(self, raw: Any, frame: Any) -> Any:
        return self.item.receive_all(raw.data, 1, frame)[0] if raw.size else None


class _CppPair(_CppType):
    wire = _Wire

    def __init__(self, *items: _CppType) -> None:
        self.items = items

    def rank(self, value: Any) -> int:
        if not isinstance(value, (tuple, list)) or len(value) != 2:
            return _UNSUITED
        return min(sum(item.rank(each) for item, each in zip(self.items, value)), _UNSUITED)

    def send(self, value: Any, frame: Any) -> Any:
        if not isinstance(value, (tuple, list)) or len(value) != 2:
            raise _wrong_type("a tuple of two", value)
        halves = (_Wire(item.send_all([each], frame), 1) for item, each in zip(self.items, value))
        array = (_Wire * 2)(*halves)
        frame.held.append(array)
        return _Wire(_c.addressof(array), 2)

    def receive(self, raw: Any, frame: Any) -> Any:
        halves = zip(self.items, (_Wire * 2).from_address(raw.data))
        return tuple(item.receive_all(half.data, 1, frame)[0] for item, half in halves)


class _CppCell(_CppType):
    wire = _c.c_void_p

    def __init__(self, item: Any, is_nullable: bool = False) -> None:
        self.item, self.is_nullable = item, is_nullable

    def is_empty(self, value: Any) -> bool:
        if isinstance(self.item, _CppPair):
            return False  # it has no form that is all zeros
        return value.value is None or getattr(self.item, "hold", "") == "owned"

    def rank(self, value: Any) -> int:
        if not isinstance(value, _Ref):
            return 0 if value is None and self.is_nullable else _UNSUITED
        return 0 if self.is_empty(value) else self.item.rank(value.value)

    def send(self, value: Any, frame: Any) -> Any:
        if value is None and self.is_nullable:
            return None
        if not isinstance(value, _Ref):
            raise _wrong_type("a Ref", value)
        cell = (self.item.wire * 1)()
        if not self.is_empty(value):
            cell[0] = self.item.send(value.value, frame)
        sent, before = cell[0], value.value

        def replace(frame: Any) -> None:
            is_same = (
                isinstance(before, _Object) and self.item.wire is not _Wire and cell[0] == sent
            )
            if not is_same or self.is_empty(value):
                value.value = frame.take(self.item, cell[0])

        frame.afterwards.append(replace)
        return _c.addressof(cell)
