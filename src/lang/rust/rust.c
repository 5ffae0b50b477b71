// Rust, as the driver and the passes see it.
#include "lang/languages.h"
#include "lang/rust/bindgen/annotations.h"
#include "lang/rust/bindgen/bindgen.h"
#include "lang/rust/emitter.h"

extern const Packager rust_packager; // crate.c

// Primitive types are here too, as in bindgen, and so are the helpers' names.
static const char keywords[] =
    "_ abstract alignof as async await become box break const continue crate do dyn else enum "
    "extern false final fn for gen if impl in let loop macro match mod move mut offsetof override "
    "priv proc pub pure ref return Self self sizeof static struct super trait true try type typeof "
    "unsafe unsized use virtual where while yield "
    "bool f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize "
    "__support __BindgenBitfieldUnit __BindgenComplex __BindgenFloat16 __IncompleteArrayField "
    "__Unaligned __BindgenUnionField __loader __LIBRARIES __LIBRARY __PLACES __SYMBOL __SYMBOLS __Symbol __Variadic "
    "__idiomatic __calls";

// In a pattern, the prelude's variants would be taken for constants. The rest are functions that
// the bindings import, and that a parameter would hide from its function's body.
static const char *const reserved_locals[] = {"Some",   "None", "Ok",       "Err", "transmute",
                                              "zeroed", "null", "null_mut", NULL};

static bool declines_translations(const LanguageSetup *setup)
{
    const RustSettings *rust = setup->own_settings;
    return rust->is_compatible;
}

static bool binds_only_arithmetic(const LanguageSetup *setup)
{
    const RustSettings *rust = setup->own_settings;
    return rust->is_compatible && !rust->has_macro_fallback;
}

static void configure(Plan *plan)
{
    const RustSettings *rust = rust_settings(plan);
    Abilities *abilities = &plan->abilities;
    if (plan->model->api)
        rust_check_class_options(plan);
    if (rust->library_struct)
        abilities->access = ACCESS_USERS_HANDLE;
    else if (plan->settings->is_dynamic)
        abilities->access = ACCESS_LOADER;
    // bindgen has no tables, and its struct has no functions to load one with.
    abilities->has_tables = !rust->is_compatible && !rust->library_struct;
    // They need std, and a module to keep the C functions in.
    abilities->has_idioms =
        !rust->is_compatible && !rust->has_modules && !rust->library_struct && !rust->uses_core;
    abilities->pads_explicitly = rust->has_explicit_padding;
    abilities->keeps_size_t = rust->keeps_size_t;
    abilities->types_numbers_by_value = rust->macro_type != MACRO_TYPE_C;
    if (!rust_is_at_least(rust, 78))
        abilities->int128_caveat =
            "has a 128-bit integer, which Rust aligns and passes as C does only from 1.78";

    plan->naming.shares_users_names = callbacks_want(rust->callbacks, QUESTION_ITEM_NAME);
    plan->naming.nests_tags = !rust->has_unnested_names;
    plan->naming.tags_have_keywords = rust->has_c_naming;
    if (rust->anonymous_field_prefix)
        plan->naming.anonymous_member = rust->anonymous_field_prefix;
}

static void after_naming(Plan *plan)
{
    rust_name_slots(plan);
    rust_name_members(plan);
    rust_check_constants(plan);
    bindgen_announce_items(plan);
}

static void emit(const Plan *plan, const char *path, Outputs *outputs)
{
    rust_write_file(plan, outputs_add(outputs, path), NULL, &(ModuleNames){0});
}

const Language rust_language = {
    .name = "rust",
    .title = "Rust",
    .extension = ".rs",
    .module_separator = "::",
    .comment_marker = ANNOTATION_MARKER,
    .options = rust_option_groups,
    .settings_size = sizeof(RustSettings),
    .abilities = {.placement = PLACE_BY_ATTRIBUTES,
                  .passing = PASS_NATIVELY,
                  .access = ACCESS_LINKER,
                  .links_wrappers = true},
    .naming = {.keywords = keywords,
               .reserved_locals = reserved_locals,
               .has_type_namespace = true,
               .unnamed_type = "_bindgen_ty_",
               .anonymous_member = "__bindgen_anon_",
               .rename = rust_rename,
               .rename_field = rust_rename_field,
               .module_of = rust_module_path,
               .name_enumerators = rust_name_enumerators,
               .inner_name = rust_variant_path,
               .is_also_value = rust_is_constructor},
    .start = bindgen_start,
    .declines_translations = declines_translations,
    .binds_only_arithmetic = binds_only_arithmetic,
    .wants_to_edit = bindgen_wants_to_edit,
    .macro_rewriter = bindgen_macro_rewriter,
    .edit_model = bindgen_edit_model,
    .finish = bindgen_finish,
    .configure = configure,
    .choose_forms = rust_choose_styles,
    .refuses_value = rust_refuses_value,
    .refuses_node = rust_refuses_node,
    .after_naming = after_naming,
    .emit = emit,
    .merge = rust_merge,
    .announce_versions = rust_announce_features,
    .packager = &rust_packager,
    .needs_main_thread = true,
};
