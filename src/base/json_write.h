// Shorthands for building JSON with cJSON.
#pragma once

#include "base/json.h"

// A NULL text becomes null.
void json_add_text(cJSON *object, const char *key, const char *text);
void json_add_texts(cJSON *object, const char *key, Strings texts);
// Appends an empty object to the array, and returns it.
cJSON *json_append_object(cJSON *array);

// Indented, and with a final line break.
void json_write(Buf *out, const cJSON *root);
