// Each function is defined as a wrapper around its own Symbol, from support/loader.rs. It names no
// other function, so that merging versions can treat it as one item.
#include "lang/rust/emitter.h"

#include "pass/lower.h"
#include "pass/names.h"

static void write_new_symbol(Emitter *e, const Callee *callee)
{
    if (e->part) {
        buf_puts(e->out, "__Symbol::new(&__LIBRARY, ");
    } else {
        buf_puts(e->out, "__Symbol::new(&__LIBRARIES[");
        buf_number(e->out, callee->library);
        buf_puts(e->out, "], ");
    }
    rust_string_literal(e->out, callee_lookup_name(e->arena, callee));
    buf_putc(e->out, ')');
}

static void write_when_missing(Emitter *e, const Callee *callee, const Signature *signature)
{
    switch (callee->when_missing) {
    case MISSING_FAILS:
        LINE(e, "__SYMBOL.fail();");
        return;
    case MISSING_RETURNS_MESSAGE:
        LINE(e, "return __SYMBOL.message().cast();");
        return;
    case MISSING_STORES_MESSAGE: {
        const char *place = signature->params.items[1].name;
        LINE(e, "if !", place, ".is_null() { unsafe { *", place,
             " = __SYMBOL.message().cast() } }");
        break;
    }
    case MISSING_RETURNS_STATUS:
        break;
    }
    START(e, "return ");
    rust_value(e, &(Value){.integer = *callee->not_found},
               plan_passed_type(e->plan, signature->result));
    buf_puts(e->out, ";\n");
}

static void declare_linked(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    // Naming any DLL makes rustc reach a variable through the import table.
    if (decl->kind == DECL_VARIABLE && e->plan->model->target.is_msvc)
        LINE(e, "#[cfg_attr(not(feature = \"static-linking\"), link(name = \"kernel32\"))]");
    OPEN(e, rust_extern_keywords(e), " \"", rust_abi_of(e, decl), "\"");
    rust_link_name_attribute(e, callee);
    if (decl->kind == DECL_FUNCTION) {
        START(e, "fn __SYMBOL");
        rust_finish_with_signature(e, decl->type->function, ";");
    } else {
        START(e, "static mut __SYMBOL: ");
        rust_finish_with_type(e, decl->type, ";");
    }
    rust_close(e);
}

static void finish_body(Emitter *e, const Callee *callee)
{
    if (rust_may_be_linked(e, callee->library))
        rust_close(e);
    rust_close(e);
}

static void open_if(Emitter *e, const char *condition)
{
    LINE(e, "#[cfg(", condition, ")]");
    LINE(e, "{");
    e->indent += INDENT;
}

// Leaves open the block that runs if the symbol is missing. `linked` is the result where it is
// linked.
static void start_body(Emitter *e, const Callee *callee, const char *linked)
{
    e->indent += INDENT;
    if (rust_may_be_linked(e, callee->library)) {
        const char *is_linked = rust_linked_condition(e, callee->library);
        open_if(e, is_linked);
        declare_linked(e, callee);
        LINE(e, "#[allow(unused_unsafe)]");
        LINE(e, "unsafe { ", linked, " }");
        rust_close(e);
        open_if(e, CONCAT(e->arena, "not(", is_linked, ")"));
    }
    START(e, "static __SYMBOL: __Symbol = ");
    write_new_symbol(e, callee);
    buf_puts(e->out, ";\n");
    OPEN(e, "if !__SYMBOL.exists()");
}

bool rust_can_forward(const Plan *plan, const Callee *callee)
{
    const Decl *decl = callee->decl;
    return callee->is_looked_up && decl->kind == DECL_FUNCTION &&
           !decl->type->function->is_variadic && !decl->alias_of && !decl_header(decl) &&
           !callee->version && !callee->is_dllimport && !callee->is_weak &&
           !binding_of(plan, decl)->is_translated && text_equal(decl->name, callee->symbol) &&
           text_is_identifier(callee->symbol);
}

// The build script says which functions the crate's own C code calls.
static void export_if_called(Emitter *e, const Callee *callee)
{
    const char *prefix = e->modules->crate ? e->modules->crate->forwarding_prefix : NULL;
    if (prefix && rust_can_forward(e->plan, callee))
        LINE(e, "#[cfg_attr(called_from_c = \"", callee->symbol, "\", allow(unused_attributes), ",
             "unsafe(export_name = \"", prefix, callee->symbol, "\"))]");
}

static void write_function(Emitter *e, const Callee *callee)
{
    Signature signature = rust_signature_to_define(e, callee->decl->type->function);
    const char *abi = rust_abi_of(e, callee->decl);
    rust_must_use_attribute(e, callee->decl);
    export_if_called(e, callee);
    LINE(e, "#[inline]");
    ITEM_START(e, "pub unsafe extern \"", abi, "\" fn ", name_of(e->plan, callee->decl));
    rust_finish_with_signature(e, &signature, " {");
    start_body(e, callee, CONCAT(e->arena, "__SYMBOL", rust_arguments(e, &signature)));
    write_when_missing(e, callee, &signature);
    rust_close(e);
    LINE(e, "unsafe { __SYMBOL.get::<", rust_inferred_pointer(e, callee->decl), ">()",
         rust_arguments(e, &signature), " }");
    finish_body(e, callee);
}

// A reference is called, and gives its pointer, just as a __Variadic does.
static void write_linked_variadic(Emitter *e, const Callee *callee)
{
    LINE(e, "#[cfg(", rust_linked_condition(e, callee->library), ")]");
    ITEM_START(e, "pub static ", name_of(e->plan, callee->decl), ": &unsafe extern \"",
               rust_abi_of(e, callee->decl), "\" fn");
    rust_finish_with_signature(e, callee->decl->type->function, " = {");
    e->indent += INDENT;
    declare_linked(e, callee);
    LINE(e, "&(__SYMBOL as _)");
    e->indent -= INDENT;
    LINE(e, "};");
    rust_end_item(e);
}

static void write_variadic(Emitter *e, const Callee *callee)
{
    if (rust_may_be_linked(e, callee->library)) {
        write_linked_variadic(e, callee);
        rust_decl_notes(e, callee->decl);
        LINE(e, "#[cfg(not(", rust_linked_condition(e, callee->library), "))]");
    }
    ITEM_START(e, "pub static ", name_of(e->plan, callee->decl), ": __Variadic<\n");
    START(e, "    unsafe extern \"", rust_abi_of(e, callee->decl), "\" fn");
    rust_finish_with_signature(e, callee->decl->type->function, ",");
    START(e, "> = __Variadic(");
    write_new_symbol(e, callee);
    buf_puts(e->out, ", ::std::marker::PhantomData);\n");
    rust_end_item(e);
}

static void write_variable(Emitter *e, const Callee *callee)
{
    const Type *type = callee->decl->type;
    if (callee->decl->notes.comment)
        rust_comment(e, "///");
    rust_comment(e, "/// Returns the address of the library's variable.");
    LINE(e, "#[inline]");
    ITEM_START(e, "pub fn ", name_of(e->plan, callee->decl),
               type->is_const ? "() -> *const " : "() -> *mut ");
    rust_finish_with_type(e, type, " {");
    start_body(e, callee, "::std::ptr::addr_of_mut!(__SYMBOL)");
    LINE(e, "__SYMBOL.fail();");
    rust_close(e);
    LINE(e, "unsafe { __SYMBOL.get() }");
    finish_body(e, callee);
}

void rust_lazy_items(Emitter *e)
{
    FOR_EACH (callee, e->plan->callees) {
        if (!callee->is_looked_up || !rust_holds(e, callee->decl))
            continue;
        rust_separate(e);
        rust_decl_notes(e, callee->decl);
        if (callee->decl->kind == DECL_VARIABLE)
            write_variable(e, callee);
        else if (callee->decl->type->function->is_variadic)
            write_variadic(e, callee);
        else
            write_function(e, callee);
    }
    rust_loader(e);
}
