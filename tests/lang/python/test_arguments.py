"""What may be passed to C, and what is refused. Every test runs on both engines."""

import array
import copy
import ctypes as c
import errno
import gc
import inspect
import sys
import threading
import time
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from support.python_engines import ENGINES

INTEGERS = {
    "int8": (-(2**7), 2**7 - 1),
    "uint8": (0, 2**8 - 1),
    "int16": (-(2**15), 2**15 - 1),
    "uint16": (0, 2**16 - 1),
    "int32": (-(2**31), 2**31 - 1),
    "uint32": (0, 2**32 - 1),
    "int64": (-(2**63), 2**63 - 1),
    "uint64": (0, 2**64 - 1),
    "int128": (-(2**127), 2**127 - 1),
    "flag": (0, 1),
    "color": (0, 2**32 - 1),
}
TYPES = """
    #include <stddef.h>
    #include <stdint.h>
    typedef __int128 int128_t;
    typedef _Bool flag_t;
    typedef enum { RED, GREEN, VERDANT = 1, BLUE = 4 } color_t;
    typedef enum { SMALL, LARGE } scale;
    typedef struct { int x, y; } point;
    typedef struct queue_st *queue;
    typedef struct event_st *event;
    typedef void *token;
    typedef unsigned long long far;
    typedef const char *filename;
    typedef int (*unary)(int);
    struct pixel {
        unsigned char red; int depth : 3; unsigned char row[2][2];
        union { short inner; };
        queue on; const float *source; float *target; const char *label; filename file; unary run;
    };
    struct sized { int size; };
    extern int counter;
    extern const int limit;
    extern unary hook;
    extern const char *title;
    extern point origin;
    extern char greeting[4];
    extern const int primes[2];
"""
VARIABLES = "int counter; const int limit = 9; unary hook; const char *title; point origin;"
VARIABLES += "char greeting[4]; const int primes[2] = {2, 3};"
FUNCTIONS = {
    **{f"{name}_t same_{name}({name}_t value)": "return value;" for name in INTEGERS},
    "double mix(float low, double high, int lambda)": "return low + high * lambda;",
    "int twice(int value)": "return 2 * value;",
    "int apply(unary function, int value)": "return function(value);",
    "unary get_twice(void)": "return twice;",
    "int globals(void)": "return counter + origin.y + (hook ? hook(100) : 0) + (title ? *title : 0);",
    "void capitalise(char *text)": "*text &= ~32;",
    "void fill(void *data, size_t size)": "memset(data, 1, size);",
    "uintptr_t place(const void *data)": "return (uintptr_t)data;",
    "uintptr_t place_of_floats(const float *data)": "return (uintptr_t)data;",
    "uintptr_t place_to_write(float *data)": "return (uintptr_t)data;",
    "uintptr_t place_far(far data)": "return data;",
    "float sum(const float *values, int count)": "return count ? *values + sum(values + 1, count - 1) : 0;",
    "void store(int *to)": "*to = 7;",
    "int first_size(const struct sized *all)": "return all->size;",
    "int second_y(const point *points)": "return points[1].y;",
    "size_t length(const char *text)": "return strlen(text);",
    "size_t lengths(char **texts)": "return *texts ? strlen(*texts) + lengths(texts + 1) : 0;",
    "const char *get_text(void)": "return ours;",
    "const wchar_t *get_wide(void)": 'return L"a\\0c";',
    "filename get_filename(void)": "return ours;",
    "int is_ours(filename name)": "return name == ours;",
    "void feed(void (*take)(const char *text, int length))": "take(ours, 5);",
    "void feed_last(int length, void (*take)(const char *, int, const wchar_t *))": """
        long page = sysconf(_SC_PAGESIZE);
        char *pages = mmap(0, 5 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        wchar_t *wide = (wchar_t *)(pages + 4 * page) - 2;
        memset(pages, 'x', 2 * page);
        wide[0] = wide[1] = 0x100;
        mprotect(pages + 2 * page, page, PROT_NONE);
        mprotect(pages + 4 * page, page, PROT_NONE);
        take(pages + 2 * page - length, length, wide);
        munmap(pages, 5 * page);
    """,
    "size_t ask_text(const char *(*give)(void))": "return strlen(give());",
    "point ask_point(point (*give)(void))": "return give();",
    "queue same_queue(queue on)": "return on;",
    "void make(queue *on, token *key, far *data)": "*on = (queue)5; *key = (token)6; *data = 7;",
    "int print(char *to, const char *format, ...)": """
        va_list more; va_start(more, format); return vsprintf(to, format, more);""",
    "int swap_errno(int next)": "int was = errno; errno = next; return was;",
    "int wait_for(volatile int *flag)": """
        *flag = 1; for (int i = 0; i < 2000 && *flag == 1; i++) usleep(100); return *flag;""",
    "int peek(volatile int *flag)": "return wait_for(flag);",
}
OPTIONS = ["--device-pointer-type=far", "--stream-type=queue", "--never-blocks=peek"]


@pytest.fixture(scope="module", params=ENGINES, ids=str)
def m(request, tmp_path_factory):
    header = TYPES + "".join(f"{each};\n" for each in FUNCTIONS)
    headers = ["errno", "stdarg", "stdio", "string", "sys/mman", "unistd"]
    source = "".join(f"#include <{name}.h>\n" for name in headers)
    source += VARIABLES + 'static const char ours[] = "ab\\0cd";\n'
    source += "".join(f"{start} {{ {body} }}\n" for start, body in FUNCTIONS.items())
    return request.param.module(header, source, *OPTIONS, folder=tmp_path_factory.mktemp("module"))


def refuses(error, function, *arguments, **named):
    # An engine remembers the types that it has seen, so the second call takes another path.
    for _ in range(2):
        with pytest.raises(error):
            function(*arguments, **named)


def result_of(function, *arguments):
    first = function(*arguments)
    assert function(*arguments) == first
    return first


@pytest.mark.parametrize("name", INTEGERS)
def test_an_integer_must_fit(m, name):
    same, (low, high) = getattr(m, f"same_{name}"), INTEGERS[name]
    assert [same(low), same(high), same(np.uint8(1)), same(True)] == [low, high, 1, 1]
    for number in low - 1, high + 1, 2**200:
        refuses(OverflowError, same, number)
    for wrong in 1.0, "1", None, c.c_double(1), m.queue(1):
        refuses(TypeError, same, wrong)


def test_a_ctypes_integer_asks_for_the_conversion_of_c(m):
    assert result_of(m.same_int32, c.c_uint(-1)) == -1
    assert result_of(m.same_int32, c.c_int(-5)) == -5
    assert result_of(m.same_uint8, c.c_int(300)) == 44
    assert result_of(m.same_uint64, c.c_int(-1)) == 2**64 - 1
    assert result_of(m.same_int64, c.c_uint(-1)) == 2**32 - 1
    assert result_of(m.same_int64, c.c_longlong(-(2**40))) == -(2**40)
    assert result_of(m.same_flag, c.c_int(256)) is True
    assert m.pixel(red=c.c_int(-1), depth=c.c_int(7)).depth == -1


def test_fields_and_their_elements_must_fit(m):
    pixel = m.pixel(red=255, depth=-4, row=((1, 2), (3, 4)), inner=-1)
    for name, value in {"red": 256, "depth": 4, "inner": 2**15, "row": ((1, 256),)}.items():
        refuses(OverflowError, setattr, pixel, name, value)
        refuses(OverflowError, m.pixel, **{name: value})
    refuses(OverflowError, pixel.row[1].__setitem__, 0, -1)
    refuses(AttributeError, setattr, pixel, "rde", 1)
    refuses(AttributeError, setattr, c.pointer(pixel), "red", 1)
    assert (pixel.red, pixel.depth, pixel.row[1][:], pixel.inner) == (255, -4, [3, 4], -1)
    pixel.row = (c.c_ubyte * 2 * 2)((5, 6), (7, 8))
    assert pixel.row[1][0] == 7
    assert copy.copy(m.point(1, 2)).y == 2


def test_a_subclass_of_a_record_may_have_attributes_of_its_own(m):
    point = type("Named", (m.point,), {})(y=2)
    point.name = "corner"
    assert (point.name, point.y) == ("corner", 2)


def test_arguments_are_counted_and_may_have_keywords(m):
    assert m.mix(0.5, lambda_=3, high=2) == m.mix(np.float32(0.5), c.c_double(2), 3) == 6.5
    assert list(inspect.signature(m.mix).parameters) == ["low", "high", "lambda_"]
    refuses(TypeError, m.twice, 1, 2)
    refuses(TypeError, m.twice)
    refuses(TypeError, m.twice, valeu=1)
    refuses(TypeError, m.mix, 1, 2, low=3)
    refuses(TypeError, m.mix, "1", 2, 3)
    refuses(TypeError, m.get_twice(), 1, 2)
    refuses(OverflowError, m.get_twice(), 2**31)
    refuses(ValueError, m.unary(), 1)
    with pytest.raises(OverflowError, match=r"twice\(\) argument 'value': 2147483648 is not from"):
        m.twice(2**31)


def test_errcheck_is_refused_and_not_ignored(m):
    for function in m.twice, m.get_twice():
        refuses(AttributeError, setattr, function, "errcheck", print)


def test_c_cannot_write_into_what_is_constant(m):
    frozen = np.zeros(2, np.uint8)
    m.capitalise(frozen)
    frozen.flags.writeable = False
    for constant in b"ab", "ab", c.c_char_p(b"ab"), memoryview(b"ab"), frozen, m.get_text():
        refuses(TypeError, m.capitalise, constant)
        refuses(TypeError, m.fill, constant, 1)
    refuses(TypeError, m.place, "ab")
    assert result_of(m.place, frozen) == frozen.ctypes.data
    for text in bytearray(b"ab"), c.create_string_buffer(b"ab", 2):
        result_of(m.capitalise, text)
        assert bytes(text) == b"Ab"


def test_pointers_take_buffers_of_a_fitting_type(m):
    grid = np.array([[1, 2], [3, 4]], np.float32)
    for values in grid, array.array("f", [1, 2, 3, 4]), (c.c_float * 4)(1, 2, 3, 4):
        assert result_of(m.sum, values, 4) == 10
    assert m.sum(np.float32(3), 1) == m.sum(c.c_float(3), 1) == 3
    for wrong in grid.astype("f8"), grid.astype("i4"), grid.astype(">f4"), bytes(16), 5, [1.0]:
        refuses(TypeError, m.sum, wrong, 1)
    for wrong in c.byref(c.c_int()), (c.c_double * 2)(), c.pointer(c.c_int()), c.c_void_p(8):
        refuses(TypeError, m.sum, wrong, 1)
    for scattered in grid[:, 0], grid.T, grid[::-1]:
        refuses(ValueError, m.sum, scattered, 1)
        refuses(ValueError, m.place, scattered)
    refuses(ValueError, m.sum, np.frombuffer(bytearray(9), np.float32, 2, 1), 1)
    assert m.second_y(np.array([(1, 2), (3, 4)], "i4,i4")) == 4


def test_an_empty_buffer_may_have_any_address(m):
    odd = memoryview(bytearray(8))[1:5].cast("f")[:0]
    for empty in array.array("f"), np.empty(0, np.float32), odd, odd.toreadonly():
        assert result_of(m.sum, empty, 0) == 0
        assert result_of(m.place_of_floats, empty) % c.alignment(c.c_float) == 0
    assert result_of(m.place_to_write, array.array("f"))
    refuses(TypeError, m.sum, array.array("d"), 0)


def test_a_function_that_is_named_before_its_record_still_checks_arrays(m):
    assert result_of(m.first_size, np.array([(3,)], [("size", "i4")])) == 3
    refuses(TypeError, m.first_size, np.zeros(1))


def test_a_buffer_is_given_back_after_the_call(m):
    data = bytearray(2)
    for _ in range(3):
        m.fill(data, len(data))
        refuses(OverflowError, m.fill, data, -1)
        data.append(0)  # which raises if it is still exported
    assert data == b"\1\1\1\1\0"


def test_byref_keeps_its_offset(m):
    numbers = (c.c_int * 3)()
    result_of(m.store, c.byref(numbers, 8))
    result_of(m.store, c.byref(c.c_int.from_buffer(numbers), 4))
    assert numbers[:] == [0, 7, 7]
    assert m.place(SimpleNamespace(_as_parameter_=c.byref(numbers))) == c.addressof(numbers)


def on_device(address, **changes):
    interface = {"shape": (2, 3), "typestr": "<f4", "data": (address, False), "version": 3}
    return SimpleNamespace(__cuda_array_interface__={**interface, **changes})


def test_device_arrays(m):
    for function in m.place_far, m.place, m.place_of_floats:
        assert result_of(function, on_device(2**40)) == 2**40
        assert function(on_device(64, strides=(12, 4))) == 64
        refuses(ValueError, function, on_device(64, strides=(4, 8)))
    refuses(TypeError, m.place_of_floats, on_device(64, typestr="<f8"))
    refuses(TypeError, m.place_to_write, on_device(64, data=(64, True)))
    refuses(TypeError, m.place_far, np.zeros(2))
    refuses(TypeError, m.same_uint64, on_device(64))


class Exported:
    """Offers only DLPack, and can say that NumPy's array is on a device."""

    def __init__(self, values, device_type=1):
        self.values, self.device_type = values, device_type

    def __dlpack__(self):
        capsule = self.values.__dlpack__()
        get = c.PYFUNCTYPE(c.c_void_p, c.py_object, c.c_char_p)(
            ("PyCapsule_GetPointer", c.pythonapi)
        )
        c.c_int.from_address(get(capsule, b"dltensor") + 8).value = self.device_type
        return capsule


def test_dlpack(m):
    values = np.arange(6, dtype=np.float32)
    references = sys.getrefcount(values)
    assert result_of(m.sum, Exported(values[2:]), 4) == 14
    assert result_of(m.place_far, Exported(values, 2)) == values.ctypes.data
    assert sys.getrefcount(values) == references
    refuses(TypeError, m.place_far, Exported(values))
    refuses(TypeError, m.sum, Exported(values.astype("i4")), 1)
    refuses(ValueError, m.sum, Exported(values[::2]), 1)
    values.flags.writeable = False
    versioned = SimpleNamespace(__dlpack__=values.__dlpack__)
    assert m.sum(versioned, 6) == 15
    refuses(TypeError, m.place_to_write, versioned)


def test_handles_are_their_addresses(m):
    queue, token, far = m.queue(), m.token(), m.far()
    assert (bool(queue), int(queue), int(token)) == (False, 0, 0)
    result_of(m.make, c.byref(queue), c.byref(token), far)
    assert (queue, token, far) == (m.queue(5), m.token(6), m.far(7)) == (5, 6, 7)
    assert {m.same_queue(queue): "found"}[m.queue(5)] == "found"
    assert queue not in (m.queue(6), m.event(5), None)
    assert (result_of(m.place, token), result_of(m.place_far, far), m.place(far)) == (6, 7, 7)
    assert int(m.same_queue(2**47)) == int(m.pixel(on=2**47).on) == 2**47
    refuses(TypeError, m.same_queue, m.event(5))
    refuses(OverflowError, m.same_queue, 2**64)
    refuses(OverflowError, m.queue, 2**64)


def test_a_stream_may_be_another_librarys(m):
    stream = SimpleNamespace(__cuda_stream__=lambda: (0, 2**40))
    assert result_of(m.same_queue, stream) == m.queue(stream) == m.pixel(on=stream).on == 2**40
    refuses(TypeError, m.event, stream)


def test_text_goes_in_as_utf8(m):
    assert [result_of(m.length, each) for each in ("\u03a9x", b"abc", bytearray(b"a\0"))] == [
        3,
        3,
        1,
    ]
    assert m.lengths(["\u03a9", b"abc"]) == 5
    assert m.lengths([]) == 0
    refuses(TypeError, m.lengths, [1])
    refuses(UnicodeEncodeError, m.length, "\ud800")


def test_text_from_c_knows_its_address(m):
    text, wide = m.get_text(), m.get_wide()
    assert (text, c.string_at(text.address, 5)) == (b"ab", b"ab\0cd")
    assert (wide, c.wstring_at(wide.address, 3)) == ("a", "a\0c")
    assert (result_of(m.is_ours, m.get_filename()), m.is_ours(text)) == (1, 0)
    assert m.is_ours(m.pixel(file=m.get_filename()).file)
    seen = []
    m.feed(lambda text, length: seen.append((text, c.string_at(text.address, length))))
    assert seen == [(b"ab", b"ab\0cd")]


@pytest.mark.parametrize("length", [0, 3, 5000])
def test_a_callbacks_text_may_end_where_memory_does(m, length):
    seen = []
    m.feed_last(length, lambda *arguments: seen.append(arguments))
    assert seen == [(b"x" * length, length, "\u0100\u0100")]


def test_a_pointer_field_keeps_what_it_is_given(m):
    pixel = m.pixel(source=np.full(100_000, 2, np.float32), label="\u03a9" * 100_000)
    gc.collect()
    assert (pixel.source[99_999], len(pixel.label)) == (2, 200_000)
    refuses(TypeError, m.pixel, target=np.frombuffer(bytes(4), np.float32))


def test_variadic_arguments_stay_whole(m):
    to = c.create_string_buffer(200)
    narrow = c.c_float(0.25), c.c_short(-2), np.int8(3)
    m.print(to, "%p %d %lu %s %.1f %.2f %d %d", 2**47, -1, 2**64 - 1, "\u03a9", 0.5, *narrow)
    assert to.value.decode() == f"0x800000000000 -1 {2**64 - 1} \u03a9 0.5 0.25 -2 3"
    refuses(OverflowError, m.print, to, "%lu", 2**64)


def test_assigning_to_a_variable_writes_it(m):
    m.counter = 1
    m.counter.value += 1
    m.origin = m.point(0, 10)
    m.hook = lambda value: value + 1000
    m.title = "".join(["\1", "x"])
    gc.collect()
    assert (m.globals(), m.hook(1), m.title.value) == (1113, 1001, b"\1x")
    m.hook.value = m.twice
    assert m.globals() == 213
    refuses(OverflowError, setattr, m, "counter", 2**31)
    refuses(OverflowError, setattr, m.counter, "value", 2**31)
    for owner, name in (m, "countr"), (m.counter, "valeu"), (m, "limit"), (m.limit, "value"):
        refuses(AttributeError, setattr, owner, name, 1)
    refuses(AttributeError, setattr, m, "RED", 1)
    refuses(AttributeError, m.primes.__setitem__, 0, 1)
    m.greeting = b"hi"
    assert (m.length(m.greeting), m.primes[:]) == (2, [2, 3])


def test_a_test_can_replace_a_function(m):
    with mock.patch.object(m, "twice", return_value=5):
        assert m.twice(1) == 5
    assert m.twice(1) == 2


def test_an_exception_in_a_callback_gives_zero_and_is_reported(m, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "unraisablehook", lambda event: reported.append(event.exc_type))
    assert [m.apply(each, 0) for each in (lambda x: 111, lambda x: 1 // x)] == [111, 0]
    assert [m.apply(each, 0) for each in (lambda x: 2**40 + 1, lambda x: None)] == [0, 0]
    assert bytes(m.ask_point(lambda: {}[0])) == bytes(8)
    expected = ZeroDivisionError, OverflowError, TypeError, KeyError
    assert list(map(issubclass, reported, expected)) == [True] * 4


def test_callbacks_may_be_bound_functions_and_return_text(m):
    assert m.apply(m.twice, 4) == m.pixel(run=m.twice).run(4) == 8
    assert m.place(m.twice) == m.place(m.get_twice()) == m.address_of(m.twice)
    assert m.ask_text(lambda: "\u03a9" * 3) == 6


def test_errno_is_that_of_ctypes_in_each_thread(m):
    def swap(number):
        for _ in range(200):
            c.set_errno(number)
            seen.add((m.swap_errno(number + 1) - number, c.get_errno() - number))

    seen = set()
    for _ in range(3):
        threads = [threading.Thread(target=swap, args=[10 * each]) for each in range(1, 5)]
        for thread in threads:
            thread.start()
        swap(errno.EDOM)
        for thread in threads:
            thread.join()
    assert seen == {(0, 1)}


def test_other_threads_run_during_a_call_unless_it_never_blocks(m):
    def answer():
        while not flag.value:
            time.sleep(0.001)
        flag.value = 2

    results = []
    for function in m.wait_for, m.peek:
        flag, thread = c.c_int(), threading.Thread(target=answer)
        thread.start()
        results.append(function(flag))
        thread.join()
    has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    assert results == [2, 1 if m.is_compiled and has_gil else 2]


def test_enums_can_be_listed_and_looked_up(m):
    color = m.color_t
    assert [(each.name, each.value) for each in color] == [("RED", 0), ("GREEN", 1), ("BLUE", 4)]
    assert list(color.__members__) == ["RED", "GREEN", "VERDANT", "BLUE"]
    assert color["BLUE"] is color[4] is color.BLUE is color(4).value is m.BLUE
    assert (len(color), 4 in color, 5 in color, color("BLUE") | 1) == (3, True, False, 5)
    assert (isinstance(m.RED, color), isinstance(m.SMALL, color)) == (True, False)
    refuses(KeyError, color.__class__.__getitem__, color, 5)
    refuses(AttributeError, getattr, color, "SMALL")


def test_check_takes_a_ctypes_integer(m):
    m.check(c.c_int(0))
    m.check(m.color_t(0))
    for status, text in (c.c_int(3), "3"), (m.color_t(4), "BLUE"):
        with pytest.raises(m.StatusError, match=f"^{text}$") as raised:
            m.check(status)
        assert raised.value.status == status.value
