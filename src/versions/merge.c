#include "versions/merge.h"

#include "base/path.h"
#include "versions/compare.h"
#include "versions/items.h"

enum { RUST_WIDTH = 100, RUST_INDENT = 4 };

const char *merge_feature_name(Arena *arena, const Model *model, const char *path)
{
    const Origin *origin = &model->origin;
    const char *file = path_name(path);
    char *name = origin->sdk && origin->version_number
                     ? arena_printf(arena, "%s-%u", origin->sdk, origin->version_number)
                     : arena_strndup(arena, file, strlen(file) - strlen(path_extension(file)));
    for (char *c = name; *c; c++)
        if (!is_word_char(*c))
            *c = c == name ? '_' : '-';
    return name;
}

void merge_harmonize(Arena *arena, Model *older, const Model *newer)
{
    const Comparison *comparison = models_compare(arena, older, newer);
    FOR_EACH (same, comparison->same_signatures)
        FOR_EACH (param, same.newer->params)
            same.older->params.items[param_index].name = param.name;
}

void merge_write_features(Buf *out, Strings features)
{
    buf_puts(out, "[features]\n");
    FOR_EACH (feature, features)
        BUF_CAT(out, feature, " = []\n");
}

// Conditions

static const char *is_enabled(Arena *arena, const char *feature)
{
    return CONCAT(arena, "feature = \"", feature, "\"");
}

// Versions are added newest first, and read best oldest first.
static Strings conditions_of(Arena *arena, Strings features)
{
    Strings conditions = {0};
    for (size_t i = features.count; i-- > 0;)
        LIST_PUSH(arena, &conditions, is_enabled(arena, features.items[i]));
    return conditions;
}

static const char *any_of(Arena *arena, Strings conditions)
{
    return conditions.count == 1
               ? conditions.items[0]
               : CONCAT(arena, "any(", strings_join(arena, conditions, ", "), ")");
}

// Each condition, together with any that comes after it.
static Strings clashes_of(Arena *arena, Strings conditions)
{
    Strings clashes = {0};
    for (size_t i = 1; i < conditions.count; i++) {
        Strings later = {.items = conditions.items + i, .count = conditions.count - i};
        LIST_PUSH(arena, &clashes,
                  CONCAT(arena, "all(", conditions.items[i - 1], ", ", any_of(arena, later), ")"));
    }
    return clashes;
}

static void write_gate(Buf *out, size_t indent, bool is_negated, Strings conditions)
{
    const char *opening = is_negated ? "#[cfg(not(" : "#[cfg(";
    const char *closing = is_negated ? "))]\n" : ")]\n";
    const char *line = CONCAT(out->arena, opening, any_of(out->arena, conditions), closing);
    buf_repeat(out, ' ', indent);
    if (conditions.count == 1 || indent + strlen(line) <= RUST_WIDTH + 1) {
        buf_puts(out, line);
        return;
    }
    BUF_CAT(out, opening, "any(");
    size_t column = RUST_WIDTH;
    FOR_EACH (condition, conditions) {
        if (column + strlen(condition) + 2 > RUST_WIDTH) {
            buf_putc(out, '\n');
            buf_repeat(out, ' ', column = indent + RUST_INDENT - 1);
        }
        BUF_CAT(out, " ", condition, ",");
        column += strlen(condition) + 2;
    }
    buf_putc(out, '\n');
    buf_repeat(out, ' ', indent);
    BUF_CAT(out, ")", closing);
}

// The file

static void write_item(Buf *out, const RustItem *item, const RustItem *parent)
{
    buf_write(out, item->notes.start ? item->notes.start : "", item->notes.length);
    if (item->features.count < parent->features.count && item->notes.start)
        write_gate(out, item->indent, false, conditions_of(out->arena, item->features));
    buf_write(out, item->code.start, item->code.length);
    for (const RustItem *child = item->children; child; child = child->next) {
        buf_puts(out, child->follows_blank ? "\n" : "");
        write_item(out, child, item);
    }
    if (item->closing.length)
        buf_write(out, item->closing.start, item->closing.length);
}

static void write_guards(Buf *out, Strings features)
{
    Arena *arena = out->arena;
    Strings conditions = conditions_of(arena, features), names = {0};
    for (size_t i = features.count; i-- > 0;)
        LIST_PUSH(arena, &names, features.items[i]);
    const char *list = strings_join(arena, names, ", ");
    write_gate(out, 0, true, conditions);
    BUF_CAT(out, "compile_error!(\"no version is chosen: enable exactly one of the features ", list,
            "\");\n");
    write_gate(out, 0, false, clashes_of(arena, conditions));
    BUF_CAT(out,
            "compile_error!(\"several versions are chosen: enable exactly one of the features ",
            list, "\");\n");
}

// The emitter ends a module's name in a hash of what is in it. Gives every version the newest
// one's, and returns that name, or NULL if there is no such module.
static const char *share_module_name(Arena *arena, RustVersions versions, const char *prefix)
{
    enum { HASH_DIGITS = 6 };
    const char *shared = NULL, *opening = CONCAT(arena, "\nmod ", prefix);
    for (size_t i = versions.count; i-- > 0;) {
        char *text = versions.items[i].rust;
        const char *found = strstr(text, opening);
        if (!found || strspn(found + strlen(opening), "0123456789abcdef") != HASH_DIGITS)
            continue;
        size_t length = strlen(prefix) + HASH_DIGITS;
        const char *own = arena_strndup(arena, found + strlen("\nmod "), length);
        shared = shared ? shared : own;
        for (char *at = text; (at = strstr(at, own)); at++)
            memcpy(at + length - HASH_DIGITS, shared + length - HASH_DIGITS, HASH_DIGITS);
    }
    return shared;
}

void merge_rust(Buf *out, RustVersions versions, Strings raw_lines)
{
    Arena *arena = out->arena;
    const char *module = share_module_name(arena, versions, "bindings_");
    share_module_name(arena, versions, "__support_");
    share_module_name(arena, versions, "__macros_");
    RustItem root = {0};
    for (size_t i = versions.count; i-- > 0;)
        rust_items_add(arena, &root, versions.items[i].rust, versions.items[i].feature);

    Strings conditions = conditions_of(arena, root.features);
    bool has_guards = false;
    for (const RustItem *item = root.children; item; item = item->next) {
        buf_puts(out, item->follows_blank ? "\n" : "");
        if (slice_equal(item->code, MERGE_RAW_LINES_MARK "\n")) {
            FOR_EACH (line, raw_lines)
                BUF_CAT(out, line, "\n");
            continue;
        }
        // With no version or several, the guards' error is the only one.
        if (module && strstr(arena_strndup(arena, item->code.start, item->code.length), module)) {
            if (!has_guards) {
                write_guards(out, root.features);
                buf_putc(out, '\n');
            }
            has_guards = true;
            write_gate(out, 0, false, conditions);
            write_gate(out, 0, true, clashes_of(arena, conditions));
            // A shared item has the newest documentation, which may name what others lack.
            buf_puts(out, item->children ? "#[allow(rustdoc::broken_intra_doc_links)]\n" : "");
        }
        write_item(out, item, &root);
    }
    // A flat file may start with raw lines that nothing can come before.
    if (!has_guards) {
        buf_putc(out, '\n');
        write_guards(out, root.features);
    }
}
