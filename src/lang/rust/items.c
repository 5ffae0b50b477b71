// Records where items start and end. Unless versions are being merged, these functions do nothing.
#include "lang/rust/emitter.h"

void rust_mark_comment(Emitter *e, size_t start)
{
    if (e->recorder && start < e->out->length)
        LIST_PUSH(e->arena, &e->recorder->comments, ((ByteRange){start, e->out->length}));
}

static const char *text_between(const Emitter *e, size_t start, size_t end)
{
    return start < end ? arena_strndup(e->arena, e->out->bytes + start, end - start) : "";
}

// What has been written since `start`, without its comments.
static const char *bare_code(Emitter *e, size_t start)
{
    Buf code = buf_new(e->arena);
    FOR_EACH (comment, e->recorder->comments) {
        buf_write(&code, e->out->bytes + start, comment.start - start);
        start = comment.end;
    }
    buf_write(&code, e->out->bytes + start, e->out->length - start);
    return buf_text(&code);
}

// Makes an item of all that has been written since the last one.
static RustItem *record(Emitter *e)
{
    Recorder *recorder = e->recorder;
    bool follows_blank = e->out->bytes[recorder->start] == '\n';
    size_t start = recorder->start + follows_blank, code_start = start;
    bool has_inner_comment = false;
    FOR_EACH (comment, recorder->comments) {
        if (comment.start == code_start)
            code_start = comment.end;
        else
            has_inner_comment = true;
    }
    const char *code = text_between(e, code_start, e->out->length);

    RustItem *item = ARENA_NEW(e->arena, RustItem);
    *item = (RustItem){.comments = text_between(e, start, code_start),
                       .code = code,
                       .identity = has_inner_comment ? bare_code(e, start) : code,
                       .closing = "",
                       .indent = (unsigned)recorder->indent,
                       .follows_blank = follows_blank,
                       .parent = recorder->block};
    LIST_PUSH(e->arena, &recorder->block->children, item);
    recorder->start = e->out->length;
    recorder->comments.count = 0;
    return item;
}

void rust_end_item(Emitter *e)
{
    if (e->recorder)
        record(e);
}

void rust_start_block(Emitter *e)
{
    if (!e->recorder)
        return;
    e->recorder->block = record(e);
    e->recorder->indent = e->indent;
}

void rust_record_closing(Emitter *e, size_t start)
{
    Recorder *recorder = e->recorder;
    if (!recorder || e->indent > recorder->indent)
        return;
    if (e->indent == recorder->indent) {
        record(e);
        return;
    }
    RustItem *block = recorder->block;
    block->closing = text_between(e, start, e->out->length);
    // An empty block is closed on the line that opens it.
    if (!block->children.count) {
        const char *opening = arena_strndup(e->arena, block->code, strlen(block->code) - 1);
        block->identity = block->code = CONCAT(e->arena, opening, block->closing);
        block->closing = "";
    }
    *recorder = (Recorder){recorder->root, block->parent, e->indent, .start = e->out->length};
}

void rust_mark_whole_module(Emitter *e)
{
    RustItems *items = e->recorder ? &e->recorder->root.children : NULL;
    if (items)
        items->items[items->count - 1]->needs_one_version = true;
}

void rust_append_items(Emitter *e, Buf *text, RustItems items)
{
    Recorder *recorder = e->recorder;
    FOR_EACH (item, items) {
        item->follows_blank |= item_index == 0 && e->out->length > recorder->start;
        LIST_PUSH(e->arena, &recorder->block->children, item);
    }
    // The text may be megabytes long, so what came before is moved instead.
    buf_prepend(text, e->out);
    *e->out = *text;
}
