// Models in JSON files. docs/model.schema.json specifies the format.
#pragma once

#include "model/model.h"

// Every release reads every earlier format. A new optional key does not change the number.
enum { MODEL_FORMAT = 2 };

void model_save(Buf *out, const Model *model);

// The result holds to all that the parse guarantees. Returns NULL, and reports the line, for a file
// that does not.
Model *model_load(const char *path, Diags *diags);

// A header's name with nothing of this machine in it: "zlib.h" or "sys/types.h".
const char *model_portable_path(const char *path);
