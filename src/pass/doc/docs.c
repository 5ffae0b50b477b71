// Doxygen is read in one pass. A line's start may open a block; commands and HTML tags inside it
// may open more. What is not recognised stays text, so prose is never lost.
#include "pass/doc/docs.h"

#include "pass/doc/comment.h"
#include "pass/doc/reader.h"

enum { CODE_INDENT = 4 };

static bool read_item_start(DocReader *reader, size_t indent)
{
    const char *at = reader->at;
    size_t digits = 0;
    while (is_digit(at[digits]))
        digits++;
    size_t marker = digits && digits < 3 && at[digits] == '.' ? digits + 1 : 0;
    if (!digits && is_one_of(*at, "-+*"))
        marker = text_starts_with(at, "-#") ? 2 : 1;
    if (!marker || at[marker] != ' ')
        return false;
    while (reader->open_lists && indent < reader->indents[reader->open_lists - 1])
        reader->open_lists--;
    if (!reader->open_lists ||
        (reader->open_lists < DEEPEST_LIST && indent > reader->indents[reader->open_lists - 1] + 1))
        reader->indents[reader->open_lists++] = indent;
    doc_open_block(reader, BLOCK_ITEM, (Slice){at, digits});
    doc_last_block(reader)->depth = reader->open_lists - 1;
    reader->at += marker;
    return true;
}

static void read_indented_code(DocReader *reader, const char *line)
{
    const char *end = line;
    while (*end == '\n' || doc_indent_of(end) >= reader->paragraph_indent + CODE_INDENT)
        end += strcspn(end, "\n") + 1;
    doc_add_code(reader, line, end);
    reader->at = end - 1;
}

// Whether the last line was prose that does not lead into an example.
static bool is_below_title(const DocReader *reader)
{
    if (!reader->is_open || doc_last_block(reader)->span_count < 2)
        return false;
    Slice text = reader->doc->spans.items[reader->doc->spans.count - 2].text;
    return text.length && is_word_char(text.start[text.length - 1]);
}

// Markdown fences code with backticks or tildes, and gtk-doc with |[ and ]|.
static bool read_fenced_code(DocReader *reader)
{
    const char *text = reader->at, *closer = NULL;
    if (text_starts_with(text, "```") || text_starts_with(text, "~~~")) {
        const char mark[] = {*text, '\0'};
        const char *language = text + strspn(text, mark);
        if (!memchr(language, *text, strcspn(language, "\n")))
            closer = *text == '`' ? "```" : "~~~";
    } else if (text_starts_with(text, "|[\n") || text_starts_with(text, "|[<!--")) {
        closer = "]|";
    }
    if (!closer)
        return false;
    reader->at += strcspn(text, "\n");
    // Tildes below a title, or with no others to close them, only draw a line.
    if (*text == '~' && text[strspn(text, "~")] == '\n' &&
        (is_below_title(reader) || !strstr(reader->at, closer))) {
        doc_close_block(reader);
        return true;
    }
    doc_read_code(reader, closer);
    doc_skip_any(reader, "`~");
    return true;
}

static void read_line(DocReader *reader)
{
    const char *line = reader->at;
    size_t indent = doc_indent_of(line);
    const char *text = reader->at += indent;
    const DocBlock *last = doc_last_block(reader);
    if (*text == '\n') {
        doc_close_block(reader);
        reader->section = SECTION_BODY;
    } else if (is_one_of(*text, "`~|") && read_fenced_code(reader)) {
        return;
    } else if (*text == '#' && text[strspn(text, "#")] == ' ' && !reader->is_open) {
        doc_skip_any(reader, "#");
        doc_read_heading(reader);
    } else if (read_item_start(reader, indent)) {
        doc_read_inline(reader);
    } else if (!reader->is_open && last && last->kind == BLOCK_PARAGRAPH &&
               indent >= reader->paragraph_indent + CODE_INDENT && !is_one_of(*text, "\\@<")) {
        read_indented_code(reader, line);
    } else {
        if (!reader->is_open)
            reader->paragraph_indent = indent;
        doc_read_inline(reader);
    }
}

Doc doc_new(Arena *arena)
{
    // Even a block with no spans points at where they would be.
    return (Doc){.text = buf_new(arena), .spans = {ARENA_NEW(arena, Span), 0, 1}};
}

void doc_parse(Doc *doc, const char *comment)
{
    doc->text.length = doc->blocks.count = doc->spans.count = 0;
    if (!comment)
        return;
    comment_text(&doc->text, comment);
    DocReader reader = {.doc = doc, .at = buf_text(&doc->text)};
    while (*reader.at) {
        if (*reader.at == COMMENT_BREAK) {
            doc_close_block(&reader);
            reader.section = SECTION_BODY;
            reader.is_gtk_doc = false;
            reader.first_block = doc->blocks.count;
            reader.at++;
        } else {
            read_line(&reader);
            reader.at += *reader.at == '\n';
        }
    }
    doc_close_block(&reader);
}

const char *doc_deprecation_of(const Decl *decl)
{
    return !decl->notes.deprecated && decl->named_by ? decl->named_by->notes.deprecated
                                                     : decl->notes.deprecated;
}

const char *doc_comment_of(const Decl *decl)
{
    return !decl->notes.comment && decl->named_by ? decl->named_by->notes.comment
                                                  : decl->notes.comment;
}
