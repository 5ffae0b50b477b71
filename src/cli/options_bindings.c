// The options that say what is bound and how it looks. They have bindgen's names and meanings.
#include "cli/options_bindings.h"

#include "base/text.h"

static const Pattern *as_rule(const GivenOption *given, Diags *diags)
{
    Pattern *rule = ARENA_NEW(diags->arena, Pattern);
    *rule = (Pattern){.option = given->option->name,
                      .text = given->value ? given->value : "",
                      .is_users = given->is_users};
    return rule;
}

static bool omit_functions(void *field, const GivenOption *given, Diags *diags)
{
    *(const Pattern **)field = as_rule(given, diags);
    return true;
}

static bool read_kinds(void *field, const GivenOption *given, Diags *diags)
{
    // The last three are C++'s, and there is never anything of their kinds.
    static const char *const known[] = {"functions",    "types",       "vars", "methods",
                                        "constructors", "destructors", NULL};
    Strings kinds = strings_split(diags->arena, given->value, ",");
    FOR_EACH (kind, kinds) {
        if (text_index(kind, known) < 0) {
            diag_hint(diag_usage(diags, "--generate has no kind '%s'", kind),
                      "use functions, types and vars, separated by commas");
            return false;
        }
    }
    OmittedKinds *omitted = field;
    const Pattern **fields[] = {&omitted->functions, &omitted->types, &omitted->vars};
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
    {"generate", "KINDS", OPTION_CUSTOM, CONFIG(settings.filter.omitted), .apply = read_kinds,
     .help = "bind only these of functions, types and vars, separated by commas",
     .may_be_empty = true},
    CUSTOM("ignore-functions", NULL, filter.omitted.functions, omit_functions, "bind no functions"),
    SWITCH("no-record-matches", filter.tolerates_unused,
           "do not warn of a pattern that matches nothing"),
    SWITCH("wrap-static-fns", wraps_static_functions,
           "bind static and inline functions, through C wrappers that you compile"),
    {"wrap-static-fns-suffix", "SUFFIX", OPTION_TEXT, CONFIG(settings.wrapper_suffix),
     .help = "what a wrapper's symbol ends in; by default __extern"},
    {0},
};

const OptionGroup selection_options = {"Selection", selection};

static const char *const enum_styles[] = {"consts",   "newtype_global",      "newtype",
                                          "bitfield", "bitfield_global",     "moduleconsts",
                                          "rust",     "rust_non_exhaustive", NULL};
static const char *const macro_types[] = {"unsigned", "signed", "c", NULL};

static bool read_enum_style(void *field, const GivenOption *given, Diags *diags)
{
    (void)diags;
    *(EnumChoice *)field =
        (EnumChoice){(EnumStyle)text_index(given->value, enum_styles), given->is_users};
    return true;
}

static const Option style[] = {
    {"default-enum-style", "STYLE", OPTION_CUSTOM, CONFIG(settings.default_enums),
     .apply = read_enum_style, .help = "how enums look", .choices = enum_styles},
    SWITCH("no-prepend-enum-name", no_enum_name_prefix, "keep the C names of enum constants"),
    {"default-macro-constant-type", "TYPE", OPTION_CHOICE, CONFIG(settings.macro_type),
     .help = "the type of a macro that is a plain number", .choices = macro_types},
    PATTERNS("must-use-type", must_use_types, "warn when a result of these types is ignored"),
    SWITCH("with-derive-default", derives_default, "implement Default for records"),
    SWITCH("no-layout-tests", no_layout_tests, "leave out the compile-time layout assertions"),
    SWITCH("no-doc-comments", no_doc_comments, "leave out documentation"),
    {0},
};

const OptionGroup style_options = {"Style", style};
