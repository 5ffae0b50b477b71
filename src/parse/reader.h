// Turns clang's cursors into the model. Every declaration first gets an entry with little more
// than its name. Only those that the filter allows, and what they need, are then read in full.
#pragma once

#include "parse/sources.h"

// A larger aggregate is not read as a constant.
enum { MOST_CONSTANT_BYTES = 4 << 20 };

typedef struct ClassFacts ClassFacts;

typedef struct Entry {
    Decl decl;            // first, so that a Decl leads back to its entry
    CXCursor first, last; // of its declarations; a tag's `last` is its definition
    LIST(struct Entry *) nested;
    unsigned unnamed_count; // among the nested
    bool is_nested;         // it is among those of its parent
    bool is_read, is_being_evaluated, is_translated;

    // These are for C++; see cpp.h.
    ClassFacts *facts;         // of a record that is defined
    CXType written;            // an instance's type as it was first written
    LIST(size_t) depth_starts; // where each enclosing template's parameters start among its own
    bool has_parameters;
} Entry;

typedef LIST(Entry *) Entries;
typedef struct DeviceMarks DeviceMarks;
typedef struct Syntax Syntax;

typedef struct {
    Arena *arena;
    const ParseRequest *request;
    Unit *unit;
    Entries entries;
    Map entry_by_cursor, type_by_clang_type, disputed_records, undefined_shifts;
    Map ordinary_names;        // to their cursors; empty until renames.c needs it
    Map directives;            // what file-scope asm says of each symbol; see linkage.c
    DeviceMarks *device_marks; // NULL until device_code.c needs them
    Entries unread_fields;     // records whose fields wait here, so that cycles end
    Entry *last_unnamed;       // the tag that the next typedef may give a name to
    Entry *pattern;     // the template whose parameters the types being read may name, or NULL
    Map unnamed_counts; // by namespace
    unsigned numbered_instances; // those whose own names would be too long
    Arena scratch;               // see fresh_scratch()
    unsigned scratch_uses;
} Reader;

// index.c

void index_declarations(Reader *reader);
// The entry of any of a declaration's cursors, which is made if the index did not meet it.
Entry *index_find(Reader *reader, CXCursor cursor);
// Gives an ordinal to each tag that has no name and no ordinal yet.
void index_number_unnamed(Reader *reader);

// decls.c

// Whether the filter allows it.
bool reader_wants(Reader *reader, const Decl *decl);
// Reads all that the filter allows.
void read_wanted(Reader *reader);
const Decl *read_entry(Reader *reader, Entry *entry);
// Completes the model: each tag in it needs the typedef and the record that its name comes from.
void read_relatives(Reader *reader);
bool record_has_other_byte_order(Reader *reader, CXCursor record);
Notes read_notes(Reader *reader, CXCursor cursor);

// annotations.c
// Gives the parameters the roles that the annotations of this declaration settle.
void read_annotations(Reader *reader, CXCursor function, Signature *signature);

// attributes.c: each takes an attribute's name without underscores around it.

bool is_attribute_word(const char *word, const char *name);
// The identifiers and stars from the declaration's start to its semicolon. Those of a macro follow
// its name.
Strings declaration_words(Reader *reader, CXCursor declaration);
// Whether clang accepted the attribute on the record.
bool record_has_attribute(Reader *reader, CXCursor record, const char *name);
// Whether the record's definition may have it for gcc, in its text or in any macro that it uses.
bool record_mentions_attribute(Reader *reader, CXCursor record, const char *name);

// passing.c

// Gives each transparent union the type that it is passed as. If the call follows a rule that the
// model cannot express, marks its convention as unknown and returns why.
Problem passing_settle(Reader *reader, Signature *signature);

// disputes.c

// Whether gcc, where it is one of the target's compilers, may lay the type out in another way.
bool layout_is_disputed(Reader *reader, CXType written);
// Whether a typedef's own attributes or array bounds make it such a type.
bool typedef_is_disputed(Reader *reader, CXCursor declaration);
// Whether an expression in the declaration uses the size or the offsets of such a type.
bool measures_disputed_type(Reader *reader, CXCursor declaration);

// shifts.c

// Whether a value of the enum or the variable comes from a shift that C leaves undefined.
bool has_undefined_shift(Reader *reader, CXCursor declaration);
// The same for the whole expression of a probe, an enumerator or a variable.
bool expression_has_undefined_shift(Reader *reader, CXCursor expression, CXCursor declaration);
// The same for a constant part of a body.
bool syntax_has_undefined_shift(const Syntax *syntax);

// alignments.c

// Whether gcc may combine the `aligned` attributes of a record, field or typedef in another way.
bool alignment_is_disputed(Reader *reader, CXCursor declaration);

// handle_casts.c

// Sets Alias.holds_numbers, once every declaration is read.
void mark_handle_casts(Reader *reader);

// enums.c

void read_enum(Reader *reader, Entry *entry);
const char *enumerator_name(Reader *reader, CXCursor enumerator);
Integer enumerator_value(CXCursor enumerator, const Type *type);

// fields.c

// Completes the records that have been met so far.
void read_pending_fields(Reader *reader);
// All but its offset.
Field *read_field(Reader *reader, CXCursor cursor);
// NULL for an anonymous member or an unnamed bit-field.
const char *field_name(Reader *reader, CXCursor field);

// symbols.c

void read_function(Reader *reader, Entry *entry);
void read_variable(Reader *reader, Entry *entry);

// types.c

// `declaration` is the cursor that the type was written in, which has the names of parameters.
const Type *read_type(Reader *reader, CXType type, CXCursor declaration);
// Sets the kind and the rank of an integer or a floating-point type. Returns false for any other.
bool read_scalar_kind(CXType type, Type *into);
Signature *read_signature(Reader *reader, CXCursor function);

// values.c

// The value of a constant expression, converted to `type`, or NULL if it cannot be read.
// `declaration` is the one that holds the expression.
Value *read_value(Reader *reader, CXCursor expression, const Type *type, CXCursor declaration);
// Clang's own evaluation, of an integer no wider than 64 bits or a float rounded to a double.
bool evaluate_number(CXCursor expression, Value *into);
// Looks through parentheses and conversions that the source does not write.
CXCursor strip_implicit(CXCursor expression);

// initializers.c

Value *read_initializer_list(Reader *reader, CXCursor list, const Type *type, CXCursor declaration);

// strings.c

// The text of the first narrow string literal in something that clang printed.
const char *decode_string(Arena *arena, const char *printed);
// Cut or padded with zeros to the length of `array`, or whole if that is NULL.
Value *read_string(Reader *reader, CXCursor literal, const Type *array);

// macros.c: turns clang's answers to the probes into declarations.
// Adds a declaration for each macro that the filter allows. Returns false if some need another
// parse: the scan missed them, they need a detail, or another probe swallowed theirs.
bool macros_read(Reader *reader, Decls *into);

// Gives records the defaults that the request names. Reports any that clang rejected.
void macros_read_defaults(Reader *reader);
