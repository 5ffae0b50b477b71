"""Prints what the programs in tests/support/shim/cases print, through the module `cases`."""

import ctypes

import cases as m
from cases import Ref, ft, sdk


def byvalue() -> None:
    print("plain", m.twice(m.Plain(21)).v)
    with m.make_handle(7) as handle:
        print("return", handle.v)
        print("pass", m.read_handle(handle))
        print("member", m.read_holder(m.Holder(handle)))
    print("live", m.live_handles())


class Mine(ft.Worker):
    def name(self) -> str:
        return "mine"

    def work(self, input: str, at: ft.Point) -> str:
        return f"{input}{at.y:g}"

    def shorten(self, text: Ref[str] | None) -> None:
        assert text
        text.value = text.value[1:]


def owners() -> None:
    first, opened = ft.new_res(1), Ref[ft.Res]()
    ft.open_res(2, opened)
    many = ft.many_res(3)
    assert first
    assert many[2]
    first.label = "first"
    print("owned", first.id(), opened.value.id(), many[2].id(), first.label, ft.Res.live())


def features() -> None:
    ft.verbosity += 1
    print("constants", m.FEATURES_NAME, m.FEATURES_LIMIT, ft.ratio, int(ft.green), ft.verbosity)
    messages = []
    for failing in ft.checked, ft.Res:
        try:
            failing(-1)
        except m.CppError as error:
            messages.append(error.what())
    print("throw", *messages, ft.checked_text(3))
    owners()
    ft.keep_res(ft.share_res(9))
    print("shared", ft.kept_id(), ft.Res.live(), end=" ")
    ft.keep_res(ft.Tagged())
    print(ft.kept_id(), ft.Res.live(), end=" ")
    ft.keep_res(None)
    print(ft.Res.live())
    ft.store(lambda x: str(int(x * 2)))
    print("closures", ft.apply(lambda n, text: n * len(text), 5), ft.call_stored(2.5), end=" ")
    ft.store(None)
    print(ft.call_stored(0), ft.adder(2)(3))
    letters = ft.count_letters([["ab", "c"], [], ["def"]])
    firsts = ft.first_of(["x", "yz"]), int(ft.first_of(None) is not None)
    print("containers", *ft.split("7up"), ft.words("a bc d")[1], letters, *firsts)
    text, numbers = Ref("hi"), Ref([1])
    ft.append(text, numbers)
    ft.twice_each(numbers.value)
    print("replaced", text.value, *numbers.value)
    binary = ft.binary().encode(errors="surrogateescape")
    print("binary", len(binary), binary[2])
    p = ft.Point(1, 2)
    p += ft.Point(1, 1)
    p[1] = 5
    q = -(2 * p + p)
    truths = int(p == ft.Point(2, 5)), int(bool(ft.Point(0, 0)))
    print(f"operators {q.x:g} {q[1]:g}", *truths, f"{ft.sum_x([p, q], 2):g}")
    canvas = ft.Canvas()
    canvas.origin.y = 8
    canvas.grid[3] = 9
    canvas.colour = ft.green
    fields = canvas.grid[3], canvas.grid[5], int(canvas.colour), canvas.title, canvas.flag
    print(f"fields {canvas.origin.y:g}", *fields, ft.Canvas.made, canvas.type(5, 3), canvas.close())
    both = ft.Both()
    both.top = 6
    again = m.cast(ft.as_top(both), ft.Both)
    assert again
    print("diamond", ft.top_of(both), both.left, both.right, both.who(), again.both)
    view = ft.View("v" * 40)
    print("view", len(view.text()), ft.view_size(view))
    print("thread", ft.run_on_thread(Mine()))


class Logger(m.ILogger):
    def log(self, severity: m.ILogger.Severity, message: str) -> None:
        print("log", int(severity), message)


class Sink(m.ISink):
    def __del__(self) -> None:
        print("deleted")

    def put_int(self, _: int) -> int:
        return 1

    def put_double(self, _: float) -> int:
        return 2


def iface() -> None:
    print("level", m.run_logger(Logger()))
    print("sink", m.drain_and_delete(Sink()))


def inlines() -> None:
    counter = m.Counter()
    print("implicit", counter.outlined())
    counter.add(2)
    print("inline", counter.get(), m.peek(counter), m.square(6))
    m.bump_slot()
    print("slot", m.shared_slot()[0])


def namespaces() -> None:
    print("version", sdk.version(), sdk.v1.version())
    print("open", sdk.io.open((5,), sdk.io.File.Kind.binary), sdk.io_open(5))
    print("tagged", sdk.tagged())


def overloads() -> None:
    longs = m.pick(ctypes.c_long(0)), m.pick_long_long(0)  # type: ignore[call-overload]
    print("pick", m.pick(0), *longs, m.pick(0.0), m.pick(""))
    print("pick1", m.pick1(0))
    print("defaults", m.scale(2), m.ticket(), m.ticket())
    cell = m.Cell(10)
    print("qualifiers", cell.get(), cell.get_const(), m.Cell(10).get_rvalue())


def stdtypes() -> None:
    text = m.greet("bob")
    print("string", text, m.length(text))
    print("view", m.view_length("abcd"))
    print("vector_span", m.sum(m.iota(4)))
    print("unique", m.consume(m.make_node(8)))
    print("optional", m.parse(3), int(m.parse(-1) is not None), m.half(5))


def templates() -> None:
    print("field", m.make_box(4).value)
    print("members", m.make_box(4).twice(), m.LazyInt(6).good(), m.biggest(2, 9))
    print("special", m.size_of(m.Box_bool), m.make_flags().twice())
    vector = m.Vec3f()
    vector.at = 1, 2, 4
    print(f"vec {m.make_vec().sum():g} {m.total(vector):g}")


def virtuals() -> None:
    shape = m.make_shape()
    assert shape
    print("dispatch", shape.sides())
    shape.close()
    print("delete", m.squares_destroyed())
    square = m.make_square()
    named = m.cast(square, m.Named)
    assert square
    assert named
    print("second_base", square.read_tag(), m.address_of(named) - m.address_of(square))
    itself = named.self()
    assert itself
    print("covariant", itself.tag)


byvalue()
features()
iface()
inlines()
namespaces()
overloads()
stdtypes()
templates()
virtuals()
