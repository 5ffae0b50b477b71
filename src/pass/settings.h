// The choices that shape bindings, from the command line or a profile. Zero is each one's default.
#pragma once

#include "model/filter.h"
#include "pass/callbacks.h"
#include "pass/rust_settings.h"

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

typedef struct {
    Filter filter;
    EnumChoice default_enums;
    Patterns enums[ENUM_STYLE_COUNT];
    int macro_type; // a MacroType
    bool no_enum_name_prefix;
    Patterns must_use_types;
    bool derives_default;
    bool no_layout_tests, no_doc_comments;
    bool wraps_static_functions;
    const char *wrapper_suffix;
    bool is_dynamic; // load libraries when they are first used, instead of linking to them
    const char *library_struct; // load them through a struct of this name, as bindgen does
    bool requires_all_symbols;  // that struct cannot be made if one is missing
    RustSettings rust;
    Callbacks *callbacks; // NULL without --callbacks
} Settings;
