// Takes the text out of C comments.
#pragma once

#include "base/buf.h"

// Separates comments that clang joined because they were adjacent.
#define COMMENT_BREAK '\f'

// Appends the comment's lines without delimiters or decoration, each ended by '\n'. The result is
// UTF-8 with no other control characters, whatever the header's encoding and line ends were.
void comment_text(Buf *out, const char *comment);
