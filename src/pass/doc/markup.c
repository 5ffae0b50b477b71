// Reads what is within a line of a comment: Doxygen's commands, HTML tags, references and URLs.
#include "pass/doc/reader.h"

#include "pass/doc/doxygen.h"

// The argument of a command such as \p, without the punctuation of the sentence around it.
static Slice take_word(DocReader *reader)
{
    doc_skip_any(reader, " ");
    const char *word = reader->at;
    if (text_starts_with(word, "..."))
        return doc_take(reader, strlen("..."));
    size_t length = strcspn(word, " \n\f");
    bool has_parenthesis = memchr(word, '(', length);
    while (length > 1 && (is_one_of(word[length - 1], ".,;:!?\"'") ||
                          (word[length - 1] == ')' && !has_parenthesis)))
        length--;
    return doc_take(reader, length);
}

static void read_reference(DocReader *reader)
{
    doc_skip_any(reader, " :#");
    size_t length = 0;
    for (const char *at = reader->at; is_word_char(at[length]);) {
        length++;
        length +=
            at[length] == ':' && at[length + 1] == ':' && is_word_char(at[length + 2]) ? 2 : 0;
    }
    doc_add_span(reader, SPAN_REFERENCE, doc_take(reader, length));
    if (text_starts_with(reader->at, "()"))
        reader->at += 2;
}

// \ref name(parameters) "text to show"
static void read_titled_reference(DocReader *reader)
{
    const char *name = reader->at + strspn(reader->at, " :#");
    const char *after = name + strcspn(name, " (\n\f");
    if (*after == '(')
        after += strcspn(after, ")\n\f");
    after += *after == ')';
    const char *title = after + strspn(after, " ");
    size_t length = *title == '"' ? strcspn(title + 1, "\"\n\f") : 0;
    if (length && title[1 + length] == '"') {
        doc_add_span(reader, SPAN_TEXT, (Slice){title + 1, length});
        reader->at = title + length + 2;
    } else {
        read_reference(reader);
    }
}

static void read_parameter(DocReader *reader, DocSection section)
{
    reader->section = section;
    doc_skip_any(reader, " ");
    if (*reader->at == '[') // a direction
        reader->at += strcspn(reader->at, "]\n\f");
    doc_skip_any(reader, "] #");
    doc_open_block(reader, BLOCK_PARAMETER, take_word(reader));
    doc_skip_any(reader, " :,");
    if (text_starts_with(reader->at, "- "))
        reader->at++;
}

// A comment that opens a group or describes the file only happens to precede a declaration.
static void discard_comment(DocReader *reader)
{
    reader->is_open = false;
    reader->doc->blocks.count = reader->first_block;
    reader->at += strcspn(reader->at, "\f");
}

static void obey(DocReader *reader, const Markup *markup)
{
    switch (markup->action) {
    case MARKUP_IGNORE:
        break;
    case MARKUP_SKIP_LINE:
    case MARKUP_SUBJECT:
        reader->at += strcspn(reader->at, "\n\f");
        break;
    case MARKUP_SKIP_BLOCK:
        doc_skip_past(reader, markup->argument);
        break;
    case MARKUP_SKIP_COMMENT:
        discard_comment(reader);
        break;
    case MARKUP_BREAK:
        doc_close_block(reader);
        break;
    case MARKUP_SECTION:
        doc_close_block(reader);
        reader->section = (DocSection)markup->kind;
        reader->at += text_starts_with(reader->at, ": ");
        break;
    case MARKUP_CALLOUT:
        reader->section = SECTION_BODY;
        doc_open_block(reader, BLOCK_CALLOUT, (Slice){markup->argument, strlen(markup->argument)});
        doc_skip_any(reader, " :");
        break;
    case MARKUP_PARAMETER:
        read_parameter(reader, (DocSection)markup->kind);
        break;
    case MARKUP_BLOCK:
        doc_open_block(reader, (BlockKind)markup->kind, (Slice){0});
        break;
    case MARKUP_CELL:
        if (reader->is_open && doc_last_block(reader)->kind == BLOCK_ROW)
            doc_add_span(reader, SPAN_CELL, (Slice){0});
        break;
    case MARKUP_ANCHORED_HEADING:
        take_word(reader);
        // fall through
    case MARKUP_HEADING:
        doc_read_heading(reader);
        break;
    case MARKUP_CODE:
        doc_read_code(reader, markup->argument);
        break;
    case MARKUP_WORD:
        doc_skip_any(reader, " ");
        if (text_starts_with(reader->at, "::"))
            read_reference(reader);
        else
            doc_add_span(reader, (SpanKind)markup->kind, take_word(reader));
        break;
    case MARKUP_STYLED: {
        // With other markup inside, the text is kept and only its style is lost.
        size_t length = strcspn(reader->at, "<\\@\n\f");
        if (text_starts_with(reader->at + length, "</") && !text_starts_with(reader->at, "::"))
            doc_add_span(reader, (SpanKind)markup->kind, doc_take(reader, length));
        break;
    }
    case MARKUP_REFERENCE:
        read_titled_reference(reader);
        break;
    }
}

static bool follows_word(const DocReader *reader)
{
    return reader->at > reader->doc->text.bytes && is_word_char(reader->at[-1]);
}

// gtk-doc and the Linux kernel describe a parameter as "@name: meaning", and mention it as "@name".
static bool read_named_parameter(DocReader *reader, Slice name, const Markup *markup,
                                 bool starts_line)
{
    bool is_label = starts_line && name.start[name.length] == ':';
    bool is_callout = markup && markup->action == MARKUP_CALLOUT && !reader->is_gtk_doc;
    bool is_mention = reader->is_gtk_doc && !(markup && markup->action == MARKUP_PARAMETER);
    if (doxygen_is_never_a_name(name) || (is_label ? is_callout : !is_mention))
        return false;
    reader->at++;
    reader->is_gtk_doc = true;
    if (is_label)
        read_parameter(reader, SECTION_PARAMETERS);
    else
        doc_add_span(reader, SPAN_CODE, doc_take(reader, name.length));
    return true;
}

// In a sentence, "@file" or "@var" more likely names a parameter, and to obey it would lose prose.
static bool is_part_of_sentence(const DocReader *reader, const Markup *markup, bool starts_line)
{
    bool is_about_comment =
        markup->action == MARKUP_SKIP_COMMENT || markup->action == MARKUP_SUBJECT;
    return is_about_comment && *reader->at == '@' && !starts_line && reader->is_open;
}

static bool read_command(DocReader *reader, bool starts_line)
{
    const char *name = reader->at + 1;
    if (is_one_of(*name, *reader->at == '@' ? "{}" : "{}\\@&$#<>%\".")) {
        reader->at += 2;
        doc_add_span(reader, SPAN_TEXT, (Slice){name, !is_one_of(*name, "{}")});
        return true;
    }
    size_t length = 0;
    while (is_word_char(name[length]))
        length++;
    bool is_line_break = *reader->at == '\\' && length == 1 && *name == 'n';
    if (!length || (is_line_break ? is_one_of(name[1], "'\"") : follows_word(reader)))
        return false;
    const Markup *markup = doxygen_command((Slice){name, length});
    if (*reader->at == '@' &&
        read_named_parameter(reader, (Slice){name, length}, markup, starts_line))
        return true;
    if (markup && is_part_of_sentence(reader, markup, starts_line))
        return false;
    // An unknown command on a line of its own stands for text that only its project has.
    if (!markup && !(*reader->at == '\\' && starts_line && name[length] == '\n'))
        return false;
    reader->at = name + length;
    if (markup)
        obey(reader, markup);
    return true;
}

static bool read_tag(DocReader *reader)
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
static bool read_delimited(DocReader *reader, const char *mark, SpanKind kind)
{
    const char *text = reader->at + strlen(mark);
    size_t length = strcspn(text, kind == SPAN_CODE ? "`\n\f" : "*\n\f");
    if (!text_starts_with(reader->at, mark) || !length || !text_starts_with(text + length, mark) ||
        (kind != SPAN_CODE && (follows_word(reader) || *text == ' ' || text[length - 1] == ' ')))
        return false;
    doc_add_span(reader, kind, (Slice){text, length});
    reader->at = text + length + strlen(mark);
    return true;
}

// `at` is the colon in "://", so the scheme has already been added as text.
static bool read_url(DocReader *reader)
{
    Doc *doc = reader->doc;
    Span *before = reader->is_open && doc_last_block(reader)->span_count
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
    bool has_parenthesis = memchr(reader->at, '(', length);
    while (is_one_of(reader->at[length - 1], has_parenthesis ? ".,;:]'" : ".,;:)]'"))
        length--;
    doc_add_span(reader, SPAN_URL, doc_take(reader, length));
    return true;
}

static bool read_markup(DocReader *reader, bool starts_line)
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

void doc_read_inline(DocReader *reader)
{
    for (const char *start = reader->at; !is_one_of(*reader->at, "\n\f") && *reader->at;) {
        size_t plain = strcspn(reader->at, "\n\f\\@<`*:#");
        if (plain)
            doc_add_span(reader, SPAN_TEXT, doc_take(reader, plain));
        else if (!read_markup(reader, reader->at == start))
            doc_add_span(reader, SPAN_TEXT, doc_take(reader, 1));
    }
    doc_add_span(reader, SPAN_NEWLINE, (Slice){0});
}
