// Finds the public bases of a class.
//
// An instance of a template shows only the template's. Most of those have a name that the
// instance's probe can look up. In `rank<N> : rank<N - 1>` that name means the class itself, so the
// probe repeats each base as clang prints it for the instance: `rank<3 - 1>`.
#include "parse/api/reader.h"

static const char *template_name(Arena *arena, CXCursor specifier)
{
    CXCursor template = clang.getTypeDeclaration(clang.getCursorType(specifier));
    return template.kind == CXCursor_ClassTemplate ? cursor_name(arena, template) : NULL;
}

static bool is_public_base(CXCursor member)
{
    return member.kind == CXCursor_CXXBaseSpecifier && cpp_protection(member) == PROTECTION_PUBLIC;
}

static CXType substituted(ClassEntry *entry, CXCursor specifier)
{
    return clang.getCanonicalType(cpp_substitute(entry->cursor, cursor_canonical_type(specifier)));
}

// Whether a base is known only by its printed name.
static bool needs_printing(ApiReader *reader, ClassEntry *entry)
{
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared) {
        if (!is_public_base(member) || substituted(entry, member).kind == CXType_Record)
            continue;
        const char *name = template_name(reader->arena, member);
        if (!name || text_equal(name, cursor_name(reader->arena, entry->cursor)))
            return true;
    }
    return false;
}

typedef struct {
    const char *spelling;
    bool is_virtual;
} PrintedBase;

typedef LIST(PrintedBase) PrintedBases;

static bool skip_word(const char **text, const char *word)
{
    bool is_there = text_starts_with(*text, word);
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

// The end of a base's name, in a list of them.
static const char *end_of_base(const char *start)
{
    const char *at = start;
    for (int angles = 0, brackets = 0; *at; at++) {
        if (is_quoted_character(start, at))
            continue;
        if (!angles && !brackets && is_one_of(*at, ",{"))
            break;
        brackets += is_one_of(*at, "([{") - is_one_of(*at, ")]}");
        if (!brackets)
            angles += (*at == '<') - (*at == '>');
    }
    return at;
}

static PrintedBases printed_bases(ApiReader *reader, ClassEntry *entry)
{
    PrintedBases bases = {0};
    const char *at = strstr(cursor_printed(reader->arena, entry->cursor), " : ");
    for (at = at ? at + 1 : ""; is_one_of(*at, ":,") && at[1];) {
        at += strlen(", ");
        bool is_virtual = skip_word(&at, "virtual ");
        bool is_public = skip_word(&at, "public ") ||
                         (!skip_word(&at, "protected ") && !skip_word(&at, "private ") &&
                          entry->cursor.kind == CXCursor_StructDecl);
        const char *start = at;
        at = end_of_base(start);
        PrintedBase base = {arena_strndup(reader->arena, start, (size_t)(at - start)), is_virtual};
        if (is_public)
            LIST_PUSH(reader->arena, &bases, base);
    }
    return bases;
}

static const char *printed_alias(Arena *arena, size_t position)
{
    return arena_printf(arena, PROBE_BASE "_%zu", position);
}

bool add_base_probes(ApiReader *reader, ClassEntry *entry, Strings *lines)
{
    Arena *arena = reader->arena;
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared) {
        const char *name = is_public_base(member) ? template_name(arena, member) : NULL;
        if (name)
            strings_add_once(
                arena, lines,
                CONCAT(arena, "using " PROBE_BASE "_", name, " = " PROBE_BASE "::", name, ";\n"));
    }
    PrintedBases bases =
        needs_printing(reader, entry) ? printed_bases(reader, entry) : (PrintedBases){0};
    FOR_EACH (base, bases)
        LIST_PUSH(
            arena, lines,
            CONCAT(arena, "using ", printed_alias(arena, base_index), " = ", base.spelling, ";\n"));
    return bases.count;
}

// Invalid if the probe does not have it.
static CXType probed_type(ApiReader *reader, ClassEntry *entry, const char *alias)
{
    Cursors children = probe_children(reader, entry);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_TypeAliasDecl &&
            text_equal(cursor_name(reader->arena, child), alias))
            return cursor_canonical_type(child);
    return (CXType){.kind = CXType_Invalid};
}

static bool is_base(ClassEntry *entry, CXType type)
{
    return type.kind == CXType_Record && !clang.equalTypes(type, entry->type);
}

static void add_base(ApiReader *reader, ClassEntry *entry, CXType type, bool is_virtual)
{
    if (is_in_std(clang.getTypeDeclaration(type)))
        return;
    ClassEntry *base = class_of(reader, type);
    LIST_PUSH(reader->arena, &entry->bases, base);
    if (is_virtual)
        LIST_PUSH(reader->arena, &entry->virtual_bases, base);
}

// Adds none unless the probe has them all.
static bool add_printed_bases(ApiReader *reader, ClassEntry *entry)
{
    PrintedBases bases = printed_bases(reader, entry);
    CXType *types = ARENA_ARRAY(reader->arena, CXType, bases.count);
    for (size_t i = 0; i < bases.count; i++) {
        types[i] = probed_type(reader, entry, printed_alias(reader->arena, i));
        if (!is_base(entry, types[i]))
            return false;
    }
    FOR_EACH (base, bases)
        add_base(reader, entry, types[base_index], base.is_virtual);
    return true;
}

static void add_declared_base(ApiReader *reader, ClassEntry *entry, CXCursor specifier)
{
    Arena *arena = reader->arena;
    CXType type = substituted(entry, specifier);
    const char *name = template_name(arena, specifier);
    if (type.kind != CXType_Record && name)
        type = probed_type(reader, entry, CONCAT(arena, PROBE_BASE "_", name));
    if (is_base(entry, type)) {
        add_base(reader, entry, type, clang.isVirtualBase(specifier));
    } else if (entry->is_open) {
        ApiMember *member = member_new(reader, entry->cursor, entry->class.scope, "base class");
        member->declaration =
            CONCAT(arena, "the base ", written_spelling(arena, clang.getCursorType(specifier)),
                   " of ", entry->class.cpp);
        member->is_in_instance = true;
        member->problem = PROBLEM(SHIM_UNLISTED);
    }
}

void read_bases(ApiReader *reader, ClassEntry *entry)
{
    if (entry->has_read_bases)
        return;
    entry->has_read_bases = true;
    Members members = members_of(reader, entry);
    bool is_printed =
        entry->is_open && needs_printing(reader, entry) && add_printed_bases(reader, entry);
    FOR_EACH (member, members) {
        if (member.cursor.kind != CXCursor_CXXBaseSpecifier)
            continue;
        entry->has_bases = true;
        entry->has_virtual_base |= clang.isVirtualBase(member.cursor) != 0;
        if (!is_printed && is_public_base(member.cursor))
            add_declared_base(reader, entry, member.cursor);
    }
}

Lineage lineage_of(ApiReader *reader, ClassEntry *entry)
{
    if (entry->lineage.count)
        return entry->lineage;
    Map listed = {0};
    LIST_PUSH(reader->arena, &entry->lineage, entry);
    FOR_EACH (each, entry->lineage) {
        read_bases(reader, each);
        FOR_EACH (base, each->bases) {
            if (!map_get_address(&listed, base))
                LIST_PUSH(reader->arena, &entry->lineage, base);
            map_put_address(reader->arena, &listed, base, base);
        }
    }
    return entry->lineage;
}

// Subobjects

static size_t count_unshared(const ClassEntry *derived, const ClassEntry *wanted)
{
    size_t count = derived == wanted;
    FOR_EACH (base, derived->bases) {
        bool is_virtual = false;
        FOR_EACH (each, derived->virtual_bases)
            is_virtual |= each == base;
        count += is_virtual ? 0 : count_unshared(base, wanted);
    }
    return count;
}

size_t count_subobjects(ApiReader *reader, ClassEntry *derived, const ClassEntry *wanted)
{
    size_t count = count_unshared(derived, wanted);
    Lineage lineage = lineage_of(reader, derived);
    Map counted = {0};
    FOR_EACH (each, lineage) {
        FOR_EACH (base, each->virtual_bases) {
            count += map_get_address(&counted, base) ? 0 : count_unshared(base, wanted);
            map_put_address(reader->arena, &counted, base, base);
        }
    }
    return count;
}
