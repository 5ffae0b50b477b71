// Spells documentation as XML comments.
#include "lang/csharp/emitter.h"

static void new_line(CsEmitter *e)
{
    buf_putc(e->out, '\n');
    CS_START(e, "/// ");
}

static void write_text(Buf *out, Slice text)
{
    static const char *const entities[256] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"};
    for (const char *at = text.start, *end = at + text.length; at < end;) {
        const char *plain = at;
        while (at < end && !entities[(unsigned char)*at])
            at++;
        buf_write(out, plain, (size_t)(at - plain));
        if (at < end)
            buf_puts(out, entities[(unsigned char)*at++]);
    }
}

static void write_between(Buf *out, const char *before, Slice text, const char *after)
{
    buf_puts(out, before);
    write_text(out, text);
    buf_puts(out, after);
}

// Only a function or an enumerator is sure to be a member of the class under its C name.
static void write_reference(CsEmitter *e, Slice name)
{
    const Decl *decl = map_get_slice(&e->plan->values, name.start, name.length);
    bool is_member = decl &&
                     (decl->kind == DECL_FUNCTION ||
                      (decl->kind == DECL_ENUM && plan_is_distinct_enum(e->plan, decl))) &&
                     !map_get_slice(&e->reserved, name.start, name.length);
    write_between(e->out, is_member ? "<see cref=\"" : "<c>", name, is_member ? "\"/>" : "</c>");
}

static void write_spans(CsEmitter *e, const DocBlock *block)
{
    const Span *first = &e->doc.spans.items[block->first_span];
    for (const Span *span = first; span < first + block->span_count; span++) {
        if (block->kind == BLOCK_CODE || span->kind == SPAN_NEWLINE)
            new_line(e);
        SpanKind kind = block->kind == BLOCK_CODE ? SPAN_TEXT : span->kind;
        switch (kind) {
        case SPAN_TEXT:
            write_text(e->out, span->text);
            break;
        case SPAN_NEWLINE:
            break;
        case SPAN_CODE:
            write_between(e->out, "<c>", span->text, "</c>");
            break;
        case SPAN_REFERENCE:
            write_reference(e, span->text);
            break;
        case SPAN_EMPHASIS:
            write_between(e->out, "<i>", span->text, "</i>");
            break;
        case SPAN_STRONG:
            write_between(e->out, "<b>", span->text, "</b>");
            break;
        case SPAN_URL:
            write_between(e->out, "<see href=\"", span->text, "\"/>");
            break;
        case SPAN_CELL:
            buf_puts(e->out, span == first ? "" : " | ");
            break;
        }
    }
}

static void write_block(CsEmitter *e, const DocBlock *block)
{
    CS_START(e, block->kind == BLOCK_CODE ? "/// <code>" : "/// <para>");
    if (block->kind == BLOCK_ITEM)
        write_between(e->out, "", block->label, block->label.length ? ". " : "- ");
    else if (block->label.length)
        write_between(e->out, "<b>", block->label, ":</b> ");
    buf_puts(e->out, block->kind == BLOCK_HEADING ? "<b>" : "");
    write_spans(e, block);
    buf_puts(e->out, block->kind == BLOCK_HEADING ? "</b>" : "");
    if (block->kind == BLOCK_CODE)
        new_line(e);
    buf_puts(e->out, block->kind == BLOCK_CODE ? "</code>\n" : "</para>\n");
}

static void write_bare(CsEmitter *e, const DocBlock *block, const char *closing)
{
    write_spans(e, block);
    BUF_CAT(e->out, closing, "\n");
}

typedef enum { PART_SUMMARY, PART_PARAMETER, PART_RETURNS, PART_REMARKS } Part;

// The first paragraph is the summary.
static Part part_of(const Doc *doc, const DocBlock *block)
{
    if (block->kind == BLOCK_PARAMETER && block->section == SECTION_PARAMETERS &&
        block->label.length)
        return PART_PARAMETER;
    if (block->section == SECTION_RETURNS)
        return PART_RETURNS;
    return block == doc->blocks.items && block->kind == BLOCK_PARAGRAPH &&
                   block->section == SECTION_BODY
               ? PART_SUMMARY
               : PART_REMARKS;
}

static void write_blocks(CsEmitter *e, Part part, const char *element, const char *last)
{
    bool is_open = false, has_see_also = false;
    for (size_t i = 0; i < e->doc.blocks.count; i++) {
        const DocBlock *block = &e->doc.blocks.items[i];
        if (part_of(&e->doc, block) != part)
            continue;
        if (!is_open)
            CS_LINE(e, "/// <", element, ">");
        is_open = true;
        if (block->section == SECTION_SEE_ALSO && !has_see_also)
            CS_LINE(e, "/// <para><b>See also:</b></para>");
        has_see_also = block->section == SECTION_SEE_ALSO;
        write_block(e, block);
    }
    if (last)
        CS_LINE(e, is_open ? "/// <para>" : "/// <remarks>", last,
                is_open ? "</para>" : "</remarks>");
    if (is_open)
        CS_LINE(e, "/// </", element, ">");
}

void cs_notes(CsEmitter *e, Notes notes, const char *remark)
{
    doc_parse(&e->doc, e->plan->settings->no_doc_comments ? NULL : notes.comment);
    for (size_t i = 0; i < e->doc.blocks.count; i++) {
        const DocBlock *block = &e->doc.blocks.items[i];
        Part part = part_of(&e->doc, block);
        if (part == PART_SUMMARY) {
            CS_START(e, "/// <summary>");
            write_bare(e, block, "</summary>");
        } else if (part == PART_PARAMETER) {
            CS_START(e, "/// ");
            write_between(e->out, "<param name=\"", block->label, "\">");
            write_bare(e, block, "</param>");
        }
    }
    write_blocks(e, PART_RETURNS, "returns", NULL);
    write_blocks(e, PART_REMARKS, "remarks", remark);
    if (notes.deprecated && *notes.deprecated)
        CS_LINE(e, "[Obsolete(", cs_string(e, notes.deprecated), ")]");
    else if (notes.deprecated)
        CS_LINE(e, "[Obsolete]");
}

void cs_decl_notes(CsEmitter *e, const Decl *decl, const char *remark)
{
    Notes notes = {doc_comment_of(decl), doc_deprecation_of(decl)};
    if (notes.comment)
        cs_separate(e);
    cs_notes(e, notes, remark);
}
