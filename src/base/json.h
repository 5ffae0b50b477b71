// Reads JSON files into structs, with errors that point at the line. cJSON does the parsing.
#pragma once

#include "base/diag.h"

#include <cJSON.h>

typedef struct JsonFile JsonFile;
typedef struct JsonField JsonField;

struct JsonFile {
    Diags *diags;
    const char *path;
    const char *text;
    const cJSON *root; // lives in the arena

    // A format with more kinds of member than JsonKind has sets this, to read every member itself.
    // Reading an object then stops at its first fault.
    void (*read_member)(const JsonFile *file, const cJSON *node, const JsonField *field,
                        void *member);
};

// Both report why they fail.
bool json_parse(JsonFile *file, const char *path, const char *text, Diags *diags);
// The text and the tree go in `arena`.
bool json_load(Arena *arena, JsonFile *file, const char *path, size_t most_bytes, Diags *diags);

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

// One key of an object, and the member of a struct that it fills. A table has at most 64.
struct JsonField {
    const char *key;
    int kind;      // a JsonKind, or one of the kinds that JsonFile.read_member knows
    size_t offset; // in the struct being filled
    bool is_required;

    // These are only for JsonFile.read_member.
    int usual; // what a missing key stands for
    const char *const *choices;
    const JsonField *members;
    size_t item_size;
};

// The text in quotes, made short and printable, for a message.
const char *json_quote(Arena *arena, const char *text);

// `fields` ends with a NULL key. Any other key is an error that names the nearest valid one.
bool json_read_object(const JsonFile *file, const cJSON *object, const JsonField *fields,
                      void *into);
