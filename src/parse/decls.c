// Reads the entries that are wanted, and records and typedefs among them.
#include "parse/reader.h"

#include "base/path.h"
#include "base/text.h"
#include "parse/cpp.h"
#include "parse/macro_screen.h"

// The cursor's comment if that holds the request's marker, and otherwise "".
static const char *marked_comment(Reader *reader, CXCursor cursor)
{
    if (!reader->unit->session->macros.has_marker)
        return "";
    const char *comment = clang_text(reader->arena, clang.Cursor_getRawCommentText(cursor));
    return strstr(comment, reader->request->marker) ? comment : "";
}

Notes read_notes(Reader *reader, CXCursor cursor)
{
    const char *comment = reader->request->wants_comments
                              ? clang_text(reader->arena, clang.Cursor_getRawCommentText(cursor))
                              : marked_comment(reader, cursor);
    return (Notes){*comment ? comment : NULL, cursor_deprecation(reader->arena, cursor)};
}

bool record_has_other_byte_order(Reader *reader, CXCursor record)
{
    bool is_big_endian = reader->unit->target.is_big_endian;
    FOR_EACH (scope, reader->unit->session->macros.byte_orders) {
        unsigned offset;
        Location loc = unit_locate(reader->unit, clang.getCursorLocation(record), &offset);
        if (scope.is_big_endian != is_big_endian && (!scope.file || scope.file == loc.file) &&
            offset >= scope.start && offset < scope.end)
            return true;
    }
    const char *other = is_big_endian ? "little-endian" : "big-endian";
    Cursors children = cursor_attributes(reader->arena, record);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_AnnotateAttr &&
            text_equal(clang_text(reader->arena, clang.getCursorSpelling(child)), other))
            return true;
    return false;
}

// A record with no tag is bound under its typedef's name, so it must have that typedef's alignment.
static bool has_disputed_name(Reader *reader, const Entry *entry)
{
    const Entry *name = (const Entry *)entry->decl.named_by;
    return name && typedef_is_disputed(reader, name->last);
}

static void read_record(Reader *reader, Entry *entry)
{
    CXType type = clang.getCursorType(entry->last);
    long long size = clang.Type_getSizeOf(type);
    CXCursor definition = clang.getCursorDefinition(entry->last);
    bool is_cpp = reader->unit->is_cpp;
    if (entry->first.kind == CXCursor_ObjCInterfaceDecl ||
        entry->first.kind == CXCursor_ObjCProtocolDecl) {
        entry->decl.problem = PROBLEM(OBJECTIVE_C);
        return;
    }
    if (is_cpp && !clang.Cursor_isNull(definition) &&
        (size >= 0 || entry->decl.generic.is_dependent)) {
        entry->last = definition;
        cpp_read_class(reader, entry, definition);
    }
    if (is_cpp && !cpp_can_be_spelled(type))
        entry->decl.problem = PROBLEM(TOO_MANY_ARGUMENTS);
    // Even an instance that has no size has arguments.
    if (is_cpp)
        LIST_PUSH(reader->arena, &reader->unread_fields, entry);
    // A macro can define a tag that the headers leave incomplete, but only where it is used.
    if (size < 0 || clang.Cursor_isNull(definition) || unit_is_in_probe(reader->unit, definition))
        return;
    if (record_has_other_byte_order(reader, definition))
        entry->decl.problem = PROBLEM(BYTE_ORDER);
    else if (layout_is_disputed(reader, type) || has_disputed_name(reader, entry))
        entry->decl.problem = PROBLEM(DISPUTED_LAYOUT);
    entry->last = definition;
    entry->decl.record.is_complete = true;
    entry->decl.record.is_transparent =
        entry->decl.record.is_union &&
        record_has_attribute(reader, definition, "transparent_union");
    entry->decl.record.size = (uint64_t)size;
    entry->decl.record.align = (uint64_t)clang.Type_getAlignOf(type);
    if (!entry->decl.problem.kind && !is_cpp)
        LIST_PUSH(reader->arena, &reader->unread_fields, entry);
}

static void set_typedef_type(Reader *reader, Entry *entry, CXType type)
{
    Decl *decl = &entry->decl;
    decl->type = read_type(reader, type, entry->last);
    // Besides its own attribute, typeof can bring one that the model's type does not show.
    bool may_differ = clang.Cursor_hasAttrs(entry->last) || type.kind == CXType_Unexposed;
    long long align = decl->type->align && may_differ
                          ? clang.Type_getAlignOf(clang.getCursorType(entry->last))
                          : 0;
    decl->alias.align = align > 0 ? (uint64_t)align : decl->type->align;
}

static void read_typedef(Reader *reader, Entry *entry)
{
    if (entry->last.kind == CXCursor_TypeAliasTemplateDecl)
        entry->last = cursor_last_child(entry->last, NULL);
    CXType written = clang.getTypedefDeclUnderlyingType(entry->last);
    if (typedef_is_disputed(reader, entry->last))
        entry->decl.problem = PROBLEM(DISPUTED_LAYOUT);
    // What lies between uint32_t and its integer is the C library's own business.
    CXType canonical = clang.getCanonicalType(written);
    if (canonical.kind >= CXType_Char_U && canonical.kind <= CXType_LongLong &&
        text_ends_with(entry->decl.name, "_t")) {
        set_typedef_type(reader, entry, canonical);
        if (typedef_standard_integer(&entry->decl, &reader->unit->target) != STANDARD_NONE &&
            (uint64_t)clang.Type_getAlignOf(written) == entry->decl.alias.align)
            return;
    }
    set_typedef_type(reader, entry, written);
}

static void read_any_function(Reader *reader, Entry *entry)
{
    static const Type nothing = {.kind = TYPE_VOID};
    static const Signature unknown = {.result = &nothing};
    static const Type template = {.kind = TYPE_FUNCTION, .function = &unknown};
    Decl *decl = &entry->decl;
    if (entry->first.kind == CXCursor_FunctionTemplate) {
        decl->type = &template;
        decl->problem = PROBLEM(CPP_TEMPLATE);
        return;
    }
    read_function(reader, entry);
    if (!decl->notes.comment && reader->request->wants_comments)
        decl->notes.comment = unit_comment_of_renamed(reader->unit, entry->first);
    if (reader->unit->is_cpp)
        cpp_read_function(reader, entry);
}

static bool is_in_named_header(Reader *reader, const Decl *decl)
{
    FOR_EACH (header, reader->request->headers)
        if (decl->loc.file && text_equal(path_absolute(reader->arena, header),
                                         path_absolute(reader->arena, decl->loc.file)))
            return true;
    return false;
}

static void read_initial_value(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    CXCursor definition = clang.getCursorDefinition(entry->last);
    CXCursor initializer = clang.Cursor_getVarDeclInitializer(definition);
    if (clang.Cursor_isNull(initializer) || decl->variable.is_thread_local ||
        (decl_symbol(decl) && !is_in_named_header(reader, decl)))
        return;
    const Type *type = type_resolve(decl->type);
    bool is_number = type->kind == TYPE_FLOAT || type_integer(type);
    if (is_number || strip_implicit(initializer).kind == CXCursor_StringLiteral)
        decl->variable.initial_value = read_value(reader, initializer, type, definition);
}

static void read_any_variable(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    read_variable(reader, entry);
    if (decl->kind == DECL_VARIABLE)
        read_initial_value(reader, entry);
    if (decl->protection != PROTECTION_PUBLIC && !decl->problem.kind)
        decl->problem = PROBLEM(CPP_PRIVATE);
    const Value *value = decl->kind == DECL_CONSTANT ? decl->constant.value : NULL;
    if (!value || (value->kind != VALUE_STRING && value->kind != VALUE_LIST))
        return;
    const char *text = unit_text_of(reader->unit, clang.getCursorDefinition(entry->last));
    if (text_depends_on_place(&reader->unit->session->macros, text)) {
        decl->problem = PROBLEM(DEPENDS_ON_BUILD);
        decl->constant.value = NULL;
    }
}

static void locate(Reader *reader, Entry *entry)
{
    CXCursor cursor = decl_is_tag(&entry->decl) ? entry->last : entry->first;
    if (entry->decl.loc.file)
        return;
    Location loc = unit_locate(reader->unit, clang.getCursorLocation(cursor), NULL);
    // A tag that a macro declares is met in the probe file, whose name differs on every run.
    if (loc.file != unit_file_name(reader->unit, reader->unit->probe_file))
        entry->decl.loc = loc;
}

const Decl *read_entry(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    if (entry->is_read)
        return decl;
    entry->is_read = true;
    locate(reader, entry);
    decl->notes = read_notes(reader, entry->last);
    Entry *outer = reader->pattern;
    reader->pattern = decl->generic.is_dependent ? entry : NULL;
    if (reader->pattern) {
        decl->problem = PROBLEM(CPP_TEMPLATE);
        cpp_read_parameters(reader, entry);
    }
    switch (decl->kind) {
    case DECL_RECORD:
        read_record(reader, entry);
        break;
    case DECL_ENUM:
        read_enum(reader, entry);
        break;
    case DECL_TYPEDEF:
        read_typedef(reader, entry);
        break;
    case DECL_FUNCTION:
        read_any_function(reader, entry);
        break;
    case DECL_VARIABLE:
        read_any_variable(reader, entry);
        break;
    case DECL_CONSTANT: // a variable becomes one only as it is read
    case DECL_MACRO:    // macros have no entries
        break;
    }
    reader->pattern = outer;
    return decl;
}

bool reader_wants(Reader *reader, const Decl *decl)
{
    const Filter *filter = reader->request->filter;
    if (!filter)
        return true;
    // Asked so that a pattern which matches only what is left unread still counts as used.
    filter_blocking(reader->arena, filter, decl);
    filter_match_type(reader->arena, &filter->opaque_types, decl);
    return filter_list_is_empty(&filter->allow) || filter_allowing(reader->arena, filter, decl);
}

static bool wants_unnamed_enum(Reader *reader, const Entry *entry)
{
    Decl sketch = entry->decl;
    sketch.enumeration.enumerators.count = sketch.enumeration.enumerators.capacity = 0;
    Cursors children = cursor_children(reader->arena, entry->last);
    FOR_EACH (child, children) {
        if (child.kind != CXCursor_EnumConstantDecl)
            continue;
        Enumerator *enumerator = ARENA_NEW(reader->arena, Enumerator);
        enumerator->name = enumerator_name(reader, child);
        enumerator->own_name = cursor_name(reader->arena, child);
        LIST_PUSH(reader->arena, &sketch.enumeration.enumerators, enumerator);
    }
    return reader_wants(reader, &sketch);
}

// <immintrin.h> has thousands of functions. They are the compiler's, not the library's.
static bool is_intrinsic(Reader *reader, Entry *entry)
{
    const char *resources = reader->unit->session->libclang->resource_directory;
    if (entry->decl.kind != DECL_FUNCTION || !resources ||
        !clang.Cursor_isFunctionInlined(entry->first))
        return false;
    locate(reader, entry);
    return entry->decl.loc.file && text_starts_with(entry->decl.loc.file, resources);
}

void read_wanted(Reader *reader)
{
    const Filter *filter = reader->request->filter;
    bool takes_intrinsics = !filter || !filter_list_is_empty(&filter->allow);
    bool asks_for_files =
        filter && (filter->allow.files.all.count || filter->block.files.all.count);
    FOR_EACH (entry, reader->entries) {
        if (entry->is_read || entry->decl.is_implied)
            continue;
        if (asks_for_files)
            locate(reader, entry);
        if (!takes_intrinsics && is_intrinsic(reader, entry))
            continue;
        bool is_unnamed_enum = entry->decl.kind == DECL_ENUM && !decl_c_name(&entry->decl);
        bool is_wanted = is_unnamed_enum ? wants_unnamed_enum(reader, entry)
                                         : reader_wants(reader, &entry->decl);
        if (is_wanted || *marked_comment(reader, entry->last))
            read_entry(reader, entry);
    }
}

void read_relatives(Reader *reader)
{
    for (bool has_read = true; has_read;) {
        read_pending_fields(reader);
        has_read = false;
        FOR_EACH (entry, reader->entries) {
            const Decl *relatives[] = {entry->decl.named_by, entry->decl.parent, entry->decl.owner};
            for (size_t i = 0; entry->is_read && i < COUNT(relatives); i++) {
                Entry *relative = (Entry *)relatives[i];
                if (relative && !relative->is_read) {
                    read_entry(reader, relative);
                    has_read = true;
                }
            }
        }
    }
}
