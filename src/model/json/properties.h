// How the model's structs map to JSON objects. The writer and the reader walk the same tables, so
// saving a new member takes one row in properties.c and its key in docs/model.schema.json.
#pragma once

#include "base/json.h"
#include "model/saved.h"

typedef enum {
    PROPERTY_FLAG,     // bool
    PROPERTY_COUNT,    // unsigned
    PROPERTY_SIZE,     // uint64_t; a string if a double cannot hold it
    PROPERTY_CHOICE,   // an enum, by its position in `choices`
    PROPERTY_TEXT,     // any string, which emitters escape
    PROPERTY_LINE,     // a string with no control characters
    PROPERTY_NAME,     // a C identifier
    PROPERTY_WORD,     // letters, digits and "_-./", which are safe anywhere
    PROPERTY_PATH,     // a line that names a header
    PROPERTY_MESSAGE,  // a line from clang, which may name a header
    PROPERTY_SPELLING, // a message that is written into C, as a type or a name
    PROPERTY_COMMENT,  // a string, saved as its lines
    PROPERTY_LINES,    // Strings
    PROPERTY_TYPE,     // const Type *
    PROPERTY_DECL,     // const Decl *, saved as its id
    PROPERTY_INTEGER,  // an Integer of the declaration's type
    PROPERTY_VALUE,    // const Value *, of the type that value_type_of() gives
    PROPERTY_BODY,     // const Body *
    PROPERTY_RULE,     // const Pattern *, saved only as whether there is one
    PROPERTY_OBJECT,   // a struct with `members`
    PROPERTY_LIST,     // a LIST of them, each of `item_size`
    PROPERTY_POINTERS, // a LIST of pointers to them
    PROPERTY_OWN,      // has no member: the writer and the reader see to it themselves
} PropertyKind;

// A field whose kind is a PropertyKind. Unless it is required, it is not written when it is zero.
typedef JsonField Property;

// What every LIST looks like.
typedef LIST(char) AnyList;

enum { EXACT_BITS = 53 }; // of a JSON number

// One for each word that a declaration's "kind" can be.
typedef struct {
    const char *name;
    DeclKind kind;
    bool is_union;
    const Property *properties;
} DeclForm;

// One for each kind of type that is an object. Its first key tells which it is.
typedef struct {
    TypeKind kind;
    const Property *properties; // of the Signature for a function, otherwise of the Type
} TypeForm;

typedef struct {
    const char *name;
    Type type; // without what depends on the target
} ScalarForm;

enum { DECL_FORM_COUNT = 8, TYPE_FORM_COUNT = 7, SCALAR_FORM_COUNT = 22 };

extern const DeclForm decl_forms[DECL_FORM_COUNT];
extern const TypeForm type_forms[TYPE_FORM_COUNT];
extern const ScalarForm scalar_forms[SCALAR_FORM_COUNT];
extern const Property model_properties[], scalar_properties[], aligned_properties[],
    body_properties[];
