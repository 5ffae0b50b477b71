"""Asks the facts in C. With the original header, its answers are the right ones."""

from typing import ClassVar

from support.harness import facts as f
from support.harness.backend import Backend
from support.tools import run, write

PRELUDE = r"""
int printf(const char *, ...);
int *__errno_location(void);
int flush_output(void *) __asm__("fflush");
#define SHOW_integer(x) ({ __auto_type shown = 1 ? (x) : 0; \
    printf(__builtin_classify_type(shown) != 5 && shown < 0 ? "%lld\n" : "%llu\n", \
           __builtin_classify_type(shown) == 5 ? (__UINTPTR_TYPE__)shown : (long long)shown); })
#define SHOW_float(x) printf("%.17g\n", (double)(x))
#define SHOW_bytes(x) show_bytes(&(x), sizeof(x))
static void show_bytes(const void *bytes, int count)
{
    for (int i = 0; i < count; i++)
        printf("%02x", ((const unsigned char *)bytes)[i]);
    printf("\n");
}
"""


def designator(path):
    return "".join(
        f"[{step}]" if isinstance(step, int) else f".{step.name}" for step in f.named_steps(path)
    )


def literal(number):
    if number.type.kind != "integer":
        return repr(number.value)
    digits = f"{number.value}ULL" if number.value >= 0 else f"({number.value + 1}LL - 1)"
    # A transparent union takes only the very type of a member.
    return f"({number.type.c}){digits}"


def has_type(expression, type):
    return f"__builtin_types_compatible_p(__typeof__({expression}), {type})"


class C(Backend):
    header = "subject.h"
    compiler_flags = ("-L.", "-lsubject", "-Wl,-rpath,$ORIGIN")
    snippets: ClassVar = {
        "EXP_GONE": "\n#ifdef EXP_GONE\n1\n#else\n0\n#endif\n",
        "PARAMS_INIT.size": "((struct params)PARAMS_INIT).size",
        "call_fn(declared_by_typedef, 4)": "call_fn(declared_by_typedef, 4)",
        "call_fn_star(declared_by_typedef, 4)": "call_fn_star(declared_by_typedef, 4)",
        "call_alias(declared_by_typedef, 4)": "call_alias(declared_by_typedef, 4)",
        "fetch(&f), f(6)": "({ unary_fn *f; fetch(&f); f(6); })",
        "pick(0)(1.5, 2)": "pick(0)(1.5, 2)",
        "resolver signature": has_type("resolver", "long (*(*)(const char *))(int, int)"),
        "table.lookup signature": has_type(
            "((struct table *)0)->lookup", "float (*(*)(int))(float, float)"
        ),
        "sum_array({1,2,3})": "sum_array((int[]){1, 2, 3})",
        "sum_triple({1,2,3})": "sum_triple((triple){1, 2, 3})",
        "last_cell({..6})": "last_cell((grid){1, 2, 3, 4, 5, 6})",
        "last_of_rows(2, {..6})": "last_of_rows(2, (grid){1, 2, 3, 4, 5, 6})",
        "other_abi_ptr(1,2)": "((other_abi_ptr)other_abi)(1, 2)",
        "wide_add(1<<70, 1<<70)>>68": "wide_add((__int128)1 << 70, (__int128)1 << 70) >> 68",
        "cf_imag(1+2i)": "cf_imag(1 + 2.0fi)",
        "cd_imag(1+2i)": "cd_imag(1 + 2.0i)",
        "cld_make(1,2) imaginary part": "__imag__ cld_make(1, 2)",
        "vec4_last({1,2,3,4})": "vec4_last((vec4){1, 2, 3, 4})",
        "sum_type": has_type("sum_type", "long"),
        "real_type": has_type("real_type", "float"),
    }

    def expression(self, item):
        if isinstance(item, f.Size):
            return f"sizeof({item.type})"
        if isinstance(item, f.Align):
            return f"__alignof__({item.type})"  # gcc's _Alignof understates wide vectors
        if isinstance(item, f.Offset):
            return f"__builtin_offsetof({item.type}, {designator(item.path)[1:]})"
        if isinstance(item, f.Number):
            return literal(item)
        if isinstance(item, f.Global):
            return item.name + designator(item.path)
        if isinstance(item, f.Local):
            return "local" + designator(item.path)
        if isinstance(item, f.Errno):
            return "*__errno_location()"
        if isinstance(item, f.Address):
            return "&local"
        if isinstance(item, f.Assign):
            return f"{self.expression(item.place)} = {self.expression(item.value)}"
        return f"{item.function}({', '.join(map(self.expression, item.arguments))})"

    def statements(self, fact):
        if fact.local:
            yield f"{fact.local} local; __builtin_memset(&local, {fact.fill}, sizeof local);"
        for step in fact.steps:
            yield self.expression(step) + ";"
        is_snippet = isinstance(fact.result, f.Snippet)
        result = self.snippets[fact.label] if is_snippet else self.expression(fact.result)
        yield f"SHOW_{fact.shown}(({result})); flush_output(0);"

    def answer(self, facts):
        functions = "".join(
            f"static void fact_{i}(void) {{ {' '.join(self.statements(fact))} }}\n"
            for i, fact in enumerate(facts)
        )
        calls = "".join(f"fact_{i}();\n" for i in range(len(facts)))
        write("ask.c", f'#include "{self.header}"\n{PRELUDE}{functions}int main() {{ {calls} }}')
        run(self.machine.cc, "-w", "ask.c", "-o", "ask", *self.compiler_flags)
        return run(*self.machine.emulator, "./ask", status=None).stdout
