// The platform that bindings are for.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef enum { OS_LINUX, OS_WINDOWS, OS_MACOS, OS_OTHER } TargetOs;

// As profiles write them. Ends with NULL.
extern const char *const target_os_names[];

typedef struct {
    const char *given;  // as the user wrote it, which may say more than clang's triple can
    const char *triple; // as clang writes it
    const char *arch;   // one name for each family: x86_64, i386, aarch64, arm, riscv64, ...
    TargetOs os;
    bool is_msvc;
    // The parse fills these in.
    unsigned pointer_size;
    bool is_big_endian;
} Target;

// Takes Rust's triples as well as clang's.
Target target_from_triple(Arena *arena, const char *triple);
Target target_host(Arena *arena);

bool target_is(const Target *target, const char *arch);
// Whether gcc builds libraries for it, as well as clang.
bool target_has_gcc(const Target *target);
// Debian's name for the target's library folders, such as x86_64-linux-gnu.
const char *target_multiarch(Arena *arena, const Target *target);
bool target_uses_elf(const Target *target);
// Whether the linker's name for a C symbol starts with an extra underscore.
bool target_prefixes_symbols(const Target *target);
// The family that an ELF file's machine number stands for, or NULL if it is not one that we know.
const char *target_arch_of_elf(unsigned machine, bool is_64_bit, bool is_big_endian);
// Whether it is one that we know the machine number of.
bool target_has_elf_machine(const Target *target);
// Whether plain char is signed when no flag says otherwise.
bool target_has_signed_char(const Target *target);

// triple.c

const char *triple_for_clang(Arena *arena, const char *triple);
// Whether a model for one may be used for the other.
bool targets_agree(const Target *a, const Target *b);
// Whether they also name the same system, so that a merge takes them for one target.
bool targets_are_one(const Target *a, const Target *b);
// Without the compiler's version that clang adds to a triple for MSVC.
const char *target_plain_triple(Arena *arena, const Target *target);
// Whether it has no operating system, or one that is linked into the program.
bool target_is_bare_metal(const Target *target);
// What makes clang follow the target's usual C compiler, separated by spaces.
const char *target_implied_flags(const Target *target, bool is_cpp);
