// --shim: gets a model by writing C++ with a C interface around the headers.
#include "shim/shim.h"

#include "base/embedded.h"
#include "base/os.h"
#include "base/path.h"
#include "driver/library_names.h"
#include "driver/preamble.h"
#include "driver/steps.h"
#include "parse/api/api.h"
#include "sdk/binaries.h"
#include "sdk/exports.h"

// Each check leaves out at least one more call. Three are already rare.
enum { MOST_CHECKS = 64 };

static const char *support(Arena *arena)
{
    return CONCAT(arena, embedded_text("src/shim/support/memory.hpp"), "\n",
                  embedded_text("src/shim/support/converters.hpp"), "\n",
                  embedded_text("src/shim/support/callbacks.hpp"));
}

static const char *shim_name(const Run *run)
{
    const char *file = path_name(run->request->shim_path);
    return arena_strndup(run->arena, file, strlen(file) - strlen(path_extension(file)));
}

bool shim_check_usage(const Run *run)
{
    const Request *request = run->request;
    static const char *const extensions[] = {".cpp", ".cc", ".cxx", NULL};
    bool saves = false;
    FOR_EACH (destination, run->destinations)
        saves |= !destination->language;
    if (!request->shim_path) {
        if (request->instances.count)
            diag_usage(run->diags, "--instantiate needs --shim");
    } else if (text_index(path_extension(request->shim_path), extensions) < 0 ||
               !text_is_identifier(shim_name(run))) {
        diag_hint(diag_usage(run->diags, "--shim cannot be named '%s'", request->shim_path),
                  "its name starts those of its functions, so use an identifier and .cpp");
    } else if (saves || request->models.count || targets_named(run).count > 1) {
        diag_hint(diag_usage(run->diags, "a shim is made from the headers, for one target"),
                  "it cannot be saved in a model, or merged");
    } else if (run->purpose == PURPOSE_VERIFY) {
        diag_hint(diag_usage(run->diags, "there is nothing to verify with --shim"),
                  "compile the shim, which asserts every size that the bindings hold");
    }
    FOR_EACH (instance, request->instances)
        if (strpbrk(instance, ";{}#@\\\"'/\r\n") || !strchr(instance, '<'))
            diag_hint(diag_usage(run->diags, "--instantiate takes a template with its arguments"),
                      "write it as in 'geo::box<int>'");
    return !run->diags->error_count;
}

// Exports

static Strings library_folders(const Run *run)
{
    Arena *arena = run->arena;
    Strings folders = {0}, arguments = run->request->clang_arguments;
    for (size_t i = 0; i < arguments.count; i++)
        if (compiler_flag_value(arguments, i, "-L"))
            LIST_PUSH(arena, &folders, compiler_flag_value(arguments, i, "-L"));
    strings_extend(arena, &folders, run->packages.library_folders);
    strings_extend(arena, &folders, path_list_from(arena, "LIBRARY_PATH"));
    strings_extend(arena, &folders, path_list_from(arena, "LD_LIBRARY_PATH"));
    strings_extend(arena, &folders, library_installed_folders(arena, &run->target));
    LIST_PUSH(arena, &folders, ".");
    return folders;
}

static const char *find_library(const Run *run, const char *value)
{
    Arena *arena = run->arena;
    if (library_is_path(value))
        return value;
    const char *name = library_link_name(arena, &run->target, value);
    Strings folders = library_folders(run);
    FOR_EACH (folder, folders) {
        for (int is_archive = 0; is_archive < 2; is_archive++) {
            const char *path = path_join(
                arena, folder,
                library_is_file(value) ? value
                                       : binaries_link_name(arena, name, is_archive, &run->target));
            if (os_file_kind(path) == FILE_REGULAR)
                return path;
        }
    }
    return NULL;
}

static Strings named_libraries(const Run *run)
{
    Strings libraries = {0};
    strings_extend(run->arena, &libraries, run->request->libraries);
    strings_extend(run->arena, &libraries, run->packages.libraries);
    if (run->sdk && !run->request->libraries.count) {
        FOR_EACH (library, run->sdk->found) {
            const char *path = binaries_find_shared(run->arena, run->sdk, &library);
            if (path)
                LIST_PUSH(run->arena, &libraries, path);
        }
    }
    return libraries;
}

// NULL if they are not known.
static const Map *read_exports(Run *run)
{
    Map *symbols = ARENA_NEW(run->arena, Map);
    Strings libraries = named_libraries(run), paths = {0};
    FOR_EACH (library, libraries) {
        const char *path = find_library(run, library);
        bool is_read = path && exports_read(run->arena, path, symbols);
        if (is_read)
            LIST_PUSH(run->arena, &paths, path);
        // A package also names the system's libraries, some of which are only scripts.
        if (is_read || !strings_contain(run->request->libraries, library))
            continue;
        diag_hint(
            diag_warn(run->diags, NOWHERE,
                      "cannot read the symbols of '%s', so the shim may use some that it lacks",
                      library),
            "give --library the path of its .so, .a or .lib file");
        return NULL;
    }
    run_note_files(run, paths);
    return paths.count ? symbols : NULL;
}

// The shim

const char *shim_text_after(const Run *run, const char *preamble)
{
    return CONCAT(run->arena, "// A C interface to C++, generated ", OUTPUT_MARK, "\n\n", preamble,
                  "\n", run->shim_body);
}

const char *shim_standard(const Run *run)
{
    return api_standard(run->request->clang_arguments);
}

Strings shim_compiler_flags(const Run *run)
{
    Arena *arena = run->arena;
    Strings given = run->request->clang_arguments, flags = {0};
    LIST_PUSH(arena, &flags, CONCAT(arena, "-std=", shim_standard(run)));
    LIST_PUSH(arena, &flags, "-iquote.");
    if (run->sdk)
        strings_extend(arena, &flags, sdk_include_flags(arena, run->sdk));
    strings_extend(arena, &flags, parse_flags_for_compiler(arena, given, true));
    FOR_EACH (argument, given)
        if (text_starts_with(argument, "-stdlib=") || text_equal(argument, "-fno-rtti"))
            LIST_PUSH(arena, &flags, argument);
    return flags;
}

static bool check_until_clean(const Shim *shim, ApiSession *session, Diags *diags)
{
    CheckOutcome outcome = CHECK_AGAIN;
    for (int checks = 0; outcome == CHECK_AGAIN && checks < MOST_CHECKS; checks++) {
        ShimParts parts = {0};
        shim_prune(shim);
        const char *text = shim_source(shim, checks > 0, &parts);
        outcome = api_check(session, text, parts, checks > 0);
    }
    if (outcome == CHECK_AGAIN)
        diag_hint(
            diag_error(diags, NOWHERE, "the shim still has errors after %d checks", MOST_CHECKS),
            "narrow it with an allowlist or a blocklist");
    return outcome == CHECK_PASSED;
}

static Model *make_model(Run *run, const ParseRequest *parse, const ApiResult *read)
{
    Shim shim = {run->arena, read->api, read->target, read->size_type};
    Settings *settings = &run->request->settings;
    shim_apply_roles(&shim, settings->role_rules, run->diags);
    settings->role_rules = (RoleRules){0};
    shim_settle_lifetimes(&shim);
    shim_choose_names(&shim);
    shim_lower(&shim);
    if (!check_until_clean(&shim, read->session, run->diags))
        return NULL;
    shim_prune(&shim);
    shim_relate_members(&shim);
    // The shim must see what the parse saw, however it is compiled.
    Strings preamble = preamble_make(run->arena, compiler_defines(run), parse, false);
    run->shim_preamble = preamble_text(run->arena, preamble);
    run->shim_body = CONCAT(run->arena, api_undefines(read->session), support(run->arena),
                            shim_source(&shim, false, &(ShimParts){0}));

    // The classes are the language's own shape already, and Rust links the shim.
    settings->is_idiomatic = settings->wraps_static_functions = false;
    settings->is_dynamic = settings->has_link_features = false;
    Model *model = shim_model(&shim);
    Loadable library = {read->api->name, .file_names = library_file_names(run->arena, &run->target,
                                                                          read->api->name)};
    // A package builds the shim, so its model lists what that links; see pass/built_library.c.
    if (!run->request->package_name)
        LIST_PUSH(run->arena, &model->origin.libraries, library);
    return model;
}

ParseResult shim_parse(Run *run, ParseRequest parse)
{
    parse.filter = &run->request->settings.filter;
    ApiRequest request = {shim_name(run), support(run->arena), run->request->instances,
                          read_exports(run)};
    ApiResult read = api_read(run->arena, &parse, &request, run->diags);
    Model *model = read.api ? make_model(run, &parse, &read) : NULL;
    api_close(read.session);
    return (ParseResult){model, read.files, read.variables};
}
