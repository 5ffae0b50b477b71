// The Python emitter writes two files side by side: the module, where each name is an entry in a
// table that is evaluated when the name is first used, and its stub, which stub/ spells. With
// --compiled, native/ adds a third.
#pragma once

#include "base/text.h"
#include "pass/doc/docs.h"
#include "pass/lower.h"

typedef struct ClassLayer ClassLayer;
typedef struct NativeEngine NativeEngine;

typedef struct {
    Arena *arena;
    const Plan *plan;
    Doc doc;
    Buf docstring;
    Buf *out;             // the module
    Buf *stub;            // may be thrown away
    NativeEngine *native; // NULL without --compiled
    Strings unlisted;     // from dir() and __all__: second names, and those that load a library
    Strings homes;        // the modules that types are imported from
    Map enums_by_enumerator;
    // In a class's body its members hide the types that have their names.
    const Map *members;
    Map is_aliased;
    Strings aliased_types;
    struct ModuleParts *parts; // NULL unless modules are being merged; see merge.h
} Emitter;

// keywords.c

extern const char python_keywords[];
// Whether it is a keyword of the language itself.
bool python_is_reserved_word(const char *name);

// roles.c

typedef struct {
    Patterns device_pointers, streams, never_blocking;
} PythonSettings;

typedef struct {
    bool is_device_pointer; // a typedef
    bool is_stream;         // the incomplete record that a stream's handle points to
    bool never_blocks;      // a function
} Roles;

typedef struct {
    Roles *roles;        // by Decl.index
    ClassLayer *classes; // NULL without a shim; see classes/classes.h
} PythonBindings;

extern const OptionGroup *const python_option_groups[];
void python_choose_roles(Plan *plan);
bool python_is_device_pointer(const Emitter *e, const Type *type);

static inline Roles python_roles(const Emitter *e, const Decl *decl)
{
    const PythonBindings *bindings = e->plan->own_bindings;
    return bindings->roles[decl->index];
}

static inline const ClassLayer *python_classes(const Plan *plan)
{
    const PythonBindings *bindings = plan->own_bindings;
    return bindings->classes;
}

// types.c: ctypes types, as the module spells them.

// What characters are for decides which of ctypes' types points to them.
typedef enum { TEXT_NONE, TEXT_STRING, TEXT_WIDE_STRING, TEXT_BUFFER } TextKind;
TextKind python_text_kind(const Emitter *e, const Type *pointer);
// Text that the next parameter counts may lack a terminator. This is the ctypes type of its
// characters, or NULL for any other parameter.
const char *python_counted_character(const Emitter *e, const Signature *signature, size_t param);
// Looks through what the module has no use for the name of.
const Type *python_visible_type(const Emitter *e, const Type *type);
// What the type is to ctypes, whatever typedefs name it.
const Type *python_underlying_type(const Emitter *e, const Type *type);
// Whether a typedef is a class of its own, which only serves to allocate at its alignment.
bool python_is_realigned(const Emitter *e, const Decl *decl);
// Whether a typedef is a class of its own, whose instances behave as the address that they hold.
bool python_is_handle(const Emitter *e, const Decl *decl);
// Whether it is a number that ctypes lacks, which a record with a `value` holds.
bool python_is_boxed(const Emitter *e, const Type *type);
const char *python_scalar_name(const Type *type);
void python_type(Emitter *e, const Type *type);
// The type of a parameter, a result, a field or a variable, with any mark that handles.py lists.
void python_marked_type(Emitter *e, const Type *type);
void python_prototype(Emitter *e, const Signature *signature, bool is_callback);

// stub/hints.c: types, as the stub spells them.

typedef enum {
    HINT_CLASS,    // the ctypes type itself
    HINT_READ,     // what a field or a result gives
    HINT_ARGUMENT, // what a parameter or a field takes
} HintRole;

void python_hint(Emitter *e, const Type *type, HintRole role);

// stub/declarations.c

void python_stub_deprecation(Emitter *e, const Decl *decl);
// Ends with the colon, so that a docstring can follow.
void python_stub_function(Emitter *e, const Decl *decl);
// The same under any name. `receiver` is the first parameter of a method, or "".
void python_stub_callable(Emitter *e, const Decl *decl, const char *name, const char *receiver);
void python_stub_variable(Emitter *e, const Decl *decl);
void python_stub_members(Emitter *e, const Decl *decl);
// Also writes their entries.
void python_helpers(Emitter *e);

// text.c

void python_string(Buf *out, const char *text);
void python_strings(Buf *out, Strings strings);
// In its quotes, for one level of indentation. NULL if there is none; valid until the next call.
const char *python_docstring(Emitter *e, const char *comment, const char *deprecated);
// Writes the docstring as a call's `doc` argument, and as the body of the stub's last definition.
// With no docstring, the stub gets `in_place`.
void python_document(Emitter *e, const Decl *decl, const char *in_place);
// Documents the stub's last attribute.
void python_document_attribute(Emitter *e, Notes notes, const char *indent);

// python.c

// Each name is an entry in one of the module's tables. Below, what writes an entry also writes its
// declaration in the stub.
void python_start_entry(Emitter *e, const char *name);

// records.c

// A bit-field is a number, even if its typedef is opaque.
static inline const Type *python_field_type(const Field *field)
{
    return field->is_bitfield ? type_resolve(field->type) : field->type;
}

// Ends the call that makes a class, and starts that class in the stub.
void python_end_class(Emitter *e, const Decl *decl, const char *base, bool has_body);
void python_record(Emitter *e, const Decl *decl);
void python_typedef(Emitter *e, const Decl *decl);

// enums.c

void python_enum(Emitter *e, const Decl *decl);
void python_enumerators(Emitter *e, const Decl *decl);

// values.c

// A record's members that are not zero, as keyword arguments.
void python_members(Emitter *e, const Decl *record, const Value *value, const char *separator);
// A number or a string.
void python_literal(Emitter *e, const Value *value, const Type *type);
void python_constant(Emitter *e, const Decl *decl);

// loader.c

void python_symbol(Emitter *e, const Callee *callee);
// What sys.platform starts with there.
const char *python_platform(const Target *target);
void python_libraries(Emitter *e);

// bodies.c

const char *python_refuses_node(const Plan *plan, const Node *node);
void python_translation(Emitter *e, const Callee *callee);

// tables.c

// The entries of the tables' classes, and of the functions for statuses.
void python_function_tables(Emitter *e);
void python_statuses(Emitter *e);

// idioms.c

// The typedef whose class a result of this type has, or NULL.
const Decl *python_handle_of(const Emitter *e, const Type *type);
// Writes the function's stub, in whichever shape it has, and its docstring.
void python_declare_function(Emitter *e, const Decl *function);
void python_idioms(Emitter *e);
