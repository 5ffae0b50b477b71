// Finds where a translated function needs casts or `unsafe`, and whether it can be `const`.
#include "lang/rust/bodies.h"

Conversion rust_conversion_of(const Emitter *e, const Type *declared)
{
    const Plan *plan = e->plan;
    declared = plan_passed_type(plan, declared);
    const Type *type = plan_look_through(plan, declared);
    if (type_record(declared) || type_resolve(declared)->kind == TYPE_VOID)
        return CONVERT_NOTHING;
    const Decl *enumeration = type->resolved ? NULL : type_enum(type);
    if (rust_newtype_alias(plan, declared) || type_signature(type) ||
        (type->resolved && typedef_form_of(plan, type->named) != TYPEDEF_STANDARD) ||
        (enumeration && (style_is_own_type(style_of(plan, enumeration)->enum_style) ||
                         enumeration->selection.opaque_by || !decl_is_selected(enumeration))))
        return CONVERT_BY_TRANSMUTE;
    if (type->kind == TYPE_BOOL)
        return CONVERT_BOOL;
    // A typedef may be usize.
    bool may_be_size = declared->resolved && type->size == plan->model->target.pointer_size;
    return enumeration || type->kind == TYPE_POINTER || (may_be_size && type->kind != TYPE_FLOAT)
               ? CONVERT_BY_CAST
               : CONVERT_NOTHING;
}

typedef struct {
    Emitter *e;
    Demands *known; // by Decl.index
    bool *is_known;
    Demands found;
    const Body *body;
} Survey;

static Demands demands_of(const Survey *outer, const Decl *function);

static bool is_in_own_storage(const Body *body, const Node *address, uint64_t size)
{
    uint64_t offset = 0;
    if (address->kind == NODE_OFFSET && node_operand(address, 1)->kind == NODE_NUMBER) {
        offset = node_operand(address, 1)->bits;
        address = node_operand(address, 0);
    }
    uint64_t room = address->kind == NODE_STORAGE ? body->locals.items[address->index].size : 0;
    return offset < room && size <= room - offset;
}

static void survey_access(Survey *survey, const Node *node)
{
    const Node *last = node_operand(node, node->operands.count - 1);
    Repr repr = node->kind == NODE_LOAD ? node->repr : last->repr;
    // A record's storage was made for it, so only where it starts is in question.
    uint64_t size = repr == REPR_ADDRESS ? survey->e->plan->model->target.pointer_size : 1;
    if (repr != REPR_ADDRESS && repr != REPR_RECORD)
        size = repr_bits(repr) / 8;
    if (node->kind == NODE_COPY || node->kind == NODE_FILL)
        size = last->kind == NODE_NUMBER ? last->bits : UINT64_MAX;
    else
        survey->found.cannot_be_const |= node->order != ORDER_PLAIN;
    survey->found.has_unsafe_code = true;
    survey->found.is_unsafe |=
        !is_in_own_storage(survey->body, node_operand(node, 0), size) ||
        (node->kind == NODE_COPY && !is_in_own_storage(survey->body, node_operand(node, 1), size));
}

static bool survey_node(void *context, const Node *node)
{
    Survey *survey = context;
    Demands *found = &survey->found;
    found->needs_new_const |= node->repr >= REPR_F32;
    // The compiler cannot know an address as a number.
    found->cannot_be_const |= node_is_atomic(node) || node->kind == NODE_SYMBOL ||
                              ((node->kind == NODE_CONVERT || node->repr == REPR_TRUTH) &&
                               node->operands.count && node_operand(node, 0)->repr == REPR_ADDRESS);
    if (node->kind == NODE_LOAD || node->kind == NODE_STORE || node->kind == NODE_COPY ||
        node->kind == NODE_FILL) {
        survey_access(survey, node);
    } else if (node->kind == NODE_CALL) {
        Demands inner = demands_of(survey, node->decl);
        found->is_unsafe |= inner.is_unsafe;
        found->cannot_be_const |= inner.cannot_be_const;
        found->needs_new_const |= inner.needs_new_const;
    } else if (node->kind == NODE_CALL_ADDRESS || node->kind == NODE_SYMBOL ||
               node_is_atomic(node)) {
        found->is_unsafe = found->cannot_be_const = true;
    }
    return false;
}

static Demands demands_of(const Survey *outer, const Decl *function)
{
    Demands *known = &outer->known[function->index];
    if (outer->is_known[function->index])
        return *known;
    // This is also what a function that calls itself sees.
    outer->is_known[function->index] = true;
    *known = (Demands){true, true, true, true};
    const Callee *callee = callee_of(outer->e->plan, function);
    if (callee->via != VIA_BODY)
        return *known;
    Survey survey = {outer->e, outer->known, outer->is_known, .body = callee->body};
    node_any(callee->body->block, survey_node, &survey);
    const Signature *signature = function->type->function;
    survey.found.is_unsafe |=
        rust_conversion_of(survey.e, signature->result) == CONVERT_BY_TRANSMUTE;
    FOR_EACH (param, signature->params)
        survey.found.is_unsafe |= rust_conversion_of(survey.e, param.type) == CONVERT_BY_TRANSMUTE;
    survey.found.has_unsafe_code |= survey.found.is_unsafe;
    return *known = survey.found;
}

const Demands *rust_demands(Emitter *e)
{
    size_t count = e->plan->translations.count ? e->plan->model->decls.count : 0;
    Survey survey = {e, ARENA_ARRAY(e->arena, Demands, count),
                     .is_known = ARENA_ARRAY(e->arena, bool, count)};
    FOR_EACH (callee, e->plan->translations)
        demands_of(&survey, callee->decl);
    return survey.known;
}
