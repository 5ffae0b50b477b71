// Has the user's compiler and linker check a model, and collects what they find.
#pragma once

#include "base/text.h"
#include "model/model.h"
#include "verify/checks.h"
#include "verify/compiler.h"

// claims.c: writes values as conditions in C.
// A bit-field's value as a `type`. gcc cannot always decide a comparison with the field itself.
const char *claim_copy(Arena *arena, const char *type, const char *bitfield);

typedef struct {
    const char *record, *name;
    bool is_big_endian;
} BitField;

typedef struct {
    uint64_t offset, width;
} BitRange;

// What C++ reads from the field of an object in which only `range` is set, or all but that.
const char *claim_read_bits(Arena *arena, const BitField *field, BitRange range, bool is_inverted);

// True if `object` has this value. Of a large aggregate it asks only about the first scalars.
const char *claim_value(Arena *arena, const char *object, const Value *value, const Type *type);

// translations.c: true if the function gives what its translation does, on boundary values. NULL if
// the translation cannot be run here.
const char *claim_translation(Arena *arena, const Decl *function, const char *name, bool is_cpp);

// probe.c: has a compiler answer the checks.
// `preamble` includes the headers. Reports a compiler that cannot read them, or is for another
// target.
bool probe_answer(const Compiler *compiler, const char *preamble, const Questions *questions,
                  const Target *target);

// relocations.c: a pointer in an object file, and the symbol that the linker will fill it from.
typedef struct {
    uint64_t offset;                     // in the file
    const char *symbol;                  // as the linker sees it, with any @VERSION
    bool is_defined, is_static, is_weak; // known only for ELF
} Relocation;

typedef LIST(Relocation) Relocations;

Relocations relocations_read(Buf *file, const Target *target);
// NULL if there is none at that offset.
const Relocation *relocations_at(Relocations relocations, uint64_t offset);

// exports.c: asks the linker which symbols the libraries export. Nothing is loaded, so it needs no
// driver. Finds which of the functions and variables do not link to `libraries`, which are the
// linker's arguments. Reports a link that fails for another reason.
bool exports_find_missing(const Compiler *compiler, const Target *target, Strings libraries,
                          Decls symbols, Decls *missing);
// The declaration's symbol as the linker sees it, with any @VERSION.
const char *linker_name(Arena *arena, const Target *target, const Decl *decl);

// findings.c: sorts a compiler's answers by how much they matter, and writes them for the user.
typedef struct {
    Arena *arena;
    size_t agreed;
    Strings mismatches, macros, unchecked, unexported;
} Findings;

void findings_add_answers(Findings *findings, const Questions *questions);
void findings_add_unexported(Findings *findings, Decls missing);
// Writes a section for each kind that was found.
void findings_write(Buf *out, const Findings *findings);
