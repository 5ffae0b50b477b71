/* Legal C that is awkward to spell in other languages. The tests make opq* opaque and block blk*.
 */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <wchar.h>
typedef void nothing;
nothing ret_nothing(nothing *p);
extern const void some_symbol;
enum fwd;
enum fwd *pf(enum fwd *);
struct inc;
extern struct inc inc_var;
typedef struct inc inc_t;
typedef inc_t *inc_p;
inc_p *pp(inc_t *);
typedef int fn_t(int);
fn_t *gf(fn_t **);
extern fn_t *fvar;
typedef fn_t *fp_al __attribute__((aligned(16)));
enum __attribute__((mode(TI))) huge { HA = 1 };
enum huge hh(enum huge);
struct hb {
    enum huge e : 3;
    __int128 w : 100;
    unsigned __int128 u : 128;
    _Bool b : 1;
    char c : 3;
};
enum bb : _Bool { NO, YES };
enum bb bbf(enum bb);
struct bbs {
    enum bb x : 1;
    enum bb y;
};
#define BBC ((enum bb)1)
struct at {
    _Atomic int a;
    _Atomic(struct { char c[3]; }) s;
    _Atomic(void *) p;
    _Atomic float f;
    _Atomic _Bool b;
};
typedef _Atomic int aint;
aint af(aint);
typedef _Complex int cint;
cint cf(cint);
struct cx {
    _Complex long double z;
    _Complex float f[2];
    _Float16 h;
    __float128 q;
};
typedef float v3 __attribute__((ext_vector_type(3)));
struct vv {
    v3 v;
    char c;
};
typedef char cvec __attribute__((vector_size(8)));
static const char *const NAMES[] = {"a", 0, "b"};
static const char TAB[2][4] = {"ab", "cde"};
static const unsigned char UB[] = "\xff\x01";
static const signed char SB[] = {-1, 2};
static const char CB[] = {-1, 2};
static const wchar_t *const WP = L"wide";
static const void *const VP = "x";
static const unsigned char *const UP = (const unsigned char *)"x";
static const struct {
    wchar_t w[4];
    const wchar_t *p;
    char n[3];
    signed char sc[3];
    double d;
    float f;
    __int128 big;
    _Bool b;
    enum bb e;
    union {
        int i;
        float g;
    };
    struct inc *h;
    fn_t *fn;
    unsigned bits : 3;
} REC = {L"ab", L"c",        "xyz",           "\xff",     -0.0, __builtin_inff(), -5, 1,
         YES,   {.g = 1.5f}, (struct inc *)1, (fn_t *)-1, 5};
#define BIG ((__int128)1 << 100)
#define NULLP ((struct at *)0)
#define FSENT ((fn_t *)1)
#define SZ ((size_t)3)
#define ADDR (&some_int)
extern int some_int;
extern int unsized[];
extern char text[];
extern struct at ats[];
typedef int unsized_t[];
unsized_t *up(void);
struct empty {
};
struct empty ef(struct empty);
typedef struct empty (*ecb)(struct empty, int);
struct rec {
    struct rec (*f)(struct rec);
    struct rec *next;
    union {
        struct {
            int a : 3;
            long b;
        };
        struct {
            char c[];
        };
    };
};
int vl(va_list);
int kw(int func, int type, int len, int string, int unsafe, int keep, int function, int w0, int r,
       int self, int _, int int32, int Rec, int rec, int __x);
typedef double (*dcb)(int function, int w0, int p0, float keep, struct empty cTarget);
struct str_ {
    int String;
    int setA;
    int a : 1;
    int Err;
    int at0;
    int anon1;
    union {
        int q;
    };
    int __init__;
    int _fields_;
    int value;
    int __dunder;
    int mro;
};
enum names { value, name, mro, String, init, main };
struct opq {
    double a, b;
};
typedef long opq_l;
typedef int opq_arr[4];
typedef struct opq opq_t;
typedef char opq_c;
typedef void *opq_p;
typedef float opq_f;
struct opq of(struct opq, opq_l, opq_t, opq_p, opq_f, opq_arr);
opq_c oc(opq_c);
struct hasopq {
    opq_l l;
    opq_arr a;
    opq_c c;
    opq_l bits : 3;
};
enum over_opq : opq_l { OVER_OPQ };
enum : opq_l { WIDE_OPQ = 1L << 40 };
enum opq_e : opq_l { HIDDEN_OPQ };
struct opq_bits {
    enum over_opq a : 2;
    enum opq_e b : 2;
};
int (*hook(void *FuncPtr, int FuncPtr_))(int);
struct __attribute__((packed)) in_memory {
    char c;
    long l[5];
};
struct in_memory locals(struct in_memory room, int aligned, int __room, int __aligned);
static const size_t SIZES[] = {1, (size_t)-1};
typedef int System, global, var;
struct unmanaged {
    int two[2];
};
struct blk {
    int x;
};
typedef struct {
    int y;
} blk_t;
enum blk_e { BE };
typedef struct blk_inc *blk_p;
struct useblk {
    struct blk b;
    blk_t t;
    enum blk_e e;
    blk_p p;
    enum blk_e bits : 2;
};
blk_t bf(struct blk);
#define OPC ((opq_l)3)
#define BLC ((enum blk_e)0)
#define BLP ((blk_p)0)
struct __attribute__((packed)) pk {
    char c;
    struct inc *h;
    int *p;
    struct {
        int z;
    };
    struct opq o[2];
    fn_t *f;
    char s[3];
};
__attribute__((noreturn)) int nr(void);
int ünï(int é);
struct ü {
    int é, ab, 漢;
};
