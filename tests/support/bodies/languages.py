"""Calls functions of two 64-bit words from C, and through the bindings of each language.

Each of these takes the functions' names, finds them in input.h, and returns one line for each: its
results for every pair of VALUES, folded into one number. The library is ./libsubject.so.
"""

import sys

from support.dotnet import run_csharp
from support.go_engines import Engine
from support.tools import run, run_rust, sdkbind, write

VALUES = [0, 1, 0x80, 0xFFFF, 2**31 - 1, 2**31, 2**32 - 1, 2**63 - 1, 2**63, 2**64 - 7, 2**64 - 1]
WORDS = ", ".join(map(hex, VALUES))
BIND = ["input.h", "--library", "./libsubject.so"]


def call_from_c(names):
    calls = "".join(f"CALL({name})\n" for name in names)
    source = f"""
        #include "input.h"
        int printf(const char *, ...);
        static const unsigned long long values[] = {{{WORDS}}};
        #define CALL(f) {{ \\
            unsigned long long sum = 0; \\
            for (int i = 0; i < {len(VALUES)}; i++) for (int j = 0; j < {len(VALUES)}; j++) \\
                sum = sum * 1000003 + f(values[i], values[j]); \\
            printf("%llu\\n", sum); }}
        int main(void) {{ {calls} return 0; }}
    """
    run(
        "gcc",
        "-fwrapv",
        "-w",
        write("main.c", source),
        "-o",
        "main",
        "-L.",
        "-lsubject",
        "-lm",
        "-Wl,-rpath,.",
    )
    return run("./main").stdout.split()


def call_from_rust(names, is_dynamic=False):
    sdkbind(*([*BIND, "--dynamic"] if is_dynamic else ["input.h"]), "-o", "bindings.rs")
    body = f"""
        let values: [u64; {len(VALUES)}] = [{WORDS}];
        let functions: &[unsafe extern "C" fn(u64, u64) -> u64] = &[{", ".join(names)}];
        for f in functions {{
            let mut sum = 0_u64;
            for a in values {{ for b in values {{ sum = sum.wrapping_mul(1000003).wrapping_add(f(a, b)); }} }}
            println!("{{sum}}");
        }}
    """
    flags = [] if is_dynamic else ["-L.", "-lsubject", "-Clink-arg=-Wl,-rpath,$ORIGIN"]
    return run_rust(body, flags=flags).split()


def call_from_python(names):
    sdkbind(*BIND, "-o", "bindings.py")
    source = f"""if True:
        import bindings
        for name in {names}:
            function, total = getattr(bindings, name), 0
            for a in {VALUES}:
                for b in {VALUES}:
                    total = (total * 1000003 + function(a, b)) % 2**64
            print(total)
    """
    return run(sys.executable, write("main.py", source)).stdout.split()


def call_from_go(names):
    engine = Engine(is_compiled=False)
    engine.bind(*BIND)
    exported = ", ".join(name[0].upper() + name[1:] for name in names)
    body = f"""values := []uint64{{{WORDS}}}
        for _, f := range []func(uint64, uint64) uint64{{{exported}}} {{
            var sum uint64
            for _, a := range values {{ for _, b := range values {{ sum = sum*1000003 + f(a, b) }} }}
            fmt.Println(sum)
        }}"""
    # Random C has its own idle assignments and conditions.
    return engine.run_main(body, vet_flags=["-bools=false", "-assign=false"]).stdout.split()


def call_from_csharp(names):
    sdkbind(*BIND, "-o", "Lib.cs")
    body = f"""ulong[] values = {{{WORDS}}};
        foreach (var f in new Func<ulong, ulong, ulong>[] {{{", ".join(names)}}}) {{
            ulong sum = 0;
            foreach (var a in values) foreach (var b in values) sum = sum * 1000003 + f(a, b);
            Console.WriteLine(sum);
        }}"""
    return run_csharp(body, "Lib.cs").split()
