/* Each case is called with every pair of boundary values, and must give what gcc's code gives. */
#include <stdatomic.h>
#include <stddef.h>
#include <string.h>

typedef unsigned long long word;
#define CASE(name) static inline word name(word a, word b)

typedef struct { double re, im; } pair;
typedef struct { long first; char text[40]; } large;
typedef enum { LOW = -1, HIGH = 1 } level;
typedef int (*combiner)(int, int);
struct node { struct node *next; int value; };
struct __attribute__((packed)) tight { char tag; long long number; unsigned long long bits : 64; };
struct methods { combiner combine; const char *(*name)(void); };

extern int counter;
extern const short table[4];
extern struct methods methods;
pair scale(pair value, float by);
large grow(large value);
level flip(level value, _Bool really);
const char *greeting(size_t skip);
double add_all(const char *kinds, ...);
int apply(combiner function, int x, int y);
int difference(int x, int y);
void *same(void *pointer);

static inline int product(int x, int y) { return (int)((unsigned)x * (unsigned)y); }
static inline unsigned gcd(unsigned x, unsigned y) { return y ? gcd(y, x % y) : x; }
static inline int second(const int values[2]) { return *(values + 1) + values[0]; }
static inline int forwarded(int x, int y) { return difference(x, y); }
static inline word bits_of(double x) { union { double real; word bits; } u = {x}; return u.bits; }
static const unsigned short squares[] = {0, 1, 4, 9, 65535};
static const int limit = 40;

CASE(Variables) { counter = (int)a; counter ^= table[b & 3]; return counter + limit; }
CASE(Records) { pair p = scale((pair){a, b}, 0.1f); return bits_of(p.re) ^ bits_of(p.im) * 3; }
CASE(LargeRecords) { large x = {a, "hello"}, y; y = x = grow(x); return y.first + y.text[b % 7]; }
CASE(Enums) { return flip(a & 1 ? LOW : HIGH, b) * 5; }
CASE(Text) { return strlen(greeting(a & 3)) + "a\0\"'\\\xff"[b % 7] + L"w\x1234"[a & 1] + *__func__; }
CASE(Variadic) { return bits_of(add_all("ilp", (short)a, (long long)a, "x")); }
CASE(VariadicFloat) { return bits_of(add_all("idlp", (short)a, (float)b, (long long)a, "x")); }
CASE(Callbacks) { return apply(a & 1 ? product : difference, (short)a, (short)b); }
CASE(Pointers) { return methods.combine((short)a, (short)b) + (*methods.name)()[1]; }
CASE(Forwarding) { return forwarded((short)a, (short)b); }
CASE(Endless) { for (;; a >>= 1) if (a <= b) return a; }
CASE(Switches) {
    for (int i = 0; i < 3; i++)
        switch ((long long)a + i) {
        case -1: continue;
        case -9223372036854775807 - 1: b += 5;
        case 1: default: if (b & 1) break; b *= 3;
        case 0: switch (b) { case -1ULL: goto done; case 2: return 9; }
        }
done:
    switch ((unsigned char)a) { case 255: case 128: return b; default: return b + 1; case 0: return 7; }
}
#define MIX(n) case n: b = (b ^ b >> n) * 31 + (a >> n & 255);
CASE(LongFallThrough) {
    switch (a & 15) { case 15: return 1; MIX(12) MIX(11) MIX(10) MIX(9) MIX(8) MIX(7) MIX(6) MIX(5) MIX(4) MIX(3) MIX(2) MIX(1) }
    return b;
}
#undef MIX
CASE(Recursion) { return gcd(a, b); }
CASE(Arrays) { int m[2][2] = {(short)a, 2, 3, (short)b}; return second(m[a & 1]) + (&m[1][1] - *m); }
CASE(Tables) { return squares[a % 5] + 1[squares] + b; }
CASE(Packed) { struct tight t = {1, a, b}; t.number ^= 5; t.bits++; return t.number + t.bits; }
CASE(Lists) {
    struct node last = {NULL, (short)a}, first = {&last, (short)b};
    word sum = 0;
    for (struct node *each = same(&first); each; each = each->next)
        sum = sum * 7 + each->value + (each->next > (struct node *)0);
    int *value = &last.value;
    return sum + ((struct node *)((char *)value - offsetof(struct node, value)) == &last);
}
CASE(Memory) {
    char bytes[16];
    memset(bytes, (int)b, sizeof bytes);
    __builtin_memcpy(bytes + 3, &a, 4);
    memmove(&a, bytes + 1, sizeof a);
    return a;
}
CASE(Volatile) { volatile int *p = &counter; *p = (short)a; *p += (short)b; return *p; }
CASE(Floats) {
    float x = (float)a, y = (float)(long long)b;
    x /= y;
    return __builtin_isnan(x) + 2 * !!__builtin_isinf(x) + 4 * __builtin_isnormal(y) +
           bits_of(__builtin_fabs(-y)) + (word)(double)(a >> 1);
}
CASE(Choices) { return __builtin_choose_expr(sizeof a == 8, a, "no") + (__builtin_constant_p(b) && 0); }
CASE(Deep) { return a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b + a + b; }
CASE(AtomicBuiltins) {
    unsigned x = a, expected = b;
    __atomic_store_n(&x, __atomic_load_n(&x, __ATOMIC_ACQUIRE) + 1, __ATOMIC_RELEASE);
    word sum = __atomic_fetch_or(&x, b, __ATOMIC_RELAXED);
    sum = sum * 3 + __atomic_sub_fetch(&x, 5, __ATOMIC_SEQ_CST);
    sum = sum * 3 + __atomic_compare_exchange_n(&x, &expected, 9, 0, 5, 5);
    sum = sum * 3 + __sync_val_compare_and_swap(&x, expected, 11);
    sum = sum * 3 + __sync_add_and_fetch(&x, 2);
    __atomic_exchange(&x, &expected, &expected, __ATOMIC_SEQ_CST);
    __asm__ __volatile__("" ::: "memory");
    return sum * 3 + x + expected;
}
CASE(AtomicTypes) {
    _Atomic short x = (short)a;
    word sum = atomic_fetch_add(&x, 3);
    sum = sum * 3;
    x *= 3;
    sum = sum * 3 + (short)x++;
    sum = sum * 3 + atomic_exchange(&x, (short)b);
    return sum + x;
}
