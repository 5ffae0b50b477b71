/* What format-1.json was saved from. Neither file may change: they stand for users' stored models. */
#include <stddef.h>

#define GADGET_VERSION 2030
#define GADGET_ALL 0xffffffffffffffffULL
#define GADGET_WIDE (-((__int128)1 << 100))
#define GADGET_LETTER 'k'
#define GADGET_TENTH 0.1f
#define GADGET_INFINITE (-__builtin_inf())
/** The product's name. */
#define GADGET_NAME "gadget"
#define GADGET_BYTES "a\0\xff"
#define GADGET_UNITS u"hi"
#define GADGET_NOWHERE ((void *)-1)
#define GADGET_DEFAULT_MODE GADGET_FAST
#define GADGET_MAX(a, b) ((a) > (b) ? (a) : (b))
#define gadget_open gadget_open_v2
#define gadget_size size_t

typedef enum { GADGET_OK, GADGET_NOT_FOUND = -1 } gadget_status;
enum gadget_mode { GADGET_SLOW, /**< Careful. */ GADGET_FAST = 4 };
enum __attribute__((aligned(8))) gadget_aligned_mode { GADGET_ALIGNED };
enum { GADGET_LOOSE = 7 };

typedef struct gadget gadget;
typedef int gadget_lanes __attribute__((vector_size(16)));
typedef int gadget_loose_int __attribute__((aligned(1)));
typedef int(__attribute__((ms_abi)) * gadget_callback)(void *context);

struct gadget_extent { unsigned width, height; };
struct gadget_secret { long key; };
struct gadget_foreign { char tag; };

/**
 * Has one of everything.
 */
struct gadget_config {
    const char *volatile name;
    unsigned level : 3, : 0;
    int slope : 5;
    union { float ratio; unsigned char raw[4]; };
    struct gadget_extent extent;
    struct gadget_secret secret;
    double _Complex phase;
    _Atomic int count;
    gadget_lanes lanes;
    enum gadget_aligned_mode mode;
    _Bool on __attribute__((deprecated));
    short rest[];
};

const char *gadget_message(gadget_status status);
__attribute__((warn_unused_result)) gadget_status gadget_open_v2(gadget **out, int keys[3]);
__attribute__((deprecated("use gadget_open"))) int gadget_log(const char *format, ...);
__attribute__((noreturn)) void gadget_abort(struct gadget_foreign *reason);

extern const int gadget_limit __asm__("gadget_limit_v2");
extern _Thread_local int gadget_errno;
static const int *const GADGET_LIMIT_ADDRESS = &gadget_limit;
static const struct gadget_extent GADGET_ROW = {.width = 9};
