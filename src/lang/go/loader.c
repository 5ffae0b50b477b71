// Functions, variables, and the tables that say where to find them.
#include "lang/go/emitter.h"

const char *go_symbol_of(Emitter *e, const Decl *decl)
{
    if (!e->symbol_positions) {
        e->symbol_positions = ARENA_ARRAY(e->arena, size_t, e->plan->model->decls.count);
        FOR_EACH (callee, e->plan->callees)
            e->symbol_positions[callee->decl->index] = callee_index;
    }
    return arena_printf(e->arena, "cSymbols[%zu]", e->symbol_positions[decl->index]);
}

const char *go_address_of(Emitter *e, const Decl *decl)
{
    if (callee_of(e->plan, decl)->via != VIA_BODY)
        return CONCAT(e->arena, go_symbol_of(e, decl), ".address()");
    go_type(e, decl->type); // which asks for an adapter, if a callback of this type needs one
    const char *name = name_of(e->plan, decl);
    return CONCAT(e->arena, "inlineAddress(\"", name, "\", ", go_raw_name(e, name), ")");
}

static void write_when_missing(Emitter *e, const Callee *callee, const char **names,
                               const char *place)
{
    const char *with_text =
        CONCAT(e->arena, "\tif missingText := ", place, ".whyMissing(); missingText != nil {\n");
    switch (callee->when_missing) {
    case MISSING_FAILS: // the call itself panics
        return;
    case MISSING_RETURNS_MESSAGE:
        BUF_CAT(e->out, with_text, "\t\treturn missingText\n\t}\n");
        return;
    case MISSING_STORES_MESSAGE:
        BUF_CAT(e->out, with_text, "\t\tif ", names[1], " != nil {\n\t\t\t*", names[1],
                " = missingText\n\t\t}\n");
        break;
    case MISSING_RETURNS_STATUS:
        BUF_CAT(e->out, "\tif ", place, ".whyMissing() != nil {\n");
        break;
    }
    buf_puts(e->out, "\t\treturn ");
    integer_write(e->out, *callee->not_found, type_is_signed(callee->decl->type->function->result));
    buf_puts(e->out, "\n\t}\n");
}

static void write_function(Emitter *e, const Callee *callee)
{
    const char *place = go_symbol_of(e, callee->decl);
    const Signature *signature = callee->decl->type->function;
    const char **names = go_param_names(e, signature);
    BUF_CAT(e->out, go_signature(e, signature, names), " {\n");
    write_when_missing(e, callee, names, place);
    go_call(e, signature, names, place, "\t");
    buf_puts(e->out, "}\n");
}

static void write_variable(Emitter *e, const Decl *decl, const char *place)
{
    const Type *type = go_underlying(e, decl->type);
    const Type pointer = {.kind = TYPE_POINTER,
                          .inner = type_is_empty_array(type) ? type->array.of : decl->type};
    const char *name = go_type(e, &pointer);
    if (go_is_pointer(e, &pointer))
        BUF_CAT(e->out, "() ", name, " {\n\treturn (", name, ")(pointerAt(", place,
                ".address()))\n");
    else
        BUF_CAT(e->out, "() ", name, " {\n\treturn ", name, "(", place, ".address())\n");
}

// An alias cannot have methods, so only a status that is an enum gets one.
static void write_error_method(Emitter *e, const LoadedLibrary *library, Map *done)
{
    const Decl *status = library->status_enum, *function = library->message_function;

    if (!status || !plan_is_distinct_enum(e->plan, status) || map_get_address(done, status))
        return;
    map_put_address(e->arena, done, status, status);
    BUF_CAT(e->out, "\n// Err returns nil for a success, and otherwise a ",
            go_helper(e, "StatusError"), ".\nfunc (status ", name_of(e->plan, status),
            ") Err() error {\n\tif ", go_is_success(e, library->name), " {\n\t\treturn nil\n\t}\n");
    if (!function)
        buf_puts(e->out, "\treturn newStatusError(status, nil)\n}\n");
    else if (!library->stores_message)
        BUF_CAT(e->out, "\treturn newStatusError(status, ",
                go_raw_name(e, name_of(e->plan, function)), "(status))\n}\n");
    else
        BUF_CAT(e->out, "\tvar text *byte\n\t", go_raw_name(e, name_of(e->plan, function)),
                "(status, &text)\n\treturn newStatusError(status, text)\n}\n");
}

void go_symbols(Emitter *e)
{
    FOR_EACH (callee, e->plan->callees) {
        pieces_start(e->cutter, e->out, callee->decl);
        if (callee->decl->kind == DECL_FUNCTION) {
            go_each_form(e, callee, write_function);
            continue;
        }
        go_start(e, callee->decl);
        BUF_CAT(e->out, "func ", name_of(e->plan, callee->decl));
        write_variable(e, callee->decl, go_symbol_of(e, callee->decl));
        buf_puts(e->out, "}\n");
    }
    pieces_start(e->cutter, e->out, NULL);
    Map done = {0};
    FOR_EACH (library, e->plan->loading.libraries)
        write_error_method(e, &library, &done);
}

static void write_strings(Emitter *e, const char *before, Strings strings, const char *after)
{
    BUF_CAT(e->out, before, "[]string{");
    FOR_EACH (item, strings) {
        buf_puts(e->out, item_index ? ", " : "");
        go_quote(e->out, item);
    }
    BUF_CAT(e->out, "}", after);
}

const char *go_system_name(const Target *target)
{
    static const char *const systems[] = {
        [OS_LINUX] = "linux", [OS_WINDOWS] = "windows", [OS_MACOS] = "darwin", [OS_OTHER] = ""};
    return systems[target->os];
}

const char *go_processor_name(const Target *target)
{
    static const char *const c_names[] = {"x86_64",      "aarch64",     "i386",
                                          "powerpc64le", "loongarch64", NULL};
    static const char *const go_names[] = {"amd64", "arm64", "386", "ppc64le", "loong64"};
    int known = text_index(target->arch, c_names);
    return known < 0 ? target->arch : go_names[known];
}

static void write_target(Emitter *e)
{
    const Target *target = &e->plan->model->target;
    buf_puts(e->out, "\nconst (\n\ttargetTriple = ");
    go_quote(e->out, target->triple);
    BUF_CAT(e->out, "\n\ttargetOS     = \"", go_system_name(target), "\"\n\ttargetArch   = ");
    go_quote(e->out, go_processor_name(target));
    BUF_CAT(e->out, "\n\tisBigEndian  = ", target->is_big_endian ? "true" : "false", "\n)\n");
}

void go_tables(Emitter *e)
{
    const Origin *origin = &e->plan->model->origin;
    write_target(e);
    write_strings(e, "\nvar (\n\tsearchVariables = ", origin->variables, "\n");
    write_strings(e, "\tsearchRoots     = ", origin->roots, "\n");
    write_strings(e, "\tsearchFolders   = ", origin->folders, "\n)\n");
    buf_puts(e->out, "\nvar cLibraries = []cLibrary{\n");
    FOR_EACH (library, e->plan->loading.libraries) {
        buf_puts(e->out, "\t{name: ");
        go_quote(e->out, library.name);
        write_strings(e, ", systemNames: ", library.system_names, "");
        write_strings(e, ", fileNames: ", library.file_names, "");
        if (library.opens.count)
            write_strings(e, ", opens: ", library.opens, "");
        buf_puts(e->out, library.falls_through ? ", hasNext: true" : "");
        buf_puts(e->out, library.is_driver ? ", isDriver: true, advice: " : ", advice: ");
        go_quote(e->out, library.advice);
        buf_puts(e->out, "},\n");
    }
    buf_puts(e->out, "}\n");
    pieces_cut(e->cutter, e->out);
    buf_puts(e->out, "\nvar cSymbols = [...]cSymbol{");
    FOR_EACH (callee, e->plan->callees) {
        buf_puts(e->out, "\n\t{name: ");
        go_quote(e->out, callee->decl->name);
        buf_puts(e->out, ", symbol: ");
        go_quote(e->out, callee->symbol);
        if (callee->version) {
            buf_puts(e->out, ", version: ");
            go_quote(e->out, callee->version);
        }
        buf_puts(e->out, ", library: ");
        buf_number(e->out, callee->library);
        buf_puts(e->out, "},");
    }
    buf_puts(e->out, e->plan->callees.count ? "\n}\n" : "}\n");
}
