// Reads a C++ interface for a shim, and has clang check the shim that is written from it.
#pragma once

#include "model/api_origin.h"
#include "parse/parse.h"

typedef struct ApiSession ApiSession;

typedef struct {
    const char *name;    // of the shim
    const char *support; // the C++ that every shim starts with, after the headers
    Strings instances;   // of templates, as the user wrote them
    const Map *exports;  // the libraries' symbols; NULL if they are not known
} ApiRequest;

typedef struct {
    Api *api; // NULL if the headers have errors
    ApiSession *session;
    Target target;
    const Type *size_type;
    Strings files, variables; // as in ParseResult
} ApiResult;

ApiResult api_read(Arena *arena, const ParseRequest *headers, const ApiRequest *request,
                   Diags *diags);

// The version of C++ that these arguments of clang's have a shim read as, such as "gnu++17".
const char *api_standard(Strings arguments);
// The directives that must come between the headers and the support code.
const char *api_undefines(ApiSession *session);

typedef enum { CHECK_PASSED, CHECK_AGAIN, CHECK_FAILED } CheckOutcome;

// Gives a problem to each part of the text that does not compile, or needs a symbol which is not
// exported. If the rest may still have such faults, they should be checked again without those.
CheckOutcome api_check(ApiSession *session, const char *text, ShimParts parts, bool is_recheck);
void api_close(ApiSession *session);
