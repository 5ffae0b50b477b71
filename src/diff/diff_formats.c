#include "diff/diff_formats.h"

#include "base/json_write.h"
#include "base/text.h"

enum { TEXT_WIDTH = 100, MOST_SHOWN_BYTES = 400 };

const char *const diff_format_names[] = {"text", "markdown", "json", NULL};

static const char *const kind_names[] = {"removed", "changed", "added"};

typedef struct {
    Buf *out;
    bool is_markdown, in_colour;
} Page;

// A name or a piece of C, which stays text whatever is in it.
static void write_code(const Page *page, const char *text)
{
    Arena *arena = page->out->arena;
    if (strlen(text) > MOST_SHOWN_BYTES)
        text = arena_printf(arena, "%.*s...", MOST_SHOWN_BYTES, text);
    size_t fence = page->is_markdown;
    for (const char *at = text; page->is_markdown && (at = strchr(at, '`')); at++)
        fence = strspn(at, "`") >= fence ? strspn(at, "`") + 1 : fence;
    buf_repeat(page->out, '`', fence);
    BUF_CAT(page->out, fence > 1 ? " " : "", text_printable(arena, text), fence > 1 ? " " : "");
    buf_repeat(page->out, '`', fence);
}

static void write_coloured(const Page *page, const char *colour, const char *text)
{
    BUF_CAT(page->out, page->in_colour ? colour : "", text, page->in_colour ? "\033[0m" : "");
}

static void write_detail(const Page *page, const Change *change, ChangeDetail detail)
{
    Buf *out = page->out;
    const char *space = strchr(detail.aspect, ' ');
    buf_puts(out, page->is_markdown ? "  - " : "      ");
    if (text_starts_with(detail.aspect, "field ")) {
        buf_puts(out, "field ");
        write_code(page, space + 1);
    } else {
        buf_puts(out, detail.aspect);
    }
    buf_puts(out, ": ");
    if (detail.before && detail.after) {
        // Two long ones are easier to compare with one above the other.
        bool is_stacked =
            !page->is_markdown && strlen(detail.before) + strlen(detail.after) > TEXT_WIDTH;
        write_code(page, detail.before);
        buf_putc(out, is_stacked ? '\n' : ' ');
        buf_repeat(out, ' ', is_stacked ? strlen(detail.aspect) + strlen("     ") : 0);
        buf_puts(out, "-> ");
    } else {
        buf_puts(out, detail.after ? "added, " : "removed, was ");
    }
    write_code(page, detail.after ? detail.after : detail.before);
    buf_puts(out, change->is_breaking && !detail.is_breaking ? " (compatible)\n" : "\n");
}

static void write_affected(const Page *page, Strings names)
{
    Buf *out = page->out;
    size_t line = out->length;
    buf_puts(out, page->is_markdown ? "  - affects" : "      affects");
    FOR_EACH (name, names) {
        if (!page->is_markdown && out->length - line + strlen(name) + 2 > TEXT_WIDTH) {
            line = out->length + 1;
            buf_puts(out, "\n       ");
        }
        buf_putc(out, ' ');
        write_code(page, name);
        buf_putc(out, name_index + 1 < names.count ? ',' : '\n');
    }
}

static void write_change(const Page *page, const Change *change)
{
    static const char *const colours[] = {"\033[31m", "\033[33m", "\033[32m"};
    buf_puts(page->out, page->is_markdown ? "- " : "  ");
    write_coloured(page, colours[change->kind], kind_names[change->kind]);
    BUF_CAT(page->out, " ", change->what, " ");
    write_code(page, change->name);
    buf_putc(page->out, '\n');
    FOR_EACH (detail, change->details)
        write_detail(page, change, detail);
    if (change->affected.count)
        write_affected(page, change->affected);
}

static void write_section(const Page *page, const Comparison *comparison, bool is_breaking)
{
    const char *title = is_breaking ? "Breaking changes" : "Compatible changes";
    FOR_EACH (change, comparison->changes) {
        if (change->is_breaking != is_breaking)
            continue;
        if (title) {
            buf_puts(page->out, page->is_markdown ? "\n## " : "\n");
            write_coloured(page, is_breaking ? "\033[1;31m" : "\033[1;32m", title);
            buf_puts(page->out, page->is_markdown ? "\n\n" : ":\n");
        }
        title = NULL;
        write_change(page, change);
    }
}

static void write_page(const Page *page, const Comparison *comparison)
{
    buf_puts(page->out, page->is_markdown ? "# " : "");
    write_code(page, comparison->older->origin.title);
    buf_puts(page->out, " -> ");
    write_code(page, comparison->newer->origin.title);
    buf_putc(page->out, '\n');
    write_section(page, comparison, true);
    write_section(page, comparison, false);
    size_t breaking = comparison->breaking_count, others = comparison->changes.count - breaking;
    if (comparison->changes.count)
        buf_printf(page->out, "\n%zu breaking, %zu compatible.\n", breaking, others);
    else
        buf_puts(page->out, "\nNo changes.\n");
}

static void describe_model(cJSON *object, const Model *model)
{
    json_add_text(object, "title", model->origin.title);
    json_add_text(object, "sdk", model->origin.sdk);
    json_add_text(object, "version", model->origin.version);
    json_add_text(object, "target", model->target.triple);
}

static void describe_change(cJSON *object, const Change *change)
{
    json_add_text(object, "change", kind_names[change->kind]);
    json_add_text(object, "kind", change->what);
    json_add_text(object, "name", change->name);
    cJSON_AddBoolToObject(object, "breaking", change->is_breaking);
    cJSON *details = cJSON_AddArrayToObject(object, "details");
    FOR_EACH (detail, change->details) {
        cJSON *each = json_append_object(details);
        json_add_text(each, "aspect", detail.aspect);
        json_add_text(each, "old", detail.before);
        json_add_text(each, "new", detail.after);
        cJSON_AddBoolToObject(each, "breaking", detail.is_breaking);
    }
    json_add_texts(object, "affects", change->affected);
}

static void write_report(Buf *out, const Comparison *comparison)
{
    cJSON *root = cJSON_CreateObject();
    describe_model(cJSON_AddObjectToObject(root, "old"), comparison->older);
    describe_model(cJSON_AddObjectToObject(root, "new"), comparison->newer);
    cJSON_AddBoolToObject(root, "breaking", comparison->breaking_count > 0);
    cJSON *changes = cJSON_AddArrayToObject(root, "changes");
    FOR_EACH (change, comparison->changes)
        describe_change(json_append_object(changes), change);
    json_write(out, root);
}

void diff_write(Buf *out, const Comparison *comparison, DiffFormat format, bool in_colour)
{
    if (format == DIFF_JSON)
        write_report(out, comparison);
    else
        write_page(&(Page){out, format == DIFF_MARKDOWN, in_colour && format == DIFF_TEXT},
                   comparison);
}
