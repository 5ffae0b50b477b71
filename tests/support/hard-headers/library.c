// Implements the functions and variables that README.md gives values for. The test writes
// subject.h, which includes every header but the C23 one.
#include "subject.h"

// macros_expression.h
int open_queue_v2(int flags) { return flags + 2; }

// names.h
int probe(struct probe *out) { return !out; }
int item_id(item it) { return it->id; }
int yield(int async, int in, int go, int params) { return async + in == go ? params : 0; }
int cost$total(void) { return 3; }
int größe = 4;

// function_pointers.h
int declared_by_typedef(int x) { return x + 1; }
int call_fn(unary_fn f, int x) { return f(x); }
int call_fn_star(unary_fn *f, int x) { return f(x); }
int call_alias(unary_alias f, int x) { return f(x); }
int fetch(unary_fn **out) { return !(*out = declared_by_typedef); }
static double add(double a, double b) { return a + b; }
double (*pick(int which))(double, double) { return which ? 0 : add; }

// functions.h
int sum_array(const int values[static 3]) { return values[0] + values[1] + values[2]; }
int sum_triple(const triple values) { return sum_array(values); }
int last_cell(grid cells) { return cells[1][2]; }
int last_of_rows(int rows, int cells[rows][3]) { return cells[rows - 1][2]; }
int sum_list(int count, va_list args)
{
    int sum = 0;
    while (count--)
        sum += va_arg(args, int);
    return sum;
}
int sum_variadic(int count, ...)
{
    va_list args;
    va_start(args, count);
    int sum = sum_list(count, args);
    va_end(args);
    return sum;
}
int relabeled(int x) { return x + 20; }
int relabeled_late(int x) { return x + 30; }
__attribute__((ms_abi)) int other_abi(int a, int b) { return a * 10 + b; }
void stop(int code) { __builtin_exit(code); }
void stop_gnu(int code) { __builtin_exit(code); }
int on_fatal(void (*handler)(int) __attribute__((noreturn))) { return handler ? 0 : 7; }
int unprototyped() { return 1; }
int completed_later(int a, int b) { return a * 10 + b; }

// variables.h
__attribute__((constructor)) static void tune(void) { tunable = 9; }
const short open_table[] = {1, 2, 3};
const int matrix[2][2] = {{1, 2}, {3, 4}};
const char *text_pointer = "text";
char *const fixed_pointer = 0;
volatile int ticks = 5;
int moved = 6;
_Thread_local int per_thread = 77;

// wide_scalars.h
long double ld_half(long double x) { return x / 2; }
__int128 wide_add(__int128 a, __int128 b) { return a + b; }
float half_widen(_Float16 x) { return x; }
float cf_imag(float _Complex z) { return __imag__ z; }
double cd_imag(double _Complex z) { return __imag__ z; }
long double _Complex cld_make(int re, int im) { return re + im * 1.0Li; }
float vec4_last(vec4 v) { return v[3]; }
real_type real_twice(real_type x) { return 2 * x; }

// by_value.h
double take_floats(struct bv_floats s, double extra) { return s.c + extra; }
double take_gap(struct bv_gap s, double extra) { return s.b + extra; }
double take_spaced(struct bv_spaced s, double extra) { return s.b + extra; }
double take_tail(struct bv_tail s, double extra) { return s.b + extra; }
double take_array(struct bv_array s, double extra) { return s.n + extra; }
double take_bits(struct bv_bits s, double extra) { return s.f + extra; }
double take_zero_width(struct bv_zero_width s, double extra) { return s.b + extra; }
double take_packed(struct bv_packed s, double extra) { return s.d + extra; }
double take_real(union bv_real u, double extra) { return u.d + extra; }
double take_either(union bv_either u, double extra) { return u.l + extra; }
double take_wide(union bv_wide u, double extra) { return u.f[3] + extra; }
double take_with_marker(union bv_with_marker u, double extra) { return u.d + extra; }
double take_big(struct bv_big s, double extra) { return s.v[3] + extra; }
struct bv_spaced make_spaced(float x) { return (struct bv_spaced){.b = x}; }
union bv_real make_real(int x) { return (union bv_real){.d = x}; }
struct bv_packed make_packed(double x) { return (struct bv_packed){.d = x}; }

// comments_encoding.h
int doc_indented(void) { return 1; }
int doc_fenced(void) { return 1; }
int doc_closer(void) { return 1; }
int doc_quotes(void) { return 1; }
int doc_backslash(void) { return 1; }
int doc_markup(void) { return 1; }
