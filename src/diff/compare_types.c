// Compares types by what they are to the machine, so a typedef can stand in for its type.
#include "base/text.h"
#include "diff/comparer.h"
#include "lang/c/declarator.h"

static Likeness worse(Likeness a, Likeness b)
{
    if (a > b)
        return a;
    return b;
}

static Likeness unless(bool holds, Likeness likeness)
{
    return holds ? LIKENESS_SAME : likeness;
}

void compare_later(Comparer *c, const Decl *before, const Decl *after)
{
    for (const TagPair *known = c->pairs[before->index]; known; known = known->other)
        if (known->after == after)
            return;
    TagPair *pair = ARENA_NEW(c->arena, TagPair);
    *pair = (TagPair){before, after, c->place, c->pairs[before->index]};
    c->pairs[before->index] = pair;
    LIST_PUSH(c->arena, &c->pending_tags, pair);
}

// A caller cannot tell whether a parameter or a result is itself const.
static Type unqualified(const Type *type)
{
    Type copy = *type;
    copy.is_const = copy.is_volatile = false;
    return copy;
}

static Likeness passed_likeness(Comparer *c, const Type *before, const Type *after)
{
    Type a = unqualified(before), b = unqualified(after);
    return likeness_of(c, &a, &b);
}

static Likeness manner_likeness(const Signature *a, const Signature *b)
{
    if (a->params.count != b->params.count || a->is_variadic != b->is_variadic ||
        a->convention != b->convention)
        return LIKENESS_BROKEN;
    // A caller has no code after a call that cannot return.
    return unless(a->is_noreturn == b->is_noreturn,
                  a->is_noreturn ? LIKENESS_BROKEN : LIKENESS_COMPATIBLE);
}

static Likeness signature_likeness(Comparer *c, const Signature *a, const Signature *b)
{
    Likeness likeness = worse(manner_likeness(a, b), passed_likeness(c, a->result, b->result));
    for (size_t i = 0; a->params.count == b->params.count && i < a->params.count; i++)
        likeness =
            worse(likeness, passed_likeness(c, a->params.items[i].type, b->params.items[i].type));
    if (likeness == LIKENESS_SAME)
        LIST_PUSH(c->arena, &c->same_signatures, ((SameSignatures){a, b}));
    return likeness;
}

static bool is_plain_char(const Type *type)
{
    return type_resolve(type)->kind == TYPE_INT &&
           type_resolve(type)->integer.rank == INT_PLAIN_CHAR;
}

// In memory, a char is the same byte on every target, whichever sign it has there.
static Likeness element_likeness(Comparer *c, const Type *a, const Type *b)
{
    return c->is_uniting && is_plain_char(a) && is_plain_char(b) ? LIKENESS_SAME
                                                                 : likeness_of(c, a, b);
}

// So is one in a register, where a function does not rely on its caller to extend the sign.
static bool ignores_sign_of_char(const Comparer *c)
{
    const Target *target = &c->older.model->target;
    return c->is_uniting &&
           (target->os == OS_WINDOWS || (target_is(target, "aarch64") && target->os != OS_MACOS));
}

static Likeness resolved_likeness(Comparer *c, const Type *a, const Type *b)
{
    // An enum's sign is the compiler's choice, so only its size counts against an integer.
    if (a->kind != b->kind)
        return type_integer(a) && type_integer(b) && (type_enum(a) || type_enum(b)) &&
                       a->size == b->size
                   ? LIKENESS_COMPATIBLE
                   : LIKENESS_BROKEN;
    switch (a->kind) {
    case TYPE_VOID:
    case TYPE_BOOL:
        break;
    case TYPE_INT:
        if (is_plain_char(a) && is_plain_char(b) && ignores_sign_of_char(c))
            break;
        if (a->size != b->size || a->integer.is_signed != b->integer.is_signed)
            return LIKENESS_BROKEN;
        return unless(a->integer.rank == b->integer.rank, LIKENESS_COMPATIBLE);
    case TYPE_FLOAT:
        return unless(a->real == b->real, LIKENESS_BROKEN);
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
        return likeness_of(c, a->inner, b->inner);
    case TYPE_POINTER:
        return element_likeness(c, a->inner, b->inner);
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        return worse(element_likeness(c, a->array.of, b->array.of),
                     unless(a->array.count == b->array.count,
                            a->array.is_unsized ? LIKENESS_COMPATIBLE : LIKENESS_BROKEN));
    case TYPE_FUNCTION:
        return signature_likeness(c, a->function, b->function);
    case TYPE_NAMED:
        if (!versions_are_same_tag(&c->older, a->named, b->named))
            return LIKENESS_BROKEN;
        compare_later(c, a->named, b->named);
        break;
    case TYPE_FOREIGN:
        return unless(text_equal(a->foreign, b->foreign) && a->size == b->size, LIKENESS_BROKEN);
    }
    return LIKENESS_SAME;
}

Likeness likeness_of(Comparer *c, const Type *before, const Type *after)
{
    Likeness qualifiers =
        unless(before->is_const == after->is_const && before->is_volatile == after->is_volatile,
               LIKENESS_COMPATIBLE);
    bool are_typedefs = before->resolved && after->resolved;
    if (are_typedefs && (c->older.twins[before->named->index] == after->named ||
                         c->equal_typedefs[before->named->index] == after->named))
        return qualifiers;
    const Type *a = type_resolve(before), *b = type_resolve(after);
    if (before->align != after->align && a->align == b->align)
        return LIKENESS_BROKEN;
    Likeness likeness = resolved_likeness(c, a, b);
    if (are_typedefs && likeness == LIKENESS_SAME)
        c->equal_typedefs[before->named->index] = after->named;
    return worse(likeness, qualifiers);
}

static const char *nameless_text(const CSpelling *spelling, const Decl *decl)
{
    return CONCAT(spelling->arena, decl_kind_name(decl), " {...}");
}

const char *type_text(Arena *arena, const Type *type)
{
    const Type *base = type;
    while (base->kind == TYPE_POINTER || base->kind == TYPE_ARRAY)
        base = base->kind == TYPE_POINTER ? base->inner : base->array.of;
    // C cannot spell a type that has no name.
    bool is_nameless = base->kind == TYPE_NAMED && !decl_c_name(base->named);
    return c_spell(&(CSpelling){.arena = arena, .own_name = is_nameless ? nameless_text : NULL},
                   type, "");
}

void compare_types(Comparer *c, const char *aspect, const Type *before, const Type *after)
{
    Likeness likeness = likeness_of(c, before, after);
    if (likeness == LIKENESS_SAME)
        return;
    const char *a = type_text(c->arena, before), *b = type_text(c->arena, after);
    if (text_equal(a, b)) {
        a = type_text(c->arena, type_resolve(before));
        b = type_text(c->arena, type_resolve(after));
    }
    compare_note(c, aspect, a, b, likeness == LIKENESS_BROKEN);
}

static const char *signature_text(Arena *arena, const Signature *signature)
{
    const char **names = ARENA_ARRAY(arena, const char *, signature->params.count);
    FOR_EACH (param, signature->params)
        names[param_index] = param.name ? param.name : "";
    return CONCAT(arena, signature->is_noreturn ? "_Noreturn " : "",
                  c_function_declaration(arena, signature, "", names));
}

static void compare_passed(Comparer *c, const char *aspect, const Type *before, const Type *after)
{
    Type a = unqualified(before), b = unqualified(after);
    compare_types(c, aspect, &a, &b);
}

void compare_signatures(Comparer *c, const Signature *before, const Signature *after)
{
    Likeness likeness = signature_likeness(c, before, after);
    if (likeness == LIKENESS_SAME)
        return;
    if (manner_likeness(before, after) != LIKENESS_SAME) {
        compare_note(c, "signature", signature_text(c->arena, before),
                     signature_text(c->arena, after), likeness == LIKENESS_BROKEN);
        return;
    }
    compare_passed(c, "result", before->result, after->result);
    FOR_EACH (param, after->params) {
        const char *aspect = arena_printf(c->arena, "parameter %zu", param_index + 1);
        compare_passed(c, param.name ? CONCAT(c->arena, aspect, " (", param.name, ")") : aspect,
                       before->params.items[param_index].type, param.type);
    }
}
