// Works out what a class inherits, and which overloads only `const` or `&&` tells apart.
#include "shim/shim.h"

#include "base/text.h"

static bool declares(const ApiClass *class, const char *name)
{
    FOR_EACH (member, class->scope->members)
        if (text_equal(member->name, name))
            return true;
    return strings_contain(class->scope->hidden_names, name);
}

static bool derives_from(const ApiClass *class, const ApiClass *base)
{
    FOR_EACH (ancestor, class->ancestors)
        if (ancestor->class == base)
            return true;
    return false;
}

// C++ finds a name in a base only if no other class has it, except that base's own bases.
static bool is_found_in(const ApiClass *class, const ApiClass *base, const char *name)
{
    FOR_EACH (other, class->ancestors)
        if (other->class != base && declares(other->class, name) &&
            !derives_from(base, other->class))
            return false;
    return !declares(class, name);
}

static void inherit(Arena *arena, const ApiClass *class, ApiAncestor *ancestor)
{
    const ApiClass *base = ancestor->class;
    FOR_EACH (call, base->scope->calls)
        if (call->kind != CALL_CONSTRUCTOR && !text_equal(call->name, "op_assign") &&
            is_found_in(class, base, call->name))
            LIST_PUSH(arena, &ancestor->inherited_calls, call);
    FOR_EACH (field, base->scope->fields)
        if (is_found_in(class, base, field->name))
            LIST_PUSH(arena, &ancestor->inherited_fields, field);
}

// Whether an argument that suits one suits the other, to a language that has no references.
static bool takes_the_same(const ApiCall *a, const ApiCall *b)
{
    if (a == b || a->params.count != b->params.count || !text_equal(a->name, b->name) ||
        a->has_self != b->has_self)
        return false;
    FOR_EACH (param, a->params) {
        const ApiType *other = b->params.items[param_index].type;
        if (param.type->kind != other->kind || param.type->class != other->class ||
            !text_equal(param.type->word, other->word))
            return false;
    }
    return true;
}

static bool moves(const ApiCall *call)
{
    FOR_EACH (param, call->params)
        if (param.type->reference == REFERENCE_RVALUE)
            return true;
    return call->origin->self_reference == REFERENCE_RVALUE;
}

static void find_twins(ApiScope *scope)
{
    FOR_EACH (call, scope->calls) {
        FOR_EACH (other, scope->calls) {
            if (!takes_the_same(call, other) || moves(call))
                continue;
            bool is_const_twin = other->is_const && !call->is_const && !moves(other);
            other->is_shadowed |= is_const_twin || moves(other);
            call->const_twin = is_const_twin ? other : call->const_twin;
        }
    }
    FOR_EACH (child, scope->children)
        find_twins(child);
}

void shim_relate_members(const Shim *shim)
{
    find_twins(shim->api->root);
    FOR_EACH (class, shim->api->classes)
        FOR_EACH (ancestor, class->ancestors)
            inherit(shim->arena, class, ancestor);
}
