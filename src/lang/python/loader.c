// Functions, variables, and the libraries that hold them.
#include "lang/python/emitter.h"

#include "lang/python/native/native.h"
#include "pass/names.h"

static void write_function(Emitter *e, const Callee *callee)
{
    const Signature *signature = callee->decl->type->function;
    const char *name = name_of(e->plan, callee->decl);
    const char **params = names_of_params(e->plan, signature, false);
    python_prototype(e, signature, false);
    buf_puts(e->out, ", \"");
    for (size_t i = 0; i < signature->params.count; i++)
        BUF_CAT(e->out, i ? " " : "", params[i]);
    buf_putc(e->out, '"');
    if (!text_equal(name, callee->symbol))
        BUF_CAT(e->out, ", name=\"", name, "\"");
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
    // With a shim, the engine serves only the classes.
    if (e->native && !e->plan->model->api)
        native_function(e, callee->decl);
    python_declare_function(e, callee->decl);
}

static void write_variable(Emitter *e, const Decl *decl)
{
    LIST_PUSH(e->arena, &e->unlisted, name_of(e->plan, decl));
    python_marked_type(e, decl->type);
    buf_puts(e->out, decl->type->is_const ? ", is_const=True" : "");
    python_stub_variable(e, decl);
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
    if (callee->version)
        BUF_CAT(e->out, ", version=\"", callee->version, "\"");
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
    if (library->opens.count) {
        buf_puts(e->out, ",\n        opens=");
        python_strings(e->out, library->opens);
    }
    if (library->needs.count) {
        buf_puts(e->out, ",\n        needs=");
        python_strings(e->out, library->needs);
    }
    if (library->falls_through) {
        buf_puts(e->out, ",\n        next_library=");
        python_string(e->out, library[1].name);
    }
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

const char *python_platform(const Target *target)
{
    static const char *const platforms[] = {
        [OS_LINUX] = "linux", [OS_WINDOWS] = "win", [OS_MACOS] = "darwin", [OS_OTHER] = ""};
    return platforms[target->os];
}

void python_libraries(Emitter *e)
{
    const Model *model = e->plan->model;
    buf_puts(e->out, "_TARGET = (");
    python_string(e->out, model->target.triple);
    BUF_CAT(e->out, ", \"", python_platform(&model->target), "\", ");
    python_string(e->out, model->target.arch);
    buf_printf(e->out, ", %u)\n", model->target.pointer_size);
    write_list(e, "_SEARCH_VARIABLES", model->origin.variables);
    write_list(e, "_SEARCH_ROOTS", model->origin.roots);
    write_list(e, "_SEARCH_FOLDERS", model->origin.folders);
    buf_puts(e->out, "_LIBRARIES = {\n");
    for (size_t i = 0; i < e->plan->loading.libraries.count; i++)
        write_library(e, &e->plan->loading.libraries.items[i]);
    buf_puts(e->out, "}\n");
}
