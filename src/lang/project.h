// A project that is ready to publish: bindings, and the files that a package manager wants around
// them. The driver decides what may be written; a language's Packager says what the files hold.
#pragma once

#include "lang/native_build.h"
#include "lang/parts.h"
#include "sdk/profile.h"

// Who owns a file once it has been written.
typedef enum {
    OWNER_SDKBIND, // each run writes it again, so it must carry OUTPUT_MARK
    OWNER_USER,    // it is written only if it is missing
    OWNER_BOTH,    // each run writes again only the lines between two marks
} Owner;

#define SECTION_START "sdkbind rewrites the lines from here"
#define SECTION_END "sdkbind rewrites the lines up to here"

typedef struct {
    const char *path; // within the project's folder
    Owner owner;
    Buf text;
    const char *section; // for OWNER_BOTH, the lines between the marks
} ProjectFile;

typedef struct {
    Arena *arena;
    Diags *diags;
    const char *name, *folder;
    VersionPlans versions;  // one for each version of the SDK on each target, oldest first
    ProjectParts parts;     // the same bindings, split by library
    const Profile *profile; // NULL if the bindings are of no SDK
    Outputs *bindings;      // what the language's emitter writes, under project_path()
    LIST(ProjectFile *) files;
    NativeLibraries native; // what the package compiles, apart from a language's own engine
} Project;

// Whether a package can have Project.native.
typedef enum {
    COMPILES_NOTHING,
    COMPILES_ONE_VERSION,  // its publisher compiles it, with the headers that are installed there
    COMPILES_EACH_VERSION, // each user does, for the version that they choose
} NativeSupport;

struct Packager {
    // Says what a name must be like if this one is not, and otherwise returns NULL.
    const char *(*objects_to_name)(Arena *arena, const char *name);
    bool needs_profile;
    // It writes Project.parts, and so can take models that differ only in a library's own version.
    bool takes_library_versions;
    NativeSupport compiles;
    // Reports what it cannot package.
    void (*write)(Project *project);
};

// A word such as "{{name}}" in a template, and the text that takes its place.
typedef struct {
    const char *key, *text;
} Blank;

const char *project_path(const Project *project, const char *path);
const Plan *project_newest(const Project *project);
// Adds a file from an embedded template. `blanks` ends with a NULL key. For OWNER_BOTH, the blank
// called "section" is what goes between the marks.
ProjectFile *project_add(Project *project, const char *path, Owner owner, const char *template_path,
                         const Blank *blanks);
// The part as that plan has it, or NULL if the plan lacks its library.
const PartVersion *project_part_in(const ProjectPart *part, const Plan *plan);
// Adds the text of a source in Project.native as a file.
void project_add_source(Project *project, const char *path, const char *text);
// What follows each -l that links the library on the platform, which is the plan's model or one of
// its platforms. No name needs quoting anywhere; any other is reported.
Strings project_linked_names(const Project *project, const NativeLibrary *library, const Plan *plan,
                             const Model *platform);
// What is bound, in characters that need no escape in any manifest or comment.
const char *project_title(const Project *project);
// The C name of a function that every version has in the library, or NULL. A smoke test looks it
// up.
const char *project_sample_function(const Project *project, const char *library);
// Whether the name starts with a letter, ends with a letter or a digit, and otherwise has only
// those and `punctuation`. It must also be usable as a file's name on every system.
bool project_name_is_plain(const char *name, const char *punctuation, size_t longest);
// Whether the word is one of those that spaces separate.
bool project_is_among(Arena *arena, const char *word, const char *words);
// The name with an underscore for each character that an identifier cannot have.
const char *project_identifier(Arena *arena, const char *name);
