// The options that shape the bindings of every language. They have bindgen's names and meanings.
#include "base/text.h"
#include "driver/request.h"

#define PATTERNS(name, field, text)                                                                \
    {name, "REGEX", OPTION_PATTERNS, REQUEST(settings.field), .help = (text)}
#define SWITCH(name, field, text)                                                                  \
    {name, NULL, OPTION_SWITCH, REQUEST(settings.field), .help = (text)}

static const Pattern *as_rule(const GivenOption *given, Diags *diags)
{
    Pattern *rule = ARENA_NEW(diags->arena, Pattern);
    *rule = (Pattern){.option = given->option->name,
                      .text = given->value ? given->value : "",
                      .is_users = given->is_users};
    return rule;
}

static bool omit_kind(void *field, const GivenOption *given, Diags *diags)
{
    *(const Pattern **)field = as_rule(given, diags);
    return true;
}

static bool read_kinds(void *field, const GivenOption *given, Diags *diags)
{
    static const char *const known[] = {"functions",    "types",       "vars", "methods",
                                        "constructors", "destructors", NULL};
    Strings kinds = strings_split(diags->arena, given->value, ",");
    FOR_EACH (kind, kinds) {
        if (text_index(kind, known) < 0) {
            diag_hint(
                diag_usage(diags, "--generate has no kind '%s'", kind),
                "use functions, types, vars, methods, constructors and destructors, separated by commas");
            return false;
        }
    }
    OmittedKinds *omitted = field;
    const Pattern **fields[] = {&omitted->functions, &omitted->types,        &omitted->vars,
                                &omitted->methods,   &omitted->constructors, &omitted->destructors};
    for (size_t i = 0; i < COUNT(fields); i++)
        if (!strings_contain(kinds, known[i]))
            *fields[i] = as_rule(given, diags);
    return true;
}

static const Option selection[] = {
    PATTERNS("allowlist-function", filter.allow.functions,
             "bind these functions and what they need"),
    PATTERNS("allowlist-type", filter.allow.types, "bind these types and what they need"),
    PATTERNS("allowlist-var", filter.allow.vars, "bind these variables and constants"),
    PATTERNS("allowlist-item", filter.allow.items, "bind anything with these names"),
    PATTERNS("allowlist-file", filter.allow.files,
             "bind everything in the headers with these paths"),
    PATTERNS("blocklist-function", filter.block.functions, "leave out these functions"),
    PATTERNS("blocklist-type", filter.block.types, "leave out these types, for you to supply"),
    PATTERNS("blocklist-var", filter.block.vars, "leave out these variables and constants"),
    PATTERNS("blocklist-item", filter.block.items, "leave out anything with these names"),
    PATTERNS("blocklist-file", filter.block.files, "leave out everything in these headers"),
    PATTERNS("opaque-type", filter.opaque_types, "bind these types as bytes of the right size"),
    SWITCH("no-recursive-allowlist", filter.is_not_recursive,
           "bind only what the allowlists match, not what that needs"),
    {"generate", "KINDS", OPTION_CUSTOM, REQUEST(settings.filter.omitted), .apply = read_kinds,
     .help = "bind only these of functions, types, vars, methods, constructors and destructors",
     .may_be_empty = true},
    {"ignore-functions", NULL, OPTION_CUSTOM, REQUEST(settings.filter.omitted.functions),
     .apply = omit_kind, .help = "bind no functions", .is_repeatable = true},
    {"ignore-methods", NULL, OPTION_CUSTOM, REQUEST(settings.filter.omitted.methods),
     .apply = omit_kind, .help = "bind no methods of C++ classes", .is_repeatable = true},
    SWITCH("no-record-matches", filter.tolerates_unused,
           "do not warn of a pattern that matches nothing"),
    {"macro", "PROTOTYPE", OPTION_LIST, REQUEST(settings.macro_prototypes),
     .help =
         "give a function-like macro these types, as in 'unsigned BIT(int i)'; may be repeated"},
    {0},
};

// A model does not keep these, because it holds their result.
const OptionGroup selection_options = {"Selection", selection, .is_for_profiles = true};

static const Option wrappers[] = {
    SWITCH("wrap-static-fns", wraps_static_functions,
           "bind static and inline functions, through C wrappers that you compile"),
    {"wrap-static-fns-suffix", "SUFFIX", OPTION_TEXT, REQUEST(settings.wrapper_suffix),
     .help = "what a wrapper's symbol ends in; by default __extern"},
    {0},
};

const OptionGroup wrapper_options = {"Static functions", wrappers, .is_for_profiles = true,
                                     .is_for_models = true};

static const Option shim[] = {
    {"shim", "NAME.cpp", OPTION_TEXT, REQUEST(shim_path), .names_a_file = true,
     .help =
         "bind C++ classes and functions through this file, which is generated for you to compile"},
    {"instantiate", "TYPE", OPTION_LIST, REQUEST(instances),
     .help =
         "with --shim, also bind this instance of a class or function template, as in 'box<int>'; may be repeated"},
    {0},
};

static const OptionGroup shim_options = {"C++", shim, .is_for_profiles = true};

static const Option symbols[] = {
    {"prefix-link-name", "PREFIX", OPTION_TEXT, REQUEST(settings.symbols.prefix),
     .help = "link to symbols that have this before their names"},
    {"distrust-clang-mangling", NULL, OPTION_SWITCH, REQUEST(settings.symbols.uses_plain_names),
     .help = "link to each name as it is written, whatever symbol the header gives it"},
    {"generate-inline-functions", NULL, OPTION_SWITCH,
     REQUEST(settings.symbols.links_inline_functions),
     .help = "bind inline functions that are not static; the library must export them"},
    {0},
};

static const OptionGroup symbol_options = {"Symbols", .options = symbols};

static const Option style[] = {
    SWITCH("no-layout-tests", no_layout_tests, "leave out the compile-time layout assertions"),
    SWITCH("no-doc-comments", no_doc_comments, "leave out documentation"),
    {0},
};

static const OptionGroup style_options = {"Style", style, .is_for_profiles = true,
                                          .is_for_models = true};

static const Option engines[] = {
    SWITCH("compiled", is_compiled,
           "also write a faster engine, which needs a C compiler: NAME_native.c for Python, and "
           "NAME_cgo.go for Go"),
    {0},
};

static const OptionGroup engine_options = {"Compiled calls", engines, .is_for_profiles = true,
                                           .is_for_models = true};

static const Option idioms[] = {
    SWITCH("idiomatic", is_idiomatic,
           "give functions the language's own shape: results, errors, strings and slices; C's "
           "shapes stay under raw"),
    {"role", "FUNCTION:PARAMETER=ROLE", OPTION_CUSTOM, REQUEST(settings.role_rules),
     .apply = role_rule_read, .is_repeatable = true, .is_never_written = true,
     .help = "say what a parameter is for, as in 'get_size:size=out'; the first two parts are "
             "regexes; may be repeated"},
    PATTERNS("safe-function", safe_functions,
             "with --idiomatic, vouch that these functions are safe to call from Rust"),
    {0},
};

static const OptionGroup idiom_options = {"Idiomatic functions", idioms, .is_for_profiles = true,
                                          .is_for_models = true};

static bool use_link_features(void *field, const GivenOption *given, Diags *diags)
{
    (void)given;
    (void)diags;
    Settings *settings = field;
    settings->is_dynamic = settings->has_link_features = true;
    return true;
}

static const Option loading[] = {
    SWITCH("dynamic", is_dynamic,
           "make Rust load libraries when they are first used, as the other languages do"),
    {"link-features", NULL, OPTION_CUSTOM, REQUEST(settings), .apply = use_link_features,
     .is_repeatable = true,
     .help =
         "like --dynamic, but the Cargo feature dynamic-linking or static-linking links the libraries instead"},
    {"library", "NAME_OR_PATH", OPTION_LIST, REQUEST(libraries), .names_a_file = true,
     .help =
         "the library to load, or with --link to link, where no profile names it; may be repeated; LIB=PATH replaces a profile's"},
    {0},
};

static const OptionGroup loading_options = {"Loading", loading, .is_for_models = true};

static const Option packages[] = {
    {"pkg-config", "NAME", OPTION_LIST, REQUEST(sdk.packages),
     .help = "take include folders, defines and libraries from this package of pkg-config"},
    {0},
};

const OptionGroup package_options = {"Packages", packages, .is_for_profiles = true};

OptionGroups binding_option_groups(Arena *arena)
{
    static const OptionGroup *const shared[] = {
        &selection_options, &wrapper_options, &shim_options,  &symbol_options, &style_options,
        &loading_options,   &engine_options,  &idiom_options, &package_options};
    LIST(const OptionGroup *) groups = {0};
    for (size_t i = 0; i < COUNT(shared); i++)
        LIST_PUSH(arena, &groups, shared[i]);
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        for (OptionGroups own = languages[i]->options; own && *own; own++)
            LIST_PUSH(arena, &groups, *own);
    LIST_PUSH(arena, &groups, NULL);
    return groups.items;
}
