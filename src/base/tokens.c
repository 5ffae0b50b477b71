#include "base/tokens.h"

static const char *end_of_number(const char *at)
{
    for (at++;; at++) {
        bool is_exponent_sign = is_one_of(*at, "+-") && is_one_of(at[-1], "eEpP");
        bool is_separator = *at == '\'' && is_word_char(at[1]);
        if (!is_name_char(*at) && *at != '.' && !is_exponent_sign && !is_separator)
            return at;
    }
}

static const char *closing_quote(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at;
}

Token token_next(const char **at)
{
    const char *start = *at;
    while (*start && (unsigned char)*start <= ' ')
        start++;
    const char *end = start + 1;
    TokenKind kind = TOKEN_SYMBOL;
    if (!*start) {
        kind = TOKEN_END;
        end = start;
    } else if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1]))) {
        kind = TOKEN_NUMBER;
        end = end_of_number(start);
    } else if (is_name_char(*start)) {
        kind = TOKEN_NAME;
        while (is_name_char(*end))
            end++;
    } else if (*start == '"' || *start == '\'') {
        end = closing_quote(start);
        kind = *end ? TOKEN_QUOTED : TOKEN_UNCLOSED_QUOTE;
        end += kind == TOKEN_QUOTED;
    } else if (start[0] == '#' && start[1] == '#') {
        kind = TOKEN_PASTE;
        end++;
    }
    *at = end;
    return (Token){kind, {start, (size_t)(end - start)}};
}

Token token_peek(const char *at)
{
    return token_next(&at);
}

bool tokens_skip_group(const char **at)
{
    bool has_comma = false;
    for (int depth = 1; depth > 0;) {
        Token token = token_next(at);
        if (token.kind == TOKEN_END)
            break;
        depth += token_is(token, "([{") - token_is(token, ")]}");
        has_comma |= depth == 1 && token_is(token, ",");
    }
    return has_comma;
}
