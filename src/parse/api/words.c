// Makes identifiers of types and operators.
#include "parse/api/reader.h"

#include "base/tokens.h"

// Older versions of clang print that of a span.
static bool is_default_length(const char *number)
{
    return text_starts_with(number, "18446744073709551615") ||
           text_starts_with(number, "4294967295");
}

// "const std::vector<geo::point *> &" becomes "vector_point_ptr", or with `is_exact`,
// "const_std_vector_geo_point_ptr_ref".
static const char *spelling_word(Arena *arena, const char *spelling, bool is_exact)
{
    Strings words = {0};
    for (Token token = token_next(&spelling); token.kind != TOKEN_END;
         token = token_next(&spelling)) {
        const char *word = arena_strndup(arena, token.text.start, token.text.length);
        if (token_is(token, "*"))
            word = "ptr";
        else if (token_is(token, "-"))
            word = "minus";
        else if (token_is(token, "&") && is_exact)
            word = "ref";
        else if (token.kind != TOKEN_NAME &&
                 (token.kind != TOKEN_NUMBER || is_default_length(word)))
            continue;
        if (text_starts_with(spelling, "<char>") && text_starts_with(word, "basic_")) {
            word += strlen("basic_");
            spelling += strlen("<char>");
        }
        static const char *const noise[] = {"const", "struct", "class", "enum", "typename", NULL};
        if (is_exact || (text_index(word, noise) < 0 && !text_starts_with(spelling, "::")))
            LIST_PUSH(arena, &words, cpp_flatten(arena, word));
    }
    return strings_join(arena, words, "_");
}

void choose_words(Arena *arena, CXType written, ApiType *type)
{
    const char *spelling = written_spelling(arena, written);
    // Clang's versions spell a template's arguments differently, so a class goes by its own name.
    bool is_class = type->kind == API_OBJECT && !type->is_smart;
    if (is_class)
        type->word = CONCAT(arena, type->class->scope->name, type->is_pointer ? "_ptr" : "");
    else if (type->kind == API_C_STRING)
        type->word = "const_char_ptr";
    else if (type->kind == API_FUNCTION)
        type->word = "function";
    else
        type->word = spelling_word(arena, spelling, false);
    type->exact_word = spelling_word(arena, type->cpp, true);
}

const char *instance_word(Arena *arena, const char *name, const char *spelling)
{
    const char *arguments = text_ends_with(spelling, ">")
                                ? spelling_word(arena, template_arguments(spelling), false)
                                : "";
    return *arguments ? CONCAT(arena, name, "_", arguments) : name;
}

const char *tag_word(Arena *arena, CXCursor cursor)
{
    const char *spelling = type_spelling(arena, clang.getCursorType(cursor));
    if (cpp_is_instance(cursor))
        return instance_word(arena, cursor_name(arena, cursor), spelling);
    // One with no tag is spelled as its typedef.
    return strrchr(spelling, ':') ? strrchr(spelling, ':') + 1 : spelling;
}

static const struct {
    const char *token, *binary, *unary;
} operators[] = {
    {"+", "add", "pos"},
    {"-", "sub", "neg"},
    {"*", "mul", "deref"},
    {"/", "div", NULL},
    {"%", "rem", NULL},
    {"^", "bitxor", NULL},
    {"&", "bitand", "address"},
    {"|", "bitor", NULL},
    {"~", NULL, "bitnot"},
    {"!", NULL, "not"},
    {"=", "assign", NULL},
    {"<", "lt", NULL},
    {">", "gt", NULL},
    {"+=", "add_assign", NULL},
    {"-=", "sub_assign", NULL},
    {"*=", "mul_assign", NULL},
    {"/=", "div_assign", NULL},
    {"%=", "rem_assign", NULL},
    {"^=", "bitxor_assign", NULL},
    {"&=", "bitand_assign", NULL},
    {"|=", "bitor_assign", NULL},
    {"<<", "shl", NULL},
    {">>", "shr", NULL},
    {"<<=", "shl_assign", NULL},
    {">>=", "shr_assign", NULL},
    {"==", "eq", NULL},
    {"!=", "ne", NULL},
    {"<=", "le", NULL},
    {">=", "ge", NULL},
    {"<=>", "compare", NULL},
    {"&&", "and", NULL},
    {"||", "or", NULL},
    {"++", "post_inc", "inc"},
    {"--", "post_dec", "dec"},
    {",", "comma", NULL},
    {"->*", "arrow_star", NULL},
    {"->", NULL, "arrow"},
    {"()", "call", "call"},
    {"[]", "index", "index"},
};

bool name_function(Arena *arena, CXCursor cursor, size_t operand_count, ApiCall *call)
{
    const char *name = cursor_name(arena, cursor);
    call->name = cursor.kind == CXCursor_Constructor ? "new" : name;
    if (!text_starts_with(call->name, "operator") || is_name_char(name[strlen("operator")]))
        return true;
    const char *token = name + strlen("operator");
    if (cursor.kind == CXCursor_ConversionFunction) {
        CXType result = clang.getResultType(clang.getCursorType(cursor));
        call->operator_token = spelling_word(arena, type_spelling(arena, result), false);
        call->name = CONCAT(arena, "op_", call->operator_token);
        return true;
    }
    for (size_t i = 0; i < COUNT(operators); i++) {
        const char *word = operand_count == 1 ? operators[i].unary : operators[i].binary;
        if (text_equal(token, operators[i].token) && word) {
            call->operator_token = operators[i].token;
            call->name = CONCAT(arena, "op_", word);
            return true;
        }
    }
    return false;
}
