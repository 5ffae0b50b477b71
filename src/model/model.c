#include "model/model.h"

#include "base/text.h"

const char *decl_c_name(const Decl *decl)
{
    return decl->named_by ? decl->named_by->name : decl->name;
}

const char *decl_nested_name(Arena *arena, const Decl *decl)
{
    const char *own = decl_c_name(decl);
    if (own && !decl->parent)
        return own;
    own = own ? own : arena_printf(arena, "_bindgen_ty_%u", decl->ordinal);
    return decl->parent ? CONCAT(arena, decl_nested_name(arena, decl->parent), "_", own)
                        : CONCAT(arena, decl_namespaces(arena, decl, "_", false), own);
}

const char *decl_kind_name(const Decl *decl)
{
    switch (decl->kind) {
    case DECL_RECORD:
        return decl->record.is_union ? "union" : "struct";
    case DECL_ENUM:
        return "enum";
    case DECL_TYPEDEF:
        return "typedef";
    case DECL_FUNCTION:
        return "function";
    case DECL_VARIABLE:
        return "variable";
    case DECL_CONSTANT:
        return "constant";
    case DECL_MACRO:
        break;
    }
    return "macro";
}

const char *decl_describe(Arena *arena, const Decl *decl)
{
    const Decl *named = decl->named_by ? decl->named_by : decl;
    const char *name = decl_qualified_name(arena, named);
    if (name)
        return decl_is_tag(named) ? CONCAT(arena, decl_kind_name(decl), " ", name) : name;
    if (!decl->parent)
        return CONCAT(arena, "unnamed ", decl_kind_name(decl));
    return CONCAT(arena, "unnamed ", decl_kind_name(decl), " in ",
                  decl_describe(arena, decl->parent));
}

bool decl_is_incomplete(const Decl *decl)
{
    if (decl->kind == DECL_RECORD)
        return !decl->record.is_complete;
    return decl->kind == DECL_ENUM && !decl->type;
}

Linkage *decl_linkage(const Decl *decl)
{
    switch (decl->kind) {
    case DECL_FUNCTION:
        return (Linkage *)&decl->function.linkage;
    case DECL_VARIABLE:
        return (Linkage *)&decl->variable.linkage;
    case DECL_RECORD:
    case DECL_ENUM:
    case DECL_TYPEDEF:
    case DECL_CONSTANT:
    case DECL_MACRO:
        break;
    }
    return NULL;
}

const char *decl_symbol(const Decl *decl)
{
    const Linkage *linkage = decl_linkage(decl);
    return linkage ? linkage->symbol : NULL;
}

void linkage_set_linker_name(Linkage *linkage, const char *name, const Target *target)
{
    bool has_prefix = target_prefixes_symbols(target);
    linkage->is_verbatim = has_prefix && name[0] != '_';
    linkage->symbol = has_prefix && name[0] == '_' ? name + 1 : name;
}

const Decl *field_anonymous_record(const Field *field)
{
    return field->name ? NULL : type_record(field->type);
}

const Decl *typedef_repeated_tag(const Decl *decl)
{
    if (decl->kind != DECL_TYPEDEF || decl->type->kind != TYPE_NAMED)
        return NULL;
    const Decl *tag = decl->type->named;
    const char *name = decl_is_tag(tag) ? decl_c_name(tag) : NULL;
    return name && text_equal(name, decl->name) ? tag : NULL;
}

StandardInteger typedef_standard_integer(const Decl *decl, const Target *target)
{
    static const struct {
        const char *name;
        unsigned size; // 0 for a pointer's
        bool is_signed;
    } standard[] = {
        {"int8_t", 1, true},    {"uint8_t", 1, false},  {"int16_t", 2, true},
        {"uint16_t", 2, false}, {"int32_t", 4, true},   {"uint32_t", 4, false},
        {"int64_t", 8, true},   {"uint64_t", 8, false}, {"size_t", 0, false},
        {"ssize_t", 0, true},   {"intptr_t", 0, true},  {"uintptr_t", 0, false},
        {"ptrdiff_t", 0, true},
    };
    const Type *type = decl->kind == DECL_TYPEDEF ? type_resolve(decl->type) : NULL;
    if (!type || type->kind != TYPE_INT || decl->alias.align != type->align)
        return STANDARD_NONE;
    // A header may give one of these names to another type, so the name alone is not enough.
    for (size_t i = 0; i < COUNT(standard); i++) {
        unsigned size = standard[i].size ? standard[i].size : target->pointer_size;
        if (type->size == size && type->integer.is_signed == standard[i].is_signed &&
            text_equal(decl->name, standard[i].name))
            return standard[i].size ? STANDARD_EXACT_WIDTH : STANDARD_POINTER_WIDTH;
    }
    return STANDARD_NONE;
}

static void visit_instance(const Decl *decl, DeclVisitor *visit, void *context)
{
    visit(context, decl->generic.instance_of);
    FOR_EACH (argument, decl->generic.arguments)
        if (argument->type)
            type_visit_decls(argument->type, visit, context);
}

void decl_visit_references(const Decl *decl, DeclVisitor *visit, void *context)
{
    decl_visit_needs(decl, visit, context);
    if (decl->generic.instance_of)
        visit_instance(decl, visit, context);
    FOR_EACH (parameter, decl->generic.parameters)
        if (parameter->decl)
            visit(context, parameter->decl);
    if (decl->owner)
        visit(context, decl->owner);
    if (decl->kind != DECL_RECORD)
        return;
    FOR_EACH (base, decl->record.cpp.bases)
        type_visit_decls(base->type, visit, context);
    FOR_EACH (field, decl->record.cpp.fields)
        type_visit_decls(field->type, visit, context);
}

void decl_visit_needs(const Decl *decl, DeclVisitor *visit, void *context)
{
    if (decl->type)
        type_visit_decls(decl->type, visit, context);
    if (decl->generic.instance_of && !decl->generic.instance_of->problem.kind)
        visit_instance(decl, visit, context);
    if (decl->alias_of)
        visit(context, decl->alias_of);
    if (decl->named_by)
        visit(context, decl->named_by);
    switch (decl->kind) {
    case DECL_RECORD:
        FOR_EACH (field, decl->record.fields)
            type_visit_decls(field->type, visit, context);
        // Even a base that is no field is what a pointer to the class converts to.
        FOR_EACH (base, decl->record.cpp.bases)
            if (!decl->problem.kind)
                type_visit_decls(base->type, visit, context);
        value_visit_decls(decl->record.default_value, visit, context);
        break;
    case DECL_CONSTANT:
        value_visit_decls(decl->constant.value, visit, context);
        break;
    case DECL_FUNCTION:
        body_visit_decls(decl->function.body, visit, context);
        break;
    case DECL_ENUM:
    case DECL_TYPEDEF:
    case DECL_VARIABLE:
    case DECL_MACRO:
        break;
    }
}
