// Just enough of C's lexer to tell what a macro's body is made of. It never evaluates anything.
#pragma once

#include "base/text.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_QUOTED, // a string or character literal
    TOKEN_UNCLOSED_QUOTE,
    TOKEN_PASTE,
    TOKEN_SYMBOL, // any other single character
} TokenKind;

typedef struct {
    TokenKind kind;
    Slice text;
} Token;

static inline bool is_name_char(char c)
{
    return is_word_char(c) || c == '$' || (unsigned char)c >= 0x80;
}

static inline bool token_is(Token token, const char *symbols)
{
    return token.kind == TOKEN_SYMBOL && is_one_of(*token.text.start, symbols);
}

// Reads a token from text that has no comments or line breaks, and moves past it.
Token token_next(const char **at);
Token token_peek(const char *at);

// Moves past the bracket that closes the one before `at`. Returns whether a comma lay directly
// between the two.
bool tokens_skip_group(const char **at);
