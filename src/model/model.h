// What a set of headers declares, as plain data for one target. It holds no libclang handles, and
// nothing about any output language.
#pragma once

#include "base/diag.h"
#include "base/regex.h"
#include "model/origin.h"
#include "model/target.h"
#include "model/value.h"

typedef enum {
    DECL_RECORD,
    DECL_ENUM,
    DECL_TYPEDEF,
    DECL_FUNCTION,
    DECL_VARIABLE,
    DECL_CONSTANT,
    DECL_MACRO, // one that is not a value; the others take the kind of what they expand to
} DeclKind;

typedef struct {
    const char *comment;    // as written, with its delimiters; NULL if there is none
    const char *deprecated; // the message, which may be empty; NULL if it is not deprecated
} Notes;

typedef struct {
    const char *name; // NULL for an anonymous member or an unnamed bit-field
    const Type *type;
    uint64_t bit_offset;
    unsigned bit_width;
    bool is_bitfield;
    Notes notes;
} Field;

typedef struct {
    LIST(Field *) fields;
    uint64_t size, align;
    bool is_union, is_complete;
    const Value *default_value; // from the profile; NULL for all zeros
} Record;

typedef struct {
    const char *name;
    Integer value;
    Notes notes;
} Enumerator;

// How a macro's number is written, which decides its type where bindgen's rule applies.
typedef enum {
    FORM_TYPED,     // with a cast or sizeof, or not a macro's number at all
    FORM_NUMBER,    // literals, enumerators and operators
    FORM_CHARACTER, // one character literal
} ConstantForm;

typedef struct {
    const Value *value;
    ConstantForm form;
    const char *enumerator; // the one that the macro is another name for, or NULL
} Constant;

typedef struct {
    const char *symbol;    // as dlsym takes it; NULL for what is static or inline
    bool is_verbatim;      // the symbol lacks the underscore that the target puts before C names
    bool is_extern_inline; // inline but not static, so that a library may export it after all
    bool is_thread_local;
    bool must_use_result;
    unsigned library; // its position in Origin.libraries
} Linkage;

typedef enum {
    SELECTION_UNMATCHED, // no pattern allows it, and nothing that is allowed needs it
    SELECTION_BLOCKED,
    SELECTION_SELECTED,
} SelectionState;

// Why a declaration is in or out. Warnings and `explain` read the same marks.
typedef struct {
    SelectionState state;
    const Pattern *rule;   // that allowed or blocked it, if one did
    const Decl *needed_by; // what pulled it in, if no rule did
    const Pattern *opaque_by;
    // Other bindings define this type, and these take it from their module. NULL if not.
    const char *imported_from;
} Selection;

struct Decl {
    DeclKind kind;
    bool is_macro;
    size_t index;         // in Model.decls; passes keep their results in arrays by it
    const char *name;     // NULL for a record or enum with no tag
    const char *cpp_name; // such as "ns::vector<int>", where `name` is that made flat
    Location loc;
    const char *standard_header; // such as "stdio.h", if including that declares it
    Notes notes;
    const char *function_like; // such a macro's text after its name: "(a, b) a + b"
    const Decl *alias_of;      // the function, variable or type that a macro renames
    const char *problem; // why no language can bind it (a tag: in full), as a clause with "it"

    // Records and enums.
    const Decl *parent;   // the record that it is defined in
    const Decl *named_by; // the typedef that names it, if it has no tag
    unsigned ordinal;     // counts those with no name at all, from 1 within their parent

    // Of a typedef, function, variable or constant; the integer type of an enum, if complete.
    const Type *type;
    union {
        Record record;
        LIST(Enumerator *) enumerators;
        uint64_t typedef_align; // an attribute can make it differ from that of `type`
        Linkage linkage;
        Constant constant;
    };
    Selection selection;
};

typedef LIST(Decl *) Decls;

typedef struct {
    Target target;
    Origin origin;
    bool is_cpp;
    Decls decls; // in the order of the headers, with macros first
} Model;

static inline bool decl_is_tag(const Decl *decl)
{
    return decl->kind == DECL_RECORD || decl->kind == DECL_ENUM;
}

static inline bool decl_is_type(const Decl *decl)
{
    return decl_is_tag(decl) || decl->kind == DECL_TYPEDEF;
}

static inline bool decl_is_selected(const Decl *decl)
{
    return decl->selection.state == SELECTION_SELECTED;
}

// Its own name, or that of the typedef that names it. NULL if it has neither.
const char *decl_c_name(const Decl *decl);
// "struct", "union" or "enum" for a tag; otherwise "typedef", "function", "macro" and so on.
const char *decl_kind_name(const Decl *decl);
// A name for messages: "struct point", "size_t", "an unnamed union in 'struct packet'".
const char *decl_describe(Arena *arena, const Decl *decl);
// A record or enum that is declared but never defined.
bool decl_is_incomplete(const Decl *decl);

// The tag that a typedef only repeats: `typedef struct x x` or `typedef struct {...} x`.
const Decl *typedef_repeated_tag(const Decl *decl);

// The typedefs of <stdint.h> and <stddef.h> that languages have their own names for.
typedef enum { STANDARD_NONE, STANDARD_EXACT_WIDTH, STANDARD_POINTER_WIDTH } StandardInteger;
StandardInteger typedef_standard_integer(const Decl *decl, const Target *target);

// Calls `visit` for each declaration that this one names directly.
void decl_visit_needs(const Decl *decl, DeclVisitor *visit, void *context);
