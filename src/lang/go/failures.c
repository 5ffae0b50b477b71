// With --idiomatic, a function for each kind of status, which makes the error of a call that
// failed.
#include "lang/go/emitter.h"

const char *go_failure_function(Emitter *e, const IdiomStatus *status)
{
    size_t position = idiom_status_position(e->arena, &e->failures, status);
    return arena_printf(e->arena, "cFailures{}.of%zu", position);
}

static void write_message(Emitter *e, const IdiomStatus *status)
{
    const Decl *function = status->message_function;
    buf_puts(e->out, "\tvar text *byte\n");
    if (function)
        BUF_CAT(e->out, status->stores_message ? "\t" : "\ttext = ",
                go_raw_name(e, name_of(e->plan, function)), "(",
                go_type(e, function->type->function->params.items[0].type),
                status->stores_message ? "(status), &text)\n" : "(status))\n");
}

void go_failure_functions(Emitter *e)
{
    FOR_EACH (status, e->failures) {
        const Decl *enumeration = type_enum(status->type);
        const char *namer = status->library ? map_get(&e->status_namers, status->library) : NULL;
        const char *name = enumeration && plan_is_distinct_enum(e->plan, enumeration)
                               ? "status.String()"
                               : "unknownEnumerator(\"status\", int64(status))";
        buf_printf(e->out, "\nfunc (cFailures) of%zu(function string, status %s) error {\n",
                   status_index, go_type(e, status->type));
        write_message(e, status);
        BUF_CAT(e->out, "\treturn callFailure(function, status, ",
                namer ? CONCAT(e->arena, "cmp.Or(", namer, "(status), ", name, ")") : name,
                ", text)\n}\n");
    }
}
