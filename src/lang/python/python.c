// Writes a module on ctypes, and its stub.
#include "base/embedded.h"
#include "base/path.h"
#include "lang/languages.h"
#include "lang/python/classes/classes.h"
#include "lang/python/merge.h"
#include "lang/python/native/native.h"

void python_start_entry(Emitter *e, const char *name)
{
    BUF_CAT(e->out, "    \"", name, "\": ");
}

// The module that --types-from names for a type, or NULL.
static const char *home_of(const Emitter *e, const Decl *decl)
{
    // One option serves Rust and Python, so it may hold a Rust path.
    const char *module = decl->selection.imported_from;
    if (!module)
        return NULL;
    Strings parts = strings_split(e->arena, module, ".:");
    if (parts.count && (text_equal(parts.items[0], "crate") || text_equal(parts.items[0], "super")))
        parts.items[0] = "";
    FOR_EACH (part, parts)
        if (*part && (!text_is_identifier(part) || map_get(&e->plan->keywords, part)))
            return NULL;
    if (!parts.count || !decl_c_name(decl))
        return NULL;
    return strchr(module, ':') ? strings_join(e->arena, parts, ".") : module;
}

static void write_import(Emitter *e, const char *module, const char *name)
{
    strings_add_once(e->arena, &e->homes, module);
    python_start_entry(e, name);
    BUF_CAT(e->out, "lambda: _imported(\"", module, "\", \"", name, "\"),\n");
    BUF_CAT(e->stub, "from ", module, " import ", name, " as ", name, "\n");
}

// getattr() also finds what had to be renamed, such as `lambda`, by its C name.
static void write_c_name(Emitter *e, const char *c_name, const char *name)
{
    if (!c_name || text_equal(c_name, name) || *c_name == '_' || map_get(&e->plan->values, c_name))
        return;
    buf_puts(e->out, "    ");
    python_string(e->out, c_name);
    BUF_CAT(e->out, ": lambda: _m.", name, ",\n");
    LIST_PUSH(e->arena, &e->unlisted, c_name);
}

static bool is_complete_enum(const Emitter *e, const Decl *decl)
{
    return decl->kind == DECL_ENUM && decl->type && plan_declares(e->plan, decl);
}

static void write_constants(Emitter *e)
{
    Decls decls = e->plan->model->decls;
    buf_puts(e->out, "\n_CONSTANTS = {\n");
    python_end_part(e, PART_FIXED);
    python_helpers(e);
    FOR_EACH (decl, decls) {
        python_end_piece(e);
        if (decl->kind == DECL_CONSTANT && plan_declares(e->plan, decl)) {
            python_constant(e, decl);
            write_c_name(e, decl->name, name_of(e->plan, decl));
        }
        if (!is_complete_enum(e, decl))
            continue;
        if (!plan_is_distinct_enum(e->plan, decl))
            python_enumerators(e, decl);
        const char **names = binding_of(e->plan, decl)->enumeration.enumerator_names;
        FOR_EACH (enumerator, decl->enumeration.enumerators)
            if (names[enumerator_index])
                write_c_name(e, enumerator->name, names[enumerator_index]);
    }
    python_end_part(e, PART_ENTRIES);
    buf_puts(e->out, "}\n\n_ENUMERATORS = {\n");
    python_end_part(e, PART_FIXED);
    FOR_EACH (decl, decls) {
        if (!plan_is_distinct_enum(e->plan, decl))
            continue;
        python_start_entry(e, name_of(e->plan, decl));
        buf_puts(e->out, "{\n");
        buf_putc(e->stub, '\n');
        python_enumerators(e, decl);
        buf_puts(e->out, "    },\n");
        python_end_piece(e);
    }
    python_end_part(e, PART_ENTRIES);
    buf_puts(e->out, "}\n");
}

static void write_type(Emitter *e, const Decl *decl)
{
    switch (decl->kind) {
    case DECL_RECORD:
        python_record(e, decl);
        break;
    case DECL_ENUM:
        if (decl_is_incomplete(decl))
            python_record(e, decl);
        else if (decl_c_name(decl) || decl->parent)
            python_enum(e, decl);
        break;
    case DECL_TYPEDEF:
        (binding_of(e->plan, decl)->layout ? python_record : python_typedef)(e, decl);
        break;
    case DECL_FUNCTION:
    case DECL_VARIABLE:
    case DECL_CONSTANT:
    case DECL_MACRO:
        break;
    }
}

static void write_types(Emitter *e)
{
    buf_puts(e->out, "\n_TYPES = {\n");
    python_end_part(e, PART_FIXED);
    buf_putc(e->stub, '\n');
    FOR_EACH (decl, e->plan->model->decls) {
        if (!decl_is_type(decl) || !plan_declares(e->plan, decl))
            continue;
        const char *home = home_of(e, decl);
        if (home)
            write_import(e, home, name_of(e->plan, decl));
        else
            write_type(e, decl);
        write_c_name(e, decl_c_name(decl), name_of(e->plan, decl));
        python_end_piece(e);
    }
    python_function_tables(e);
    python_end_part(e, PART_ENTRIES);
    buf_puts(e->out, "}\n");
}

static void write_symbols(Emitter *e)
{
    buf_puts(e->out, "\n_SYMBOLS = {\n");
    python_end_part(e, PART_FIXED);
    buf_putc(e->stub, '\n');
    FOR_EACH (callee, e->plan->callees) {
        python_end_piece(e);
        python_symbol(e, callee);
        write_c_name(e, callee->decl->name, name_of(e->plan, callee->decl));
    }
    FOR_EACH (callee, e->plan->translations) {
        python_end_piece(e);
        python_translation(e, callee);
        write_c_name(e, callee->decl->name, name_of(e->plan, callee->decl));
    }
    python_end_piece(e);
    if (e->plan->model->api)
        pyclass_write_entries(e);
    python_end_part(e, PART_ENTRIES);
    buf_puts(e->out, "}\n\n");
    python_end_part(e, PART_FIXED);
    buf_puts(e->out, "_UNLISTED = ");
    python_strings(e->out, e->unlisted);
    buf_putc(e->out, '\n');
    FOR_EACH (name, e->aliased_types)
        BUF_CAT(e->stub, "_type_named_", name, ": _te.TypeAlias = ", name, "\n");
}

static const char *after_imports(const char *text)
{
    for (const char *next; (next = strstr(text, "\nfrom "));) {
        text = strchr(next + 1, '\n');
        if (text[-1] == '(')
            text = strstr(text, "\n)") + strlen("\n)");
    }
    return text;
}

static void write_support_file(Emitter *e, const char *name)
{
    const char *path = CONCAT(e->arena, "src/lang/python/support/", name, ".py");
    python_end_piece(e);
    buf_puts(e->out, after_imports(embedded_text(path)));
    python_end_piece(e);
}

static void write_class_support(Emitter *e)
{
    static const char *const files[] = {"class_objects",    "class_lifetimes", "class_types",
                                        "class_containers", "class_calls",     "class_callbacks",
                                        "class_members",    "class_scopes"};
    for (size_t i = 0; i < COUNT(files); i++)
        write_support_file(e, files[i]);
    if (e->native)
        write_support_file(e, "native_classes");
}

static void write_support(Emitter *e)
{
    static const char *const files[] = {"handles", "buffers", "arguments", "records",
                                        "scalars", "calls",   "callbacks", "namespace",
                                        "linking", "loading", "symbols",   "statuses"};
    buf_puts(e->out, "from __future__ import annotations\n"
                     "\n"
                     "import builtins as _builtins\n"
                     "import ctypes as _c\n"
                     "import os as _os\n"
                     "import struct as _struct\n"
                     "import sys as _sys\n"
                     "from _thread import RLock as _RLock\n"
                     "from _operator import index as _index\n"
                     "\n"
                     "del annotations  # the headers may have that name\n");
    for (size_t i = 0; i < COUNT(files); i++)
        write_support_file(e, files[i]);
    if (e->plan->translations.count)
        write_support_file(e, "translations");
    if (e->plan->tables.count)
        write_support_file(e, "function_tables");
    if (e->plan->idioms) {
        write_support_file(e, "idiom_parts");
        write_support_file(e, "idioms");
    }
    if (e->native)
        write_support_file(e, "native");
    if (e->plan->model->api)
        write_class_support(e);
    if (e->parts)
        write_support_file(e, "variants");
    buf_puts(e->out, "\n\n");
    python_end_part(e, PART_SUPPORT);
    BUF_CAT(e->stub, embedded_text("src/lang/python/support/stub.pyi"), "\n");
    if (e->plan->model->api)
        BUF_CAT(e->stub, "import enum as _enum",
                after_imports(embedded_text("src/lang/python/support/class_stub.pyi")), "\n");
}

static void write_opening(const Emitter *e, Buf *out)
{
    buf_puts(out, "# Generated by sdkbind. Regenerate this file; do not edit it.\n"
                  "# fmt: off\n"
                  "# ruff: noqa\n");
    python_string(out, CONCAT(e->arena, "Bindings for ", e->plan->model->origin.title, "."));
    buf_puts(out, "\n\n");
}

void python_write_module(Emitter *e, const char *engine_path, Outputs *outputs)
{
    e->doc = doc_new(e->arena);
    e->docstring = buf_new(e->arena);
    if (engine_path)
        e->native = native_start(e, engine_path, outputs);
    // Type checkers are to read the stub.
    buf_puts(e->out, "# type: ignore\n");
    write_opening(e, e->out);
    // C++ may hide and overload in ways that Python's typing forbids.
    if (e->plan->model->api)
        buf_puts(e->stub, "# mypy: disable-error-code=\"assignment, misc, override, "
                          "overload-cannot-match, overload-overlap, unused-ignore\"\n");
    write_opening(e, e->stub);
    write_support(e);
    python_libraries(e);
    python_end_piece(e);
    python_statuses(e);
    python_end_part(e, PART_STATEMENTS);
    write_constants(e);
    write_types(e);
    write_symbols(e);
    python_end_piece(e);
    if (e->plan->idioms)
        python_idioms(e);
    python_end_piece(e);
    if (e->plan->model->api) {
        pyclass_write_tables(e);
        pyclass_write_stub(e);
        python_end_piece(e);
    }
    buf_puts(e->out, "_HOMES = dict.fromkeys(");
    python_strings(e->out, e->homes);
    buf_puts(e->out, ")\n\n_start()\n");
    if (e->native)
        native_finish(e);
    python_end_part(e, PART_STATEMENTS);
}

static void emit_python(const Plan *plan, const char *path, Outputs *outputs)
{
    Buf no_stub = buf_new(plan->arena);
    Emitter e = {
        .arena = plan->arena, .plan = plan, .out = outputs_add(outputs, path), .stub = &no_stub};
    if (path && text_equal(path_extension(path), ".py"))
        e.stub = outputs_add_unnamed(outputs, CONCAT(plan->arena, path, "i"));
    python_write_module(&e, plan->settings->is_compiled ? path : NULL, outputs);
}

static void name_classes(Plan *plan)
{
    PythonBindings *bindings = plan->own_bindings;
    if (plan->model->api)
        bindings->classes = pyclass_name_members(plan);
}

const Language python_language = {
    .name = "python",
    .title = "Python",
    .extension = ".py",
    .module_separator = ".",
    .options = python_option_groups,
    .settings_size = sizeof(PythonSettings),
    .abilities = {.placement = PLACE_AT_OFFSETS,
                  .passing = PASS_PLAIN_ONLY,
                  .built_code = BUILT_BESIDE_MODULE,
                  .has_placeholders = true,
                  .has_tables = true,
                  .has_idioms = true,
                  .has_long_double = true,
                  .lacks_conventions = true,
                  .most_words = 1024},
    .naming = {.keywords = python_keywords},
    .choose_forms = python_choose_roles,
    .after_naming = name_classes,
    .refuses_node = python_refuses_node,
    .emit = emit_python,
    .merge = python_merge,
    .packager = &python_packager,
};
