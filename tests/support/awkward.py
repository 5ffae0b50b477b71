"""Headers that are awkward to bind in any language but C."""

from support.tools import ROOT, run, write

AWKWARD = [ROOT / "tests/support/awkward.h", "--opaque-type=opq.*", "--blocklist-type=blk.*"]

# A record that gcc and clang lay out differently, and each way to reach it.
UNKNOWN_SIZE = """
    enum __attribute__((aligned(8))) wide { WIDE };
    typedef struct it { char c; enum wide x; int last; } it, it_t, pair[2], *handle;
    typedef struct { it all[2]; } outer;
    struct holder { const outer *o; it_t (*rows)[3]; pair *p; int (*by_value)(it); };
    extern it_t one;
    handle make(int);
    int second(const pair);
    static inline int twice(const it_t *p) { return 2 * second(p); }
"""
UNKNOWN_SIZE_LIBRARY = """
    handle make(int n) { static pair two; two[1].last = n; return two; }
    int second(const pair two) { return two[1].last; }
"""

# Bit-fields of types that are not bound as numbers. C sets them, and then checks a copy of each.
ODD_BITS = """
    typedef long opq_l;
    enum opq_e : opq_l { MINUS = -2 };
    struct odd { opq_l hidden : 3; enum opq_e choice : 2; _BitInt(7) small : 5;
                 unsigned _BitInt(70) big : 66; };
    struct odd *filled(void);
    int is_filled(struct odd *);
"""


def build_odd_bits():
    source = """
        #include "input.h"
        struct odd odd = {-3, MINUS, -7, (unsigned __int128)3 << 64 | 0x1234};
        struct odd *filled(void) { return &odd; }
        int is_filled(struct odd *o) { return o->hidden == odd.hidden && o->choice == odd.choice
                                           && o->small == odd.small && o->big == odd.big; }
    """
    write("input.h", ODD_BITS)
    run("clang", "-shared", "-fPIC", "-xc", "-", "-o", "libsubject.so", input=source)
    return ["input.h", "--opaque-type=opq.*", "--library", "./libsubject.so"]
