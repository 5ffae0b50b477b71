// What Doxygen's commands and HTML tags mean.
#pragma once

#include "pass/doc/docs.h"

typedef enum {
    MARKUP_IGNORE,
    MARKUP_SKIP_LINE,
    MARKUP_SUBJECT,    // says which declaration the comment is about
    MARKUP_SKIP_BLOCK, // up to the command in `argument`
    MARKUP_SKIP_COMMENT,
    MARKUP_BREAK,
    MARKUP_SECTION,   // `kind` is a DocSection
    MARKUP_CALLOUT,   // `argument` is its label
    MARKUP_PARAMETER, // `kind` is a DocSection
    MARKUP_BLOCK,     // `kind` is a BlockKind
    MARKUP_CELL,
    MARKUP_HEADING,
    MARKUP_ANCHORED_HEADING,
    MARKUP_CODE,   // up to `argument`
    MARKUP_WORD,   // styles the next word; `kind` is a SpanKind
    MARKUP_STYLED, // styles the text up to the closing tag; `kind` is a SpanKind
    MARKUP_REFERENCE,
} MarkupAction;

typedef struct {
    const char *name;
    MarkupAction action;
    int kind;
    const char *argument;
} Markup;

// These return NULL for a name that they do not know.
const Markup *doxygen_command(Slice name);
const Markup *doxygen_tag(Slice name);

// Whether it is a command even in a comment that writes parameters as "@name".
bool doxygen_is_never_a_name(Slice name);

// Whether the text starts with a preprocessor directive, not a #reference.
bool doxygen_is_directive(const char *text);
