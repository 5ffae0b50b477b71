"""C++ headers: their C part is bound, and the rest is opaque or reported."""

import pytest
from tools import bound_names, check_rust, run, run_rust, sdkbind, write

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
    stderr = sdkbind("input.hpp", "--allowlist-file", "input.hpp", "-o", "bindings.rs").stderr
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
