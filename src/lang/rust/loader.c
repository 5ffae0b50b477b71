// The loader behind the functions of dynamic.c: a table for each library, and the code in support/.
// In a crate that is split by library, each module has its own library's table.
#include "lang/rust/emitter.h"

#include "base/embedded.h"
#include "pass/lower.h"

static const char *const loader_files[] = {"loader", "places", "linker", "system"};

static const char *support_text(Arena *arena, const char *name)
{
    return embedded_text(CONCAT(arena, "src/lang/rust/support/", name, ".rs"));
}

// A driver is always loaded, because the machine that builds a program need not have one.
bool rust_may_be_linked(const Emitter *e, size_t library)
{
    return e->plan->settings->has_link_features &&
           !e->plan->loading.libraries.items[library].is_driver;
}

// A crate's build script may refuse a library that has versions of its own; see project/sdk.rs.in.
// This is the name that it then uses, or NULL for any other library.
static const char *refusable_name(const Emitter *e, size_t library)
{
    const char *name = e->plan->loading.libraries.items[library].name;
    const PartModule *module = e->modules->crate ? rust_module_of(e->modules->crate, name) : NULL;
    return module && module->part->series ? feature_name(e->arena, module->part->series, 0) : NULL;
}

const char *rust_linked_condition(const Emitter *e, size_t library)
{
    const char *by_feature = "any(feature = \"dynamic-linking\", feature = \"static-linking\")";
    const char *name = refusable_name(e, library);
    return name ? CONCAT(e->arena, "all(", by_feature, ", not(refused = \"", name, "\"))")
                : by_feature;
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

// The path, from bindings.rs, of an item in the module of the library at this position.
static const char *in_module(const Emitter *e, size_t library, const char *item)
{
    const char *name = e->plan->loading.libraries.items[library].name;
    return CONCAT(e->arena, rust_module_of(e->modules->crate, name)->name, "::", item);
}

static void write_library_fields(Emitter *e, size_t position)
{
    const LoadedLibrary *library = &e->plan->loading.libraries.items[position];
    write_text(e, "name", library->name);
    write_list(e, "system_names", library->system_names);
    write_list(e, "file_names", library->file_names);
    write_list(e, "opens", e->part ? part_opens(e->arena, e->part) : library->opens);
    LINE(e, "is_driver: ", library->is_driver ? "true," : "false,");
    if (library->falls_through)
        LINE(e, "next: ::std::option::Option::Some(&",
             e->part ? CONCAT(e->arena, "super::", in_module(e, position + 1, "__LIBRARY"))
                     : arena_printf(e->arena, "__LIBRARIES[%zu]", position + 1),
             "),");
    else
        LINE(e, "next: ::std::option::Option::None,");
    write_text(e, "advice", library->advice);
    const char *refusable = refusable_name(e, position);
    if (refusable)
        LINE(e, "refusal: ::std::option_env!(\"SDKBIND_REFUSED_", refusable, "\"),");
    else
        LINE(e, "refusal: ::std::option::Option::None,");
    LINE(e, "places: &__PLACES,");
    LINE(e, "outcome: ::std::sync::Mutex::new(::std::option::Option::None),");
}

static void write_libraries(Emitter *e)
{
    const Origin *origin = &e->plan->model->origin;
    size_t count = e->plan->loading.libraries.count;
    rust_separate(e);
    ITEM_OPEN(e, "static __PLACES: __loader::Places = __loader::Places");
    write_list(e, "variables", origin->variables);
    write_list(e, "roots", origin->roots);
    write_list(e, "folders", origin->folders);
    rust_close_with(e, "};");
    rust_end_item(e);
    rust_separate(e);
    ITEM_START(e, "static __LIBRARIES: [", rust_is_split(e) ? "&" : "",
               arena_printf(e->arena, "__loader::Library; %zu] = [\n", count));
    e->indent += INDENT;
    for (size_t i = 0; i < count; i++) {
        if (rust_is_split(e)) {
            LINE(e, "&self::", in_module(e, i, "__LIBRARY"), ",");
            continue;
        }
        OPEN(e, "__loader::Library");
        write_library_fields(e, i);
        rust_close_with(e, "},");
    }
    rust_close_with(e, "];");
    rust_end_item(e);
}

// One string for each library is far cheaper for rustc than an item for each symbol.
static void write_symbol_words(Emitter *e, size_t library, const char *ending)
{
    START(e, "    \"");
    FOR_EACH (callee, e->plan->callees)
        if (callee->library == library && callee->is_looked_up)
            rust_continue_string(e, callee_word(e->arena, callee), " ");
    BUF_CAT(e->out, "\"", ending, "\n");
}

static void write_own_library(Emitter *e)
{
    FOR_EACH (library, e->plan->loading.libraries) {
        if (!rust_holds_library(e, library.name))
            continue;
        rust_separate(e);
        ITEM_OPEN(e, "pub(super) static __LIBRARY: __loader::Library = __loader::Library");
        write_library_fields(e, library_index);
        rust_close_with(e, "};");
        rust_end_item(e);
        rust_separate(e);
        ITEM_START(e, "pub(super) const __SYMBOLS: &str =\n");
        write_symbol_words(e, library_index, ";");
        rust_end_item(e);
        return;
    }
}

// Where the libraries may be linked, the API asks support/linked.rs, which knows which of them are.
static void write_linked_flags(Emitter *e)
{
    rust_separate(e);
    ITEM_START(e, "const IS_LINKED: &[bool] = &[\n");
    for (size_t i = 0; i < e->plan->loading.libraries.count; i++)
        if (rust_may_be_linked(e, i))
            LINE(e, "    cfg!(", rust_linked_condition(e, i), "),");
        else
            LINE(e, "    false,");
    LINE(e, "];");
    rust_end_item(e);
}

static void write_api(Emitter *e)
{
    const char *loader = e->plan->settings->has_link_features ? "__loader::linked::" : "__loader::";
    const char *library = names_local(e->plan, "library"), *name = names_local(e->plan, "name"),
               *path = names_local(e->plan, "path");
    const char *libraries = rust_is_split(e) ? "&__LIBRARIES, " : "&__LIBRARIES.each_ref(), ";
    rust_separate(e);
    rust_comment(e, "/// Whether the library is loaded or can be.");
    ITEM_OPEN(e, "pub fn ", names_global(e->plan, "has_library"), "(", library, ": &str) -> bool");
    LINE(e, loader, "has_library(", libraries, library, ")");
    rust_close(e);
    rust_separate(e);
    rust_comment(
        e, "/// Loads the library now: from the path if there is one, and otherwise by searching.");
    ITEM_START(e, "pub fn ", names_global(e->plan, "load_library"), "(\n");
    LINE(e, "    ", library, ": &str,");
    LINE(e, "    ", path, ": ::std::option::Option<&::std::path::Path>,");
    OPEN(e, ") -> ::std::io::Result<()>");
    LINE(e, loader, "load_library(", libraries, library, ", ", path, ")");
    rust_close(e);
    rust_separate(e);
    rust_comment(e, "/// Whether the function or variable with this C name is there.");
    ITEM_OPEN(e, "pub fn ", names_global(e->plan, "has_function"), "(", name, ": &str) -> bool");
    LINE(e, loader, "has_function(", libraries, "&[");
    for (size_t i = 0; i < e->plan->loading.libraries.count; i++)
        if (rust_is_split(e))
            LINE(e, "    self::", in_module(e, i, "__SYMBOLS"), ",");
        else
            write_symbol_words(e, i, ",");
    LINE(e, "], ", name, ")");
    rust_close(e);
}

void rust_loader(Emitter *e)
{
    if (e->part) {
        write_own_library(e);
        return;
    }
    write_api(e);
    write_libraries(e);
    rust_separate(e);
    ITEM_LINE(e, "use self::__loader::{Symbol as __Symbol, Variadic as __Variadic};");
    rust_separate(e);
    BLOCK_OPEN(e, "mod __loader");
    if (e->modules->crate)
        ITEM_LINE(e, "::std::include!(\"" LOADER_FILE "\");");
    for (size_t i = 0; !e->modules->crate && i < COUNT(loader_files); i++)
        rust_write_support_code(e, support_text(e->arena, loader_files[i]));
    if (e->plan->settings->has_link_features) {
        write_linked_flags(e);
        rust_write_support_code(e, support_text(e->arena, "linked"));
    }
    rust_close(e);
}

void rust_write_loader_file(Buf *out)
{
    buf_puts(out, "// Generated " OUTPUT_MARK "\n");
    for (size_t i = 0; i < COUNT(loader_files); i++)
        BUF_CAT(out, "\n", support_text(out->arena, loader_files[i]));
}
