#include "parse/renames.h"

#include "base/tokens.h"
#include "parse/macro_screen.h"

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

// Stands for a name that is known, but is not that of one function, variable or enumerator.
static const CXCursor NOT_A_TARGET;

// What the compiler itself may know as a type or a value, besides names with two underscores.
static const char keywords[] =
    "void char short int long float double signed unsigned const volatile bool true false nullptr "
    "_Bool _Complex _Float16 _int8 _int16 _int32 _int64 size_t";

static void index_ordinary_name(Reader *reader, const Entry *entry)
{
    const char *name = entry->decl.name;
    // Clang has an attribute that overloads a function even in C.
    bool is_target = entry->decl.kind != DECL_TYPEDEF && !(clang.Cursor_hasAttrs(entry->last) &&
                                                           map_get(&reader->ordinary_names, name));
    map_put(reader->arena, &reader->ordinary_names, name, is_target ? &entry->last : &NOT_A_TARGET);
}

static void index_ordinary_names(Reader *reader)
{
    Arena *arena = reader->arena;
    Strings words = strings_split(arena, keywords, " ");
    FOR_EACH (word, words)
        map_put(arena, &reader->ordinary_names, word, &NOT_A_TARGET);
    FOR_EACH (entry, reader->entries) {
        if (!decl_is_tag(&entry->decl))
            index_ordinary_name(reader, entry);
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
    return (Rename){.target = found == &NOT_A_TARGET ? NULL : found,
                    .is_undeclared =
                        !found && text_is_identifier(name) && !text_starts_with(name, "__")};
}
