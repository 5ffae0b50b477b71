// Finds the fields, private ones too, in which a class could keep a view that it is given.
#include "parse/api/reader.h"

// Tuples and variants have any number of items. A container's other arguments are its helpers.
enum { MOST_CONTAINED = 2 };

static void merge(HeldViews *into, HeldViews more)
{
    into->in_place |= more.in_place;
    into->elsewhere |= more.elsewhere;
    into->in_containers |= more.in_containers;
    into->is_hidden |= more.is_hidden;
}

// What is held by something on the heap.
static HeldViews moved_away(HeldViews views)
{
    views.elsewhere |= views.in_place;
    views.in_place = 0;
    return views;
}

// What an address of this type could have been made from.
static unsigned views_of_target(ApiReader *reader, CXType target)
{
    bool is_void = target.kind == CXType_Void;
    if (!is_void && !c_number_of(reader, target))
        return 0;
    bool is_text =
        clang.isConstQualifiedType(target) && (is_void || clang.Type_getSizeOf(target) == 1);
    return VIEW_OF_NUMBERS | (is_text ? VIEW_OF_TEXT : 0);
}

static CXType argument_at(CXType instance, int position)
{
    return clang.getCanonicalType(
        clang.Type_getTemplateArgumentAsType(instance, (unsigned)position));
}

static HeldViews views_in_std(ApiReader *reader, CXType type, const char *name)
{
    static const char *const in_place[] = {"array", "atomic",  "optional", "pair",
                                           "tuple", "variant", NULL};
    if (text_equal(name, "basic_string_view"))
        return (HeldViews){.in_place = VIEW_OF_TEXT};
    if (text_equal(name, "span")) {
        unsigned kinds = views_of_target(reader, argument_at(type, 0));
        return (HeldViews){.in_place = kinds ? kinds : VIEW_OF_ITEMS};
    }
    bool is_in_place = text_index(name, in_place) >= 0;
    int count = clang.Type_getNumTemplateArguments(type);
    HeldViews views = {0};
    for (int i = 0; i < count && (is_in_place || i < MOST_CONTAINED); i++)
        merge(&views, views_held_by(reader, argument_at(type, i)));
    if (is_in_place)
        return views;
    if (text_ends_with(name, "_ptr"))
        return moved_away(views);
    return (HeldViews){.in_containers = views.in_place | views.elsewhere | views.in_containers};
}

static HeldViews views_in_class(ApiReader *reader, CXType type, CXCursor class)
{
    HeldViews views = {.is_hidden = clang.Type_getSizeOf(type) < 0};
    Cursors parts = fields_of(reader->arena, type);
    Cursors members = cursor_children(reader->arena, clang.getCursorDefinition(class));
    FOR_EACH (member, members)
        if (member.kind == CXCursor_CXXBaseSpecifier)
            LIST_PUSH(reader->arena, &parts, member);
    FOR_EACH (part, parts)
        merge(&views, views_held_by(reader, clang.getCursorType(part)));
    return views;
}

HeldViews views_held_by(ApiReader *reader, CXType type)
{
    type = element_of(type, &(uint64_t){0});
    if (type.kind == CXType_Pointer) {
        CXType target = clang.getPointeeType(type);
        return (HeldViews){.in_place = views_of_target(reader, target),
                           .is_hidden =
                               target.kind == CXType_Record && clang.Type_getSizeOf(target) < 0};
    }
    if (type.kind != CXType_Record)
        return (HeldViews){0};
    CXCursor class = clang.getTypeDeclaration(type);
    HeldViews *known = map_get_address(&reader->held_views, cursor_key(class));
    if (known)
        return *known;
    // A class that contains itself adds nothing the second time.
    known = ARENA_NEW(reader->arena, HeldViews);
    map_put_address(reader->arena, &reader->held_views, cursor_key(class), known);
    const char *name = clang_text(reader->arena, clang.getCursorSpelling(class));
    *known =
        is_in_std(class) ? views_in_std(reader, type, name) : views_in_class(reader, type, class);
    return *known;
}

HeldViews views_of_class(ApiReader *reader, ClassEntry *entry)
{
    // An instance of a template does not list its bases.
    HeldViews views = views_held_by(reader, entry->type);
    FOR_EACH (ancestor, entry->class.ancestors)
        merge(&views, views_held_by(reader, ((ClassEntry *)ancestor->class)->type));
    return views;
}
