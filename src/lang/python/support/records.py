"""Structs, unions and arrays."""

from __future__ import annotations

import ctypes as _c
import sys as _sys
from _operator import index as _index
from typing import Any, Callable

from .arguments import _is_integer, _is_signed, _stored
from .handles import _text_at, _text_class, _unmarked, _with_handles

# Records that have a class but no fields yet, so that they can point to one another.
_unfinished: dict[Any, Callable[[], list[tuple[Any, ...]]]] = {}


def _align_of(type_: Any) -> int:
    """The alignment of a type in C, which may be more than ctypes.alignment can say."""
    return getattr(type_, "_c_align_", 0) or _c.alignment(type_)


def _aligned_copy(cls: Any, source: Any, offset: int = 0) -> Any:
    size = _c.sizeof(cls)
    copy = _allocate(cls)
    _c.memmove(_c.byref(copy), (_c.c_char * size).from_buffer_copy(source, offset), size)
    return copy


def _allocate(cls: Any, *_values: Any, **_named_values: Any) -> Any:
    align = _align_of(cls)
    room = _c.create_string_buffer(_c.sizeof(cls) + align)
    return cls.from_buffer(room, -_c.addressof(room) % align)


def _derive(name: str, bases: tuple[Any, ...], align: int, **body: Any) -> Any:
    metaclass: Any = type(bases[-1])
    # Python's own allocations are aligned to eight bytes everywhere.
    if align > 8:
        body["__new__"] = _allocate
    if (align > 8 or body.get("_default_")) and not hasattr(metaclass, "_allocates_"):
        # Arrays and copies of it must not be left to ctypes either.
        methods = {"__mul__": _array, "__rmul__": _array, "from_buffer_copy": _aligned_copy}
        metaclass = type(metaclass.__name__, (metaclass,), {"_allocates_": True, **methods})
    return metaclass(name, bases, {"__module__": __name__, "_c_align_": align, **body})


def _repeated_attributes(type_: Any) -> dict[str, Any]:
    """What ctypes wants a subclass to state again."""
    names = ("_type_", "_flags_", "_argtypes_", "_restype_", "__doc__")
    return {name: getattr(type_, name) for name in names if hasattr(type_, name)}


def _subclass(name: str, mixin: Any, type_: Any) -> Any:
    return _derive(name, (mixin, type_), _align_of(type_), **_repeated_attributes(type_))


def _realigned(name: str, type_: Any, align: int) -> Any:
    return _derive(name, (_complete(type_),), align, **_repeated_attributes(type_))


def _fill_array(array: Any, *elements: Any) -> None:
    defaults = (array._type_() for _ in range(len(elements), len(array)))
    _c.Array.__init__(array, *elements, *defaults)


class _CheckedArray:
    """An array of integers, or of such arrays, which refuses a number that does not fit."""

    _convert_: Any

    def __setitem__(self: Any, index: Any, value: Any) -> None:
        convert = self._convert_
        value = list(map(convert, value)) if isinstance(index, slice) else convert(value)
        _c.Array.__setitem__(self, index, value)


_arrays: dict[tuple[Any, int], Any] = {}


def _array(element: Any, count: int) -> Any:
    is_checked = hasattr(element, "_convert_") or (
        _is_integer(element) and element is not _c.c_char
    )
    if not hasattr(_complete(element), "_allocates_") and not is_checked:
        return element * count
    if (element, count) not in _arrays:
        name = f"{element.__name__}_Array_{count}"
        body = {"_type_": element, "_length_": count}
        bases: tuple[Any, ...] = (_c.Array if hasattr(element, "_allocates_") else element * count,)
        if getattr(element, "_default_", None):
            body.update(_default_=True, __init__=_fill_array)
        if is_checked:
            body["_convert_"] = staticmethod(_stored(element, f"an element of {name}"))
            bases = (_CheckedArray, *bases)
        _arrays[element, count] = _derive(name, bases, _align_of(element), **body)
    return _arrays[element, count]


class _Field(property):
    """A member that ctypes' own descriptor would get wrong, or cannot reach."""

    offset: int
    size: int


def _field(offset: int, size: int, read: Any, write: Any = None) -> _Field:
    field = _Field(read, write)
    field.offset, field.size = offset, size
    return field


def _bit_conversions(type_: Any) -> tuple[bool, Callable[[int], Any], Callable[[Any], int]]:
    """Whether a bit-field is signed, and how to get from its bits to its value and back."""
    if issubclass(type_, _c.Array):  # a _BitInt, which is bound as bytes
        return (
            False,
            lambda bits: type_(*bits.to_bytes(_c.sizeof(type_), _sys.byteorder)),
            lambda value: int.from_bytes(value, _sys.byteorder),
        )
    if type_ is _c.c_bool:
        return False, bool, bool
    is_enum = hasattr(type_, "_enumerators_")
    return _is_signed(type_), type_._check_retval_ if is_enum else int, _index


def _bit_field(type_: Any, first_bit: int, width: int) -> _Field:
    offset, order = first_bit // 8, _sys.byteorder
    size = (first_bit % 8 + width + 7) // 8
    shift = first_bit % 8 if order == "little" else size * 8 - first_bit % 8 - width
    mask = (1 << width) - 1
    is_signed, from_bits, to_bits = _bit_conversions(type_)
    sign = is_signed << width - 1

    def storage(record: Any) -> int:
        return int.from_bytes(_c.string_at(_c.byref(record, offset), size), order)

    def read(record: Any) -> Any:
        return from_bits((storage(record) >> shift & mask ^ sign) - sign)

    def write(record: Any, value: Any) -> None:
        merged = storage(record) & ~(mask << shift) | (to_bits(value) & mask) << shift
        _c.memmove(_c.byref(record, offset), merged.to_bytes(size, order), size)

    return _field(offset, size, read, write)


class _Chars(bytes):
    """The text in an array of char. `raw` is the whole array, with what follows a NUL."""

    raw: bytes


def _chars_field(offset: int, size: int) -> _Field:
    def read(record: Any) -> _Chars:
        raw = _c.string_at(_c.byref(record, offset), size)
        chars = _Chars(raw.partition(b"\0")[0])
        chars.raw = raw
        return chars

    def write(record: Any, value: Any) -> None:
        raw = bytes(memoryview(getattr(value, "raw", value)))
        if len(raw) > size:
            raise ValueError(f"{len(raw)} bytes do not fit in an array of {size}")
        _c.memmove(_c.byref(record, offset), raw.ljust(size, b"\0"), size)

    return _field(offset, size, read, write)


def _flexible_field(offset: int, element: Any) -> _Field:
    def read(record: Any) -> Any:
        return _c.cast((_c.c_char * 0).from_buffer(record, offset), _c.POINTER(element))

    return _field(offset, 0, read)


def _inner_field(outer: Any, inner: Any) -> _Field:
    return _field(
        outer.offset + inner.offset,
        inner.size,
        lambda record: inner.__get__(outer.__get__(record)),
        lambda record, value: inner.__set__(outer.__get__(record), value),
    )


def _accessor(field: Any, type_: Any, mark: str) -> Any:
    if issubclass(type_, _c.Array) and not type_._length_:
        return _flexible_field(field.offset, type_._type_)
    if issubclass(type_, _c.Array) and type_._type_ is _c.c_char:
        return _chars_field(field.offset, _c.sizeof(type_))
    offset, text = field.offset, _text_class(type_, mark)
    convert: Any = getattr(type_, "_check_retval_", None)

    def read(record: Any) -> Any:
        if text:
            return _text_at(text, _c.c_void_p.from_buffer_copy(record, offset).value)
        return convert(field.__get__(record))

    return _field(offset, field.size, read, field.__set__) if text or convert else field


def _unaligned(type_: Any) -> Any:
    body = {"_layout_": "ms", "_pack_": 1, "_fields_": [("value", type_)]}
    return type("unaligned", (_c.Structure,), body)


def _storage(record: Any, members: list[tuple[Any, ...]]) -> list[tuple[str, Any]]:
    """Fields and padding that ctypes' own rules put at the members' offsets."""
    is_union = issubclass(record, _c.Union)
    fields: list[tuple[str, Any]] = []
    end, most_align = 0, 1
    for name, type_, offset in members:
        align = _c.alignment(_complete(type_))
        if offset % align or align > record._align_:
            type_, align = _unaligned(type_), 1
        if not is_union and offset != end + -end % align:
            fields.append((f"padding before {name}", _c.c_ubyte * (offset - end)))
        fields.append((name, type_))
        end, most_align = max(end, offset + _c.sizeof(type_)), max(most_align, align)
    if end + -end % most_align < record._size_:
        fields.append(("padding at end", _c.c_ubyte * (record._size_ - (0 if is_union else end))))
    for aligner in _c.c_longdouble, _c.c_uint64, _c.c_uint32, _c.c_uint16:
        if most_align < _c.alignment(aligner) <= record._align_:
            return [("for alignment", aligner * 0), *fields]
    return fields


def _complete(record: Any) -> Any:
    """Gives a record its fields, if it has none yet. Returns any other type as it is."""
    if record not in _unfinished:
        return record
    declared = _unfinished[record]()
    members = [(name, _unmarked(type_)[0], *place) for name, type_, *place in declared]
    record._declared_ = {name: (type_, *width) for name, type_, _, *width in declared}
    stored = dict(_storage(record, [each for each in members if len(each) == 3]))
    record._fields_ = list(stored.items())
    del _unfinished[record]
    if _c.sizeof(record) != record._size_:
        raise TypeError(f"{record.__name__} was generated for another platform")

    accessors = {}
    for name, type_, offset, *width in members:
        if width:
            accessors[name] = _bit_field(type_, offset, *width)
            continue
        field = record.__dict__[name]
        if stored[name] is not type_:
            field = _inner_field(field, stored[name].value)
        accessors[name] = _accessor(field, type_, _unmarked(record._declared_[name][0])[1])
    record._members_ = {name: type_ for name, type_, *_ in members}
    for name in record._merged_:
        for inner, field in record._members_[name]._accessors_.items():
            accessors.setdefault(inner, _inner_field(accessors[name], field))
            record._declared_.setdefault(inner, record._members_[name]._declared_[inner])
    for c_name, name in record._c_names_.items():
        # Names such as `lambda` are safe, but not those that Python and ctypes have a use for.
        if not c_name.startswith(("_", "from_", "in_dll")):
            accessors.setdefault(c_name, accessors[name])
            record._declared_.setdefault(c_name, record._declared_[name])
    for name, accessor in accessors.items():
        setattr(record, name, accessor)
    record._accessors_ = accessors
    return record


class _Record:
    _members_: dict[str, Any]
    _accessors_: dict[str, Any]
    _declared_: dict[str, tuple[Any, ...]]  # each member's type, and a bit-field's width
    _converters_: dict[str, Any]  # for the members that have been assigned to
    _default_: Any

    def __setattr__(self, name: str, value: Any) -> None:
        convert = self._converters_.get(name) or _member_converter(type(self), name)
        object.__setattr__(self, name, convert(value))

    def __init__(self: Any, /, *values: Any, **named_values: Any) -> None:
        if self._default_:
            _assign(self, self._default_())
        if len(values) > len(self._members_):
            raise TypeError(f"{type(self).__name__} has only {len(self._members_)} members")
        _assign(self, dict(zip(self._members_, values), **named_values))

    def __repr__(self: Any) -> str:
        # Following a pointer, or reading the wrong member of a union, could crash.
        if isinstance(self, _c.Union) or not self._members_:
            return f"<{type(self).__name__} {bytes(self).hex()}>"
        shown = (
            f"{name}={'...' if type_ in (_c.c_char_p, _c.c_wchar_p) else repr(getattr(self, name))}"
            for name, type_ in self._members_.items()
        )
        return f"{type(self).__name__}({', '.join(shown)})"


def _member_converter(record: Any, name: str) -> Any:
    if name in record._declared_:
        type_, *width = record._declared_[name]
        convert = record._converters_[name] = _stored(type_, f"{record.__name__}.{name}", *width)
        return convert
    # A subclass of the user's own may have attributes of its own.
    if hasattr(record, name) or "_c_align_" not in vars(record):
        return lambda value: value
    raise AttributeError(f"{record.__name__} has no member '{name}'")


def _assign(record: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        if name not in record._accessors_:
            raise TypeError(f"{type(record).__name__} has no member '{name}'")
        setattr(record, name, value)


def _record(
    name: str,
    size: int,
    align: int,
    members: Callable[[], list[tuple[Any, ...]]],
    *,
    is_union: bool = False,
    c_align: int = 0,
    anonymous: tuple[str, ...] = (),
    c_names: dict[str, str] | None = None,
    default: Callable[[], dict[str, Any]] | None = None,
    doc: str | None = None,
) -> Any:
    """Each member is (name, type, offset), or (name, type, first bit, width) for a bit-field."""
    record = _derive(
        name,
        (_Record, _c.Union if is_union else _c.Structure),
        c_align or align,
        _size_=size,
        _align_=align,
        _converters_={},
        _merged_=anonymous,
        _c_names_=c_names or {},
        _default_=default and staticmethod(default),
        __doc__=doc,
    )
    _unfinished[record] = members
    return _with_handles(record)


def _incomplete(name: str, is_stream: bool = False, doc: str | None = None) -> Any:
    def refuse(*_arguments: Any) -> None:
        raise TypeError(f"{name} is incomplete, so there can only be pointers to it")

    body = {"__module__": __name__, "__doc__": doc, "__init__": refuse, "_is_opaque_": True}
    if is_stream:
        body["_is_stream_"] = True
    return _with_handles(type(name, (_c.Structure,), body))


def _value(type_: Any, /, *elements: Any, **members: Any) -> Any:
    """A record or an array that is zero, whatever its default, except for what is given."""
    value = _complete(type_).__new__(type_)
    for position, element in enumerate(elements):
        if element is not None:
            is_boxed = hasattr(type_._type_, "_check_retval_")
            stored = _stored(type_._type_, "an element")(element) if is_boxed else element
            # A string's units come without a sign, and need C's conversion.
            _c.Array.__setitem__(value, position, stored)
    _assign(value, members)
    return value
