// Declares functions, variables, members and the module's helpers in the stub. It is the same for
// both engines.
#include "lang/python/emitter.h"

#include "pass/names.h"

void python_stub_deprecation(Emitter *e, const Decl *decl)
{
    if (decl->notes.deprecated) {
        buf_puts(e->stub, "@_te.deprecated(");
        python_string(e->stub, *decl->notes.deprecated ? decl->notes.deprecated : "deprecated");
        buf_puts(e->stub, ")\n");
    }
}

void python_stub_callable(Emitter *e, const Decl *decl, const char *name, const char *receiver)
{
    const Signature *signature = decl->type->function;
    const char **names = names_of_params(e->plan, signature, false);
    python_stub_deprecation(e, decl);
    BUF_CAT(e->stub, "def ", name, "(", receiver);
    FOR_EACH (param, signature->params) {
        BUF_CAT(e->stub, param_index || *receiver ? ", " : "", names[param_index], ": ");
        python_hint(e, param.type, HINT_ARGUMENT);
    }
    if (signature->is_variadic)
        BUF_CAT(e->stub, signature->params.count || *receiver ? ", " : "", "*_more_: _Variadic");
    buf_puts(e->stub, ") -> ");
    if (signature->is_noreturn)
        buf_puts(e->stub, "_t.NoReturn");
    else
        python_hint(e, signature->result, HINT_READ);
    buf_putc(e->stub, ':');
}

void python_stub_function(Emitter *e, const Decl *decl)
{
    python_stub_callable(e, decl, name_of(e->plan, decl), "");
}

void python_stub_variable(Emitter *e, const Decl *decl)
{
    BUF_CAT(e->stub, name_of(e->plan, decl), ": ");
    if (decl->type->size)
        python_hint(e, decl->type, HINT_CLASS);
    else if (type_is_empty_array(type_resolve(decl->type)))
        python_hint(e, decl->type, HINT_READ);
    else
        python_hint(e, &(Type){.kind = TYPE_POINTER, .inner = decl->type}, HINT_CLASS);
    buf_putc(e->stub, '\n');
    python_document_attribute(e, decl->notes, "");
}

static void add_members_of(const Emitter *e, Members all, const Field *holder, Members *members,
                           Map *scope)
{
    FOR_EACH (member, all) {
        if (member.holder == holder && !map_get(scope, member.name)) {
            map_put(e->arena, scope, member.name, member.field);
            LIST_PUSH(e->arena, members, member);
        }
    }
}

void python_stub_members(Emitter *e, const Decl *decl)
{
    Members members = {0};
    Map scope = {0};
    // The record's own members come first, and then those of its anonymous ones whose names are
    // free.
    Members all = lower_members(e->plan, decl);
    add_members_of(e, all, NULL, &members, &scope);
    size_t own_count = members.count;
    FOR_EACH (member, all)
        if (member.anonymous)
            add_members_of(e, all, member.field, &members, &scope);
    e->members = &scope;
    const char **written = ARENA_ARRAY(e->arena, const char *, members.count);

    FOR_EACH (member, members) {
        BUF_CAT(e->stub, "    ", member.name, ": _Field[");
        python_hint(e, python_field_type(member.field), HINT_READ);
        buf_puts(e->stub, ", ");
        size_t start = e->stub->length;
        python_hint(e, python_field_type(member.field), HINT_ARGUMENT);
        written[member_index] =
            arena_strndup(e->arena, e->stub->bytes + start, e->stub->length - start);
        buf_puts(e->stub, "]\n");
        python_document_attribute(e, member.field->notes, "    ");
    }
    e->members = NULL;

    BUF_CAT(e->stub, "    def __init__(", map_get(&scope, "self") ? "_record_" : "self");
    FOR_EACH (member, members)
        BUF_CAT(e->stub, member_index == own_count ? ", *" : "", ", ", member.name, ": ",
                written[member_index], " = ...");
    buf_puts(e->stub, ") -> None: ...\n\n");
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
         "(status: _Integer, library: _b.str | None = None) -> None:\n    \"\"\"Raises StatusError unless the status is a success.\"\"\""},
        {"def", "has_library",
         "(library: _b.str) -> _b.bool:\n"
         "    \"\"\"Whether the library is loaded or can be.\"\"\""},
        {"def", "has_function",
         "(name: _b.str) -> _b.bool:\n"
         "    \"\"\"Whether the function or variable is in its library.\"\"\""},
        {"def", "load_library",
         "(library: _b.str, path: _Path | None = None) -> None:\n"
         "    \"\"\"Loads a library now, or raises LoadError.\"\"\""},
        {"def", "address_of",
         "(function: _abc.Callable[..., _t.Any], /) -> int:\n"
         "    \"\"\"The address of a function of the library.\"\"\""},
        {"def", "align_of",
         "(type_: _b.type[_ctypes._CData], /) -> int:\n"
         "    \"\"\"The type's alignment in C, which ctypes.alignment may understate.\"\"\""},
    };
    for (size_t i = 0; i < COUNT(helpers); i++) {
        const char *name = names_global(e->plan, helpers[i].name);
        python_start_entry(e, name);
        if (e->plan->model->api && text_equal(helpers[i].name, "address_of")) {
            buf_puts(e->out, "lambda: _address_of_any,\n");
            BUF_CAT(e->stub, name, " = _address_of_any\n\n");
            continue;
        }
        BUF_CAT(e->out, "lambda: _", helpers[i].name, ",\n");
        bool names_function = e->plan->idioms && text_equal(helpers[i].name, "StatusError");
        BUF_CAT(e->stub, helpers[i].keyword, " ", name, helpers[i].stub,
                names_function ? "\n    function: _b.str\n\n" : "\n\n");
    }
    const char *name = names_global(e->plan, "is_compiled");
    python_start_entry(e, name);
    buf_puts(e->out, e->native ? "lambda: _engine is not None,\n" : "False,\n");
    BUF_CAT(e->stub, name,
            ": _t.Final[_b.bool]\n\"\"\"Whether calls use the compiled engine.\"\"\"\n\n");
}
