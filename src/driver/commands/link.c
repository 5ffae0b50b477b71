// sdkbind link: prints link directives, without loading libclang.
#include "driver/steps.h"

static bool write_directives(Run *run)
{
    const char *format = run->request->link_format;
    // A program that takes its headers from elsewhere can still link.
    if (run->sdk)
        sdk_check_headers(run->sdk, SEVERITY_WARNING, run->diags);
    return linking_write(run, format ? format : "flags") && run_write_outputs(run);
}

bool run_link(Run *run)
{
    const Request *request = run->request;

    if (request->clang_arguments.count)
        diag_usage(run->diags, "link does not run clang, but was given '%s' for it",
                   request->clang_arguments.items[0]);
    else if (!request->sdk.name && !request->sdk.packages.count)
        diag_usage(run->diags, "link needs --sdk or --pkg-config");
    else
        return run_find_sdk(run) && write_directives(run);
    return false;
}
