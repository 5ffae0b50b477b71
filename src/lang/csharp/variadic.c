// The unnamed arguments of variadic functions. Each converts to one struct, so that what C cannot
// take is an error when the caller compiles.
#include "lang/csharp/emitter.h"

#include "pass/abi/variadic.h"

static void write_conversion(CsEmitter *e, const char *from, const char *arguments)
{
    CS_LINE(e, "public static implicit operator ", e->variadic_type, "(", from, " value) => new(",
            arguments, ");");
}

static void write_integer_conversion(CsEmitter *e, const char *from, uint64_t size)
{
    write_conversion(e, from,
                     size == sizeof(uint64_t) ? "unchecked((ulong)value), true, false"
                                              : "unchecked((ulong)value), false, false");
}

void cs_variadic_type(CsEmitter *e)
{
    static const char *const word_sized[] = {"nint", "nuint", "void*"};
    if (!e->variadic_type)
        return;
    cs_separate(e);
    CS_LINE(e, "/// <summary>An argument for the ... of a variadic function.</summary>");
    CS_LINE(e, "public readonly struct ", e->variadic_type);
    cs_open(e);
    CS_LINE(e, "internal readonly ulong Bits;");
    CS_LINE(e, "internal readonly bool IsWide, IsFloat;");
    CS_LINE(e, e->variadic_type, "(ulong bits, bool isWide, bool isFloat) => ",
            "(Bits, IsWide, IsFloat) = (bits, isWide, isFloat);");
    cs_separate(e);
    for (uint64_t size = 1; size <= sizeof(uint64_t); size *= 2) {
        write_integer_conversion(e, cs_integer_type(size, true), size);
        write_integer_conversion(e, cs_integer_type(size, false), size);
    }
    for (size_t i = 0; i < COUNT(word_sized); i++)
        write_integer_conversion(e, word_sized[i], e->plan->model->target.pointer_size);
    write_conversion(e, "bool", "value ? 1u : 0u, false, false");
    write_conversion(e, "double",
                     "global::System.BitConverter.DoubleToUInt64Bits(value), true, true");
    FOR_EACH (decl, e->plan->model->decls)
        if (plan_is_distinct_enum(e->plan, decl))
            write_integer_conversion(e, cs_type(e, &(Type){.kind = TYPE_NAMED, .named = decl}),
                                     decl->type->size);
    cs_close(e);
}

const char *cs_variadic_parameter(CsEmitter *e, const char *name)
{
    if (!e->variadic_type)
        e->variadic_type = cs_helper_name(e, "VarArg");
    return CONCAT(e->arena, "params ", e->variadic_type, "[]? ", name);
}

void cs_place_variadic(CsEmitter *e, const Signature *signature, const char *parameter, Map *locals,
                       Strings *arguments)
{
    VariadicCall call = variadic_call(e->call_plan, signature);
    const char *placed = names_claim(e->plan, locals, "placed", signature);
    const char *each = names_claim(e->plan, locals, "each", signature);
    CS_LINE(e, arena_printf(e->arena, "__Variadic %s = new(%u, %u, %u, %u, %s);", placed,
                            call.floats, call.words, call.in_registers, call.first_on_stack,
                            call.needs_float_count ? "true" : "false"));
    // A lone null arrives as no array. Unused words are zero, so C still finds a null pointer.
    CS_LINE(e, "foreach (", e->variadic_type, " ", each, " in ", parameter, " ?? [])");
    CS_LINE(e, "    ", placed, ".Add(", each, ".Bits, ", each, ".IsWide, ", each, ".IsFloat);");
    for (unsigned i = 0; i < call.floats; i++)
        LIST_PUSH(e->arena, arguments, arena_printf(e->arena, "%s.Floats[%u]", placed, i));
    for (unsigned i = 0; i < call.words; i++)
        LIST_PUSH(e->arena, arguments, arena_printf(e->arena, "%s.Word(%u)", placed, i));
}

void cs_variadic_word_types(CsEmitter *e, const Signature *signature, Buf *out)
{
    VariadicCall call = variadic_call(e->call_plan, signature);
    for (unsigned i = 0; i < call.floats + call.words; i++)
        buf_puts(out, i < call.floats ? "double, " : "nuint, ");
}
