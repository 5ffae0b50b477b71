// Cuts a model down to what bindgen binds, for --bindgen-compatible. A crate that was written for
// bindgen may define by hand whatever bindgen leaves out, so one item more can break it.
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

void bindgen_narrow_model(Arena *arena, const RustSettings *rust, Model *model, Filter *filter)
{
    FOR_EACH (decl, model->decls) {
        drop_attributes(rust, decl);
        if (decl->is_macro)
            narrow_macro(arena, rust, decl, filter);
        else if (decl->kind == DECL_VARIABLE && decl->variable.initial_value)
            make_constant(arena, decl);
    }
}
