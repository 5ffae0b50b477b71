// Functions, variables, the libraries that hold them, and the helpers that users call.
#include "lang/python/emitter.h"

#include "pass/names.h"

static void write_stub_function(Emitter *e, const Decl *decl)
{
    const Signature *signature = decl->type->function;
    const char **names = names_of_params(e->plan, signature, false);
    if (decl->notes.deprecated) {
        buf_puts(e->stub, "@_te.deprecated(");
        python_string(e->stub, *decl->notes.deprecated ? decl->notes.deprecated : "deprecated");
        buf_puts(e->stub, ")\n");
    }
    BUF_CAT(e->stub, "def ", name_of(e->plan, decl), "(");
    FOR_EACH (param, signature->params) {
        BUF_CAT(e->stub, names[param_index], ": ");
        python_hint(e, param.type, HINT_ARGUMENT);
        const Type *byte = python_byte_target(e, param.type);
        if (byte)
            BUF_CAT(e->stub, " | _c.Array[_c.c_char] | _b.bytearray",
                    byte->is_const ? " | _b.bytes" : "");
        buf_puts(e->stub, ", ");
    }
    buf_puts(e->stub, signature->params.count ? "/" : "");
    if (signature->is_variadic)
        BUF_CAT(e->stub, signature->params.count ? ", " : "", "*_more_: _Address | _b.str");
    buf_puts(e->stub, ") -> ");
    if (signature->is_noreturn)
        buf_puts(e->stub, "_t.NoReturn");
    else
        python_hint(e, signature->result, HINT_READ);
    buf_putc(e->stub, ':');
}

static void write_function(Emitter *e, const Callee *callee)
{
    const Signature *signature = callee->decl->type->function;
    python_prototype(e, signature, false);
    if (callee->not_found) {
        buf_puts(e->out, ", not_found=");
        integer_write(e->out, *callee->not_found, type_is_signed(signature->result));
    }
    switch (callee->when_missing) {
    case MISSING_FAILS:
    case MISSING_RETURNS_STATUS:
        break;
    case MISSING_RETURNS_MESSAGE:
        buf_puts(e->out, ", message=\"returned\"");
        break;
    case MISSING_STORES_MESSAGE:
        buf_puts(e->out, ", message=\"stored\"");
        break;
    }
    write_stub_function(e, callee->decl);
    python_document(e, callee->decl, " ...\n");
}

static void write_variable(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    LIST_PUSH(e->arena, &e->unlisted, name);
    python_type(e, decl->type);
    BUF_CAT(e->stub, name, ": ");
    if (decl->type->size)
        python_hint(e, decl->type, HINT_CLASS);
    else if (type_is_empty_array(type_resolve(decl->type)))
        python_hint(e, decl->type, HINT_READ);
    else
        python_hint(e, &(Type){.kind = TYPE_POINTER, .inner = decl->type}, HINT_CLASS);
    buf_putc(e->stub, '\n');
    python_document_attribute(e, decl->notes, "");
}

void python_symbol(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    python_start_entry(e, name_of(e->plan, decl));
    buf_puts(e->out, decl->kind == DECL_FUNCTION ? "lambda: _function(" : "lambda: _variable(");
    python_string(e->out, e->plan->loading.libraries.items[callee->library].name);
    buf_puts(e->out, ", ");
    python_string(e->out, callee->symbol);
    buf_puts(e->out, ", ");
    if (decl->kind == DECL_FUNCTION)
        write_function(e, callee);
    else
        write_variable(e, decl);
    buf_puts(e->out, "),\n");
}

static void write_status(Emitter *e, const LoadedLibrary *library)
{
    const Decl *function = library->message_function;
    buf_puts(e->out, "        status=lambda: ");
    const Decl *enumeration = library->status_enum;
    if (enumeration && plan_is_distinct_enum(e->plan, enumeration))
        BUF_CAT(e->out, "_m.", name_of(e->plan, enumeration), ",\n");
    else
        buf_puts(e->out, "None,\n");
    if (library->stores_message)
        BUF_CAT(e->out, "        describe=lambda status: _stored_text(_m.",
                name_of(e->plan, function), ", status),\n");
    else if (function)
        BUF_CAT(e->out, "        describe=lambda status: _m.", name_of(e->plan, function),
                "(status),\n");
}

static void write_library(Emitter *e, const LoadedLibrary *library)
{
    buf_puts(e->out, "    ");
    python_string(e->out, library->name);
    buf_puts(e->out, ": _Library(\n        ");
    python_string(e->out, library->name);
    buf_puts(e->out, ",\n        system_names=");
    python_strings(e->out, library->system_names);
    buf_puts(e->out, ",\n        file_names=");
    python_strings(e->out, library->file_names);
    buf_puts(e->out, ",\n        advice=");
    python_string(e->out, library->advice);
    buf_puts(e->out, library->is_driver ? ",\n        is_driver=True,\n" : ",\n");
    if (library->status_type)
        write_status(e, library);
    buf_puts(e->out, "    ),\n");
}

static void write_list(Emitter *e, const char *name, Strings strings)
{
    BUF_CAT(e->out, name, " = ");
    python_strings(e->out, strings);
    buf_putc(e->out, '\n');
}

void python_libraries(Emitter *e)
{
    static const char *const platforms[] = {
        [OS_LINUX] = "linux", [OS_WINDOWS] = "win", [OS_MACOS] = "darwin", [OS_OTHER] = ""};
    const Model *model = e->plan->model;
    buf_puts(e->out, "_TARGET = (");
    python_string(e->out, model->target.triple);
    BUF_CAT(e->out, ", \"", platforms[model->target.os], "\", ");
    python_string(e->out, model->target.arch);
    buf_printf(e->out, ", %u)\n", model->target.pointer_size);
    write_list(e, "_SEARCH_VARIABLES", model->origin.variables);
    write_list(e, "_SEARCH_ROOTS", model->origin.roots);
    write_list(e, "_SEARCH_FOLDERS", model->origin.folders);
    buf_puts(e->out, "_LIBRARIES = {\n");
    FOR_EACH (library, e->plan->loading.libraries)
        write_library(e, &library);
    buf_puts(e->out, "}\n");
}

void python_helpers(Emitter *e)
{
    static const struct {
        const char *keyword, *name, *stub;
    } helpers[] = {
        {"class", "LoadError",
         "(_b.OSError):\n    \"\"\"A library cannot be loaded, or lacks a symbol.\"\"\""},
        {"class", "StatusError",
         "(_b.Exception):\n    \"\"\"A function returned a failing status.\"\"\"\n\n"
         "    status: int"},
        {"def", "check",
         "(status: int | _Enum, library: _b.str | None = None) -> None:\n    \"\"\"Raises StatusError unless the status is zero.\"\"\""},
        {"def", "has_library",
         "(library: _b.str) -> _b.bool:\n"
         "    \"\"\"Whether the library is loaded or can be.\"\"\""},
        {"def", "has_function",
         "(name: _b.str) -> _b.bool:\n"
         "    \"\"\"Whether the function or variable is in its library.\"\"\""},
        {"def", "load_library",
         "(library: _b.str, path: _Path | None = None) -> None:\n"
         "    \"\"\"Loads a library now, or raises LoadError.\"\"\""},
        {"def", "align_of",
         "(type_: _b.type[_ctypes._CData], /) -> int:\n"
         "    \"\"\"The type's alignment in C, which ctypes.alignment may understate.\"\"\""},
    };
    for (size_t i = 0; i < COUNT(helpers); i++) {
        const char *name = names_global(e->plan, helpers[i].name);
        python_start_entry(e, name);
        BUF_CAT(e->out, "lambda: _", helpers[i].name, ",\n");
        BUF_CAT(e->stub, helpers[i].keyword, " ", name, helpers[i].stub, "\n\n");
    }
}
