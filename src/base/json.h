// Reads JSON files into structs, with errors that point at the line. cJSON does the parsing.
#pragma once

#include "base/diag.h"

#include <cJSON.h>

typedef struct {
    Diags *diags;
    const char *path;
    const char *text;
    const cJSON *root; // lives in the arena
} JsonFile;

// These report why they fail.
bool json_parse(JsonFile *file, const char *path, const char *text, Diags *diags);
bool json_load(JsonFile *file, const char *path, size_t most_bytes, Diags *diags);

Location json_locate(const JsonFile *file, const cJSON *node);

typedef enum {
    JSON_STRING,  // const char *
    JSON_STRINGS, // Strings, from one string or an array of them
    JSON_BOOL,    // bool
    JSON_COUNT,   // unsigned
    JSON_OBJECT,  // const cJSON *
    JSON_ARRAY,   // const cJSON *
} JsonKind;

// Stores the node in `into`, which has the type that `kind` names.
bool json_read(const JsonFile *file, const cJSON *node, JsonKind kind, void *into);

typedef struct {
    const char *key;
    JsonKind kind;
    size_t offset; // in the struct being filled
    bool is_required;
} JsonField;

// `fields` ends with a NULL key. Any other key is an error that names the nearest valid one.
bool json_read_object(const JsonFile *file, const cJSON *object, const JsonField *fields,
                      void *into);
