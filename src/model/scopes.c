// The names of C++ declarations, with and without their scopes.
#include "model/model.h"

#include "base/text.h"

const char *cpp_flatten(Arena *arena, const char *spelling)
{
    Buf name = buf_new(arena);
    for (const char *at = spelling; *at; at++) {
        bool is_kept = is_word_char(*at) || (unsigned char)*at >= 0x80;
        if (is_kept && name.length && is_one_of(at[-1], ":<>, *&()[]-"))
            buf_putc(&name, '_');
        if (is_kept)
            buf_putc(&name, *at);
        else if (*at == '*')
            buf_puts(&name, "_ptr");
    }
    return buf_text(&name);
}

const char *scopes_prefix(Arena *arena, Scopes scopes)
{
    const char *prefix = "";
    FOR_EACH (scope, scopes)
        if (scope.name && scope.kind != SCOPE_INLINE_NAMESPACE)
            prefix = CONCAT(arena, prefix, scope.name, "::");
    return prefix;
}

const char *decl_qualified_name(Arena *arena, const Decl *decl)
{
    const char *own = decl->own_name ? decl->own_name : decl->name;
    return own && decl->scopes.count ? CONCAT(arena, scopes_prefix(arena, decl->scopes), own) : own;
}

const char *decl_namespaces(Arena *arena, const Decl *decl, const char *ending, bool with_inline)
{
    const char *text = "";
    FOR_EACH (scope, decl->scopes)
        if (scope.name && (scope.kind == SCOPE_NAMESPACE ||
                           (scope.kind == SCOPE_INLINE_NAMESPACE && with_inline)))
            text = CONCAT(arena, text, scope.name, ending);
    return text;
}

const char *decl_strip_namespaces(Arena *arena, const Decl *decl, const char *flat)
{
    const char *prefix = decl_namespaces(arena, decl, "_", false);
    return text_starts_with(flat, prefix) ? flat + strlen(prefix) : flat;
}

const char *decl_last_word(Arena *arena, const Decl *decl)
{
    if (!decl->scopes.count)
        return decl->name;
    // The extra letter makes the prefix end in its underscore.
    const char *prefix = cpp_flatten(arena, CONCAT(arena, scopes_prefix(arena, decl->scopes), "x"));
    size_t length = strlen(prefix) - 1;
    return strncmp(decl->name, prefix, length) == 0 ? decl->name + length : decl->name;
}
