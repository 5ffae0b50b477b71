"""What Python bindings offer beyond the layouts, values and calls that the harness compares."""

import ast
import ctypes as c
import gc
import re
import sys
from pathlib import Path

import pytest

from support.awkward import AWKWARD, build_odd_bits
from support.harness.hard_headers import C23_HEADER, FOLDER
from support.harness.random_header import random_subject
from support.loading.linking import LinkingScenarios
from support.loading.scenarios import CORE, generate
from support.python_engines import ENGINES, build_engine
from support.tools import CUDA_WHEELS, run, sdkbind, shared_library, write


@pytest.fixture(params=ENGINES, ids=str)
def module(request):
    return request.param.module


def python(code, **options):
    return run(sys.executable, "-Werror", "-c", code, **options).stdout


class TestLoading(LinkingScenarios):
    def build(self, folder):
        generate(folder, "-o", "toy.py")
        return [sys.executable, folder / "ask.py"]

    def test_a_wheel_comes_after_the_variables_and_before_the_roots(self, toy):
        toy.install(toy.roots / "toy-3/lib" / CORE, copy=1)
        packages = toy.install(f"site-packages/parts/core/lib/{CORE}", copy=2).parents[3]
        assert toy.ask("copy", PYTHONPATH=packages) == "2"
        assert toy.ask("copy", PYTHONPATH=packages, TOY_PATH=toy.roots / "toy-3") == "1"

    def test_the_current_folder_is_not_searched_through_sys_path(self, toy):
        toy.install(f"lib/{CORE}")
        assert toy.ask("has_library,core", PYTHONPATH=Path.cwd()) == "0"


class TestCompiledLoading(TestLoading):
    def build(self, folder):
        generate(folder, "-o", "toy.py", "--compiled")
        build_engine(folder / "toy.py")
        return [sys.executable, folder / "ask.py"]


def test_enums_print_by_name_and_hold_any_value(module):
    m = module(
        """
        typedef enum { RED, GREEN, VERDANT = 1, DARK = -4 } color;
        #define FAVORITE GREEN
        struct pixel { color plain; color bits : 4; };
        color echo(color c);
        void store(color *c);
        """,
        "color echo(color c) { return c; } void store(color *c) { *c = DARK; }",
    )
    assert [f"{each}" for each in (m.VERDANT, m.FAVORITE, m.echo(-4))] == [
        "VERDANT",
        "GREEN",
        "DARK",
    ]
    assert (m.echo(99), repr(m.echo(99)), m.echo(99).name) == (99, "color(99)", None)
    assert isinstance(m.GREEN, int)
    assert m.GREEN | 2 == 3
    assert m.echo(m.color(1)) is m.GREEN
    stored = m.color()
    m.store(c.byref(stored))
    assert (stored, str(stored), stored.value.name) == (m.DARK, "DARK", "DARK")
    assert repr(m.pixel(m.GREEN, stored)) == "pixel(plain=GREEN, bits=DARK)"


def test_members_are_named_as_in_c_and_mistakes_are_errors(module):
    m = module(
        "struct s { int lambda; union { int a; struct { short b, from_param; }; }; int z : 3; };"
    )
    record = m.s(7, b=2, from_param_=1, z=-1)
    assert (getattr(record, "lambda"), record.lambda_, record.a, record.z) == (7, 7, 0x10002, -1)
    assert isinstance(m.s.z, property)
    with pytest.raises(TypeError, match="no member 'y'"):
        m.s(y=1)
    with pytest.raises(AttributeError, match="'t'"):
        _ = m.t


def test_an_anonymous_member_keeps_its_strings_alive(module):
    m = module("struct s { struct { const char *a, *b; }; const char *c; };")
    record = m.s()
    record.a, record.b, record.c = (letter * 1_000_000 for letter in (b"a", b"b", b"c"))
    gc.collect()
    assert (record.a[-1:], record.b[-1:], record.c[-1:]) == (b"a", b"b", b"c")


def test_an_array_of_char_is_text_and_loses_no_bytes(module):
    m = module("struct id { char bytes[6]; };")
    first, second = m.id(b"ab\0cd"), m.id(b"zzzzzz")
    second.bytes = first.bytes
    assert (second.bytes, second.bytes.raw, bytes(second)) == (b"ab", b"ab\0cd\0", b"ab\0cd\0")
    with pytest.raises(ValueError, match="7 bytes"):
        first.bytes = b"1234567"


def test_a_flexible_array_is_a_pointer(module):
    m = module(
        "struct list { char count; int items[]; }; struct list *get(void);",
        "struct list three = {3, {5, 6, 7}}; struct list *get(void) { return &three; }",
    )
    assert m.get().contents.items[:3] == [5, 6, 7]


def test_a_misaligned_record_does_not_reach_c(module):
    header = "struct line { _Alignas(64) int word; }; int get(struct line *line);"
    m = module(header, "int get(struct line *line) { return line ? line->word : -1; }")
    lines = (m.line * 2)(m.line(5))
    assert [m.get(each) for each in (lines, lines[0], c.byref(lines[0]), None)] == [5, 5, 5, -1]
    misplaced = m.line.from_buffer(lines, 8)
    for each in misplaced, c.byref(misplaced), (m.line * 1).from_buffer(lines, 8):
        with pytest.raises(ValueError, match="aligned to 64 bytes"):
            m.get(each)


def test_over_aligned_types_are_allocated_aligned(module):
    m = module(
        """
        struct __attribute__((aligned(128))) line { int word; };
        struct outer { char lead; struct line inner; };
        typedef float block[8] __attribute__((aligned(128)));
        """
    )
    makers = [m.line, m.outer, m.block, m.line * 3, 2 * (m.line * 3)]
    makers.append(lambda: m.line.from_buffer_copy(m.line(5)))
    values = [make() for make in makers for _ in range(20)]
    assert {c.addressof(each) % 128 for each in values} == {0}
    assert values[-1].word == 5


def test_records_can_point_to_one_another_in_any_order(module):
    header = (
        "struct b; struct a { struct b *b; }; struct b { struct a two[2]; int (*f)(struct a); };"
    )
    for first in "ab":
        m = module(header)
        getattr(m, first)
        assert c.sizeof(m.a().b._type_) == 24


def test_constants(module):
    m = module(
        r"""
        struct entry { const char *name; int (*run)(int); int *count; char *notes[2]; };
        int run(int); extern int count;
        static const struct entry ENTRY = {"first", run, &count, {0, "second"}};
        #define TEXT "a\0\xff"
        #define WIDE L"\u03a9"
        """,
        "int run(int x) { return x + 1; } int count = 4;",
    )
    entry = m.ENTRY
    assert (entry.name, entry.run(1), entry.count[0], entry.notes[1]) == (b"first", 2, 4, b"second")
    entry.name = b"changed"
    assert (m.ENTRY.name, m.TEXT, m.WIDE) == (b"first", b"a\0\xff", "\u03a9")


CALLBACKS = """
    #include <stddef.h>
    typedef enum { OFF, ON } state;
    typedef union { double d; long l; } either;
    typedef struct __attribute__((packed)) { char c; double d; } packed;
    typedef int (*unary)(int);
    struct table { unary one; };
    int next(int);
    void remember(unary);
    int recall(int);
    int from_table(struct table *);
    void notify(void (*)(state, const char *name, const char *data, size_t size));
    void notify_wide(void (*)(const wchar_t *data, size_t length));
    double with_records(packed (*)(either, packed, float));
    int with_pointer(int *(*)(int *));
    typedef struct { int x, y; } point;
    int with_point(point (*)(point));
"""
CALLERS = """
    static unary kept;
    int next(int x) { return x + 1; }
    void remember(unary f) { kept = f; }
    int recall(int x) { return kept(x); }
    int from_table(struct table *t) { return t->one(10); }
    void notify(void (*f)(state, const char *, const char *, size_t)) { f(ON, "n", "a\\0b", 3); }
    void notify_wide(void (*f)(const wchar_t *, size_t)) { f(L"a\\0bc", 3); }
    double with_records(packed (*f)(either, packed, float))
    { return f((either){1.5}, (packed){1, 2.0}, 0.25).d; }
    int with_point(point (*f)(point)) { return f((point){3, 4}).y; }
    int with_pointer(int *(*f)(int *)) { int x = 6; return *f(&x); }
"""


def test_callbacks(module):
    m = module(CALLBACKS, CALLERS)
    m.remember(lambda x: x * 2)
    table = m.table(m.unary(lambda x: x - 1))
    gc.collect()
    assert (m.recall(4), m.from_table(table)) == (8, 9)
    assert m.from_table(m.table(c.CFUNCTYPE(c.c_int, c.c_int)(abs))) == 10
    seen = []
    m.notify(lambda state, name, data, size: seen.append((str(state), name, data[:size])))
    m.notify_wide(lambda data, length: seen.append(data[:length]))
    assert seen == [("ON", b"n", b"a\0b"), "a\0b"]
    assert m.with_records(lambda u, p, x: m.packed(d=u.d + p.d + x)) == 3.75
    assert m.with_point(lambda p: m.point(p.y, p.x)) == 3
    assert m.with_pointer(lambda pointer: pointer) == 6


def test_a_function_can_be_a_pointer_before_its_first_call(module):
    m = module(CALLBACKS, CALLERS)
    assert m.from_table(m.table(one=m.next)) == 11
    assert c.CFUNCTYPE(c.c_int, c.c_int)(m.address_of(m.next))(1) == 2
    if not m.is_compiled:  # a built-in function cannot tell ctypes its address
        assert c.cast(m.from_table, c.c_void_p).value == m.address_of(m.from_table)


def test_a_function_can_be_named_before_the_struct_that_it_takes(module):
    m = module("struct p { int x, y; }; int get(struct p);", "int get(struct p p) { return p.y; }")
    assert m.get(m.p(1, 2)) == 2


def test_a_wrong_record_is_not_passed(module):
    m = module(CALLBACKS + "double get(either);", "double get(either e) { return e.d; }" + CALLERS)
    assert m.get(m.either(2.5)) == 2.5
    with pytest.raises(TypeError, match="expected either, not packed"):
        m.get(m.packed())


def test_c_names_may_be_those_of_builtins_and_helpers(module):
    m = module(
        "int len(int), check(int), isinstance(int), _record(int); struct type { int bytes; };",
        "int len(int x) { return 1; } int check(int x) { return 2; } int _record(int x) { return 3; }",
    )
    assert (m.len(0), m.check(0), m._record_(0), m.has_function("isinstance")) == (1, 2, 3, False)
    assert m.type(5).bytes == 5
    with pytest.raises(m.StatusError):
        m.check_(1)


def test_every_private_name_is_kept_from_the_headers(module):
    private = {name for name in vars(module("int x;")) if name.startswith("_")}
    private |= set(
        re.findall(r"^(?:class )?(_\w+)", Path("module0/bindings.pyi").read_text(), re.M)
    )
    m = module("".join(f"enum {{ {name} = 5 }};" for name in sorted(private)))
    assert {getattr(m, name + "_") for name in private} == {5}


def test_a_blocked_type_is_opaque_at_its_size(module):
    m = module(
        """
        typedef long hidden_t; enum hidden_e { H = 3 }; struct hidden { double d[2]; };
        struct shown { struct hidden h; hidden_t t; enum hidden_e e; };
        struct hidden make(void); double take(struct hidden);
        """,
        "struct hidden make(void) { return (struct hidden){{1, 2}}; }"
        "double take(struct hidden h) { return h.d[1]; }",
        "--blocklist-type=hidden.*",
    )
    assert (m.shown.t.offset, c.sizeof(m.shown), m.take(m.make())) == (16, 32, 2.0)
    assert not any(hasattr(m, name) for name in ("hidden_t", "H"))
    assert not hasattr(m.hidden, "d")


def test_awkward_c_gives_names_that_can_all_be_used(module):
    m = module("", "", *AWKWARD)
    for record in (getattr(m, name) for name in dir(m)):
        for member in getattr(record, "_accessors_", ()) if isinstance(record, type) else ():
            getattr(record(), member)
    assert (m.REC.big, m.REC.g, m.REC.p, m.REC.sc[0], m.REC.bits) == (-5, 1.5, "c", -1, 5)
    assert (m.NAMES[:], m.TAB[1].value, m.BIG) == ([b"a", None, b"b"], b"cde", 2**100)
    assert (m.hb(w=-3, u=1).w, m.hb(u=c.c_int(-1)).u) == (-3, 2**128 - 1)


def test_bit_fields_of_opaque_and_bit_precise_types():
    sdkbind(*build_odd_bits(), "-o", "odd.py")
    code = """if True:
        from odd import *
        o = filled().contents
        print(o.hidden, o.choice, o.big[0], o.big[8], is_filled(odd(o.hidden, o.choice, o.small, o.big)))
    """
    assert python(code) == "-3 -2 52 3 1\n"


def test_a_library_can_be_loaded_after_a_call_into_the_running_program():
    write("input.h", "int abs(int), answer(void);")
    shared_library("libsubject.so", "int answer(void) { return 42; }")
    sdkbind("input.h", "-o", "late.py")
    code = "from late import *; a = abs(-1); load_library('input', './libsubject.so'); print(a, answer())"
    assert python(code) == "1 42\n"


def test_docstrings_keep_their_text(module):
    comment = r'''/** Says """hi""" to C:\new. \param who the "one" */'''
    m = module(f"{comment} int greet(int who) __attribute__((deprecated));")
    assert 'Says """hi""" to C:' in m.greet.__doc__
    assert 'who: the "one"' in m.greet.__doc__
    stub = ast.parse(Path("module0/bindings.pyi").read_text())
    (function,) = (each for each in stub.body if getattr(each, "name", "") == "greet")
    assert ast.get_docstring(function, clean=False) == m.greet.__doc__
    assert function.decorator_list


def test_bindings_for_another_platform_do_not_load(module):
    m = module("int answer(void);", "int answer(void) { return 1; }", "--target=aarch64-linux-gnu")
    with pytest.raises(m.LoadError, match="bindings are for aarch64"):
        m.answer()


def test_cuda_without_a_driver():
    libraries = ["--libs", "runtime,driver"]
    assert (
        "skipped"
        not in sdkbind("--sdk=cuda", "--root", CUDA_WHEELS, *libraries, "-ocuda.py").stderr
    )
    ast.parse(Path("cuda.py").read_text(), feature_version=(3, 9))
    output = python(
        """if True:
        from cuda import *
        import ctypes, pickle
        print("libcudart" in open("/proc/self/maps").read())
        version = ctypes.c_int()
        print(cudaRuntimeGetVersion(version), version.value)
        print(dim3(4), (cudaLaunchConfig_t * 2)()[1].gridDim.z, ctypes.addressof(CUtensorMap()) % 128)
        try:
            check(cudaErrorMemoryAllocation)
        except StatusError as error:
            print(pickle.loads(pickle.dumps(error)), error.status == 2)
        """,
        env={"PYTHONPATH": CUDA_WHEELS},
    )
    assert output.splitlines() == [
        "False",
        "cudaSuccess 13000",
        "dim3(x=4, y=1, z=1) 1 0",
        "cudaErrorMemoryAllocation: out of memory True",
    ]


def test_stubs_pass_mypy_and_catch_mistakes():
    hard = [path for path in FOLDER.glob("*.h") if path.name != C23_HEADER]
    sdkbind(*hard, "-o", "hard.py")
    sdkbind(write("random.h", random_subject(0, 40).header), "-o", "random_api.py")
    hiding = "typedef struct p { int x; } p; struct q { p p; p bytes, *self; const char *str; };"
    sdkbind(write("hiding.h", hiding), "-o", "hiding.py")
    sdkbind("--sdk=cuda", "--root", CUDA_WHEELS, "--libs=runtime,driver", "-o", "cuda_api.py")
    write("wrong.py", "import cuda_api\ncuda_api.cuInit('0')\ncuda_api.dim3(x=1.5)\n")
    sdkbind(*AWKWARD, "-o", "awkward.py")
    files = ["awkward.pyi", "hard.pyi", "random_api.pyi", "hiding.pyi", "cuda_api.pyi", "wrong.py"]
    errors = run(sys.executable, "-m", "mypy", "--strict", *files, status=1).stdout
    assert re.findall(r"^(\S+): error", errors, re.M) == ["wrong.py:2", "wrong.py:3"], errors


def test_types_can_come_from_another_module():
    arguments = ["--sdk=cuda", "--root", CUDA_WHEELS]
    sdkbind(*arguments, "-o", "runtime.py")
    write("mine.h", "#include <cuda_runtime_api.h>\ncudaError_t mine(cudaStream_t, dim3);")
    shared_library("libmine.so", "int mine(void *stream) { return (long)stream; }")
    sharing = ["--types-from=runtime=runtime", "--allowlist-function=mine"]
    sdkbind(*arguments, "mine.h", *sharing, "--library=./libmine.so", "-o", "mine.py")
    call = "mine.mine(runtime.cudaStreamPerThread, runtime.dim3())"
    assert python(f"import mine, runtime; print({call})") == "cudaErrorMemoryAllocation\n"


def test_a_byte_pointer_takes_pythons_buffers(module):
    lib = module(
        "typedef unsigned char byte; void copy(byte *to, const byte *from, int count);",
        "void copy(byte *to, const byte *from, int n) { __builtin_memcpy(to, from, n); }",
    )
    for to in bytearray(3), c.create_string_buffer(3), (c.c_ubyte * 3)():
        lib.copy(to, b"a\0b", 3)
        assert bytes(to) == b"a\0b"
    one = c.c_ubyte()
    lib.copy(c.byref(one), c.pointer(c.c_ubyte(7)), 1)
    assert one.value == 7
    for wrong in b"constant", (c.c_int * 3)():
        with pytest.raises(c.ArgumentError):
            lib.copy(wrong, b"abc", 3)
