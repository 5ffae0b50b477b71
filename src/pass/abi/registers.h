// What each platform's calling convention makes of the scalars in a record.
#pragma once

#include "pass/abi/leaves.h"

// No platform passes a larger record in floating-point or vector registers.
enum { LARGEST_IN_REGISTERS = 128 };

typedef enum { ABI_SYSV, ABI_WIN64, ABI_AARCH64, ABI_I386_LINUX, ABI_OTHER } Abi;

Abi abi_of(const Target *target, Convention convention);

bool has_leaf(Leaves leaves, LeafKind kind);

// System V gives each of a small record's two words a class. These are bits, and integer wins.
enum { CLASS_FLOAT = 1, CLASS_INTEGER = 3, CLASS_BITS = 2, CLASSES_IN_MEMORY = 0xff };

unsigned sysv_classes(Leaves leaves, bool counts_disputed);

// Whether the record is up to four floats of one type and nothing else.
bool is_homogeneous(Leaves leaves, uint64_t size, bool counts_disputed);
