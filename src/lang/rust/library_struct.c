// bindgen's form of run-time loading: a struct that holds a libloading::Library and a pointer to
// each symbol, with a method for each. Its public names and types are bindgen's.
#include "lang/rust/emitter.h"

#include "pass/lower.h"
#include "pass/names.h"

#define RESULT "::std::result::Result"
#define ERROR "::libloading::Error"

static void write_field(Emitter *e, const Decl *decl)
{
    bool is_required = e->rust->requires_all_symbols;
    const char *ending = is_required ? "," : ", " ERROR ">,";
    START(e, "pub ", name_of(e->plan, decl), is_required ? ": " : ": " RESULT "<");
    if (decl->kind == DECL_VARIABLE) {
        buf_puts(e->out, "*mut ");
        rust_finish_with_type(e, decl->type, ending);
    } else {
        BUF_CAT(e->out, "unsafe extern \"", rust_abi_of(e, decl), "\" fn");
        rust_finish_with_signature(e, decl->type->function, ending);
    }
}

static void write_constructors(Emitter *e)
{
    const char *path = names_local(e->plan, "path"), *library = names_local(e->plan, "library");
    const char *found = names_local(e->plan, "symbol");
    rust_comment(e, "/// Opens the library, and looks up every symbol.");
    LINE(e, "pub unsafe fn new<P>(", path, ": P) -> " RESULT "<Self, " ERROR ">");
    OPEN(e, "where P: ::std::convert::AsRef<::std::ffi::OsStr>");
    LINE(e, "unsafe { Self::from_library(::libloading::Library::new(", path, ".as_ref())?) }");
    rust_close(e);
    rust_separate(e);
    rust_comment(e, "/// Looks up every symbol in a library that is already open.");
    LINE(e, "pub unsafe fn from_library<L>(", library, ": L) -> " RESULT "<Self, " ERROR ">");
    OPEN(e, "where L: ::std::convert::Into<::libloading::Library>");
    LINE(e, "let __library: ::libloading::Library = ", library, ".into();");
    OPEN(e, RESULT "::Ok(Self");
    FOR_EACH (callee, e->plan->callees) {
        if (!callee->is_looked_up)
            continue;
        START(e, name_of(e->plan, callee->decl), ": unsafe { __library.get(");
        rust_string_literal(e->out, callee->symbol);
        BUF_CAT(e->out, ".as_bytes()) }.map(|", found, "| *", found,
                e->rust->requires_all_symbols ? ")?,\n" : "),\n");
    }
    LINE(e, "__library,");
    e->indent -= INDENT;
    LINE(e, "})");
    rust_close(e);
}

const char *rust_struct_pointer(const Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    if (e->rust->requires_all_symbols)
        return CONCAT(e->arena, "(self.", name, ")");
    return CONCAT(e->arena, "(*self.", name, ".as_ref().expect(\"cannot find '", name, "'\"))");
}

static const char *method_name(const Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    bool is_constructor = text_equal(name, "new") || text_equal(name, "from_library");
    return is_constructor ? names_global(e->plan, name) : name;
}

static void write_constant_method(Emitter *e, const Decl *decl)
{
    const Type *type = binding_of(e->plan, decl)->constant_type;
    rust_separate(e);
    rust_decl_notes(e, decl);
    START(e, "pub fn ", method_name(e, decl), "(&self) -> ");
    rust_finish_with_type(e, type, " {");
    START(e, "    ");
    rust_value(e, decl->constant.value, type);
    buf_putc(e->out, '\n');
    LINE(e, "}");
    rust_end_item(e);
}

static void write_method(Emitter *e, const Decl *decl)
{
    const char *arguments = "";
    rust_separate(e);
    rust_decl_notes(e, decl);
    if (decl->kind == DECL_FUNCTION)
        rust_must_use_attribute(e, decl);
    START(e, "pub unsafe fn ", method_name(e, decl));
    if (decl->kind == DECL_VARIABLE) {
        buf_puts(e->out, "(&self) -> *mut ");
        rust_finish_with_type(e, decl->type, " {");
    } else {
        Signature signature = rust_signature_to_define(e, decl->type->function);
        rust_finish_with_method(e, &signature, " {");
        arguments = rust_arguments(e, &signature);
    }
    const char *pointer = rust_struct_pointer(e, decl);
    LINE(e, *arguments ? "    unsafe { " : "    ", pointer, arguments, *arguments ? " }" : "");
    LINE(e, "}");
    rust_end_item(e);
}

void rust_library_struct(Emitter *e)
{
    const char *name = names_global(e->plan, names_escape(e->plan, e->rust->library_struct));
    rust_separate(e);
    ITEM_OPEN(e, "pub struct ", name);
    LINE(e, "__library: ::libloading::Library,");
    FOR_EACH (callee, e->plan->callees)
        if (callee->is_looked_up)
            write_field(e, callee->decl);
    rust_close(e);
    rust_separate(e);
    LINE(e, "#[allow(unused_parens)]");
    BLOCK_OPEN(e, "impl ", name);
    write_constructors(e);
    FOR_EACH (callee, e->plan->callees) {
        const Decl *decl = callee->decl;
        // Rust cannot define a variadic method, so such a function is only a field.
        if (callee->is_looked_up &&
            !(decl->kind == DECL_FUNCTION && decl->type->function->is_variadic))
            write_method(e, decl);
    }
    FOR_EACH (decl, e->plan->model->decls)
        if (decl->kind == DECL_CONSTANT && plan_declares(e->plan, decl) &&
            rust_loaded_target(e->plan, decl->constant.value))
            write_constant_method(e, decl);
    rust_close(e);
}
