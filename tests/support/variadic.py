"""Variadic functions that report what they were given, for the languages that place it themselves."""

from support.tools import run, write

HEADER = """
typedef enum { LOW = -2, HIGH = 7 } level;
const char *show(const char *kinds, ...);
const char *after_float(float first, const char *kinds, ...);
const char *after_many(int a, int b, int c, int d, int e, int f, int g, int h, char i, const char *kinds, ...);
double mean(int count, ...);
void store(int count, ...);
typedef int (*printer)(const char *, ...);
"""

SOURCE = r"""
#include <stdarg.h>
#include <stdio.h>
static char text[1024];
static const char *describe(int at, const char *kinds, va_list rest)
{
    for (text[at] = 0; *kinds; kinds++)
        if (*kinds == 'i') at += sprintf(text + at, " %d", va_arg(rest, int));
        else if (*kinds == 'l') at += sprintf(text + at, " %lld", va_arg(rest, long long));
        else if (*kinds == 'd') at += sprintf(text + at, " %g", va_arg(rest, double));
        else { char *s = va_arg(rest, char *); at += sprintf(text + at, " %s", s ? s : "null"); }
    return text;
}
#define DESCRIBE(...) va_list rest; va_start(rest, kinds); return describe(sprintf(text, __VA_ARGS__), kinds, rest)
const char *show(const char *kinds, ...) { DESCRIBE(">"); }
const char *after_float(float first, const char *kinds, ...) { DESCRIBE("%g", first); }
const char *after_many(int a, int b, int c, int d, int e, int f, int g, int h, char i, const char *kinds, ...)
{ DESCRIBE("%d", a + h + i); }
double mean(int count, ...)
{
    va_list rest; va_start(rest, count); double sum = 0;
    for (int i = 0; i < count; i++) sum += va_arg(rest, int);
    return sum / count;
}
void store(int count, ...)
{
    va_list rest; va_start(rest, count);
    while (count) *va_arg(rest, int *) = count--;
}
"""

# Each is a function and its arguments, which C, Go and C# all spell in this way.
INTEGER_CALLS = [
    ("show", '""'),
    ("show", '"ilis", -3, 50000000000, LOW, "text"'),
    ("show", f'"{"i" * 20}", {", ".join(map(str, range(20)))}'),
    ("after_float", '2, "il", 1, -50000000000'),
    ("after_many", '1, 2, 3, 4, 5, 6, 7, 8, 9, "li", 50000000000, HIGH'),
]
FLOAT_CALLS = [
    ("show", '"didl", 1.5, 2, 0.25, 50000000000'),
    ("after_float", f'2, "{"di" * 10}", {", ".join(f"{n}.5, {n}" for n in range(10))}'),
    ("show", f'"{"d" * 10}ii", {", ".join(f"{n}.5" for n in range(10))}, 1, 2'),
]


def printed_by_c(calls):
    """What the calls return in C, a line for each."""
    body = "".join(f"puts({function}({arguments}));" for function, arguments in calls)
    write("reference.c.in", f"{HEADER}{SOURCE}int main(void) {{ {body} }}")
    run("gcc", "-xc", "reference.c.in", "-o", "reference")
    return run("./reference").stdout.splitlines()
