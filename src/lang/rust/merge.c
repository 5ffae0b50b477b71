// One Rust file for several versions of an SDK. What they share appears once, and the rest is
// behind Cargo features.
//
// Each version is emitted on its own, and its items are recorded. Two items are the same if they
// are in the same block and differ only in their comments. For example, if version 1 has the
// functions a and b, and version 2 has a and c, the merged extern block has a, then b under
// `#[cfg(feature = "v1")]`, then c under `#[cfg(feature = "v2")]`.
#include "lang/rust/emitter.h"

typedef struct Merged Merged;
struct Merged {
    const RustItem *item; // as the newest version that has it wrote it
    Strings features;     // of the versions that have it, newest first
    Merged *next, *children;
    Merged *repeat;  // the next among its siblings with the same identity
    Map by_identity; // of its children
};

// A new item goes after the one that comes before it in its own version.
static Merged *find_or_insert(Arena *arena, Merged *parent, Merged *previous, const RustItem *item,
                              const char *feature)
{
    Merged *last = NULL;
    for (Merged *known = map_get(&parent->by_identity, item->identity); known;
         known = known->repeat) {
        if (known->features.items[known->features.count - 1] != feature)
            return known;
        last = known;
    }
    Merged *merged = ARENA_NEW(arena, Merged),
           **link = previous ? &previous->next : &parent->children;
    *merged = (Merged){.item = item, .next = *link};
    *link = merged;
    if (last)
        last->repeat = merged;
    else
        map_put(arena, &parent->by_identity, item->identity, merged);
    return merged;
}

static void add_version(Arena *arena, Merged *merged, const RustItem *item, const char *feature)
{
    LIST_PUSH(arena, &merged->features, feature);
    Merged *previous = NULL;
    FOR_EACH (child, item->children) {
        previous = find_or_insert(arena, merged, previous, child, feature);
        add_version(arena, previous, child, feature);
    }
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

// The ways to enable two features at once. For a, b and c they are all(a, any(b, c)) and all(b, c).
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
    if (conditions.count == 1 || indent + strlen(line) <= LINE_WIDTH + 1) {
        buf_puts(out, line);
        return;
    }
    BUF_CAT(out, opening, "any(");
    size_t column = LINE_WIDTH;
    FOR_EACH (condition, conditions) {
        if (column + strlen(condition) + 2 > LINE_WIDTH) {
            buf_putc(out, '\n');
            buf_repeat(out, ' ', column = indent + INDENT - 1);
        }
        BUF_CAT(out, " ", condition, ",");
        column += strlen(condition) + 2;
    }
    buf_putc(out, '\n');
    buf_repeat(out, ' ', indent);
    BUF_CAT(out, ")", closing);
}

// The file

static void write_item(Buf *out, const Merged *merged, const Merged *parent)
{
    const RustItem *item = merged->item;
    buf_puts(out, item->comments);
    if (merged->features.count < parent->features.count)
        write_gate(out, item->indent, false, conditions_of(out->arena, merged->features));
    buf_puts(out, item->code);
    for (const Merged *child = merged->children; child; child = child->next) {
        buf_puts(out, child->item->follows_blank ? "\n" : "");
        write_item(out, child, merged);
    }
    buf_puts(out, item->closing);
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

static void write_file(Buf *out, const Merged *root)
{
    Strings conditions = conditions_of(out->arena, root->features);
    bool has_guards = false;
    for (const Merged *merged = root->children; merged; merged = merged->next) {
        buf_puts(out, merged->item->follows_blank ? "\n" : "");
        // With no version or several, the guards' error should be the only one.
        if (merged->item->needs_one_version) {
            if (!has_guards) {
                write_guards(out, root->features);
                buf_putc(out, '\n');
            }
            has_guards = true;
            write_gate(out, 0, false, conditions);
            write_gate(out, 0, true, clashes_of(out->arena, conditions));
            // A shared item has the newest documentation, which may name what others lack.
            buf_puts(out, merged->children ? "#[allow(rustdoc::broken_intra_doc_links)]\n" : "");
        }
        write_item(out, merged, root);
    }
    // A flat file may start with raw lines that nothing can come before.
    if (!has_guards) {
        buf_putc(out, '\n');
        write_guards(out, root->features);
    }
}

void rust_merge(VersionPlans versions, const char *path, Outputs *outputs)
{
    Arena *arena = outputs->arena;
    ModuleNames modules = {0};
    Merged root = {0};
    for (size_t i = versions.count; i-- > 0;) {
        Recorder *recorder = ARENA_NEW(arena, Recorder);
        recorder->block = &recorder->root;
        Buf text = buf_new(arena);
        rust_write_file(versions.items[i].plan, &text, recorder, &modules);
        add_version(arena, &root, &recorder->root, versions.items[i].feature);
    }
    write_file(outputs_add(outputs, path), &root);
}

void rust_announce_features(VersionPlans versions, bool is_stdout_free, Outputs *outputs)
{
    Arena *arena = outputs->arena;
    Strings lines = {0};
    LIST_PUSH(arena, &lines, "[features]");
    FOR_EACH (version, versions)
        LIST_PUSH(arena, &lines, CONCAT(arena, version.feature, " = []"));
    if (is_stdout_free)
        BUF_CAT(outputs_add(outputs, NULL), strings_join(arena, lines, "\n"), "\n");
    else
        diag_note(versions.items[0].plan->diags, NOWHERE, "add these to Cargo.toml")->lines = lines;
}
