// Checks what the parse guarantees of declarations, and the passes and emitters rely on.
#include "base/text.h"
#include "model/json/reader.h"

static const cJSON *node_of(const Decl *decl)
{
    return ((const SavedEntry *)decl)->node;
}

static const cJSON *member_of(const Decl *decl, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(node_of(decl), key);
}

static void require(ModelReader *r, const Decl *decl, bool holds, const char *fault)
{
    if (!holds)
        saved_fault(r, node_of(decl), "this %s %s", decl_kind_name(decl), fault);
}

static void claim_name(ModelReader *r, Map *names, const cJSON *node, const char *name)
{
    if (map_get(names, name))
        saved_fault(r, node, "%s is declared twice", json_quote(r->arena, name));
    map_put(&r->scratch, names, name, node);
}

static const char *field_fault(const Model *model, const Record *record, const Field *field,
                               uint64_t previous_offset)
{
    const Type *type = field->type;
    if (!saved_is_object(type))
        return "has an incomplete type";
    // _BitInt is foreign, and C++ pads a bit-field that is wider than its type.
    bool holds_bits = (type_integer(type) || type_resolve(type)->kind == TYPE_FOREIGN) &&
                      (field->bit_width <= type->size * 8 || model->is_cpp);
    if (field->is_bitfield && !holds_bits)
        return "is a bit-field that its type cannot hold";
    if (field->is_bitfield && field->name && !field->bit_width)
        return "has a name but no bits";
    if (!field->is_bitfield && (field->bit_width || field->bit_offset % 8))
        return "is no bit-field, but is not made of whole bytes";
    if (!field->is_bitfield && !field->name && !type_record(type))
        return "has no name, and is neither a bit-field nor a record";
    if (record->is_union ? field->bit_offset != 0 : field->bit_offset < previous_offset)
        return record->is_union ? "is not at the start of its union"
                                : "starts before the field above it";
    uint64_t bits = field->is_bitfield ? field->bit_width : type->size * 8;
    uint64_t room = record->size * 8;
    return field->bit_offset > room || bits > room - field->bit_offset
               ? "ends beyond the size of its record"
               : NULL;
}

// The fields of an anonymous member are its parent's too, so one record cannot be there twice.
static void claim_fields(ModelReader *r, Map *names, const cJSON *node, const Field *field)
{
    if (field->name) {
        claim_name(r, names, node, field->name);
        return;
    }
    const Decl *inner = type_record(field->type);
    if (!inner || !inner->record.fields.count)
        return;
    claim_name(r, names, node, arena_printf(&r->scratch, "anonymous member %zu", inner->index));
    FOR_EACH (each, inner->record.fields)
        claim_fields(r, names, node, each);
}

static void check_record(ModelReader *r, const Decl *decl)
{
    const Record *record = &decl->record;
    if (!record->is_complete) {
        require(r, decl, !record->size && !record->align && !record->fields.count,
                "is incomplete, but has a layout");
        return;
    }
    saved_check_measures(r, node_of(decl), record->size, record->align);
    // Microsoft gives a record with no bytes a size of 4, whatever its alignment.
    require(r, decl, record->size % record->align == 0 || r->model->target.is_msvc,
            "has a size that is not a multiple of its alignment");
    Map names = {0};
    map_reserve(&r->scratch, &names, record->fields.count);
    uint64_t previous_offset = 0;
    const cJSON *node = record->fields.count ? member_of(decl, "fields")->child : NULL;
    FOR_EACH (field, record->fields) {
        // C++ can put an empty member anywhere.
        bool is_ordered = !r->model->is_cpp || !type_record(field->type);
        const char *fault = field_fault(r->model, record, field, is_ordered ? previous_offset : 0);
        if (fault)
            saved_fault(r, node, "this field %s", fault);
        claim_fields(r, &names, node, field);
        if (is_ordered)
            previous_offset = field->bit_offset;
        node = node->next;
    }
}

static void check_class(ModelReader *r, const Decl *decl)
{
    const Class *class = &decl->record.cpp;
    bool is_dependent = decl->generic.is_dependent;
    require(r, decl,
            decl->problem.kind || !(class->fields.count || class->bases.count || class->has_vtable),
            "is a class, but has no problem");
    require(r, decl, !decl->record.fields.count || !(class->fields.count || is_dependent),
            "has both kinds of field");
    FOR_EACH (field, class->fields) {
        const char *fault = is_dependent ? NULL : field_fault(r->model, &decl->record, field, 0);
        if (fault)
            saved_fault(r, node_of(decl), "a field of this class %s", fault);
        require(r, decl, field->name || field->is_bitfield || type_record(field->type),
                "has a field with no name");
    }
    FOR_EACH (base, class->bases)
        require(r, decl,
                is_dependent || (type_record(base->type) && base->offset < decl->record.size),
                "has a base that is no record, or is outside it");
}

static void check_member(ModelReader *r, const Decl *decl)
{
    const Generic *generic = &decl->generic;
    const Decl *template = generic->instance_of;
    require(r, decl, !decl->owner || (decl->owner->kind == DECL_RECORD && !decl_is_tag(decl)),
            "cannot be a member of its \"owner\"");
    require(r, decl,
            !template || (template->kind == DECL_RECORD && template->generic.is_dependent &&
                          !template->generic.instance_of),
            "is an instance of something that is no template");
    require(r, decl, !generic->is_parameter || generic->is_dependent, "is a parameter of nothing");
    FOR_EACH (parameter, generic->parameters)
        require(r, decl, !parameter->decl || parameter->decl->generic.is_parameter,
                "has a parameter that is not one");
    const Method *method = decl->kind == DECL_FUNCTION ? &decl->function.method : &(Method){0};
    require(r, decl, method->kind ? decl->owner && decl->problem.kind : !method->is_virtual,
            "is a method, but has no class or no problem");
    require(r, decl, !method->is_virtual || method->kind != METHOD_STATIC, "is virtual and static");
    require(r, decl,
            !method->is_operator ||
                (decl->own_name && text_starts_with(decl->own_name, "operator")),
            "is no operator");
}

static void check_tag(ModelReader *r, const Decl *decl)
{
    unsigned parents = 0;
    for (const Decl *parent = decl->parent; parent; parent = parent->parent) {
        require(r, decl, parent->kind == DECL_RECORD, "has a parent that is not a record");
        require(r, decl, ++parents <= MOST_PARENTS, "is defined inside itself, or nested too deep");
    }
    const Decl *namer = decl->named_by;
    require(r, decl,
            !namer || (!decl->name && namer->kind == DECL_TYPEDEF &&
                       namer->type->kind == TYPE_NAMED && namer->type->named == decl),
            "is not the nameless type of the typedef that names it");
    if (decl->kind == DECL_RECORD) {
        check_record(r, decl);
        check_class(r, decl);
        return;
    }
    Map names = {0};
    map_reserve(&r->scratch, &names, decl->enumeration.enumerators.count);
    FOR_EACH (enumerator, decl->enumeration.enumerators)
        claim_name(r, &names, node_of(decl), enumerator->name);
}

static void check_linked(ModelReader *r, const Decl *decl)
{
    require(r, decl,
            decl->kind == DECL_FUNCTION ? decl->type->kind == TYPE_FUNCTION
                                        : type_resolve(decl->type)->kind != TYPE_FUNCTION,
            "has the wrong kind of type");
    const Linkage *linkage = decl_linkage(decl);
    require(r, decl, !linkage->library || linkage->library < r->model->origin.libraries.count,
            "is in a library that the model does not list");
    require(r, decl,
            linkage->symbol ? *linkage->symbol : decl->kind == DECL_FUNCTION || decl->problem.kind,
            "has no symbol");
}

static void check_decl(ModelReader *r, const Decl *decl)
{
    const Decl *target = decl->alias_of;
    require(r, decl,
            !target ||
                (decl->is_macro &&
                 (decl->kind == DECL_TYPEDEF ? decl_is_type(target) : target->kind == decl->kind)),
            "cannot be another name for its \"alias_of\"");
    check_member(r, decl);
    switch (decl->kind) {
    case DECL_RECORD:
    case DECL_ENUM:
        check_tag(r, decl);
        break;
    case DECL_TYPEDEF:
        require(r, decl, decl->type->align || !decl->alias.align, "aligns an incomplete type");
        if (decl->type->size || decl->alias.align)
            saved_check_measures(r, node_of(decl), decl->type->size, decl->alias.align);
        break;
    case DECL_FUNCTION:
    case DECL_VARIABLE:
        check_linked(r, decl);
        break;
    case DECL_CONSTANT:
        require(r, decl, member_of(decl, "value") || decl->problem.kind, "has no value");
        require(r, decl,
                decl->constant.form == FORM_TYPED || type_integer(decl->type) ||
                    type_resolve(decl->type)->kind == TYPE_FLOAT,
                "is not a number, but has the form of one");
        break;
    case DECL_MACRO:
        require(r, decl, decl->problem.kind, "has no problem, so it must be of another kind");
        break;
    }
}

// Depth

// Behind a pointer, only typedefs lead any further.
typedef enum { HELD, POINTED_TO } Reach;

typedef struct {
    ModelReader *reader;
    unsigned (*depths)[2]; // by Decl.index and Reach; 0 until it is known
} DepthCheck;

static const unsigned BEING_MEASURED = UINT32_MAX;

static unsigned type_depth(const DepthCheck *c, const Type *type, Reach reach, unsigned above);

static unsigned deeper(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

static unsigned decl_depth(const DepthCheck *c, const Decl *decl, Reach reach, unsigned above)
{
    unsigned *known = &c->depths[decl->index][reach];
    require(c->reader, decl, *known != BEING_MEASURED, "holds itself");
    if (above + *known > MOST_TYPE_DEPTH)
        saved_fault(c->reader, node_of(decl), "types are nested more than %d deep",
                    MOST_TYPE_DEPTH);
    if (*known)
        return *known;
    *known = BEING_MEASURED;
    unsigned depth = decl->type ? type_depth(c, decl->type, reach, above) : 1;
    FOR_EACH (argument, decl->generic.arguments)
        if (argument->type)
            depth = deeper(depth, type_depth(c, argument->type, POINTED_TO, above));
    if (decl->kind != DECL_RECORD || reach != HELD)
        return *known = depth;
    FOR_EACH (field, decl->record.fields)
        depth = deeper(depth, type_depth(c, field->type, reach, above));
    FOR_EACH (field, decl->record.cpp.fields)
        depth = deeper(depth, type_depth(c, field->type, reach, above));
    FOR_EACH (base, decl->record.cpp.bases)
        depth = deeper(depth, type_depth(c, base->type, reach, above));
    return *known = depth;
}

static unsigned type_depth(const DepthCheck *c, const Type *type, Reach reach, unsigned above)
{
    unsigned depth = 0;
    above++;
    if (type->kind == TYPE_NAMED) {
        depth = decl_depth(c, type->named, reach, above);
    } else if (type->kind == TYPE_ARRAY) {
        depth = type_depth(c, type->array.of, reach, above);
    } else if (type->kind == TYPE_ATOMIC || type->kind == TYPE_POINTER) {
        depth = type_depth(c, type->inner, type->kind == TYPE_POINTER ? POINTED_TO : reach, above);
    } else if (type->kind == TYPE_FUNCTION) {
        depth = type_depth(c, type->function->result, POINTED_TO, above);
        FOR_EACH (param, type->function->params)
            depth = deeper(depth, type_depth(c, param.written_type, POINTED_TO, above));
    }
    return depth + 1;
}

void saved_check(ModelReader *r)
{
    Decls decls = r->model->decls;
    DepthCheck check = {r, arena_alloc(&r->scratch, decls.count * sizeof *check.depths)};
    FOR_EACH (decl, decls)
        decl_depth(&check, decl, HELD, 0);
    FOR_EACH (decl, decls)
        check_decl(r, decl);
}
