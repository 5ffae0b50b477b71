// Switches. The cases of a body do not fall through, so each gets a copy of those that it falls
// into:
//
//     case 0: x += 7;               case 0: x += 7; return x * 5;
//     case 1: return x * 5;         case 1: return x * 5;
//
// Arms that would need large copies, or that have a range of labels, go in the default block
// instead. Each is an `if` there, which tests its own labels and those of the arms that fall into
// it.
#include "parse/bodies/translator.h"

enum { MOST_COPIED_NODES = 400 };

// The statements from some labels up to the next.
typedef struct {
    Nodes tests; // one for each label but `default`, until the arm has a case of its own
    bool is_default;
    Syntaxes source;
    Nodes statements;
} Arm;

typedef LIST(Arm) Arms;

static const Node *test_label(Translator *t, const Node *value, const Syntax *label)
{
    const Node *first = translate_value(t, label->parts.items[0]);
    if (label->parts.count == 2)
        return make_binary(t, NODE_EQUAL, value, first);
    const Node *last = translate_value(t, label->parts.items[1]);
    return make_binary(t, NODE_AND, make_binary(t, NODE_GREATER_EQUAL, value, first),
                       make_binary(t, NODE_LESS_EQUAL, value, last));
}

static Arms split_into_arms(Translator *t, const Node *value, Syntaxes statements)
{
    Arms arms = {0};
    LIST_PUSH(t->scratch, &arms, (Arm){0});
    FOR_EACH (statement, statements) {
        while (statement->cursor.kind == CXCursor_CaseStmt ||
               statement->cursor.kind == CXCursor_DefaultStmt) {
            if (arms.items[arms.count - 1].source.count)
                LIST_PUSH(t->scratch, &arms, (Arm){0});
            Arm *arm = &arms.items[arms.count - 1];
            if (statement->cursor.kind == CXCursor_CaseStmt)
                LIST_PUSH(t->scratch, &arm->tests, test_label(t, value, statement));
            arm->is_default |= statement->cursor.kind == CXCursor_DefaultStmt;
            statement = statement->parts.items[statement->parts.count - 1];
        }
        LIST_PUSH(t->scratch, &arms.items[arms.count - 1].source, statement);
    }
    return arms;
}

// A branch leaves its switch at its end in any case.
static const Node *make_branch(Translator *t, Nodes statements)
{
    if (statements.count && statements.items[statements.count - 1]->kind == NODE_BREAK)
        statements.count--;
    return make_block(t, statements);
}

// Cases. These take a chain: arms of which each but the last falls into the next.

static bool can_be_cases(Arms chain)
{
    size_t copied = 0;
    FOR_EACH (arm, chain) {
        FOR_EACH (test, arm.tests)
            if (test->kind != NODE_EQUAL || node_last(test)->kind != NODE_NUMBER)
                return false;
        FOR_EACH (statement, arm.statements)
            copied += arm_index * tree_size(statement);
    }
    return copied <= MOST_COPIED_NODES;
}

static void add_cases(Translator *t, Arms chain, Nodes *cases)
{
    FOR_EACH (arm, chain) {
        Nodes operands = {0}, statements = {0};
        FOR_EACH (test, arm.tests)
            LIST_PUSH(t->scratch, &operands, node_last(test));
        chain.items[arm_index].tests.count = 0;
        if (!operands.count || arm.is_default)
            continue;
        for (size_t i = arm_index; i < chain.count; i++)
            FOR_EACH (statement, chain.items[i].statements)
                LIST_PUSH(t->scratch, &statements, statement);
        LIST_PUSH(t->scratch, &operands, make_branch(t, statements));
        LIST_PUSH(t->scratch, cases, make_node(t, HEAD(CASE), operands.count, operands.items));
    }
}

// The default block

// Halves the list, so that many labels do not make a deep expression.
static const Node *any_of(Translator *t, const Node *const *tests, size_t count)
{
    if (count <= 1)
        return count ? tests[0] : make_number(t, REPR_TRUTH, false);
    const Node *left = any_of(t, tests, count / 2);
    return make_binary(t, NODE_OR, left, any_of(t, tests + count / 2, count - count / 2));
}

// Whether the value has the label of an arm from `first` up to `end`.
static const Node *test_arms(Translator *t, Arms arms, size_t first, size_t end)
{
    Nodes tests = {0};
    for (size_t i = first; i < end; i++)
        FOR_EACH (test, arms.items[i].tests)
            LIST_PUSH(t->scratch, &tests, test);
    return any_of(t, tests.items, tests.count);
}

static const Node *make_default(Translator *t, Arms arms)
{
    Nodes statements = {0};
    t->block = &statements;
    size_t first = 0; // of the arms that fall through to this one
    bool has_default = false;
    FOR_EACH (arm, arms) {
        has_default |= arm.is_default;
        // The values of earlier arms have left already, so a default need only rule out later ones.
        const Node *condition =
            has_default ? make_unary(t, NODE_NOT, test_arms(t, arms, arm_index + 1, arms.count))
                        : test_arms(t, arms, first, arm_index + 1);
        emit_if(t, condition, arm.statements, (Nodes){0});
        if (block_has_ended(arm.statements)) {
            first = arm_index + 1;
            has_default = false;
        }
    }
    t->block = NULL;
    return make_branch(t, statements);
}

void translate_switch(Translator *t, const Syntax *syntax)
{
    const Node *value = snapshot(t, translate_value(t, syntax->parts.items[0]));
    const Syntax *block = syntax->parts.items[1];
    if (block->cursor.kind != CXCursor_CompoundStmt || block->is_unreadable)
        refuse(t, "a switch that is not understood");
    Arms arms = split_into_arms(t, value, block->parts);
    Exit whole = {0}, *outer_break = t->break_exit;
    t->break_exit = &whole;
    exit_open(t, &whole);
    LIST_PUSH(t->scratch, &whole.statements, value);
    Arms chain = {.items = arms.items};
    for (size_t i = 0; i < arms.count; i++) {
        Arm *arm = &arms.items[i];
        t->block = &arm->statements;
        translate_statements(t, arm->source.items, arm->source.count);
        chain.count++;
        if (!block_has_ended(arm->statements) && i + 1 < arms.count)
            continue;
        if (can_be_cases(chain))
            add_cases(t, chain, &whole.statements);
        chain = (Arms){.items = arm + 1};
    }
    LIST_PUSH(t->scratch, &whole.statements, make_default(t, arms));
    exit_close_as(t, &whole, NODE_SWITCH);
    t->break_exit = outer_break;
}
