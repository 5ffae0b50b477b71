// The files of a crate's bindings. bindings.rs has the helpers, the loader's tables and the
// re-exports, and each part of the project is a module in the folder beside it.
#pragma once

#include "lang/parts.h"
#include "lang/rust/items.h"

// The folder of the modules, beside bindings.rs, and the loader's file in it.
#define MODULES_FOLDER "bindings"
#define LOADER_FILE MODULES_FOLDER "/loader.rs"

typedef struct {
    const ProjectPart *part;
    const char *name;
} PartModule;

// What the files of one crate share.
struct CrateModules {
    LIST(PartModule) modules; // none if there is only one part, which bindings.rs then holds
    // What any module uses of the helpers: a bit for each Support, and Emitter.alignments.
    unsigned helpers;
    uint64_t alignments;
    const char *forwarding_prefix; // as in crate.h; NULL if the crate compiles no C
};

CrateModules *rust_name_modules(Arena *arena, ProjectParts parts);
// The module that has the library, or NULL.
const PartModule *rust_module_of(const CrateModules *crate, const char *library);

// merge.c
// Adds bindings.rs and the modules, in `folder`.
void rust_merge_crate(VersionPlans versions, CrateModules *crate, const char *folder,
                      Outputs *outputs);
