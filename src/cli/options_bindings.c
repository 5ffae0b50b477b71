// The options that say what is bound and how it looks. They have bindgen's names and meanings.
#include "cli/options.h"

#define PATTERNS(name, field, text)                                                                \
    {name, "REGEX", OPTION_PATTERNS, CONFIG(settings.field), .help = (text)}
#define SWITCH(name, field, text)                                                                  \
    {name, NULL, OPTION_SWITCH, CONFIG(settings.field), .help = (text)}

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
    SWITCH("wrap-static-fns", wraps_static_functions,
           "bind static and inline functions, through C wrappers that you compile"),
    {"wrap-static-fns-suffix", "SUFFIX", OPTION_TEXT, CONFIG(settings.wrapper_suffix),
     .help = "what a wrapper's symbol ends in; by default __extern"},
    {0},
};

const OptionGroup selection_options = {"Selection", selection};

static const char *const enum_styles[] = {"consts", "newtype_global", NULL};
static const char *const macro_types[] = {"unsigned", "signed", "c", NULL};

static const Option style[] = {
    {"default-enum-style", "STYLE", OPTION_CHOICE, CONFIG(settings.enum_style),
     .help = "how enums look", .choices = enum_styles},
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
