// Spells types so that the shim can write them anywhere.
#include "parse/api/reader.h"

static const char *replaced(Arena *arena, const char *text, const char *old, const char *new)
{
    if (text_equal(old, new) || !strstr(text, old))
        return text;
    Buf out = buf_new(arena);
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old)) {
        buf_write(&out, text, (size_t)(at - text));
        buf_puts(&out, new);
    }
    buf_puts(&out, text);
    return buf_text(&out);
}

bool is_quoted_character(const char *start, const char *at)
{
    return at > start && at[-1] == '\'' && at[1] == '\'';
}

const char *template_arguments(const char *spelling)
{
    const char *at = spelling + strlen(spelling);
    int depth = 0;
    do {
        at--;
        if (!is_quoted_character(spelling, at))
            depth += (*at == '>') - (*at == '<');
    } while (depth && at > spelling);
    return at;
}

// Takes "<a, b<c, d>>".
static Strings split_arguments(Arena *arena, const char *list)
{
    Strings arguments = {0};
    const char *start = list + 1;
    int depth = 0;
    for (const char *at = list; *at; at++) {
        if (is_quoted_character(list, at))
            continue;
        depth += is_one_of(*at, "<([") - is_one_of(*at, ">)]");
        if (at > start && (!depth || (depth == 1 && *at == ','))) {
            LIST_PUSH(arena, &arguments, arena_strndup(arena, start, (size_t)(at - start)));
            start = at + 1 + (at[1] == ' ');
        }
    }
    return arguments;
}

const char *written_spelling(Arena *arena, CXType type)
{
    return cpp_can_be_spelled(clang.getCanonicalType(type))
               ? clang_text(arena, clang.getTypeSpelling(type))
               : "(unnamed type of over 2,000 parts)";
}

static const char *printed(Arena *arena, CXType type)
{
    return written_spelling(arena, clang.getCanonicalType(type));
}

// Clang prints the arguments of an explicit specialisation as the header wrote them, without their
// namespaces. This corrects each one that the type names, wherever it is in the text.
static const char *qualify(Arena *arena, const char *text, CXType type)
{
    type = clang.getCanonicalType(type);
    if (type.kind == CXType_FunctionProto) {
        for (int i = 0; i < clang.getNumArgTypes(type); i++)
            text = qualify(arena, text, clang.getArgType(type, (unsigned)i));
        return qualify(arena, text, clang.getResultType(type));
    }
    if (type.kind != CXType_Record && type.kind != CXType_Enum) {
        CXType inner = type.kind == CXType_ConstantArray ? clang.getElementType(type)
                                                         : clang.getPointeeType(type);
        return inner.kind == CXType_Invalid ? text : qualify(arena, text, inner);
    }
    CXCursor cursor = clang.getTypeDeclaration(type), owner = clang.getCursorSemanticParent(cursor);
    const char *own = printed(arena, clang.getCursorType(cursor));
    if (text_ends_with(own, ">")) {
        const char *list = template_arguments(own);
        Strings arguments = split_arguments(arena, list);
        FOR_EACH (argument, arguments) {
            CXType each = clang.Type_getTemplateArgumentAsType(type, (unsigned)argument_index);
            arguments.items[argument_index] =
                each.kind == CXType_Invalid ? argument : type_spelling(arena, each);
        }
        text = replaced(arena, text, own,
                        CONCAT(arena, arena_strndup(arena, own, (size_t)(list - own)), "<",
                               strings_join(arena, arguments, ", "), ">"));
    }
    return cursor_is_record(owner) ? qualify(arena, text, clang.getCursorType(owner)) : text;
}

const char *type_spelling(Arena *arena, CXType type)
{
    // The numbers are the default length of a span, which no literal without a suffix can hold.
    static const char *const lengths[] = {", 18446744073709551615UL>", ", 18446744073709551615>",
                                          ", 4294967295U>", ", 4294967295>"};
    const char *text = printed(arena, type);
    if (strchr(text, '<'))
        text = qualify(arena, text, type);
    for (size_t i = 0; i < COUNT(lengths) && strstr(text, "std::span<"); i++)
        text = replaced(arena, text, lengths[i], ">");
    return replaced(arena, text, "(anonymous namespace)::", "");
}

bool type_has_name(Arena *arena, CXType type)
{
    const char *spelling = type_spelling(arena, type);
    const char *mark = strrchr(spelling, '(');
    return !text_ends_with(spelling, ")") || !mark ||
           !(text_starts_with(mark, "(unnamed") || text_starts_with(mark, "(anonymous") ||
             text_starts_with(mark, "(lambda"));
}
