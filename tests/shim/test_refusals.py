"""What a shim cannot bind is refused by name, and what is left compiles, links and is right."""

import re
import sys
from pathlib import Path

import pytest

import support.shim
from support.tools import run, sdkbind, write

AWKWARD = Path(support.shim.__file__).parent / "awkward.hpp"
INSTANCES = [
    "Base<int>::as<double>",
    "conv<std::string>",
    "many<int, std::string *>",
    "Der<double>",
]


def skipped(messages):
    return set(re.findall(r"skipped '(?:a::b::)?([^'(]*)", messages))


def test_awkward_declarations(libclang):
    asked = [f"--instantiate=a::b::{name}" for name in INSTANCES]
    messages = sdkbind(AWKWARD, "--shim=odd.cpp", "-oodd.h", *asked, "--", "-std=c++20").stderr
    refused = """ext_arr Priv::tok Priv::use NoDtor::NoDtor MoveOnly::p Packed::r Packed::arr Rd::load
        WithAnon::named WithAnon::pm WithAnon::flex If::clone never take_pinned var fpbad ld ws ce amb"""
    assert skipped(messages) == {*refused.split(), "Ops::operator new"}
    compiler = "g++" if libclang > 14 else "clang++"
    run(compiler, "-std=c++20", "-fsyntax-only", "odd.cpp")
    run("gcc", "-fsyntax-only", "-Wall", "-Werror", "odd.h")


def call_from_python(header, program, *options, library=None):
    """Binds the header, and returns sdkbind's messages and what the program prints."""
    write("input.hpp", header)
    links = []
    if library:
        source = write("library.cpp", f'#include "input.hpp"\n{library}')
        run("g++", "-shared", "-fPIC", "-fvisibility=hidden", source, "-o", "libown.so")
        links = [Path("libown.so").resolve()]
    libraries = [f"--library={path}" for path in links]
    messages = sdkbind("input.hpp", "--shim=shim.cpp", "-oapi.py", *libraries, *options).stderr
    run(
        "g++",
        "-std=c++20",
        "-shared",
        "-fPIC",
        "-Wl,--no-undefined",
        "shim.cpp",
        *links,
        "-o",
        "libshim.so",
    )
    return messages, run(sys.executable, write("main.py", f"from api import *\n{program}")).stdout


def test_only_what_the_library_exports_is_used(libclang):
    header = """
        #define API __attribute__((visibility("default")))
        API int shown();
        int hidden();
        extern int hidden_variable;
        inline int through_shown() { return shown() + __builtin_abs(-1); }
        inline int through_hidden() { return hidden(); }
        inline int twice_removed() { return through_hidden(); }
        struct Part { Part(); };
        struct Whole { Part part; };
        struct Ends { API Ends(); ~Ends(); };
        struct Virtual { virtual int get(); virtual int pure() = 0; };
        API Virtual *make();
    """
    library = """
        int shown() { return 1; }
        int hidden() { return 2; }
        int hidden_variable;
        Part::Part() {}
        Ends::Ends() {}
        Ends::~Ends() {}
        int Virtual::get() { return 7; }
        Virtual *make() { static struct : Virtual { int pure() { return 8; } } one; return &one; }
    """
    program = "print(through_shown(), make().get(), make().pure())"
    messages, printed = call_from_python(header, program, library=library)
    assert printed == "2 7 8\n"
    missing = "hidden hidden_variable through_hidden twice_removed Part::Part Ends::Ends"
    assert skipped(messages) == {*missing.split(), "a subclass of Virtual"}
    assert "'twice_removed()', because the libraries do not export hidden()" in messages


def test_text_for_printf_stays_text_and_streams_are_strings_whatever_the_macros():
    header = r"""
        #include <cstdarg>
        #include <cstdio>
        #include <iostream>
        __attribute__((format(printf, 1, 0))) inline int say_list(const char *format, va_list all)
        { return vprintf(format, all); }
        __attribute__((format(printf, 2, 3))) inline void say(int, const char *format, ...)
        { va_list all; va_start(all, format); vprintf(format, all); va_end(all); fflush(stdout); }
        inline std::ostream &twice(std::istream &in, std::ostream &out)
        { int n; in >> n; return out << 2 * n; }
        inline const char *inside(const std::string &text) { return text.c_str() + 30; }
        #define text 7
        #define fail(x) (x +)
        #define min(a, b) ((a) < (b) ? (a) : (b))
        #define check(x) abort()
        #define setstate
        #define T 5
    """
    program = """
say_list("%n%s "), say(0, "100%d ")
said = Ref("is ")
twice("21", said)
print(said.value, text, T, inside("x" * 30 + "end"))
"""
    assert call_from_python(header, program) == ("", "%n%s 100%d is 42 7 5 end\n")


def test_instances_are_iterated_compared_and_asked_for():
    header = """
        #include <array>
        #include <compare>
        namespace n {
        template <class T> struct It {
            T *at;
            T get() const { return *at; }
            It &operator++() { ++at; return *this; }
            template <class U> bool operator!=(const It<U> &other) const { return at != other.at; }
        };
        template <class T> struct Sealed final { Sealed() : t(4) {} T get() { return t; } T t; };
        struct Bag {
            std::array<int, 3> all{5, 6, 7};
            It<int> first() { return {&all[0]}; }
            It<int> last() { return {&all[0] + 3}; }
            template <class K> int &operator[](K key) { return all[key]; }
            template <class K> int operator[](K key) const { return all[key]; }
            template <class T> T as() const { return T(all[0]) / 2; }
        };
        struct Version { int major; auto operator<=>(const Version &) const = default; };
        }
    """
    program = """
bag, seen = n.Bag(), []
bag.all[1] = 8
bag[1] += 1
at = bag.first()
while at != bag.last():
    seen.append(at.get())
    at.op_inc()
print(seen, bag.as_double(), bag.as_int(), n.Sealed_short().get(), n.Version(1) < n.Version(2))
"""
    asked = ["n::Bag::as<double>", "n::Bag::as<int>", "n::Bag::operator[]<int>", "n::Sealed<short>"]
    options = [*(f"--instantiate={name}" for name in asked), "--", "-std=c++20"]
    assert call_from_python(header, program, *options)[1] == "[5, 9, 7] 2.5 2 4 True\n"


def test_patterns_choose_what_is_bound():
    write("other/far.hpp", "int far();")
    write("lib/near.hpp", '#include "../other/far.hpp"\nint near();')
    write("lib/next.hpp", '#include "near.hpp"\nint next();')
    header = """
        #include <cstdio>
        #include "next.hpp"
        namespace n { struct A { int one(); int two(); }; struct B { int three(); }; A four(B); }
    """
    write("lib/input.hpp", header)

    def bound(*options):
        sdkbind("lib/input.hpp", "--shim=s.cpp", "-oapi.h", *options)
        pattern = r"_(far|near|next|printf|one|two|three|four)\("
        return " ".join(sorted(re.findall(pattern, Path("api.h").read_text())))

    assert bound() == "four near next one three two"
    assert bound("--allowlist-type=n::A", "--blocklist-function=n::A::two") == "one"
    assert bound("--allowlist-function=n::four|far", "--opaque-type=n::B") == "far four one two"


def test_a_shim_that_is_built_with_another_layout_does_not_compile():
    write("input.hpp", "enum Kind { one }; class Holder { Kind kind; };")
    sdkbind("input.hpp", "--shim=s.cpp", "-oapi.h", "--", "-DKEPT=3")
    run("g++", "-fsyntax-only", "s.cpp")
    assert "#define KEPT 3" in Path("s.cpp").read_text()
    assert "regenerate" in run("g++", "-fsyntax-only", "-fshort-enums", "s.cpp", status=1).stderr


def test_explain_names_each_overload_with_or_without_a_shim():
    write("input.hpp", "struct A { int f(int, int = 0); int f(long double); };")
    text = sdkbind("explain", "A::f", "input.hpp", "--shim=s.cpp").stdout
    assert "f_int: bound through s_A_f_int\n" in text
    assert "skipped, because 'long double' cannot cross" in text
    assert "--shim" in sdkbind("explain", "A::f", "input.hpp", "--lang=python").stdout
    assert not Path("s.cpp").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["input.hpp", "--shim=my-shim.cpp"], "use an identifier"),
        (["input.hpp", "--shim=input.hpp"], "use an identifier"),
        (["input.h", "--shim=s.cpp"], "-x c++"),
        (["input.hpp", "--shim=s.cpp", "-omodel.json"], "cannot be saved"),
        (["input.hpp", "--instantiate=a<int>"], "needs --shim"),
        (["input.hpp", "--shim=s.cpp", "--instantiate=a<int>"], "names no class"),
        (["input.hpp", "--shim=s.cpp", "--instantiate=a<int>; int x"], "takes a template"),
        (["broken.hpp", "--shim=s.cpp"], "broken.hpp:1:1: error"),
        (["missing.hpp", "--shim=s.cpp"], "cannot read 'missing.hpp'"),
    ],
)
def test_a_mistake_is_an_error_and_writes_nothing(arguments, message):
    for name, text in [("input.hpp", "int f();"), ("input.h", "int f();"), ("broken.hpp", "x y;")]:
        write(name, text)
    result = sdkbind(*arguments, "-oapi.h", status=None)
    assert result.returncode in (1, 2)
    assert message in result.stderr
    assert len(list(Path().iterdir())) == 3


def test_a_role_that_does_nothing_is_reported():
    write("input.hpp", "struct A { int f(int n); };")
    roles = ["--role=A::f:n=owned", "--role=A::g:return=owned"]
    messages = sdkbind("input.hpp", "--shim=s.cpp", "-oapi.h", *roles).stderr
    assert "'A::f:n=owned' does not fit" in messages
    assert "'A::g:return=owned' matches nothing" in messages


def test_templates_without_end_are_cut_short():
    doubling = "".join(f"using T{i + 1} = Two<T{i}, T{i}>;" for i in range(60))
    methods = "".join(f"Grows<Two<T, char[{i}]>> *next{i}();" for i in (1, 2))
    header = f"""
        template <class A, class B> struct Two;
        using T0 = int; {doubling}
        void huge(T60 *);
        template <class T> struct Grows {{ {methods} }};
        Grows<int> *start();
    """
    messages = sdkbind(write("input.hpp", header), "--shim=s.cpp", "-oapi.h").stderr
    assert "too many instances" in messages
    assert skipped(messages) == {"huge"}
    assert "s_Grows_int_next2(" in Path("api.h").read_text()


def test_bytes_with_no_terminator_are_not_read_as_a_string():
    header = """
        #include <cstddef>
        struct Piece {
            const char *data() const { return "abcdef"; }
            const char *peek(std::size_t *size) const { *size = 2; return data() + 1; }
            const char *c_str() const { return data(); }
        };
    """
    program = """
from ctypes import byref, c_size_t, string_at
size = c_size_t()
print(string_at(Piece().data(), 3), Piece().peek(byref(size))[: size.value], Piece().c_str())
"""
    assert call_from_python(header, program)[1] == "b'abc' [98, 99] abcdef\n"


def test_a_copy_that_only_seems_possible_is_left_out(libclang):
    header = """
        #include <memory>
        #include <vector>
        struct Tree { Tree() {} std::vector<std::unique_ptr<Tree>> twigs; int size() { return 1; } };
        struct Wood { Tree oak; Wood &operator=(const Wood &) = default; };
        template <int N> struct Rank : Rank<N - 1> { int get() { return N; } };
        template <> struct Rank<0> { int end; };
        using Ninth = Rank<9>;
        template <class... T> struct Row { int none = 5; };
        template <class H, class... T> class Row<H, T...> : Tree, public Row<T...> {};
        using Three = Row<int, Rank<1>, char>;
        template <char C, int N> struct Run : Run<C, N - 1> {};
        template <char C> struct Run<C, 0> { char mark() { return C; } };
        using Arrows = Run<'>', 2>;
        using Signs = Run<'@', 0>;
        namespace far {
        enum { step = 1 };
        template <int N> struct Lost : Lost<N - step> {};
        template <> struct Lost<0> {};
        using Last = Lost<1>;
        }
    """
    program = """
ninth = Ninth()
ninth.end = 4
print(Wood().oak.size(), ninth.get(), cast(ninth, Rank_2).get(), ninth.end, Three().none)
print(Arrows().mark(), Signs().mark())
"""
    messages, printed = call_from_python(header, program)
    assert skipped(messages) == {"Wood::operator=", "the base Lost<N - step> of far::Lost<1>"}
    assert printed == "1 9 2 4 5\n62 64\n"


def test_a_function_may_have_the_name_of_a_type(libclang):
    header = """
        #include <sys/stat.h>
        #include <vector>
        inline long size_in(const struct stat &status) { return status.st_size; }
        namespace n {
        struct twin { int v; enum side { left, right }; enum side side() { return right; } };
        inline std::vector<struct twin> twin() { return {{7}}; }
        }
    """
    program = "(one,) = n.twin()\nprint(one.v, int(one.side()))"
    assert call_from_python(header, program) == ("", "7 1\n")


def test_what_a_setter_is_given_stays_alive():
    header = """
        inline int alive;
        struct Part { Part() { alive++; } ~Part() { alive--; } };
        struct Order : Part { virtual ~Order() {} virtual int rank() const { return 1; } };
        struct Host {
            ~Host() {}
            bool setOrder(const Order *) { return true; }
            Host &Add_part(Part *) { return *this; }
            int address(Order *) { return 0; }
            void add_copy(const Order &) {}
        };
        inline int count() { return alive; }
    """
    program = """
host = Host()
for method in host.setOrder, host.Add_part, host.address, host.add_copy:
    method(Order())
    print(count())
"""
    assert call_from_python(header, program)[1].split() == ["1", "2", "2", "2"]


def test_specialisations_deleters_and_results_that_are_default_arguments():
    header = """
        #include <cstdio>
        #include <memory>
        template <class T = char> int width() { return 1; }
        template <> inline int width<double>() { return 8; }
        class Pool {
            struct Return { void operator()(Pool *pool) const { std::puts("back"); delete pool; } };
        public:
            int size = 3;
            static std::unique_ptr<Pool, Return> make() { return {new Pool, {}}; }
        };
        struct Mark { volatile int n = 5; ~Mark() { n = 0; } };
        inline const Mark &mark_or(const Mark &otherwise = Mark()) { return otherwise; }
    """
    program = "with Pool.make() as pool: print(width_double(), pool.size, mark_or().n, flush=True)"
    assert call_from_python(header, program)[1] == "8 3 5\nback\n"


def test_a_subclass_falls_back_on_the_method_that_cpp_would_call():
    header = """
        #include <string>
        struct A { virtual ~A() {} virtual int f() { return 1; } };
        struct B { virtual ~B() {} virtual int f() { return 2; } };
        struct Both : A, B {};
        struct Far : virtual A { int f() override { return 3; } };
        struct Mid : Far {};
        struct Near : virtual A, Mid {};
        struct Plain : A {};
        struct Changed : A { int f() override { return 4; } };
        struct Repeats : Plain, Changed {};
        inline int of_plain(Plain &plain) { return plain.f(); }
        inline int of_a(A &a) { return a.f(); }
        inline int of_b(B &b) { return b.f(); }
        struct Named { virtual ~Named() {} virtual const std::string &name(int &calls) = 0; };
        inline std::string twice(Named &named)
        {
            int calls = 0;
            const std::string &first = named.name(calls), &second = named.name(calls);
            return first + second;
        }
    """
    program = """
class Same(Near): pass
class Own(Both):
    def f(self): return 7
class Twice(Repeats):
    def f(self): return 8
class Counted(Named):
    def name(self, calls):
        calls.value += 1
        return str(calls[0]) * 20
for base in Both, Repeats:
    try:
        type("Lacking", (base,), {})()
    except TypeError:
        print(of_plain(Repeats()), of_plain(Twice()), end=" ")
print(of_a(Same()), of_a(Own()), of_b(Own()), twice(Counted()))
"""
    assert call_from_python(header, program)[1] == f"1 8 1 8 3 7 7 {'1' * 20}{'2' * 20}\n"
