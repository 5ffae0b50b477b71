"""Calling C++ from Python through a shim, against nanobind."""

from __future__ import annotations

import sys
import sysconfig
from pathlib import Path

from bench.measure import DEPS, SDKBIND, print_table
from bench.suites.python import build_extension, output_of

HEADER = """
#include <optional>
#include <string>
#include <vector>
struct Point { float x, y; };
struct Shape { virtual ~Shape(); virtual int sides() const; };
class Counter : public Shape {
public:
    explicit Counter(int start);
    int get() const;
    void add(int by);
    double scale(double x, long n) const;
    int pick(int) const;
    int pick(double) const;
    int length(const std::string &text) const;
    std::string name() const;
    float dot(const Point &point) const;
    Point where() const;
    Point &origin();
    int sum(const std::vector<int> &numbers) const;
    std::optional<int> maybe() const;
    int total;
private:
    Point origin_{1, 2};
};
int twice(int n);
"""
LIBRARY = """
#include "counter.hpp"
Shape::~Shape() {}
int Shape::sides() const { return 0; }
Counter::Counter(int start) : total(start) {}
int Counter::get() const { return total; }
void Counter::add(int by) { total ^= by; }
double Counter::scale(double x, long n) const { return x * n; }
int Counter::pick(int) const { return 1; }
int Counter::pick(double) const { return 2; }
int Counter::length(const std::string &text) const { return text.size(); }
std::string Counter::name() const { return "counter"; }
float Counter::dot(const Point &point) const { return point.x * origin_.x; }
Point Counter::where() const { return origin_; }
Point &Counter::origin() { return origin_; }
int Counter::sum(const std::vector<int> &numbers) const { return numbers[0] + numbers[3]; }
std::optional<int> Counter::maybe() const { return total; }
int twice(int n) { return 2 * n; }
"""
NANOBIND = """
#include "counter.hpp"
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
namespace nb = nanobind;

NB_MODULE(theirs, m) {
    using released = nb::call_guard<nb::gil_scoped_release>;
    nb::class_<Point>(m, "Point").def(nb::init<float, float>());
    nb::class_<Shape>(m, "Shape").def("sides", &Shape::sides);
    nb::class_<Counter, Shape>(m, "Counter")
        .def(nb::init<int>())
        .def("get", &Counter::get)
        .def("get_without_gil", &Counter::get, released())
        .def("add", &Counter::add)
        .def("scale", &Counter::scale)
        .def("pick", nb::overload_cast<int>(&Counter::pick, nb::const_))
        .def("pick", nb::overload_cast<double>(&Counter::pick, nb::const_))
        .def("length", &Counter::length)
        .def("name", &Counter::name)
        .def("dot", &Counter::dot)
        .def("where", &Counter::where)
        .def("origin", &Counter::origin, nb::rv_policy::reference_internal)
        .def("sum", &Counter::sum)
        .def("maybe", &Counter::maybe)
        .def_rw("total", &Counter::total);
    m.def("twice", &twice);
}
"""
# The first argument says whether to start a thread. Each other is a statement for our module, and then after a `|` any other for nanobind's.
TIMER = """
import sys, threading, timeit
import ours, theirs

def timer(api, statement):
    names = dict(c=api.Counter(1), p=api.Point(1, 2), numbers=[1, 2, 3, 4])
    names.update(Counter=api.Counter, twice=api.twice)
    return timeit.Timer(statement, globals=names)

if sys.argv[1] == "threads":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
count = 2000 if ours.is_compiled else 50
for call in sys.argv[2:]:
    own, _, other = call.partition("|")
    timers = [timer(ours, own), timer(theirs, other or own)]
    turns = [[each.timeit(count) / count for each in timers] for _ in range(300)]
    print(own, other, *(min(seconds) * 1e9 for seconds in zip(*turns)), sep=";")
"""
METHODS = ["c.get()", "c.add(1)", "c.scale(1.5, 2)", "c.sides()", "c.pick(1.5)", "c.dot(p)"]
METHODS += ["c.length('text')", "c.name()", "c.sum(numbers)", "c.where()", "c.origin()"]
OTHERS = ["c.total", "twice(1)", "Counter(1)", "c.maybe()"]


def build_nanobind(scratch: Path) -> None:
    """With the flags of nanobind's own CMake module, but for -O2 in place of -Os."""
    home = DEPS / "nanobind/nanobind"
    folders = [home / "include", home / "ext/robin_map/include", sysconfig.get_path("include")]
    flags = ["-std=c++17", "-O2", "-DNDEBUG", "-DNB_COMPACT_ASSERTIONS", "-fvisibility=hidden"]
    flags += ["-fno-strict-aliasing", "-fno-stack-protector", *(f"-I{each}" for each in folders)]
    (scratch / "theirs.cpp").write_text(NANOBIND)
    sources = ["theirs.cpp", str(home / "src/nb_combined.cpp"), "./libcounter.so"]
    output_of("g++", "-shared", "-fPIC", *flags, *sources, "-o", "theirs.so", cwd=scratch)


def report(scratch: Path, title: str, calls: list[str], threads: str = "alone") -> None:
    rows = []
    for line in output_of(
        sys.executable, "-B", "-c", TIMER, threads, *calls, cwd=scratch
    ).splitlines():
        call, other, ours, theirs = line.split(";")
        name = f"`{call}`, against `{other}`" if other else f"`{call}`"
        ratio = float(ours) / float(theirs)
        rows.append([name, f"{float(ours):.0f}", f"{float(theirs):.0f}", f"{ratio:.2f}x"])
    print_table(title, ["Call", "sdkbind, ns", "nanobind, ns", "Ratio"], rows)


def run(scratch: Path) -> None:
    (scratch / "counter.hpp").write_text(HEADER)
    (scratch / "counter.cpp").write_text(LIBRARY)
    compiler = ["g++", "-std=c++17", "-O2", "-shared", "-fPIC"]
    output_of(*compiler, "counter.cpp", "-o", "libcounter.so", cwd=scratch)
    options = ["--library=./libcounter.so", "--shim=shim.cpp", "--compiled", "-o", "ours.py"]
    output_of(SDKBIND, "counter.hpp", *options, cwd=scratch)
    output_of(*compiler, "shim.cpp", "./libcounter.so", "-o", "libshim.so", cwd=scratch)
    build_nanobind(scratch)

    report(scratch, "C++ from Python, through ctypes", ["c.get()", "c.pick(1.5)", "c.where()"])
    build_extension("ours_native", cwd=scratch)
    report(scratch, "C++ from compiled Python", METHODS + OTHERS)
    calls = ["c.get()|c.get_without_gil()", "c.get()"]
    report(
        scratch, "The same beside another thread, so that ours releases the GIL", calls, "threads"
    )
