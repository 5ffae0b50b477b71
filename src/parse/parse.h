// Headers in, model out. This folder is the only code that knows libclang.
#pragma once

#include "model/filter.h"

// A C type, and the text of an initialiser for it: a macro's name or a list in braces.
typedef struct {
    const char *type, *initializer;
} TypedInitializer;

typedef LIST(TypedInitializer) TypedInitializers;

typedef struct {
    Strings headers;
    // A built-in header, which is read before the others. Both are NULL if there is none.
    const char *wrapper_name, *wrapper_text;
    Strings clang_arguments;
    const Target *target; // NULL for clang's own default
    // If the target's C library is not here, stand-ins that have none of its layouts will do.
    bool may_lack_c_library;
    // Only what this allows is read, with all that it needs. NULL reads everything.
    const Filter *filter;
    const FilterList *allowed; // even if there is no filter, because it may ask for more of C++
    bool wants_comments;
    bool ignores_annotations; // nothing will ask for the roles that they give
    // A declaration whose comment holds this text is read with that comment, whatever the two
    // members above say. It may be NULL.
    const char *marker;
    // If this is set, it sees each macro that has no parameters, and returns another body or NULL.
    const char *(*rewrite_macro)(void *context, const char *name, const char *body);
    void *rewrite_context;
    TypedInitializers macro_types;     // for macros that are a bare {...}
    TypedInitializers record_defaults; // for records whose default is not all zeros
    bool translates_macros, translates_inline_functions;
    // A macro for any other value than Constant.is_arithmetic describes may be left out.
    bool wants_only_arithmetic;
    Strings macro_prototypes; // in C, for macros whose types the user gives
} ParseRequest;

typedef struct {
    Model *model;      // NULL if the parse failed
    Strings files;     // every header that was read
    Strings variables; // the environment variables that can change the result
} ParseResult;

ParseResult parse_headers(Arena *arena, const ParseRequest *request, Diags *diags);

// The line that makes C read a header.
void parse_write_include(Buf *out, const char *path);

// Those of clang's arguments that gcc takes too, and that it needs to see the headers in the same
// way.
Strings parse_flags_for_compiler(Arena *arena, Strings clang_arguments, bool is_cpp);

typedef struct {
    const char *path;
    const char *version;            // such as "Debian clang version 19.1.7"
    const char *resource_directory; // holds its <stddef.h>; NULL if that was not found
} LibclangInfo;

// Loads libclang, unless it is loaded already. Returns NULL if there is none that will do.
const LibclangInfo *libclang_load(Arena *arena, Diags *diags);
