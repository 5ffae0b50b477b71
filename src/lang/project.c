#include "lang/project.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

const char *project_path(const Project *project, const char *path)
{
    return path_join(project->arena, project->folder, path);
}

const Plan *project_newest(const Project *project)
{
    return project->versions.items[project->versions.count - 1].plan;
}

const PartVersion *project_part_in(const ProjectPart *part, const Plan *plan)
{
    FOR_EACH (version, part->versions)
        if (version.plan == plan)
            return &part->versions.items[version_index];
    return NULL;
}

static const Blank *blank_at(const char *at, const Blank *blanks)
{
    if (!text_starts_with(at, "{{"))
        return NULL;
    for (; blanks->key; blanks++)
        if (text_starts_with(at + 2, blanks->key) &&
            text_starts_with(at + 2 + strlen(blanks->key), "}}"))
            return blanks;
    return NULL;
}

ProjectFile *project_add(Project *project, const char *path, Owner owner, const char *template_path,
                         const Blank *blanks)
{
    ProjectFile *file = ARENA_NEW(project->arena, ProjectFile);
    *file = (ProjectFile){path, owner, buf_new(project->arena), NULL};
    for (const char *at = template_path ? embedded_text(template_path) : ""; *at;) {
        const Blank *blank = blank_at(at, blanks);
        if (!blank) {
            buf_putc(&file->text, *at++);
            continue;
        }
        if (text_equal(blank->key, "section"))
            file->section = blank->text;
        buf_puts(&file->text, blank->text);
        at += strlen("{{}}") + strlen(blank->key);
    }
    LIST_PUSH(project->arena, &project->files, file);
    return file;
}

void project_add_source(Project *project, const char *path, const char *text)
{
    buf_puts(&project_add(project, path, OWNER_SDKBIND, NULL, NULL)->text, text);
}

// An installation may have only the file that programs load, so ELF linkers are given that.
static const char *linked_name(const Project *project, Loadable library, const Target *target)
{
    const SdkLibrary *spec =
        project->profile ? profile_library(project->profile, library.name) : NULL;
    if (target_uses_elf(target) && library.file_names.count)
        return CONCAT(project->arena, ":", path_name(library.file_names.items[0]));
    return spec && spec->link ? spec->link : library.name;
}

Strings project_linked_names(const Project *project, const NativeLibrary *library, const Plan *plan,
                             const Model *platform)
{
    Strings needs = {0}, names = {0};
    FOR_EACH (loaded, plan->loading.libraries)
        if (text_equal(loaded.name, library->name))
            needs = loaded.needs;
    FOR_EACH (loadable, platform->origin.libraries) {
        if (!strings_contain(needs, loadable.name))
            continue;
        const char *name = linked_name(project, loadable, &platform->target);
        const char *at = name + (*name == ':');
        while (is_word_char(*at) || (at > name && *at && is_one_of(*at, ".+-")))
            at++;
        if (*at)
            diag_error(project->diags, NOWHERE,
                       "the package cannot link '%s', whose name has an unusual character",
                       text_printable(project->arena, name + (*name == ':')));
        LIST_PUSH(project->arena, &names, name);
    }
    return names;
}

const char *project_title(const Project *project)
{
    const Origin *origin = &project_newest(project)->model->origin;
    const char *title = origin->sdk ? origin->sdk : origin->title;
    if (project->profile && project->profile->title)
        title = project->profile->title;
    char *plain = CONCAT(project->arena, title);
    for (char *at = plain; *at; at++)
        if (!is_word_char(*at) && !is_one_of(*at, " .,;()+-"))
            *at = '_';
    return plain;
}

// A function of the C library would be found through any library at all.
static bool looks_up(const Plan *plan, const Callee *callee, const char *library)
{
    return callee->is_looked_up && callee->decl->kind == DECL_FUNCTION && !callee->is_weak &&
           !plan->loading.libraries.items[callee->library].is_c_library &&
           !decl_header(callee->decl) && text_is_identifier(callee->decl->name) &&
           text_equal(plan->loading.libraries.items[callee->library].name, library);
}

static bool is_in_every_version(const Project *project, const char *library, const char *name)
{
    FOR_EACH (version, project->versions) {
        bool is_there = false;
        FOR_EACH (callee, version.plan->callees)
            is_there |=
                text_equal(callee->decl->name, name) && looks_up(version.plan, callee, library);
        if (!is_there)
            return false;
    }
    return true;
}

const char *project_sample_function(const Project *project, const char *library)
{
    const SdkLibrary *spec = project->profile ? profile_library(project->profile, library) : NULL;
    if (spec && spec->trial_function && is_in_every_version(project, library, spec->trial_function))
        return spec->trial_function;
    const Plan *plan = project_newest(project);
    FOR_EACH (callee, plan->callees)
        if (looks_up(plan, callee, library) &&
            is_in_every_version(project, library, callee->decl->name))
            return callee->decl->name;
    return NULL;
}

// Windows takes these for devices, whatever follows a dot.
static bool is_device_name(const char *name)
{
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "COM#", "LPT#", NULL};
    char start[6] = {0};
    for (size_t i = 0; i + 1 < sizeof start && name[i] && name[i] != '.'; i++)
        start[i] = (char)(is_digit(name[i]) ? '#' : name[i] & ~0x20);
    return text_index(start, devices) >= 0;
}

bool project_name_is_plain(const char *name, const char *punctuation, size_t longest)
{
    size_t length = strlen(name);
    for (const char *at = name; *at; at++)
        if (!is_letter(*at) && !is_digit(*at) && !strchr(punctuation, *at))
            return false;
    return is_letter(*name) && length <= longest && !strchr(punctuation, name[length - 1]) &&
           !is_device_name(name);
}

bool project_is_among(Arena *arena, const char *word, const char *words)
{
    return strings_contain(strings_split(arena, words, " "), word);
}

const char *project_identifier(Arena *arena, const char *name)
{
    char *identifier = CONCAT(arena, name);
    for (char *at = identifier; *at; at++)
        if (!is_word_char(*at))
            *at = '_';
    return identifier;
}
