#include "model/json/derived.h"

#include "base/path.h"
#include "base/text.h"

static void inherit(Type *type, const Type *from, uint64_t align)
{
    type->is_const = from->is_const;
    type->is_volatile = from->is_volatile;
    type->align = align;
}

void type_derive(Type *type, const Target *target)
{
    const Decl *decl = type->kind == TYPE_NAMED ? type->named : NULL;
    type->is_const = type->is_volatile = false;
    if (type->kind == TYPE_POINTER) {
        type->size = type->align = target->pointer_size;
    } else if (type->kind == TYPE_ARRAY) {
        inherit(type, type->array.of, type->array.of->align);
    } else if (decl && decl->kind == DECL_TYPEDEF) {
        inherit(type, decl->type, decl->alias.align);
        type->size = decl->type->size;
        type->resolved = type_resolve(decl->type);
    } else if (decl && decl->kind == DECL_RECORD) {
        type->size = decl->record.size;
        type->align = decl->record.align;
    } else if (decl && decl->type) {
        type->size = decl->type->size;
        type->align = decl->type->align;
    }
}

const char *plain_id_of(Arena *arena, const Decl *decl)
{
    if (decl->name && (decl->is_macro || decl_is_tag(decl)))
        return CONCAT(arena, decl->is_macro ? "macro" : decl_kind_name(decl), " ", decl->name);
    return decl->name;
}

// "struct (point_t)" for one that a typedef names, and "union packet.1" for one that nothing does.
static const char *nameless_path(Arena *arena, const Decl *decl)
{
    if (decl_c_name(decl))
        return decl->name ? decl->name : CONCAT(arena, "(", decl->named_by->name, ")");
    return arena_printf(arena, "%s.%u", decl->parent ? nameless_path(arena, decl->parent) : "",
                        decl->ordinal);
}

const char **ids_of(Arena *arena, const Model *model)
{
    Map taken = {0};
    map_put(arena, &taken, "void", "void");
    // In C, wchar_t and its like are typedefs.
    for (size_t i = 0; i < SCALAR_FORM_COUNT; i++)
        if (model->is_cpp || !scalar_forms[i].type.integer.character)
            map_put(arena, &taken, scalar_forms[i].name, &scalar_forms[i]);
    const char **ids = ARENA_ARRAY(arena, const char *, model->decls.count);
    FOR_EACH (decl, model->decls) {
        const char *wanted = plain_id_of(arena, decl);
        if (!wanted)
            wanted = CONCAT(arena, decl_kind_name(decl), " ", nameless_path(arena, decl));
        const char *id = wanted;
        for (unsigned number = 2; map_get(&taken, id); number++)
            id = arena_printf(arena, "%s#%u", wanted, number);
        map_put(arena, &taken, id, decl);
        ids[decl_index] = id;
    }
    return ids;
}

const char *inherited_comment_of(const Decl *decl)
{
    return decl->alias_of && !decl_is_type(decl) ? decl->alias_of->notes.comment : NULL;
}

const Type *value_type_of(Arena *arena, const Decl *decl)
{
    if (decl->kind != DECL_RECORD)
        return decl->type;
    Type *type = ARENA_NEW(arena, Type);
    *type = (Type){.kind = TYPE_NAMED, .named = decl};
    return type;
}

const Type *item_type_of(const Type *aggregate, size_t position)
{
    const Decl *decl = type_record(aggregate);
    return decl ? decl->record.fields.items[position]->type : type_resolve(aggregate)->array.of;
}

bool breaks_spelling(const char *at)
{
    static const char *const pairs[] = {"/*", "*/", "//", "<%", "??"};
    for (size_t i = 0; i < COUNT(pairs); i++)
        if (text_starts_with(at, pairs[i]))
            return true;
    return is_one_of(*at, ";{}#\"'\\");
}

const char *model_portable_path(const char *path)
{
    const char *inside = NULL;
    for (const char *at = path; (at = strstr(at, "include/")); at++)
        if (at == path || at[-1] == '/')
            inside = at + strlen("include/");
    if (inside)
        return inside;
    return path_is_absolute(path) ? path_name(path) : path;
}
