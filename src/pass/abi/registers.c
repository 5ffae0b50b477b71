#include "pass/abi/registers.h"

Abi abi_of(const Target *target, Convention convention)
{
    if (target_is(target, "x86_64")) {
        bool is_windows = convention == CONVENTION_C && target->os == OS_WINDOWS;
        return is_windows || convention == CONVENTION_WIN64 ? ABI_WIN64 : ABI_SYSV;
    }
    if (target_is(target, "aarch64"))
        return ABI_AARCH64;
    bool is_plain_i386 = target_is(target, "i386") && convention == CONVENTION_C;
    return is_plain_i386 && target->os == OS_LINUX ? ABI_I386_LINUX : ABI_OTHER;
}

bool has_leaf(Leaves leaves, LeafKind kind)
{
    FOR_EACH (leaf, leaves)
        if (leaf.kind == kind)
            return true;
    return false;
}

unsigned sysv_classes(Leaves leaves, bool counts_disputed)
{
    unsigned classes = 0;
    FOR_EACH (leaf, leaves) {
        if (leaf.is_disputed && !counts_disputed)
            continue;
        if (leaf.kind == LEAF_MISALIGNED || leaf.kind == LEAF_FLEXIBLE)
            return CLASSES_IN_MEMORY;
        unsigned class = leaf.kind == LEAF_FLOAT ? CLASS_FLOAT : CLASS_INTEGER;
        for (uint64_t word = 0; leaf.size && word < 2; word++)
            if (leaf.offset < (word + 1) * 8 && leaf.offset + leaf.size > word * 8)
                classes |= class << word * CLASS_BITS;
    }
    return classes;
}

bool is_homogeneous(Leaves leaves, uint64_t size, bool counts_disputed)
{
    uint64_t unit = 0, filled = 0;
    FOR_EACH (leaf, leaves) {
        if (leaf.kind == LEAF_MISALIGNED || (leaf.is_disputed && !counts_disputed))
            continue;
        bool is_float = leaf.kind == LEAF_FLOAT || leaf.kind == LEAF_EXOTIC;
        if (!is_float || (unit && leaf.size != unit) || size > 4 * leaf.size)
            return false;
        unit = leaf.size;
        filled |= 1U << leaf.offset / unit;
    }
    return unit && size % unit == 0 && filled == (1U << size / unit) - 1;
}
