#include "lang/go/shapes.h"

const Scalar *go_scalar(char letter)
{
    static const Scalar scalars[] = {
        {'b', "bool", "_Bool", 1},
        {'c', "int8", "int8_t", 1},
        {'C', "uint8", "uint8_t", 1},
        {'s', "int16", "int16_t", 2},
        {'S', "uint16", "uint16_t", 2},
        {'i', "int32", "int32_t", 4},
        {'I', "uint32", "uint32_t", 4},
        {'l', "int64", "int64_t", 8},
        {'L', "uint64", "uint64_t", 8},
        {'f', "float32", "float", 4},
        {'d', "float64", "double", 8},
        {'u', "uintptr", "uintptr_t", 0},
        {'p', "unsafe.Pointer", "uintptr_t", 0},
    };
    const Scalar *scalar = scalars;
    while (scalar->letter != letter)
        scalar++;
    return scalar;
}

const Scalar *go_scalar_of(const Emitter *e, const Type *type)
{
    static const char *const integers[] = {[1] = "Cc", [2] = "Ss", [4] = "Ii", [8] = "Ll"};
    const Type *inner = go_underlying(e, type);
    if (inner->kind == TYPE_BOOL)
        return go_scalar('b');
    if (inner->kind == TYPE_FLOAT)
        return go_scalar(inner->size == sizeof(float) ? 'f' : 'd');
    if (go_is_pointer(e, type))
        return go_scalar('p');
    // A whole word has no sign to extend, so all of them can share their shapes.
    if (inner->size == e->plan->model->target.pointer_size)
        return go_scalar('u');
    // An enum's sign differs between systems. Where the upper half of a register does not count,
    // neither does the sign, so merged targets can share their calls.
    const Target *target = &e->plan->model->target;
    if (e->cutter && inner->size == 4 && type_enum(type) &&
        (target_is(target, "x86_64") || target_is(target, "aarch64")))
        return go_scalar('i');
    return go_scalar(integers[inner->size][type_is_signed(inner)]);
}

const char *go_results_type(Emitter *e, Scalars results)
{
    if (results.count < 2)
        return results.count ? results.items[0]->in_go : "";
    if (scalars_are_array(results))
        return arena_printf(e->arena, "words1[[%zu]uintptr]", results.count);
    Strings types = {0};
    FOR_EACH (scalar, results)
        LIST_PUSH(e->arena, &types, scalar->in_go);
    return arena_printf(e->arena, "words%zu[%s]", results.count,
                        strings_join(e->arena, types, ", "));
}

static void write_letters(Buf *name, Scalars scalars)
{
    buf_puts(name, scalars.count ? "_" : "_v");
    FOR_EACH (scalar, scalars)
        buf_putc(name, scalar->letter);
}

const char *go_use_shape(Emitter *e, CallShape shape)
{
    Buf name = buf_new(e->arena);
    buf_puts(&name, "call");
    if (scalars_are_array(shape.results))
        buf_printf(&name, "_%zuu", shape.results.count);
    else
        write_letters(&name, shape.results);
    write_letters(&name, shape.params);
    BUF_CAT(&name, shape.is_stdcall ? "_stdcall" : "", shape.is_variadic ? "_variadic" : "");
    shape.name = buf_text(&name);
    if (!map_get(&e->shapes_by_name, shape.name)) {
        CallShape *kept = ARENA_NEW(e->arena, CallShape);
        *kept = shape;
        map_put(e->arena, &e->shapes_by_name, shape.name, kept);
        LIST_PUSH(e->arena, &e->shapes, kept);
    }
    return shape.name;
}

void go_start_method(Emitter *e, const char *receiver, const CallShape *shape)
{
    BUF_CAT(e->out, "\nfunc (", receiver, ") ", shape->name, "(symbol *cSymbol");
    FOR_EACH (param, shape->params)
        buf_printf(e->out, ", w%zu %s", param_index, param->in_go);
    BUF_CAT(e->out, shape->is_variadic ? ", rest *variadicWords) " : ") ",
            go_results_type(e, shape->results), shape->results.count ? " {\n" : "{\n");
}
