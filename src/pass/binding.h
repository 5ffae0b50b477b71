// What the passes decide about one declaration, for one language.
#pragma once

#include "model/model.h"

// Layouts

typedef enum {
    SLOT_FIELD,
    SLOT_BITS,    // bytes that hold a run of bit-fields
    SLOT_PADDING, // also all of an opaque type
    SLOT_ALIGNER, // takes no room, and has the record's alignment
} SlotKind;

// One member of the language's record.
typedef struct {
    SlotKind kind;
    const char *name;
    uint64_t offset, size;
    size_t first_field, field_count;
    bool is_unaligned; // a field that must be wrapped, to lose its type's alignment
    bool is_float;     // padding made of floats, which keeps a record in floating-point registers
} Slot;

// Members that the language lays out by its own rules, and that end up where C has them.
typedef struct {
    LIST(Slot *) slots;
    uint64_t size, align;
    bool is_union, is_opaque;
    bool is_packed;          // no member is aligned to more than `align`
    bool is_aligned;         // `align` is more than any member's, and must be declared
    bool holds_aligned_type; // it, or something in it, has a declared alignment
    bool has_accessors;      // it is bytes, but the language gives access to its members
} Layout;

typedef enum {
    TYPEDEF_ALIAS,
    TYPEDEF_OF_OWN_TAG,  // the tag's definition serves for both
    TYPEDEF_STANDARD,    // the language has its own name for it
    TYPEDEF_REALIGNED,   // a record with one member, because its alignment is not its type's
    TYPEDEF_SEE_THROUGH, // cannot be declared, so its type is spelled in its place
    TYPEDEF_OPAQUE,
} TypedefForm;

// A type's alignment in the language, which may be less than in C.
typedef struct {
    uint64_t align; // 0 until the type is laid out
    bool holds_aligned_type;
} Shape;

// Functions and variables

typedef enum {
    VIA_SYMBOL,  // the library exports it
    VIA_WRAPPER, // it is static or inline, and a generated C function calls it
    VIA_HEADER,  // a standard header that the bindings include declares it
    VIA_BODY,    // it is an inline function or a macro, and the bindings hold its translation
} Via;

// What a call does if its library or its symbol cannot be found.
typedef enum {
    MISSING_FAILS,           // it panics, raises or aborts
    MISSING_RETURNS_STATUS,  // it returns `not_found`
    MISSING_RETURNS_MESSAGE, // `const char *f(status)` returns the loader's message
    MISSING_STORES_MESSAGE,  // `status f(status, const char **)` stores it, and returns `not_found`
} WhenMissing;

// How a function or a variable is reached.
typedef struct {
    const Decl *decl;
    Via via;
    const char *symbol; // NULL for a static function of a standard header
    // See Linkage for these four. A version has only letters, digits and "_-./".
    const char *version;
    bool is_verbatim, is_weak, is_dllimport;
    bool is_looked_up; // at run time, rather than by the linker
    size_t library;    // its position in Loading.libraries
    WhenMissing when_missing;
    const Integer *not_found; // NULL unless `when_missing` returns it
    const Body *body;         // only with VIA_BODY
} Callee;

// Each kind of declaration

typedef struct {
    const char **field_names;   // by position; NULL for a bit-field with no name
    const Value *default_value; // NULL for all zeros
    Problem default_problem;    // why that cannot be written, so that the record has no default
    bool is_anonymous_member;   // it has no name, and its fields belong to its parent
} RecordBinding;

typedef struct {
    // The constants beside the enum, by position. NULL for one that is not declared there.
    const char **enumerator_names;
    bool is_distinct; // it is a type of its own, not just another name for an integer
} EnumBinding;

typedef struct {
    TypedefForm form;
    const Type *stands_for; // see plan_look_through()
    bool is_integer_handle; // see handles.h
} AliasBinding;

typedef struct {
    const char *name;
    Problem skipped;    // why it is left out, if it is
    bool is_kept;       // it is a macro that the bindings define as the header did
    bool is_translated; // a function with no symbol is reached by its body, not by a wrapper

    // These four are for types.
    const Layout *layout; // of a complete record, or a typedef that is realigned or opaque
    Shape shape;
    bool is_placeholder;   // a tag that is declared opaque, though it is skipped or not selected
    bool has_unknown_size; // see plan_has_unknown_size()

    union {
        RecordBinding record;
        EnumBinding enumeration;
        AliasBinding alias;
        Callee callee;             // of a function or a variable
        const Type *constant_type; // NULL for a string, or a number that is typed by its value
    };
} Binding;
