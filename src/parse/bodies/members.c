// Finds the record that a macro's parameter is or points to, from the members that it takes. Clang
// keeps no tree for `p->next` while `p` is an integer, so they are read from the expansion's text.
#include "parse/bodies/macro_probes.h"

#include "base/tokens.h"
#include "parse/sources.h"

typedef struct {
    Strings names;
    bool is_pointer;
} WantedMembers;

// Looks for `p->name`, `(*p).name` and `p.name`, with any parentheses around `p`.
static WantedMembers members_taken(Arena *arena, const char *expansion, size_t position)
{
    const char *own = arena_printf(arena, PARAMETER_PREFIX "%zu", position);
    WantedMembers wanted = {0};
    bool is_dereferenced = false;
    unsigned opened = 0;
    Token previous = {0};
    for (Token token; (token = token_next(&expansion)).kind != TOKEN_END; previous = token) {
        const char *at = expansion;
        for (unsigned i = 0; i < opened && token_is(token_peek(at), ")"); i++)
            token_next(&at);
        at += strspn(at, " ");
        bool has_arrow = text_starts_with(at, "->");
        if (slice_equal(token.text, own) && (has_arrow || *at == '.')) {
            Slice name = token_peek(at + 1 + has_arrow).text;
            strings_add_once(arena, &wanted.names, arena_strndup(arena, name.start, name.length));
            wanted.is_pointer |= has_arrow || is_dereferenced;
        }
        // The parenthesis after a name is that of a call.
        bool opens = token_is(token, "(") &&
                     (previous.kind != TOKEN_NAME || slice_equal(previous.text, "sizeof"));
        bool dereferences = token_is(token, "*") && opened;
        is_dereferenced = dereferences || (is_dereferenced && opens);
        opened = opens || dereferences ? opened + opens : 0;
    }
    return wanted;
}

typedef struct {
    Arena *arena;
    Map *owners; // from a member's name to the records that have one
    CXCursor record;
} MemberVisit;

static enum CXChildVisitResult note_member(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    MemberVisit *visit = data;
    if (cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl) {
        MemberVisit inner = {visit->arena, visit->owners, cursor};
        clang.visitChildren(cursor, note_member,
                            clang.Cursor_isAnonymousRecordDecl(cursor) ? visit : &inner);
    }
    const char *name = cursor.kind == CXCursor_FieldDecl ? cursor_name(visit->arena, cursor) : NULL;
    if (!name)
        return CXChildVisit_Continue;
    Cursors *owners = map_get(visit->owners, name);
    if (!owners)
        map_put(visit->arena, visit->owners, name, owners = ARENA_NEW(visit->arena, Cursors));
    LIST_PUSH(visit->arena, owners, visit->record);
    return CXChildVisit_Continue;
}

static bool has_member(const MacroProbes *probes, CXCursor record, const char *name)
{
    const Cursors *owners = map_get(&probes->member_owners, name);
    for (size_t i = 0; owners && i < owners->count; i++)
        if (owners->items[i].data[0] == record.data[0])
            return true;
    return false;
}

// A null cursor unless exactly one record has all of them, or exactly one in the macro's own file.
static CXCursor only_owner(MacroProbes *probes, Strings names, const char *file)
{
    if (!probes->member_owners.count)
        FOR_EACH (record, probes->records)
            clang.visitChildren(record, note_member,
                                &(MemberVisit){probes->arena, &probes->member_owners, record});
    const Cursors *candidates = map_get(&probes->member_owners, names.items[0]);
    Cursors found = {0}, near = {0};
    for (size_t i = 0; candidates && i < candidates->count; i++) {
        bool has_all = true;
        FOR_EACH (name, names)
            has_all &= has_member(probes, candidates->items[i], name);
        if (has_all)
            LIST_PUSH(probes->arena, &found, candidates->items[i]);
    }
    FOR_EACH (record, found)
        if (unit_locate(probes->unit, clang.getCursorLocation(record), NULL).file == file)
            LIST_PUSH(probes->arena, &near, record);
    found = near.count ? near : found;
    return found.count == 1 ? found.items[0] : clang.getNullCursor();
}

bool infer_from_members(MacroProbes *probes, MacroProbe *probe, const char *expansion)
{
    bool has_typed = false;
    FOR_EACH (param, probe->params) {
        WantedMembers wanted = members_taken(probes->arena, expansion, param_index);
        if (!wanted.names.count || (param.typed_by && !is_void_pointer(param.type)))
            continue;
        CXCursor record = only_owner(probes, wanted.names, probe->macro->loc.file);
        if (clang.Cursor_isNull(record))
            return false;
        probe->params.items[param_index] = (MacroParam){param.name, clang.getCursorType(record),
                                                        TYPED_BY_MEMBER, wanted.is_pointer};
        has_typed = true;
    }
    return has_typed;
}
