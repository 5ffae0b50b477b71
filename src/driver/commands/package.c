// sdkbind package: writes a project that is ready to publish.
#include "base/path.h"
#include "driver/project_folder.h"
#include "driver/steps.h"

static const char *packaged_languages(Arena *arena)
{
    Strings names = {0};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (languages[i]->packager)
            LIST_PUSH(arena, &names, languages[i]->name);
    return strings_join(arena, names, ", ");
}

// Returns NULL after reporting a mistake.
static const Language *check_usage(const Run *run)
{
    const Request *request = run->request;
    const Language *language = request->language ? language_named(request->language) : NULL;
    const char *name = request->package_name, *objection = NULL;
    if (!language || !language->packager)
        diag_usage(run->diags, "package needs --lang, with one of: %s",
                   packaged_languages(run->arena));
    else if (!name || !request->package_folder)
        diag_usage(run->diags, "package needs %s", name ? "--into DIR" : "--name NAME");
    else if ((objection = language->packager->objects_to_name(run->arena, name)))
        diag_hint(diag_usage(run->diags, "'%s' cannot be the name of a %s package",
                             text_printable(run->arena, name), language->title),
                  "%s", objection);
    else
        return language;
    return NULL;
}

// Each model's options are made from the list of those given, so ours must be in it.
static void imply_options(Run *run)
{
    GivenOption given = option_named(binding_option_groups(run->arena), "link-features");
    request_apply(run->request, given, run->diags);
}

// Beside --from, --sdk only names the models' profile, and nothing is to be searched for.
static const char *take_profile_option(Request *request)
{
    const char *name = request->sdk.name;
    if (!request->models.count)
        return name;
    size_t kept = 0;
    FOR_EACH (given, request->given)
        if (request_field(request, &given) != (const void *)&request->sdk.name)
            request->given.items[kept++] = given;
    request->given.count = kept;
    request->sdk.name = NULL;
    return name;
}

static bool load_profile(const Run *run, const char *given, const Packager *packager,
                         Project *project)
{
    const char *sdk = run->sources.items[0]->model->origin.sdk;
    bool is_built_in = sdk && strings_contain(profile_built_in_names(run->arena), sdk);
    if (given || is_built_in)
        project->profile = profile_load(run->arena, given ? given : sdk, run->diags);
    else if (sdk && packager->needs_profile)
        diag_hint(
            diag_usage(run->diags, "the package needs the profile of the SDK %s, to find it", sdk),
            "pass its path with --sdk");
    if (project->profile && !(sdk && text_equal(project->profile->name, sdk)))
        diag_usage(run->diags, "the models were not saved with the profile '%s'", given);
    return !run->diags->error_count;
}

static void warn_of_paths(const Run *run, const Source *source)
{
    FOR_EACH (library, source->model->origin.libraries)
        FOR_EACH (file, library.file_names)
            if (path_is_absolute(file) && source == run->sources.items[0])
                diag_hint(diag_warn(run->diags, NOWHERE,
                                    "the package will load '%s', which its users may not have",
                                    file),
                          "give --library the library's name instead of its path");
}

bool run_package(Run *run)
{
    Request *request = run->request;
    const Language *language = check_usage(run);
    if (!language)
        return false;
    ProjectFolder folder = {request->package_folder,
                            .identity =
                                CONCAT(run->arena, language->name, " ", request->package_name)};
    if (!project_folder_open(run, &folder))
        return false;
    const char *profile = take_profile_option(request);
    imply_options(run);
    run->takes_library_versions = language->packager->takes_library_versions;
    if (!pipeline_plan(run, PURPOSE_GENERATE))
        return false;

    Destination *destination = run->destinations.items[0];
    Project project = {run->arena,
                       run->diags,
                       request->package_name,
                       folder.path,
                       parts_sdk_versions(run->arena, destination->versions),
                       parts_split(destination->versions, run->takes_library_versions, run->diags),
                       .bindings = &destination->outputs};
    FOR_EACH (source, run->sources) {
        source->request->settings.is_published = true;
        warn_of_paths(run, source);
    }
    if (run->diags->error_count || !load_profile(run, profile, language->packager, &project) ||
        !gather_native_sources(run, language, &project))
        return false;
    report_plans(run);
    language->packager->write(&project);
    return !run->diags->error_count && finish_languages(run) &&
           project_folder_update(run, &folder, &project);
}
