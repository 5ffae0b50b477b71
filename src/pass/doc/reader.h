// The state of one comment's parse, and the steps that its two levels share: docs.c reads the
// starts of lines, and doc_markup.c what is within them.
#pragma once

#include "pass/doc/docs.h"

enum { DEEPEST_LIST = 4 };

typedef struct {
    Doc *doc;
    const char *at;
    DocSection section;
    bool is_open;                 // the last block takes more text
    size_t first_block;           // of the current comment, where several were joined
    size_t paragraph_indent;      // of the last line of prose
    size_t indents[DEEPEST_LIST]; // of the open lists
    unsigned open_lists;
    bool is_gtk_doc; // it has had an "@name: meaning", so any "@name" is a parameter
} DocReader;

static inline DocBlock *doc_last_block(const DocReader *reader)
{
    const Doc *doc = reader->doc;
    return doc->blocks.count ? &doc->blocks.items[doc->blocks.count - 1] : NULL;
}

static inline Slice doc_take(DocReader *reader, size_t length)
{
    reader->at += length;
    return (Slice){reader->at - length, length};
}

static inline void doc_skip_any(DocReader *reader, const char *characters)
{
    while (is_one_of(*reader->at, characters))
        reader->at++;
}

static inline size_t doc_indent_of(const char *line)
{
    size_t indent = 0;
    while (line[indent] == ' ')
        indent++;
    return indent;
}

void doc_open_block(DocReader *reader, BlockKind kind, Slice label);
void doc_close_block(DocReader *reader);
// Opens a paragraph if no block is open.
void doc_add_span(DocReader *reader, SpanKind kind, Slice text);
// Adds the lines as a block, without the indent that they share.
void doc_add_code(DocReader *reader, const char *start, const char *end);

// Moves past `closer`, or to the end of the comment. Returns where the text before it ends.
const char *doc_skip_past(DocReader *reader, const char *closer);
void doc_read_code(DocReader *reader, const char *closer);
// The rest of the line is the heading.
void doc_read_heading(DocReader *reader);

// markup.c: reads what is within a line of a comment: Doxygen's commands, HTML tags, references and
// URLs. Reads to the end of the line, or further if a command there takes more.
void doc_read_inline(DocReader *reader);
