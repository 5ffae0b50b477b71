#include "pass/doc/reader.h"

// Drops the spaces and line ends at the end of the open block.
static void trim_block(DocReader *reader)
{
    Doc *doc = reader->doc;
    for (DocBlock *block = doc_last_block(reader); reader->is_open && block->span_count;) {
        Span *span = &doc->spans.items[doc->spans.count - 1];
        while (span->kind == SPAN_TEXT && span->text.length &&
               span->text.start[span->text.length - 1] == ' ')
            span->text.length--;
        if (span->text.length || (span->kind != SPAN_TEXT && span->kind != SPAN_NEWLINE))
            break;
        doc->spans.count--;
        block->span_count--;
    }
}

void doc_close_block(DocReader *reader)
{
    trim_block(reader);
    const DocBlock *block = doc_last_block(reader);
    if (reader->is_open && !block->span_count && block->kind != BLOCK_PARAMETER &&
        block->kind != BLOCK_CALLOUT)
        reader->doc->blocks.count--;
    reader->is_open = false;
}

void doc_open_block(DocReader *reader, BlockKind kind, Slice label)
{
    doc_close_block(reader);
    Doc *doc = reader->doc;
    LIST_PUSH(doc->text.arena, &doc->blocks,
              ((DocBlock){kind, reader->section, label, 0, doc->spans.count, 0}));
    reader->is_open = true;
    if (kind != BLOCK_ITEM)
        reader->open_lists = 0;
}

void doc_add_span(DocReader *reader, SpanKind kind, Slice text)
{
    Doc *doc = reader->doc;
    bool is_first = !reader->is_open || !doc_last_block(reader)->span_count;
    bool starts_line = is_first || doc->spans.items[doc->spans.count - 1].kind == SPAN_NEWLINE;
    while (kind == SPAN_TEXT && starts_line && text.length && *text.start == ' ')
        text = (Slice){text.start + 1, text.length - 1};
    if (kind == SPAN_NEWLINE ? starts_line : kind != SPAN_CELL && !text.length)
        return;
    if (!reader->is_open)
        doc_open_block(reader, BLOCK_PARAGRAPH, (Slice){0});
    if (kind == SPAN_NEWLINE)
        trim_block(reader);
    LIST_PUSH(doc->text.arena, &doc->spans, ((Span){kind, text}));
    doc_last_block(reader)->span_count++;
}

void doc_add_code(DocReader *reader, const char *start, const char *end)
{
    size_t margin = SIZE_MAX;
    for (const char *line = start; line < end; line += strcspn(line, "\n") + 1)
        if (line + doc_indent_of(line) < end && line[doc_indent_of(line)] != '\n' &&
            doc_indent_of(line) < margin)
            margin = doc_indent_of(line);
    doc_open_block(reader, BLOCK_CODE, (Slice){0});
    Doc *doc = reader->doc;
    for (const char *line = start, *next; line < end; line = next + 1) {
        next = line + strcspn(line, "\n");
        size_t length = (size_t)((next < end ? next : end) - line);
        Slice text = doc_indent_of(line) < length ? (Slice){line + margin, length - margin}
                                                  : (Slice){line, 0};
        if (text.length || doc_last_block(reader)->span_count) {
            LIST_PUSH(doc->text.arena, &doc->spans, ((Span){SPAN_TEXT, text}));
            doc_last_block(reader)->span_count++;
        }
    }
    doc_close_block(reader);
}

const char *doc_skip_past(DocReader *reader, const char *closer)
{
    const char *limit = reader->at + strcspn(reader->at, "\f");
    const char *found = strstr(reader->at, closer);
    while (found && is_letter(*closer) && !is_one_of(found[-1], "\\@"))
        found = strstr(found + 1, closer);
    if (!found || found > limit)
        return reader->at = limit;
    reader->at = found + strlen(closer);
    return is_letter(*closer) ? found - 1 : found;
}

void doc_read_code(DocReader *reader, const char *closer)
{
    if (*reader->at == '{') // names the language
        reader->at += strcspn(reader->at, "} \n\f") +
                      (strcspn(reader->at, "}") < strcspn(reader->at, " \n\f"));
    const char *start = reader->at;
    doc_add_code(reader, start, doc_skip_past(reader, closer));
}

void doc_read_heading(DocReader *reader)
{
    reader->section = SECTION_BODY;
    doc_open_block(reader, BLOCK_HEADING, (Slice){0});
    doc_add_span(reader, SPAN_TEXT, doc_take(reader, strcspn(reader->at, "\n\f")));
    doc_close_block(reader);
}
