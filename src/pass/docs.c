// Doxygen is read in one pass. A line's start may open a block; commands and HTML tags inside it
// may open more. What is not recognised stays text, so prose is never lost.
#include "pass/docs.h"

#include "pass/comment.h"
#include "pass/doxygen.h"

enum { CODE_INDENT = 4, DEEPEST_LIST = 4 };

typedef struct {
    Doc *doc;
    const char *at;
    DocSection section;
    bool is_open;                 // the last block takes more text
    size_t first_block;           // of the current comment, where several were joined
    size_t paragraph_indent;      // of the last line of prose
    size_t indents[DEEPEST_LIST]; // of the open lists
    unsigned open_lists;
} Reader;

static DocBlock *last_block(const Reader *reader)
{
    const Doc *doc = reader->doc;
    return doc->blocks.count ? &doc->blocks.items[doc->blocks.count - 1] : NULL;
}

// Drops the spaces and line ends at the end of the open block.
static void trim_block(Reader *reader)
{
    Doc *doc = reader->doc;
    for (DocBlock *block = last_block(reader); reader->is_open && block->span_count;) {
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

static void close_block(Reader *reader)
{
    trim_block(reader);
    const DocBlock *block = last_block(reader);
    if (reader->is_open && !block->span_count && block->kind != BLOCK_PARAMETER &&
        block->kind != BLOCK_CALLOUT)
        reader->doc->blocks.count--;
    reader->is_open = false;
}

static void open_block(Reader *reader, BlockKind kind, Slice label)
{
    close_block(reader);
    Doc *doc = reader->doc;
    LIST_PUSH(doc->text.arena, &doc->blocks,
              ((DocBlock){kind, reader->section, label, 0, doc->spans.count, 0}));
    reader->is_open = true;
    if (kind != BLOCK_ITEM)
        reader->open_lists = 0;
}

static void add_span(Reader *reader, SpanKind kind, Slice text)
{
    Doc *doc = reader->doc;
    bool is_first = !reader->is_open || !last_block(reader)->span_count;
    bool starts_line = is_first || doc->spans.items[doc->spans.count - 1].kind == SPAN_NEWLINE;
    while (kind == SPAN_TEXT && starts_line && text.length && *text.start == ' ')
        text = (Slice){text.start + 1, text.length - 1};
    if (kind == SPAN_NEWLINE ? starts_line : kind != SPAN_CELL && !text.length)
        return;
    if (!reader->is_open)
        open_block(reader, BLOCK_PARAGRAPH, (Slice){0});
    if (kind == SPAN_NEWLINE)
        trim_block(reader);
    LIST_PUSH(doc->text.arena, &doc->spans, ((Span){kind, text}));
    last_block(reader)->span_count++;
}

static Slice take(Reader *reader, size_t length)
{
    reader->at += length;
    return (Slice){reader->at - length, length};
}

static inline void skip_any(Reader *reader, const char *characters)
{
    while (is_one_of(*reader->at, characters))
        reader->at++;
}

// The argument of a command such as \p, without the punctuation of the sentence around it.
static Slice take_word(Reader *reader)
{
    skip_any(reader, " ");
    const char *word = reader->at;
    size_t length = strcspn(word, " \n\f");
    bool has_parenthesis = memchr(word, '(', length);
    while (length > 1 && (is_one_of(word[length - 1], ".,;:!?\"'") ||
                          (word[length - 1] == ')' && !has_parenthesis)))
        length--;
    return take(reader, length);
}

static void read_reference(Reader *reader)
{
    skip_any(reader, " :#");
    size_t length = 0;
    for (const char *at = reader->at; is_word_char(at[length]);) {
        length++;
        length +=
            at[length] == ':' && at[length + 1] == ':' && is_word_char(at[length + 2]) ? 2 : 0;
    }
    add_span(reader, SPAN_REFERENCE, take(reader, length));
    if (text_starts_with(reader->at, "()"))
        reader->at += 2;
}

// \ref name(parameters) "text to show"
static void read_titled_reference(Reader *reader)
{
    const char *name = reader->at + strspn(reader->at, " :#");
    const char *after = name + strcspn(name, " (\n\f");
    if (*after == '(')
        after += strcspn(after, ")\n\f");
    after += *after == ')';
    const char *title = after + strspn(after, " ");
    size_t length = *title == '"' ? strcspn(title + 1, "\"\n\f") : 0;
    if (length && title[1 + length] == '"') {
        add_span(reader, SPAN_TEXT, (Slice){title + 1, length});
        reader->at = title + length + 2;
    } else {
        read_reference(reader);
    }
}

// Moves past `closer`, or to the end of the comment. Returns where the text before it ends.
static const char *skip_past(Reader *reader, const char *closer)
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

static size_t indent_of(const char *line)
{
    size_t indent = 0;
    while (line[indent] == ' ')
        indent++;
    return indent;
}

static void add_code(Reader *reader, const char *start, const char *end)
{
    size_t margin = SIZE_MAX;
    for (const char *line = start; line < end; line += strcspn(line, "\n") + 1)
        if (line + indent_of(line) < end && line[indent_of(line)] != '\n' &&
            indent_of(line) < margin)
            margin = indent_of(line);
    open_block(reader, BLOCK_CODE, (Slice){0});
    Doc *doc = reader->doc;
    for (const char *line = start, *next; line < end; line = next + 1) {
        next = line + strcspn(line, "\n");
        size_t length = (size_t)((next < end ? next : end) - line);
        Slice text =
            indent_of(line) < length ? (Slice){line + margin, length - margin} : (Slice){line, 0};
        if (text.length || last_block(reader)->span_count) {
            LIST_PUSH(doc->text.arena, &doc->spans, ((Span){SPAN_TEXT, text}));
            last_block(reader)->span_count++;
        }
    }
    close_block(reader);
}

static void read_code(Reader *reader, const char *closer)
{
    if (*reader->at == '{') // names the language
        reader->at += strcspn(reader->at, "} \n\f") +
                      (strcspn(reader->at, "}") < strcspn(reader->at, " \n\f"));
    const char *start = reader->at;
    add_code(reader, start, skip_past(reader, closer));
}

static void read_parameter(Reader *reader, DocSection section)
{
    reader->section = section;
    skip_any(reader, " ");
    if (*reader->at == '[') // a direction
        reader->at += strcspn(reader->at, "]\n\f");
    skip_any(reader, "] #");
    open_block(reader, BLOCK_PARAMETER, take_word(reader));
    skip_any(reader, " :,");
    if (text_starts_with(reader->at, "- "))
        reader->at++;
}

static void read_heading(Reader *reader)
{
    reader->section = SECTION_BODY;
    open_block(reader, BLOCK_HEADING, (Slice){0});
    add_span(reader, SPAN_TEXT, take(reader, strcspn(reader->at, "\n\f")));
    close_block(reader);
}

// A comment that opens a group or describes the file only happens to precede a declaration.
static void discard_comment(Reader *reader)
{
    reader->is_open = false;
    reader->doc->blocks.count = reader->first_block;
    reader->at += strcspn(reader->at, "\f");
}

static void obey(Reader *reader, const Markup *markup)
{
    switch (markup->action) {
    case MARKUP_IGNORE:
        break;
    case MARKUP_SKIP_LINE:
        reader->at += strcspn(reader->at, "\n\f");
        break;
    case MARKUP_SKIP_BLOCK:
        skip_past(reader, markup->argument);
        break;
    case MARKUP_SKIP_COMMENT:
        discard_comment(reader);
        break;
    case MARKUP_BREAK:
        close_block(reader);
        break;
    case MARKUP_SECTION:
        close_block(reader);
        reader->section = (DocSection)markup->kind;
        break;
    case MARKUP_CALLOUT:
        reader->section = SECTION_BODY;
        open_block(reader, BLOCK_CALLOUT, (Slice){markup->argument, strlen(markup->argument)});
        skip_any(reader, " :");
        break;
    case MARKUP_PARAMETER:
        read_parameter(reader, (DocSection)markup->kind);
        break;
    case MARKUP_BLOCK:
        open_block(reader, (BlockKind)markup->kind, (Slice){0});
        break;
    case MARKUP_CELL:
        if (reader->is_open && last_block(reader)->kind == BLOCK_ROW)
            add_span(reader, SPAN_CELL, (Slice){0});
        break;
    case MARKUP_ANCHORED_HEADING:
        take_word(reader);
        // fall through
    case MARKUP_HEADING:
        read_heading(reader);
        break;
    case MARKUP_CODE:
        read_code(reader, markup->argument);
        break;
    case MARKUP_WORD:
        skip_any(reader, " ");
        if (text_starts_with(reader->at, "::"))
            read_reference(reader);
        else
            add_span(reader, (SpanKind)markup->kind, take_word(reader));
        break;
    case MARKUP_STYLED: {
        // With other markup inside, the text is kept and only its style is lost.
        size_t length = strcspn(reader->at, "<\\@\n\f");
        if (text_starts_with(reader->at + length, "</") && !text_starts_with(reader->at, "::"))
            add_span(reader, (SpanKind)markup->kind, take(reader, length));
        break;
    }
    case MARKUP_REFERENCE:
        read_titled_reference(reader);
        break;
    }
}

static bool follows_word(const Reader *reader)
{
    return reader->at > reader->doc->text.bytes && is_word_char(reader->at[-1]);
}

static bool read_command(Reader *reader, bool starts_line)
{
    const char *name = reader->at + 1;
    if (is_one_of(*name, *reader->at == '@' ? "{}" : "{}\\@&$#<>%\".")) {
        reader->at += 2;
        add_span(reader, SPAN_TEXT, (Slice){name, !is_one_of(*name, "{}")});
        return true;
    }
    size_t length = 0;
    while (is_word_char(name[length]))
        length++;
    bool is_line_break = *reader->at == '\\' && length == 1 && *name == 'n';
    if (!length || (follows_word(reader) && !is_line_break))
        return false;
    const Markup *markup = doxygen_command((Slice){name, length});
    if (*reader->at == '@' && starts_line && name[length] == ':' &&
        (!markup || markup->action != MARKUP_CALLOUT)) { // gtk-doc's "@name: meaning"
        reader->at++;
        read_parameter(reader, SECTION_PARAMETERS);
        return true;
    }
    // An unknown command on a line of its own stands for text that only its project has.
    if (!markup && !(*reader->at == '\\' && starts_line && name[length] == '\n'))
        return false;
    reader->at = name + length;
    if (markup)
        obey(reader, markup);
    return true;
}

static bool read_tag(Reader *reader)
{
    bool is_closing = reader->at[1] == '/';
    const char *name = reader->at + 1 + is_closing;
    size_t length = strcspn(name, " />\n\f");
    size_t whole = strcspn(name, "<>\n\f");
    const Markup *markup = doxygen_tag((Slice){name, length});
    bool has_attributes = whole > length + 2;
    if (!markup || name[whole] != '>' || (has_attributes && !memchr(name, '=', whole)))
        return false;
    reader->at = name + whole + 1;
    if (!is_closing || markup->action == MARKUP_BREAK)
        obey(reader, markup);
    return true;
}

// Text between two runs of `mark` on one line, such as `code` or **strong**.
static bool read_delimited(Reader *reader, const char *mark, SpanKind kind)
{
    const char *text = reader->at + strlen(mark);
    size_t length = strcspn(text, kind == SPAN_CODE ? "`\n\f" : "*\n\f");
    if (!text_starts_with(reader->at, mark) || !length || !text_starts_with(text + length, mark) ||
        (kind != SPAN_CODE && (follows_word(reader) || *text == ' ' || text[length - 1] == ' ')))
        return false;
    add_span(reader, kind, (Slice){text, length});
    reader->at = text + length + strlen(mark);
    return true;
}

// `at` is the colon in "://", so the scheme has already been added as text.
static bool read_url(Reader *reader)
{
    Doc *doc = reader->doc;
    Span *before = reader->is_open && last_block(reader)->span_count
                       ? &doc->spans.items[doc->spans.count - 1]
                       : NULL;
    size_t scheme = 0;
    while (before && before->kind == SPAN_TEXT && scheme < before->text.length &&
           is_letter(reader->at[-1 - (ptrdiff_t)scheme]))
        scheme++;
    if (scheme < 2 || !text_starts_with(reader->at, "://"))
        return false;
    before->text.length -= scheme;
    reader->at -= scheme;
    size_t length = strcspn(reader->at, " \n\f<>\"`\\");
    while (is_one_of(reader->at[length - 1], ".,;:)]'"))
        length--;
    add_span(reader, SPAN_URL, take(reader, length));
    return true;
}

static bool read_markup(Reader *reader, bool starts_line)
{
    const char *at = reader->at;
    switch (*at) {
    case '\\':
    case '@':
        return read_command(reader, starts_line);
    case '<':
        return read_tag(reader);
    case '`':
        return read_delimited(reader, "`", SPAN_CODE) || read_delimited(reader, "``", SPAN_CODE);
    case '*':
        return read_delimited(reader, "**", SPAN_STRONG);
    default:
        break;
    }
    const char *name = at + (*at == '#' ? 1 : 2);
    bool is_reference = (*at == '#' || at[1] == ':') && (is_letter(*name) || *name == '_') &&
                        !follows_word(reader) && !doxygen_is_directive(at);
    if (is_reference)
        read_reference(reader);
    return is_reference || (*at == ':' && read_url(reader));
}

static void read_inline(Reader *reader)
{
    for (const char *start = reader->at; !is_one_of(*reader->at, "\n\f") && *reader->at;) {
        size_t plain = strcspn(reader->at, "\n\f\\@<`*:#");
        if (plain)
            add_span(reader, SPAN_TEXT, take(reader, plain));
        else if (!read_markup(reader, reader->at == start))
            add_span(reader, SPAN_TEXT, take(reader, 1));
    }
    add_span(reader, SPAN_NEWLINE, (Slice){0});
}

static bool read_item_start(Reader *reader, size_t indent)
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
    open_block(reader, BLOCK_ITEM, (Slice){at, digits});
    last_block(reader)->depth = reader->open_lists - 1;
    reader->at += marker;
    return true;
}

static void read_indented_code(Reader *reader, const char *line)
{
    const char *end = line;
    while (*end == '\n' || indent_of(end) >= reader->paragraph_indent + CODE_INDENT)
        end += strcspn(end, "\n") + 1;
    add_code(reader, line, end);
    reader->at = end - 1;
}

static void read_line(Reader *reader)
{
    const char *line = reader->at;
    size_t indent = indent_of(line);
    const char *text = reader->at += indent;
    const DocBlock *last = last_block(reader);
    if (*text == '\n') {
        close_block(reader);
        reader->section = SECTION_BODY;
    } else if (text_starts_with(text, "```") &&
               text[strspn(text, "`") + strcspn(text + strspn(text, "`"), "`\n")] == '\n') {
        reader->at += strcspn(text, "\n");
        read_code(reader, "```");
        skip_any(reader, "`");
    } else if (*text == '#' && text[strspn(text, "#")] == ' ' && !reader->is_open) {
        skip_any(reader, "#");
        read_heading(reader);
    } else if (read_item_start(reader, indent)) {
        read_inline(reader);
    } else if (!reader->is_open && last && last->kind == BLOCK_PARAGRAPH &&
               indent >= reader->paragraph_indent + CODE_INDENT && !is_one_of(*text, "\\@<")) {
        read_indented_code(reader, line);
    } else {
        if (!reader->is_open)
            reader->paragraph_indent = indent;
        read_inline(reader);
    }
}

Doc doc_new(Arena *arena)
{
    return (Doc){.text = buf_new(arena)};
}

void doc_parse(Doc *doc, const char *comment)
{
    doc->text.length = doc->blocks.count = doc->spans.count = 0;
    if (!comment)
        return;
    comment_text(&doc->text, comment);
    Reader reader = {.doc = doc, .at = buf_text(&doc->text)};
    while (*reader.at) {
        if (*reader.at == COMMENT_BREAK) {
            close_block(&reader);
            reader.section = SECTION_BODY;
            reader.first_block = doc->blocks.count;
            reader.at++;
        } else {
            read_line(&reader);
            reader.at += *reader.at == '\n';
        }
    }
    close_block(&reader);
}

const char *doc_comment_of(const Decl *decl)
{
    return !decl->notes.comment && decl->named_by ? decl->named_by->notes.comment
                                                  : decl->notes.comment;
}
