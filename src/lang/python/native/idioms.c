// Writes the C for an idiomatic function. For `status get(int *value, int which)` that is:
//
//     START_IDIOM(1, 2, 4)
//     int32_t out0 = 0;
//     a[0].pointer = &out0;
//     TAKE_AS(integer, 0, 1)
//     ... the call, as in shapes.c ...
//     if (result != 0)
//         return close_frame(&frame, pass_to(frame.function->parameters[3].convert, ...));
//     return close_frame(&frame, PyLong_FromLongLong(out0));
#include "lang/python/native/native.h"

#include "pass/roles/idioms.h"

enum { MOST_ON_STACK = 64 }; // as in support/native_idioms.h

typedef struct {
    ShapeWriter shape;
    const Idiom *idiom;
    size_t given_count;
} IdiomWriter;

static bool is_record(const Emitter *e, const Type *type)
{
    return native_kind(e, type) == KIND_RECORD;
}

static bool is_native_use(const Emitter *e, const IdiomParam *param)
{
    switch (param->use) {
    case USE_VALUE:
    case USE_REFERENCE:
    case USE_STRING:
    case USE_ARRAY:
    case USE_BYTES:
    case USE_KERNEL_ARGUMENTS:
    case USE_NULL:
    case USE_COUNT:
        return true;
    case USE_OUT: {
        const Type *type = python_underlying_type(e, param->element);
        return !python_is_boxed(e, type) && python_text_kind(e, type) == TEXT_NONE &&
               !type_signature(type);
    }
    case USE_CALLBACK:
    case USE_INOUT:
    case USE_OUT_STRING:
    case USE_OUT_ARRAY:
    case USE_ROOM:
    case USE_LENGTH:
    case USE_STATUS:
        break;
    }
    return false;
}

static void write_taking(IdiomWriter *w, size_t position, size_t at)
{
    const IdiomParam *param = &w->idiom->params[at];
    const Emitter *e = w->shape.e;
    Buf *out = &w->shape.out;
    size_t helper = w->given_count + at;
    if (param->use == USE_ARRAY || param->use == USE_BYTES)
        buf_printf(
            out,
            "    Array array%zu;\n    REQUIRE(take_array(&frame, %zu, %zu, &a[%zu], &array%zu))\n",
            at, position, helper, at, at);
    else if (param->use == USE_KERNEL_ARGUMENTS)
        buf_printf(out,
                   "    KernelArguments list%zu;\n    LEAVE_UNLESS(is_argument_list(given[%zu]))\n"
                   "    REQUIRE(take_kernel_arguments(&frame, %zu, %zu, &a[%zu], &list%zu))\n",
                   at, position, position, helper, at, at);
    else if (param->use == USE_OUT && is_record(e, param->element))
        buf_printf(
            out, "    PyObject *out%zu = new_record(&frame, %zu, &a[%zu]);\n    REQUIRE(out%zu)\n",
            at, helper, at, at);
    else if (param->use == USE_OUT)
        buf_printf(out, "    %s out%zu = 0;\n    a[%zu].pointer = &out%zu;\n",
                   native_c_type(e, param->element), at, at, at);
    else if (use_is_given(param->use))
        native_write_take(&w->shape, position, at);
    else
        buf_printf(out, "    a[%zu].%s = 0;\n", at, param->use == USE_NULL ? "pointer" : "integer");
}

static bool is_counted(const Idiom *idiom, const IdiomParam *param)
{
    return param->count != NO_PARAM && idiom->params[param->count].use == USE_COUNT;
}

static void write_counting(IdiomWriter *w, size_t at)
{
    const IdiomParam *param = &w->idiom->params[at];
    Buf *out = &w->shape.out;
    if (param->is_optional)
        buf_printf(out, "    if (!array%zu.length)\n        a[%zu].pointer = NULL;\n", at, at);
    if (!is_counted(w->idiom, param))
        return;
    const Type *type = w->shape.signature->params.items[param->count].type;
    buf_printf(out, "    LEAVE_UNLESS(array%zu.length >= 0 && array%zu.length <= INT%u_MAX - %u)\n",
               at, at, (unsigned)type->size * 8, param->fewer);
    buf_printf(
        out, "    if (array%zu.length)\n        a[%d].integer = (uint64_t)array%zu.length + %u;\n",
        at, param->count, at, param->fewer);
}

static void write_length_check(IdiomWriter *w, size_t at)
{
    const IdiomParam *param = &w->idiom->params[at];
    Buf *out = &w->shape.out;
    buf_puts(out, "    LEAVE_UNLESS(");
    if (param->is_optional)
        buf_printf(out, "!array%zu.length || ", at);
    if (param->fixed)
        buf_printf(out, "has_at_least(&array%zu, %u, 0))\n", at, param->fixed);
    else if (is_counted(w->idiom, param))
        buf_printf(out, "(uint64_t)array%zu.length + %u == a[%d].integer)\n", at, param->fewer,
                   param->count);
    else
        buf_printf(out, "has_at_least(&array%zu, a[%d].integer, %u))\n", at, param->count,
                   param->fewer);
}

static const char *number_object(Arena *arena, const Type *type, const char *name)
{
    return CONCAT(arena,
                  type_is_signed(type) ? "PyLong_FromLongLong(" : "PyLong_FromUnsignedLongLong(",
                  name, ")");
}

static const char *result_object(const IdiomWriter *w, size_t at)
{
    const Emitter *e = w->shape.e;
    const Type *declared = w->idiom->params[at].element,
               *type = python_underlying_type(e, declared);
    const char *name = arena_printf(e->arena, "out%zu", at);
    size_t helper = w->given_count + at;
    if (is_record(e, declared))
        return CONCAT(e->arena, "Py_NewRef(", name, ")");
    if (type->kind == TYPE_POINTER || python_handle_of(e, declared))
        return arena_printf(e->arena, "give_handle(&frame, %zu, &%s, sizeof %s)", helper, name,
                            name);
    if (type->kind == TYPE_FLOAT || type->kind == TYPE_BOOL)
        return CONCAT(e->arena,
                      type->kind == TYPE_BOOL ? "PyBool_FromLong(" : "PyFloat_FromDouble(", name,
                      ")");
    const char *number = number_object(e->arena, type, name);
    if (type->kind != TYPE_NAMED)
        return number;
    return arena_printf(e->arena, "pass_to(frame.function->parameters[%zu].convert, %s)", helper,
                        number);
}

static void write_results(IdiomWriter *w)
{
    const Idiom *idiom = w->idiom;
    Arena *arena = w->shape.e->arena;
    Buf *out = &w->shape.out;
    size_t count = w->shape.signature->params.count;
    Strings results = {0};
    if (idiom->status.type) {
        const char *helper =
            arena_printf(arena, "pass_to(frame.function->parameters[%zu]", w->given_count + count);
        const char *status = number_object(arena, idiom->status.type, "result");
        FOR_EACH (success, idiom->status.successes)
            buf_printf(out, "%sresult != (Result)%lluu", success_index ? " && " : "    if (",
                       (unsigned long long)success.value.low);
        BUF_CAT(out, ")\n        return close_frame(&frame, ", helper, ".convert, ", status,
                "));\n");
        if (idiom_returns_status(idiom))
            LIST_PUSH(arena, &results, CONCAT(arena, helper, ".type, ", status, ")"));
    }
    for (size_t at = 0; at < count; at++)
        if (idiom->params[at].use == USE_OUT)
            LIST_PUSH(arena, &results, result_object(w, at));
    const char *all = strings_join(arena, results, ", ");
    if (results.count > 1)
        all = arena_printf(arena, "give_tuple((PyObject *[]){%s}, %zu)", all, results.count);
    BUF_CAT(out, "    return close_frame(&frame, ", results.count ? all : "Py_NewRef(Py_None)",
            ");\n");
}

const char *native_idiom_shape(const Emitter *e, const Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    size_t count = signature->params.count, most_held = 2 * count;
    IdiomWriter w = {.idiom = idiom};
    bool is_native = idiom->returns == RETURN_NOTHING || idiom->returns == RETURN_STATUS;
    for (size_t at = 0; at < count; at++) {
        is_native &= is_native_use(e, &idiom->params[at]);
        w.given_count += use_is_given(idiom->params[at].use);
        most_held += idiom->params[at].use == USE_KERNEL_ARGUMENTS ? MOST_ON_STACK : 0;
    }
    if (!is_native || !native_start_shape(e, signature, &w.shape))
        return NULL;
    buf_printf(&w.shape.out, "    START_IDIOM(%zu, %zu, %zu)\n", w.given_count, count, most_held);
    for (size_t at = 0, position = 0; at < count; at++) {
        write_taking(&w, position, at);
        position += use_is_given(idiom->params[at].use);
    }
    for (int step = 0; step < 2; step++)
        for (size_t at = 0; at < count; at++)
            if (idiom->params[at].use == USE_ARRAY || idiom->params[at].use == USE_BYTES)
                (step ? write_length_check : write_counting)(&w, at);
    native_write_call(&w.shape);
    write_results(&w);
    return buf_text(&w.shape.out);
}
