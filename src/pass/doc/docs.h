// Turns Doxygen comments into blocks of styled text that any language's emitter can spell.
#pragma once

#include "base/text.h"
#include "model/model.h"

typedef enum {
    SECTION_BODY,
    SECTION_PARAMETERS,
    SECTION_RETURNS,
    SECTION_SEE_ALSO,
    SECTION_COUNT,
} DocSection;

typedef enum {
    BLOCK_PARAGRAPH,
    BLOCK_CALLOUT,   // its label is a word such as "Note" or "Deprecated"
    BLOCK_PARAMETER, // its label is the parameter's name
    BLOCK_ITEM,      // of a list; its label is its number, if it has one
    BLOCK_HEADING,
    BLOCK_ROW,  // of a table; each cell starts with a SPAN_CELL
    BLOCK_CODE, // each span is one line, to be kept as it is
} BlockKind;

typedef enum {
    SPAN_TEXT,
    SPAN_NEWLINE, // where the comment's line ended; it counts as a space
    SPAN_CODE,
    SPAN_REFERENCE, // a C name, which may or may not be bound
    SPAN_EMPHASIS,
    SPAN_STRONG,
    SPAN_URL,
    SPAN_CELL,
} SpanKind;

typedef struct {
    SpanKind kind;
    Slice text; // plain: the emitter escapes it
} Span;

typedef struct {
    BlockKind kind;
    DocSection section;
    Slice label;
    unsigned depth; // of an item, from 0
    size_t first_span, span_count;
} DocBlock;

// An emitter reuses one Doc for every comment, so each call of doc_parse() replaces its contents.
typedef struct {
    Buf text;
    LIST(DocBlock) blocks;
    LIST(Span) spans;
} Doc;

Doc doc_new(Arena *arena);
// `comment` may be NULL.
void doc_parse(Doc *doc, const char *comment);

// The comment of a declaration. A tag with none takes that of the typedef that names it.
const char *doc_comment_of(const Decl *decl);
// Why it is deprecated, which a tag may also take from its typedef. NULL if it is not.
const char *doc_deprecation_of(const Decl *decl);
