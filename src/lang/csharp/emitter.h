// What the parts of the C# emitter share.
#pragma once

#include "lang/project.h"
#include "pass/abi/flatten.h"
#include "pass/doc/docs.h"
#include "pass/lower.h"
#include "pass/names.h"
#include "pass/roles/idioms.h"

enum { CS_LINE_WIDTH = 120, CS_INDENT = 4 };

// The members of a struct, by their names in C#. Those of anonymous members are its own too.
typedef struct {
    Members all;
    Map scope;
} CsMembers;

typedef struct CsClasses CsClasses;

typedef struct {
    Arena *arena;
    const Plan *plan;
    const Plan *call_plan; // the same, on the platform that a call is being written for
    Buf *out;
    size_t indent;
    Doc doc;
    Map reserved;          // the words that need an @ to be a name
    const char *qualifier; // what goes before the name of one of the class's types
    CsMembers **members;   // by Decl.index; NULL until asked for
    Map helpers;           // the names of the helper types that are declared
    Buf helper_types;
    IdiomStatuses failures; // the kinds of status that idiomatic methods report
    Map status_namers;      // from a library to the method that names its statuses
    bool is_in_raw;         // the class that is being written is `Raw`
    const char *class_name;
    const char *variadic_type; // NULL until a variadic function has been written
    const PartVersion *part;   // of the file that is being written; NULL if there is only one
    CsClasses *classes;        // NULL unless the model is a shim's
} CsEmitter;

// Whether the declaration goes in the file that is being written.
static inline bool cs_holds(const CsEmitter *e, const Decl *decl)
{
    return plan_declares(e->plan, decl) && (!e->part || part_holds(e->part, decl));
}

// The file with no library of its own also has what they all share.
static inline bool cs_is_main_file(const CsEmitter *e)
{
    return !e->part || !e->part->part->library;
}

// Only the bindings may see their support code, so that a project can have several.
static inline const char *cs_support_access(const CsEmitter *e)
{
    return e->part ? "internal" : "file";
}

static inline const char *cs_number(const CsEmitter *e, uint64_t number)
{
    return number_text(e->arena, number);
}

// text.c

#define CS_START(e, ...) (buf_repeat((e)->out, ' ', (e)->indent), BUF_CAT((e)->out, __VA_ARGS__))
#define CS_LINE(e, ...) CS_START(e, __VA_ARGS__, "\n")
void cs_open(CsEmitter *e);
void cs_close(CsEmitter *e);
// A blank line, unless one is there already or a block has just opened.
void cs_separate(CsEmitter *e);

const char *cs_string(const CsEmitter *e, const char *text);
// The name, with an @ if it is a keyword.
const char *cs_name(const CsEmitter *e, const char *name);
// A name for a member that the bindings add, which neither the headers nor the class has.
const char *cs_helper_name(const CsEmitter *e, const char *name);
// That of a variable or a constant, whose accessor must not be named like a function.
const char *cs_property_name(const CsEmitter *e, const Decl *decl);

// docs.c

// XML documentation and [Obsolete]. `remark` may be NULL.
void cs_notes(CsEmitter *e, Notes notes, const char *remark);
void cs_decl_notes(CsEmitter *e, const Decl *decl, const char *remark);

// types.c

// What a C type is to C#.
typedef enum {
    CS_VOID,           // it has no size, or cannot be declared
    CS_INTEGER,        // of a fixed width
    CS_NATIVE_INTEGER, // nint or nuint
    CS_ENUM,
    CS_POINTER,
    CS_OTHER,
} CsKind;

static inline bool cs_is_bool(const Type *type)
{
    return type_resolve(type)->kind == TYPE_BOOL;
}

CsKind cs_kind(const CsEmitter *e, const Type *type);
// C# has no typedefs, so they are looked through.
const char *cs_type(CsEmitter *e, const Type *type);
const char *cs_pointer_to(CsEmitter *e, const Type *type);
// Spells the type as an array's element. That cannot be a pointer, so a pointer becomes nint.
const char *cs_element_type(CsEmitter *e, const Type *type);
const char *cs_integer_type(uint64_t size, bool is_signed);
const char *cs_bytes_type(CsEmitter *e, uint64_t size);
// .NET's name for it, on 32-bit x86. NULL elsewhere, where there is only one.
const char *cs_convention(const CsEmitter *e, const Signature *signature);
// A `delegate*` that takes the call's words, if it is flattened.
const char *cs_function_pointer(CsEmitter *e, const Signature *signature, const FlatCall *call);
const char *cs_call_result_type(CsEmitter *e, const Signature *signature, const FlatCall *call);
const char *cs_word_type(CsEmitter *e, const Signature *signature, Word word);
const char *cs_result_words_type(CsEmitter *e, Words words);

// enums.c

void cs_enum(CsEmitter *e, const Decl *decl);

// aliases.c

void cs_aliases(CsEmitter *e, const char *qualifier);

// records.c

CsMembers *cs_members(CsEmitter *e, const Decl *record);
// Whether C aligns the record to more than .NET does a variable.
bool cs_is_over_aligned(const CsEmitter *e, const Decl *decl);
void cs_record(CsEmitter *e, const Decl *decl);
// A constant, if C aligns the typedef otherwise than .NET does its type.
void cs_typedef_alignment(CsEmitter *e, const Decl *decl);

// values.c

const char *cs_real(CsEmitter *e, double real, bool is_single);
// A string, an address or a number, as something that can be cast to the pointer.
const char *cs_address(CsEmitter *e, const Value *value, const Type *pointer);
// A scalar, in the type that cs_type() gives.
const char *cs_scalar(CsEmitter *e, const Value *value, const Type *type);
// Whether that is not a constant expression to C#, though the value is a number.
bool cs_needs_run_time(const CsEmitter *e, const Value *value, const Type *type);
// Statements that store the value's parts in `place`, which is all zeros so far.
void cs_assign(CsEmitter *e, const char *place, const Value *value, const Type *type);
void cs_constant(CsEmitter *e, const Decl *decl);

// functions.c

// "ref __Symbols.name, 0, "symbol"", as the loader takes them.
const char *cs_symbol_arguments(CsEmitter *e, const Decl *decl);
void cs_functions(CsEmitter *e);
// A method takes and returns bool, where everything else has a byte.
const char *cs_outer_type(CsEmitter *e, const Type *type);
// These two write a method that calls C. Between them goes what it does if the address is missing.
typedef struct CsCall CsCall;
const CsCall *cs_open_method(CsEmitter *e, const char *modifiers, const char *name,
                             const Signature *signature);
void cs_close_method(CsEmitter *e, const char *address, const CsCall *call);

// tables.c

// Also the functions for statuses.
void cs_function_tables(CsEmitter *e);

// idioms.c

// How generated code names a function in C's shape.
const char *cs_raw_name(const CsEmitter *e, const char *name);
// Whether the class that is being written has the function or variable, just as C declares it.
bool cs_has_c_shape(const CsEmitter *e, const Decl *decl);
void cs_idioms(CsEmitter *e);

// failures.c

// The method that makes an exception from the name of a C function and its status.
const char *cs_failure_method(CsEmitter *e, const IdiomStatus *status);
void cs_failures(CsEmitter *e);

// addresses.c

// The address of a function or a variable, as an nint.
const char *cs_address_of(CsEmitter *e, const Decl *decl);

// statements.c and limits.c; see bodies.h

void cs_translations(CsEmitter *e);
const char *cs_refuses_node(const Plan *plan, const Node *node);
Problem cs_refuses_value(const Plan *plan, const Value *value, const Type *type, bool is_item);

// variadic.c

// Spells the parameter that takes the unnamed arguments.
const char *cs_variadic_parameter(CsEmitter *e, const char *name);
// Writes the statements that sort those into words, and adds each word to `arguments`.
void cs_place_variadic(CsEmitter *e, const Signature *signature, const char *parameter, Map *locals,
                       Strings *arguments);
// The types of those words, each with a comma after it.
void cs_variadic_word_types(CsEmitter *e, const Signature *signature, Buf *out);
// Declares the type of an unnamed argument, if any function takes one.
void cs_variadic_type(CsEmitter *e);

// classes/scopes.c; see classes/classes.h

// `path` has the parts of the file's class.
CsClasses *cs_plan_classes(CsEmitter *e, Strings path);
void cs_class_aliases(CsClasses *c);
void cs_class_usings(CsClasses *c);
void cs_classes(CsClasses *c);
void cs_class_support(CsClasses *c);

// loader.c

void cs_loader_methods(CsEmitter *e);
// The parts of the support code that differ between bindings.
void cs_loader_tables(CsEmitter *e);

// csharp.c
// The full name of the class that a file of this name holds.
const char *cs_class_of(const Plan *plan, const char *path);
// Adds the file at `path`, which ends in .g.cs, and beside it one for each library's part.
void cs_emit_parts(const Plan *plan, ProjectParts parts, const char *path, Outputs *outputs);

// package.c
extern const Packager csharp_packager;
