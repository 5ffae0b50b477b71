// Spells a class or an enum whose name is hidden by a function or a variable, as `stat` is.
//
// C++ needs `struct stat` for it. The shim writes `sdkbind::type<struct stat>`, because that can
// stand wherever a plain name can.
#include "parse/api/reader.h"

#include "base/tokens.h"

typedef struct {
    Arena *arena;
    const void *scope;
    Map *values;   // by scope and name
    Cursors *tags; // each has its key at the same position in `keys`
    Strings *keys;
} Walk;

static bool is_value(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FieldDecl;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Walk walk = *(Walk *)data;
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl)
        return CXChildVisit_Recurse;
    bool is_tag = cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
    const char *name = is_tag || is_value(cursor) ? cursor_name(walk.arena, cursor) : NULL;
    const char *key = name ? arena_printf(walk.arena, "%p %s", walk.scope, name) : NULL;
    if (key && is_tag) {
        LIST_PUSH(walk.arena, walk.tags, cursor);
        LIST_PUSH(walk.arena, walk.keys, key);
    } else if (key) {
        map_put(walk.arena, walk.values, key, key);
    }
    if (cursor_is_record(cursor) || (cursor.kind == CXCursor_Namespace && !is_in_std(cursor))) {
        walk.scope = cursor_key(cursor);
        clang.visitChildren(cursor, visit, &walk);
    }
    return CXChildVisit_Continue;
}

static const char *keyword_of(CXCursor tag)
{
    if (tag.kind == CXCursor_EnumDecl)
        return "enum";
    if (tag.kind == CXCursor_UnionDecl)
        return "union";
    return tag.kind == CXCursor_ClassDecl ? "class" : "struct";
}

void find_hidden_tags(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    Map values = {0};
    Cursors tags = {0};
    Strings keys = {0};
    clang.visitChildren(clang.getTranslationUnitCursor(session->unit.handle), visit,
                        &(Walk){arena, NULL, &values, &tags, &keys});
    FOR_EACH (tag, tags)
        if (map_get(&values, keys.items[tag_index]))
            map_put(arena, &session->hidden_tags, type_spelling(arena, clang.getCursorType(tag)),
                    keyword_of(tag));
}

const char *shim_spelling(ApiReader *reader, CXType type)
{
    const char *text = type_spelling(reader->arena, type);
    Buf out = buf_new(reader->arena);
    while (*text) {
        size_t length = 0;
        while (is_name_char(text[length]) || text[length] == ':')
            length++;
        const char *word = arena_strndup(reader->arena, text, length ? length : 1);
        const char *keyword = map_get(&reader->session->hidden_tags, word);
        if (keyword)
            BUF_CAT(&out, "sdkbind::type<", keyword, " ", word, ">");
        else
            buf_puts(&out, word);
        text += strlen(word);
    }
    return buf_text(&out);
}
