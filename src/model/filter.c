#include "model/filter.h"

#include "base/path.h"
#include "base/text.h"

bool filter_list_is_empty(const FilterList *list)
{
    return !list->functions.all.count && !list->types.all.count && !list->vars.all.count &&
           !list->items.all.count && !list->files.all.count;
}

// Takes both matches, rather than stopping at the first, so that each pattern is marked as used.
static const Pattern *either(const Pattern *first, const Pattern *second)
{
    return first ? first : second;
}

// Besides its flat name, a C++ declaration has bindgen's `geo::box_size` and C++'s
// `geo::box::size`.
static const Pattern *match_scoped(Arena *arena, const Patterns *patterns, const Decl *decl,
                                   const char *flat)
{
    const char *local = decl_strip_namespaces(arena, decl, flat);
    const char *path = CONCAT(arena, decl_namespaces(arena, decl, "::", false), local);
    const char *whole = CONCAT(arena, decl_namespaces(arena, decl, "::", true), local);
    const Pattern *found = patterns_match(patterns, path);
    return text_equal(path, whole) ? found : either(found, patterns_match(patterns, whole));
}

static const Pattern *match_names(Arena *arena, const Patterns *patterns, const Decl *decl)
{
    if (!patterns->all.count || decl_is_unnamed_dependent(decl))
        return NULL;
    bool has_name = decl->parent || decl->scopes.count || decl_c_name(decl);
    const char *name = has_name ? decl_nested_name(arena, decl) : NULL;
    const Pattern *found = name ? patterns_match(patterns, name) : NULL;
    if (decl->scopes.count)
        found = either(found, match_scoped(arena, patterns, decl, name));
    const Decl *named = decl->named_by ? decl->named_by : decl;
    if (named->own_name)
        found = either(found, patterns_match(patterns, decl_qualified_name(arena, named)));
    if (decl->alias_of && decl_c_name(decl->alias_of))
        found = either(found, patterns_match(patterns, decl_c_name(decl->alias_of)));
    if (decl->kind == DECL_CONSTANT && decl->constant.enumerator)
        found = either(found, patterns_match(patterns, decl->constant.enumerator));
    return found;
}

static const Pattern *match_file(Arena *arena, const Patterns *patterns, const char *file)
{
    if (!patterns->all.count || !file)
        return NULL;
    // Clang puts "./" before some relative names and not others, so either spelling matches.
    const Pattern *found = patterns_match(patterns, file);
    return path_is_absolute(file)
               ? found
               : either(found, patterns_match(patterns, CONCAT(arena, "./", file)));
}

static const Patterns *patterns_for_kind(const FilterList *list, const Decl *decl)
{
    switch (decl_family(decl)) {
    case FAMILY_TAG:
    case FAMILY_TYPEDEF:
        return &list->types;
    case FAMILY_FUNCTION:
        return &list->functions;
    case FAMILY_VALUE:
        break;
    }
    return &list->vars;
}

static const Pattern *match_list(Arena *arena, const FilterList *list, const Decl *decl)
{
    const Patterns *own_kind = patterns_for_kind(list, decl);
    const Pattern *found = match_names(arena, own_kind, decl);
    if (decl->kind == DECL_MACRO && decl->macro.is_function_like)
        found = either(found, patterns_match(&list->functions, decl->name));
    if (decl->is_macro && own_kind != &list->vars)
        found = either(found, patterns_match(&list->vars, decl->name));
    found = either(found, match_names(arena, &list->items, decl));
    return either(found, match_file(arena, &list->files, decl->loc.file));
}

const Pattern *filter_match_enumerator(Arena *arena, const Patterns *patterns, const Decl *decl,
                                       const Enumerator *enumerator)
{
    const Pattern *found = patterns_match(patterns, enumerator->name);
    if (!decl->scopes.count || !patterns->all.count)
        return found;
    const char *own = enumerator->own_name ? enumerator->own_name : enumerator->name;
    return either(found,
                  patterns_match(patterns, CONCAT(arena, scopes_prefix(arena, decl->scopes), own)));
}

const Pattern *filter_allowing(Arena *arena, const Filter *filter, const Decl *decl)
{
    const FilterList *allow = &filter->allow;
    const Pattern *found = match_list(arena, allow, decl);
    // Other languages know a nested tag by C's name, and allowing more breaks no bindgen script.
    if (decl->parent && decl->name)
        found = either(found, either(patterns_match(&allow->types, decl->name),
                                     patterns_match(&allow->items, decl->name)));
    // An enum with no name can only be asked for by its constants.
    if (decl->kind == DECL_ENUM && !decl_c_name(decl))
        FOR_EACH (enumerator, decl->enumeration.enumerators)
            found = either(found,
                           either(filter_match_enumerator(arena, &allow->vars, decl, enumerator),
                                  filter_match_enumerator(arena, &allow->items, decl, enumerator)));
    return found;
}

const Pattern *filter_blocking(Arena *arena, const Filter *filter, const Decl *decl)
{
    if (decl->generic.instance_of && filter->blocks_no_instances)
        return NULL;
    const char *mark =
        decl_is_type(decl) && decl->name ? map_get(&filter->marked_names, decl->name) : NULL;
    if (mark) {
        Decl marked = *decl;
        marked.name = mark;
        return either(match_list(arena, &filter->block, &marked),
                      map_get_address(&filter->blocked_decls, decl));
    }
    return either(match_list(arena, &filter->block, decl),
                  map_get_address(&filter->blocked_decls, decl));
}

static const Pattern *omitting_function(const OmittedKinds *omitted, const Method *method)
{
    switch (method->kind) {
    case METHOD_ORDINARY:
    case METHOD_STATIC:
        return omitted->methods;
    case METHOD_CONSTRUCTOR:
        return omitted->constructors;
    case METHOD_DESTRUCTOR:
        return omitted->destructors;
    case METHOD_NONE:
        break;
    }
    return omitted->functions;
}

const Pattern *filter_omitting(const Filter *filter, const Decl *decl)
{
    const Pattern *by_name = decl->is_macro ? map_get(&filter->omitted_macros, decl->name) : NULL;
    const Pattern *own = either(by_name, map_get_address(&filter->omitted_decls, decl));
    if (own)
        return own;
    switch (decl_family(decl)) {
    case FAMILY_TAG:
    case FAMILY_TYPEDEF:
        return filter->omitted.types;
    case FAMILY_FUNCTION:
        return omitting_function(&filter->omitted, &decl->function.method);
    case FAMILY_VALUE:
        break;
    }
    return filter->omitted.vars;
}

const Pattern *filter_match_type(Arena *arena, const Patterns *patterns, const Decl *decl)
{
    if (!decl_is_type(decl) || decl_is_unnamed_dependent(decl))
        return NULL;
    const Decl *template = decl->generic.instance_of;
    return either(match_names(arena, patterns, decl),
                  template ? match_names(arena, patterns, template) : NULL);
}

bool filter_allows_constant(Arena *arena, const Filter *filter, const char *name, const char *file)
{
    const FilterList *allow = &filter->allow;
    return filter_list_is_empty(allow) || patterns_match(&allow->vars, name) ||
           patterns_match(&allow->items, name) || match_file(arena, &allow->files, file);
}

bool filter_report_patterns(const Filter *filter, const Patterns *patterns, Diags *diags)
{
    FOR_EACH (pattern, patterns->all)
        pattern->has_matched |= filter->tolerates_unused;
    return patterns_report(patterns, diags);
}

bool filter_report(const Filter *filter, Diags *diags)
{
    const FilterList *lists[] = {&filter->allow, &filter->block};
    bool ok = true;
    for (size_t i = 0; i < COUNT(lists); i++) {
        const Patterns *kinds[] = {&lists[i]->functions, &lists[i]->types, &lists[i]->vars,
                                   &lists[i]->items, &lists[i]->files};
        for (size_t j = 0; j < COUNT(kinds); j++)
            ok &= filter_report_patterns(filter, kinds[j], diags);
    }
    return filter_report_patterns(filter, &filter->opaque_types, diags) && ok;
}
