#include "lang/rust/bindgen/annotations.h"

#include "base/text.h"

// Between attributes there may be line breaks, and the marks that start a comment's lines.
static const char gaps[] = " \t\r\n*/!";

static Accessors accessors_named(const char *value)
{
    if (text_equal(value, "false"))
        return ACCESSORS_NONE;
    if (text_equal(value, "unsafe"))
        return ACCESSORS_UNSAFE;
    return text_equal(value, "immutable") ? ACCESSORS_GETTER : ACCESSORS_BOTH;
}

static void apply(Arena *arena, Annotations *found, const char *name, const char *value)
{
    const struct {
        const char *name;
        bool *flag;
    } switches[] = {
        {"hide", &found->is_hidden},       {"opaque", &found->is_opaque},
        {"constant", &found->is_constant}, {"mustusetype", &found->must_use},
        {"nocopy", &found->no_copy},       {"nodebug", &found->no_debug},
        {"nodefault", &found->no_default},
    };
    for (size_t i = 0; i < COUNT(switches); i++)
        *switches[i].flag |= text_equal(name, switches[i].name);
    if (text_equal(name, "private")) {
        found->is_public = text_equal(value, "false");
        found->is_private = !found->is_public;
    } else if (text_equal(name, "accessor")) {
        found->accessors = accessors_named(value);
    } else if (text_equal(name, "replaces") && *value) {
        found->replaces = value;
    } else if (text_equal(name, "derive") && *value) {
        LIST_PUSH(arena, &found->derives, value);
    } else if (text_equal(name, "attribute") && *value) {
        LIST_PUSH(arena, &found->attributes, value);
    }
}

// Reads what follows an attribute's name, which is nothing or `="value"`, and moves past it.
static const char *read_value(Arena *arena, const char **at)
{
    const char *equals = *at + strspn(*at, " \t");
    if (*equals != '=')
        return "";
    const char *quote = equals + 1 + strspn(equals + 1, " \t");
    const char *end = is_one_of(*quote, "\"'") ? strchr(quote + 1, *quote) : NULL;
    if (!end)
        return "";
    *at = end + 1;
    return arena_strndup(arena, quote + 1, (size_t)(end - quote - 1));
}

Annotations annotations_in(Arena *arena, Notes notes)
{
    Annotations found = {0};
    for (const char *at = notes.comment; at && (at = strstr(at, ANNOTATION_MARKER));) {
        at += strlen("<div ");
        while (is_letter(*at)) {
            const char *start = at;
            while (is_word_char(*at))
                at++;
            const char *name = arena_strndup(arena, start, (size_t)(at - start));
            apply(arena, &found, name, read_value(arena, &at));
            at += strspn(at, gaps);
        }
    }
    return found;
}

Annotations annotations_of(Arena *arena, const Decl *decl)
{
    bool has_own = decl->notes.comment || !decl->named_by;
    return annotations_in(arena, has_own ? decl->notes : decl->named_by->notes);
}
