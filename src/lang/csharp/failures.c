// With --idiomatic, the exception of a call that failed, and a method for each kind of status that
// makes one.
#include "lang/csharp/emitter.h"

const char *cs_failure_method(CsEmitter *e, const IdiomStatus *status)
{
    size_t position = idiom_status_position(e->arena, &e->failures, status);
    return cs_helper_name(e, CONCAT(e->arena, "__Failure", cs_number(e, position)));
}

static void write_method(CsEmitter *e, const IdiomStatus *status, const char *exception)
{
    const Decl *function = status->message_function;
    const char *type = cs_type(e, status->type);
    const char *namer = status->library ? map_get(&e->status_namers, status->library) : NULL;
    cs_separate(e);
    CS_LINE(e, "static global::System.Exception ", cs_failure_method(e, status),
            "(string __function, ", type, " __status)");
    cs_open(e);
    CS_LINE(e, "byte* __text = null;");
    if (function)
        CS_LINE(e, status->stores_message ? "" : "__text = ",
                cs_raw_name(e, name_of(e->plan, function)), "(unchecked((",
                cs_type(e, function->type->function->params.items[0].type),
                status->stores_message ? ")__status), &__text);" : ")__status));");
    CS_LINE(e, "string __name = ", namer ? namer : "", namer ? "(__status) ?? " : "",
            "__status.ToString();");
    CS_LINE(e, "return new ", exception, "<", type,
            ">(__function, __status, $\"{__function}: {__name}\" + ",
            "(__text == null ? \"\" : $\": {__Parts.TextAt(__text)}\"));");
    cs_close(e);
}

void cs_failures(CsEmitter *e)
{
    const char *exception = cs_helper_name(e, "StatusException");
    cs_separate(e);
    CS_LINE(e, "/// <summary>A function has returned a status that is not a success.</summary>");
    CS_LINE(e, "public class ", exception,
            "(string function, string message) : global::System.Exception(message)");
    cs_open(e);
    CS_LINE(e, "/// <summary>Its name in C.</summary>");
    CS_LINE(e, "public string Function => function;");
    cs_close(e);
    cs_separate(e);
    CS_LINE(e, "/// <summary>The same, with the status in its own type.</summary>");
    CS_LINE(e, "public sealed class ", exception,
            "<T>(string function, T status, string message) : ", exception, "(function, message)");
    cs_open(e);
    CS_LINE(e, "/// <summary>What the function returned.</summary>");
    CS_LINE(e, "public T Status => status;");
    cs_close(e);
    FOR_EACH (status, e->failures)
        write_method(e, status, exception);
}
