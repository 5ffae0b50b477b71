// What a set of headers declares, as plain data for one target. It holds no libclang handles, and
// nothing about any output language.
//
// Code that treats every kind of declaration uses a switch with no default, so that the compiler
// points at it when a kind is added.
#pragma once

#include "base/diag.h"
#include "base/regex.h"
#include "model/body.h"
#include "model/classes.h"
#include "model/origin.h"
#include "model/problem.h"
#include "model/target.h"
#include "model/value.h"

typedef enum {
    DECL_RECORD,
    DECL_ENUM,
    DECL_TYPEDEF,
    DECL_FUNCTION,
    DECL_VARIABLE,
    DECL_CONSTANT,
    DECL_MACRO, // a macro for a value, a type or a name takes that kind instead
} DeclKind;

typedef struct {
    const char *comment;    // as written, with its delimiters; NULL if there is none
    const char *deprecated; // the message, which may be empty; NULL if it is not deprecated
} Notes;

struct Field {
    const char *name; // NULL for an anonymous member or an unnamed bit-field
    const Type *type;
    uint64_t bit_offset;
    unsigned bit_width;
    bool is_bitfield;
    Protection protection;
    bool is_implicit; // a language's own copy of the model added it, for a base or a vtable
    Notes notes;
};

typedef struct {
    Fields fields;
    uint64_t size, align;
    bool is_union, is_complete;
    bool is_transparent;        // C lets a caller pass any of its members in its place
    const Value *default_value; // from the profile; NULL for all zeros
    bool has_partial_default;   // the members that it leaves at zero take their own defaults
    Class cpp;
} Record;

typedef struct {
    const char *name;
    const char *own_name; // as in Decl
    Integer value;
    Notes notes;
} Enumerator;

typedef struct {
    LIST(Enumerator *) enumerators;
} Enum;

typedef struct {
    uint64_t align;     // an attribute can make it differ from that of the type that is named
    bool holds_numbers; // it is a `void *`, and a macro casts a number to it
} Alias;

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
    // A macro that holds only literals, arithmetic and the names of earlier such macros.
    bool is_arithmetic;
} Constant;

// Where a function or a variable is found in a library.
typedef struct {
    const char *symbol;  // as dlsym takes it; NULL for what is static or inline
    const char *version; // the ELF symbol version that the header pins; NULL for the default one
    bool is_verbatim;    // the symbol lacks the underscore that the target puts before C names
    bool is_weak;        // a program runs without it, and then its address is null
    bool is_dllimport;   // the header says that it is in a DLL
    unsigned library;    // its position in Origin.libraries
} Linkage;

// `#define MAX(a, b) a > b ? a : b` has the parameters "a" and "b", and the text "a > b ? a : b".
typedef struct {
    bool is_function_like;
    Strings params;   // the last one may be "..." or "name..."
    const char *text; // on one line, without comments; NULL if the model was saved without it
} MacroText;

typedef struct {
    Linkage linkage;
    bool is_extern_inline; // it is inline but not static, so a library may export it after all
    bool must_use_result;
    bool is_hidden; // a macro has its name, and does something else
    // One with no symbol may have a body, or a reason why it has none.
    const Body *body;
    Problem untranslated;
    MacroText macro; // if it is a macro, other than one that renames a function
    // Only in a language's own copy of the model: the type has become variadic, and a wrapper
    // passes the rest as a va_list in this position, counted from 1.
    unsigned va_list_position;
    Method method;
} Function;

typedef struct {
    Linkage linkage;
    bool is_thread_local;
    // The number or string that it starts with, if it is static or in a header that the user named.
    const Value *initial_value;
} Variable;

typedef enum { SCOPE_NAMESPACE, SCOPE_INLINE_NAMESPACE, SCOPE_RECORD } ScopeKind;

// A C++ namespace or record that a declaration is a member of.
typedef struct {
    ScopeKind kind;
    const char *name; // NULL if it has none
} Scope;

typedef LIST(Scope) Scopes;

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
    size_t index; // in Model.decls; passes keep their results in arrays by it

    // An identifier, or NULL for a record or enum with no tag. Patterns match this. In C++ it is
    // made from the next two: `geo::box<long *>` is named `geo_box_long_ptr`.
    const char *name;
    const char *own_name; // as the header wrote it, such as "box<long *>"; NULL if that is `name`
    Scopes scopes;        // from the outside in
    const Decl *owner;    // the class of a member that is not a tag
    Protection protection;
    Generic generic;
    // The headers only use it, as they do an instance of a template, so it is bound only if needed.
    bool is_implied;

    Location loc;
    const char *standard_header; // such as "stdio.h", if including that declares it
    // A header of the system that declares it too, though the headers reach it in another way.
    const char *system_header;
    bool is_librarys_too; // the user named that header, or the library's own declare this again
    Notes notes;
    const Decl *alias_of; // the function, variable or type that a macro renames
    // Set if no language can bind this. A record with a problem can still be pointed to.
    Problem problem;

    // These three are for records and enums.
    const Decl *parent;   // the record that it is defined in
    const Decl *named_by; // the typedef that names it, if it has no tag
    unsigned ordinal;     // counts those with no name at all, from 1 within their parent

    // Of a typedef, function, variable or constant; the integer type of an enum, if complete.
    const Type *type;
    union {
        Record record;
        Enum enumeration;
        Alias alias;
        Function function;
        Variable variable;
        Constant constant;
        MacroText macro;
    };
    Selection selection;
};

typedef LIST(Decl *) Decls;

typedef enum { SETUP_DEFINE, SETUP_INCLUDE, SETUP_UNDEFINE } SetupKind;

// One of the directives by which the headers set up those of the system.
typedef struct {
    SetupKind kind;
    const char *name;  // of a macro such as _FILE_OFFSET_BITS, or of a header
    const char *value; // one word; NULL if there is none
} SetupStep;

typedef struct Api Api; // see api.h

typedef struct Model Model;
struct Model {
    Target target;
    LIST(SetupStep) setup; // in order
    Origin origin;
    bool is_cpp;
    bool describes_classes; // it has what classes.h lists, which one that 0.1.0 saved does not
    Decls decls;            // in the order of the headers, with macros first
    // Only if it was united from several targets: itself on each, with that one's libraries.
    LIST(const Model *) platforms;
    const Api *api; // with --shim, the C++ that these functions stand for; otherwise NULL
};

// The groups that C and the filters sort declarations into.
typedef enum { FAMILY_TAG, FAMILY_TYPEDEF, FAMILY_FUNCTION, FAMILY_VALUE } DeclFamily;

static inline DeclFamily decl_family(const Decl *decl)
{
    switch (decl->kind) {
    case DECL_RECORD:
    case DECL_ENUM:
        return FAMILY_TAG;
    case DECL_TYPEDEF:
        return FAMILY_TYPEDEF;
    case DECL_FUNCTION:
        return FAMILY_FUNCTION;
    case DECL_VARIABLE:
    case DECL_CONSTANT:
    case DECL_MACRO:
        break;
    }
    return FAMILY_VALUE;
}

static inline bool decl_is_tag(const Decl *decl)
{
    return decl_family(decl) == FAMILY_TAG;
}

static inline bool decl_is_type(const Decl *decl)
{
    return decl_is_tag(decl) || decl_family(decl) == FAMILY_TYPEDEF;
}

static inline bool decl_is_selected(const Decl *decl)
{
    return decl->selection.state == SELECTION_SELECTED;
}

// The header of the system that C code can include for it, or NULL.
static inline const char *decl_header(const Decl *decl)
{
    return decl->standard_header ? decl->standard_header : decl->system_header;
}

// Its own name, or that of the typedef that names it. NULL if it has neither.
const char *decl_c_name(const Decl *decl);
// The name of a tag that is defined inside records is `outer_inner`, and one with no name is
// `_bindgen_ty_1`. Patterns match this, as bindgen's do.
const char *decl_nested_name(Arena *arena, const Decl *decl);
// "struct", "union" or "enum" for a tag; otherwise "typedef", "function", "macro" and so on.
const char *decl_kind_name(const Decl *decl);
// A name for messages: "struct point", "size_t", "an unnamed union in 'struct packet'".
const char *decl_describe(Arena *arena, const Decl *decl);
// A record or enum that is declared but never defined.
bool decl_is_incomplete(const Decl *decl);

// NULL for anything but a function or a variable. Like strchr, it leaves constness to the caller.
Linkage *decl_linkage(const Decl *decl);
// Its symbol, or NULL if it has none.
const char *decl_symbol(const Decl *decl);
// Takes the symbol as the linker sees it, with any underscore that the target puts before C names.
void linkage_set_linker_name(Linkage *linkage, const char *name, const Target *target);

// The fields that a record declares, whether it is C's or a class.
static inline Fields record_own_fields(const Record *record)
{
    const Class *class = &record->cpp;
    bool is_class = class->fields.count || class->bases.count || class->has_vtable;
    return is_class ? class->fields : record->fields;
}

// The record of an anonymous member, whose fields C treats as the parent's. NULL for any other
// field.
const Decl *field_anonymous_record(const Field *field);

// The tag that a typedef only repeats: `typedef struct x x` or `typedef struct {...} x`.
const Decl *typedef_repeated_tag(const Decl *decl);

// The typedefs of <stdint.h> and <stddef.h> that languages have their own names for.
typedef enum { STANDARD_NONE, STANDARD_EXACT_WIDTH, STANDARD_POINTER_WIDTH } StandardInteger;
StandardInteger typedef_standard_integer(const Decl *decl, const Target *target);

// Calls `visit` for each declaration that this one names directly.
void decl_visit_needs(const Decl *decl, DeclVisitor *visit, void *context);

// The same, and those that only a language which binds C++ would need.
void decl_visit_references(const Decl *decl, DeclVisitor *visit, void *context);

// A template's parameter, or an instance that names one. It is spelled out wherever it is used.
static inline bool decl_is_unnamed_dependent(const Decl *decl)
{
    return decl->generic.is_dependent && (decl->generic.is_parameter || decl->generic.instance_of);
}

// scopes.c

// "a::b<int *>" becomes "a_b_int_ptr".
const char *cpp_flatten(Arena *arena, const char *spelling);
// "geo::" for a member of geo, and "" outside any scope.
const char *scopes_prefix(Arena *arena, Scopes scopes);
// Its name as the header's language writes it anywhere, such as "geo::box<long *>". NULL if it has
// none.
const char *decl_qualified_name(Arena *arena, const Decl *decl);
// The names of its namespaces, each followed by `ending`.
const char *decl_namespaces(Arena *arena, const Decl *decl, const char *ending, bool with_inline);
// What is left of one of its flat names, such as "geo_box_size", without them: "box_size".
const char *decl_strip_namespaces(Arena *arena, const Decl *decl, const char *flat);
// The end of its name that no scope gave it: "size".
const char *decl_last_word(Arena *arena, const Decl *decl);

// A copy that can be renamed and selected again without changing the original.
Model *model_copy(Arena *arena, const Model *model);
// Appends a copy of each declaration of `from` that has no twin in `into`. Twins are by Decl.index,
// and so are the copies that it returns, with NULL where there is a twin.
Decl **model_adopt(Arena *arena, Model *into, const Model *from, const Decl *const *twins);
