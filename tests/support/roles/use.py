"""Calls each function of shapes.h. It runs in a process of its own, under ASan."""
# ruff: noqa: PT017, PT018

import array
import ctypes
import gc
import inspect
import weakref
from contextlib import contextmanager

import bindings as sh
import numpy


@contextmanager
def raises(kind, text=""):
    try:
        yield
    except kind as error:
        assert text in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


def check_results():
    assert sh.sh_count(0) == sh.sh_count(fail=0) == 7
    assert str(inspect.signature(sh.sh_count)) == "(fail)"
    assert "Returns count" in sh.sh_count.__doc__ and "Gives 7" in sh.sh_count.__doc__
    large, real, colour, record = sh.sh_several(1)
    assert (large, real, colour.name, record.weight) == (2**64 - 2, 1.5, "SH_BLUE", 30)
    first, second = sh.sh_open(5), sh.sh_open(6)
    assert (sh.sh_number(first), sh.sh_number(second)) == (5, 6)
    address, host = sh.sh_allocate()
    assert address == 2**40 and isinstance(address, sh.sh_device_pointer) and int(host)
    value, doubled = sh.sh_double(4, record)
    assert (value, doubled.weight, record.weight) == (8, 60, 30)
    steps = ctypes.c_int(4)
    assert (sh.sh_step(None), sh.sh_step(steps), steps.value) == (100, 4, 5)
    assert (sh.sh_weigh(record, None), sh.sh_weigh(record, doubled)) == (130, 90)
    assert sh.sh_pair() == [3, 4]
    count = ctypes.c_int()
    assert sh.raw.sh_count(count, 1) == sh.SH_FAILED and count.value == -1
    assert sh.address_of(sh.sh_count) == sh.address_of(sh.raw.sh_count)
    with raises(OverflowError):
        sh.sh_double(2**31, record)


def check_statuses():
    try:
        sh.sh_count(1)
        raise AssertionError("no StatusError")
    except sh.StatusError as error:
        assert (error.status, error.function) == (sh.SH_FAILED, "sh_count")
        assert str(error) == "sh_count: SH_FAILED: it went wrong"
    assert (sh.sh_poll(1), sh.sh_poll(0)) == ((sh.SH_PENDING, 50), (sh.SH_OK, 100))
    assert sh.sh_poll(1)[0].name == "SH_PENDING"
    assert sh.sh_number(sh.sh_create(0)) == 2
    assert sh.sh_plain(5) == (5, 10)
    for failing in sh.sh_create, sh.sh_plain, sh.sh_name, sh.sh_label, sh.sh_describe, sh.sh_list:
        with raises(sh.StatusError, failing.__name__):
            failing(1)


def check_text():
    assert (sh.sh_length("é", None), sh.sh_length("", b"ab")) == (102, 2)
    assert (sh.sh_name(0), sh.sh_name(-1)) == ("café", "x" * 16)
    assert (sh.sh_label(0), sh.sh_label(-1)) == ("label", None)
    assert [sh.sh_repeat(n) for n in (-1, 0, 10**6)] == [None, "", "a" * 10**6]
    assert (sh.sh_describe(0), sh.sh_unfreed()) == ("aaa", 0)
    assert (sh.sh_total_length(["a", b"bc"]), sh.sh_total_length([])) == (3, 0)
    assert [sh.sh_log(n) for n in (0, 10**5)] == ["", "l\n" * 10**5]
    with raises(sh.StatusError):
        sh.sh_log(-1)


def check_arrays():
    for n in 0, 3, 64, 65, 10**4:
        numbers = range(n)
        for values in list(numbers), tuple(numbers), numpy.arange(n, dtype="u8"):
            assert sh.sh_add_up(values) == sum(numbers)
        assert sh.sh_sum(numbers) == sh.sh_sum(array.array("i", numbers)) == sum(numbers)
        assert sh.sh_squares(n) == [(i % 1000) ** 2 for i in numbers]
    assert (sh.sh_dot([1, 2], [3, 4], [5]), sh.sh_dot([1, 2], None, [5])) == (5011, 5003)
    reals = numpy.array([1.0, 2.0])
    sh.sh_negate(reals)
    assert list(reals) == [-1, -2]
    target = bytearray(4)
    for source in b"abcd", numpy.frombuffer(b"abcd", "u2"), ctypes.create_string_buffer(b"abc"):
        sh.sh_copy(target, source, 3)
        assert target == b"abc\0"
        with raises(ValueError, "needs 5"):
            sh.sh_copy(bytearray(8), source, 5)
    sh.sh_copy(reals.ctypes.data, None, 0)
    for kind, call in [
        (ValueError, lambda: sh.sh_copy(target, bytes(8), 5)),
        (ValueError, lambda: sh.sh_copy(target, None, 1)),
        (ValueError, lambda: sh.sh_dot([1, 2], [3], [5])),
        (ValueError, lambda: sh.sh_squares(-1)),
        (OverflowError, lambda: sh.sh_dot([0] * 256, None, [0] * 255)),
        (OverflowError, lambda: sh.sh_add_up([-1])),
        (TypeError, lambda: sh.sh_add_up(reals)),
        (TypeError, lambda: sh.sh_add_up(ctypes.pointer(ctypes.c_uint64()))),
        (TypeError, lambda: sh.sh_negate([1.0])),
    ]:
        with raises(kind):
            call()


def check_queries():
    for count, growth in (0, 0), (2, 0), (2, 3), (10**4, 0):
        sh.sh_set_items(count, growth)
        assert [item.weight for item in sh.sh_list(0)] == list(range(3, 3 + count + growth))
        assert sh.sh_info() == b"\x09" * (count + growth)
    cursor, items = sh.sh_page(5)
    assert (cursor, list(items)) == (7, [5, 6])


def check_callbacks():
    seen, closures = [], []
    for i in range(50):
        during, once, unused = (lambda value, i=i: seen.append(i + value) for _ in range(3))
        closures += map(weakref.ref, (during, once, unused))
        sh.sh_each(1, during)
        with raises(sh.StatusError):
            sh.sh_later(unused, 1)
        sh.sh_later(once, 0)
        del during, once, unused
        gc.collect()
        sh.sh_run_later(100)
    gc.collect()
    assert seen == [each for i in range(50) for each in (i, i + 100)]
    assert not any(each() for each in closures)


def check_kernel_arguments():
    class DeviceArray:
        def __init__(self):
            self.__cuda_array_interface__ = {"typestr": "<f4", "shape": (2,), "data": (64, False)}

    address, record = sh.sh_allocate()[0], sh.sh_record(weight=10)
    rest = ctypes.c_float(0.5), record, numpy.int16(-3)
    assert sh.sh_launch((address, *rest)) == 2**40 + 7.5
    assert sh.sh_launch([DeviceArray(), numpy.float32(0.5), *rest[1:]]) == 71.5
    assert sh.sh_launch((None, *rest, *[ctypes.c_int()] * 100)) == 7.5
    assert sh.sh_launch(()) == sh.sh_launch(None) == 0
    for bare in 1, 1.0, True, numpy.zeros(2), "text":
        with raises(TypeError):
            sh.sh_launch((address, bare, *rest[1:]))


# The compiled engine learns of a type from its first use, so each check is made twice.
for name, check in list(globals().items()) * 2:
    if name.startswith("check_"):
        check()
print(sh.is_compiled)
