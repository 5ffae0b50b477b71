// What the parts of the reader share. A file is trusted in nothing: the first fault ends the read.
#pragma once

#include "base/json.h"
#include "model/json/derived.h"
#include "model/saved.h"

#include <setjmp.h>

// The passes recurse along chains of types, and on the names of nested records.
enum { MOST_TYPE_DEPTH = 50000, MOST_PARENTS = 256 };

typedef enum { ENTRY_UNREAD, ENTRY_BEING_READ, ENTRY_READ } EntryState;

typedef struct {
    Decl decl; // first, so that a declaration leads to its entry
    const cJSON *node;
    const Property *properties;
    EntryState state;
    const Type *type; // the one that names it
} SavedEntry;

// A member that is read once every declaration has its size.
typedef struct {
    const cJSON *node;
    const Property *property;
    void *member;
    Decl *decl;
} LateMember;

typedef struct {
    JsonFile file; // first, so that its callback can find the rest
    Arena *arena;
    Arena scratch; // for the file's text and tree, which are several times the size of the model
    jmp_buf on_fault;
    Model *model;
    const Pattern *rule; // stands for the patterns that made the model's selection
    int format;
    Map entries, scalars, old_tables;
    LIST(LateMember) late_lists, late_values, late_bodies;
    Decl *decl; // the one being read
    unsigned depth;
} ModelReader;

// read.c

_Noreturn void saved_fault(ModelReader *r, const cJSON *node, const char *format, ...)
    PRINTF_LIKE(3, 4);

void saved_expect(ModelReader *r, const cJSON *node, JsonKind kind);
// It lasts only as long as the read.
const char *saved_string(ModelReader *r, const cJSON *node);
uint64_t saved_number(ModelReader *r, const cJSON *node, uint64_t most);
SavedEntry *saved_entry(ModelReader *r, const cJSON *id);
void saved_read_object(ModelReader *r, const cJSON *object, const Property *properties, void *into);
void saved_read_decl(ModelReader *r, SavedEntry *entry);

// read_types.c

void saved_read_scalars(ModelReader *r, const cJSON *object);
const Type *saved_type(ModelReader *r, const cJSON *node);
void saved_check_measures(ModelReader *r, const cJSON *node, uint64_t size, uint64_t align);
// Whether a field or an element can be of this type.
bool saved_is_object(const Type *type);

// read_values.c

// Reads a decimal string, and returns false if `width` bits cannot hold it.
bool integer_parse(const char *text, unsigned width, bool is_signed, Integer *into);
Integer saved_integer(ModelReader *r, const cJSON *node, const Type *type, unsigned width);
Value *saved_value(ModelReader *r, const cJSON *node, const Type *type);

// read_body.c
const Body *saved_body(ModelReader *r, const cJSON *object, const Decl *function);

// migrate.c
// The table that reads a declaration in the file's format.
const Property *saved_properties_in_format(ModelReader *r, const Property *current);
// Converts what those tables have read to what the current format would have given.
void saved_migrate(ModelReader *r);

// check.c

// What no one member can show: that declarations agree with one another, and hold no cycle.
void saved_check(ModelReader *r);
