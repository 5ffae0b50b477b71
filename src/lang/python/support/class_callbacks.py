"""Python code that C++ calls: closures, and the methods of a subclass."""

from __future__ import annotations

import ctypes as _c
from collections.abc import Sequence
from typing import Any

from .callbacks import _callback_count, _report
from .calls import _CDECL, _plain_prototype
from .class_calls import _Frame, _Overloads, _Shim, _slots_in
from .class_containers import _CppCell
from .class_objects import _CLOSED, _OPEN, _keep, _Object, _Ref
from .class_types import _UNSUITED, _CppText, _CppType, _Wire, _wrong_type
from .tables import _CALLBACKS, _SHIM

# What each `void *context` stands for, from when C++ gets it until C++ releases it.
_contexts: dict[int, Any] = {}
_releasers: list[Any] = []  # one, unless threads raced to make it
_cpp_callbacks: dict[str, Any] = {}


def _pointer_to(function: Any) -> int | None:
    return _c.cast(function, _c.c_void_p).value


def _release_context(key: int) -> None:
    context = _contexts.pop(key)
    _callback_count.value -= 1
    context.end()


class _Context:
    """What C++ holds of a Python function. The attributes are named after the slots of a call."""

    def __init__(self, target: Any, function: int | None = None) -> None:
        self.held, self.function = target, function
        self.context = id(self) if target is not None else None
        if not _releasers:
            # A C++ global may hold a context when it is destroyed, and Python is gone by then.
            at_exit = _c.PYFUNCTYPE(_c.c_int, _c.c_void_p)(("Py_AtExit", _c.pythonapi))
            at_exit(_SHIM.address("detach"))
            _releasers.append(_Shim.Destructor(_release_context))
        self.release = _pointer_to(_releasers[0]) if target is not None else None

    def target(self) -> Any:
        return self.held

    def open(self) -> None:
        _contexts[id(self)] = self
        _callback_count.value += 1

    def end(self) -> None:
        self.held = None


def _close_all() -> None:
    """Once Python has begun to stop, it hangs any other thread that calls it. A destructor may wait
    for such a thread, so objects are destroyed before that."""
    if not _contexts:
        return
    import _thread
    import gc

    if _thread._count():
        return  # a daemon thread may still be using any of them
    found: list[Any] = [each for each in gc.get_objects() if issubclass(type(each), _Object)]
    # A callback may use any object, so those go last that are least likely to make one.
    targets = (getattr(each.target(), "__dict__", {}) for each in list(_contexts.values()))
    attributes = {id(value) for each in targets for value in each.values()}
    found.sort(key=lambda each: (id(each) in attributes, not (each._kept_ or each._uses_)))
    for each in found:
        cls = getattr(each, "_cpp_", None)
        if each._destroy_ and cls and not cls.is_plain and not cls.is_view:
            each._collect_()


class _CallbackFrame(_Frame):
    """C++ lends a callback its arguments, and some are temporary."""

    def __init__(self) -> None:
        super().__init__()
        self.expiring: list[Any] = []

    def receive_object(self, type_: Any, address: int) -> Any:
        cls = type_.cls
        if type_.hold == "owned":
            return cls.own(address, type_.is_const)
        lent = cls.borrow(address, type_.is_const and type_.hold != "copy")
        if not type_.converts or cls.is_implemented(lent):
            return lent
        if cls.copier and (cls.is_plain or (type_.hold == "copy" and not cls.is_view)):
            return _SHIM.call(cls.copier).invoke(None, [lent])
        # What cannot be copied is no temporary, unless it was moved here.
        if cls.copier or type_.hold != "reference":
            self.expiring.append(lent)
        return lent


class _CppCallback:
    """A type of function that C++ calls. `slots` and `types` are as in a call."""

    def __init__(self, slots: str, result: Any, *types: Any) -> None:
        self.slots, self.result, self.types = _slots_in(slots), result, types
        wires = [types[at].wire if kind == "whole" else _c.c_void_p for kind, at in self.slots]
        self.prototype = _plain_prototype(_CDECL, None, wires)
        self.entries: dict[str, Any] = {}

    def entry(self, method: str = "") -> int | None:
        """Calls the context's function, or its object's method of this name."""

        def run(*words: Any) -> None:
            frame = _CallbackFrame()
            try:
                self.run(dict(zip(self.slots, words)), method, frame)
            except BaseException as error:
                _report(error)
            for each in frame.expiring:
                each._state_ = _CLOSED

        if method not in self.entries:
            self.entries.setdefault(method, self.prototype(run))
        return _pointer_to(self.entries[method])

    def argument(self, at: int, words: dict[Any, Any], frame: Any) -> Any:
        type_ = self.types[at]
        if ("whole", at) in words:
            return type_.receive(words["whole", at], frame)
        wire = _Wire(words["data", at], words.get(("size", at)) or 0, words.get(("kept", at)))
        if isinstance(type_, _CppCell):
            return _Ref(type_.item.receive(wire, frame)) if words["sink", at] else None
        return type_.receive(wire, frame)

    def run(self, words: dict[Any, Any], method: str, frame: Any) -> None:
        arguments = [self.argument(at, words, frame) for at in range(len(self.types))]
        context = _contexts[words["context", -1]]
        target = context.target()
        result = (getattr(target, method) if method else target)(*arguments)
        for at, type_ in enumerate(self.types):
            if isinstance(type_, _CppCell) and arguments[at] is not None:
                self.answer(type_.item, arguments[at].value, words, at, context)
        if self.result.wire:
            self.answer(self.result, result, words, -1, context)

    def answer(self, type_: Any, value: Any, words: Any, at: int, context: Any) -> None:
        """Gives C++ the result, or the new item of a cell."""
        frame = _Frame()
        try:
            sent = type_.send(value, frame)
            frame.commit()
            self.store(type_, sent, words, at, frame, context)
        finally:
            frame.end()

    def store(self, type_: Any, sent: Any, words: Any, at: int, frame: Any, context: Any) -> None:
        sink = words.get(("sink", at))
        if not sink:
            (type_.wire * 1).from_address(words["result", at])[0] = sent
            if isinstance(context.target(), _Object):
                for each in frame.held:
                    _keep(context.target(), id(each), [each])
            else:
                vars(context).setdefault("results", {}).update({id(e): e for e in frame.held})
            return
        put = _SHIM.function("put", _Shim.Put)
        if type_.wire is _Wire:
            put(sink, sent.data, sent.size)
        else:
            put(sink, sent, len(_c.string_at(sent)) if sent and isinstance(type_, _CppText) else 0)


def _cpp_callback(key: str) -> Any:
    if key not in _cpp_callbacks:
        _cpp_callbacks.setdefault(key, _CALLBACKS[key]())
    return _cpp_callbacks[key]


class _CppFunction(_CppType):
    """A std::function. None is an empty one."""

    def __init__(self, key: str) -> None:
        self.key = key

    def rank(self, value: Any) -> int:
        if value is None or not callable(value):
            return 0 if value is None else _UNSUITED
        code = getattr(value, "__code__", None)
        count = code and code.co_argcount - hasattr(value, "__self__")
        return 0 if count == len(_cpp_callback(self.key).types) else 2

    def send(self, value: Any, frame: Any) -> Any:
        if value is None:
            return _Context(None)
        if not callable(value):
            raise _wrong_type("a function", value)
        frame.closures.append(_Context(value, _cpp_callback(self.key).entry()))
        return frame.closures[-1]


class _Instance(_Context):
    """What C++ holds of an object of a Python subclass. It does not keep that alive while Python
    owns it, and a weak reference would be cleared before a cycle's destructors have run."""

    def __init__(self, target: Any, methods: Any) -> None:
        super().__init__(target)
        self.held, self.identity, self.table = None, id(target), methods
        methods[0] = self.release
        self.methods = _c.addressof(methods)
        self.places: list[tuple[Any, int]] = []

    def target(self) -> Any:
        return _c.cast(self.identity, _c.py_object).value

    def register(self, cls: Any, address: int) -> None:
        """So that a pointer that comes back from C++ leads to the Python object."""
        self.places = [(each, cls.convert(address, each)) for each in (cls, *cls.ancestors)]
        for each, place in self.places:
            each.implemented[place] = self

    def end(self) -> None:
        for each, place in self.places:
            each.implemented.pop(place, None)
        target = self.target()
        # C++ may have deleted it without being its owner. If Python is doing so, it tidies up itself.
        if (self.places and target._destroy_) or self.held is not None:
            target._destroy_, target._state_ = None, _CLOSED
            target._settle_()
        self.held = None

    def share(self, target: Any, kept: int) -> None:
        """Python now has one share of several. A cycle must not finalise the object's attributes."""
        target._token_, target._destroy_, self.held = kept, self.drop_share, None
        self.attributes = getattr(target, "__dict__", None)

    def drop_share(self, kept: int) -> None:
        """The object is being finalised, which happens only once. A twin serves the other shares."""
        target = self.target()
        twin = target._cpp_.type.__new__(type(target))
        for cls in type(target).__mro__[: type(target).__mro__.index(target._cpp_.type)]:
            for name, member in vars(cls).items():
                if type(member) is type(vars(_Ref)["value"]) and hasattr(target, name):
                    member.__set__(twin, getattr(target, name))
        if self.attributes is not None:
            twin.__dict__ = self.attributes
        twin._address_, twin._state_ = target._address_, _OPEN
        twin._kept_, twin._uses_, twin._needs_ = target._kept_, target._uses_, target._needs_
        target._kept_ = target._uses_ = None
        self.held, self.identity = twin, id(twin)
        _SHIM.function("release")(kept)


class _Implementation:
    """How a Python subclass becomes a C++ one.

    Each override is (its names, its callback, the call that dispatches to it, the call of C++'s own
    method). The last two may be "".
    """

    def __init__(self, constructors: Sequence[str], destroy: str, *overrides: Any) -> None:
        self.constructors, self.destroy, self.overrides = constructors, destroy, overrides
        self.bases = {call: base for _, _, call, base in overrides if call}

    def methods_of(self, subclass: Any) -> Any:
        entries, missing = [], []
        for names, callback, _, base in self.overrides:
            name = next((each for each in names.split() if _is_overridden(subclass, each)), "")
            entries.append(_cpp_callback(callback).entry(name) if name else None)
            if not name and not base:
                missing.append(names.split()[0])
        if missing:
            raise TypeError(f"{subclass.__qualname__} must implement {', '.join(missing)}")
        return (_c.c_void_p * (len(entries) + 1))(None, *entries)

    def construct(self, target: Any, arguments: Any, named: Any) -> None:
        instance = _Instance(target, self.methods_of(type(target)))
        overloads = _Overloads(target._cpp_.name, self.constructors)
        call, ordered = overloads.choose(None, arguments, named)
        if not call:
            raise overloads.refusal(arguments, named)
        call.invoke(target, ordered, instance)
        instance.register(target._cpp_, target._address_)


def _is_overridden(subclass: Any, name: str) -> bool:
    home = next((each for each in subclass.__mro__ if name in vars(each)), object)
    return "_cpp_" not in vars(home) and home not in (_Object, object)


def _watch_exit() -> None:
    import atexit

    atexit.register(_close_all)
