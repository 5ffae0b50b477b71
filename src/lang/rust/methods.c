// The methods of C++ classes: the functions that call through a vtable, and the impl blocks.
#include "lang/rust/emitter.h"

static size_t position_of_this(const Decl *method)
{
    return method->function.method.returns_in_place;
}

void rust_virtual_function(Emitter *e, const Decl *decl)
{
    Signature signature = rust_signature_to_define(e, decl->type->function);
    const char *abi = rust_abi_of(e, decl);
    const char *this = signature.params.items[position_of_this(decl)].name;
    rust_separate(e);
    rust_decl_notes(e, decl);
    rust_must_use_attribute(e, decl);
    LINE(e, "#[inline]");
    ITEM_START(e, "pub unsafe extern \"", abi, "\" fn ", name_of(e->plan, decl));
    rust_finish_with_signature(e, &signature, " {");
    e->indent += INDENT;
    LINE(e, "unsafe { (*(*", this, ".cast::<*const ", rust_inferred_pointer(e, decl), ">()).add(",
         number_text(e->arena, decl->function.method.slot - 1), "))", rust_arguments(e, &signature),
         " }");
    rust_close(e);
}

// The arguments of the call, with `this` in the place of that parameter.
static const char *arguments_of(const Emitter *e, const Decl *decl, const Signature *signature,
                                const char *this)
{
    Strings arguments = {0};
    FOR_EACH (param, signature->params)
        LIST_PUSH(e->arena, &arguments,
                  this && param_index == position_of_this(decl) ? this : param.name);
    return CONCAT(e->arena, "(", strings_join(e->arena, arguments, ", "), ")");
}

static Signature without_this(const Emitter *e, const Decl *decl, const Signature *signature)
{
    Signature rest = *signature;
    rest.params.count = rest.params.capacity = 0;
    FOR_EACH (param, signature->params)
        if (param_index != position_of_this(decl))
            LIST_PUSH(e->arena, &rest.params, param);
    return rest;
}

// Most of the library's classes may point into themselves, as a short std::string does.
static bool is_movable_in_library(const Decl *class)
{
    static const char *const names[] = {"vector<", "unique_ptr<", "shared_ptr<", "weak_ptr<"};
    for (size_t i = 0; class->own_name && i < COUNT(names); i++)
        if (text_starts_with(class->own_name, names[i]))
            return true;
    return false;
}

// Whether the class is known to break if its bytes are moved. `class` may be NULL.
static bool must_stay_in_place(const Emitter *e, const Decl *class, Map *seen)
{
    if (!class || class->record.cpp.transfer == TRANSFER_AS_C || map_get_address(seen, class))
        return false;
    map_put_address(e->arena, seen, class, class);
    const char *outermost = class->scopes.count ? class->scopes.items[0].name : NULL;
    if (outermost && text_equal(outermost, "std"))
        return !is_movable_in_library(class);
    FOR_EACH (base, class->record.cpp.bases)
        if (must_stay_in_place(e, type_record(base->type), seen))
            return true;
    FOR_EACH (field, class->record.cpp.fields) {
        const Type *type = type_resolve(field->type);
        while (type->kind == TYPE_ARRAY)
            type = type_resolve(type->array.of);
        if (must_stay_in_place(e, type_record(type), seen))
            return true;
    }
    return false;
}

static void start_safety_section(Emitter *e, const Decl *decl)
{
    if (decl->notes.comment)
        rust_comment(e, "///");
    rust_comment(e, "/// # Safety");
    rust_comment(e, "///");
}

static void write_boxing_constructor(Emitter *e, const Decl *decl, const Signature *signature)
{
    const char *object = names_local(e->plan, "__object"), *box = "::std::boxed::Box";
    Signature own = without_this(e, decl, signature);
    start_safety_section(e, decl);
    rust_comment(e, "/// The object may point into itself, so it must stay in its box.");
    LINE(e, "#[inline]");
    START(e, "pub unsafe fn ", style_of(e->plan, decl)->method_name);
    rust_finish_with_signature(e, &own, CONCAT(e->arena, " -> ", box, "<Self> {"));
    e->indent += INDENT;
    LINE(e, "let ", object, " = ", box, "::new(::std::mem::MaybeUninit::<Self>::uninit());");
    LINE(e, "let ", object, " = ", box, "::into_raw(", object, ").cast::<Self>();");
    OPEN(e, "unsafe");
    LINE(e, rust_path(e, decl), arguments_of(e, decl, signature, object), ";");
    LINE(e, box, "::from_raw(", object, ")");
    rust_close(e);
    rust_close(e);
}

static void write_constructor(Emitter *e, const Decl *decl, const Signature *signature)
{
    const char *object = names_local(e->plan, "__object");
    Signature own = without_this(e, decl, signature);
    start_safety_section(e, decl);
    rust_comment(
        e, "/// This moves the object once it is built, so its address must not matter to it.");
    rust_comment(e, CONCAT(e->arena, "/// `", name_of(e->plan, decl), "` builds one in place."));
    LINE(e, "#[inline]");
    START(e, "pub unsafe fn ", style_of(e->plan, decl)->method_name);
    rust_finish_with_signature(e, &own, " -> Self {");
    e->indent += INDENT;
    LINE(e, "let mut ", object, " = ", e->std, "::mem::MaybeUninit::uninit();");
    OPEN(e, "unsafe");
    LINE(e, rust_path(e, decl),
         arguments_of(e, decl, signature, CONCAT(e->arena, object, ".as_mut_ptr()")), ";");
    LINE(e, object, ".assume_init()");
    rust_close(e);
    rust_close(e);
}

static void write_method(Emitter *e, const Decl *class, const Decl *decl)
{
    const Method *method = &decl->function.method;
    bool is_boxed = method->kind == METHOD_CONSTRUCTOR && must_stay_in_place(e, class, &(Map){0});
    if (is_boxed && e->rust->uses_core) // which has no Box, so only the function builds one
        return;
    Signature signature = rust_signature_to_define(e, decl->type->function);
    rust_separate(e);
    rust_decl_notes(e, decl);
    if (method->kind == METHOD_CONSTRUCTOR) {
        (is_boxed ? write_boxing_constructor : write_constructor)(e, decl, &signature);
        return;
    }
    rust_must_use_attribute(e, decl);
    LINE(e, "#[inline]");
    START(e, "pub unsafe fn ", style_of(e->plan, decl)->method_name);
    const char *this = NULL;
    if (method->kind == METHOD_STATIC) {
        rust_finish_with_signature(e, &signature, " {");
    } else {
        Signature own = without_this(e, decl, &signature);
        rust_finish_with_receiver(e, method->is_const ? "&self" : "&mut self", &own, " {");
        // A virtual method may take its object as a pointer to void.
        const char *cast = method->is_const ? "self as *const Self as _" : "self as *mut Self as _";
        this = method->is_virtual ? cast : "self";
    }
    e->indent += INDENT;
    LINE(e, "unsafe { ", rust_path(e, decl), arguments_of(e, decl, &signature, this), " }");
    rust_close(e);
}

void rust_methods(Emitter *e, const Decl *class)
{
    const Style *style = style_of(e->plan, class);
    if (!style->methods.count)
        return;
    rust_separate(e);
    BLOCK_OPEN(e, "impl ", name_of(e->plan, class));
    FOR_EACH (method, style->methods)
        write_method(e, class, method);
    rust_close(e);
    rust_separate(e);
}
