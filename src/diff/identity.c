#include "diff/identity.h"

#include "base/text.h"
#include "diff/comparer.h"

static void add(Arena *arena, Version *version, Named named)
{
    Named *stored = ARENA_NEW(arena, Named);
    *stored = named;
    stored->position = version->all.count;
    map_put(arena, &version->by_key, named.key, stored);
    LIST_PUSH(arena, &version->all, stored);
}

static bool is_plain_function(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION && !decl->is_macro && decl_is_selected(decl);
}

// Adds each name that several functions of the model share.
static void find_overloaded(Arena *arena, const Model *model, Map *overloaded)
{
    Map seen = {0};
    FOR_EACH (decl, model->decls) {
        if (!is_plain_function(decl))
            continue;
        const char *name = decl_describe(arena, decl);
        map_put(arena, map_get(&seen, name) ? overloaded : &seen, name, decl);
    }
}

static const char *overload_key(Arena *arena, const Decl *decl, const char *name)
{
    const char *symbol = decl_symbol(decl);
    if (symbol)
        return text_equal(symbol, name) ? name : CONCAT(arena, name, " (", symbol, ")");
    return CONCAT(arena, name, " (", type_text(arena, decl->type),
                  decl->function.method.is_const ? " const)" : ")");
}

// Macros come first in a model, so one takes its name from whatever it hides.
static void add_decl(Arena *arena, Version *version, const Decl *decl, const Map *overloaded)
{
    const char *key = decl_describe(arena, decl), *symbol = decl_symbol(decl);
    if (is_plain_function(decl) && map_get(overloaded, key))
        key = overload_key(arena, decl, key);
    const Named *holder = map_get(&version->by_key, key);
    if (holder && symbol && !text_equal(symbol, key))
        key = CONCAT(arena, key, " (", symbol, ")");
    else if (holder && holder->decl->is_macro)
        key = CONCAT(arena, key, " (behind its macro)");
    // What is spelled alike all the same, as `f() &` and `f() &&` are, goes by its order.
    const char *first = key;
    for (unsigned count = 2; holder && map_get(&version->by_key, key); count++)
        key = arena_printf(arena, "%s (%u)", first, count);
    add(arena, version, (Named){.key = key, .decl = decl});
}

static void index_version(Arena *arena, Version *version, const Map *overloaded)
{
    version->twins = ARENA_ARRAY(arena, const Decl *, version->model->decls.count);
    map_reserve(arena, &version->by_key, version->model->decls.count);
    FOR_EACH (decl, version->model->decls) {
        if (!decl_is_selected(decl) || decl->kind == DECL_MACRO)
            continue;
        if (decl->name)
            add_decl(arena, version, decl, overloaded);
        if (decl->kind == DECL_ENUM && !decl->selection.opaque_by)
            FOR_EACH (enumerator, decl->enumeration.enumerators)
                if (!map_get(&version->by_key, enumerator->name))
                    add(arena, version, (Named){enumerator->name, decl, .enumerator = enumerator});
    }
}

static void join(const Version *older, const Version *newer, const Decl *a, const Decl *b)
{
    if (a->kind == b->kind && !older->twins[a->index] && !newer->twins[b->index]) {
        older->twins[a->index] = b;
        newer->twins[b->index] = a;
    }
}

static const Decl *tag_behind(const Decl *decl)
{
    if (decl->kind != DECL_TYPEDEF)
        return NULL;
    // A handle is a pointer to a tag that nobody writes.
    const Type *type = type_resolve(decl->type);
    type = type->kind == TYPE_POINTER ? type_resolve(type->inner) : type;
    return type->kind == TYPE_NAMED ? type->named : NULL;
}

// Versions mostly have the same order, and trying the next name is much faster than the index.
static void pair_names(const Version *older, const Version *newer)
{
    size_t next = 0;
    FOR_EACH (old, older->all) {
        bool is_next = next < newer->all.count && text_equal(newer->all.items[next]->key, old->key);
        Named *new = is_next ? newer->all.items[next] : map_get(&newer->by_key, old->key);
        if (!new)
            continue;
        old->namesake = new;
        new->namesake = old;
        next = new->position + 1;
    }
}

void versions_pair(Arena *arena, Version *older, Version *newer)
{
    Map overloaded = {0};
    if (older->model->is_cpp || newer->model->is_cpp) {
        find_overloaded(arena, older->model, &overloaded);
        find_overloaded(arena, newer->model, &overloaded);
    }
    index_version(arena, older, &overloaded);
    index_version(arena, newer, &overloaded);
    pair_names(older, newer);
    FOR_EACH (named, older->all) {
        const Named *other = named->namesake;
        if (other && !named->enumerator && !other->enumerator)
            join(older, newer, named->decl, other->decl);
    }
    // A typedef that stays tells what became of a tag that was added, dropped or renamed.
    FOR_EACH (decl, older->model->decls) {
        const Decl *twin = older->twins[decl_index];
        if (twin && tag_behind(decl) && tag_behind(twin))
            join(older, newer, tag_behind(decl), tag_behind(twin));
    }
}

bool versions_are_same_tag(const Version *older, const Decl *before, const Decl *after)
{
    if (older->twins[before->index])
        return older->twins[before->index] == after;
    // Those that are not selected meet here by name. With no name, only the contents can count.
    const char *old_name = decl_c_name(before), *new_name = decl_c_name(after);
    return before->kind == after->kind &&
           (!old_name || (new_name && text_equal(old_name, new_name)));
}
