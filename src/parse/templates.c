// Reads templates, and what ties an instance to its template.
//
// libclang has no kinds for the types inside a template. It spells a parameter by its place, so in
// `template <class A> struct x { template <class B, class C> struct y; }`, C is
// "type-parameter-1-1". What is neither a parameter nor an instance is kept as a foreign type with
// no size, such as `typename T::value_type`.
#include "parse/cpp.h"

#include "base/text.h"

#include <stdlib.h>

#define PARAMETER "type-parameter-"

static bool is_template(CXCursor cursor)
{
    return cursor.kind == CXCursor_ClassTemplate || cursor.kind == CXCursor_TypeAliasTemplateDecl ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool cpp_is_instance(CXCursor cursor)
{
    return cursor_is_record(cursor) &&
           clang.Type_getNumTemplateArguments(cursor_canonical_type(cursor)) >= 0;
}

bool cpp_is_in_template(CXCursor cursor)
{
    do
        cursor = clang.getCursorSemanticParent(cursor);
    while (cursor_is_record(cursor));
    return is_template(cursor);
}

static bool is_in_instance(CXCursor cursor)
{
    do
        cursor = clang.getCursorSemanticParent(cursor);
    while (cursor_is_record(cursor) && !cpp_is_instance(cursor));
    return cursor_is_record(cursor);
}

bool cpp_is_instances_typedef(CXType type)
{
    return type.kind == CXType_Typedef && is_in_instance(clang.getTypeDeclaration(type));
}

// A template inside an instance was itself made from another.
CXCursor cpp_pattern_of(CXCursor instance)
{
    CXCursor pattern = clang.getSpecializedCursorTemplate(instance);
    while (pattern.kind == CXCursor_ClassTemplate &&
           clang.Cursor_isNull(clang.getCursorDefinition(pattern)) &&
           !clang.Cursor_isNull(clang.getSpecializedCursorTemplate(pattern)))
        pattern = clang.getSpecializedCursorTemplate(pattern);
    return pattern;
}

static enum CXVisitorResult stop_at_field(CXCursor field, CXClientData is_found)
{
    (void)field;
    *(bool *)is_found = true;
    return CXVisit_Break;
}

// Whether the header writes out this instance's own members, as in `template <> struct box<int>`.
static bool is_explicit(Reader *reader, CXCursor definition)
{
    CXCursor pattern = clang.getCursorDefinition(cpp_pattern_of(definition));
    if (clang.Cursor_isNull(pattern))
        return true;
    if (clang.equalLocations(clang.getCursorLocation(definition), clang.getCursorLocation(pattern)))
        return false;
    Cursors children = cursor_children(reader->arena, definition);
    FOR_EACH (child, children)
        if (clang.isDeclaration(child.kind) || child.kind == CXCursor_CXXBaseSpecifier)
            return true;
    // It is an empty specialisation, or else an instantiation that is asked for by name.
    bool has_field = false;
    clang.Type_visitFields(clang.getCursorType(definition), stop_at_field, &has_field);
    const char *text = unit_text_of(reader->unit, definition);
    return !has_field && clang.Type_getSizeOf(clang.getCursorType(definition)) == 1 &&
           strchr(text, '{');
}

CXCursor cpp_members_of(Reader *reader, CXCursor definition)
{
    return cpp_is_instance(definition) && !is_explicit(reader, definition)
               ? clang.getCursorDefinition(cpp_pattern_of(definition))
               : definition;
}

// Returns false unless the type is a parameter, which may be const.
static bool read_place(CXType type, unsigned *depth, unsigned *index)
{
    CXString spelling = clang.getTypeSpelling(clang.getCanonicalType(type));
    const char *at = clang.getCString(spelling);
    at += text_starts_with(at, "const ") ? strlen("const ") : 0;
    at += text_starts_with(at, "volatile ") ? strlen("volatile ") : 0;
    char *end = NULL;
    if (text_starts_with(at, PARAMETER)) {
        *depth = (unsigned)strtoul(at + strlen(PARAMETER), &end, 10);
        *index = (unsigned)strtoul(end + 1, &end, 10);
    }
    bool is_parameter = end && !*end;
    clang.disposeString(spelling);
    return is_parameter;
}

CXType cpp_substitute(CXCursor instance, CXType written)
{
    unsigned depth, index;
    bool has_own_arguments = cpp_is_instance(instance) && !is_in_instance(instance) &&
                             cpp_pattern_of(instance).kind == CXCursor_ClassTemplate;
    if (has_own_arguments && read_place(written, &depth, &index))
        return clang.Type_getTemplateArgumentAsType(cursor_canonical_type(instance), index);
    return written;
}

void cpp_note_specialization(Reader *reader, CXCursor cursor)
{
    bool is_partial = cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
    if (!is_partial && !(cpp_is_instance(cursor) && clang.isCursorDefinition(cursor) &&
                         is_explicit(reader, cursor)))
        return;
    Entry *template = index_find(reader, clang.getSpecializedCursorTemplate(cursor));
    if (template)
        template->decl.generic.is_specialized = true;
}

void cpp_note_written_instance(Reader *reader, CXType written)
{
    CXCursor instance = clang.getTypeDeclaration(clang.getCanonicalType(written));
    Entry *entry = cpp_is_instance(instance) ? index_find(reader, instance) : NULL;
    if (entry && entry->written.kind == CXType_Invalid)
        entry->written = written;
}

// Parameters

static Entry *add_entry(Reader *reader, DeclKind kind, const char *name)
{
    Entry *entry = ARENA_NEW(reader->arena, Entry);
    entry->first = entry->last = clang.getNullCursor();
    entry->decl = (Decl){.kind = kind,
                         .name = name,
                         .is_implied = true,
                         .problem = PROBLEM(CPP_TEMPLATE),
                         .generic.is_dependent = true};
    entry->is_read = true;
    LIST_PUSH(reader->arena, &reader->entries, entry);
    return entry;
}

static const Type *unknown_type(Reader *reader, const char *spelling)
{
    Type *type = ARENA_NEW(reader->arena, Type);
    *type = (Type){.kind = TYPE_FOREIGN, .foreign = spelling};
    return type;
}

static const Decl *new_parameter(Reader *reader, CXCursor cursor, size_t position)
{
    const char *name = cursor_name(reader->arena, cursor);
    name = name ? name : arena_printf(reader->arena, "T%zu", position);
    Decl *decl = &add_entry(reader, DECL_TYPEDEF, name)->decl;
    decl->type = unknown_type(reader, name);
    decl->ordinal = (unsigned)position;
    decl->generic.is_parameter = true;
    return decl;
}

static Entry *enclosing_of(const Entry *entry)
{
    return (Entry *)(entry->decl.parent ? entry->decl.parent : entry->decl.owner);
}

void cpp_read_parameters(Reader *reader, Entry *entry)
{
    if (entry->has_parameters)
        return;
    entry->has_parameters = true;
    Generic *generic = &entry->decl.generic;
    Entry *outer = index_find(reader, clang.getCursorSemanticParent(entry->first));
    if (outer && outer->decl.generic.is_dependent) {
        cpp_read_parameters(reader, outer);
        FOR_EACH (parameter, outer->decl.generic.parameters)
            LIST_PUSH(reader->arena, &generic->parameters, parameter);
        FOR_EACH (start, outer->depth_starts)
            LIST_PUSH(reader->arena, &entry->depth_starts, start);
    }
    if (!is_template(entry->first))
        return;
    // The library's templates are not indexed, so their specialisations have not been seen.
    generic->is_specialized |= entry->decl.is_implied;
    LIST_PUSH(reader->arena, &entry->depth_starts, generic->parameters.count);
    CXCursor definition = clang.getCursorDefinition(entry->first);
    bool has_definition = definition.kind == entry->first.kind;
    Cursors children = cursor_children(reader->arena, has_definition ? definition : entry->first);
    FOR_EACH (child, children) {
        if (child.kind != CXCursor_TemplateTypeParameter &&
            child.kind != CXCursor_NonTypeTemplateParameter &&
            child.kind != CXCursor_TemplateTemplateParameter)
            continue;
        TemplateParameter *parameter = ARENA_NEW(reader->arena, TemplateParameter);
        bool is_type = child.kind == CXCursor_TemplateTypeParameter;
        parameter->is_pack = is_type && strstr(cursor_printed(reader->arena, child), "...");
        if (is_type && !parameter->is_pack)
            parameter->decl = new_parameter(reader, child, generic->parameters.count);
        LIST_PUSH(reader->arena, &generic->parameters, parameter);
    }
}

// Arguments

static void add_argument(Reader *reader, Generic *generic, const Type *type)
{
    TemplateArgument *argument = ARENA_NEW(reader->arena, TemplateArgument);
    argument->type = type;
    LIST_PUSH(reader->arena, &generic->arguments, argument);
}

// `written` may lack the arguments that have defaults, or be an alias with arguments of its own.
static void add_arguments(Reader *reader, Generic *generic, CXType written, CXType canonical)
{
    int written_count = written.kind ? clang.Type_getNumTemplateArguments(written) : 0;
    for (int i = 0; i < clang.Type_getNumTemplateArguments(canonical); i++) {
        CXType type = clang.Type_getTemplateArgumentAsType(canonical, (unsigned)i);
        CXType own =
            i < written_count ? clang.Type_getTemplateArgumentAsType(written, (unsigned)i) : type;
        if (own.kind && clang.equalTypes(clang.getCanonicalType(own), type))
            type = own;
        add_argument(reader, generic,
                     type.kind ? read_type(reader, type, clang.getNullCursor()) : NULL);
    }
}

static void add_all_arguments(Reader *reader, Generic *generic, CXCursor cursor)
{
    if (!cursor_is_record(cursor))
        return;
    add_all_arguments(reader, generic, clang.getCursorSemanticParent(cursor));
    if (cpp_is_instance(cursor))
        add_arguments(reader, generic, index_find(reader, cursor)->written,
                      cursor_canonical_type(cursor));
}

static bool is_in_partial(CXCursor cursor)
{
    while (cursor_is_record(cursor) || cursor.kind == CXCursor_ClassTemplate)
        cursor = clang.getCursorSemanticParent(cursor);
    return cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

void cpp_read_arguments(Reader *reader, Entry *entry)
{
    Generic *generic = &entry->decl.generic;
    CXCursor pattern = cpp_pattern_of(entry->last);
    if (clang.Cursor_isNull(pattern))
        return;
    bool is_complete = entry->decl.record.is_complete;
    generic->is_specialized =
        is_complete && cpp_is_instance(entry->last) && is_explicit(reader, entry->last);
    if (pattern.kind == CXCursor_ClassTemplatePartialSpecialization) {
        generic->is_specialized = true;
        pattern = clang.getSpecializedCursorTemplate(pattern);
    }
    Entry *template = is_in_partial(pattern) ? NULL : index_find(reader, pattern);
    if (!template || !template->decl.generic.is_dependent)
        return;
    generic->instance_of = read_entry(reader, template);
    add_all_arguments(reader, generic, entry->last);
}

// Types inside a template

static const Type *named_type(Reader *reader, const Decl *decl)
{
    Type *type = ARENA_NEW(reader->arena, Type);
    *type = (Type){.kind = TYPE_NAMED, .named = decl};
    type->resolved = decl->kind == DECL_TYPEDEF ? decl->type : NULL;
    return type;
}

static const Decl *parameter_at(const Entry *pattern, unsigned depth, unsigned index)
{
    const Generic *generic = &pattern->decl.generic;
    size_t position = depth < pattern->depth_starts.count
                          ? pattern->depth_starts.items[depth] + index
                          : generic->parameters.count;
    return position < generic->parameters.count ? generic->parameters.items[position]->decl : NULL;
}

static const Decl *dependent_instance(Reader *reader, Entry *template, CXType type)
{
    const Decl *pattern = read_entry(reader, template);
    const char *name = CONCAT(reader->arena, pattern->name, "_instance");
    Decl *decl = &add_entry(reader, DECL_RECORD, name)->decl;
    decl->generic.instance_of = pattern;
    // A template inside another takes that one's parameters as they are.
    const Entry *outer = enclosing_of(template);
    for (size_t i = 0; outer && i < outer->decl.generic.parameters.count; i++) {
        const Decl *parameter = outer->decl.generic.parameters.items[i]->decl;
        add_argument(reader, &decl->generic, parameter ? named_type(reader, parameter) : NULL);
    }
    add_arguments(reader, &decl->generic, type, clang.getCanonicalType(type));
    return decl;
}

// Inside a template its own name means the record in it, which libclang shows only by its place.
static const Decl *enclosing_template(const Reader *reader, CXCursor record)
{
    for (const Entry *entry = reader->pattern; entry; entry = enclosing_of(entry))
        if (entry->last.kind == CXCursor_ClassTemplate &&
            clang.equalLocations(clang.getCursorLocation(entry->last),
                                 clang.getCursorLocation(record)))
            return &entry->decl;
    return NULL;
}

const Type *cpp_dependent_type(Reader *reader, CXType type)
{
    CXType canonical = clang.getCanonicalType(type);
    bool is_opaque = canonical.kind == CXType_Unexposed || canonical.kind == CXType_Dependent ||
                     canonical.kind == CXType_Auto;
    if (type.kind == CXType_DependentSizedArray)
        is_opaque = true;
    if (!is_opaque || type.kind == CXType_Typedef || type.kind == CXType_Elaborated)
        return NULL;
    const char *spelling = clang_text(reader->arena, clang.getTypeSpelling(type));
    unsigned depth, index;
    const Decl *decl = NULL;
    CXCursor named = clang.getTypeDeclaration(canonical);
    bool is_instance = named.kind == CXCursor_ClassTemplate && !is_in_partial(named);
    if (read_place(type, &depth, &index))
        decl = parameter_at(reader->pattern, depth, index);
    else if (is_instance && clang.Type_getNumTemplateArguments(canonical) >= 0)
        decl = dependent_instance(reader, index_find(reader, named), type);
    else if (is_instance || cursor_is_record(named))
        decl = enclosing_template(reader, clang.getCursorDefinition(named));
    if (decl)
        read_entry(reader, (Entry *)decl);
    return decl ? named_type(reader, decl) : unknown_type(reader, spelling);
}

static bool has_layout_attribute(CXCursor cursor)
{
    return cursor_has_attribute(cursor, CXCursor_PackedAttr) ||
           cursor_has_attribute(cursor, CXCursor_AlignedAttr);
}

void cpp_read_pattern(Reader *reader, Entry *entry)
{
    Arena *arena = reader->arena;
    Class *class = &entry->decl.record.cpp;
    Entry *outer = reader->pattern;
    reader->pattern = entry;
    class->bases.count = 0;
    class->lacks_bases = false;
    class->has_layout_attributes = has_layout_attribute(entry->last);
    Cursors members = cursor_children(arena, entry->last);
    FOR_EACH (member, members) {
        if (member.kind == CXCursor_CXXBaseSpecifier) {
            Base *base = ARENA_NEW(arena, Base);
            *base = (Base){.type = read_type(reader, clang.getCursorType(member), member),
                           .protection = cpp_protection(member),
                           .is_virtual = clang.isVirtualBase(member)};
            LIST_PUSH(arena, &class->bases, base);
        } else if (member.kind == CXCursor_FieldDecl) {
            Field *field = read_field(reader, member);
            class->has_layout_attributes |= has_layout_attribute(member);
            LIST_PUSH(arena, &class->fields, field);
        } else if (cursor_is_record(member) && clang.Cursor_isAnonymousRecordDecl(member)) {
            Field *field = ARENA_NEW(arena, Field);
            field->type = named_type(reader, read_entry(reader, index_find(reader, member)));
            LIST_PUSH(arena, &class->fields, field);
        }
    }
    reader->pattern = outer;
}

// Instances that only a second parse can describe

#define TRIVIAL "__sdkbind_trivial"

// This is 2 if a call passes the type as C would, and 1 if that is not certain.
static const char is_trivial[] =
    "#define __sdkbind_is_trivial(T) 1 + (sizeof(T) && __is_trivially_constructible(T, T &) && "
    "__is_trivially_constructible(T, const T &) && __is_trivially_constructible(T, T &&))\n";

void cpp_collect_answer(Unit *unit, CXCursor declaration)
{
    Arena *arena = unit->session->arena;
    if (declaration.kind != CXCursor_FunctionDecl ||
        !text_starts_with(cursor_name(arena, declaration), TRIVIAL))
        return;
    CXType function = cursor_canonical_type(declaration);
    CXCursor instance =
        clang.getTypeDeclaration(clang.getPointeeType(clang.getArgType(function, 0)));
    if (clang.Type_getSizeOf(clang.getPointeeType(clang.getResultType(function))) == 2)
        map_put_address(arena, &unit->trivial_instances, clang.getCanonicalCursor(instance).data[0],
                        unit);
}

static void ask_for_size(Reader *reader, Buf *text, const Type *type, Map *asked)
{
    const Entry *entry = (const Entry *)type_record(type);
    const Decl *template = entry ? entry->decl.generic.instance_of : NULL;
    const Record *record = entry ? &entry->decl.record : NULL;
    if (!template || (record->is_complete && record->cpp.transfer != TRANSFER_UNKNOWN) ||
        !((const Entry *)template)->facts || map_get_address(asked, entry) ||
        !cpp_can_be_spelled(clang.getCursorType(entry->last)))
        return;
    map_put_address(reader->arena, asked, entry, entry);
    const char *spelling =
        clang_text(reader->arena, clang.getTypeSpelling(cursor_canonical_type(entry->last)));
    if (!strstr(spelling, " at ") && !strstr(spelling, "(anonymous"))
        buf_printf(text,
                   "using __sdkbind_i%zu = %s;\n"
                   "char (*" TRIVIAL
                   "%zu(__sdkbind_i%zu *))[__sdkbind_is_trivial(__sdkbind_i%zu)];\n",
                   asked->count, spelling, asked->count, asked->count, asked->count);
}

const char *cpp_instantiations(Reader *reader)
{
    Buf text = buf_new(reader->arena);
    Map asked = {0};
    FOR_EACH (entry, reader->entries) {
        const Decl *decl = &entry->decl;
        if (!entry->is_read || decl->kind != DECL_FUNCTION ||
            decl->protection == PROTECTION_PRIVATE ||
            !(decl_symbol(decl) || decl->function.method.is_virtual))
            continue;
        ask_for_size(reader, &text, decl->type->function->result, &asked);
        FOR_EACH (param, decl->type->function->params)
            ask_for_size(reader, &text, param.type, &asked);
    }
    return text.length ? CONCAT(reader->arena, is_trivial, buf_text(&text)) : NULL;
}
