#include "diff/unite.h"

#include "base/text.h"
#include "diff/comparer.h"

typedef struct {
    Arena *arena;
    Model *united;
    const char *label; // of the part that is being added, for messages
} Uniter;

static bool is_refused(const Decl *decl)
{
    return problem_is_difference(decl->problem);
}

// A tag that nobody selected would otherwise get a placeholder of one model's size.
static void refuse(Uniter *u, const Decl *which, Problem problem)
{
    Decl *decl = u->united->decls.items[which->index];
    if (is_refused(decl) || (decl->problem.kind && !decl_is_tag(decl)))
        return;
    decl->problem = problem;
    if (decl_is_tag(decl))
        decl->selection.state = SELECTION_SELECTED;
}

static void drop_enumerators(Decl *decl, const Map *names)
{
    Enum *enumeration = &decl->enumeration;
    size_t kept = 0;
    FOR_EACH (enumerator, enumeration->enumerators)
        if (!map_get(names, enumerator->name))
            enumeration->enumerators.items[kept++] = enumerator;
    enumeration->enumerators.count = kept;
}

// What differs

// The enum stays. A refused constant takes the enumerator's place, so that it is reported.
static void refuse_enumerator(Uniter *u, const Decl *which, const Enumerator *gone, Problem problem)
{
    Decl *constant = ARENA_NEW(u->arena, Decl);
    *constant = (Decl){.kind = DECL_CONSTANT,
                       .index = u->united->decls.count,
                       .name = gone->name,
                       .loc = which->loc,
                       .standard_header = which->standard_header,
                       .problem = problem,
                       .type = which->type,
                       .selection = which->selection};
    LIST_PUSH(u->arena, &u->united->decls, constant);
}

static Problem problem_of(const Uniter *u, const Change *change)
{
    const ChangeDetail *first = change->details.items;
    while (!first->is_breaking)
        first++;
    const char *there = first->before ? first->before : "none";
    const char *here = first->after ? first->after : "none";
    // `long` is spelled the same at either size.
    const char *how = text_equal(there, here) ? "" : CONCAT(u->arena, ": ", there, ", not ", here);
    return PROBLEM_WITH(DIFFERS, CONCAT(u->arena, u->label, " (", first->aspect, how, ")"));
}

static bool has_body(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION && !decl_symbol(decl);
}

static void refuse_differences(Uniter *u, const Comparer *c)
{
    Map gone = {0};
    FOR_EACH (change, c->result->changes) {
        if (change->kind != CHANGE_CHANGED || !change->is_breaking)
            continue;
        if (change->enumerator) {
            refuse_enumerator(u, change->decl, change->enumerator, problem_of(u, change));
            map_put(u->arena, &gone, change->enumerator->name, change);
        } else {
            refuse(u, change->decl, problem_of(u, change));
        }
    }
    FOR_EACH (decl, u->united->decls)
        if (decl->kind == DECL_ENUM)
            drop_enumerators(decl, &gone);
    // A body holds one model's offsets, and no missing symbol would stop it from running elsewhere.
    FOR_EACH (named, c->newer.all)
        if (has_body(named->decl) && !c->newer.twins[named->decl->index])
            refuse(u, named->decl, PROBLEM_WITH(DIFFERS, CONCAT(u->arena, u->label, " (missing)")));
}

// What only the part has

typedef struct {
    const Decl **twins;
    bool *is_wanted; // by the part's Decl.index
} Wanted;

static void want(void *context, const Decl *decl)
{
    Wanted *wanted = context;
    if (wanted->twins[decl->index] || wanted->is_wanted[decl->index])
        return;
    wanted->is_wanted[decl->index] = true;
    decl_visit_needs(decl, want, wanted);
}

static Integer in_type(Integer value, const Type *type)
{
    return integer_truncate(value, (unsigned)type->size * 8, type_is_signed(type));
}

static void add_enumerator(Uniter *u, const Decl *to, const Enumerator *original)
{
    Decl *decl = u->united->decls.items[to->index];
    if (is_refused(decl) || !decl->type)
        return;
    Enumerator *enumerator = ARENA_NEW(u->arena, Enumerator);
    *enumerator = *original;
    enumerator->value = in_type(original->value, decl->type);
    LIST_PUSH(u->arena, &decl->enumeration.enumerators, enumerator);
}

static size_t library_position(Arena *arena, Origin *origin, Loadable library)
{
    FOR_EACH (each, origin->libraries)
        if (text_equal(each.name, library.name))
            return each_index;
    LIST_PUSH(arena, &origin->libraries, library);
    return origin->libraries.count - 1;
}

static void settle_copy(Uniter *u, const Comparer *c, Decl *copy)
{
    const Origin *origin = &c->older.model->origin;
    Linkage *linkage = decl_linkage(copy);
    if (linkage && origin->libraries.count)
        linkage->library = (unsigned)library_position(u->arena, &u->united->origin,
                                                      origin->libraries.items[linkage->library]);
    if (has_body(copy))
        refuse(u, copy, PROBLEM_WITH(DIFFERS, CONCAT(u->arena, u->label, " (only there)")));
    // An enum's sign is the compiler's choice, and the united one may have the other.
    Value *value = copy->kind == DECL_CONSTANT ? (Value *)copy->constant.value : NULL;
    if (value && value->kind == VALUE_INTEGER && type_enum(copy->type))
        value->integer = in_type(value->integer, copy->type);
    if (copy->kind == DECL_ENUM)
        drop_enumerators(copy, &c->newer.by_key);
}

static void adopt_missing(Uniter *u, const Comparer *c)
{
    const Model *part = c->older.model;
    Wanted wanted = {c->older.twins, ARENA_ARRAY(u->arena, bool, part->decls.count)};
    // Tags with no name, and those that are not selected, are paired by what holds them.
    FOR_EACH (pair, c->pending_tags)
        if (!wanted.twins[pair->before->index])
            wanted.twins[pair->before->index] = pair->after;
    FOR_EACH (named, c->older.all) {
        const Decl *twin = wanted.twins[named->decl->index];
        if (named->namesake)
            continue;
        if (named->enumerator && twin)
            add_enumerator(u, twin, named->enumerator);
        want(&wanted, named->decl);
    }
    Decl **copies = model_adopt(u->arena, u->united, part, wanted.twins);
    for (size_t i = 0; i < part->decls.count; i++) {
        if (copies[i] && wanted.is_wanted[i])
            settle_copy(u, c, copies[i]);
        else if (copies[i])
            copies[i]->selection = (Selection){.state = SELECTION_UNMATCHED};
    }
}

// A macro that has a value in one model may be something that cannot be bound in another.
static void refuse_unbound_macros(Uniter *u, const Model *model, const char *label)
{
    Map macros = {0};
    FOR_EACH (decl, model->decls)
        if (decl->kind == DECL_MACRO && decl_is_selected(decl))
            map_put(u->arena, &macros, decl->name, decl);
    FOR_EACH (decl, u->united->decls)
        if (decl->kind == DECL_CONSTANT && decl->is_macro && map_get(&macros, decl->name))
            refuse(u, decl, PROBLEM_WITH(DIFFERS, CONCAT(u->arena, label, " (not a value)")));
}

// What depends on a difference

// A refused declaration that the type cannot be spelled without, or NULL. A pointer to a refused
// record does not count, because it can be untyped.
static const Decl *refused_in(const Type *type)
{
    if (type->kind == TYPE_NAMED)
        return is_refused(type->named) ? type->named : NULL;
    const Decl *record = type->kind == TYPE_POINTER ? type_record(type->inner) : NULL;
    if (record && is_refused(record))
        return NULL;
    const Decl *found = NULL;
    for (size_t i = 0; !found && type_part(type, i); i++)
        found = refused_in(type_part(type, i));
    return found;
}

static const Decl *refused_need(const Decl *decl)
{
    const Decl *found = decl->type ? refused_in(decl->type) : NULL;
    if (decl->kind == DECL_RECORD)
        FOR_EACH (field, decl->record.fields)
            found = found ? found : refused_in(field->type);
    return found;
}

static void refuse_dependents(Uniter *u)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (decl, u->united->decls) {
            const Decl *need = is_refused(decl) ? NULL : refused_need(decl);
            if (!need)
                continue;
            refuse(u, decl, PROBLEM_WITH(NEEDS_DIFFERING, decl_describe(u->arena, need)));
            has_changed |= is_refused(decl);
        }
    }
}

// What a macro hides in any model would otherwise take a refused name, and give it another meaning.
static void refuse_hidden(Uniter *u)
{
    Map refused = {0};
    FOR_EACH (decl, u->united->decls)
        if (!decl_is_tag(decl) && is_refused(decl))
            map_put(u->arena, &refused, decl->name, decl);
    FOR_EACH (decl, u->united->decls) {
        const Decl *namesake = decl_is_tag(decl) ? NULL : map_get(&refused, decl->name);
        if (namesake)
            refuse(u, decl, namesake->problem);
        if (decl->kind == DECL_ENUM)
            drop_enumerators(decl, &refused);
    }
}

// Where the libraries are

static void add_each_once(Arena *arena, Strings *strings, Strings more)
{
    FOR_EACH (each, more)
        strings_add_once(arena, strings, each);
}

static bool is_same_platform(const Target *a, const Target *b)
{
    return a->os == b->os && text_equal(a->arch, b->arch);
}

// The united model on one target, which loads the newest version that is installed there.
static Model *platform_for(const Uniter *u, UnitedParts parts, const Target *target)
{
    Arena *arena = u->arena;
    Model *platform = ARENA_NEW(arena, Model);
    *platform = *u->united;
    platform->target = *target;
    Origin *origin = &platform->origin;
    origin->variables = origin->roots = origin->folders = (Strings){0};
    memset(&origin->libraries, 0, sizeof origin->libraries);
    FOR_EACH (library, u->united->origin.libraries) {
        library.file_names = library.opens = (Strings){0};
        LIST_PUSH(arena, &origin->libraries, library);
    }
    for (size_t i = parts.count; i-- > 0;) {
        const Model *model = parts.items[i].model;
        if (!is_same_platform(&model->target, target))
            continue;
        add_each_once(arena, &origin->variables, model->origin.variables);
        add_each_once(arena, &origin->roots, model->origin.roots);
        add_each_once(arena, &origin->folders, model->origin.folders);
        FOR_EACH (library, model->origin.libraries) {
            Loadable *own = &origin->libraries.items[library_position(arena, origin, library)];
            add_each_once(arena, &own->file_names, library.file_names);
            add_each_once(arena, &own->opens, library.opens);
        }
    }
    // With no file at all, the running program would stand for a library that the target lacks.
    FOR_EACH (library, u->united->origin.libraries)
        if (!origin->libraries.items[library_index].file_names.count)
            origin->libraries.items[library_index] = library;
    return platform;
}

static const Model *with_platforms(const Uniter *u, UnitedParts parts)
{
    FOR_EACH (part, parts)
        FOR_EACH (library, part.model->origin.libraries)
            library_position(u->arena, &u->united->origin, library);
    Model *result = platform_for(u, parts, &u->united->target);
    FOR_EACH (part, parts) {
        bool is_listed = false;
        FOR_EACH (platform, result->platforms)
            is_listed |= is_same_platform(&platform->target, &part.model->target);
        if (!is_listed)
            LIST_PUSH(u->arena, &result->platforms, platform_for(u, parts, &part.model->target));
    }
    if (result->platforms.count == 1)
        result->platforms.count = 0;
    return result;
}

// The whole

static bool check_targets(UnitedParts parts, Diags *diags)
{
    const Target *first = &parts.items[0].model->target;
    FOR_EACH (part, parts) {
        const Target *other = &part.model->target;
        // Only 32-bit x86 has several conventions, which every function pointer must then state.
        if (other->pointer_size == first->pointer_size &&
            other->is_big_endian == first->is_big_endian &&
            target_is(other, "i386") == target_is(first, "i386"))
            continue;
        diag_hint(diag_error(diags, NOWHERE,
                             "cannot unite %s and %s, whose pointers or byte orders differ",
                             target_plain_triple(diags->arena, first),
                             target_plain_triple(diags->arena, other)),
                  "write bindings for each");
        return false;
    }
    return true;
}

// The newest version gives the comments, and the signs that compilers choose for enums and for
// text. Those are x86-64 Linux's where they can be, so that adding a target does not change them.
static size_t choose_base(UnitedParts parts)
{
    size_t base = parts.count - 1;
    FOR_EACH (part, parts)
        if (text_equal(part.version, parts.items[base].version) &&
            part.model->target.os == OS_LINUX && target_is(&part.model->target, "x86_64"))
            return part_index;
    return base;
}

static const char *label_of(Arena *arena, UnitedPart part)
{
    return CONCAT(arena, part.version, *part.version ? " for " : "",
                  target_plain_triple(arena, &part.model->target));
}

const Model *models_unite(Arena *arena, UnitedParts parts, Diags *diags)
{
    if (!check_targets(parts, diags))
        return NULL;
    size_t base = choose_base(parts);
    Uniter u = {.arena = arena, .united = model_copy(arena, parts.items[base].model)};
    for (size_t i = parts.count; i-- > 0;) {
        if (i == base)
            continue;
        u.label = label_of(arena, parts.items[i]);
        const Comparer *c = compare_all(arena, parts.items[i].model, u.united, true);
        refuse_differences(&u, c);
        adopt_missing(&u, c);
    }
    FOR_EACH (part, parts)
        refuse_unbound_macros(&u, part.model, label_of(arena, part));
    refuse_dependents(&u);
    refuse_hidden(&u);
    refuse_dependents(&u); // of what was hidden
    return with_platforms(&u, parts);
}
