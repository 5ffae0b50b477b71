// Enums. One with a name is a class, whose values print by name; any other is its integer.
#include "lang/python/emitter.h"

void python_enum(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    const Type *integer = type_resolve(decl->type);
    python_start_entry(e, name);
    if (!plan_is_distinct_enum(e->plan, decl)) {
        buf_puts(e->out, "lambda: ");
        python_type(e, integer);
        buf_puts(e->out, ",\n");
        BUF_CAT(e->stub, name, ": _te.TypeAlias = ");
        python_hint(e, integer, HINT_CLASS);
        buf_putc(e->stub, '\n');
        return;
    }
    BUF_CAT(e->out, "lambda: _enum(\"", name, "\", ", python_scalar_name(integer),
            ", _ENUMERATORS[\"", name, "\"]");
    python_end_class(e, decl, "_Enum", false);
}

void python_enumerators(Emitter *e, const Decl *decl)
{
    bool are_named = plan_is_distinct_enum(e->plan, decl);
    const char **names = binding_of(e->plan, decl)->enumeration.enumerator_names;
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        // One that a macro repeats has no name of its own, but still names the value.
        const char *name = names[enumerator_index];
        if (!name && !are_named)
            continue;
        buf_puts(e->out, are_named ? "        " : "    ");
        python_string(e->out, name ? name : enumerator->name);
        buf_puts(e->out, ": ");
        integer_write(e->out, enumerator->value, type_is_signed(decl->type));
        buf_puts(e->out, ",\n");
        if (!name)
            continue;
        BUF_CAT(e->stub, name, ": _t.Final[", are_named ? name_of(e->plan, decl) : "int", "]\n");
        python_document_attribute(e, enumerator->notes, "");
    }
}
