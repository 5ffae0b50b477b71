// Operators. Clang has already written out every conversion, except in a compound assignment.
#include "parse/bodies/translator.h"

#include "parse/expressions.h"

static const Syntax *part(const Syntax *syntax, size_t position)
{
    return syntax->parts.items[position];
}

// NULL if clang does not know its value.
static const Node *translate_constant(Translator *t, const Syntax *syntax)
{
    CXType type = syntax_type(syntax);
    Value value;
    if ((type.kind > CXType_LastBuiltin && type.kind != CXType_Enum) || type.kind == CXType_Void ||
        !evaluate_number(syntax->cursor, &value))
        return NULL;
    bool is_literal =
        !syntax_as_written(syntax)->parts.count && !syntax_as_written(syntax)->word.length;
    if (!is_literal && expression_facts(t->reader, syntax->cursor, true).names_disputed_record)
        refuse(t, "the layout of a record that gcc and clang lay out differently");
    if (syntax_has_undefined_shift(syntax))
        refuse(t, "a shift by a count outside its type's width");
    Repr repr = repr_of(t, type);
    if (value.kind == VALUE_FLOAT)
        return make_node(t, HEAD(NUMBER, .repr = repr, .real = value.real), 0, NULL);
    return make_number(t, repr, value.integer.low);
}

const Node *translate_test(Translator *t, const Syntax *syntax)
{
    return make_conversion(t, translate_value(t, syntax), REPR_TRUTH);
}

const Node *passed_as(Translator *t, const Node *value, CXType type)
{
    value = convert_to_type(t, value, type);
    return repr_of(t, type) == REPR_RECORD ? MAKE(t, HEAD(LOAD, .repr = REPR_RECORD), value)
                                           : value;
}

// Arithmetic

static NodeKind operator_kind(Translator *t, Slice word)
{
    static const char *const words[] = {"+",  "-",  "*",  "/",  "%", "&",  "|", "^",
                                        "<<", ">>", "==", "!=", "<", "<=", ">", ">="};
    for (unsigned i = 0; i < COUNT(words); i++)
        if (slice_equal(word, words[i]))
            return (NodeKind)(NODE_ADD + i);
    refuse(t, CONCAT(t->arena, "the operator ", arena_strndup(t->arena, word.start, word.length)));
}

const Node *advance_pointer(Translator *t, const Node *pointer, CXType pointee, const Node *count,
                            bool goes_back)
{
    uint64_t step = goes_back ? -size_of(t, pointee) : size_of(t, pointee);
    count = make_conversion(t, count, REPR_I64);
    if (count->kind == NODE_NUMBER)
        return make_offset_by(t, pointer, count->bits * step);
    return make_offset(t, pointer, step == 1 ? count : make_with(t, NODE_MULTIPLY, count, step));
}

// Gcc computes with such a field in its own width, and clang in that of its type.
static void check_wide_bitfield(Translator *t, const Syntax *operand)
{
    operand = syntax_as_written(operand);
    if (operand->cursor.kind != CXCursor_MemberRefExpr)
        return;
    CXCursor field = clang.getCursorReferenced(operand->cursor);
    int width = clang.Cursor_isBitField(field) ? clang.getFieldDeclBitWidth(field) : 0;
    if (width > 32 && width < 64)
        refuse(t, "arithmetic on a bit-field of 33 to 63 bits, where gcc and clang differ");
}

// For a narrow unsigned bit-field, gcc promotes the value of `field++` to int, and clang does not.
static void check_stepped_bitfield(Translator *t, const Syntax *operand)
{
    operand = syntax_as_written(operand);
    CXCursor member =
        operand->is_postfix ? syntax_as_written(part(operand, 0))->cursor : operand->cursor;
    if (!operand->is_postfix || member.kind != CXCursor_MemberRefExpr)
        return;
    CXCursor field = clang.getCursorReferenced(member);
    if (clang.Cursor_isBitField(field) && clang.getFieldDeclBitWidth(field) < 32 &&
        repr_of(t, syntax_type(operand)) > REPR_I32)
        refuse(t, "arithmetic on a bit-field's value before ++ or --, where gcc and clang differ");
}

static const Node *translate_arithmetic(Translator *t, const Syntax *syntax)
{
    NodeKind kind = operator_kind(t, syntax->word);
    const Node *left = translate_value(t, part(syntax, 0));
    const Node *right = translate_value(t, part(syntax, 1));
    FOR_EACH (operand, syntax->parts) {
        check_stepped_bitfield(t, operand);
        if (kind <= NODE_MULTIPLY || kind == NODE_SHIFT_LEFT)
            check_wide_bitfield(t, operand);
    }
    if (kind >= NODE_EQUAL || (left->repr != REPR_ADDRESS && right->repr != REPR_ADDRESS))
        return make_binary(t, kind, left, right);

    bool is_reversed = left->repr != REPR_ADDRESS;
    CXType pointee = pointee_of(syntax_type(part(syntax, is_reversed)));
    if (left->repr != right->repr)
        return advance_pointer(t, is_reversed ? right : left, pointee, is_reversed ? left : right,
                               kind == NODE_SUBTRACT);
    Repr repr = repr_of(t, syntax_type(syntax));
    const Node *bytes = make_binary(t, NODE_SUBTRACT, make_conversion(t, left, repr), right);
    uint64_t step = size_of(t, pointee);
    return step == 1 ? bytes : make_with(t, NODE_DIVIDE, bytes, step);
}

// Branches

// An operand that is evaluated only sometimes, with the statements that it needs.
typedef struct {
    Nodes statements;
    const Node *value;
} Branch;

static Branch translate_branch(Translator *t, const Syntax *syntax, Repr repr)
{
    Branch branch = {0};
    Nodes *outer = t->block;
    t->block = &branch.statements;
    if (repr == REPR_VOID)
        translate_effects(t, syntax);
    else
        branch.value = make_conversion(t, translate_value(t, syntax), repr);
    t->block = outer;
    return branch;
}

static const Node *choose(Translator *t, const Node *condition, Branch then, Branch otherwise)
{
    if (then.value && !then.statements.count && !otherwise.statements.count)
        return MAKE(t, HEAD(SELECT, .repr = then.value->repr), condition, then.value,
                    otherwise.value);
    const Node *result = then.value ? new_local(t, NULL, then.value->repr) : NULL;
    Nodes *outer = t->block;
    Branch *branches[] = {&then, &otherwise};
    for (size_t i = 0; result && i < COUNT(branches); i++) {
        t->block = &branches[i]->statements;
        emit_set(t, result, branches[i]->value);
    }
    t->block = outer;
    emit_if(t, condition, then.statements, otherwise.statements);
    return result;
}

static Repr value_repr(Translator *t, const Syntax *syntax)
{
    Repr repr = repr_of(t, syntax_type(syntax));
    return repr == REPR_RECORD ? REPR_ADDRESS : repr;
}

static const Node *translate_conditional(Translator *t, const Syntax *syntax, bool wants_value)
{
    const Node *condition = translate_test(t, part(syntax, 0));
    for (size_t i = 1; wants_value && i < syntax->parts.count; i++)
        check_stepped_bitfield(t, part(syntax, i));
    // The other branch often holds what only a constant argument could use.
    if (condition->kind == NODE_NUMBER)
        return translate_value(t, part(syntax, condition->bits ? 1 : 2));
    Repr repr = wants_value ? value_repr(t, syntax) : REPR_VOID;
    Branch then = translate_branch(t, part(syntax, 1), repr);
    return choose(t, condition, then, translate_branch(t, part(syntax, 2), repr));
}

// `a ?: b`
static const Node *translate_fallback(Translator *t, const Syntax *syntax)
{
    Repr repr = value_repr(t, syntax);
    const Node *first = snapshot(t, make_conversion(t, translate_value(t, part(syntax, 0)), repr));
    const Node *condition = make_conversion(t, first, REPR_TRUTH);
    return choose(t, condition, (Branch){.value = first},
                  translate_branch(t, part(syntax, 1), repr));
}

static const Node *translate_logical(Translator *t, const Syntax *syntax, bool is_and)
{
    const Node *left = translate_test(t, part(syntax, 0));
    if (left->kind == NODE_NUMBER)
        return left->bits == is_and ? translate_test(t, part(syntax, 1)) : left;
    Branch right = translate_branch(t, part(syntax, 1), REPR_TRUTH);
    if (!right.statements.count)
        return make_binary(t, is_and ? NODE_AND : NODE_OR, left, right.value);
    Branch known = {.value = make_number(t, REPR_TRUTH, !is_and)};
    return is_and ? choose(t, left, right, known) : choose(t, left, known, right);
}

// Assignments

// What `+=`, `++` and their kind do to a value.
typedef struct {
    Place place;
    NodeKind kind;
    const Node *operand;
} Change;

static const Node *apply_change(Translator *t, const void *context, const Node *old)
{
    const Change *change = context;
    if (old->repr == REPR_ADDRESS)
        return advance_pointer(t, old, pointee_of(change->place.type), change->operand,
                               change->kind == NODE_SUBTRACT);
    // Clang has given the operand the type of the computation, except for a shift.
    bool is_shift = change->kind == NODE_SHIFT_LEFT || change->kind == NODE_SHIFT_RIGHT;
    Repr repr = is_shift ? old->repr : change->operand->repr;
    old = make_conversion(t, old, repr < REPR_I32 ? REPR_I32 : repr);
    return convert_to_type(t, make_binary(t, change->kind, old, change->operand),
                           change->place.type);
}

static const Node *store_and_give(Translator *t, Place place, const Node *value, bool wants_value)
{
    if (wants_value && !place.variable)
        value = value->kind == NODE_NUMBER ? value : snapshot(t, value);
    place_store(t, place, value);
    if (!wants_value)
        return NULL;
    return place.variable ? place.variable : fit_to_place(t, place, value);
}

static const Node *translate_change(Translator *t, const Syntax *syntax, bool wants_value)
{
    bool is_step = syntax->cursor.kind == CXCursor_UnaryOperator;
    Slice word = {syntax->word.start, syntax->word.length - 1};
    Change change = {.kind = operator_kind(t, word)};
    if (!is_step)
        change.operand = reusable(t, translate_value(t, part(syntax, 1)));
    Place place = translate_place(t, part(syntax, 0));
    place.address = place.address ? reusable(t, place.address) : NULL;
    change.place = place;
    Repr repr = repr_of(t, place.type);
    if (is_step)
        change.operand = make_number(t, repr == REPR_ADDRESS ? REPR_I64 : repr, 1);

    if (place.order >= ORDER_RELAXED) {
        const Node *old = update_atomically(t, place, apply_change, &change);
        return syntax->is_postfix ? old : apply_change(t, &change, old);
    }
    const Node *old = place_load(t, place);
    if (!syntax->is_postfix || !wants_value)
        return store_and_give(t, place, apply_change(t, &change, old), wants_value);
    old = snapshot(t, old);
    place_store(t, place, apply_change(t, &change, old));
    return old;
}

static const Node *translate_assignment(Translator *t, const Syntax *syntax, bool wants_value)
{
    if (!slice_equal(syntax->word, "="))
        return translate_change(t, syntax, wants_value);
    const Node *value = translate_value(t, part(syntax, 1));
    Place place = translate_place(t, part(syntax, 0));
    return store_and_give(t, place, value, wants_value);
}

// The kinds of expression

static bool decays(CXType type)
{
    return type.kind != CXType_Pointer && is_pointer(type);
}

static const Node *translate_use_of_place(Translator *t, const Syntax *syntax)
{
    Place place = translate_place(t, syntax);
    return decays(place.type) && !place.variable ? place_address(t, place) : place_load(t, place);
}

// One may be a base of the other, at an offset that libclang does not give.
static bool is_other_record(CXType a, CXType b)
{
    return a.kind == CXType_Record && b.kind == CXType_Record &&
           clang.getTypeDeclaration(a).data[0] != clang.getTypeDeclaration(b).data[0];
}

static const Node *translate_cast(Translator *t, const Syntax *syntax)
{
    const Syntax *operand = part(syntax, 0);
    CXType type = syntax_type(syntax), from = syntax_type(operand);
    if (type.kind == CXType_Void) {
        translate_effects(t, operand);
        return NULL;
    }
    if (type.kind == CXType_Record && from.kind != CXType_Record)
        refuse(t, "a cast to a union");
    if (t->reader->unit->is_cpp &&
        (is_other_record(type, from) || is_other_record(pointee_of(type), pointee_of(from))))
        refuse(t, "a conversion between C++ records");
    const Node *value = translate_value(t, operand);
    // Reading a variable converts nothing, though clang may know a macro's parameter by another
    // type.
    bool reads_variable = syntax->is_conversion && !operand->is_constant &&
                          syntax_unwrapped(operand)->cursor.kind == CXCursor_DeclRefExpr;
    if (reads_variable)
        return value;
    return convert_to_type(t, value, type);
}

static const Node *translate_unary(Translator *t, const Syntax *syntax)
{
    const Syntax *operand = part(syntax, 0);
    switch (*syntax->word.start) {
    case '*':
        return translate_use_of_place(t, syntax);
    case '&':
        return place_address(t, translate_place(t, operand));
    case '!':
        return make_unary(t, NODE_NOT, translate_test(t, operand));
    case '+':
        return translate_value(t, operand);
    case '-':
    case '~':
        check_wide_bitfield(t, operand);
        check_stepped_bitfield(t, operand);
        return make_unary(t, *syntax->word.start == '-' ? NODE_NEGATE : NODE_COMPLEMENT,
                          translate_value(t, operand));
    default:
        refuse(t, "a complex number");
    }
}

static const Node *translate_binary(Translator *t, const Syntax *syntax)
{
    if (slice_equal(syntax->word, ",")) {
        translate_effects(t, part(syntax, 0));
        return translate_value(t, part(syntax, 1));
    }
    if (slice_equal(syntax->word, "&&") || slice_equal(syntax->word, "||"))
        return translate_logical(t, syntax, *syntax->word.start == '&');
    return translate_arithmetic(t, syntax);
}

static const Node *translate_special(Translator *t, const Syntax *syntax)
{
    const char *name = arena_strndup(t->arena, syntax->word.start, syntax->word.length);
    const Node *result;
    if (text_equal(name, "?:"))
        return translate_fallback(t, syntax);
    if (text_equal(name, "__builtin_choose_expr"))
        return translate_value(t, part(syntax, translate_test(t, part(syntax, 0))->bits ? 1 : 2));
    if (!translate_atomic(t, name, syntax->parts, &result))
        refuse(t, name);
    return convert_to_type(t, result, syntax_type(syntax));
}

static const Node *translate_by_kind(Translator *t, const Syntax *syntax)
{
    switch (syntax->cursor.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_StringLiteral:
    case CXCursor_MemberRefExpr:
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_CompoundLiteralExpr:
        return translate_use_of_place(t, syntax);
    case CXCursor_UnaryOperator:
        return translate_unary(t, syntax);
    case CXCursor_BinaryOperator:
        return translate_binary(t, syntax);
    case CXCursor_ConditionalOperator:
        return translate_conditional(t, syntax, true);
    case CXCursor_CallExpr:
        return translate_call(t, syntax);
    case CXCursor_CStyleCastExpr:
        return translate_cast(t, syntax);
    case CXCursor_UnexposedExpr:
        return syntax->is_conversion ? translate_cast(t, syntax) : translate_special(t, syntax);
    case CXCursor_StmtExpr:
        return translate_block(t, part(syntax, 0), syntax_type(syntax).kind != CXType_Void);
    case CXCursor_CXXNullPtrLiteralExpr:
        return make_number(t, REPR_ADDRESS, 0);
    case CXCursor_GenericSelectionExpr:
        refuse(t, "_Generic");
    case CXCursor_UnaryExpr:
        refuse(t, "the size of an array whose length varies");
    default:
        refuse(t, "a kind of expression that is not understood");
    }
}

const Node *translate_value(Translator *t, const Syntax *syntax)
{
    syntax = syntax_unwrapped(syntax);
    const Node *value = syntax->is_constant ? translate_constant(t, syntax) : NULL;
    if (value)
        return value;
    value = syntax_is_assignment(syntax) ? translate_assignment(t, syntax, true)
                                         : translate_by_kind(t, syntax);
    return value && value->repr == REPR_TRUTH ? convert_to_type(t, value, syntax_type(syntax))
                                              : value;
}

void translate_effects(Translator *t, const Syntax *syntax)
{
    syntax = syntax_unwrapped(syntax);
    if (syntax->is_constant)
        return;
    if (syntax_is_assignment(syntax))
        discard(t, translate_assignment(t, syntax, false));
    else if (syntax->cursor.kind == CXCursor_ConditionalOperator)
        discard(t, translate_conditional(t, syntax, false));
    else if (syntax_is(syntax, CXCursor_BinaryOperator, ","))
        FOR_EACH (operand, syntax->parts)
            translate_effects(t, operand);
    else
        discard(t, translate_value(t, syntax));
}
