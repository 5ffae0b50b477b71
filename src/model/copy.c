// Copies a model. Types and values refer to declarations, so they are copied too, to refer to the
// new ones. Strings never change, and are shared.
#include "model/model.h"

typedef struct {
    Arena *arena;
    const Decl **decls; // what stands for each original, by its index
    Map types;          // from each original to its copy
} Copier;

static void *duplicate(Copier *c, const void *original, size_t size)
{
    return size ? memcpy(arena_alloc(c->arena, size), original, size) : NULL;
}

#define DUPLICATE_ITEMS(c, list)                                                                   \
    ((list)->capacity = (list)->count,                                                             \
     (list)->items = (__typeof__((list)->items))duplicate(c, (const void *)(list)->items,          \
                                                          (list)->count * sizeof *(list)->items))

static const Decl *copy_of(const Copier *c, const Decl *decl)
{
    return decl ? c->decls[decl->index] : NULL;
}

static const Type *copy_type(Copier *c, const Type *original);

static const Signature *copy_signature(Copier *c, const Signature *original)
{
    Signature *signature = duplicate(c, original, sizeof *original);
    signature->result = copy_type(c, original->result);
    DUPLICATE_ITEMS(c, &signature->params);
    FOR_EACH (param, original->params)
        signature->params.items[param_index] = (Param){
            param.name, copy_type(c, param.type), copy_type(c, param.written_type), param.role};
    return signature;
}

static const Type *copy_type(Copier *c, const Type *original)
{
    Type *type = original ? map_get_address(&c->types, original) : NULL;
    if (type || !original)
        return type;
    type = duplicate(c, original, sizeof *original);
    map_put_address(c->arena, &c->types, original, type);
    type->resolved = copy_type(c, type->resolved);
    switch (type->kind) {
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
    case TYPE_POINTER:
        type->inner = copy_type(c, type->inner);
        break;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        type->array.of = copy_type(c, type->array.of);
        break;
    case TYPE_FUNCTION:
        type->function = copy_signature(c, type->function);
        break;
    case TYPE_NAMED:
        type->named = copy_of(c, type->named);
        break;
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_FLOAT:
    case TYPE_FOREIGN:
        break;
    }
    return type;
}

static Value *copy_value(Copier *c, const Value *original)
{
    Value *value = original ? duplicate(c, original, sizeof *original) : NULL;
    if (value && value->kind == VALUE_ADDRESS)
        value->address_of = copy_of(c, value->address_of);
    if (value && value->kind == VALUE_LIST) {
        value->list.items = ARENA_ARRAY(c->arena, Value *, value->list.count);
        for (size_t i = 0; i < value->list.count; i++)
            value->list.items[i] = copy_value(c, original->list.items[i]);
    }
    return value;
}

static const Node *copy_node(Copier *c, const Node *original)
{
    Node *node = duplicate(c, original, sizeof *original);
    if (node_forms[node->kind].payload == PAYLOAD_DECL)
        node->decl = copy_of(c, node->decl);
    DUPLICATE_ITEMS(c, &node->operands);
    FOR_EACH (operand, original->operands)
        node->operands.items[operand_index] = copy_node(c, operand);
    return node;
}

static const Body *copy_body(Copier *c, const Body *original)
{
    Body *body = original ? duplicate(c, original, sizeof *original) : NULL;
    if (body)
        body->block = copy_node(c, original->block);
    return body;
}

// Copies each item of a list of pointers, and runs the statement with `item` as the copy.
#define COPY_EACH(c, list, item, statement)                                                        \
    do {                                                                                           \
        DUPLICATE_ITEMS(c, list);                                                                  \
        FOR_EACH (item, *(list)) {                                                                 \
            (item) = (list)->items[item##_index] = duplicate(c, item, sizeof *(item));             \
            statement;                                                                             \
        }                                                                                          \
    } while (0)

static void redirect_generic(Copier *c, Generic *generic)
{
    generic->instance_of = copy_of(c, generic->instance_of);
    COPY_EACH(c, &generic->parameters, each, each->decl = copy_of(c, each->decl));
    COPY_EACH(c, &generic->arguments, each, each->type = copy_type(c, each->type));
}

static void redirect_record(Copier *c, Record *record)
{
    record->default_value = copy_value(c, record->default_value);
    COPY_EACH(c, &record->fields, field, field->type = copy_type(c, field->type));
    COPY_EACH(c, &record->cpp.fields, field, field->type = copy_type(c, field->type));
    COPY_EACH(c, &record->cpp.bases, base, base->type = copy_type(c, base->type));
}

static void redirect(Copier *c, Decl *decl)
{
    decl->alias_of = copy_of(c, decl->alias_of);
    decl->parent = copy_of(c, decl->parent);
    decl->owner = copy_of(c, decl->owner);
    redirect_generic(c, &decl->generic);
    decl->named_by = copy_of(c, decl->named_by);
    decl->selection.needed_by = copy_of(c, decl->selection.needed_by);
    decl->type = copy_type(c, decl->type);
    switch (decl->kind) {
    case DECL_RECORD:
        redirect_record(c, &decl->record);
        break;
    case DECL_CONSTANT:
        decl->constant.value = copy_value(c, decl->constant.value);
        break;
    case DECL_FUNCTION:
        decl->function.body = copy_body(c, decl->function.body);
        break;
    case DECL_ENUM:
        COPY_EACH(c, &decl->enumeration.enumerators, enumerator, (void)enumerator);
        break;
    case DECL_TYPEDEF:
    case DECL_VARIABLE:
    case DECL_MACRO:
        break;
    }
}

Decl **model_adopt(Arena *arena, Model *into, const Model *from, const Decl *const *twins)
{
    Copier c = {.arena = arena, .decls = ARENA_ARRAY(arena, const Decl *, from->decls.count)};
    Decl **copies = ARENA_ARRAY(arena, Decl *, from->decls.count);
    FOR_EACH (original, from->decls) {
        c.decls[original_index] = twins ? twins[original_index] : NULL;
        if (c.decls[original_index])
            continue;
        Decl *copy = duplicate(&c, original, sizeof *original);
        c.decls[original_index] = copies[original_index] = copy;
        copy->index = into->decls.count;
        LIST_PUSH(arena, &into->decls, copy);
    }
    for (size_t i = 0; i < from->decls.count; i++)
        if (copies[i])
            redirect(&c, copies[i]);
    return copies;
}

Model *model_copy(Arena *arena, const Model *model)
{
    Copier c = {.arena = arena};
    Model *copy = duplicate(&c, model, sizeof *model);
    DUPLICATE_ITEMS(&c, &copy->origin.libraries);
    copy->decls = (Decls){0};
    model_adopt(arena, copy, model, NULL);
    return copy;
}
