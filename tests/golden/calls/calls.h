typedef struct {
    float x, y;
} pair;

typedef union {
    long whole;
    double real;
} number;

struct large {
    long words[4];
};

typedef int (*visitor)(void *context, const char *text, unsigned long length);

pair pair_add(pair a, pair b);
number number_negate(number value);
struct large large_copy(struct large value, _Bool is_deep);
int walk(visitor visit, void *context, const unsigned char *bytes) __attribute__((warn_unused_result));
int print(const char *format, ...);
long double precise(long double value);
void stop(int status) __attribute__((noreturn));
int relabelled(int type) __asm__("relabelled_v3");

int open_v2(const char *path);
#define open open_v2

static inline int twice(int value)
{
    return 2 * value;
}

extern int counter;
extern const char *const names[];
extern _Thread_local int last_error;
