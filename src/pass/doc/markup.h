// Reads what is within a line of a comment: Doxygen's commands, HTML tags, references and URLs.
#pragma once

#include "pass/doc/reader.h"

// Reads to the end of the line, or further if a command there takes more.
void doc_read_inline(DocReader *reader);
