// Each function is defined as a wrapper around its own Symbol, from support/loader.rs. It names no
// other function, so that merging versions can treat it as one item.
#include "lang/rust/emitter.h"

#include "base/embedded.h"
#include "pass/lower.h"
#include "pass/names.h"

Signature rust_signature_to_define(const Emitter *e, const Signature *signature)
{
    const char **names = names_of_params(e->plan, signature, true);
    Signature copy = *signature;
    copy.params.count = copy.params.capacity = 0;
    FOR_EACH (param, signature->params) {
        param.name = names[param_index];
        LIST_PUSH(e->arena, &copy.params, param);
    }
    return copy;
}

const char *rust_arguments(const Emitter *e, const Signature *signature)
{
    Buf text = buf_new(e->arena);
    buf_putc(&text, '(');
    FOR_EACH (param, signature->params)
        BUF_CAT(&text, param_index ? ", " : "", param.name);
    buf_putc(&text, ')');
    return buf_text(&text);
}

static void write_new_symbol(Emitter *e, const Callee *callee)
{
    buf_puts(e->out, "__Symbol::new(&__LIBRARIES[");
    buf_number(e->out, callee->library);
    buf_puts(e->out, "], ");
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

// With --link-features, each item also has a form that the linker resolves.
#define IS_LINKED "any(feature = \"dynamic-linking\", feature = \"static-linking\")"

// A driver is always loaded, because the machine that builds a program need not have one.
static bool may_be_linked(const Emitter *e, size_t library)
{
    return e->plan->settings->has_link_features &&
           !e->plan->loading.libraries.items[library].is_driver;
}

static void declare_linked(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const char *symbol = callee_lookup_name(e->arena, callee);
    // Naming any DLL makes rustc reach a variable through the import table.
    if (decl->kind == DECL_VARIABLE && e->plan->model->target.is_msvc)
        LINE(e, "#[cfg_attr(not(feature = \"static-linking\"), link(name = \"kernel32\"))]");
    OPEN(e, rust_is_at_least(e->rust, 82) ? "unsafe " : "", "extern \"", rust_abi_of(e, decl),
         "\"");
    START(e, "#[link_name = ");
    rust_string_literal(e->out, callee->is_verbatim ? CONCAT(e->arena, "\1", symbol) : symbol);
    buf_puts(e->out, "]\n");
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
    if (may_be_linked(e, callee->library))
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
    if (may_be_linked(e, callee->library)) {
        open_if(e, IS_LINKED);
        declare_linked(e, callee);
        LINE(e, "#[allow(unused_unsafe)]");
        LINE(e, "unsafe { ", linked, " }");
        rust_close(e);
        open_if(e, "not(" IS_LINKED ")");
    }
    START(e, "static __SYMBOL: __Symbol = ");
    write_new_symbol(e, callee);
    buf_puts(e->out, ";\n");
    OPEN(e, "if !__SYMBOL.exists()");
}

static void write_function(Emitter *e, const Callee *callee)
{
    Signature signature = rust_signature_to_define(e, callee->decl->type->function);
    const char *abi = rust_abi_of(e, callee->decl);
    if (rust_must_use_result(e, callee->decl))
        LINE(e, "#[must_use]");
    LINE(e, "#[inline]");
    ITEM_START(e, "pub unsafe extern \"", abi, "\" fn ", name_of(e->plan, callee->decl));
    rust_finish_with_signature(e, &signature, " {");
    start_body(e, callee, CONCAT(e->arena, "__SYMBOL", rust_arguments(e, &signature)));
    write_when_missing(e, callee, &signature);
    rust_close(e);
    START(e, "unsafe { __SYMBOL.get::<unsafe extern \"", abi, "\" fn(");
    for (size_t i = 0; i < signature.params.count; i++)
        buf_puts(e->out, i ? ", _" : "_");
    BUF_CAT(e->out, ") -> _>()", rust_arguments(e, &signature), " }\n");
    finish_body(e, callee);
}

// A reference is called, and gives its pointer, just as a __Variadic does.
static void write_linked_variadic(Emitter *e, const Callee *callee)
{
    LINE(e, "#[cfg(" IS_LINKED ")]");
    ITEM_START(e, "pub static ", name_of(e->plan, callee->decl), ": &unsafe extern \"C\" fn");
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
    if (may_be_linked(e, callee->library)) {
        write_linked_variadic(e, callee);
        rust_decl_notes(e, callee->decl);
        LINE(e, "#[cfg(not(" IS_LINKED "))]");
    }
    ITEM_START(e, "pub static ", name_of(e->plan, callee->decl), ": __Variadic<\n");
    START(e, "    unsafe extern \"C\" fn");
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

static void write_list(Emitter *e, const char *field, Strings texts)
{
    START(e, field, ": &[");
    FOR_EACH (text, texts) {
        if (!rust_fits(e, strlen(text) + strlen(", \"\"],"))) {
            buf_puts(e->out, text_index ? ",\n" : "\n");
            START(e, "    ");
        } else if (text_index) {
            buf_puts(e->out, ", ");
        }
        rust_string_literal(e->out, text);
    }
    buf_puts(e->out, "],\n");
}

static void write_text(Emitter *e, const char *field, const char *text)
{
    START(e, field, ": ");
    rust_string_literal(e->out, text);
    buf_puts(e->out, ",\n");
}

static void write_libraries(Emitter *e)
{
    const Origin *origin = &e->plan->model->origin;
    rust_separate(e);
    ITEM_OPEN(e, "static __PLACES: __loader::Places = __loader::Places");
    write_list(e, "variables", origin->variables);
    write_list(e, "roots", origin->roots);
    write_list(e, "folders", origin->folders);
    e->indent -= INDENT;
    LINE(e, "};");
    rust_end_item(e);
    rust_separate(e);
    ITEM_START(e, "static __LIBRARIES: [__loader::Library; ");
    buf_number(e->out, e->plan->loading.libraries.count);
    buf_puts(e->out, "] = [\n");
    e->indent += INDENT;
    FOR_EACH (library, e->plan->loading.libraries) {
        OPEN(e, "__loader::Library");
        write_text(e, "name", library.name);
        write_list(e, "system_names", library.system_names);
        write_list(e, "file_names", library.file_names);
        write_list(e, "opens", library.opens);
        LINE(e, "is_driver: ", library.is_driver ? "true," : "false,");
        if (library.falls_through)
            LINE(e, "next: ::std::option::Option::Some(&__LIBRARIES[",
                 arena_printf(e->arena, "%zu", library_index + 1), "]),");
        else
            LINE(e, "next: ::std::option::Option::None,");
        write_text(e, "advice", library.advice);
        LINE(e, "places: &__PLACES,");
        LINE(e, "outcome: ::std::sync::Mutex::new(::std::option::Option::None),");
        e->indent -= INDENT;
        LINE(e, "},");
    }
    e->indent -= INDENT;
    LINE(e, "];");
    rust_end_item(e);
}

void rust_continue_string(Emitter *e, const char *word, const char *after)
{
    if (!rust_fits(e, strlen(word) + strlen(after) + strlen("\\"))) {
        buf_puts(e->out, "\\\n");
        START(e, "     ");
    }
    Buf literal = buf_new(e->arena);
    rust_string_literal(&literal, word);
    buf_write(e->out, literal.bytes + 1, literal.length - 2);
    buf_puts(e->out, after);
}

// One string for each library is far cheaper for rustc than an item for each symbol.
static void write_symbol_words(Emitter *e, size_t library)
{
    START(e, "    \"");
    FOR_EACH (callee, e->plan->callees) {
        if (callee->library != library || !callee->is_looked_up)
            continue;
        rust_continue_string(e, callee_word(e->arena, callee), " ");
    }
    buf_puts(e->out, "\",\n");
}

// Where the libraries may be linked, the API asks support/linked.rs, which knows which of them are.
static void write_linked_flags(Emitter *e)
{
    rust_separate(e);
    ITEM_START(e, "const IS_LINKED: &[bool] = &[\n");
    for (size_t i = 0; i < e->plan->loading.libraries.count; i++)
        LINE(e, may_be_linked(e, i) ? "    cfg!(" IS_LINKED ")," : "    false,");
    LINE(e, "];");
    rust_end_item(e);
}

static void write_api(Emitter *e)
{
    const char *loader = e->plan->settings->has_link_features ? "__loader::linked::" : "__loader::";
    const char *library = names_local(e->plan, "library"), *name = names_local(e->plan, "name"),
               *path = names_local(e->plan, "path");
    rust_separate(e);
    rust_comment(e, "/// Whether the library is loaded or can be.");
    ITEM_OPEN(e, "pub fn ", names_global(e->plan, "has_library"), "(", library, ": &str) -> bool");
    LINE(e, loader, "has_library(&__LIBRARIES, ", library, ")");
    rust_close(e);
    rust_separate(e);
    rust_comment(
        e, "/// Loads the library now: from the path if there is one, and otherwise by searching.");
    ITEM_START(e, "pub fn ", names_global(e->plan, "load_library"), "(\n");
    LINE(e, "    ", library, ": &str,");
    LINE(e, "    ", path, ": ::std::option::Option<&::std::path::Path>,");
    OPEN(e, ") -> ::std::io::Result<()>");
    LINE(e, loader, "load_library(&__LIBRARIES, ", library, ", ", path, ")");
    rust_close(e);
    rust_separate(e);
    rust_comment(e, "/// Whether the function or variable with this C name is there.");
    ITEM_OPEN(e, "pub fn ", names_global(e->plan, "has_function"), "(", name, ": &str) -> bool");
    LINE(e, loader, "has_function(&__LIBRARIES, &[");
    for (size_t i = 0; i < e->plan->loading.libraries.count; i++)
        write_symbol_words(e, i);
    LINE(e, "], ", name, ")");
    rust_close(e);
}

void rust_lazy_items(Emitter *e)
{
    FOR_EACH (callee, e->plan->callees) {
        if (!callee->is_looked_up)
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
    write_api(e);
    write_libraries(e);
    rust_separate(e);
    ITEM_LINE(e, "use self::__loader::{Symbol as __Symbol, Variadic as __Variadic};");
    rust_separate(e);
    BLOCK_OPEN(e, "mod __loader");
    rust_write_support_code(e, embedded_text("src/lang/rust/support/loader.rs"));
    rust_write_support_code(e, embedded_text("src/lang/rust/support/expand.rs"));
    rust_write_support_code(e, embedded_text("src/lang/rust/support/linker.rs"));
    rust_write_support_code(e, embedded_text("src/lang/rust/support/system.rs"));
    if (e->plan->settings->has_link_features) {
        write_linked_flags(e);
        rust_write_support_code(e, embedded_text("src/lang/rust/support/linked.rs"));
    }
    rust_close(e);
}
