// What the user attaches to types and fields, by options, annotations or callbacks: derives,
// attributes and visibility.
#include "lang/rust/bindgen/annotations.h"
#include "lang/rust/emitter.h"

static const char *const kind_names[] = {"struct", "enum", "union"};

static Strings matching_texts(Emitter *e, const Rules *by_kind, ItemKind kind, const char *name)
{
    Strings texts = {0};
    const Rules lists[] = {by_kind[KIND_ANY], by_kind[kind]};
    for (size_t i = 0; i < COUNT(lists); i++)
        FOR_EACH (rule, lists[i])
            if (patterns_match(&rule->names, name))
                LIST_PUSH(e->arena, &texts, rule->text);
    return texts;
}

static void write_derives(Emitter *e, const Decl *decl, ItemKind kind)
{
    const char *name = name_of(e->plan, decl);
    Strings derives = rust_derived_names(e, decl);
    Strings lists = matching_texts(e, e->rust->derives, kind, name);
    strings_extend(e->arena, &lists, annotations_of(e->arena, decl).derives);
    strings_extend(e->arena, &lists,
                   ASK_ALL(e->rust->callbacks, QUESTION_ADD_DERIVES, name, kind_names[kind]));
    FOR_EACH (list, lists) {
        Strings customs = strings_split(e->arena, list, ", \t\r\n");
        FOR_EACH (custom, customs)
            strings_add_once(e->arena, &derives, custom);
    }
    e->names_users_items |= lists.count > 0;
    if (rust_debugs_by_name(e, decl))
        derives = (Strings){derives.items + 1, .count = derives.count - 1}; // Debug is the first
    if (derives.count)
        LINE(e, "#[derive(", strings_join(e->arena, derives, ", "), ")]");
}

// On one line, and in brackets whether or not it came with them.
static const char *as_attribute(Emitter *e, const char *text)
{
    e->names_users_items = true;
    text = strings_join(e->arena, strings_split(e->arena, text, "\r\n"), " ");
    text += strspn(text, " ");
    return *text == '#' || *text == '/' ? text : CONCAT(e->arena, "#[", text, "]");
}

void rust_attribute_lines(Emitter *e, Strings attributes)
{
    FOR_EACH (attribute, attributes) {
        const char *line = as_attribute(e, attribute);
        if (text_starts_with(line, "//"))
            rust_comment(e, line);
        else
            LINE(e, line);
    }
}

void rust_type_attributes(Emitter *e, const Decl *decl, ItemKind kind)
{
    const char *name = name_of(e->plan, decl);
    if (style_of(e->plan, decl)->must_use)
        LINE(e, "#[must_use]");
    write_derives(e, decl, kind);
    rust_attribute_lines(e, annotations_of(e->arena, decl).attributes);
    rust_attribute_lines(e, matching_texts(e, e->rust->attributes, kind, name));
    rust_attribute_lines(
        e, ASK_ALL(e->rust->callbacks, QUESTION_ADD_ATTRIBUTES, name, kind_names[kind]));
}

Strings rust_field_attributes(Emitter *e, const Decl *decl, const Field *field, const char *name)
{
    const char *type = name_of(e->plan, decl);
    bool is_union = decl->kind == DECL_RECORD && decl->record.is_union;
    Strings attributes =
        ASK_ALL(e->rust->callbacks, QUESTION_FIELD_ATTRIBUTES, type, name,
                callbacks_field_type(field), kind_names[is_union ? KIND_UNION : KIND_STRUCT]);
    strings_extend(e->arena, &attributes, annotations_in(e->arena, field->notes).attributes);
    FOR_EACH (given, e->rust->field_attributes)
        if (text_equal(given.type, type) && text_equal(given.field, name))
            LIST_PUSH(e->arena, &attributes, given.attribute);
    FOR_EACH (attribute, attributes)
        attributes.items[attribute_index] = as_attribute(e, attribute);
    return attributes;
}

Visibility rust_field_visibility(Emitter *e, const Decl *decl, const Field *field)
{
    const char *answer = field->name
                             ? ASK(e->rust->callbacks, QUESTION_FIELD_VISIBILITY,
                                   name_of(e->plan, decl), field->name, callbacks_field_type(field))
                             : NULL;
    int visibility = answer ? text_index(answer, visibility_names) : -1;
    if (visibility >= 0)
        return (Visibility)visibility;
    Annotations said = annotations_in(e->arena, field->notes);
    if (!said.is_private && !said.is_public)
        said = annotations_of(e->arena, decl);
    if (said.is_private || said.is_public)
        return said.is_private ? VISIBILITY_PRIVATE : VISIBILITY_PUBLIC;
    bool is_hidden = e->rust->respects_protection && field->protection != PROTECTION_PUBLIC;
    return is_hidden ? VISIBILITY_PRIVATE : (Visibility)e->rust->visibility;
}

const char *rust_visibility_keyword(const Emitter *e, Visibility visibility)
{
    // Private means private to the module that includes the file.
    if (visibility == VISIBILITY_PRIVATE && e->part)
        return e->is_flat ? "pub(super) " : "pub(in super::super) ";
    if (visibility == VISIBILITY_PRIVATE)
        return e->is_flat ? "" : "pub(super) ";
    return visibility == VISIBILITY_CRATE ? "pub(crate) " : "pub ";
}
