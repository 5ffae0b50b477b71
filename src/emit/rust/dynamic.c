// Each function is defined as a wrapper around its own Symbol, from support/loader.rs. It names no
// other function, so that merging versions can treat it as one item.
#include "emit/rust/dynamic.h"

#include "base/embedded.h"
#include "pass/loading.h"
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

static void write_new_symbol(Emitter *e, LoadedSymbol symbol)
{
    buf_puts(e->out, "__Symbol::new(&__LIBRARIES[");
    buf_number(e->out, symbol.library);
    buf_puts(e->out, "], ");
    rust_string_literal(e->out, symbol.symbol);
    buf_putc(e->out, ')');
}

static void write_when_missing(Emitter *e, LoadedSymbol symbol, const Signature *signature)
{
    if (symbol.message_form == MESSAGE_STORED) {
        const char *place = signature->params.items[1].name;
        LINE(e, "if !", place, ".is_null() { unsafe { *", place,
             " = __SYMBOL.message().cast() } }");
    }
    if (symbol.message_form == MESSAGE_RETURNED) {
        LINE(e, "return __SYMBOL.message().cast();");
    } else if (symbol.not_found) {
        START(e, "return ");
        rust_value(e, &(Value){.integer = *symbol.not_found},
                   plan_passed_type(e->plan, signature->result));
        buf_puts(e->out, ";\n");
    } else {
        LINE(e, "__SYMBOL.fail();");
    }
}

// Leaves open the block that runs if the symbol is missing.
static void start_body(Emitter *e, LoadedSymbol symbol)
{
    e->indent += INDENT;
    START(e, "static __SYMBOL: __Symbol = ");
    write_new_symbol(e, symbol);
    buf_puts(e->out, ";\n");
    OPEN(e, "if !__SYMBOL.exists()");
}

static void write_function(Emitter *e, LoadedSymbol symbol)
{
    Signature signature = rust_signature_to_define(e, symbol.decl->type->function);
    const char *abi = rust_abi_of(e, symbol.decl);
    if (rust_must_use_result(e, symbol.decl))
        LINE(e, "#[must_use]");
    LINE(e, "#[inline]");
    START(e, "pub unsafe extern \"", abi, "\" fn ", name_of(e->plan, symbol.decl));
    rust_finish_with_signature(e, &signature, " {");
    start_body(e, symbol);
    write_when_missing(e, symbol, &signature);
    rust_close(e);
    START(e, "unsafe { __SYMBOL.get::<unsafe extern \"", abi, "\" fn(");
    for (size_t i = 0; i < signature.params.count; i++)
        buf_puts(e->out, i ? ", _" : "_");
    BUF_CAT(e->out, ") -> _>()", rust_arguments(e, &signature), " }\n");
    rust_close(e);
}

static void write_variadic(Emitter *e, LoadedSymbol symbol)
{
    LINE(e, "pub static ", name_of(e->plan, symbol.decl), ": __Variadic<");
    START(e, "    unsafe extern \"C\" fn");
    rust_finish_with_signature(e, symbol.decl->type->function, ",");
    START(e, "> = __Variadic(");
    write_new_symbol(e, symbol);
    buf_puts(e->out, ", ::std::marker::PhantomData);\n");
}

static void write_variable(Emitter *e, LoadedSymbol symbol)
{
    const Type *type = symbol.decl->type;
    if (symbol.decl->notes.comment)
        LINE(e, "///");
    LINE(e, "/// Returns the address of the library's variable.");
    LINE(e, "#[inline]");
    START(e, "pub fn ", name_of(e->plan, symbol.decl),
          type->is_const ? "() -> *const " : "() -> *mut ");
    rust_finish_with_type(e, type, " {");
    start_body(e, symbol);
    LINE(e, "__SYMBOL.fail();");
    rust_close(e);
    LINE(e, "unsafe { __SYMBOL.get() }");
    rust_close(e);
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

static void write_libraries(Emitter *e, const Loading *loading)
{
    const Origin *origin = &e->plan->model->origin;
    rust_separate(e);
    OPEN(e, "static __PLACES: __loader::Places = __loader::Places");
    write_list(e, "variables", origin->variables);
    write_list(e, "roots", origin->roots);
    write_list(e, "folders", origin->folders);
    e->indent -= INDENT;
    LINE(e, "};\n");
    START(e, "static __LIBRARIES: [__loader::Library; ");
    buf_number(e->out, loading->libraries.count);
    buf_puts(e->out, "] = [\n");
    e->indent += INDENT;
    FOR_EACH (library, loading->libraries) {
        OPEN(e, "__loader::Library");
        write_text(e, "name", library.name);
        write_list(e, "system_names", library.system_names);
        write_list(e, "file_names", library.file_names);
        LINE(e, "is_driver: ", library.is_driver ? "true," : "false,");
        write_text(e, "advice", library.advice);
        LINE(e, "places: &__PLACES,");
        LINE(e, "outcome: ::std::sync::Mutex::new(::std::option::Option::None),");
        e->indent -= INDENT;
        LINE(e, "},");
    }
    e->indent -= INDENT;
    LINE(e, "];");
}

// One string for each library is far cheaper for rustc than an item for each symbol.
static void write_symbol_words(Emitter *e, const Loading *loading, size_t library)
{
    START(e, "    \"");
    FOR_EACH (symbol, loading->symbols) {
        if (symbol.library != library || !symbol.decl->linkage.symbol)
            continue;
        const char *word = loading_word(e->arena, symbol);
        if (!rust_fits(e, strlen(word) + strlen(" \\"))) {
            buf_puts(e->out, "\\\n");
            START(e, "     ");
        }
        Buf literal = buf_new(e->arena);
        rust_string_literal(&literal, word);
        buf_write(e->out, literal.bytes + 1, literal.length - 2);
        buf_putc(e->out, ' ');
    }
    buf_puts(e->out, "\",\n");
}

static void write_api(Emitter *e, const Loading *loading)
{
    const char *library = names_local(e->plan, "library"), *name = names_local(e->plan, "name"),
               *path = names_local(e->plan, "path");
    rust_separate(e);
    LINE(e, "/// Whether the library is loaded or can be.");
    OPEN(e, "pub fn ", loading_name(e->plan, "has_library"), "(", library, ": &str) -> bool");
    LINE(e, "__loader::has_library(&__LIBRARIES, ", library, ")");
    rust_close(e);
    rust_separate(e);
    LINE(e,
         "/// Loads the library now: from the path if there is one, and otherwise by searching.");
    LINE(e, "pub fn ", loading_name(e->plan, "load_library"), "(");
    LINE(e, "    ", library, ": &str,");
    LINE(e, "    ", path, ": ::std::option::Option<&::std::path::Path>,");
    OPEN(e, ") -> ::std::io::Result<()>");
    LINE(e, "__loader::load_library(&__LIBRARIES, ", library, ", ", path, ")");
    rust_close(e);
    rust_separate(e);
    LINE(e, "/// Whether the function or variable with this C name is there.");
    OPEN(e, "pub fn ", loading_name(e->plan, "has_function"), "(", name, ": &str) -> bool");
    LINE(e, "__loader::has_function(&__LIBRARIES, &[");
    for (size_t i = 0; i < loading->libraries.count; i++)
        write_symbol_words(e, loading, i);
    LINE(e, "], ", name, ")");
    rust_close(e);
}

void rust_lazy_items(Emitter *e)
{
    Loading loading = loading_decide(e->plan);
    FOR_EACH (symbol, loading.symbols) {
        if (!rust_is_loaded(e, symbol.decl))
            continue;
        rust_separate(e);
        rust_decl_notes(e, symbol.decl);
        if (symbol.decl->kind == DECL_VARIABLE)
            write_variable(e, symbol);
        else if (symbol.decl->type->function->is_variadic)
            write_variadic(e, symbol);
        else
            write_function(e, symbol);
    }
    write_api(e, &loading);
    write_libraries(e, &loading);
    rust_separate(e);
    LINE(e, "use self::__loader::{Symbol as __Symbol, Variadic as __Variadic};\n");
    OPEN(e, "mod __loader");
    rust_write_indented(e, embedded_text("src/emit/rust/support/loader.rs"));
    rust_close(e);
}
