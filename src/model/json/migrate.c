// Reads models of earlier formats. It takes two steps: declarations are read with a table that has
// the old keys, and what those filled in is then converted.
#include "base/text.h"
#include "model/json/reader.h"

const Property *saved_properties_in_format(ModelReader *r, const Property *current)
{
    if (r->format == MODEL_FORMAT)
        return current;
    Property *old = map_get_address(&r->old_tables, current);
    if (old)
        return old;
    size_t count = 0;
    while (current[count].key)
        count++;
    old = ARENA_ARRAY(r->arena, Property, count + 1);
    for (size_t i = 0; i < count; i++) {
        old[i] = current[i];
        if (text_equal(old[i].key, "own_name"))
            old[i].key = "cpp_name";
        if (text_equal(old[i].key, "problem"))
            old[i] =
                (Property){"problem", PROPERTY_MESSAGE, .offset = offsetof(Decl, problem.detail)};
    }
    map_put_address(r->arena, &r->old_tables, current, old);
    return old;
}

// Format 1 saved a problem as its text.
static Problem problem_of_text(Arena *arena, const char *text)
{
    static const char rejected[] = "it is not a constant expression (";
    if (text_starts_with(text, rejected) && text_ends_with(text, ")")) {
        const char *reason = text + strlen(rejected);
        return PROBLEM_WITH(REJECTED_BY_CLANG, arena_strndup(arena, reason, strlen(reason) - 1));
    }
    for (ProblemKind kind = PROBLEM_NONE + 1; header_problem_names[kind]; kind++)
        if (text_equal(text, problem_text(arena, (Problem){.kind = kind}, NULL)))
            return (Problem){.kind = kind};
    return PROBLEM_WITH(OTHER, text);
}

// Format 1 saved "a::b<c::d>::e", which has the scopes "a" and "b<c::d>". It did not say which
// scopes are records, so we take those that the model declares.
static void split_cpp_name(Arena *arena, Decl *decl, const Map *records)
{
    const char *whole = decl->own_name;
    int depth = 0;
    for (const char *at = whole; *at; at++) {
        depth += is_one_of(*at, "<(") - is_one_of(*at, ">)");
        if (depth != 0 || at < decl->own_name || !text_starts_with(at, "::"))
            continue;
        bool is_record = map_get_slice(records, whole, (size_t)(at - whole));
        const char *name = arena_strndup(arena, decl->own_name, (size_t)(at - decl->own_name));
        LIST_PUSH(arena, &decl->scopes,
                  ((Scope){is_record ? SCOPE_RECORD : SCOPE_NAMESPACE, name}));
        decl->own_name = at + strlen("::");
    }
}

void saved_migrate(ModelReader *r)
{
    if (r->format == MODEL_FORMAT)
        return;
    Map records = {0};
    FOR_EACH (decl, r->model->decls)
        if (decl->kind == DECL_RECORD && decl->name)
            map_put(r->arena, &records, decl_qualified_name(r->arena, decl), decl);
    FOR_EACH (decl, r->model->decls) {
        if (decl->problem.detail)
            decl->problem = problem_of_text(r->arena, decl->problem.detail);
        else if (decl->kind == DECL_MACRO)
            decl->problem = PROBLEM(EMPTY_MACRO);
        // A macro was saved with the C++ name of what it renames.
        if (decl->is_macro)
            decl->own_name = NULL;
        else if (decl->own_name)
            split_cpp_name(r->arena, decl, &records);
    }
}
