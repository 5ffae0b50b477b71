// The choices that shape only Rust bindings. They have the meanings that bindgen gives them.
#pragma once

#include "base/map.h"
#include "base/regex.h"
#include "lang/rust/bindgen/callbacks.h"

typedef enum {
    ENUM_CONSTS,         // an integer alias, and constants of it
    ENUM_NEWTYPE_GLOBAL, // a struct around the integer, and constants beside it
    ENUM_NEWTYPE,        // the same, with the constants inside it
    ENUM_BITFIELD,       // a newtype with | and &
    ENUM_BITFIELD_GLOBAL,
    ENUM_MODULE, // a module that holds the alias and the constants
    ENUM_RUST,
    ENUM_RUST_NON_EXHAUSTIVE,
    ENUM_STYLE_COUNT,
} EnumStyle;

typedef struct {
    EnumStyle style;
    bool is_users; // not a profile's, so it must mean all that it does to bindgen
} EnumChoice;

typedef enum { MACRO_TYPE_UNSIGNED, MACRO_TYPE_SIGNED, MACRO_TYPE_C } MacroType;

typedef enum { ALIAS_PLAIN, ALIAS_NEWTYPE, ALIAS_NEWTYPE_DEREF, ALIAS_STYLE_COUNT } AliasStyle;

// How a union is declared. The first two are for one with a member that is not Copy.
typedef enum { UNION_WRAPPER, UNION_MANUALLY_DROP, UNION_PLAIN } UnionStyle;

typedef enum { VISIBILITY_PUBLIC, VISIBILITY_CRATE, VISIBILITY_PRIVATE } Visibility;

// As options and callbacks write them. Ends with NULL.
extern const char *const visibility_names[];

typedef enum { EDITION_ANY, EDITION_2018, EDITION_2021, EDITION_2024 } Edition;

typedef enum { KIND_STRUCT, KIND_ENUM, KIND_UNION, KIND_ANY, KIND_COUNT } ItemKind;

// Text that goes with the names that a regex matches.
typedef struct {
    Patterns names;
    const char *text;
} Rule;

typedef LIST(Rule *) Rules;

typedef struct {
    const char *type, *field, *attribute;
} FieldAttribute;

typedef LIST(FieldAttribute) FieldAttributes;

typedef struct {
    bool is_compatible; // bindgen's set of items and its shapes, and nothing more
    bool has_macro_fallback, reads_function_attributes; // these matter only together with that
    unsigned target;                                    // the 82 of Rust 1.82; 0 for the newest
    Edition edition;

    EnumChoice default_enums;
    Patterns enums[ENUM_STYLE_COUNT];
    bool no_enum_name_prefix;
    int macro_type; // a MacroType
    Patterns must_use_types;

    int alias_style; // an AliasStyle
    Patterns aliases[ALIAS_STYLE_COUNT];
    int union_style; // a UnionStyle
    Patterns unions[UNION_PLAIN];
    bool wraps_all_unions;

    bool has_c_naming, has_unnested_names;
    const char *anonymous_field_prefix;

    bool no_copy, no_debug, derives_default;
    bool derives_hash, derives_partial_eq, derives_eq, derives_partial_ord, derives_ord;
    bool implements_debug, implements_partial_eq;
    Patterns without_copy, without_debug, without_default, without_hash, without_partial_eq;
    Rules derives[KIND_COUNT], attributes[KIND_COUNT];
    FieldAttributes field_attributes;
    int visibility; // a Visibility

    bool uses_core;
    const char *ctypes_prefix;
    bool keeps_size_t, keeps_float_names, translates_enum_integers, has_array_pointers;
    bool has_explicit_padding, has_unsized_records;
    bool fits_macros, has_c_strings;

    bool has_modules, drops_namespaces, keeps_inline_namespaces;
    Strings module_lines; // a module's path and a line for it, in turn
    bool has_nonnull_references, has_distinct_char16, respects_protection;
    bool generates_vtables, has_typed_receivers;
    bool binds_operators, binds_pure_virtuals, binds_private_functions;

    Rules abis;
    Strings extern_attributes;
    const char *wasm_module;

    bool is_flat, no_header_comment;
    Strings raw_lines;
    Strings including_files;
    Map own_items; // the names that the module around a flat file may define

    const char *library_struct; // load the library through a struct of this name, as bindgen does
    bool requires_all_symbols;  // that struct cannot be made if a symbol is missing

    const char *formatter, *rustfmt_configuration;
    bool no_rustfmt;
    Callbacks *callbacks; // NULL without --callbacks
} RustSettings;

static inline bool rust_is_at_least(const RustSettings *rust, unsigned minor)
{
    return !rust->target || rust->target >= minor;
}
