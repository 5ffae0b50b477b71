// Everything that a user can ask for. The command line fills one in, and a profile or a saved model
// adds to it.
#pragma once

#include "bundle/options.h"
#include "lang/languages.h"
#include "sdk/sdk.h"

// What --lang calls a saved model, and the extension of its files.
#define MODEL_NAME "json"
#define MODEL_EXTENSION ".json"

typedef struct {
    // What to read.
    Strings headers;
    Strings clang_arguments;
    Strings models; // saved ones, to start from instead of headers
    const char *target;
    SdkOptions sdk;

    // What the bindings look like.
    Settings settings;
    void *language_settings[LANGUAGE_COUNT];
    Strings libraries; // as --library gave them

    Strings instances; // of templates, for a shim

    // What to write.
    Strings outputs;
    const char *language;
    const char *link_format;
    const char *wrapper_path;
    const char *shim_path;
    const char *depfile;
    Strings depfile_targets;
    bool only_checks;

    // These are for one command each.
    const char *name_to_explain;
    bool is_strict;
    int diff_format; // a DiffFormat
    Strings binaries;
    BundleOptions bundle;
    const char *package_name, *package_folder;

    bool wants_help, wants_version, is_verbose;
    const char *manual; // the completions or the reference to print

    LIST(GivenOption) given; // the options that set all of the above, in order
} Request;

#define REQUEST(field) offsetof(Request, field)

Request *request_new(Arena *arena);
// Sets what one option sets. Reports a wrong value.
bool request_apply(Request *request, GivenOption given, Diags *diags);
// The field that the option sets.
const void *request_field(const Request *request, const GivenOption *given);
LanguageSetup request_setup(Request *request, const Language *language, Diags *diags);

// Applies a profile's options where the user has not chosen. If the user gave an allowlist, it
// takes the place of the profile's, and `takes_allowlists` is false.
bool request_apply_profile(Request *request, ProfileOptions options, bool takes_allowlists,
                           Diags *diags);

// options.c
extern const OptionGroup selection_options, wrapper_options, package_options;
// All the groups that shape bindings: those for every language, and then each language's own.
OptionGroups binding_option_groups(Arena *arena);
