"""Finds the memory of other libraries' arrays, and whether its elements fit a C type."""

from __future__ import annotations

import ctypes as _c
import sys as _sys
from collections.abc import Sequence
from typing import Any

from .handles import _POINTERS, _CFuncPtr

# The kinds of element, by their codes in ctypes and the buffer protocol. They are NumPy's letters,
# with "n" for a character, which has either sign, and "P" for a pointer.
_KINDS = {
    **dict.fromkeys("bhilqn", "i"),
    **dict.fromkeys("BHILQN", "u"),
    **dict.fromkeys("efdg", "f"),
    **dict.fromkeys("cuw", "n"),
    **dict.fromkeys("PzZ", "P"),
    **dict.fromkeys(("Zf", "Zd", "Zg"), "c"),
    "?": "b",
}
_OWN_ORDER = "@=|" + ("<" if _sys.byteorder == "little" else ">!")


def _kind_of(type_: Any) -> str:
    if issubclass(type_, _POINTERS):
        return "P"
    return _KINDS.get(getattr(type_, "_type_", ""), "V")


def _fitting_kinds(element: Any) -> str:
    """The kinds of element that may stand for this type, if they have its size."""
    kind, size = _kind_of(element), _c.sizeof(element)
    if kind == "n" or (kind in "iu" and (size == 1 or hasattr(element, "_enumerators_"))):
        return "iun"
    if kind == "V":
        # Libraries declare complex numbers and short floats as records.
        return "Vcf" if size <= 2 else "Vc"
    return {"i": "in", "u": "un", "P": "Piu"}.get(kind, kind)


class _Code:
    """What any function pointer points to."""


def _pointee(pointer: Any) -> Any:
    """What a type of pointer points to, or None for void."""
    for family, target in (_c.c_char_p, _c.c_char), (_c.c_wchar_p, _c.c_wchar), (_c.c_void_p, None):
        if issubclass(pointer, family):
            return target
    return _Code if issubclass(pointer, _CFuncPtr) else pointer._type_


def _fits(given: Any, target: Any) -> bool:
    """Whether the address of one ctypes type can be used as that of another."""
    if target is None or (given is not None and issubclass(given, target)):
        return True
    if given is None:
        return False
    if issubclass(given, _c.Array):
        is_as_long = issubclass(target, _c.Array) and target._length_ in (0, given._length_)
        return (is_as_long and _fits(given._type_, target._type_)) or _fits(given._type_, target)
    if issubclass(given, _POINTERS) and issubclass(target, _POINTERS):
        inner = _pointee(target)
        return _pointee(given) is None if inner is None else _fits(_pointee(given), inner)
    if not issubclass(given, _c._SimpleCData) or not issubclass(target, _c._SimpleCData):
        return False
    if hasattr(given, "_enumerators_") and hasattr(target, "_enumerators_"):
        return False
    return _c.sizeof(given) == _c.sizeof(target) and _kind_of(given) in _fitting_kinds(target)


class _Memory:
    """An array's place and form. `owner` must be kept for as long as the address is used."""

    address: int
    owner: Any
    kind: str
    size: int  # of an element
    is_contiguous: bool
    is_read_only: bool
    is_empty: bool
    is_on_device = False


def _is_row_major(shape: Sequence[int], strides: Sequence[int], step: int) -> bool:
    for length, stride in zip(shape[::-1], strides[::-1]):
        if length != 1 and stride != step:
            return 0 in shape
        step *= length
    return True


def _python_function(name: str, result: Any, *params: Any) -> Any:
    """A function of Python's C API. Those in ctypes.pythonapi are shared, so they are left alone."""
    if name not in _python_functions:
        _python_functions[name] = _c.PYFUNCTYPE(result, *params)((name, _c.pythonapi))
    return _python_functions[name]


_python_functions: dict[str, Any] = {}


def _read_only_address(view: memoryview) -> int:
    record = (_c.c_size_t * 16)()  # room for a Py_buffer, which starts with the address
    get = _python_function("PyObject_GetBuffer", _c.c_int, _c.py_object, _c.c_void_p, _c.c_int)
    get(view, record, 0)
    address: int = record[0]
    _python_function("PyBuffer_Release", None, _c.c_void_p)(record)
    return address


_NoBytes = _c.c_char * 0


def _buffer_memory(view: memoryview) -> _Memory:
    memory = _Memory()
    code = view.format.lstrip(_OWN_ORDER)
    memory.kind = "V" if code.startswith("T") else _KINDS.get(code, code)
    memory.owner, memory.size, memory.address = view, view.itemsize, 0
    memory.is_contiguous, memory.is_read_only = view.c_contiguous, view.readonly
    memory.is_empty = not view.nbytes
    if view.c_contiguous and view.readonly:
        memory.address = _read_only_address(view)
    elif view.c_contiguous:
        memory.address = _c.addressof(_NoBytes.from_buffer(view))
    return memory


def _interface_memory(array: Any, interface: dict[str, Any]) -> _Memory:
    """Follows __cuda_array_interface__."""
    memory = _Memory()
    code, strides = interface["typestr"], interface.get("strides")
    memory.owner, memory.is_on_device, memory.size = array, True, int(code[2:])
    memory.kind = code[1] if code[0] in _OWN_ORDER else code
    memory.address, memory.is_read_only = interface["data"]
    memory.is_empty = 0 in interface["shape"]
    memory.is_contiguous = interface.get("mask") is None and (
        strides is None or _is_row_major(interface["shape"], strides, memory.size)
    )
    return memory


class _DLTensor(_c.Structure):
    _fields_ = (
        ("data", _c.c_size_t),
        ("device_type", _c.c_int32),
        ("device_id", _c.c_int32),
        ("rank", _c.c_int32),
        ("code", _c.c_uint8),
        ("bits", _c.c_uint8),
        ("lanes", _c.c_uint16),
        ("shape", _c.POINTER(_c.c_int64)),
        ("strides", _c.POINTER(_c.c_int64)),
        ("byte_offset", _c.c_uint64),
    )


class _DLVersioned(_c.Structure):
    _fields_ = (
        ("major", _c.c_uint32),
        ("minor", _c.c_uint32),
        ("manager", _c.c_void_p),
        ("deleter", _c.c_void_p),
        ("flags", _c.c_uint64),
        ("tensor", _DLTensor),
    )


def _dlpack_memory(array: Any) -> _Memory:
    """Follows DLPack. The capsule stays unused, so dropping it gives the tensor back."""
    memory = _Memory()
    try:
        capsule = array.__dlpack__(max_version=(1, 0), copy=False)
    except TypeError:  # as the protocol says, an older provider is asked again with no keywords
        capsule = array.__dlpack__()
    name = _python_function("PyCapsule_GetName", _c.c_char_p, _c.py_object)(capsule)
    get = _python_function("PyCapsule_GetPointer", _c.c_void_p, _c.py_object, _c.c_char_p)
    if name == b"dltensor":
        tensor, memory.is_read_only = _DLTensor.from_address(get(capsule, name)), False
    else:
        versioned = _DLVersioned.from_address(get(capsule, b"dltensor_versioned"))
        if versioned.major != 1:
            raise TypeError(f"version {versioned.major} of DLPack is not known")
        tensor, memory.is_read_only = versioned.tensor, bool(versioned.flags & 1)
    kinds = {0: "i", 1: "u", 2: "f", 5: "c", 6: "b"}
    memory.owner, memory.address = capsule, tensor.data + tensor.byte_offset
    memory.kind = kinds.get(tensor.code, "V") if tensor.lanes == 1 else "V"
    memory.size, memory.is_on_device = tensor.bits * tensor.lanes // 8, tensor.device_type != 1
    memory.is_empty = 0 in tensor.shape[: tensor.rank]
    memory.is_contiguous = not tensor.strides or _is_row_major(
        tensor.shape[: tensor.rank], tensor.strides[: tensor.rank], 1
    )
    return memory


def _memory_of(array: Any) -> _Memory | None:
    try:
        view = memoryview(array)
    except (TypeError, BufferError):  # an array may have the protocol, and be on a device
        pass
    else:
        return _buffer_memory(view)
    interface = getattr(array, "__cuda_array_interface__", None)
    if interface is not None:
        return _interface_memory(array, interface)
    return _dlpack_memory(array) if hasattr(array, "__dlpack__") else None
