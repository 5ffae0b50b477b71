// Decides where bindings go, and in which language.
#include "base/os.h"
#include "base/path.h"
#include "driver/steps.h"

static const char *title_of(const Language *language)
{
    return language ? language->title : "JSON";
}

static void report_unknown_extension(const Run *run, const char *path)
{
    Strings extensions = {0};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        LIST_PUSH(run->arena, &extensions, languages[i]->extension);
    diag_hint(diag_usage(run->diags, "cannot tell the language of '%s'", path),
              "end its name in one of %s, " MODEL_EXTENSION ", or pass --lang",
              strings_join(run->arena, extensions, ", "));
}

static void add_destination(Run *run, const char *path, const Language *language)
{
    Destination *destination = ARENA_NEW(run->arena, Destination);
    *destination = (Destination){path, language, .outputs = {.arena = &destination->arena}};
    LIST_PUSH(run->arena, &run->destinations, destination);
}

static bool add_file(Run *run, const char *path, const Language *fallback)
{
    const Language *language = language_of_file(path);
    bool is_named = language || text_equal(path_extension(path), MODEL_EXTENSION);
    if (text_equal(path, "-"))
        diag_hint(diag_usage(run->diags, "-o needs a file, not '-'"),
                  "with no -o, bindings go to standard output");
    else if (!is_named && !run->request->language && os_file_kind(path) != FILE_SPECIAL)
        report_unknown_extension(run, path);
    else
        add_destination(run, path, is_named ? language : fallback);
    return !run->diags->error_count;
}

static bool check_is_written(const Run *run, const Language *language)
{
    FOR_EACH (destination, run->destinations)
        if (destination->language == language)
            return true;
    diag_hint(diag_usage(run->diags, "--lang asks for %s, but '%s' is named for another language",
                         title_of(language), run->destinations.items[0]->path),
              "end its name in %s", language ? language->extension : MODEL_EXTENSION);
    return false;
}

static bool check_can_merge(const Run *run)
{
    FOR_EACH (destination, run->destinations) {
        const Language *language = destination->language;
        if (!language || !(language->merge || language->unites_models))
            diag_hint(diag_usage(run->diags, "cannot merge %s into %s",
                                 run->request->models.count < 2 ? "targets" : "versions",
                                 title_of(language)),
                      language && language->packager
                          ? "see 'sdkbind package', or write one file for each"
                          : "write one file for each");
        else if (language != run->destinations.items[0]->language)
            diag_usage(run->diags, "a merge writes one language at a time");
        else
            continue;
        return false;
    }
    return true;
}

bool choose_destinations(Run *run)
{
    const Request *request = run->request;
    const Language *fallback = request->language ? language_named(request->language) : languages[0];
    if (!request->outputs.count)
        add_destination(run, NULL, fallback);
    FOR_EACH (path, request->outputs)
        if (!add_file(run, path, fallback))
            return false;
    return (!request->language || check_is_written(run, fallback)) &&
           (request->package_name || !pipeline_merges(run) || check_can_merge(run));
}
