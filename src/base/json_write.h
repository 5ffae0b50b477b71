// Writes JSON. Saved models stream their text through a JsonWriter. Reports, which are small, are
// built as a cJSON tree first, and json_write() walks it.
#pragma once

#include "base/json.h"
#include "base/text.h"

typedef struct {
    Buf *out;
    // A byte that is not UTF-8 is read as Latin-1, as the emitters read it. Reports set this to
    // keep such a byte, because a path must stay as it is.
    bool keeps_stray_bytes;
    size_t indent;
    bool is_empty; // the array or object that is open has no item yet
} JsonWriter;

void json_write_slice(JsonWriter *writer, Slice text);
void json_write_string(JsonWriter *writer, const char *text);

// An array or an object with one item on each line. Call json_next_line() before each item.
void json_open(JsonWriter *writer, char bracket);
void json_next_line(JsonWriter *writer);
void json_close(JsonWriter *writer, char bracket);

// Writes a whole tree, and a final line break.
void json_write(Buf *out, const cJSON *root);

// A NULL text becomes null.
void json_add_text(cJSON *object, const char *key, const char *text);
void json_add_texts(cJSON *object, const char *key, Strings texts);
// Appends an empty object to the array, and returns it.
cJSON *json_append_object(cJSON *array);
