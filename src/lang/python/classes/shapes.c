// The compiled engine's way into the shim: a small C function for each signature that it has, such
// as
//
//     static void shim_call_3(Code code, const Value *a, Value *result)
//     {
//         result->integer = (uint64_t)((int32_t (*)(void *, double))code)(a[0].pointer, a[1].real);
//     }
#include "lang/python/classes/classes.h"

#include "lang/python/native/native.h"

static const char *member_for(Kind kind)
{
    if (kind == KIND_POINTER)
        return "pointer";
    return kind == KIND_REAL ? "real" : "integer";
}

static const char *shape_of(const Emitter *e, const Signature *signature)
{
    Strings types = {0}, arguments = {0};
    FOR_EACH (param, signature->params) {
        const char *type = native_c_type(e, param.type);
        LIST_PUSH(e->arena, &types, type);
        LIST_PUSH(e->arena, &arguments,
                  arena_printf(e->arena, "(%s)a[%zu].%s", type, param_index,
                               member_for(native_kind(e, param.type))));
    }
    Kind kind = native_kind(e, signature->result);
    const char *store = kind == KIND_VOID ? "(void)result;\n    "
                                          : CONCAT(e->arena, "result->", member_for(kind), " = ",
                                                   kind == KIND_INTEGER ? "(uint64_t)" : "");
    return CONCAT(e->arena, types.count ? "" : "(void)a;\n    ", store, "((",
                  native_c_type(e, signature->result), " (*)(",
                  types.count ? strings_join(e->arena, types, ", ") : "void", "))code)(",
                  strings_join(e->arena, arguments, ", "), ");");
}

void pyclass_use_shape(Emitter *e, const ApiCall *call)
{
    const char *shape = shape_of(e, call->decl->type->function);
    buf_printf(e->out, ", shape=%zu",
               native_number_shape(e->arena, &e->native->shim_shapes, shape));
    // Reading or writing a number runs none of the library's code.
    const ApiType *stored = call->field ? call->field->get->result : NULL;
    bool is_trivial =
        stored && (stored->kind == API_NUMBER || stored->kind == API_ENUM ||
                   (call->kind == CALL_GET && stored->hold == HOLD_BORROWED && !stored->item));
    if (is_trivial || python_roles(e, call->decl).never_blocks)
        buf_puts(e->out, ", never_blocks=True");
}

// The engine needs a function for each method that a program uses. Each takes time to compile, and
// a method that finds none is only slower.
static void write_entries(Buf *out, const ClassLayer *layer)
{
    enum { MOST_ENTRIES = 1024 };
    size_t count = 1;
    FOR_EACH (scope, layer->scopes)
        FOR_EACH (member, scope->members)
            count += scope->scope->class && member->calls.count && count < MOST_ENTRIES;
    buf_printf(out, "\nstatic Entry entries[%zu];\n", count);
    for (size_t i = 0; i < count; i++)
        buf_printf(out, "ENTRY(%zu)\n", i);
    buf_puts(
        out,
        "\nstatic Entry *entry_at(size_t position)\n{\n    static Call *const functions[] = {\n");
    for (size_t i = 0; i < count; i++)
        buf_printf(out, "        enter_%zu,\n", i);
    buf_printf(out, "    };\n    if (position == %zu)\n        return NULL;\n", count);
    buf_puts(
        out,
        "    entries[position].enter = functions[position];\n    return &entries[position];\n}\n");
}

void pyclass_write_shapes(Emitter *e)
{
    write_entries(e->native->out, python_classes(e->plan));
    Buf *out = e->native->out;
    Strings shapes = e->native->shim_shapes.bodies;
    FOR_EACH (shape, shapes)
        buf_printf(
            out,
            "\nstatic void shim_call_%zu(Code code, const Value *a, Value *result)\n{\n    %s\n}\n",
            shape_index, shape);
    buf_puts(out, "\nstatic ShimCall *shim_call_of_shape(size_t shape)\n{\n"
                  "    static ShimCall *const calls[] = {\n");
    for (size_t i = 0; i < shapes.count; i++)
        buf_printf(out, "        shim_call_%zu,\n", i);
    buf_puts(out, "        NULL,\n    };\n    return calls[shape];\n}\n");
}
