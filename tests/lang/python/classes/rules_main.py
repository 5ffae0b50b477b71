"""Checks the module for rules.hpp. Each check runs twice, as the compiled engine learns from the first."""

import array
import copy
import ctypes
import gc
import sys
import threading
import weakref
from contextlib import contextmanager

import rules as m

Ref = m.Ref_


@contextmanager
def raises(kind, text=""):
    try:
        yield
    except kind as error:
        message = str(error)
    else:
        raise AssertionError(f"no {kind.__name__}")
    assert text in message, message


def journal():
    text, m.journal = m.journal, ""
    return text.strip()


def check_overloads_go_by_type_and_then_by_range():
    values = [True, 1, 2**31, 2**63, 2**64, 1.5, m.Mode.big, m.first_flag, "a\0b", b"a", None]
    kinds = "bool,int,long,unsigned,double,double,mode,int,string,string,c string"
    assert [m.Which.of(each) for each in values] == kinds.split(",")
    assert [m.Which.of(each) for each in ([1], ["a"], ctypes.c_float(1))] == [
        "ints",
        "strings",
        "float",
    ]
    assert (m.Which.of(m.Half()), float(m.Half())) == ("half", 0.5)
    assert m.Which.of_long(1) == "long"
    assert (m.Which().mixed(), m.Which().mixed(0), m.Which.mixed(0)) == (1, 2, 2)
    with raises(TypeError, "of(const std::vector<int> &)"):
        m.Which.of({})


def check_constructors_convert():
    made = [m.how_made(each) for each in ("a", 1, 2**40, m.Name(0.5))]
    assert made == ["string", "int", "long long", "double"]
    for value in 0.5, None:
        with raises(TypeError, "expected Name"):
            m.how_made(value)


def check_arguments_are_checked():
    assert (m.digits(1), m.digits(1, 5), m.digits(lambda_=7, a=1, b=0)) == (123, 153, 107)
    assert m.digits(1, **{"b": 4}) == 143
    with raises(TypeError):
        m.digits(1, lambda_=7)
    assert m.narrow(255, "\1", m.first_flag | m.second_flag) == 259
    for number in 256, -1:
        with raises(OverflowError, "argument 'n'"):
            m.narrow(number, 0, 0)
    with raises(TypeError, "expected Flags"):
        m.narrow(0, 0, m.Mode.big)
    with raises(TypeError):
        m.digits(1.0)
    assert m.unset(None) == 1
    with raises(TypeError, "expected None"):
        m.unset(1)
    with raises(TypeError):
        m.Node.kind(m.Point())


def check_values_cross_whole():
    assert m.total([1, 2.5]) == m.total((1, 2.5)) == m.total(array.array("d", [1, 2.5])) == 3.5
    assert m.total([1] * 1000) == 1000
    with raises(TypeError):
        m.total([1, "2"])
    assert (m.count_to(0), m.count_to(2)) == ([], [2, 2])
    assert m.echo("é\0") == "é\0"
    assert m.echo(m.echo(b"\xff\0")).encode(errors="surrogateescape") == b"\xff\0"
    assert m.doubled({"a": 1, "b": 2}) == {"a": 2, "b": 4}
    quotient, both = Ref(), [1, 1]
    m.divide(7, 2, quotient, both)
    assert (quotient.value, both) == (3, [2, 3])
    with raises(TypeError, "None"):
        m.divide(7, 2, None, both)
    text = Ref(" word")
    m.first_word(text)
    assert text.value == "word"
    points = [m.Point(1, 2), (3, 4)]
    m.mirror(points, 2)
    assert [each.x for each in points] == [-1, -3]
    assert (points[1] < points[0], points[1] > points[0]) == (True, False)
    assert m.mode_of(200) is m.Mode.big
    assert (repr(m.mode_of(9)), m.Mode.None_, m.Mode["name"], m.Mode.mro_) == ("Mode(9)", 0, 1, 2)
    assert repr(m.next_id(m.Id(3))) == "Id(4)"
    ctypes.set_errno(0)
    m.fail_with(34)
    assert ctypes.get_errno() == 34


def check_containers_nest_and_refs_are_replaced():
    table = [(None, []), (-128, ["a", "é" * 2000]), *[(1, ["b"])] * 100]
    assert (m.same(table, 0.5), m.same([], None)) == ((table, True), ([], False))
    for wrong, error in ((128, []), OverflowError), ((1, [2]), TypeError), ((1,), TypeError):
        with raises(error):
            m.same([wrong], None)
    text, numbers, flag = Ref(), Ref([7]), Ref(False)
    m.grow(text, numbers, flag)
    m.grow(text, numbers, Ref())
    with raises(m.CppError, "no flag"):
        m.grow(text, numbers, None)
    assert (text.value, numbers.value, flag.value) == ("++", [7, -1, -1], True)
    pair = Ref((1, 2))
    m.flip(pair)
    assert pair.value == (2, 1)
    with raises(TypeError, "a tuple of two"):
        m.flip(Ref())
    quotient = Ref()
    m.divide(9, 2, quotient, (ctypes.c_float * 2)())
    assert quotient.value == 4


def check_an_ordering_gives_the_comparisons():
    light, heavy, unknown = m.Weight(1), m.Weight(2), m.Weight(float("nan"))
    assert [light < heavy, light >= heavy, light <= m.Weight(1), light > unknown] == [1, 0, 1, 0]
    assert (light == m.Weight(1), light != heavy) == (True, True)
    with raises(TypeError):
        assert light < "a"


def check_results_are_objects_of_their_own():
    kept = [m.halved(m.Point(x, 0)) for x in range(0, 10, 2)]
    point = m.Point(64, 0)
    for _ in range(5):
        point = m.halved(point)
        m.halved(point).close()
        with raises(m.CppError, "below"):
            m.halved(m.Point(0, -1))
    assert [each.x for each in (*kept, point)] == [0, 1, 2, 3, 4, 2]


def check_variables_are_live():
    m.level += 1
    m.is_.type = 12
    assert (m.levels()[0], m.is_.type) == (m.level, 12)
    for holder, name in (m, "first_flag"), (m.is_, "tpye"), (m.Point(), "z"), (m.Point, "x"):
        with raises(AttributeError):
            setattr(holder, name, 1)


def check_names_stay_within_reach():
    assert (m.check(), m.cast(), m.len(), m._lock_(), m.twin()) == (1, 2, 3, 4, 10)
    assert (m.annotations(), isinstance(m.twin_, type)) == (0, True)
    with m.Ref() as ref:
        assert (ref.from_, ref._address__, ref.self, ref.close(), ref.str().x) == (5, 6, 7, 8, 9)
    ref.close_()
    knot = m.Knot()
    knot.a = 5
    assert (m.a_of(knot), knot.b) == (5, 2)


def check_const_is_kept():
    node = m.Node("n")
    frozen = node.frozen()
    assert (node.kind(), frozen.kind(), frozen.at.x, frozen) == (1, 2, 0, node)
    assert node.rename("o") is node
    for change in (lambda: frozen.rename(""), lambda: node.larger(frozen)):
        with raises(TypeError, "const"):
            change()
    with raises(TypeError, "const"):
        frozen.at.x = 1


def check_a_member_keeps_its_owner_until_that_is_closed():
    at = m.Node("n").at
    assert (at.x, journal()) == (0, "")
    del at
    assert journal() == "n"
    small, large = m.Node("a"), m.Node("b")
    at, chosen = small.at, small.larger(large)
    assert (at.x, chosen.name) == (0, "b")
    for each in small, small, large:
        each.close()
    assert journal() == "a b"
    for use in small.kind, chosen.kind, lambda: at.x, lambda: m.Reader(small):
        with raises(ValueError):
            use()


def check_what_is_used_outlives_its_user():
    node = m.Node("n")
    reader = m.Reader(node)
    node.close()
    assert journal() == ""
    reader.close()
    assert journal() == "reader of n n"
    holder = m.Node("h")
    holder.note = "text" * len(holder.name)
    holder.peer = m.Node("old")
    holder.peer = m.Node("p")
    assert (journal(), holder.note) == ("old", "text")
    del holder
    assert journal() == "h>p p"


def check_ownership_changes_hands_once():
    parent, child = m.Node("parent"), m.Node("child")
    with raises(TypeError):
        parent.hold(child, "not a number")
    with raises(ValueError, "twice"):
        m.take_both(child, child)
    child.peer = m.Node("peer")
    parent.hold(child, 0)
    with raises(ValueError, "given to C++"):
        child.kind()
    with raises(ValueError, "borrowed"):
        parent.hold(parent.child, 0)
    del child, parent
    assert journal() == "parent child>peer peer"
    m.adopt(m.new_node())
    assert journal() == "new"
    m.delete_node(m.from_address(m.Node, m.address_of(m.disown(m.Node("loose")))))
    assert journal() == "loose"
    leaf = m.cast_(m.cast_(m.Leaf(), m.Node), m.Leaf)
    assert (leaf.name, m.cast_(m.Node("n"), m.Leaf)) == ("leaf", None)
    assert copy.copy(m.Point(1, 2)).y == 2
    with raises(TypeError):
        copy.copy(leaf)


def check_a_view_keeps_its_source_and_no_chain():
    numbers = m.Numbers(100)
    assert sum(numbers) == 700
    cursor = numbers.begin().next()
    early = weakref.ref(cursor)
    for _ in range(50):
        cursor = cursor.next()
    assert (early(), cursor.op_deref()) == (None, 7)
    numbers.close()
    with raises(ValueError):
        cursor.op_deref()
    assert m.Numbers(2).begin().next().op_deref() == 7


def check_a_view_that_is_kept_lasts_and_a_loop_does_not_grow():
    caption, glossary = m.Caption(), m.Glossary()
    caption.mark("tag" * 20, [1, 2, 3])
    for n in range(3):
        glossary.learn(str(n) * 50)
    freed = []

    class Text(bytes):
        def __del__(self):
            freed.append(len(self))

    for n in range(20):
        caption.show(Text(b"%50000d" % n))
        glossary.learn(Text(b"same"))
        glossary.forget_last()
    assert (freed.count(50000), freed.count(4)) == (17, 19)
    twin, made = copy.copy(caption), m.Caption.of("made" * 20)
    for _ in range(20):
        caption.show("later" * 100)
    assert (caption.first(), twin.last()) == (f"{0:50000}", f"{19:50000}")
    assert (caption.marks(), made.last()) == ("tag" * 20 + "3", "made" * 20)
    assert glossary.word(1) == "1" * 50


def check_an_item_ends_when_its_field_is_assigned_to():
    strand = m.Strand()
    strand.next = m.Strand()
    bead, inner = strand.beads[0], strand.next.beads[0]
    bead.colour = "red"
    strand.beads = [m.Bead(), bead]
    assert (strand.beads[1].colour, inner.colour) == ("red", m.Bead().colour)
    strand.next = None
    for each in bead, inner:
        with raises(ValueError, "gone"):
            each.colour  # noqa: B018
    with raises(TypeError, "const"):
        strand.shown()[0].colour = "blue"


def check_a_setter_ends_only_what_its_getter_lent():
    necklace, tray = m.Necklace(), m.Tray()
    bead, clasp, spare = necklace.beads()[0], necklace.getClasp(), m.spare_tray.beads[0]
    other = tray.beads[0]
    necklace.set_beads([bead, bead])
    m.spare_tray = tray
    assert clasp.colour == other.colour == necklace.beads()[1].colour == m.Bead().colour
    necklace.setClasp(None)
    first, second, loose = tray.rows[0][0], tray.rows[1][0], m.Tray.loose[0]
    tray.rows[1] = m.Tray.loose = [first]
    assert first.colour == other.colour
    for each in bead, clasp, spare, second, loose:
        with raises(ValueError, "gone"):
            each.colour  # noqa: B018


class Ear(m.Listener):
    def __init__(self):
        super().__init__()
        self.point = m.Point(1, 0)

    def must(self):
        return super().must()

    def hear(self, n):
        return super().hear(n) + int(self.point.x)

    def bonus(self):
        return super().bonus() * 2

    def see(self, name, point):
        self.seen = name, point, name.how


def check_a_subclass_is_called_and_comes_back():
    speaker = m.Speaker()
    speaker.set(Ear())
    ear = speaker.get()
    speaker.show()
    assert (speaker.say(10), type(ear), ear.seen[1].y, ear.seen[2]) == (211, Ear, 2, "c string")
    with raises(ValueError):
        ear.seen[0].how  # noqa: B018
    with raises(NotImplementedError):
        ear.must()
    del ear, speaker
    assert journal() == "said 201 listener"
    with raises(TypeError, "must implement must"):
        type("Deaf", (m.Listener,), {})()
    with raises(TypeError, "derive"):
        m.Listener()
    with raises(ValueError, "super().__init__"):
        m.Speaker().set(Ear.__new__(Ear))


def check_a_cycle_is_destroyed_in_order():
    class Loop(m.Listener):
        must = None

    listener, speaker = Loop(), m.Speaker()
    listener.speaker = speaker
    speaker.set(listener)
    del listener, speaker
    gc.collect()
    assert journal() == "said 100 listener"


def check_a_subclass_lives_as_long_as_cpp_has_it():
    speaker = m.Speaker()
    for give, take in (speaker.own, speaker.disown), (speaker.share, speaker.unshare):
        give(Ear())
        gc.collect()
        assert speaker.say(0) == 201
        give(take())
        ear = take()
        assert (type(ear), ear.hear(1), journal()) == (Ear, 202, "")
        del ear
        assert journal() == "listener"
        give(Ear())
        give(None)
        assert journal() == "listener"


def check_closing_waits_for_the_end_of_a_call():
    class Closer(Ear):
        def hear(self, n):
            node.close()
            return len(journal())

    speaker, node = m.Speaker(), m.Node("long enough to be on the heap")
    speaker.set(Closer())
    assert speaker.say_here(0, node.frozen()) == 29
    assert journal() == "long enough to be on the heap"
    speaker.set(None)


def check_an_error_in_a_callback_is_reported():
    errors, speaker, ear = [], m.Speaker(), Ear()
    speaker.set(ear)
    ear.point.close()
    sys.unraisablehook = lambda unraisable: errors.append(unraisable.exc_type)
    assert speaker.say(1) == 0
    sys.unraisablehook = sys.__unraisablehook__
    speaker.set(None)
    assert errors == [ValueError]


def check_other_threads_run_during_a_call():
    flag = ctypes.c_int()
    timer = threading.Timer(0.01, lambda: setattr(flag, "value", 5))
    timer.start()
    assert m.wait_for(flag) == 5
    timer.join()


def check_the_compiled_engine_makes_the_usual_calls_itself():
    node, leaf, refs, ran = m.Node("n"), m.Leaf(), (Ref(""), Ref([]), Ref()), []

    def usual_calls():
        node.larger(leaf).at.x = m.halved(m.Point(1, 2)).x
        m.grow(*refs)
        m.same([(1, ["a"])], None)
        m.how_made("text")
        m.Which.of(m.mode_of(m.digits(1, b=9, lambda_=10)))
        m.Numbers(2).begin().next()

    usual_calls()
    sys.setprofile(lambda frame, event, _: event == "call" and ran.append(frame.f_code.co_name))
    usual_calls()
    sys.setprofile(None)
    assert (ran == ["usual_calls"]) == m.is_compiled, ran


for name, check in list(globals().items()):
    for _ in range(2 * name.startswith("check_")):
        gc.collect()
        journal()
        check()

assert m.on_thread(lambda n: n * 2) == 8
# These are still there when Python stops.
m.keep_for_ever(lambda n: n)
last = m.Speaker()
last.set(Ear())
print("compiled" if m.is_compiled else "ctypes")
