// The engine that needs no C compiler: a method for each shape, which calls through purego.
#include "lang/go/shapes.h"

static bool is_windows(const Emitter *e)
{
    return e->plan->model->target.os == OS_WINDOWS;
}

static bool is_two_words(const Emitter *e, const Scalar *scalar)
{
    return scalar->size > e->plan->model->target.pointer_size;
}

// purego cannot set %al, so where a variadic function needs that, it gets no doubles.
static unsigned variadic_floats(const CallShape *shape)
{
    return shape->rest.needs_float_count ? 0 : shape->rest.floats;
}

// Whether purego.SyscallN can make the call. It is faster than a registered function, and only it
// reports Windows' last error, but it takes and returns nothing except integer words.
static bool is_direct(const Emitter *e, const CallShape *shape)
{
    const Target *target = &e->plan->model->target;
    bool is_aarch64 = target_is(target, "aarch64");
    // On x86 Windows every scalar has the place of an integer, or is copied from there.
    if (is_windows(e) && (target_is(target, "x86_64") || target_is(target, "i386")))
        return true;
    bool are_words = !variadic_floats(shape) && shape->results.count <= (is_windows(e) ? 1 : 2);
    FOR_EACH (param, shape->params)
        are_words &= !scalar_is_float(param) && !is_two_words(e, param);
    FOR_EACH (result, shape->results)
        are_words &= !scalar_is_float(result) && !is_two_words(e, result);
    // Apple packs narrow arguments on the stack, which SyscallN knows nothing of.
    return are_words && !(target->os == OS_MACOS && is_aarch64 && shape->params.count > 8);
}

static const char *as_words(Emitter *e, const Scalar *scalar, const char *value)
{
    if (scalar->letter == 'u')
        return value;
    if (scalar->letter == 'b')
        return CONCAT(e->arena, "wordOfBool(", value, ")");
    if (scalar_is_float(scalar))
        value = CONCAT(e->arena, scalar->size == 4 ? "math.Float32bits(" : "math.Float64bits(",
                       value, ")");
    if (is_two_words(e, scalar))
        return CONCAT(e->arena, "uintptr(", value, "), uintptr(", value, ">>32)");
    return CONCAT(e->arena, "uintptr(", value, ")");
}

static const char *from_words(Emitter *e, Scalars results)
{
    const Scalar *scalar = results.items[0];
    if (results.count > 1)
        return CONCAT(e->arena, go_results_type(e, results), "{word1, word2}");
    if (scalar->letter == 'b')
        return "uint8(word1) != 0";
    if (scalar->letter == 'p')
        return "pointerAt(word1)";
    if (scalar_is_float(scalar))
        return scalar->size == 4 ? "math.Float32frombits(uint32(word2))"
                                 : "math.Float64frombits(uint64(word2))";
    if (is_two_words(e, scalar))
        return CONCAT(e->arena, scalar->in_go, "(word1) | ", scalar->in_go, "(word2)<<32");
    return scalar->letter == 'u' ? "word1" : CONCAT(e->arena, scalar->in_go, "(word1)");
}

static const char *arguments(Emitter *e, const CallShape *shape, bool are_words)
{
    Strings all = {0};
    if (are_words)
        LIST_PUSH(e->arena, &all, "symbol.address()");
    FOR_EACH (param, shape->params) {
        const char *name = arena_printf(e->arena, "w%zu", param_index);
        LIST_PUSH(e->arena, &all, are_words ? as_words(e, param, name) : name);
    }
    for (unsigned i = 0; i < variadic_floats(shape); i++)
        LIST_PUSH(e->arena, &all, arena_printf(e->arena, "rest.floats[%u]", i));
    for (unsigned i = 0; i < shape->rest.words; i++)
        LIST_PUSH(e->arena, &all, arena_printf(e->arena, "rest.words[%u]", i));
    return strings_join(e->arena, all, ", ");
}

static void write_direct_call(Emitter *e, const CallShape *shape)
{
    const Scalar *result = shape->results.count ? shape->results.items[0] : NULL;
    bool has_first = result && !scalar_is_float(result);
    bool has_second = result && (!has_first || is_two_words(e, result) || shape->results.count > 1);
    // The result may point into an argument, and is only a number until it is converted.
    FOR_EACH (param, shape->params)
        if (param->letter == 'p' && result && result->letter == 'p')
            buf_printf(e->out, "\tdefer keep(w%zu)\n", param_index);
    buf_putc(e->out, '\t');
    if (result || is_windows(e))
        BUF_CAT(e->out, has_first ? "word1, " : "_, ", has_second ? "word2, " : "_, ",
                is_windows(e) ? "lastError := " : "_ := ");
    BUF_CAT(e->out, "purego.SyscallN(", arguments(e, shape, true), ")\n");
    if (is_windows(e))
        buf_puts(e->out, "\trememberLastError(lastError)\n");
    if (result)
        BUF_CAT(e->out, "\treturn ", from_words(e, shape->results), "\n");
}

static void write_registered_call(Emitter *e, const CallShape *shape)
{
    Strings types = {0};
    FOR_EACH (param, shape->params)
        LIST_PUSH(e->arena, &types, param->in_go);
    for (unsigned i = 0; i < variadic_floats(shape) + shape->rest.words; i++)
        LIST_PUSH(e->arena, &types, i < variadic_floats(shape) ? "float64" : "uintptr");
    if (is_windows(e))
        buf_puts(e->out, "\tdefer watchLastError()()\n");
    BUF_CAT(e->out, shape->results.count ? "\treturn " : "\t", "registered[func(",
            strings_join(e->arena, types, ", "), shape->results.count ? ") " : ")",
            go_results_type(e, shape->results), "](symbol)(", arguments(e, shape, false), ")\n");
}

void go_purego_engine(Emitter *e)
{
    FOR_EACH (shape, e->shapes) {
        go_start_method(e, "puregoEngine", shape);
        if (shape->rest.floats && !variadic_floats(shape))
            buf_puts(e->out, "\trest.refuseFloats(symbol)\n");
        (is_direct(e, shape) ? write_direct_call : write_registered_call)(e, shape);
        buf_puts(e->out, "}\n");
    }
}
