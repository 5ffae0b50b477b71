// The Go emitter writes one file on purego, laid out exactly as gofmt would.
#pragma once

#include "base/text.h"
#include "pass/doc/docs.h"
#include "pass/lower.h"

// A member that has methods, because a struct field cannot be where C has it.
typedef struct {
    const Field *field;
    const char *getter, *setter;
    uint64_t bit_offset;
} Accessor;

typedef LIST(Accessor) Accessors;

typedef struct {
    Arena *arena;
    const Plan *plan;
    Doc doc;
    Buf *out;
    Map made_up;          // the names that the emitter adds to the package
    Map renamed_helpers;  // from the name in support/ to the one in this package
    Accessors *accessors; // by Decl.index; see go_accessors()
    Map constructors;     // by Decl
    // The function types that purego cannot be given as they are.
    Map is_adapted;
    LIST(const Signature *) adapted;
    unsigned generic_depth; // how many FuncPtr[...] the type being spelled is in
} Emitter;

// go.c

// A name for the package's scope that nothing else has.
const char *go_claim(Emitter *e, const char *preferred);
// What an exported name of support/ is called here.
const char *go_helper(const Emitter *e, const char *name);

// types.c

// Looks through typedefs that are aliases, and through atomics.
const Type *go_underlying(const Emitter *e, const Type *type);
// Whether Go takes the type for a pointer. Handles and function pointers are integers.
bool go_is_pointer(const Emitter *e, const Type *type);
const char *go_type(Emitter *e, const Type *type);
// Spells a type that is in an array or behind a pointer, where char is text and becomes byte.
const char *go_element_type(Emitter *e, const Type *type);
// Spells a signature as `(a int32, b *byte) bool`. `names` may be NULL.
const char *go_signature(Emitter *e, const Signature *signature, const char **names);

// docs.c

// Returns whether there was anything to write.
bool go_doc(Emitter *e, const char *comment, const char *deprecated, const char *indent);
// Starts a declaration of the package: a blank line, and then its documentation.
bool go_start(Emitter *e, const Decl *decl);

// records.c

const Accessors *go_accessors(Emitter *e, const Decl *record);
// The field's name in a composite literal, or NULL if it has only methods.
const char *go_field_name(Emitter *e, const Decl *record, size_t field);
// The name of the function that allocates the type aligned and with its default, or NULL.
const char *go_constructor(Emitter *e, const Decl *decl);
void go_record(Emitter *e, const Decl *decl);
void go_typedef(Emitter *e, const Decl *decl);

// values.c

void go_quote(Buf *out, const char *text);
void go_value(Emitter *e, const Value *value, const Type *type);
void go_constant(Emitter *e, const Decl *decl);
void go_enum(Emitter *e, const Decl *decl);

// calls.c

// Whether a function pointer of this type needs the adapters that go_adapters() writes.
bool go_needs_adapter(const Emitter *e, const Signature *signature);
// The names of a function's parameters, which hide nothing that its body needs.
const char **go_param_names(const Emitter *e, const Signature *signature);
// The statements that call `symbol`, an expression for a cSymbol, and return its result.
void go_call(Emitter *e, const Signature *signature, const char **names, const char *symbol,
             const char *indent);
void go_adapters(Emitter *e);

// loader.c

void go_symbols(Emitter *e);
void go_tables(Emitter *e);
