// What is different in C++ headers. model/classes.h describes what is read.
#pragma once

#include "parse/reader.h"

static inline bool cursor_is_record(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl;
}

static inline bool cursor_is_method(CXCursor cursor)
{
    return cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

// cpp.c: scopes and names.

// Whether the index should pass over it. The standard library is read only where it is used or
// asked for, and a template's functions and variables never are.
bool cpp_is_passed_over(Reader *reader, CXCursor cursor);
// Records the scopes of a declaration, and makes an identifier of its qualified name:
// `ns::vector<int>` becomes `ns_vector_int`.
void cpp_read_scopes(Reader *reader, Entry *entry);
// The identifier of an enumerator, which starts with its scopes if its enum has no name.
const char *cpp_enumerator_name(Reader *reader, CXCursor enumerator, const char *name);
// Whether clang may be asked for the type's spelling, which can be enormous.
bool cpp_can_be_spelled(CXType type);
Protection cpp_protection(CXCursor member);

// classes.c

// A place in a vtable.
typedef struct {
    CXCursor method;
    const void *identity;
} VtableSlot;

// What the classes that derive from a class need to know of it.
struct ClassFacts {
    CXCursor members;     // its definition, or that of the template that it is an instance of
    Entry *primary;       // the base that it shares its vtable with, or NULL
    bool is_class;        // C cannot treat it as a record of its own
    bool holds_empty;     // some base or field, at any depth, is of an empty class
    bool has_empty_field; // one of its own fields is or holds such a class
    bool has_virtual_destructor;
    bool may_reuse_tail, must_reuse_tail; // whether what follows it can lie in its padding
    uint64_t data_end;                    // of its last member that is not a virtual base
    LIST(VtableSlot) slots;               // see methods.c
    bool has_counted_slots, lacks_slots;
};

// Fills in a record's Class, but for its fields, and gives it a problem if C cannot treat it as its
// own.
void cpp_read_class(Reader *reader, Entry *entry, CXCursor definition);
// The entry of a record or an array of records, once it is read. NULL for any other type.
Entry *cpp_class_of(Reader *reader, CXType type);

// bases.c

void cpp_place_bases(Reader *reader, Entry *entry, CXType type);

// methods.c

// Completes a function that read_function() has read.
void cpp_read_function(Reader *reader, Entry *entry);

// templates.c

bool cpp_is_instance(CXCursor cursor);
// The template that the instance was made from.
CXCursor cpp_pattern_of(CXCursor instance);
bool cpp_is_in_template(CXCursor cursor);
// The definition whose children are the class's members. An instance shows none of its own.
CXCursor cpp_members_of(Reader *reader, CXCursor definition);
// The type that a base of `instance` has, where its template writes `written`. Its kind is invalid
// if libclang cannot tell.
CXType cpp_substitute(CXCursor instance, CXType written);
// Notes that the cursor's template has a specialisation, if the cursor is one.
void cpp_note_specialization(Reader *reader, CXCursor cursor);
// Remembers the typedefs in an instance's arguments, which its own type has lost.
void cpp_note_written_instance(Reader *reader, CXType written);
void cpp_read_parameters(Reader *reader, Entry *entry);
void cpp_read_arguments(Reader *reader, Entry *entry);
// Reads the bases and fields of a template, or of a record inside one.
void cpp_read_pattern(Reader *reader, Entry *entry);
// Converts a type that names a parameter of `Reader.pattern`. Returns NULL for any other type, and
// for those that C has too, such as pointers and typedefs.
const Type *cpp_dependent_type(Reader *reader, CXType type);
// Whether the typedef is a member of an instance, and so is known only by what it stands for.
bool cpp_is_instances_typedef(CXType type);
// Clang lays out an instance only where the headers need it complete, and libclang may not show
// how it is copied. Returns C++ that asks both of those that functions pass by value, or NULL.
const char *cpp_instantiations(Reader *reader);
// Takes a top-level declaration that followed the headers.
void cpp_collect_answer(Unit *unit, CXCursor declaration);
