// Implements features_c23.h without including it, so that an older clang can compile this.
_BitInt(20) precise_negate(_BitInt(20) x) { return -x; }
int no_arguments(void) { return 1; }
