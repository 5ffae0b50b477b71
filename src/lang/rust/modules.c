// Names the modules of a crate, and declares them in bindings.rs.
#include "lang/rust/emitter.h"

#include "lang/project.h"

static bool is_taken(const CrateModules *crate, ProjectParts parts, const char *name)
{
    FOR_EACH (module, crate->modules)
        if (text_equal(module.name, name))
            return true;
    FOR_EACH (part, parts)
        FOR_EACH (version, part->versions)
            if (map_get(&version.plan->types, name) || map_get(&version.plan->keywords, name))
                return true;
    return text_equal(name, "loader") || text_equal(name, "raw");
}

static bool is_empty(const ProjectPart *part)
{
    FOR_EACH (version, part->versions)
        FOR_EACH (decl, version.plan->model->decls)
            if (part_holds(&version, decl) && plan_declares(version.plan, decl))
                return false;
    return true;
}

static void add_module(Arena *arena, CrateModules *crate, ProjectParts parts,
                       const ProjectPart *part)
{
    const char *name = part->library ? part->name : "common";
    if (!project_name_is_plain(name, "_", SIZE_MAX))
        name = CONCAT(arena, name, "_");
    while (is_taken(crate, parts, name))
        name = CONCAT(arena, name, "_");
    LIST_PUSH(arena, &crate->modules, ((PartModule){part, name}));
}

CrateModules *rust_name_modules(Arena *arena, ProjectParts parts)
{
    CrateModules *crate = ARENA_NEW(arena, CrateModules);
    FOR_EACH (part, parts)
        if (part->library)
            add_module(arena, crate, parts, part);
    if (crate->modules.count && !is_empty(parts.items[0]))
        add_module(arena, crate, parts, parts.items[0]);
    return crate;
}

const PartModule *rust_module_of(const CrateModules *crate, const char *library)
{
    FOR_EACH (module, crate->modules)
        if (module.part->library && text_equal(module.part->library, library))
            return &crate->modules.items[module_index];
    return NULL;
}

bool rust_is_split(const Emitter *e)
{
    return e->modules->crate && e->modules->crate->modules.count;
}

bool rust_holds(const Emitter *e, const Decl *decl)
{
    return e->part ? part_holds(e->part, decl) : !rust_is_split(e);
}

bool rust_holds_library(const Emitter *e, const char *library)
{
    if (!e->part)
        return !rust_is_split(e);
    return e->part->part->library && text_equal(e->part->part->library, library);
}

static bool has_module(const Emitter *e, PartModule module)
{
    return !module.part->library || part_library(module.part, e->plan);
}

void rust_declare_modules(Emitter *e)
{
    FOR_EACH (module, e->modules->crate->modules) {
        if (!has_module(e, module))
            continue;
        rust_separate(e);
        if (module.part->library)
            rust_comment(
                e, CONCAT(e->arena, "/// What the library `", module.part->name, "` declares."));
        ITEM_LINE(e, module.part->library ? "pub mod " : "mod ", module.name, ";");
        ITEM_LINE(e, "pub use self::", module.name, "::*;");
    }
}

// Each module has its own idiomatic functions, which hide its C functions. A glob of everything
// would bring those back, so what bindings.rs itself has is named.
void rust_gather_idioms(Emitter *e)
{
    static const char *const loader_api[] = {"has_function", "has_library", "load_library"};
    Strings names = rust_helper_names(e);
    for (size_t i = 0; i < COUNT(loader_api); i++)
        LIST_PUSH(e->arena, &names, names_global(e->plan, loader_api[i]));
    FOR_EACH (name, names)
        ITEM_LINE(e, "pub use super::", name, ";");
    FOR_EACH (module, e->modules->crate->modules) {
        if (!has_module(e, module))
            continue;
        ITEM_LINE(e, "pub use super::", module.name, "::__idiomatic::*;");
        if (!module.part->library)
            continue;
        BLOCK_OPEN(e, "pub mod ", module.name);
        ITEM_LINE(e, "pub use super::super::", module.name, "::__idiomatic::*;");
        rust_close(e);
    }
}
