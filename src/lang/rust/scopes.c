// The Rust names of what C++ has in namespaces and classes: each item's module, the numbers that
// tell overloads apart, and the names of methods.
#include "lang/rust/styles.h"

#include "base/text.h"
#include "pass/names.h"

// Modules

static RustModule *module_in(Plan *plan, RustModule *parent, const char *namespace)
{
    FOR_EACH (child, parent->children)
        if (text_equal(child->namespace, namespace))
            return child;
    const char *answer =
        ASK(rust_settings(plan)->callbacks, QUESTION_ITEM_NAME, namespace, "module");
    const char *name = names_escape(plan, answer ? answer : namespace);
    name = text_equal(name, "root") ? "root_" : name; // it would hide the start of every path
    RustModule *module = ARENA_NEW(plan->arena, RustModule);
    *module = (RustModule){.namespace = namespace,
                           .name = name,
                           .path = CONCAT(plan->arena, parent->path, "::", name),
                           .parent = parent};
    LIST_PUSH(plan->arena, &parent->children, module);
    return module;
}

static RustModule *module_at(Plan *plan, RustModule *root, const char *path)
{
    Strings namespaces = strings_split(plan->arena, path, ":");
    FOR_EACH (namespace, namespaces)
        root = module_in(plan, root, namespace);
    return root;
}

// A loader's items are all at the root, beside the loader.
static bool is_in_own_module(const Plan *plan, const Decl *decl)
{
    bool is_loaded = decl_linkage(decl) && plan->abilities.access != ACCESS_LINKER;
    return rust_settings(plan)->has_modules && !is_loaded;
}

static void choose_modules(Plan *plan)
{
    const RustSettings *rust = rust_settings(plan);
    RustModule *root = ARENA_NEW(plan->arena, RustModule);
    *root = (RustModule){.name = "root", .path = "root"};
    *rust_root_module(plan) = root;
    FOR_EACH (decl, plan->model->decls) {
        const char *path = decl_namespaces(plan->arena, decl, "::", rust->keeps_inline_namespaces);
        RustModule *module = module_at(plan, root, is_in_own_module(plan, decl) ? path : "");
        style_of(plan, decl)->module = module;
        for (; module && decl->selection.state != SELECTION_UNMATCHED; module = module->parent)
            module->is_used = true;
    }
    for (size_t i = 0; i + 1 < rust->module_lines.count; i += 2) {
        const char *path = rust->module_lines.items[i];
        if (!text_equal(path, "root") && !text_starts_with(path, "root::"))
            continue;
        RustModule *module = module_at(plan, root, path + strlen("root"));
        LIST_PUSH(plan->arena, &module->lines, rust->module_lines.items[i + 1]);
        for (; module; module = module->parent)
            module->is_used = true;
    }
}

const char *rust_module_path(const Plan *plan, const Decl *decl)
{
    const RustModule *module = style_of(plan, decl)->module;
    return module && module->parent ? module->path : NULL;
}

const char *rust_scoped_name(const Plan *plan, const Decl *decl, const char *flat)
{
    const RustSettings *rust = rust_settings(plan);
    if (!decl->scopes.count)
        return flat;
    const char *local = decl_strip_namespaces(plan->arena, decl, flat);
    if (is_in_own_module(plan, decl) || rust->drops_namespaces)
        return local;
    if (!rust->keeps_inline_namespaces)
        return flat;
    return CONCAT(plan->arena, decl_namespaces(plan->arena, decl, "_", true), local);
}

// Overloads

bool rust_is_bindgens_function(const RustSettings *rust, const Decl *decl)
{
    const Method *method = &decl->function.method;
    return decl_symbol(decl) && (!method->is_pure || rust->binds_pure_virtuals) &&
           (decl->protection != PROTECTION_PRIVATE || rust->binds_private_functions) &&
           (!method->is_operator || rust->binds_operators);
}

// Those that only we name come last, so that they change none of bindgen's names.
typedef enum { TURN_BINDGENS, TURN_OURS, TURN_COUNT } Turn;

// bindgen has a function for a virtual method, but no method.
static Turn turn_of(const Plan *plan, const Decl *decl, bool is_for_method)
{
    bool is_bindgens = rust_is_bindgens_function(rust_settings(plan), decl) &&
                       !(is_for_method && decl->function.method.is_virtual);
    return is_bindgens ? TURN_BINDGENS : TURN_OURS;
}

static bool is_function_in_turn(const Plan *plan, const Decl *decl, Turn turn, bool is_for_method)
{
    return decl->kind == DECL_FUNCTION && decl_is_selected(decl) && !decl->is_macro &&
           turn_of(plan, decl, is_for_method) == turn && (turn != TURN_OURS || !decl->problem.kind);
}

// One that bindgen binds takes its number even if we refuse it.
static void number_overloads(Plan *plan)
{
    Map latest = {0};
    for (Turn turn = 0; turn < TURN_COUNT; turn++) {
        FOR_EACH (decl, plan->model->decls) {
            if (!is_function_in_turn(plan, decl, turn, false))
                continue;
            const char *module = rust_module_path(plan, decl);
            const char *key = CONCAT(plan->arena, module ? module : "",
                                     "::", rust_scoped_name(plan, decl, decl->name));
            const Style *earlier = map_get(&latest, key);
            style_of(plan, decl)->overload = earlier ? earlier->overload + 1 : 0;
            map_put(plan->arena, &latest, key, style_of(plan, decl));
        }
    }
}

void rust_choose_scopes(Plan *plan)
{
    if (rust_settings(plan)->has_modules)
        choose_modules(plan);
    if (plan->model->is_cpp || rust_settings(plan)->is_compatible)
        number_overloads(plan);
}

// Methods

static const char *method_word(const Plan *plan, const Decl *decl)
{
    switch (decl->function.method.kind) {
    case METHOD_CONSTRUCTOR:
        return "new";
    case METHOD_DESTRUCTOR:
        return "destruct";
    case METHOD_NONE:
    case METHOD_ORDINARY:
    case METHOD_STATIC:
        break;
    }
    return decl_last_word(plan->arena, decl);
}

// bindgen writes no method for a virtual function, and a crate may have added its own.
static void name_method(Plan *plan, const Decl *decl)
{
    const Method *method = &decl->function.method;
    Style *class = style_of(plan, decl->owner);
    if ((method->is_virtual && rust_settings(plan)->is_compatible) ||
        decl->type->function->is_variadic)
        return;
    const char *word = method_word(plan, decl), *name = names_escape(plan, word);
    // Each name keeps the last number that was tried after it.
    for (unsigned *number = map_get(&class->method_names, name);
         map_get(&class->method_names, name);)
        name = arena_printf(plan->arena, "%s%u", word, ++*number);
    map_put(plan->arena, &class->method_names, name, ARENA_NEW(plan->arena, unsigned));
    if (!plan_declares(plan, decl))
        return;
    style_of(plan, decl)->method_name = name;
    LIST_PUSH(plan->arena, &class->methods, decl);
}

// In a module, a local variable must not be called like a constant of that module or one above.
static void reserve_local_names(Plan *plan, const Decl *decl)
{
    const Binding *binding = binding_of(plan, decl);
    if (!plan_declares(plan, decl) || !rust_module_path(plan, decl))
        return;
    if (!map_get(&plan->values, binding->name) &&
        (decl_family(decl) == FAMILY_VALUE || rust_is_constructor(plan, decl)))
        map_put(plan->arena, &plan->values, binding->name, decl);
    for (size_t i = 0; decl->kind == DECL_ENUM && i < decl->enumeration.enumerators.count; i++)
        if (binding->enumeration.enumerator_names[i])
            map_put(plan->arena, &plan->values, binding->enumeration.enumerator_names[i], decl);
}

void rust_name_members(Plan *plan)
{
    if (!plan->model->is_cpp)
        return;
    FOR_EACH (decl, plan->model->decls)
        reserve_local_names(plan, decl);
    // With bindgen's struct of pointers, a function cannot be called by its name alone.
    for (Turn turn = 0; turn < TURN_COUNT && !rust_settings(plan)->library_struct; turn++)
        FOR_EACH (decl, plan->model->decls)
            if (is_function_in_turn(plan, decl, turn, true) && decl->function.method.kind)
                name_method(plan, decl);
}
