// The C that declares what a parse saw. It is kept as lines, each a directive or the name of a
// built-in wrapper header, so that a model can hold it without holding code.
#pragma once

#include "parse/parse.h"

// Returns the defines that preamble_check() will accept from a model, and warns of the others.
Strings preamble_defines_to_save(Strings defines, Diags *diags);

// `is_portable` leaves this machine's folders out.
Strings preamble_make(Arena *arena, Strings defines, const ParseRequest *request, bool is_portable);

// Reports a line of a saved model that preamble_make() would not have written.
bool preamble_check(Strings lines, const char *path, Diags *diags);

const char *preamble_text(Arena *arena, Strings lines);
