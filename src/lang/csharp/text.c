// Lines, names and literals.
#include "lang/csharp/emitter.h"

#include "pass/names.h"

void cs_open(CsEmitter *e)
{
    CS_LINE(e, "{");
    e->indent += CS_INDENT;
}

void cs_close(CsEmitter *e)
{
    if (e->out->bytes[e->out->length - 2] == '\n')
        e->out->length--;
    e->indent -= CS_INDENT;
    CS_LINE(e, "}");
}

void cs_separate(CsEmitter *e)
{
    const Buf *out = e->out;
    if (out->length >= 2 && !is_one_of(out->bytes[out->length - 2], "\n{"))
        buf_putc(e->out, '\n');
}

const char *cs_string(const CsEmitter *e, const char *text)
{
    if (text_is_identifier(text))
        return CONCAT(e->arena, "\"", text, "\"");
    Buf out = buf_new(e->arena);
    buf_putc(&out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t c;
        text += utf8_decode(text, end, &c);
        if (c == '"' || c == '\\')
            buf_putc(&out, '\\');
        if (c >= ' ' && c <= '~')
            buf_putc(&out, (char)c);
        else
            buf_printf(&out, c > UINT16_MAX ? "\\U%08x" : "\\u%04x", (unsigned)c);
    }
    buf_putc(&out, '"');
    return buf_text(&out);
}

const char *cs_name(const CsEmitter *e, const char *name)
{
    return map_get(&e->reserved, name) ? CONCAT(e->arena, "@", name) : name;
}

const char *cs_helper_name(const CsEmitter *e, const char *name)
{
    name = names_global(e->plan, name);
    return text_equal(name, e->class_name) ? names_global(e->plan, CONCAT(e->arena, name, "_"))
                                           : name;
}

const char *cs_property_name(const CsEmitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    while (map_get(&e->plan->values, CONCAT(e->arena, "get_", name)) ||
           map_get(&e->plan->values, CONCAT(e->arena, "set_", name)))
        name = names_local(e->plan, CONCAT(e->arena, name, "_"));
    return cs_name(e, name);
}
