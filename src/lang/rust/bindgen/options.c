// The options that shape only Rust bindings. They have bindgen's names and meanings.
#include "base/text.h"
#include "lang/rust/bindgen/bindgen.h"

#include <stdlib.h>

#define RUST(field) offsetof(RustSettings, field)
#define PATTERNS(name, field, text) {name, "REGEX", OPTION_PATTERNS, RUST(field), .help = (text)}
#define SWITCH(name, field, text) {name, NULL, OPTION_SWITCH, RUST(field), .help = (text)}
#define CHOICE(name, value, field, list, text)                                                     \
    {name, value, OPTION_CHOICE, RUST(field), .help = (text), .choices = (list)}
#define CUSTOM(name, value, field, read, text)                                                     \
    {name,           value,           OPTION_CUSTOM,        RUST(field),                           \
     .help = (text), .apply = (read), .is_repeatable = true}

static bool is_malformed(const GivenOption *given, Diags *diags)
{
    diag_usage(diags, "--%s takes %s, not '%s'", given->option->name, given->option->value,
               given->value);
    return false;
}

// The last `wanted` that is outside brackets, or NULL.
static char *find_last(char *text, char wanted)
{
    int depth = 0;
    for (char *at = text + strlen(text); at-- > text;) {
        depth += (*at == ']') - (*at == '[');
        if (*at == wanted && depth == 0)
            return at;
    }
    return NULL;
}

static bool read_rule(void *field, const GivenOption *given, Diags *diags)
{
    char *regex = arena_strdup(diags->arena, given->value);
    char *equals = find_last(regex, '=');
    if (!equals || equals == regex || !equals[1])
        return is_malformed(given, diags);
    *equals = '\0';
    Rule *rule = ARENA_NEW(diags->arena, Rule);
    rule->text = equals + 1;
    LIST_PUSH(diags->arena, (Rules *)field, rule);
    return patterns_add(
        &rule->names,
        (Pattern){.text = regex, .option = given->option->name, .is_users = given->is_users},
        diags);
}

static bool read_attributes(void *field, const GivenOption *given, Diags *diags)
{
    if (!read_rule(field, given, diags))
        return false;
    const Rules *rules = field;
    char *text = (char *)rules->items[rules->count - 1]->text;
    if (text[strspn(text, " ")] != '#')
        return is_malformed(given, diags);
    for (char *comma; (comma = find_last(text, ','));)
        *comma = ' ';
    return true;
}

static bool read_field_attribute(void *field, const GivenOption *given, Diags *diags)
{
    char *type = arena_strdup(diags->arena, given->value);
    char *colons = strstr(type, "::"), *equals = strchr(type, '=');
    if (!colons || !equals || colons == type || equals <= colons + 2 || !equals[1])
        return is_malformed(given, diags);
    *colons = *equals = '\0';
    LIST_PUSH(diags->arena, (FieldAttributes *)field,
              ((FieldAttribute){type, colons + 2, equals + 1}));
    return true;
}

static bool read_target(void *field, const GivenOption *given, Diags *diags)
{
    enum { OLDEST = 51, LARGEST = 9999 };
    const char *text = given->value;
    unsigned long minor = 0;
    if (!text_equal(text, "nightly")) {
        char *rest = NULL;
        if (text_starts_with(text, "1.") && is_digit(text[2]))
            minor = strtoul(text + 2, &rest, 10);
        if (!rest || (*rest && !is_one_of(*rest, ".-")) || minor > LARGEST) {
            diag_usage(diags, "--rust-target takes a version such as 1.77, or nightly, not '%s'",
                       text);
            return false;
        }
        // A nightly build may lack what its version has once it is released.
        if (minor && text_ends_with(rest, "-nightly"))
            minor--;
        if (minor < OLDEST) {
            diag_usage(diags, "--rust-target %s is too old: the oldest is 1.%d", text, OLDEST);
            return false;
        }
    }
    *(unsigned *)field = (unsigned)minor;
    return true;
}

static bool read_edition(void *field, const GivenOption *given, Diags *diags)
{
    (void)diags;
    *(Edition *)field = (Edition)(EDITION_2018 + text_index(given->value, given->option->choices));
    return true;
}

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

static const char *const editions[] = {"2018", "2021", "2024", NULL};
static const char *const alias_styles[] = {"type_alias", "new_type", "new_type_deref", NULL};
static const char *const union_styles[] = {"bindgen_wrapper", "manually_drop", NULL};

static const Option shapes[] = {
    SWITCH("bindgen-compatible", is_compatible,
           "bind the items that bindgen does, in its shapes, and nothing more"),
    {"default-enum-style", "STYLE", OPTION_CUSTOM, RUST(default_enums), .apply = read_enum_style,
     .help = "how enums look", .choices = enum_styles},
    SWITCH("no-prepend-enum-name", no_enum_name_prefix, "keep the C names of enum constants"),
    CHOICE("default-macro-constant-type", "TYPE", macro_type, macro_types,
           "the type of a macro that is a plain number"),
    PATTERNS("must-use-type", must_use_types, "warn when a result of these types is ignored"),
    {"rust-target", "VERSION", OPTION_CUSTOM, RUST(target), .apply = read_target,
     .help = "use only what this Rust has, from 1.51; by default 1.83"},
    {"rust-edition", "EDITION", OPTION_CUSTOM, RUST(edition), .apply = read_edition,
     .help = "the edition of the crate that includes the bindings", .choices = editions},
    SWITCH("use-core", uses_core, "use core instead of std"),
    {"ctypes-prefix", "PATH", OPTION_TEXT, RUST(ctypes_prefix),
     .help = "the module that has c_int and its like; implies --flat"},
    {"raw-line", "LINE", OPTION_LIST, RUST(raw_lines),
     .help = "put this line of Rust before the bindings; implies --flat", .may_be_empty = true},
    SWITCH("flat", is_flat, "put the items at the top level, as bindgen does, not in a module"),
    {"yield-to", "FILE", OPTION_LIST, RUST(including_files),
     .help = "with --flat, let this Rust file's items take the place of macros",
     .names_a_file = true},
    SWITCH("disable-header-comment", no_header_comment, "leave out the file's first comment"),

    PATTERNS("constified-enum", enums[ENUM_CONSTS], "make these enums an integer and constants"),
    PATTERNS("constified-enum-module", enums[ENUM_MODULE],
             "make these enums a module of constants"),
    PATTERNS("newtype-enum", enums[ENUM_NEWTYPE], "make these enums a struct with constants in it"),
    PATTERNS("newtype-global-enum", enums[ENUM_NEWTYPE_GLOBAL],
             "make these enums a struct with constants beside it"),
    PATTERNS("bitfield-enum", enums[ENUM_BITFIELD], "make these enums a struct with | and &"),
    PATTERNS("rustified-enum", enums[ENUM_RUST],
             "make these enums Rust enums, for which any other value is undefined behaviour"),
    PATTERNS("rustified-non-exhaustive-enum", enums[ENUM_RUST_NON_EXHAUSTIVE],
             "the same, marked non_exhaustive"),
    SWITCH("translate-enum-integer-types", translates_enum_integers,
           "write u32 and its like for an enum's integer"),

    CHOICE("default-alias-style", "STYLE", alias_style, alias_styles, "how typedefs look"),
    PATTERNS("normal-alias", aliases[ALIAS_PLAIN], "make these typedefs aliases"),
    PATTERNS("new-type-alias", aliases[ALIAS_NEWTYPE], "make these typedefs structs"),
    PATTERNS("new-type-alias-deref", aliases[ALIAS_NEWTYPE_DEREF],
             "make these typedefs structs with Deref and DerefMut"),

    CHOICE("default-non-copy-union-style", "STYLE", union_style, union_styles,
           "how a union looks if a member is not Copy"),
    PATTERNS("bindgen-wrapper-union", unions[UNION_WRAPPER],
             "make these unions structs of accessors, if a member is not Copy"),
    PATTERNS("manually-drop-union", unions[UNION_MANUALLY_DROP],
             "put the members of these unions in ManuallyDrop, if one is not Copy"),
    SWITCH("disable-untagged-union", wraps_all_unions, "make every union a struct of accessors"),
    SWITCH("explicit-padding", has_explicit_padding, "give all padding a field"),
    SWITCH("flexarray-dst", has_unsized_records,
           "let a record that ends in a flexible array be unsized"),
    CHOICE("default-visibility", "VISIBILITY", visibility, visibility_names,
           "who sees fields and the accessors of bit-fields"),

    SWITCH("c-naming", has_c_naming, "name tags struct_x, union_x and enum_x"),
    SWITCH("disable-nested-struct-naming", has_unnested_names,
           "name a tag inside a record inner, not outer_inner"),
    {"anon-fields-prefix", "PREFIX", OPTION_TEXT, RUST(anonymous_field_prefix),
     .help = "what anonymous members' names start with; by default __bindgen_anon_"},

    SWITCH("fit-macro-constant-types", fits_macros, "let macros be 8 or 16 bits wide"),
    SWITCH("generate-cstr", has_c_strings, "make string constants &CStr"),
    SWITCH("no-size_t-is-usize", keeps_size_t, "keep size_t and ssize_t as C defines them"),
    SWITCH("no-convert-floats", keeps_float_names, "write c_float and c_double"),
    SWITCH("use-array-pointers-in-arguments", has_array_pointers,
           "make an array parameter a pointer to the whole array"),

    CUSTOM("override-abi", "REGEX=ABI", abis, read_rule,
           "give these functions, typedefs and fields another ABI, such as C-unwind"),
    {"extern-block-attrs", "ATTRIBUTES", OPTION_LIST, RUST(extern_attributes),
     .help = "put these on every extern block"},
    {"wasm-import-module-name", "NAME", OPTION_TEXT, RUST(wasm_module),
     .help = "the WebAssembly module that functions are imported from"},
    {0},
};

static const OptionGroup shape_group = {"Rust", shapes, .is_for_profiles = true,
                                        .is_for_models = true};

#define DERIVES(suffix, kind, what)                                                                \
    CUSTOM("with-derive-custom" suffix, "REGEX=A,B", derives[kind], read_rule,                     \
           "add derives to these " what)
#define ATTRIBUTES(suffix, kind, what)                                                             \
    CUSTOM("with-attribute-custom" suffix, "REGEX=#[A],#[B]", attributes[kind], read_attributes,   \
           "add attributes to these " what)

static const Option traits[] = {
    SWITCH("no-derive-copy", no_copy, "derive Copy for nothing"),
    SWITCH("no-derive-debug", no_debug, "derive Debug for nothing"),
    SWITCH("with-derive-default", derives_default, "implement Default for records"),
    {"no-derive-default", NULL, OPTION_CLEAR, RUST(derives_default),
     .help = "implement Default for nothing, even if the profile asks for it"},
    SWITCH("with-derive-hash", derives_hash, "derive Hash where possible"),
    SWITCH("with-derive-partialeq", derives_partial_eq, "derive PartialEq where possible"),
    SWITCH("with-derive-eq", derives_eq, "derive Eq and PartialEq where possible"),
    SWITCH("with-derive-partialord", derives_partial_ord,
           "derive PartialOrd and PartialEq where possible"),
    SWITCH("with-derive-ord", derives_ord, "derive all four comparisons where possible"),
    SWITCH("impl-debug", implements_debug, "write Debug out where it cannot be derived"),
    SWITCH("impl-partialeq", implements_partial_eq,
           "also compare records that hold a type whose PartialEq is your own"),
    PATTERNS("no-copy", without_copy, "do not derive Copy and Clone for these types"),
    PATTERNS("no-debug", without_debug, "do not implement Debug for these types"),
    PATTERNS("no-default", without_default, "do not implement Default for these types"),
    PATTERNS("no-hash", without_hash, "do not derive Hash for these types"),
    PATTERNS("no-partialeq", without_partial_eq, "derive no comparison for these types"),
    DERIVES("", KIND_ANY, "types"),
    DERIVES("-struct", KIND_STRUCT, "structs"),
    DERIVES("-enum", KIND_ENUM, "enums"),
    DERIVES("-union", KIND_UNION, "unions"),
    ATTRIBUTES("", KIND_ANY, "types"),
    ATTRIBUTES("-struct", KIND_STRUCT, "structs"),
    ATTRIBUTES("-enum", KIND_ENUM, "enums"),
    ATTRIBUTES("-union", KIND_UNION, "unions"),
    CUSTOM("field-attr", "TYPE::FIELD=ATTRIBUTE", field_attributes, read_field_attribute,
           "add an attribute to one field"),
    {0},
};

static const OptionGroup trait_group = {"Rust traits and attributes", traits,
                                        .is_for_profiles = true, .is_for_models = true};

static const Option cpp[] = {
    SWITCH("enable-cxx-namespaces", has_modules, "make namespaces modules, inside one called root"),
    {"module-raw-line", "MODULE LINE", OPTION_PAIRS, RUST(module_lines),
     .help = "put this line of Rust in a module such as root::geo"},
    SWITCH("disable-name-namespacing", drops_namespaces, "leave namespaces out of names"),
    SWITCH("conservative-inline-namespaces", keeps_inline_namespaces,
           "treat inline namespaces like any other"),
    SWITCH("respect-cxx-access-specs", respects_protection,
           "make private and protected fields and bases private"),
    SWITCH("nonnull-references", has_nonnull_references, "make references NonNull"),
    SWITCH("use-distinct-char16-t", has_distinct_char16,
           "write bindgen_cchar16_t for char16_t, for you to supply"),
    SWITCH("vtable-generation", generates_vtables,
           "give a vtable its fields, if its class has no base"),
    SWITCH("use-specific-virtual-function-receiver", has_typed_receivers,
           "give a virtual method a pointer to its class, not to c_void"),
    SWITCH("represent-cxx-operators", binds_operators,
           "bind operators, as operator_add and its like"),
    SWITCH("generate-pure-virtual-functions", binds_pure_virtuals,
           "bind pure virtual methods even with --bindgen-compatible"),
    SWITCH("generate-private-functions", binds_private_functions, "bind private methods"),
    {0},
};

static const OptionGroup cpp_group = {"Rust for C++", cpp, .is_for_profiles = true,
                                      .is_for_models = true};

static const Option loading[] = {
    {"dynamic-loading", "NAME", OPTION_TEXT, RUST(library_struct),
     .help = "as in bindgen: put Rust's functions in a struct that the libloading crate fills"},
    SWITCH("dynamic-link-require-all", requires_all_symbols,
           "make that struct's constructor fail if any symbol is missing"),
    {0},
};

static const OptionGroup loading_group = {"Rust on libloading", loading, .is_for_models = true};

const OptionGroup *const rust_option_groups[] = {&shape_group,   &trait_group,           &cpp_group,
                                                 &loading_group, &bindgen_other_options, NULL};
