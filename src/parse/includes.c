// Code that replaces a library's headers must not repeat what the system's declare, and must
// include those under the same macros. Take this header:
//
//     #define _FILE_OFFSET_BITS 64
//     #include <sys/types.h>
//     off_t seek(off_t to);
//
// Its set-up is the first two lines, and off_t belongs to sys/types.h, whichever file that leads
// to.
#include "parse/includes.h"

#include "base/os.h"
#include "base/path.h"
#include "parse/sources.h"
#include "parse/steps.h"

// How a file belongs to the system. A library's own file has no Owner.
typedef struct {
    const char *header; // what to include for it
    bool is_standard;   // it was first reached through that #include
    bool is_named;      // the user gave that header to sdkbind
} Owner;

typedef struct {
    Arena *arena;
    Unit *unit;
    Strings roots; // the C library's and the kernel's folders, each with its slash
    Map owners;    // by interned file name
} Includes;

void includes_note_include(Unit *unit, CXCursor directive)
{
    Arena *arena = unit->session->arena;
    NotedDirective include = {.file =
                                  unit_locate(unit, clang.getCursorLocation(directive), NULL).file,
                              .name = clang_text(arena, clang.getCursorSpelling(directive)),
                              .included = clang.getIncludedFile(directive)};
    include.path = unit_file_name(unit, include.included);
    if (include.path)
        LIST_PUSH(arena, &unit->directives, include);
}

void includes_note_macro(Unit *unit, const Macro *macro)
{
    if (macro && !macro->settled->parameters && is_feature_macro(macro->name))
        LIST_PUSH(unit->session->arena, &unit->directives,
                  ((NotedDirective){macro->loc.file, macro->name, .body = macro->settled->body}));
}

// Files

static Owner *owner_of(const Includes *includes, const char *file)
{
    return file ? map_get_address(&includes->owners, file) : NULL;
}

static bool set_owner(Includes *includes, const char *file, Owner owner)
{
    if (owner_of(includes, file))
        return false;
    Owner *kept = ARENA_NEW(includes->arena, Owner);
    *kept = owner;
    map_put_address(includes->arena, &includes->owners, file, kept);
    return true;
}

// "/usr/include/" for <sys/stat.h> at /usr/include/sys/stat.h.
static const char *root_of(Arena *arena, const NotedDirective *include)
{
    size_t whole = strlen(include->path), name = strlen(include->name);
    return arena_strndup(arena, include->path, whole > name ? whole - name : 0);
}

static bool is_in_c_library(const Includes *includes, const NotedDirective *include)
{
    return strings_contain(includes->roots, root_of(includes->arena, include));
}

static bool is_in_system_folder(const Includes *includes, const NotedDirective *include)
{
    return clang.Location_isInSystemHeader(
        clang.getLocationForOffset(includes->unit->handle, include->included, 0));
}

// A project may have a "time.h" of its own.
static bool is_standard_include(const Includes *includes, const NotedDirective *include)
{
    return is_standard_header(include->name) &&
           (is_in_c_library(includes, include) || is_in_system_folder(includes, include));
}

static bool uses_private_header(const Includes *includes, const char *file)
{
    FOR_EACH (each, includes->unit->directives)
        if (each.file == file && each.path && is_private_header(each.name) &&
            is_in_c_library(includes, &each))
            return true;
    return false;
}

// The name under which the C library has a file that was given by its path, or NULL.
static const char *name_in_c_library(const Includes *includes, const char *path)
{
    Arena *arena = includes->arena;
    const char *folder = path_name(path_parent(arena, path));
    const char *names[] = {path_name(path), CONCAT(arena, folder, "/", path_name(path))};
    for (size_t i = 0; i < COUNT(names); i++) {
        Strings places = {0};
        FOR_EACH (root, includes->roots)
            LIST_PUSH(arena, &places, CONCAT(arena, root, names[i]));
        if (path_is_among(path, places))
            return names[i];
    }
    return NULL;
}

// Besides its standard headers, the C library has those that use its private ones, as <mntent.h>
// does.
static void judge_include(Includes *includes, const NotedDirective *include)
{
    bool is_named = !include->file || text_equal(include->file, MAIN_FILE);
    if (!is_named && is_standard_include(includes, include)) {
        set_owner(includes, include->path, (Owner){include->name, .is_standard = true});
        return;
    }
    const char *name = is_in_c_library(includes, include) ? include->name : NULL;
    if (is_named)
        name = name_in_c_library(includes, include->path);
    if (!name || is_private_header(name))
        return;
    if (is_standard_header(name) || uses_private_header(includes, include->path))
        set_owner(includes, include->path, (Owner){name, .is_named = is_named});
}

static void find_owners(Includes *includes)
{
    Map seen = {0};
    FOR_EACH (each, includes->unit->directives)
        if (each.path && (marks_c_library(each.name) ||
                          (is_kernel_header(each.name) && is_in_system_folder(includes, &each))))
            strings_add_once(includes->arena, &includes->roots, root_of(includes->arena, &each));
    FOR_EACH (each, includes->unit->directives) {
        if (!each.path || map_get_address(&seen, each.path))
            continue;
        map_put_address(includes->arena, &seen, each.path, each.path);
        const Owner *outer = owner_of(includes, each.file);
        bool is_standard = outer && (outer->is_standard || is_standard_include(includes, &each));
        if (outer)
            set_owner(includes, each.path, (Owner){outer->header, is_standard, outer->is_named});
        else
            judge_include(includes, &each);
    }
    // The library may have included a file by itself before a header of the system did.
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (each, includes->unit->directives) {
            const Owner *outer = owner_of(includes, each.file);
            if (each.path && outer)
                has_grown |= set_owner(includes, each.path, (Owner){.header = outer->header});
        }
    }
}

// Declarations

static void set_header(Decl *decl, const Owner *owner)
{
    if (owner && owner->is_standard) {
        decl->standard_header = owner->header;
    } else if (owner) {
        decl->system_header = owner->header;
        decl->is_librarys_too = owner->is_named;
    }
}

// A library may declare a function such as getopt, before or after a header of the system does.
static void find_redeclaration(const Includes *includes, Entry *entry)
{
    if (!entry->is_read || !decl_linkage(&entry->decl) ||
        entry->first.data[0] == entry->last.data[0])
        return;
    Location last = unit_locate(includes->unit, clang.getCursorLocation(entry->last), NULL);
    const Owner *owner = owner_of(includes, last.file);
    if (decl_header(&entry->decl))
        entry->decl.is_librarys_too |= !owner;
    else if (owner)
        set_header(&entry->decl, &(Owner){owner->header, .is_named = true});
}

// The set-up

// A macro's value as one word, such as "200809L". It is NULL for any other, and "" for none.
static const char *plain_value(const Includes *includes, const char *body)
{
    enum { MOST_RENAMINGS = 8 };
    for (int i = 0; i < MOST_RENAMINGS; i++) {
        Strings words = strings_split(includes->arena, body, " \t()");
        const char *word = words.count ? words.items[0] : "";
        if (words.count > 1 || !text_is_identifier(CONCAT(includes->arena, "_", word)))
            return NULL;
        const Macro *macro = map_get(&includes->unit->session->macros.by_name, word);
        if (!macro || !macro->settled || owner_of(includes, macro->loc.file))
            return word;
        body = macro->settled->body;
    }
    return NULL;
}

static void add_step(const Includes *includes, Model *model, SetupStep step)
{
    FOR_EACH (earlier, model->setup)
        if (earlier.kind == step.kind && text_equal(earlier.name, step.name))
            return;
    LIST_PUSH(includes->arena, &model->setup, step);
}

static void add_definition(const Includes *includes, Model *model, const char *name,
                           const char *body)
{
    const char *value = plain_value(includes, body);
    if (value)
        add_step(includes, model, (SetupStep){SETUP_DEFINE, name, *value ? value : NULL});
}

// The last -D or -U of a macro is the one that counts.
static void add_command_line(const Includes *includes, Model *model)
{
    Strings arguments = arguments_for_clang(includes->unit->session), seen = {0};
    for (size_t i = arguments.count; i-- > 0;) {
        const char *flag = arguments.items[i];
        if (!text_starts_with(flag, "-D") && !text_starts_with(flag, "-U"))
            continue;
        const char *text = flag[2] || i + 1 == arguments.count ? flag + 2 : arguments.items[i + 1];
        size_t length = strcspn(text, "=");
        const char *name = arena_strndup(includes->arena, text, length);
        if (flag[1] == 'D' && is_feature_macro(name) && !strings_contain(seen, name))
            add_definition(includes, model, name, text[length] ? text + length + 1 : "1");
        LIST_PUSH(includes->arena, &seen, name);
    }
}

// Headers may be megabytes long, so the text is searched only for what the names have in common.
static bool asks_about_features(const char *text)
{
    static const char *const internal[] = {"__USE_MISC", "__USE_POSIX", "__USE_XOPEN"};
    static const char *const prefixes[] = {"_POSIX_C", "_BSD", "_DEFAULT"};
    for (const char *at = text; (at = strstr(at, "__USE_")); at++)
        for (size_t i = 0; i < COUNT(internal); i++)
            if (text_starts_with(at, internal[i]))
                return true;
    for (const char *at = text; (at = strstr(at, "_SOURCE")); at++)
        for (size_t i = 0; i < COUNT(prefixes); i++)
            if ((size_t)(at - text) >= strlen(prefixes[i]) &&
                text_starts_with(at - strlen(prefixes[i]), prefixes[i]))
                return true;
    return false;
}

// The files are read again, because clang searches all that it has read for each one's text.
static bool library_asks_about_features(const Includes *includes)
{
    const ParseSession *session = includes->unit->session;
    FOR_EACH (piped, session->piped_headers)
        if (asks_about_features(piped.text.start)) // clang ends every file with a NUL
            return true;
    Buf text = buf_new(includes->arena);
    FOR_EACH (file, session->files) {
        text.length = 0;
        if (!owner_of(includes, file) && os_read_file(file, SIZE_MAX, &text) &&
            asks_about_features(buf_text(&text)))
            return true;
    }
    return false;
}

// What a header declares under `#ifdef __USE_MISC` may need types that -std=c99 hides. Its
// replacement declares that in any case, so it asks for the features that the C library chose.
static void add_default_features(const Includes *includes, Model *model)
{
    const Macro *chosen = map_get(&includes->unit->session->macros.by_name, "_DEFAULT_SOURCE");
    if (chosen && chosen->settled && owner_of(includes, chosen->loc.file) && !model->is_cpp &&
        library_asks_about_features(includes))
        add_definition(includes, model, chosen->name, "1");
}

static void add_directives(const Includes *includes, Model *model)
{
    FOR_EACH (each, includes->unit->directives) {
        if (owner_of(includes, each.file) || (each.file && strstr(each.file, "c++/")))
            continue;
        const Owner *owner = owner_of(includes, each.path);
        if (!each.path) {
            add_definition(includes, model, each.name, each.body);
        } else if (owner) {
            const char *name = is_standard_header(each.name) ? each.name : owner->header;
            if (is_portable_header(name))
                add_step(includes, model, (SetupStep){SETUP_INCLUDE, name, NULL});
        }
    }
}

// The library may have undefined a macro of the system, or used its name before it was defined.
static void free_name(const Includes *includes, Model *model, const char *name, bool is_called)
{
    const Macro *macro = name ? map_get(&includes->unit->session->macros.by_name, name) : NULL;
    for (const MacroDefinition *each = macro ? macro->definitions : NULL; each; each = each->next)
        if (owner_of(includes, each->file) && (is_called || !each->parameters))
            add_step(includes, model, (SetupStep){SETUP_UNDEFINE, name, NULL});
}

static void free_names(const Includes *includes, Model *model, const Decl *decl)
{
    // A macro that is only text is not always written again, so the system's must stay.
    if (decl->kind != DECL_MACRO)
        free_name(includes, model, decl->name, decl->is_macro || decl->kind == DECL_FUNCTION);
    if (decl->kind == DECL_RECORD)
        FOR_EACH (field, decl->record.fields)
            free_name(includes, model, field->name, false);
    if (decl->kind == DECL_ENUM)
        FOR_EACH (enumerator, decl->enumeration.enumerators)
            free_name(includes, model, enumerator->name, false);
}

void includes_read(Reader *reader, Model *model)
{
    Includes includes = {.arena = reader->arena, .unit = reader->unit};
    find_owners(&includes);
    FOR_EACH (decl, model->decls)
        set_header(decl, owner_of(&includes, decl->loc.file));
    FOR_EACH (entry, reader->entries)
        find_redeclaration(&includes, entry);
    add_command_line(&includes, model);
    add_default_features(&includes, model);
    add_directives(&includes, model);
    FOR_EACH (decl, model->decls)
        if (decl->loc.file && !decl_header(decl))
            free_names(&includes, model, decl);
}
