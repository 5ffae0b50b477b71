// The options that shape only Rust bindings. They have bindgen's names and meanings.
#include "cli/options_bindings.h"

#include "base/text.h"

#include <stdlib.h>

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
        minor -= minor && text_ends_with(rest, "-nightly");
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

static const char *const editions[] = {"2018", "2021", "2024", NULL};
static const char *const alias_styles[] = {"type_alias", "new_type", "new_type_deref", NULL};
static const char *const union_styles[] = {"bindgen_wrapper", "manually_drop", NULL};

static const Option shapes[] = {
    {"rust-target", "VERSION", OPTION_CUSTOM, CONFIG(settings.rust.target), .apply = read_target,
     .help = "use only what this Rust has, from 1.51; by default 1.83"},
    {"rust-edition", "EDITION", OPTION_CUSTOM, CONFIG(settings.rust.edition), .apply = read_edition,
     .help = "the edition of the crate that includes the bindings", .choices = editions},
    SWITCH("use-core", rust.uses_core, "use core instead of std"),
    {"ctypes-prefix", "PATH", OPTION_TEXT, CONFIG(settings.rust.ctypes_prefix),
     .help = "the module that has c_int and its like; implies --flat"},
    {"raw-line", "LINE", OPTION_LIST, CONFIG(settings.rust.raw_lines),
     .help = "put this line of Rust before the bindings; implies --flat", .may_be_empty = true},
    SWITCH("flat", rust.is_flat,
           "put the items at the top level, as bindgen does, not in a module"),
    {"yield-to", "FILE", OPTION_LIST, CONFIG(bindgen.including_files),
     .help = "with --flat, let this Rust file's items take the place of macros"},
    SWITCH("disable-header-comment", rust.no_header_comment, "leave out the file's first comment"),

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
    SWITCH("translate-enum-integer-types", rust.translates_enum_integers,
           "write u32 and its like for an enum's integer"),

    CHOICE("default-alias-style", "STYLE", rust.alias_style, alias_styles, "how typedefs look"),
    PATTERNS("normal-alias", rust.aliases[ALIAS_PLAIN], "make these typedefs aliases"),
    PATTERNS("new-type-alias", rust.aliases[ALIAS_NEWTYPE], "make these typedefs structs"),
    PATTERNS("new-type-alias-deref", rust.aliases[ALIAS_NEWTYPE_DEREF],
             "make these typedefs structs with Deref and DerefMut"),

    CHOICE("default-non-copy-union-style", "STYLE", rust.union_style, union_styles,
           "how a union looks if a member is not Copy"),
    PATTERNS("bindgen-wrapper-union", rust.unions[UNION_WRAPPER],
             "make these unions structs of accessors, if a member is not Copy"),
    PATTERNS("manually-drop-union", rust.unions[UNION_MANUALLY_DROP],
             "put the members of these unions in ManuallyDrop, if one is not Copy"),
    SWITCH("disable-untagged-union", rust.wraps_all_unions,
           "make every union a struct of accessors"),
    SWITCH("explicit-padding", rust.has_explicit_padding, "give all padding a field"),
    SWITCH("flexarray-dst", rust.has_unsized_records,
           "let a record that ends in a flexible array be unsized"),
    CHOICE("default-visibility", "VISIBILITY", rust.visibility, visibility_names,
           "who sees fields and the accessors of bit-fields"),

    SWITCH("c-naming", rust.has_c_naming, "name tags struct_x, union_x and enum_x"),
    SWITCH("disable-nested-struct-naming", rust.has_unnested_names,
           "name a tag inside a record inner, not outer_inner"),
    {"anon-fields-prefix", "PREFIX", OPTION_TEXT, CONFIG(settings.rust.anonymous_field_prefix),
     .help = "what anonymous members' names start with; by default __bindgen_anon_"},

    SWITCH("fit-macro-constant-types", rust.fits_macros, "let macros be 8 or 16 bits wide"),
    SWITCH("generate-cstr", rust.has_c_strings, "make string constants &CStr"),
    SWITCH("no-size_t-is-usize", rust.keeps_size_t, "keep size_t and ssize_t as C defines them"),
    SWITCH("no-convert-floats", rust.keeps_float_names, "write c_float and c_double"),
    SWITCH("use-array-pointers-in-arguments", rust.has_array_pointers,
           "make an array parameter a pointer to the whole array"),

    CUSTOM("override-abi", "REGEX=ABI", rust.abis, read_rule,
           "give these functions, typedefs and fields another ABI, such as C-unwind"),
    {"extern-block-attrs", "ATTRIBUTES", OPTION_LIST, CONFIG(settings.rust.extern_attributes),
     .help = "put these on every extern block"},
    {"wasm-import-module-name", "NAME", OPTION_TEXT, CONFIG(settings.rust.wasm_module),
     .help = "the WebAssembly module that functions are imported from"},
    {0},
};

const OptionGroup rust_options = {"Rust", shapes};

#define DERIVES(suffix, kind, what)                                                                \
    CUSTOM("with-derive-custom" suffix, "REGEX=A,B", rust.derives[kind], read_rule,                \
           "add derives to these " what)
#define ATTRIBUTES(suffix, kind, what)                                                             \
    CUSTOM("with-attribute-custom" suffix, "REGEX=#[A],#[B]", rust.attributes[kind],               \
           read_attributes, "add attributes to these " what)

static const Option traits[] = {
    SWITCH("no-derive-copy", rust.no_copy, "derive Copy for nothing"),
    SWITCH("no-derive-debug", rust.no_debug, "derive Debug for nothing"),
    {"no-derive-default", NULL, OPTION_CLEAR, CONFIG(settings.derives_default),
     .help = "implement Default for nothing, even if the profile asks for it"},
    SWITCH("with-derive-hash", rust.derives_hash, "derive Hash where possible"),
    SWITCH("with-derive-partialeq", rust.derives_partial_eq, "derive PartialEq where possible"),
    SWITCH("with-derive-eq", rust.derives_eq, "derive Eq and PartialEq where possible"),
    SWITCH("with-derive-partialord", rust.derives_partial_ord,
           "derive PartialOrd and PartialEq where possible"),
    SWITCH("with-derive-ord", rust.derives_ord, "derive all four comparisons where possible"),
    SWITCH("impl-debug", rust.implements_debug, "write Debug out where it cannot be derived"),
    SWITCH("impl-partialeq", rust.implements_partial_eq,
           "also compare records that hold a type whose PartialEq is your own"),
    PATTERNS("no-copy", rust.without_copy, "do not derive Copy and Clone for these types"),
    PATTERNS("no-debug", rust.without_debug, "do not implement Debug for these types"),
    PATTERNS("no-default", rust.without_default, "do not implement Default for these types"),
    PATTERNS("no-hash", rust.without_hash, "do not derive Hash for these types"),
    PATTERNS("no-partialeq", rust.without_partial_eq, "derive no comparison for these types"),
    DERIVES("", KIND_ANY, "types"),
    DERIVES("-struct", KIND_STRUCT, "structs"),
    DERIVES("-enum", KIND_ENUM, "enums"),
    DERIVES("-union", KIND_UNION, "unions"),
    ATTRIBUTES("", KIND_ANY, "types"),
    ATTRIBUTES("-struct", KIND_STRUCT, "structs"),
    ATTRIBUTES("-enum", KIND_ENUM, "enums"),
    ATTRIBUTES("-union", KIND_UNION, "unions"),
    CUSTOM("field-attr", "TYPE::FIELD=ATTRIBUTE", rust.field_attributes, read_field_attribute,
           "add an attribute to one field"),
    {0},
};

const OptionGroup trait_options = {"Rust traits and attributes", traits};
