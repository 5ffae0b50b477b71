// Statements. A body has one kind of loop and one jump, so `continue` and `goto` become loops that
// run once. A jump that leaves several loops sets a flag, which each outer one tests:
//
//     for (; i < n; i++) {        loop {
//         if (a) continue;            if (!(i < n)) break;
//         if (b) break;               loop {
//         f();                            if (a) break;
//     }                                   if (b) { done = true; break; }
//                                         f();
//                                         break;
//                                     }
//                                     if (done) break;
//                                     i = i + 1;
//                                 }
#include "parse/bodies/translator.h"

static const Syntax *part(const Syntax *syntax, size_t position)
{
    return syntax->parts.items[position];
}

// Jumps

static void emit_break(Translator *t)
{
    emit(t, make_node(t, HEAD(BREAK), 0, NULL));
}

void emit_break_if(Translator *t, const Node *condition)
{
    Nodes then = {0};
    LIST_PUSH(t->arena, &then, make_node(t, HEAD(BREAK), 0, NULL));
    emit_if(t, condition, then, (Nodes){0});
}

void exit_open(Translator *t, Exit *exit)
{
    exit->outer = t->exit;
    exit->outer_block = t->block;
    t->exit = exit;
    t->block = &exit->statements;
}

void exit_close_as(Translator *t, Exit *exit, NodeKind kind)
{
    t->exit = exit->outer;
    t->block = exit->outer_block;
    if (exit->flag)
        emit_set(t, exit->flag, make_number(t, REPR_TRUTH, false));
    emit(t, make_node(t, (Node){.kind = kind}, exit->statements.count, exit->statements.items));
    FOR_EACH (target, exit->passed)
        emit_break_if(t, target->flag);
}

void exit_close(Translator *t, Exit *exit)
{
    exit_close_as(t, exit, NODE_LOOP);
}

static void close_after_one_round(Translator *t, Exit *exit)
{
    emit_break(t);
    exit_close(t, exit);
}

static void jump(Translator *t, Exit *target)
{
    if (!target)
        refuse(t, "a jump backwards, into a block or out of the macro");
    if (target != t->exit) {
        target->flag = target->flag ? target->flag : new_local(t, NULL, REPR_TRUTH);
        emit_set(t, target->flag, make_number(t, REPR_TRUTH, true));
    }
    for (Exit *inner = t->exit; inner != target; inner = inner->outer) {
        bool is_known = false;
        FOR_EACH (passed, inner->passed)
            is_known |= passed == target;
        if (!is_known)
            LIST_PUSH(t->scratch, &inner->passed, target);
    }
    emit_break(t);
}

static Exit *exit_labelled(Translator *t, Slice label)
{
    Exit *exit = t->exit;
    while (exit && !(exit->label.length == label.length &&
                     memcmp(exit->label.start, label.start, label.length) == 0))
        exit = exit->outer;
    return exit;
}

// Whether it holds a break or a continue of the statement around it.
static bool has_jump(const Syntax *syntax, enum CXCursorKind jump_kind)
{
    enum CXCursorKind kind = syntax->cursor.kind;
    if (kind == CXCursor_ForStmt || kind == CXCursor_WhileStmt || kind == CXCursor_DoStmt ||
        (kind == CXCursor_SwitchStmt && jump_kind == CXCursor_BreakStmt))
        return false;
    FOR_EACH (inner, syntax->parts)
        if (inner && has_jump(inner, jump_kind))
            return true;
    return kind == jump_kind;
}

void emit_return(Translator *t, const Node *value)
{
    value = passed_as(t, value, t->result);
    emit(t, make_node(t, HEAD(RETURN), value != NULL, &value));
}

// Blocks and variables

// The statements before a label go in a loop that a goto can leave.
void translate_statements(Translator *t, Syntax *const *statements, size_t count)
{
    size_t start = count;
    while (start && statements[start - 1]->cursor.kind != CXCursor_LabelStmt)
        start--;
    start = start ? start - 1 : 0;
    if (start) {
        Exit before = {.label = statements[start]->word};
        exit_open(t, &before);
        translate_statements(t, statements, start);
        close_after_one_round(t, &before);
    }
    for (size_t i = start; i < count; i++)
        translate_statement(t, statements[i]);
}

const Node *translate_block(Translator *t, const Syntax *block, bool wants_value)
{
    if (block->is_unreadable)
        refuse(t, "a kind of statement that is not understood");
    translate_statements(t, block->parts.items, block->parts.count - wants_value);
    if (!wants_value)
        return NULL;
    const Node *value = translate_value(t, part(block, block->parts.count - 1));
    return value->kind == NODE_NUMBER ? value : snapshot(t, value);
}

Holder *declare_variable(Translator *t, CXCursor variable, CXType type)
{
    const char *name = cursor_name(t->arena, variable);
    CXType canonical = clang.getCanonicalType(type);
    Holder *holder = ARENA_NEW(t->scratch, Holder);
    bool is_array = is_pointer(canonical) && canonical.kind != CXType_Pointer;
    bool is_addressed = map_get_address(&t->addressed, variable.data[0]);
    if (is_array && is_addressed && variable.kind == CXCursor_ParmDecl)
        refuse(t, "the address of a parameter that is written as an array");
    holder->is_in_memory = is_array ? variable.kind != CXCursor_ParmDecl
                                    : is_addressed || repr_of(t, type) == REPR_RECORD;
    holder->node =
        holder->is_in_memory ? new_storage(t, name, type) : new_local(t, name, repr_of(t, type));
    map_put_address(t->scratch, &t->holders, variable.data[0], holder);
    return holder;
}

static void translate_declaration(Translator *t, const Syntax *declaration)
{
    FOR_EACH (variable, declaration->parts) {
        enum CX_StorageClass storage = clang.Cursor_getStorageClass(variable->cursor);
        if (storage == CX_SC_Static || storage == CX_SC_Extern) // judged where they are used
            continue;
        const char *text =
            clang.Cursor_hasAttrs(variable->cursor)
                ? arena_strndup(t->scratch, declaration->word.start, declaration->word.length)
                : "";
        if (strstr(text, "cleanup") || strstr(text, "lign"))
            refuse(t, "a variable with a cleanup function, or an alignment of its own");
        CXType type = clang.getCursorType(variable->cursor);
        const Holder *holder = declare_variable(t, variable->cursor, type);
        Place place = place_at(NULL, type);
        *(holder->is_in_memory ? &place.address : &place.variable) = holder->node;
        if (variable->parts.count)
            translate_initializer(t, place, part(variable, 0));
    }
}

// Branches and loops

static Nodes translate_apart(Translator *t, const Syntax *statement)
{
    Nodes statements = {0}, *outer = t->block;
    t->block = &statements;
    translate_statement(t, statement);
    t->block = outer;
    return statements;
}

static bool has_case(const Syntax *syntax)
{
    if (!syntax || syntax->cursor.kind == CXCursor_SwitchStmt)
        return false;
    FOR_EACH (inner, syntax->parts)
        if (has_case(inner))
            return true;
    return syntax->cursor.kind == CXCursor_CaseStmt || syntax->cursor.kind == CXCursor_DefaultStmt;
}

static void translate_if(Translator *t, const Syntax *syntax)
{
    const Node *condition = translate_test(t, part(syntax, 0));
    Nodes branches[2] = {0};
    for (size_t i = 1; i < syntax->parts.count; i++)
        if (condition->kind != NODE_NUMBER || condition->bits == (i == 1) ||
            has_case(part(syntax, i)))
            branches[i - 1] = translate_apart(t, part(syntax, i));
    emit_if(t, condition, branches[0], branches[1]);
}

static void leave_unless(Translator *t, const Syntax *condition)
{
    if (condition)
        emit_break_if(t, make_unary(t, NODE_NOT, translate_test(t, condition)));
}

// Any clause but the body may be NULL.
static void translate_loop(Translator *t, const Syntax *test_before, const Syntax *body,
                           const Syntax *step, const Syntax *test_after)
{
    Exit loop = {0}, round = {0};
    Exit *outer_break = t->break_exit, *outer_continue = t->continue_exit;
    bool continues = has_jump(body, CXCursor_ContinueStmt);
    Value test;
    if (test_after && test_after->is_constant && evaluate_number(test_after->cursor, &test) &&
        !test.integer.low && !continues && !has_jump(body, CXCursor_BreakStmt)) {
        translate_statement(t, body); // do { ... } while (0)
        return;
    }
    // Compilers disagree on which loop a jump in a condition belongs to.
    t->break_exit = t->continue_exit = NULL;
    exit_open(t, &loop);
    leave_unless(t, test_before);
    if (continues)
        exit_open(t, &round);
    t->break_exit = &loop;
    t->continue_exit = &round;
    translate_statement(t, body);
    t->break_exit = t->continue_exit = NULL;
    if (continues)
        close_after_one_round(t, &round);
    if (step)
        translate_effects(t, step);
    leave_unless(t, test_after);
    exit_close(t, &loop);
    t->break_exit = outer_break;
    t->continue_exit = outer_continue;
}

// An empty `asm` only keeps the compiler from moving loads and stores.
static void translate_asm(Translator *t, const Syntax *syntax)
{
    const char *text = arena_strndup(t->scratch, syntax->word.start, syntax->word.length);
    if (!text_ends_with(text, "(\"\" :  :  : \"memory\")"))
        refuse(t, "assembly");
    emit(t, make_node(t, HEAD(FENCE), 0, NULL));
}

void translate_statement(Translator *t, const Syntax *syntax)
{
    switch (syntax->cursor.kind) {
    case CXCursor_CompoundStmt:
        translate_block(t, syntax, false);
        break;
    case CXCursor_DeclStmt:
        translate_declaration(t, syntax);
        break;
    case CXCursor_IfStmt:
        translate_if(t, syntax);
        break;
    case CXCursor_WhileStmt:
        translate_loop(t, part(syntax, 0), part(syntax, 1), NULL, NULL);
        break;
    case CXCursor_DoStmt:
        translate_loop(t, NULL, part(syntax, 0), NULL, part(syntax, 1));
        break;
    case CXCursor_ForStmt:
        if (part(syntax, 0))
            translate_statement(t, part(syntax, 0));
        translate_loop(t, part(syntax, 1), part(syntax, 3), part(syntax, 2), NULL);
        break;
    case CXCursor_SwitchStmt:
        translate_switch(t, syntax);
        break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        refuse(t, "a case label inside another statement");
    case CXCursor_LabelStmt:
        translate_statement(t, part(syntax, 0));
        break;
    case CXCursor_BreakStmt:
        jump(t, t->break_exit);
        break;
    case CXCursor_ContinueStmt:
        jump(t, t->continue_exit);
        break;
    case CXCursor_GotoStmt:
        jump(t, exit_labelled(t, syntax->word));
        break;
    case CXCursor_ReturnStmt:
        if (t->is_macro)
            refuse(t, "a return from the function that calls it");
        emit_return(t, syntax->parts.count ? translate_value(t, part(syntax, 0)) : NULL);
        break;
    case CXCursor_GCCAsmStmt:
        translate_asm(t, syntax);
        break;
    case CXCursor_NullStmt:
    case CXCursor_UnexposedStmt:
        break;
    default:
        translate_effects(t, syntax);
    }
}
