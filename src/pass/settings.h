// The choices that shape bindings, from the command line or a profile. Zero is each one's default.
#pragma once

#include "model/filter.h"

typedef enum {
    ENUM_CONSTS,         // an integer alias, and constants of it
    ENUM_NEWTYPE_GLOBAL, // a struct around the integer, and constants beside it
} EnumStyle;

typedef enum { MACRO_TYPE_UNSIGNED, MACRO_TYPE_SIGNED, MACRO_TYPE_C } MacroType;

typedef struct {
    Filter filter;
    int enum_style; // an EnumStyle
    int macro_type; // a MacroType
    bool no_enum_name_prefix;
    Patterns must_use_types;
    bool derives_default;
    bool no_layout_tests, no_doc_comments;
    bool wraps_static_functions;
    const char *wrapper_suffix;
    bool is_dynamic; // load libraries when they are first used, instead of linking to them
} Settings;
