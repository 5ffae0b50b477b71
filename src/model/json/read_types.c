// Reads types, and refuses those that C does not have.
#include "base/text.h"
#include "model/json/reader.h"

// Clang's own limits. Under them a size in bits cannot overflow.
static const uint64_t MOST_SIZE = (UINT64_C(1) << 61) - 1, MOST_ALIGN = UINT64_C(1) << 32;

static Type *new_type(ModelReader *r, Type type)
{
    Type *copy = ARENA_NEW(r->arena, Type);
    *copy = type;
    return copy;
}

static bool is_power_of_two(uint64_t number)
{
    return number && !(number & (number - 1));
}

void saved_check_measures(ModelReader *r, const cJSON *node, uint64_t size, uint64_t align)
{
    if (size > MOST_SIZE)
        saved_fault(r, node, "a size of %llu is impossible", (unsigned long long)size);
    if (!is_power_of_two(align) || align > MOST_ALIGN)
        saved_fault(r, node, "an alignment of %llu is impossible", (unsigned long long)align);
}

bool saved_is_object(const Type *type)
{
    type = type_resolve(type);
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION &&
           !(type->kind == TYPE_NAMED && decl_is_incomplete(type->named) &&
             !type->named->generic.is_dependent);
}

// Emitters spell a scalar by its name, so its size must be one that the name can have.
static bool is_possible_size(const Type *type, const Target *target)
{
    static const unsigned integers[] = {1, 1, 2, 4, 0, 8, 16}, reals[] = {2, 4, 8, 0, 16};
    uint64_t size = type->size;
    if (type->kind == TYPE_BOOL)
        return size == 1;
    if (target->pointer_size == 2 && (size == 2 || size == 4))
        return true;
    unsigned usual = type->kind == TYPE_INT ? integers[type->integer.rank] : reals[type->real];
    if (usual)
        return size == usual;
    if (type->kind == TYPE_INT)
        return size == (target->os == OS_WINDOWS ? 4 : target->pointer_size) || size == 4;
    return size == 8 || size == 12 || size == 16;
}

void saved_read_scalars(ModelReader *r, const cJSON *object)
{
    map_put(r->arena, &r->scalars, "void", new_type(r, (Type){.kind = TYPE_VOID}));
    saved_expect(r, object, JSON_OBJECT);
    for (const cJSON *node = object->child; node; node = node->next) {
        const ScalarForm *form = scalar_forms;
        while (!text_equal(form->name, node->string))
            if (++form == scalar_forms + SCALAR_FORM_COUNT)
                saved_fault(r, node, "%s is not a scalar type", json_quote(r->arena, node->string));
        Type given = {0}, *type = new_type(r, form->type);
        saved_read_object(r, node, scalar_properties, &given);
        type->size = given.size;
        type->align = given.align;
        if (type->kind == TYPE_INT &&
            (type->integer.rank == INT_PLAIN_CHAR || type->integer.character == CHARACTER_WIDE))
            type->integer.is_signed = given.integer.is_signed;
        if (type->kind == TYPE_INT && type->integer.character == CHARACTER_WIDE && given.size == 2)
            type->integer.rank = INT_SHORT;
        saved_check_measures(r, node, type->size, type->align);
        if (!is_possible_size(type, &r->model->target) || type->size % type->align)
            saved_fault(r, node, "'%s' cannot have this size and alignment", form->name);
        map_put(r->arena, &r->scalars, form->name, type);
    }
}

static const Type *read_named(ModelReader *r, const cJSON *node)
{
    const Type *scalar = map_get(&r->scalars, node->valuestring);
    if (scalar)
        return scalar;
    SavedEntry *entry = saved_entry(r, node);
    if (!decl_is_type(&entry->decl))
        saved_fault(r, node, "%s is not a type", json_quote(r->arena, node->valuestring));
    if (!entry->type) {
        saved_read_decl(r, entry);
        Type *type = new_type(r, (Type){.kind = TYPE_NAMED, .named = &entry->decl});
        type_derive(type, &r->model->target);
        entry->type = type;
    }
    return entry->type;
}

static const Signature *read_signature(ModelReader *r, const cJSON *node, const TypeForm *form)
{
    Signature *signature = ARENA_NEW(r->arena, Signature);
    saved_read_object(r, node, form->properties, signature);
    TypeKind result = type_resolve(signature->result)->kind;
    if (result == TYPE_ARRAY || result == TYPE_FUNCTION)
        saved_fault(r, node, "a function cannot return an array or a function");
    FOR_EACH (param, signature->params) {
        if (type_resolve(param.written_type)->kind == TYPE_VOID)
            saved_fault(r, node, "a parameter cannot be void");
        signature->params.items[param_index].type =
            type_decay(r->arena, param.written_type, r->model->target.pointer_size);
    }
    return signature;
}

// A foreign type may be one, such as __bf16.
static bool is_number(const Type *type)
{
    TypeKind kind = type_resolve(type)->kind;
    return kind == TYPE_FLOAT || kind == TYPE_FOREIGN || type_integer(type);
}

// An array's size is rounded up to its alignment, and a vector's to a power of two.
static bool holds_elements(const Type *type, uint64_t most_spare)
{
    uint64_t each = type->array.of->size, count = type->array.count;
    return (!each || count <= type->size / each) && type->size - count * each <= most_spare;
}

static const char *objection_to(const Type *type)
{
    switch (type->kind) {
    case TYPE_ARRAY:
        if (!saved_is_object(type->array.of) || (type->array.is_unsized && type->array.count))
            return "an array needs a complete type, and either a count or \"unsized\"";
        return holds_elements(type, type->align ? type->align - 1 : 0)
                   ? NULL
                   : "the size of this array is not that of its elements";
    case TYPE_VECTOR:
        return is_number(type->array.of) && type->array.count &&
                       holds_elements(type, type->size / 2)
                   ? NULL
                   : "a vector must hold numbers that fill it";
    case TYPE_COMPLEX:
        return is_number(type->inner) && type->size == 2 * type->inner->size
                   ? NULL
                   : "a complex number must be two numbers";
    case TYPE_ATOMIC:
        return saved_is_object(type->inner) && type->size == type->inner->size
                   ? NULL
                   : "an atomic type must have the size of a complete type";
    default:
        return NULL;
    }
}

static const Type *read_compound(ModelReader *r, const cJSON *node, const TypeForm *form)
{
    Type *type = new_type(r, (Type){.kind = form->kind});
    if (form->kind == TYPE_FUNCTION) {
        type->function = read_signature(r, node, form);
        return type;
    }
    saved_read_object(r, node, form->properties, type);
    type_derive(type, &r->model->target);
    if (type->size || type->align)
        saved_check_measures(r, node, type->size, type->align);
    const char *objection = objection_to(type);
    if (objection)
        saved_fault(r, node, "%s", objection);
    return type;
}

static const Type *read_aligned(ModelReader *r, const cJSON *node)
{
    Type given = {0};
    saved_read_object(r, node, aligned_properties, &given);
    Type *type = new_type(r, *given.inner);
    type->align = given.align;
    saved_check_measures(r, node, type->size, type->align);
    return type;
}

static const Type *read_object_type(ModelReader *r, const cJSON *node)
{
    const cJSON *only = node->child && !node->child->next ? node->child : NULL;
    if (only && (text_equal(only->string, "const") || text_equal(only->string, "volatile"))) {
        Type *type = new_type(r, *saved_type(r, only));
        *(text_equal(only->string, "const") ? &type->is_const : &type->is_volatile) = true;
        return type;
    }
    for (const TypeForm *form = type_forms; form < type_forms + TYPE_FORM_COUNT; form++)
        if (cJSON_GetObjectItemCaseSensitive(node, form->properties->key))
            return read_compound(r, node, form);
    if (!cJSON_GetObjectItemCaseSensitive(node, aligned_properties->key))
        saved_fault(r, node, "this is not a type");
    return read_aligned(r, node);
}

const Type *saved_type(ModelReader *r, const cJSON *node)
{
    if (!cJSON_IsString(node) && !cJSON_IsObject(node))
        saved_fault(r, node, "a type must be a string or an object");
    if (++r->depth > MOST_TYPE_DEPTH)
        saved_fault(r, node, "types are nested more than %d deep", MOST_TYPE_DEPTH);
    const Type *type = cJSON_IsString(node) ? read_named(r, node) : read_object_type(r, node);
    r->depth--;
    return type;
}
