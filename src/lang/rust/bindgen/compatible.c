// Cuts a model down to what bindgen binds, for --bindgen-compatible. A crate that was written for
// bindgen may define by hand whatever bindgen leaves out, so one item more can break it.
#include "lang/languages.h"
#include "lang/rust/bindgen/bindgen.h"

static const Pattern rule = {.option = "bindgen-compatible", .text = "", .is_users = true};

// With its fallback, bindgen also takes any integer that clang can evaluate, as a plain number.
static void narrow_macro(Arena *arena, const RustSettings *rust, Decl *decl, Filter *filter)
{
    const Value *value = decl->kind == DECL_CONSTANT ? decl->constant.value : NULL;
    if (decl->kind == DECL_MACRO || (value && decl->constant.is_arithmetic))
        return;
    if (value && rust->has_macro_fallback && type_integer(decl->type)) {
        decl->type = type_integer(decl->type);
        decl->alias_of = NULL;
        decl->constant = (Constant){.value = value, .form = FORM_NUMBER};
        return;
    }
    map_put(arena, &filter->omitted_macros, decl->name, &rule);
}

static const Type *string_type(Arena *arena, const Type *written, const Value *string)
{
    written = type_resolve(written);
    if (written->kind == TYPE_ARRAY)
        return written;
    Type *array = ARENA_NEW(arena, Type);
    *array = (Type){.kind = TYPE_ARRAY,
                    .size = string->string.count * string->string.unit_size,
                    .align = string->string.unit_size,
                    .array = {.of = written->inner, .count = string->string.count}};
    return array;
}

static void make_constant(Arena *arena, Decl *decl)
{
    const Value *value = decl->variable.initial_value;
    decl->kind = DECL_CONSTANT;
    decl->problem = PROBLEM(NONE);
    decl->constant = (Constant){.value = value};
    if (value->kind == VALUE_STRING)
        decl->type = string_type(arena, decl->type, value);
}

// A crate that denies warnings would fail on an attribute that bindgen does not write.
static void drop_attributes(const RustSettings *rust, Decl *decl)
{
    decl->notes.deprecated = NULL;
    if (decl->kind == DECL_FUNCTION && !rust->reads_function_attributes)
        decl->function.must_use_result = false;
    for (size_t i = 0; decl->kind == DECL_RECORD && i < decl->record.fields.count; i++)
        decl->record.fields.items[i]->notes.deprecated = NULL;
    for (size_t i = 0; decl->kind == DECL_ENUM && i < decl->enumeration.enumerators.count; i++)
        decl->enumeration.enumerators.items[i]->notes.deprecated = NULL;
}

// bindgen's wchar_t is unsigned, which is harmless until a value is negative.
static void keep_sign(Arena *arena, Decl *decl)
{
    const Value *value = decl->kind == DECL_CONSTANT ? decl->constant.value : NULL;
    bool is_negative = value && value->kind == VALUE_INTEGER && value->integer.high;
    const Type *integer = decl->type ? type_integer(decl->type) : NULL;
    if (!integer || integer->kind != TYPE_INT || !integer->integer.character ||
        !(decl->kind == DECL_ENUM || (is_negative && !type_enum(decl->type))))
        return;
    Type *plain = ARENA_NEW(arena, Type);
    *plain = *integer;
    plain->integer.character = CHARACTER_NONE;
    decl->type = plain;
}

static void narrow_cpp(Arena *arena, const Model *model, Decl *decl, Filter *filter)
{
    keep_sign(arena, decl);
    // bindgen shows a class's private data and typedefs, and no instance for its own sake.
    if (decl->problem.kind == PROBLEM_CPP_PRIVATE && decl->kind != DECL_FUNCTION)
        decl->problem = PROBLEM(NONE);
    if (decl->kind == DECL_TYPEDEF && decl->protection == PROTECTION_PRIVATE)
        decl->is_implied = false;
    const Decl *outer = decl->parent ? decl->parent : decl->owner;
    decl->is_implied |= decl->generic.instance_of || (outer && outer->generic.instance_of);
    bool is_instances = decl->owner && decl->owner->generic.instance_of && !decl_is_type(decl);
    if (is_instances)
        map_put_address(arena, &filter->omitted_decls, decl, &rule);
    // It knows size_t and its like by their names, in any namespace.
    Decl unscoped = *decl;
    unscoped.name = decl->own_name;
    if (unscoped.name && typedef_standard_integer(&unscoped, &model->target)) {
        decl->name = decl->own_name;
        decl->scopes = (Scopes){0};
    }
}

void bindgen_narrow_model(Arena *arena, const RustSettings *rust, Model *model, Filter *filter)
{
    filter->blocks_no_instances = true;
    // bindgen calls a typedef `u32` by the name `u32_`, even for its blocklists.
    Strings keywords = strings_split(arena, rust_language.naming.keywords, " ");
    FOR_EACH (keyword, keywords)
        map_put(arena, &filter->marked_names, keyword, CONCAT(arena, keyword, "_"));
    FOR_EACH (decl, model->decls) {
        drop_attributes(rust, decl);
        if (model->is_cpp)
            narrow_cpp(arena, model, decl, filter);
        if (decl->is_macro)
            narrow_macro(arena, rust, decl, filter);
        else if (decl->kind == DECL_VARIABLE && decl->variable.initial_value)
            make_constant(arena, decl);
    }
}
