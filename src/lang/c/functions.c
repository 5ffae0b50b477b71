// Each function is an inline wrapper that remembers its symbol's address. Only the state of the
// libraries is shared between translation units, so a program pays for no more than it calls.
#include "lang/c/emitter.h"

#include "base/text.h"
#include "pass/names.h"

enum { LINE_WIDTH = 100 };

bool c_is_renaming(const CEmitter *e, const Decl *decl)
{
    return decl->alias_of && plan_declares(e->plan, decl->alias_of);
}

// C cannot forward variadic arguments, and code asks whether a weak function's address is null.
bool c_is_reached_by_address(const Decl *decl)
{
    return decl->kind == DECL_VARIABLE || decl->type->function->is_variadic ||
           (decl->function.linkage.is_weak && decl_symbol(decl));
}

static bool is_listed(const Callee *callee)
{
    return callee->is_looked_up || (callee->decl->is_librarys_too && callee->symbol);
}

bool c_is_loaded_over_header(const CEmitter *e, const Callee *callee)
{
    return callee->via == VIA_HEADER && is_listed(callee) && e->plan->model->origin.libraries.count;
}

static const char *own_name(const CEmitter *e, const char *part)
{
    return names_global(e->plan, CONCAT(e->arena, e->plan->loading.prefix, "_", part));
}

// A macro's name is not used, because a function that it hides may have it.
const char *c_defined_name(const CEmitter *e, const Decl *decl)
{
    return decl->is_macro || decl_header(decl) || c_is_reached_by_address(decl)
               ? CONCAT(e->arena, "sdkbind_to_", decl->name)
               : c_name(e, decl->name);
}

const char *c_reference(const CEmitter *e, const Decl *decl)
{
    if (decl_header(decl))
        return decl->name;
    if (c_is_renaming(e, decl))
        return c_reference(e, decl->alias_of);
    const char *name = c_defined_name(e, decl);
    return c_is_reached_by_address(decl) ? CONCAT(e->arena, "(*", name, "())") : name;
}

bool c_preloads(const CEmitter *e)
{
    FOR_EACH (library, e->plan->loading.libraries)
        if (library.opens.count)
            return true;
    return false;
}

bool c_searches_folders(const CEmitter *e)
{
    return e->plan->model->origin.folders.count || c_preloads(e);
}

static void write_list(CEmitter *e, Strings texts, const char *indent)
{
    size_t column = strlen(indent);
    buf_puts(e->out, indent);
    FOR_EACH (text, texts) {
        size_t start = e->out->length;
        if (text_index && column + strlen(text) + strlen(" \"\\0\",") > LINE_WIDTH) {
            BUF_CAT(e->out, "\n", indent);
            column = strlen(indent);
        } else if (text_index) {
            buf_putc(e->out, ' ');
        }
        // An empty item would end the list.
        c_string_literal(e->out, *text ? text : ".");
        e->out->length--;
        buf_puts(e->out, "\\0\"");
        column += e->out->length - start;
    }
    buf_puts(e->out, texts.count ? "" : "\"\"");
}

static void write_search(CEmitter *e)
{
    const Origin *origin = &e->plan->model->origin;
    const Strings lists[] = {origin->variables, origin->roots, origin->folders};
    BUF_CAT(e->out, "static const sdkbind_places ", own_name(e, "search"), " = {\n");
    for (size_t i = 0; i < COUNT(lists); i++) {
        write_list(e, lists[i], "    ");
        buf_puts(e->out, ",\n");
    }
    buf_puts(e->out, "};\n\n");
}

// Any header that loads the same files shares the library's state, and no other does.
static const char *state_name(const CEmitter *e, LoadedLibrary library)
{
    const char *files =
        CONCAT(e->arena, library.name, " ", strings_join(e->arena, library.system_names, " "));
    return arena_printf(e->arena, "sdkbind_%s_files_%08x", e->plan->loading.prefix,
                        (unsigned)hash_bytes(files, strlen(files)));
}

static void write_libraries(CEmitter *e)
{
    if (c_searches_folders(e))
        write_search(e);
    FOR_EACH (library, e->plan->loading.libraries)
        BUF_CAT(e->out, "SDKBIND_SHARED sdkbind_word ", state_name(e, library), " = 0;\n");
    BUF_CAT(e->out, "\nstatic const sdkbind_library ", own_name(e, "libraries"), "[] = {\n");
    FOR_EACH (library, e->plan->loading.libraries) {
        buf_puts(e->out, "    {");
        c_string_literal(e->out, library.name);
        buf_puts(e->out, ",\n");
        write_list(e, library.system_names, "     ");
        buf_puts(e->out, ",\n");
        write_list(e, library.file_names, "     ");
        buf_printf(e->out, ",\n     %d, %d,\n     ", library.is_driver, library.falls_through);
        c_string_literal(e->out, library.advice);
        if (c_searches_folders(e))
            BUF_CAT(e->out, ",\n     &", own_name(e, "search"), ", sdkbind_search,\n");
        else
            buf_puts(e->out, ",\n     SDKBIND_NULL, SDKBIND_NULL,\n");
        write_list(e, library.opens, "     ");
        BUF_CAT(e->out, library.opens.count ? ", sdkbind_preload" : ", SDKBIND_NULL", ",\n     &",
                state_name(e, library), "},\n");
    }
    buf_puts(e->out, "    SDKBIND_ZEROS,\n};\n");
}

static void write_api(CEmitter *e)
{
    const char *libraries = own_name(e, "libraries");
    buf_printf(
        e->out,
        "\n/** Whether the library is loaded or can be. */\n"
        "static inline int %s(const char *library)\n"
        "{\n    return sdkbind_has_library(%s, library);\n}\n"
        "\n/** Loads the library now, from `path` if that is not NULL. Returns NULL or why not. */\n"
        "static inline const char *%s(const char *library, const char *path)\n"
        "{\n    return sdkbind_load_library(%s, library, path);\n}\n"
        "\n/** Whether the function or variable with this name is there. */\n"
        "static inline int %s(const char *name)\n"
        "{\n    static const sdkbind_symbol symbols[] = {\n",
        own_name(e, "has_library"), libraries, own_name(e, "load_library"), libraries,
        own_name(e, "has_function"));
    FOR_EACH (callee, e->plan->callees) {
        if (!is_listed(callee))
            continue;
        buf_puts(e->out, "        {");
        c_string_literal(e->out, callee->decl->name);
        buf_puts(e->out, ", ");
        c_string_literal(e->out, callee_lookup_name(e->arena, callee));
        buf_puts(e->out, ", ");
        buf_number(e->out, callee->library);
        buf_puts(e->out, "},\n");
    }
    BUF_CAT(e->out, "        SDKBIND_ZEROS,\n    };\n    return sdkbind_has_function(", libraries,
            ", symbols, name);\n}\n");
}

static const char *pointer_to(CEmitter *e, const Type *type, const char *name)
{
    return c_spell(&e->spelling, &(Type){.kind = TYPE_POINTER, .inner = type}, name);
}

// "&libraries[0], "symbol"", as the loader's functions take them.
static const char *symbol_arguments(CEmitter *e, const Callee *callee)
{
    Buf text = buf_new(e->arena);
    BUF_CAT(&text, "&", own_name(e, "libraries"), "[");
    buf_number(&text, callee->library);
    buf_puts(&text, "], ");
    c_string_literal(&text, callee_lookup_name(e->arena, callee));
    return buf_text(&text);
}

typedef struct {
    const char *name;
    bool is_found;
} TypedefSearch;

static void match_typedef(void *context, const Decl *decl)
{
    TypedefSearch *search = context;
    search->is_found |= decl->kind == DECL_TYPEDEF && text_equal(decl->name, search->name);
}

static bool names_typedef(const Signature *signature, const char *name)
{
    TypedefSearch search = {name, false};
    type_visit_decls(&(Type){TYPE_FUNCTION, .function = signature}, match_typedef, &search);
    return search.is_found;
}

// A parameter cannot have the name of a macro such as EOF. Nor can it hide a type, as in
// `va_list va_list`, because the function's body spells the signature again.
const char **c_param_names(const CEmitter *e, const Signature *signature)
{
    const char **names = names_of_params(e->plan, signature, true);
    for (size_t i = 0; i < signature->params.count; i++)
        if (c_is_usual_macro(e, names[i]) || text_equal(names[i], "restrict") ||
            names_typedef(signature, names[i]))
            names[i] = CONCAT(e->arena, "sdkbind_", names[i]);
    return names;
}

static void write_not_found(CEmitter *e, const Callee *callee)
{
    buf_puts(e->out, "return ");
    c_value(e, &(Value){.integer = *callee->not_found}, callee->decl->type->function->result);
    buf_puts(e->out, ";\n");
}

// Opens a body, and leaves it where the next statement runs if the symbol is missing.
static void write_lookup(CEmitter *e, const char *arguments)
{
    BUF_CAT(
        e->out,
        "\n{\n    static sdkbind_word sdkbind_address;\n    if (!sdkbind_find(&sdkbind_address, ",
        arguments, "))");
}

void c_function_attributes(CEmitter *e, const Decl *decl)
{
    if (decl->notes.deprecated) {
        buf_puts(e->out, "SDKBIND_DEPRECATED(");
        c_string_literal(e->out, decl->notes.deprecated);
        buf_puts(e->out, ")\n");
    }
    if (decl->function.must_use_result &&
        type_resolve(decl->type->function->result)->kind != TYPE_VOID)
        buf_puts(e->out, "SDKBIND_MUST_USE\n");
    if (decl->type->function->is_noreturn)
        buf_puts(e->out, "SDKBIND_NORETURN\n");
}

void c_finish_with_call(CEmitter *e, const char *function, const Signature *signature,
                        const char **params)
{
    bool returns = type_resolve(signature->result)->kind != TYPE_VOID && !signature->is_noreturn;
    Strings arguments = {.items = params, .count = signature->params.count};
    BUF_CAT(e->out, returns ? "    return " : "    ", function, "(",
            strings_join(e->arena, arguments, ", "),
            signature->is_noreturn ? ");\n    sdkbind_abort();\n}\n" : ");\n}\n");
}

static void write_missing_call(CEmitter *e, const Callee *callee, const char *arguments,
                               const char **params)
{
    switch (callee->when_missing) {
    case MISSING_FAILS:
        BUF_CAT(e->out, "\n        sdkbind_fail(", arguments, ");\n");
        break;
    case MISSING_RETURNS_STATUS:
        buf_puts(e->out, "\n        ");
        write_not_found(e, callee);
        break;
    case MISSING_RETURNS_MESSAGE:
        BUF_CAT(e->out, "\n        return sdkbind_message(", arguments, ");\n");
        break;
    case MISSING_STORES_MESSAGE:
        BUF_CAT(e->out, " {\n        if (", params[1], ")\n            *", params[1],
                " = sdkbind_message(", arguments, ");\n        ");
        write_not_found(e, callee);
        buf_puts(e->out, "    }\n");
        break;
    }
}

static void write_function(CEmitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const Signature *signature = decl->type->function;
    const char **params = c_param_names(e, signature);
    // A static function has a wrapper that the user links.
    if (callee->via == VIA_WRAPPER)
        BUF_CAT(e->out, c_spell_function(&e->spelling, signature, callee->symbol, NULL), ";\n");
    if (*c_label(e, c_defined_name(e, decl)))
        BUF_CAT(e->out, "static inline ",
                c_spell_function(&e->spelling, signature, decl->name, NULL), c_label(e, decl->name),
                ";\n");
    c_comment(e, decl->notes.comment, 0);
    c_function_attributes(e, decl);
    BUF_CAT(e->out, "static inline ",
            c_spell_function(&e->spelling, signature, c_defined_name(e, decl), params));
    const char *function = callee->symbol;
    if (callee->is_looked_up) {
        const char *arguments = symbol_arguments(e, callee);
        write_lookup(e, arguments);
        write_missing_call(e, callee, arguments, params);
        BUF_CAT(e->out, "    typedef ", pointer_to(e, decl->type, "sdkbind_pointer"), ";\n");
        function = "((sdkbind_pointer)sdkbind_address)";
    } else {
        buf_puts(e->out, "\n{\n");
    }
    c_finish_with_call(e, function, signature, params);
}

static void write_address_function(CEmitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const char *name = c_defined_name(e, decl), *arguments = symbol_arguments(e, callee);
    const char *stand_in = CONCAT(e->arena, "sdkbind_without_", decl->name);
    if (callee->not_found && !callee->is_weak) {
        const Signature *signature = decl->type->function;
        BUF_CAT(e->out, "static inline ",
                c_spell_function(&e->spelling, signature, stand_in, c_param_names(e, signature)),
                "\n{\n    ");
        write_not_found(e, callee);
        buf_puts(e->out, "}\n\n");
    }
    c_comment(e, decl->notes.comment, 0);
    BUF_CAT(e->out, "static inline ", pointer_to(e, decl->type, CONCAT(e->arena, name, "(void)")));
    write_lookup(e, arguments);
    if (callee->is_weak)
        buf_puts(e->out, "\n        return 0;\n");
    else if (callee->not_found)
        BUF_CAT(e->out, "\n        return ", stand_in, ";\n");
    else
        BUF_CAT(e->out, "\n        sdkbind_fail(", arguments, ");\n");
    BUF_CAT(e->out, "    return (", pointer_to(e, decl->type, ""), ")sdkbind_address;\n}\n");
}

// It names none of the header's types, which a strict -std may hide.
static void write_untyped_address_function(CEmitter *e, const Callee *callee)
{
    const char *arguments = symbol_arguments(e, callee);
    BUF_CAT(e->out, "\nstatic inline sdkbind_word ", c_defined_name(e, callee->decl), "(void)");
    write_lookup(e, arguments);
    BUF_CAT(e->out, "\n        sdkbind_fail(", arguments, ");\n    return sdkbind_address;\n}\n");
}

void c_functions(CEmitter *e)
{
    write_libraries(e);
    pieces_cut(e->cutter, e->out);
    write_api(e);
    FOR_EACH (callee, e->plan->callees) {
        pieces_cut(e->cutter, e->out);
        if (c_is_loaded_over_header(e, callee) && !callee->decl->is_macro)
            write_untyped_address_function(e, callee);
        if (callee->via == VIA_HEADER || c_is_renaming(e, callee->decl))
            continue;
        c_separate(e);
        if (c_is_reached_by_address(callee->decl))
            write_address_function(e, callee);
        else
            write_function(e, callee);
    }
}
