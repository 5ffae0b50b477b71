// Macros to give prototypes to. The comment before each is a seed.
struct node {
    struct node *next;
    unsigned bits : 3;
};
typedef enum { OFF, ON } mode;
int send(const char *format, ...);

// seed: unsigned long BIT(int position)
#define BIT(i) (1 << (i))
// seed: struct node *NEXT(const struct node nodes[2])
#define NEXT(p) ((p)->next)
// seed: void SET(volatile mode *place, _Bool value)
#define SET(p, x) (*(p) = (x))
// seed: float CALL(double (*function)(short), long long)
#define CALL(f, x) f(x)
// seed: int SEND(const char *, char, struct node)
#define SEND(format, ...) send(format, __VA_ARGS__)
// seed: int STATE(void)
#define STATE send("")
