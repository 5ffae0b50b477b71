// Several targets in one run: which were asked for, and a parse for each.
#include "driver/steps.h"

Strings targets_named(const Run *run)
{
    Strings triples = {0};
    FOR_EACH (given, run->request->given)
        if (request_field(run->request, &given) == (const void *)&run->request->target)
            strings_add_once(run->arena, &triples, given.value);
    return triples;
}

// A profile and the environment add to a request, and may add other things for another target.
static Request *request_for(const Run *run, const char *triple)
{
    Request *request = request_new(run->arena);
    FOR_EACH (given, run->request->given)
        request_apply(request, given, run->diags);
    request->headers = run->request->headers;
    strings_extend(run->arena, &request->clang_arguments, run->request->clang_arguments);
    request->target = triple;
    return request;
}

static bool check_usage(const Run *run)
{
    const Request *request = run->request;
    const char *misfit = request->link_format ? "--link" : NULL;
    if (request->sdk.packages.count)
        misfit = "--pkg-config";
    if (request->sdk.type_sources.count)
        misfit = "--types-from";
    if (run->purpose != PURPOSE_GENERATE)
        diag_usage(run->diags, "this command takes only one --target");
    else if (misfit)
        diag_hint(diag_usage(run->diags, "%s is for one target, but --target is repeated", misfit),
                  "save a model for each target, and merge them with --from");
    return !run->diags->error_count;
}

bool load_headers_for_targets(Run *run)
{
    Strings triples = targets_named(run);
    if (triples.count < 2)
        return load_headers(run);
    if (!check_usage(run))
        return false;
    Request *users = run->request;
    LIST(Request *) requests = {0};
    for (size_t i = 0; i + 1 < triples.count; i++)
        LIST_PUSH(run->arena, &requests, request_for(run, triples.items[i]));
    users->target = triples.items[triples.count - 1];
    LIST_PUSH(run->arena, &requests, users);
    FOR_EACH (request, requests) {
        run->request = request;
        if (!load_headers(run))
            return false;
    }
    // With one filter, a pattern counts as used if it matches on any target.
    if (!run->sdk)
        FOR_EACH (request, requests)
            request->settings.filter = users->settings.filter;
    return true;
}
