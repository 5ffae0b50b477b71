"""Headers that are awkward to bind in any language but C."""

from support.tools import ROOT, run, write

AWKWARD = [ROOT / "tests/support/awkward.h", "--opaque-type=opq.*", "--blocklist-type=blk.*"]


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
