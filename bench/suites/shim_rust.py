"""A C++ method, called from Rust through a shim and from C++ itself."""

from __future__ import annotations

import subprocess
from pathlib import Path

from bench.measure import SDKBIND, print_table

HEADER = """
#include <string_view>
struct Point { float x, y; };
struct Other { virtual ~Other(); };
struct Base { virtual ~Base(); int inherited(int); virtual int dispatched(int); int total = 0; };
struct Counter : Other, Base {
    int outlined(int);
    int unfailing(int) noexcept;
    int inlined(int by) { return total += by; }
    int dispatched(int) override;
    Point moved(Point);
    int measured(std::string_view);
};
"""

LIBRARY = """
#include "counter.hpp"
Other::~Other() = default;
Base::~Base() = default;
int Base::inherited(int by) { return total += by; }
int Base::dispatched(int by) { return by; }
int Counter::outlined(int by) { return total += by; }
int Counter::unfailing(int by) noexcept { return total += by; }
int Counter::dispatched(int by) { return total += by; }
Point Counter::moved(Point point) { return {point.y, point.x}; }
int Counter::measured(std::string_view text) { return int(text.size()); }
"""

# Each row has a title, the call in C++, and the call in Rust.
CALLS = [
    ("A method", "c->outlined(0)", "c.outlined(0).unwrap()"),
    ("`noexcept`", "c->unfailing(0)", "c.unfailing(0)"),
    ("Inline", "c->inlined(0)", "c.inlined(0).unwrap()"),
    ("Virtual", "c->dispatched(0)", "c.dispatched(0).unwrap()"),
    ("Of a second base", "c->inherited(0)", "c.inherited(0).unwrap()"),
    ("A struct, by value", "c->moved({1, 2}).x", "c.moved(Point { x: 1., y: 2. }).unwrap().x"),
    ("A `string_view`", 'c->measured("text")', 'c.measured("text").unwrap()'),
]

# Both programs print the best of 200 rounds of 100,000 calls, in nanoseconds for a call.
CPP = """
#include "counter.hpp"
#include <algorithm>
#include <chrono>
#include <cstdio>
template <class Call> void time(Call call) {
    Counter counter;
    double best = 1e9;
    for (int round = 0; round < 200; round++) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < 100000; i++) {
            Counter *c = &counter;
            asm volatile("" : "+r"(c) : : "memory");
            auto result = call(c);
            asm volatile("" : : "g"(result));
        }
        std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
        best = std::min(best, seconds.count() * 1e4);
    }
    std::printf("%%f\\n", best);
}
int main() { %s }
"""

RUST = """
include!("counter.rs");
use std::{hint::black_box, time::Instant};

fn time<T>(call: impl Fn(&mut Counter) -> T) {
    let mut counter = unsafe { Counter::new() }.unwrap();
    let mut best = f64::MAX;
    for _ in 0..200 {
        let start = Instant::now();
        for _ in 0..100_000 {
            black_box(call(black_box(&mut *counter)));
        }
        best = best.min(start.elapsed().as_secs_f64() * 1e4);
    }
    println!("{best}");
}

fn main() { %s }
"""

TURNS = 7


def run(scratch: Path) -> None:
    def output(*command: str) -> str:
        return subprocess.check_output(command, cwd=scratch, text=True)

    in_cpp = "".join(f"time([](Counter *c) {{ return {call}; }});" for _, call, _ in CALLS)
    in_rust = "".join(f"time(|c| unsafe {{ {call} }});" for _, _, call in CALLS)
    (scratch / "counter.hpp").write_text(HEADER)
    (scratch / "counter.cpp").write_text(LIBRARY)
    (scratch / "main.cpp").write_text(CPP % in_cpp)
    (scratch / "main.rs").write_text(RUST % in_rust)

    # The library is shared, as an SDK is, and each program has the rest linked in.
    compiler = "c++", "-std=c++17", "-O2", "-fPIC"
    library = "-L.", "-lcounter", "-lstdc++", "-Wl,-rpath,$ORIGIN"
    output(*compiler, "-shared", "counter.cpp", "-o", "libcounter.so")
    output(*compiler, "main.cpp", *library, "-o", "from_cpp")
    output(SDKBIND, "counter.hpp", "--shim", "shim.cpp", "-o", "counter.rs", "--", "-std=c++17")
    output(*compiler, "-c", "shim.cpp")
    linked = "-Clink-args=shim.o " + " ".join(library)
    output("rustc", "--edition=2021", "-O", "main.rs", linked, "-o", "from_rust")

    turns = [[output(name).split() for name in ("./from_rust", "./from_cpp")] for _ in range(TURNS)]
    rows = []
    for index, (title, _, _) in enumerate(CALLS):
        ours, theirs = (min(float(turn[side][index]) for turn in turns) for side in (0, 1))
        rows.append([title, f"{ours:.1f}", f"{theirs:.1f}", f"{ours - theirs:+.1f}"])
    print_table("C++ methods from Rust", ["Call", "Rust, ns", "C++, ns", "Difference"], rows)
