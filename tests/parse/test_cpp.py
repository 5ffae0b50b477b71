"""C++ headers: every language binds their C part. tests/lang/rust/test_cpp.py has the rest."""

import re
from pathlib import Path

import pytest

from support.tools import bound_names, check_rust, run, run_rust, sdkbind, write

HEADER = """
#include <cstdint>
#include <string>
#include <vector>

namespace geo {
struct point { int x, y; point(int x = 1, int y = 2) : x(x), y(y) {} int sum() const; };
enum class unit : std::uint8_t { metre = 1, mile = 200 };
constexpr long long far = 1LL << 40;
}
class shape { double area; public: virtual ~shape(); };
struct owner { void *handle; ~owner(); };
struct label { char lead; std::string text; };
struct defaulted { int a = 7; int b; };
template <class T> struct box { T value; char tail; };
template <class T> T twice(T x);
using boxed = box<long>;
typedef std::vector<int> numbers;
int overloaded(int);
int overloaded(double);
bool operator==(geo::point, geo::point);
constexpr defaulted PARTLY{};
#define HANDLE reinterpret_cast<void *>(2)
#define SMALL static_cast<unsigned char>(300)
#define ALIAS geo::unit::mile

extern "C" {
int add(geo::point p, const int &more);
geo::point origin(void);
int take_owner(owner by_value);
long unbox(boxed *b, numbers *n, numbers::size_type at);
extern int counter;
}
static_assert(sizeof(boxed) && sizeof(numbers), "instantiates them");
"""
LIBRARY = """
#include "input.hpp"
#include <cstdio>
int counter = 5;
int add(geo::point p, const int &more) { return p.x + p.y + more; }
geo::point origin(void) { return {}; }
extern "C" void print_sizes(void) {
    printf("%zu %zu %zu %zu %zu\\n", sizeof(shape), sizeof(label), alignof(label), sizeof(boxed), sizeof(numbers));
    fflush(stdout);
}
"""


@pytest.mark.usefixtures("libclang")
def test_the_c_part_works_and_the_rest_is_reported():
    write("input.hpp", HEADER)
    sdkbind("input.hpp", "--allowlist-file", "input.hpp", "-o", "bindings.rs")
    stderr = sdkbind("input.hpp", "--allowlist-file", "input.hpp", "-o", "bindings.py").stderr
    assert "4 members of C++ classes were left out of Python" in stderr
    for name in ["overloaded", "twice", "take_owner", "operator==", "PARTLY"]:
        assert f"skipped '{name}'" in stderr
    for name in ["shape", "owner", "label", "box<long>", "std::vector<int"]:
        assert any(name in line and "is opaque" in line for line in stderr.splitlines())

    run("g++", "-shared", "-fPIC", "-I.", "-xc++", "-", "-o", "libsubject.so", input=LIBRARY)
    in_c, in_rust = run_rust(
        """
        unsafe extern "C" { fn print_sizes(); }
        assert_eq!(add(geo_point { x: 10, y: 20 }, &3), 33);
        assert_eq!((origin().y, counter, geo_far), (2, 5, 1 << 40));
        assert_eq!((geo_unit_mile, ALIAS, SMALL, HANDLE as usize), (200_u8, 200, 44, 2));
        print_sizes();
        let sizes = [size_of::<shape>(), size_of::<label>(), align_of::<label>(), size_of::<boxed>(), size_of::<numbers>()];
        println!("{}", sizes.map(|size| size.to_string()).join(" "));
        """,
        flags=["-L.", "-lsubject", "-Clink-arg=-Wl,-rpath,$ORIGIN"],
    ).splitlines()
    assert in_rust == in_c


@pytest.mark.usefixtures("libclang")
def test_the_standard_library_compiles_with_no_filter():
    write("input.h", HEADER + "#include <map>\n#include <memory>\n#include <cmath>\n")
    sdkbind("input.h", "-o", "bindings.rs", "--", "-x", "c++", "-std=c++17")
    check_rust()
    assert {"add", "geo_point", "shape"} <= bound_names()


MEMBERS = """
struct limits { static const int most = 3; static constexpr double pi = 3.25; static int count; struct state; };
class other { static int secret; public: static int count; struct state; };
struct limits::state { char a[3]; };
struct other::state { char a[5]; };
namespace a { enum { size = 1 }; }
namespace b { enum { size = 2 }; }
template <class T> struct box { struct inner { T value; }; static int made; };
template <class T> int box<T>::made = 0;
extern box<char>::inner small;
extern box<char *>::inner large;
static_assert(sizeof(small) && sizeof(large), "instantiates them");
struct wide { signed char bits : 12; char after; };
extern wide minus;
#define GLOBAL ::b::size
"""


@pytest.mark.usefixtures("libclang")
def test_members_keep_the_name_of_their_scope():
    cases = {
        "limits::most": "limits_most",
        "limits::pi * 4": "limits_pi * 4.0",
        "limits::count": "limits_count",
        "other::count": "other_count",
        "sizeof(limits::state)": "size_of::<limits_state>()",
        "sizeof(other::state)": "size_of::<other_state>()",
        "sizeof(small)": "size_of::<box_char_inner>()",
        "sizeof(large)": "size_of::<box_char_ptr_inner>()",
        "a::size": "a_size",
        "b::size": "b_size",
        "GLOBAL": "GLOBAL",
        "minus.bits": "minus.bits()",
    }
    write("input.hpp", MEMBERS)
    sdkbind("input.hpp", "-o", "bindings.rs")
    assert not [name for name in bound_names() if "made" in name or "secret" in name]

    prints = "".join(f'printf("%d\\n", (int)({case}));' for case in cases)
    library = f"""
        #include "input.hpp"
        #include <cstdio>
        int limits::count = 7, other::count = 8;
        wide minus = {{-2, 0}};
        extern "C" void print(void) {{ {prints} fflush(stdout); }}
    """
    run("g++", "-shared", "-fPIC", "-w", "-I.", "-xc++", "-", "-o", "libsubject.so", input=library)
    printed = run_rust(
        'unsafe extern "C" { fn print(); } print();'
        + "".join(f'println!("{{}}", {case});' for case in cases.values()),
        flags=["-L.", "-lsubject", "-Clink-arg=-Wl,-rpath,$ORIGIN"],
    ).splitlines()
    assert printed[len(cases) :] == printed[: len(cases)]


@pytest.mark.usefixtures("libclang")
@pytest.mark.parametrize("target", ["x86_64-linux-gnu", "aarch64-linux-gnu"])
def test_wchar_t_has_the_sign_of_its_target(target):
    write("input.hpp", "#define ALL_ONES ((wchar_t)-1)")
    sdkbind("input.hpp", "--target", target, "-o", "bindings.rs")
    value = re.search(r"ALL_ONES: \w+ = (-?\d+);", Path("bindings.rs").read_text())[1]
    claim = f'#include "input.hpp"\nstatic_assert((long long)ALL_ONES == {value}, "");'
    run("clang", f"--target={target}", "-fsyntax-only", "-xc++", "-I.", "-", input=claim)
