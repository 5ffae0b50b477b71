#include "parse/arithmetic.h"

#include "base/tokens.h"

// Moves past a binary operator that starts with `token`. The lexer gives `<<` as two tokens.
static bool take_operator(Token token, const char **at)
{
    bool is_doubled = token.kind == TOKEN_SYMBOL && **at == *token.text.start;
    if (token_is(token, "<>") && is_doubled) {
        ++*at;
        return true;
    }
    return token_is(token, "+-*/%&|^") && !is_doubled;
}

// Clang has found the macro to be a constant, so this need only tell operands from operators.
static bool is_arithmetic(const MacroTable *table, const Macro *macro)
{
    const char *at = macro->settled->body;
    bool wants_operand = true, has_character = false, has_operator = false;
    for (Token token; (token = token_next(&at)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_NAME && is_one_of(*at, "\"'"))
            continue; // the L of L"text"
        if (token.kind == TOKEN_NAME) {
            const Macro *used = map_get_slice(&table->by_name, token.text.start, token.text.length);
            if (!used || !used->is_arithmetic || used->first_turn > macro->last_turn)
                return false;
            wants_operand = false;
        } else if (token.kind == TOKEN_NUMBER || token.kind == TOKEN_QUOTED) {
            has_character |= *token.text.start == '\'';
            wants_operand = false;
        } else if (!token_is(token, wants_operand ? "(" : ")")) {
            if (wants_operand ? !token_is(token, "+-~") : !take_operator(token, &at))
                return false;
            has_operator = wants_operand = true;
        }
    }
    return !wants_operand && !(has_character && has_operator);
}

// A header may define a macro again once what it names is known, so there are two passes.
void arithmetic_mark(MacroTable *table)
{
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH (macro, table->settled)
            macro->is_arithmetic = macro->is_arithmetic ||
                                   (!macro->settled->parameters && is_arithmetic(table, macro));
}
