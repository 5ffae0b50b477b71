"""What an idiomatic function does for one parameter. idioms.py puts these together."""

from __future__ import annotations

import ctypes as _c
from typing import Any, Callable

from .arguments import (
    _BY_ADDRESS,
    _BY_BUFFER,
    _address_in,
    _entry_point,
    _is_number,
    _Parameter,
    _stored,
    _WrongType,
)
from .handles import _POINTERS, _ByRef, _CData, _CFuncPtr, _handle, _pointer_value, _unmarked
from .records import _align_of, _array, _complete, _value
from .statuses import _status_text, _StatusError
from .tables import _LIBRARIES

_UntypedAddress = _handle("address", _c.c_void_p)
_UNKNOWN_LENGTH = -1


def _decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _byte_length(value: Any) -> int | None:
    """None for a bare address, and for anything else that does not know."""
    if value is None:
        return 0
    if type(value) is _ByRef:
        return _c.addressof(value._obj) + _c.sizeof(value._obj) - _address_in(value)
    if isinstance(value, _CData):
        return (
            None
            if isinstance(value, _POINTERS) or hasattr(value, "_is_handle_")
            else _c.sizeof(value)
        )
    if _is_number(value):
        return None
    try:
        return memoryview(value).nbytes
    except (TypeError, BufferError):
        pass
    interface = getattr(value, "__cuda_array_interface__", None)
    if interface is None:
        return getattr(value, "nbytes", None)
    length = int(interface["typestr"][2:])
    for each in interface["shape"]:
        length *= each
    return length


class _Part:
    """One of C's parameters. `use` and the rest are as in the generator's pass/roles/idioms.h."""

    parameter: Any

    def __init__(
        self,
        use: str,
        element: Any = None,
        *,
        count: int | None = None,
        fewer: int = 0,
        fixed: int = 0,
        is_optional: bool = False,
        is_written: bool = False,
        is_text: bool = False,
        takes_room: bool = False,
        free: Any = None,
    ) -> None:
        self.use, self.declared, self.count, self.free = use, element, count, free
        self.fewer, self.fixed, self.takes_room = fewer, fixed, takes_room
        self.is_optional, self.is_written, self.is_text = is_optional, is_written, is_text
        element = _unmarked(element)[0]
        self.element = _UntypedAddress if element is _c.c_void_p else element and _complete(element)
        is_number = element and issubclass(element, _c._SimpleCData)
        self.has_value = hasattr(element, "_check_retval_") or (
            is_number and not hasattr(self.element, "_is_handle_")
        )
        self.is_record = element and issubclass(element, (_c.Structure, _c.Union))
        self.closures: list[_Closure] = []

    # What is passed in

    def array_of(self, items: Any) -> Any:
        store = _stored(self.declared, self.parameter.what)
        array = self.new_array(len(items))
        for position, item in enumerate(items):
            _c.Array.__setitem__(array, position, store(item))
        return array

    def cell_of(self, value: Any) -> Any:
        array = self.array_of([value])
        return self.element.from_buffer(array)

    def measure(self, value: Any) -> tuple[Any, int]:
        """The array as the C function takes it, and its length."""
        if isinstance(value, str) and self.parameter.type is _c.c_char_p:
            value = value.encode()
        if isinstance(value, (list, tuple, range)) and self.element:
            if self.is_written and value:
                raise _WrongType(
                    f"{self.parameter.what}: C writes here, which a {type(value).__name__} "
                    "would not show; pass an array"
                )
            length = len(value)
            if self.is_text and None in value:
                raise _WrongType(f"{self.parameter.what}: expected str or bytes, not None")
            value = value if self.is_text else self.array_of(value)
        elif (size := _byte_length(value)) is None:
            self.parameter.convert(value)
            return value, _UNKNOWN_LENGTH
        elif not size and value is not None:
            value, length = self.new_array(0), 0  # an empty buffer may have any address
        else:
            self.parameter.convert(value)
            length = size // _c.sizeof(self.element) if self.element else size
        return (None if self.is_optional and not length else value), length

    def measure_for_engine(self, value: Any) -> tuple[int, int, Any]:
        value, length = self.measure(value)
        converted = self.parameter.convert(value)
        return _address_in(converted), length, converted

    def counted(self, length: int) -> int:
        if length == _UNKNOWN_LENGTH:
            raise _WrongType(
                f"{self.parameter.what}: expected an array, since a pointer has no length"
            )
        return length + self.fewer if length or not self.is_optional else 0

    def check_length(self, length: int, count: int, is_exact: bool) -> None:
        needed = max(count - self.fewer, 0)
        if count < 0:
            raise ValueError(f"{self.parameter.what}: its count is negative")
        if length == _UNKNOWN_LENGTH or (self.is_optional and not length):
            return
        if length < needed or (is_exact and length > needed):
            unit = "elements" if self.element else "bytes"
            raise ValueError(f"{self.parameter.what}: it has {length} {unit}, but needs {needed}")

    def lend(self, function: Any) -> tuple[Any, Callable[[], None]]:
        """A function pointer, and what takes it back."""
        if isinstance(function, _CFuncPtr) or not callable(function) or _entry_point(function):
            return function, lambda: None
        try:
            closure = self.closures.pop()
        except IndexError:
            closure = _Closure(self)
        loan = closure.loan = [function]
        return closure.pointer, lambda: closure.take_back(loan)

    def kernel_argument(self, value: Any) -> Any:
        """A ctypes object with the bytes that the kernel gets."""
        what = self.parameter.what
        if isinstance(value, _CData) and not isinstance(value, _c.Array):
            self.known.remember(value, _BY_ADDRESS)
            return value
        if value is None:
            return _c.c_void_p()
        if getattr(value, "_enum", None):
            return value._enum(value)
        memory = None if isinstance(value, _CData) else self.parameter.contiguous_memory(value)
        if memory and memory.is_on_device:
            address: Any = _UntypedAddress(memory.address)
            address.owner = memory.owner
            return address
        if memory and getattr(value, "shape", None) == () and hasattr(value, "dtype"):
            data = value.tobytes()
            if not hasattr(value, "__len__"):
                self.known.remember(value, _BY_BUFFER)
            return _c.create_string_buffer(data, len(data))
        if memory or isinstance(value, _c.Array):
            raise _WrongType(f"{what}: a kernel cannot take an array in the host's memory")
        raise _WrongType(
            f"{what}: a {type(value).__name__} has no C type; "
            "pass a ctypes or NumPy scalar, such as c_int(1) or numpy.float32(1)"
        )

    def kernel_arguments(self, values: Any) -> Any:
        if values is None or (isinstance(values, _CData) and _is_address_table(values)):
            return values
        if not isinstance(values, (tuple, list)):
            raise _WrongType(f"{self.parameter.what}: expected a tuple of the kernel's arguments")
        objects = [*map(self.kernel_argument, values)]
        table: Any = (_c.c_void_p * len(objects))(*map(_c.addressof, objects))
        table.objects = objects
        return table if objects else None

    def start(self, parameter: _Parameter) -> None:
        self.parameter, self.known = parameter, _Parameter(self.element, parameter.what)

    # Results

    def new_array(self, length: int) -> Any:
        if length < 0:
            raise ValueError(f"{self.parameter.what}: its count is negative")
        if self.is_record:
            return _value(_array(self.element, length))
        return ((self.element or _c.c_char) * length)()

    def record_maker(self) -> tuple[Any, Any]:
        """How the compiled engine makes the record without running Python code.

        It calls the class if the second item is None. Otherwise it makes a zeroed one, and if there
        are fields that is only room: field N gives a record that starts N words into it.
        """
        record, align = self.element, _align_of(self.element)
        if getattr(record, "_default_", True) or align > 256:
            return record, None
        if align <= 8:
            return record, ()
        fields = []
        for offset in range(0, align, 8):
            members = [("padding", _c.c_char * offset), ("record", record)]
            body = {"_pack_": 1, "_layout_": "ms", "_fields_": members}
            fields.append(vars(type("placed", (_c.Structure,), body))["record"])
        return _c.c_uint64 * ((_c.sizeof(record) + align) // 8), tuple(fields)

    def new_results(self, length: int) -> Any:
        array = self.new_array(length)
        default = bytes(self.element()) if self.is_record else b""
        if any(default):
            _c.memmove(array, default * length, len(default) * length)
        return array

    def read(self, cell: Any) -> Any:
        return cell.value if self.has_value else cell

    def read_array(self, array: Any, length: int | None = None) -> Any:
        length = len(array) if length is None else max(0, min(length, len(array)))
        if self.is_text or not self.element or getattr(self.element, "_type_", 0) in ("b", "B"):
            data = _c.string_at(array, length)
            return _decoded(data.partition(b"\0")[0]) if self.is_text else data
        size, at = _c.sizeof(self.element), self.element.from_buffer
        if self.has_value and self.element.__base__ is _c._SimpleCData:
            return array[:length]
        return [self.read(at(array, position * size)) for position in range(length)]

    def read_text(self, pointer: Any) -> str | None:
        address = getattr(pointer, "address", None) or (pointer and _pointer_value(pointer))
        if not address:
            return None
        text = _decoded(_c.string_at(address))
        if self.free:
            self.free(_c.cast(address, _c.POINTER(_c.c_char)))
        return text


def _is_address_table(value: Any) -> bool:
    return getattr(value, "_type_", None) is _c.c_void_p


# While one is lent, only C refers to it, and the garbage collector cannot see that.
_kept_closures: list[_Closure] = []


class _Closure:
    """An entry point for C, which stands for one Python function after another.

    It is reused and never freed, because another thread may still be returning through it.
    """

    loan: list[Any] | None = None

    def __init__(self, part: _Part) -> None:
        self.part, self.pointer = part, part.parameter.type(self.run)
        _kept_closures.append(self)

    def run(self, *arguments: Any) -> Any:
        loan = self.loan
        if loan is None:
            raise RuntimeError(f"{self.part.parameter.what}: C called it after its lifetime")
        if self.part.use == "once":
            self.take_back(loan)
        return loan[0](*arguments)

    def take_back(self, loan: list[Any]) -> None:
        if self.loan is loan:
            self.loan = None
            self.part.closures.append(self)


class _Status:
    """How a function reports failure."""

    def __init__(
        self, type_: Any, successes: tuple[int, ...], library: str | None, describe: Any
    ) -> None:
        self.type, self.successes, self.describe = type_, frozenset(successes), describe
        self.library = _LIBRARIES[library] if library else None

    def error(self, function: str, number: int) -> _StatusError:
        status = self.type(number).value
        error: Any = _StatusError(
            f"{function}: {_status_text(status, self.library, self.describe)}"
        )
        error.status, error.function = status, function
        return error  # type: ignore[no-any-return]
