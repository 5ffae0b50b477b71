// What C++ adds to a declaration. All of it is zero in a model of C.
//
// A class, a template and a mangled function keep a problem, which makes them opaque or leaves them
// out. A language that can bind them reads the members here, and takes the problem away.
#pragma once

#include "model/type.h"

typedef struct Field Field;
typedef LIST(Field *) Fields;

typedef enum { PROTECTION_PUBLIC, PROTECTION_PROTECTED, PROTECTION_PRIVATE } Protection;

typedef struct {
    const Type *type;
    Protection protection;
    bool is_virtual;
    bool is_placed;  // its offset is certain, which that of a virtual base never is
    uint64_t offset; // in bytes
} Base;

// How a call passes or returns an object of a record by value.
typedef enum {
    TRANSFER_AS_C,
    TRANSFER_BY_ADDRESS, // it has copying or destruction of its own, so it must stay where it is
    TRANSFER_UNKNOWN,
} Transfer;

typedef struct {
    LIST(Base *) bases;
    // Of a record with a problem, whose own list is empty. A template's have no offsets.
    Fields fields;
    Transfer transfer;
    bool lacks_bases;    // some depend on a template's parameters, so libclang does not show them
    bool has_vtable;     // it has a virtual method or base, or inherits one
    bool has_own_vtable; // it starts with a pointer to that table which no base provides
    bool has_virtual_bases;
    bool has_destructor; // it declares one, or a base or a field does
    bool is_empty;       // it has no data, so as a base it takes no room
    bool is_abstract;
    bool has_layout_attributes; // it is a template that is packed or aligned, or has such a field
} Class;

// A template's parameter is a typedef whose `ordinal` is its position. NULL if it is not one type.
typedef struct {
    const Decl *decl;
    bool is_pack;
} TemplateParameter;

// NULL if the argument is not one type.
typedef struct {
    const Type *type;
} TemplateArgument;

// Each instance of a template is a record of its own, even `box<T *>` inside another template. Both
// lists start with those of the enclosing templates, so `box<int>::inner` is an instance too.
typedef struct {
    LIST(TemplateParameter *) parameters;
    LIST(TemplateArgument *) arguments;
    const Decl *instance_of;
    bool is_dependent; // it is a template, is inside one, or names a parameter; so it has no size
    bool is_parameter;
    // Of a template: it may have a specialisation. Of an instance: it comes from one.
    bool is_specialized;
} Generic;

typedef enum {
    METHOD_NONE, // a function outside any class
    METHOD_ORDINARY,
    METHOD_STATIC,
    METHOD_CONSTRUCTOR,
    METHOD_DESTRUCTOR,
} MethodKind;

// A method's signature is as it is written, without `this`.
typedef struct {
    MethodKind kind;
    bool is_const, is_virtual, is_pure, is_final;
    bool is_operator; // a function outside a class can be one too
    // Its position among the functions of its class's table, from 1. It is 0 if that is not known.
    unsigned slot;
    const char *inline_symbol; // what a library that exports this inline function calls it

    // Only a language's own copy of the model has these, once the signature has become C's.
    bool is_dispatched;    // calls go through `slot`, not through a symbol
    bool returns_in_place; // the first parameter is where the result is built
} Method;
