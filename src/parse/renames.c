#include "parse/renames.h"

#include "parse/macro_screen.h"
#include "parse/tokens.h"

const char rename_definitions[] = "#define __sdkbind_quote(...) #__VA_ARGS__\n"
                                  "#define __sdkbind_name(...) __sdkbind_quote(__VA_ARGS__)\n";

bool rename_is_likely(const Macro *macro)
{
    if (macro->needs_ordinary_probe || !(macro->summary.traits & TRAIT_PASTE) ||
        !macro_may_be_alias(macro))
        return false;
    const char *at = macro->definitions->body;
    for (Token token; (token = token_next(&at)).kind != TOKEN_END;)
        if (slice_equal(token.text, macro->name))
            return true;
    return false;
}

Probe *rename_add_probe(Arena *arena, Probes *literals, Macro *macro)
{
    Probe *probe =
        probes_add(arena, literals, CONCAT(arena, "__sdkbind_name(", macro->name, ")"), macro);
    probe->asks_for_name = true;
    return probe;
}

static void index_ordinary_names(Reader *reader)
{
    Arena *arena = reader->arena;
    FOR_EACH (entry, reader->entries) {
        if (!decl_is_tag(&entry->decl))
            map_put(arena, &reader->ordinary_names, entry->decl.name, &entry->last);
        Cursors children =
            entry->decl.kind == DECL_ENUM ? cursor_children(arena, entry->last) : (Cursors){0};
        FOR_EACH (child, children)
            if (child.kind == CXCursor_EnumConstantDecl)
                map_put(arena, &reader->ordinary_names, cursor_name(arena, child),
                        &children.items[child_index]);
    }
}

const char *rename_new_name(Arena *arena, CXCursor answer)
{
    const char *quoted = cursor_name(arena, answer);
    return arena_strndup(arena, quoted + 1, strlen(quoted) - 2);
}

Rename rename_look_up(Reader *reader, const char *name)
{
    if (!reader->ordinary_names.count)
        index_ordinary_names(reader);
    const CXCursor *found = map_get(&reader->ordinary_names, name);
    // The compiler's own names, such as __int128, are declared nowhere.
    return (Rename){.target = found && found->kind != CXCursor_TypedefDecl ? found : NULL,
                    .is_undeclared =
                        !found && text_is_identifier(name) && !text_starts_with(name, "__")};
}
