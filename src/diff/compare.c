// Compares everything that has a name, and then the records and enums that those lead to.
#include "base/text.h"
#include "diff/comparer.h"

void compare_note(Comparer *c, const char *aspect, const char *before, const char *after,
                  bool is_breaking)
{
    LIST_PUSH(c->arena, &c->change->details, ((ChangeDetail){aspect, before, after, is_breaking}));
    c->change->is_breaking |= is_breaking;
}

void compare_numbers(Comparer *c, const char *aspect, uint64_t before, uint64_t after)
{
    if (before != after)
        compare_note(c, aspect, arena_printf(c->arena, "%llu", (unsigned long long)before),
                     arena_printf(c->arena, "%llu", (unsigned long long)after), true);
}

static void compare_texts(Comparer *c, const char *aspect, const char *before, const char *after,
                          bool is_breaking)
{
    if (before && after ? !text_equal(before, after) : before != after)
        compare_note(c, aspect, before, after, is_breaking);
}

static void compare_flags(Comparer *c, const char *aspect, bool before, bool after,
                          bool is_breaking)
{
    compare_texts(c, aspect, before ? "yes" : "no", after ? "yes" : "no", is_breaking);
}

void compare_start_change(Comparer *c, ChangeKind kind, const char *what, const char *name)
{
    // Most are dropped, and then the next one takes their place.
    c->change = c->change ? c->change : ARENA_NEW(c->arena, Change);
    *c->change = (Change){kind, what, name, .is_breaking = kind == CHANGE_REMOVED};
    c->place = name;
}

void compare_finish_change(Comparer *c)
{
    if (c->change->kind == CHANGE_CHANGED && !c->change->details.count)
        return;
    LIST_PUSH(c->arena, &c->result->changes, c->change);
    c->result->breaking_count += c->change->is_breaking;
    c->change = NULL;
}

// Names

static bool is_constant(const Named *named)
{
    return named->enumerator || named->decl->kind == DECL_CONSTANT;
}

static const char *kind_name(const Named *named)
{
    return named->enumerator ? "enumerator" : decl_kind_name(named->decl);
}

static const char *plain_name(const Named *named)
{
    bool has_keyword = decl_is_tag(named->decl) && !named->enumerator;
    return has_keyword ? strchr(named->key, ' ') + 1 : named->key;
}

static const char *constant_text(Arena *arena, const Named *named)
{
    const Decl *decl = named->decl;
    if (named->enumerator)
        return value_text(arena, &(Value){.integer = named->enumerator->value}, decl->type);
    return decl->constant.value ? value_text(arena, decl->constant.value, decl->type) : "unknown";
}

// With no profile to say which they are, the name must. The version of an ABI or of a struct is
// meant to break.
static bool is_version_macro(Arena *arena, const Origin *origin, const Named *named)
{
    static const char *const stems[] = {"_VERSION", "_VER"};
    static const char *const endings[] = {"_MAJOR",    "_MINOR", "_PATCH",  "_MICRO",
                                          "_REVISION", "_BUILD", "_STRING", "_STR",
                                          "_NUMBER",   "_NUM",   "NUM"};
    if (origin->version_macros.count)
        return strings_contain(origin->version_macros, named->key);
    const char *name = CONCAT(arena, "_", named->key);
    if (!named->decl->is_macro || strstr(name, "ABI_") || strstr(name, "_STRUCT"))
        return false;
    for (size_t i = 0; i < COUNT(stems); i++)
        for (size_t j = 0; j < COUNT(endings); j++)
            if (text_ends_with(name, CONCAT(arena, stems[i], endings[j])))
                return true;
    return text_ends_with(name, "_VERSION");
}

// MSVC reads as -1 the enumerator that gcc reads as 0xffffffff.
static bool have_same_bits(const Named *a, const Named *b)
{
    if (!a->enumerator || !b->enumerator || a->decl->type->size != b->decl->type->size)
        return false;
    unsigned width = (unsigned)a->decl->type->size * 8;
    return integer_equal(integer_truncate(a->enumerator->value, width, false),
                         integer_truncate(b->enumerator->value, width, false));
}

static void compare_constants(Comparer *c, const Named *before, const Named *after)
{
    const char *a = constant_text(c->arena, before), *b = constant_text(c->arena, after);
    if (!text_equal(a, b) && !(c->is_uniting && have_same_bits(before, after))) {
        compare_note(c, "value", a, b,
                     c->is_uniting || !is_version_macro(c->arena, &c->newer.model->origin, after));
        return;
    }
    if (before->enumerator || after->enumerator)
        return;
    // The caller's own code holds the value, so its type is no part of the ABI.
    compare_types(c, "type", before->decl->type, after->decl->type);
    for (size_t i = 0; i < c->change->details.count; i++)
        c->change->is_breaking = c->change->details.items[i].is_breaking = false;
}

// Callers hold a copy of a body, so an old one goes on doing what it did, with its old offsets.
static void compare_bodies(Comparer *c, const Function *before, const Function *after)
{
    compare_flags(c, "hidden by a macro", before->is_hidden, after->is_hidden, false);
    if (c->is_uniting && !after->linkage.symbol)
        compare_flags(c, "translated", before->body, after->body, true);
    if (!before->body || !after->body || body_equal(before->body, after->body))
        return;
    const char *old_text = before->macro.text, *new_text = after->macro.text;
    bool shows_why = old_text && new_text && !text_equal(old_text, new_text);
    compare_note(c, "body", shows_why ? text_printable(c->arena, old_text) : "as it was",
                 shows_why ? text_printable(c->arena, new_text) : "another",
                 c->is_uniting && !after->linkage.symbol);
}

static void compare_methods(Comparer *c, const Method *before, const Method *after)
{
    compare_flags(c, "virtual", before->is_virtual, after->is_virtual, true);
    compare_flags(c, "static", before->kind == METHOD_STATIC, after->kind == METHOD_STATIC, true);
    if (before->slot && after->slot)
        compare_numbers(c, "place in the vtable", before->slot, after->slot);
}

static void compare_linked(Comparer *c, const Decl *before, const Decl *after)
{
    const Linkage *a = decl_linkage(before), *b = decl_linkage(after);
    compare_texts(c, "symbol", a->symbol, b->symbol, a->symbol || c->is_uniting);
    compare_texts(c, "symbol version", a->version, b->version, true);
    if (before->kind == DECL_VARIABLE)
        compare_flags(c, "thread-local", before->variable.is_thread_local,
                      after->variable.is_thread_local, true);
    if (!before->problem.kind != !after->problem.kind)
        compare_note(c, "problem", problem_text(c->arena, before->problem, NULL),
                     problem_text(c->arena, after->problem, NULL),
                     after->problem.kind || c->is_uniting);
    if (before->kind == DECL_FUNCTION) {
        compare_signatures(c, before->type->function, after->type->function);
        compare_bodies(c, &before->function, &after->function);
        compare_methods(c, &before->function.method, &after->function.method);
        return;
    }
    compare_types(c, "type", before->type, after->type);
    if (!before->type->is_const && after->type->is_const)
        compare_flags(c, "writable", true, false, true);
}

static void compare_typedefs(Comparer *c, const Decl *before, const Decl *after)
{
    const Signature *a = type_signature(before->type), *b = type_signature(after->type);
    if (a && b && before->type->kind == after->type->kind && !before->type->resolved)
        compare_signatures(c, a, b);
    else
        compare_types(c, "type", before->type, after->type);
    if (before->alias.align != before->type->align || after->alias.align != after->type->align)
        compare_numbers(c, "alignment", before->alias.align, after->alias.align);
    c->change->type = c->change->is_breaking ? after : NULL;
}

static bool is_deprecated(const Named *named)
{
    return (named->enumerator ? named->enumerator->notes : named->decl->notes).deprecated;
}

static void compare_same_kind(Comparer *c, const Decl *before, const Decl *after)
{
    switch (before->kind) {
    case DECL_RECORD:
    case DECL_ENUM:
        compare_later(c, before, after);
        break;
    case DECL_TYPEDEF:
        compare_typedefs(c, before, after);
        break;
    case DECL_FUNCTION:
    case DECL_VARIABLE:
        compare_linked(c, before, after);
        break;
    case DECL_CONSTANT: // compared together with enumerators
    case DECL_MACRO:    // never indexed
        break;
    }
}

static void compare_named(Comparer *c, const Named *before, const Named *after)
{
    const Decl *a = before->decl, *b = after->decl;
    if (is_constant(before) && is_constant(after))
        compare_constants(c, before, after);
    else if (!text_equal(kind_name(before), kind_name(after)))
        compare_note(c, "kind", kind_name(before), kind_name(after), true);
    else
        compare_same_kind(c, a, b);
    compare_flags(c, "deprecated", is_deprecated(before), is_deprecated(after), false);
}

static void compare_tags(Comparer *c, const TagPair *pair)
{
    const Decl *before = pair->before, *after = pair->after;
    const char *name = decl_c_name(before) ? decl_c_name(after) : NULL;
    compare_start_change(c, CHANGE_CHANGED, decl_kind_name(after), name ? name : pair->name);
    c->change->decl = c->change->type = after;
    compare_texts(c, "kind", decl_kind_name(before), decl_kind_name(after), true);
    bool was_complete = !decl_is_incomplete(before), is_complete = !decl_is_incomplete(after);
    compare_flags(c, "defined", was_complete, is_complete, was_complete || c->is_uniting);
    if (c->is_uniting)
        compare_flags(c, "opaque", before->problem.kind, after->problem.kind, !after->problem.kind);
    if (was_complete && is_complete && before->kind == DECL_RECORD)
        compare_records(c, before, after);
    else if (was_complete && is_complete)
        compare_numbers(c, "size", before->type->size, after->type->size);
    compare_finish_change(c);
}

// The compiler's and the C library's declarations come and go with what the headers need, and the
// tag in `typedef struct x x` needs no mention beside its typedef.
static bool is_worth_listing(const Named *named, const Version *own)
{
    const Decl *decl = named->decl;
    if (named->namesake || decl->standard_header || !decl->loc.file)
        return false;
    const Named *alias = decl->name ? map_get(&own->by_key, decl->name) : NULL;
    return named->enumerator || !alias || typedef_repeated_tag(alias->decl) != decl ||
           alias->namesake;
}

static void list_unmatched(Comparer *c, ChangeKind kind, const Version *own)
{
    FOR_EACH (named, own->all) {
        if (is_worth_listing(named, own)) {
            compare_start_change(c, kind, kind_name(named), plain_name(named));
            compare_finish_change(c);
        }
    }
}

// The functions that only the older model has will pass the newer one's records.
static void add_passed_by_older(Comparer *c)
{
    const bool *is_passed = find_passed_records(c->arena, c->older.model);
    FOR_EACH (decl, c->older.model->decls)
        if (is_passed[decl->index] && c->older.twins[decl->index])
            c->is_passed[c->older.twins[decl->index]->index] = true;
}

Comparer *compare_all(Arena *arena, const Model *older, const Model *newer, bool is_uniting)
{
    Comparer c = {.arena = arena,
                  .result = ARENA_NEW(arena, Comparison),
                  .older = {.model = older},
                  .newer = {.model = newer},
                  .pairs = ARENA_ARRAY(arena, const TagPair *, older->decls.count),
                  .equal_typedefs = ARENA_ARRAY(arena, const Decl *, older->decls.count),
                  .is_passed = find_passed_records(arena, newer),
                  .is_uniting = is_uniting};
    *c.result = (Comparison){.older = older, .newer = newer};
    versions_pair(arena, &c.older, &c.newer);

    if (is_uniting)
        add_passed_by_older(&c);

    list_unmatched(&c, CHANGE_REMOVED, &c.older);
    compare_tables(&c, CHANGE_REMOVED);
    FOR_EACH (before, c.older.all) {
        const Named *after = before->namesake;
        if (!after)
            continue;
        compare_start_change(&c, CHANGE_CHANGED, kind_name(after), plain_name(after));
        c.change->decl = after->decl;
        c.change->enumerator = after->enumerator;
        compare_named(&c, before, after);
        compare_finish_change(&c);
    }
    FOR_EACH (pair, c.pending_tags)
        compare_tags(&c, pair);
    compare_tables(&c, CHANGE_CHANGED);
    list_unmatched(&c, CHANGE_ADDED, &c.newer);
    compare_tables(&c, CHANGE_ADDED);
    return memcpy(ARENA_NEW(arena, Comparer), &c, sizeof c);
}

static bool is_table_argument(const Origin *origin, const char *name)
{
    FOR_EACH (table, origin->tables)
        FOR_EACH (argument, table.arguments)
            if (text_equal(argument.parameter, name))
                return true;
    return false;
}

// A table finds its loader's parameters by their old names. And a name that has moved, as from
// `f(width, height)` to `f(height, width)`, would give an old parameter another's meaning.
static bool can_take_names(const Model *older, SameSignatures same)
{
    FOR_EACH (old, same.older->params) {
        const char *name = same.newer->params.items[old_index].name;
        if (!old.name || (name && text_equal(old.name, name)))
            continue;
        if (is_table_argument(&older->origin, old.name))
            return false;
        FOR_EACH (new, same.newer->params)
            if (new.name && text_equal(old.name, new.name))
                return false;
    }
    return true;
}

void models_share_parameter_names(Model *older, const Model *newer)
{
    Arena scratch = {0};
    const Comparer *c = compare_all(&scratch, older, newer, false);
    FOR_EACH (same, c->same_signatures)
        if (can_take_names(older, same))
            FOR_EACH (param, same.newer->params)
                same.older->params.items[param_index].name = param.name;
    arena_free(&scratch);
}

const Comparison *models_compare(Arena *arena, const Model *older, const Model *newer)
{
    Comparer *c = compare_all(arena, older, newer, false);
    find_affected_functions(c);
    return c->result;
}
