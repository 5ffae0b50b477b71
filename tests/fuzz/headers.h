// Parses a header, for the fuzz targets whose input is an option.
#pragma once

#include "bindings.h"

#include "parse/parse.h"

int __lsan_is_turned_off(void); // NOLINT(bugprone-reserved-identifier)

// A parse leaves libclang's index to the end of the process.
int __lsan_is_turned_off(void) // NOLINT(bugprone-reserved-identifier)
{
    return 1;
}

// The targets run from the root of the checkout. Returns NULL if the request is refused.
static inline Model *fuzz_parse(const char *header, ParseRequest request, Diags *diags)
{
    static Arena lasting;
    if (!libclang_load(&lasting, &(Diags){.arena = &lasting}) ||
        os_file_kind(header) == FILE_MISSING)
        abort();
    LIST_PUSH(diags->arena, &request.headers, header);
    Model *model = parse_headers(diags->arena, &request, diags).model;
    if (model)
        model->origin.title = "fuzz";
    return model;
}
