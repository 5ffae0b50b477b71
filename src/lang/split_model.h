// Decides which part holds each declaration of one model, and whether that model's libraries can
// go beside another model's SDK. parts.c chooses the parts and their versions.
#pragma once

#include "lang/parts.h"

typedef struct {
    VersionPlan version;
    const ProjectPart **holders; // by Decl.index
    bool *has_no_library;        // by Decl.index: it is in no library's own header
    Map by_name;                 // of what the plan declares
} SplitModel;

// The part for the library, or NULL.
const ProjectPart *part_named(ProjectParts parts, const char *library);
// Fills in everything but `version`, which must be set.
void split_declarations(Arena *arena, ProjectParts parts, SplitModel *split);
// A declaration that keeps the donor's series of libraries from compiling beside the host's SDK, or
// NULL.
const Decl *split_find_conflict(const SplitModel *donor, const SplitModel *host,
                                const char *series);
