// One Rust file for several versions of an SDK, on several targets. What they share appears once,
// and the rest is behind a #[cfg] that tests Cargo features and the target.
//
// Each version is emitted on its own, and its items are recorded. Two items are the same if they
// are in the same block and differ only in their comments. For example, if version 1 has the
// functions a and b, and version 2 has a and c, the merged extern block has a, then b under
// `#[cfg(feature = "v1")]`, then c under `#[cfg(feature = "v2")]`.
#include "base/path.h"
#include "lang/rust/conditions.h"
#include "lang/rust/emitter.h"

// The variants that have an item, newest first. Items that are in the same variants share one.
typedef struct Holders Holders;
struct Holders {
    CfgVariants variants;
    Holders *extended; // these and one more, as it was last asked for
};

typedef struct Merged Merged;
struct Merged {
    const RustItem *item; // as the newest version that has it wrote it
    Holders *holders;
    Merged *next, *children;
    Merged *repeat; // the next among its siblings with the same identity
};

// Adds the items of one variant to those of the newer ones.
typedef struct {
    Arena *arena;
    Arena scratch; // for the indexes
    const CfgVariant *variant;
    Holders *none; // what a new item starts with
} Merger;

static bool ends_with_variant(const Holders *holders, const CfgVariant *variant)
{
    return holders->variants.items[holders->variants.count - 1] == variant;
}

static Holders *with_variant(Merger *m, Holders *holders)
{
    if (holders->extended && ends_with_variant(holders->extended, m->variant))
        return holders->extended;
    Holders *extended = holders->extended = ARENA_NEW(m->arena, Holders);
    FOR_EACH (variant, holders->variants)
        LIST_PUSH(m->arena, &extended->variants, variant);
    LIST_PUSH(m->arena, &extended->variants, m->variant);
    return extended;
}

// Indexes the children that the variant has not matched yet.
static void index_children(Merger *m, const Merged *parent, Map *by_identity)
{
    LIST(Merged *) children = {0};
    for (Merged *child = parent->children; child; child = child->next)
        if (!ends_with_variant(child->holders, m->variant))
            LIST_PUSH(&m->scratch, &children, child);
    map_reserve(&m->scratch, by_identity, children.count + 1);
    for (size_t i = children.count; i-- > 0;) {
        Merged *child = children.items[i];
        child->repeat = map_get(by_identity, child->item->identity);
        map_put(&m->scratch, by_identity, child->item->identity, child);
    }
}

// Versions mostly have their items in the same order, so a block is indexed only once an item is
// not the `expected` one.
static Merged *find_same(Merger *m, const Merged *parent, Merged *expected, const RustItem *item,
                         Map *by_identity)
{
    if (expected && !ends_with_variant(expected->holders, m->variant) &&
        text_equal(expected->item->identity, item->identity))
        return expected;
    if (!by_identity->capacity)
        index_children(m, parent, by_identity);
    Merged *known = map_get(by_identity, item->identity);
    while (known && ends_with_variant(known->holders, m->variant))
        known = known->repeat;
    return known;
}

// A new item goes after the one that comes before it in its own version.
static void add_item(Merger *m, Merged *merged, const RustItem *item)
{
    merged->holders = with_variant(m, merged->holders);
    bool has_known = merged->children != NULL;
    Map by_identity = {0};
    Merged **link = &merged->children;
    FOR_EACH (child, item->children) {
        Merged *same = has_known ? find_same(m, merged, *link, child, &by_identity) : NULL;
        if (!same) {
            same = ARENA_NEW(m->arena, Merged);
            *same = (Merged){.item = child, .holders = m->none, .next = *link};
            *link = same;
        }
        add_item(m, same, child);
        link = &same->next;
    }
}

static void add_version(Arena *arena, Merged *root, const RustItem *file, const CfgVariant *variant)
{
    Merger merger = {arena, .variant = variant, .none = ARENA_NEW(arena, Holders)};
    add_item(&merger, root, file);
    arena_free(&merger.scratch);
}

// Conditions

// The ways to enable two features at once. For a, b and c they are all(a, any(b, c)) and all(b, c).
static Strings clashes_of(Arena *arena, Strings conditions)
{
    Strings clashes = {0};
    for (size_t i = 1; i < conditions.count; i++) {
        Strings later = {.items = conditions.items + i, .count = conditions.count - i};
        LIST_PUSH(
            arena, &clashes,
            CONCAT(arena, "all(", conditions.items[i - 1], ", ", rust_cfg_any(arena, later), ")"));
    }
    return clashes;
}

static void write_gate(Buf *out, size_t indent, bool is_negated, Strings conditions)
{
    const char *opening = is_negated ? "#[cfg(not(" : "#[cfg(";
    const char *closing = is_negated ? "))]\n" : ")]\n";
    const char *line = CONCAT(out->arena, opening, rust_cfg_any(out->arena, conditions), closing);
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
    CfgVariants own = merged->holders->variants, all = parent->holders->variants;
    if (own.count < all.count)
        write_gate(out, item->indent, false, rust_cfg_choosing(out->arena, own, all));
    buf_puts(out, item->code);
    for (const Merged *child = merged->children; child; child = child->next) {
        buf_puts(out, child->item->follows_blank ? "\n" : "");
        write_item(out, child, merged);
    }
    buf_puts(out, item->closing);
}

// A way to build the file that it was not generated for.
typedef struct {
    bool is_negated;
    Strings conditions;
    const char *message;
} Guard;

typedef LIST(Guard) Guards;

// No feature is needed where one of `exemptions` holds.
static void guard_versions(Arena *arena, Strings features, Strings exemptions, Guards *guards)
{
    Strings conditions = {0};
    FOR_EACH (feature, features)
        LIST_PUSH(arena, &conditions, rust_cfg_test(arena, CFG_FEATURE, feature));
    const char *advice = CONCAT(arena, " chosen: enable exactly one of the features ",
                                strings_join(arena, features, ", "));
    strings_extend(arena, &exemptions, conditions);
    LIST_PUSH(arena, guards, ((Guard){true, exemptions, CONCAT(arena, "no version is", advice)}));
    LIST_PUSH(arena, guards,
              ((Guard){false, clashes_of(arena, conditions),
                       CONCAT(arena, "several versions are", advice)}));
}

// With a feature, this guards only the builds that enable it.
static Guard guard_targets(Arena *arena, CfgVariants variants, const char *feature)
{
    Strings conditions = {0}, triples = {0};
    for (size_t i = variants.count; i-- > 0;) {
        const CfgVariant *variant = variants.items[i];
        const char *condition = rust_cfg_target(arena, variant);
        if ((feature && !text_equal(variant->values[CFG_FEATURE], feature)) ||
            strings_contain(conditions, condition))
            continue;
        LIST_PUSH(arena, &conditions, condition);
        LIST_PUSH(arena, &triples, variant->triple);
    }
    if (feature)
        LIST_PUSH(arena, &conditions,
                  CONCAT(arena, "not(", rust_cfg_test(arena, CFG_FEATURE, feature), ")"));
    return (Guard){true, conditions,
                   CONCAT(arena, feature ? feature : "this file",
                          " was not generated for this target, only for ",
                          strings_join(arena, triples, ", "))};
}

static Guards guards_of(Arena *arena, CfgVariants variants, bool is_published)
{
    Guards guards = {0};
    Strings features = {0};
    for (size_t i = variants.count; i-- > 0;)
        strings_add_once(arena, &features, variants.items[i]->values[CFG_FEATURE]);
    if (features.count > 1)
        guard_versions(arena, features, (Strings){0}, &guards);
    Guard targets = guard_targets(arena, variants, NULL);
    if (targets.conditions.count > 1 || is_published)
        LIST_PUSH(arena, &guards, targets);
    for (size_t i = 0; features.count > 1 && i < features.count; i++) {
        Guard own = guard_targets(arena, variants, features.items[i]);
        if (own.conditions.count <= targets.conditions.count)
            LIST_PUSH(arena, &guards, own);
    }
    return guards;
}

static bool has_version(const ProjectPart *part, const Plan *beside, const char *own_feature)
{
    FOR_EACH (version, part->versions)
        if (version.beside == beside && text_equal(version.own_feature, own_feature))
            return true;
    return false;
}

// One of a library's own features must be chosen, and it must go with the SDK's and the target.
static void guard_own_versions(Arena *arena, const ProjectPart *part, VersionPlans versions,
                               Guards *guards)
{
    Strings features = part_features(arena, part);
    if (features.count < 2)
        return;
    CfgVariants all = {0}, without = {0};
    for (size_t i = versions.count; i-- > 0;) {
        LIST_PUSH(arena, &all, rust_cfg_variant(arena, &versions.items[i], ""));
        if (!part_library(part, versions.items[i].plan))
            LIST_PUSH(arena, &without, all.items[all.count - 1]);
    }
    guard_versions(arena, features,
                   without.count ? rust_cfg_choosing(arena, without, all) : (Strings){0}, guards);
    FOR_EACH (feature, features) {
        CfgVariants lacking = {0};
        FOR_EACH (variant, all) {
            const Plan *plan = versions.items[all.count - 1 - variant_index].plan;
            if (part_library(part, plan) && !has_version(part, plan, feature))
                LIST_PUSH(arena, &lacking, variant);
        }
        if (!lacking.count)
            continue;
        Guard guard = {
            .message = CONCAT(arena, feature,
                              " was not generated for this target and this version of the SDK")};
        LIST_PUSH(arena, &guard.conditions,
                  CONCAT(arena, "all(", rust_cfg_test(arena, CFG_OWN_FEATURE, feature), ", ",
                         rust_cfg_any(arena, rust_cfg_choosing(arena, lacking, all)), ")"));
        LIST_PUSH(arena, guards, guard);
    }
}

static void write_guards(Buf *out, Guards guards)
{
    FOR_EACH (guard, guards) {
        write_gate(out, 0, guard.is_negated, guard.conditions);
        buf_puts(out, "compile_error!(");
        rust_string_literal(out, guard.message);
        buf_puts(out, ");\n");
    }
}

static void write_file(Buf *out, const Merged *root, Guards guards)
{
    bool has_guards = false;
    for (const Merged *merged = root->children; merged; merged = merged->next) {
        buf_puts(out, merged->item->follows_blank ? "\n" : "");
        // Where a guard fails, its error should be the only one.
        if (merged->item->needs_one_version) {
            if (!has_guards) {
                write_guards(out, guards);
                buf_putc(out, '\n');
            }
            has_guards = true;
            FOR_EACH (guard, guards)
                write_gate(out, 0, !guard.is_negated, guard.conditions);
            // A shared item has the newest documentation, which may name what others lack.
            buf_puts(out, merged->children ? "#[allow(rustdoc::broken_intra_doc_links)]\n" : "");
        }
        write_item(out, merged, root);
    }
    // A flat file may start with raw lines that nothing can come before.
    if (!has_guards && guards.count) {
        buf_putc(out, '\n');
        write_guards(out, guards);
    }
}

// Reports targets that no condition could choose between.
static bool check_variants(CfgVariants variants, bool is_published, Diags *diags)
{
    Arena *arena = diags->arena;
    bool tests_target = is_published || guard_targets(arena, variants, NULL).conditions.count > 1;
    FOR_EACH (variant, variants) {
        if (tests_target && !*variant->values[CFG_OS]) {
            diag_hint(diag_error(diags, NOWHERE, "cannot write a cfg for the system of %s",
                                 variant->triple),
                      "generate a file for that target alone");
            return false;
        }
        for (size_t i = 0; i < variant_index; i++) {
            const CfgVariant *other = variants.items[i];
            if (!text_equal(variant->values[CFG_FEATURE], other->values[CFG_FEATURE]) ||
                !text_equal(rust_cfg_target(arena, variant), rust_cfg_target(arena, other)))
                continue;
            diag_hint(diag_error(diags, NOWHERE, "Rust's cfg cannot tell %s from %s", other->triple,
                                 variant->triple),
                      "keep one of them, or write one file for each");
            return false;
        }
    }
    return true;
}

static Recorder *new_recorder(Arena *arena)
{
    Recorder *recorder = ARENA_NEW(arena, Recorder);
    recorder->block = &recorder->root;
    return recorder;
}

static void merge_file(VersionPlans versions, ModuleNames *modules, Guards more, Buf *out)
{
    Arena *arena = out->arena;
    Diags *diags = versions.items[0].plan->diags;
    CfgVariants variants = {0};
    FOR_EACH (version, versions)
        LIST_PUSH(arena, &variants, rust_cfg_variant(arena, &version, ""));
    bool is_published = versions.items[0].plan->settings->is_published;
    if (!check_variants(variants, is_published, diags))
        return;
    Merged root = {.holders = ARENA_NEW(arena, Holders)};
    for (size_t i = versions.count; i-- > 0;) {
        Recorder *recorder = new_recorder(arena);
        Buf text = buf_new(arena);
        rust_write_file(versions.items[i].plan, &text, recorder, modules);
        arena_release(text.arena, text.bytes, text.capacity); // the items have their own copies
        add_version(arena, &root, &recorder->root, variants.items[i]);
    }
    Guards guards = guards_of(arena, root.holders->variants, is_published);
    FOR_EACH (guard, more)
        LIST_PUSH(arena, &guards, guard);
    write_file(out, &root, guards);
}

void rust_merge(VersionPlans versions, const char *path, Outputs *outputs)
{
    merge_file(versions, &(ModuleNames){0}, (Guards){0}, outputs_add(outputs, path));
}

// bindings.rs guards the modules too, so a condition here need only tell their versions apart.
static void merge_part(const ProjectPart *part, ModuleNames *modules, Buf *out)
{
    Arena *arena = out->arena;
    Merged root = {.holders = ARENA_NEW(arena, Holders)};
    for (size_t i = part->versions.count; i-- > 0;) {
        const PartVersion *version = &part->versions.items[i];
        Recorder *recorder = new_recorder(arena);
        Buf text = buf_new(arena);
        rust_write_part(version, &text, recorder, modules);
        arena_release(text.arena, text.bytes, text.capacity);
        add_version(arena, &root, &recorder->root,
                    rust_cfg_variant(arena, &(VersionPlan){version->plan, version->feature},
                                     version->own_feature));
    }
    write_file(out, &root, (Guards){0});
}

void rust_merge_crate(VersionPlans versions, CrateModules *crate, const char *folder,
                      Outputs *outputs)
{
    Arena *arena = outputs->arena;
    ModuleNames modules = {.support = "__support", .crate = crate};
    Guards guards = {0};
    Strings guarded = {0};
    FOR_EACH (module, modules.crate->modules) {
        const char *file = CONCAT(arena, MODULES_FOLDER "/", module.name, ".rs");
        merge_part(module.part, &modules, outputs_add(outputs, path_join(arena, folder, file)));
        if (module.part->series && !strings_contain(guarded, module.part->series)) {
            LIST_PUSH(arena, &guarded, module.part->series);
            guard_own_versions(arena, module.part, versions, &guards);
        }
    }
    merge_file(versions, &modules, guards,
               outputs_add(outputs, path_join(arena, folder, MODULES_FOLDER ".rs")));
    rust_write_loader_file(outputs_add(outputs, path_join(arena, folder, LOADER_FILE)));
}

void rust_announce_features(VersionPlans versions, bool is_stdout_free, Outputs *outputs)
{
    Arena *arena = outputs->arena;
    Strings lines = {0};
    LIST_PUSH(arena, &lines, "[features]");
    FOR_EACH (version, versions)
        if (*version.feature)
            strings_add_once(arena, &lines, CONCAT(arena, version.feature, " = []"));
    // One version needs no feature to choose it.
    if (lines.count <= 2)
        return;
    if (is_stdout_free)
        BUF_CAT(outputs_add(outputs, NULL), strings_join(arena, lines, "\n"), "\n");
    else
        diag_note(versions.items[0].plan->diags, NOWHERE, "add these to Cargo.toml")->lines = lines;
}
