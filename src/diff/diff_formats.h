// Writes a comparison for people or for programs.
#pragma once

#include "diff/compare.h"

typedef enum { DIFF_TEXT, DIFF_MARKDOWN, DIFF_JSON } DiffFormat;

// As --format takes them. Ends with NULL.
extern const char *const diff_format_names[];

void diff_write(Buf *out, const Comparison *comparison, DiffFormat format, bool in_colour);
