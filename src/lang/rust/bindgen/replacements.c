// Puts one type in the place of another, as the annotation `replaces` asks. After
//
//     typedef struct surface *Surface;
//     /** <div rustbindgen replaces="Surface"></div> */
//     typedef unsigned long Surface_as_integer;
//
// the second typedef is called Surface, and everything that named the first names it.
#include "base/text.h"
#include "lang/rust/bindgen/annotations.h"
#include "lang/rust/bindgen/bindgen.h"

typedef struct {
    Arena *arena;
    const Decl **replacements; // by the Decl.index of what is replaced
    Map visited;               // the types that have been redirected
} Replacer;

// A model's types are its editor's own, so they are changed where they are.
static void redirect(Replacer *r, const Type *original)
{
    if (!original || map_get_address(&r->visited, original))
        return;
    map_put_address(r->arena, &r->visited, original, original);
    Type *type = (Type *)original;
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_FLOAT:
    case TYPE_FOREIGN:
    case TYPE_COMPLEX:
    case TYPE_VECTOR:
        break;
    case TYPE_ATOMIC:
    case TYPE_POINTER:
        redirect(r, type->inner);
        break;
    case TYPE_ARRAY:
        redirect(r, type->array.of);
        type->size = type->array.count * type->array.of->size;
        break;
    case TYPE_FUNCTION:
        redirect(r, type->function->result);
        FOR_EACH (param, type->function->params) {
            redirect(r, param.type);
            redirect(r, param.written_type);
        }
        break;
    case TYPE_NAMED: {
        const Decl *replacement = r->replacements[type->named->index];
        const Decl *decl = type->named = replacement ? replacement : type->named;
        redirect(r, decl->type);
        type->resolved = decl->kind == DECL_TYPEDEF ? type_resolve(decl->type) : NULL;
        if (decl->kind == DECL_RECORD)
            type->size = decl->record.size;
        else
            type->size = decl->type ? decl->type->size : 0;
        break;
    }
    }
}

static bool holds_replaced(const Replacer *r, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return holds_replaced(r, type->array.of);
    if (type->kind != TYPE_NAMED)
        return false;
    const Decl *decl = type->named;
    bool holds = r->replacements[decl->index] || (decl->type && holds_replaced(r, decl->type));
    for (size_t i = 0; decl->kind == DECL_RECORD && i < decl->record.fields.count; i++)
        holds = holds || holds_replaced(r, decl->record.fields.items[i]->type);
    return holds;
}

// A value was computed for the old type, so it is kept only as a plain number.
static void detach_values(const Replacer *r, Decl *decl)
{
    bool has_values = decl->kind == DECL_CONSTANT || decl->kind == DECL_ENUM;
    if (!has_values || !decl->type || !holds_replaced(r, decl->type))
        return;
    if (type_integer(decl->type))
        decl->type = type_integer(decl->type);
    else
        decl->problem = PROBLEM(REPLACED_TYPE);
}

// The replacement's own definition must not lead back to itself.
typedef struct {
    const Decl *wanted;
    bool is_found;
} Search;

static void search_typedefs(void *context, const Decl *decl)
{
    Search *search = context;
    search->is_found |= decl == search->wanted;
    if (decl->kind == DECL_TYPEDEF)
        type_visit_decls(decl->type, search_typedefs, search);
}

static bool is_built_on(Replacer *r, const Decl *replacement, const Decl *old)
{
    Search search = {old, false};
    search_typedefs(&search, replacement);
    r->replacements[old->index] = replacement;
    search.is_found |= holds_replaced(r, &(Type){.kind = TYPE_NAMED, .named = replacement});
    r->replacements[old->index] = NULL;
    return search.is_found;
}

static bool is_called(Arena *arena, const Decl *decl, const char *name)
{
    const Decl *named = decl->named_by ? decl->named_by : decl;
    if (!decl_is_type(decl) || decl->is_macro || decl_is_unnamed_dependent(decl) || !named->name)
        return false;
    // A member of a class may also go by its flat name.
    return text_equal(decl_qualified_name(arena, named), name) ||
           (named->owner && text_equal(named->name, name));
}

static void take_place(Decl *replacement, const Decl *old)
{
    const Decl *named = old->named_by ? old->named_by : old;
    Decl *namer = replacement->named_by ? (Decl *)replacement->named_by : replacement;
    namer->name = named->name;
    namer->own_name = named->own_name;
    namer->scopes = named->scopes;
    namer->is_implied = named->is_implied;
    if (decl_is_tag(replacement))
        replacement->parent = old->parent;
    replacement->loc = old->loc;
}

static void replace(Replacer *r, Model *model, Decl *replacement, const char *name, Filter *filter)
{
    static const Pattern rule = {
        .option = "", .text = "the annotation 'replaces'", .is_users = true};
    // In C the name may be that of a tag and of its typedef, and both go.
    const Decl *place = NULL;
    FOR_EACH (old, model->decls) {
        if (old == replacement || old == replacement->named_by || !is_called(r->arena, old, name) ||
            is_built_on(r, replacement, old))
            continue;
        r->replacements[old->index] = replacement;
        map_put_address(r->arena, &filter->omitted_decls, old, &rule);
        place = old;
    }
    if (!place)
        return;
    take_place(replacement, place);
    // What is left out would still keep its name from others.
    FOR_EACH (old, model->decls)
        if (r->replacements[old->index] == replacement && old->name)
            old->name = CONCAT(r->arena, old->name, "_replaced");
}

void bindgen_replace_types(Arena *arena, Model *model, Filter *filter)
{
    Replacer r = {arena, .replacements = ARENA_ARRAY(arena, const Decl *, model->decls.count)};
    bool has_any = false;
    FOR_EACH (decl, model->decls) {
        // A typedef that only repeats its tag shares that one's comment.
        bool may_replace = decl_is_type(decl) && !decl->is_macro && !typedef_repeated_tag(decl);
        const char *name = may_replace ? annotations_of(arena, decl).replaces : NULL;
        if (name)
            replace(&r, model, decl, name, filter);
        has_any |= name != NULL;
    }
    if (!has_any)
        return;
    FOR_EACH (decl, model->decls)
        detach_values(&r, decl);
    FOR_EACH (decl, model->decls) {
        redirect(&r, decl->type);
        const Decl *template = decl->generic.instance_of;
        if (template && r.replacements[template->index] &&
            r.replacements[template->index]->kind == DECL_RECORD)
            decl->generic.instance_of = r.replacements[template->index];
        FOR_EACH (argument, decl->generic.arguments)
            redirect(&r, argument->type);
        for (size_t i = 0; decl->kind == DECL_RECORD && i < decl->record.fields.count; i++)
            redirect(&r, decl->record.fields.items[i]->type);
    }
}
