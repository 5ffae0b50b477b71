// Writes the C that makes one shape of call. For `status get(handle, size_t)` that is:
//
//     START_CALL(2, 1)
//     TAKE(pointer, 0)
//     TAKE(integer, 1)
//     enter_c(&frame);
//     uint32_t result = ((uint32_t (*)(void *, uint64_t))frame.function->address)(
//         a[0].pointer, (uint64_t)a[1].integer);
//     leave_c(&frame);
//     return close_frame(&frame, give_unsigned(&frame, result));
//
// Records are passed as the other engine passes them: a plain struct is declared again, and any
// other becomes words.
#include "lang/python/native/native.h"

enum { WORD_SIZE = 8 };

Kind native_kind(const Emitter *e, const Type *declared)
{
    const Type *type = python_underlying_type(e, declared);
    if (type->kind == TYPE_VOID)
        return KIND_VOID;
    if (type->kind == TYPE_POINTER)
        return KIND_POINTER;
    // An opaque typedef is a record, whatever it names.
    if (python_is_boxed(e, type) || type->resolved || type_record(type))
        return KIND_RECORD;
    return type->kind == TYPE_FLOAT ? KIND_REAL : KIND_INTEGER;
}

static const char *c_struct(const Emitter *e, const Decl *record)
{
    Buf text = buf_new(e->arena);
    buf_puts(&text, "struct { ");
    FOR_EACH (field, record->record.fields)
        buf_printf(&text, "%s m%zu; ", native_c_type(e, field->type), field_index);
    buf_putc(&text, '}');
    return buf_text(&text);
}

const char *native_c_type(const Emitter *e, const Type *declared)
{
    const Type *type = python_underlying_type(e, declared);
    switch (native_kind(e, type)) {
    case KIND_VOID:
        return "void";
    case KIND_POINTER:
        return "void *";
    case KIND_REAL:
        return type->size == sizeof(float) ? "float" : "double";
    case KIND_RECORD:
        return c_struct(e, type_record(type));
    case KIND_INTEGER:
        break;
    }
    return arena_printf(e->arena, "%sint%u_t", type_is_signed(type) ? "" : "u",
                        (unsigned)type->size * 8);
}

static const char *word_type(const ShapeWriter *w, Word word)
{
    switch (word.kind) {
    case WORD_PARAM: {
        const Type *type = w->signature->params.items[word.param].type;
        bool is_record = native_kind(w->e, type) == KIND_RECORD;
        return is_record ? arena_printf(w->e->arena, "Record%zu", word.param)
                         : native_c_type(w->e, type);
    }
    case WORD_INTEGER:
    case WORD_FILLER:
        return "uint64_t";
    case WORD_DOUBLE:
    case WORD_FLOAT_FILLER:
        return "double";
    case WORD_FLOAT:
        return "float";
    case WORD_COPY:
    case WORD_RESULT:
        break;
    }
    return "void *";
}

static void write_piece(ShapeWriter *w, const char *kind, Word word, uint64_t most)
{
    uint64_t left = w->signature->params.items[word.param].type->size - word.offset;
    buf_printf(&w->out, "%s_piece(a[%zu], %u, %u)", kind, word.param, (unsigned)word.offset,
               (unsigned)(left < most ? left : most));
}

static void write_whole_param(ShapeWriter *w, Word word)
{
    Kind kind = native_kind(w->e, w->signature->params.items[word.param].type);
    if (kind == KIND_RECORD)
        buf_printf(&w->out, "record%zu", word.param);
    else if (kind == KIND_POINTER)
        buf_printf(&w->out, "a[%zu].pointer", word.param);
    else
        buf_printf(&w->out, "(%s)a[%zu].%s", word_type(w, word), word.param,
                   kind == KIND_REAL ? "real" : "integer");
}

static void write_word(ShapeWriter *w, Word word)
{
    switch (word.kind) {
    case WORD_PARAM:
        write_whole_param(w, word);
        break;
    case WORD_INTEGER:
        write_piece(w, "integer", word, WORD_SIZE);
        break;
    case WORD_DOUBLE:
        write_piece(w, "double", word, WORD_SIZE);
        break;
    case WORD_FLOAT:
        write_piece(w, "float", word, sizeof(float));
        break;
    case WORD_COPY:
        buf_printf(&w->out, "a[%zu].pointer", word.param);
        break;
    case WORD_RESULT:
        buf_puts(&w->out, "data_of(object)");
        break;
    case WORD_FILLER:
    case WORD_FLOAT_FILLER:
        buf_putc(&w->out, '0');
        break;
    }
}

static bool is_copied(const ShapeWriter *w, size_t at)
{
    FOR_EACH (word, w->call.arguments)
        if (word.kind == WORD_COPY && word.param == at)
            return true;
    return false;
}

void native_write_take(ShapeWriter *w, size_t position, size_t at)
{
    static const char *const takers[] = {[KIND_INTEGER] = "integer",
                                         [KIND_REAL] = "real",
                                         [KIND_POINTER] = "pointer",
                                         [KIND_RECORD] = "record"};
    const Type *type = w->signature->params.items[at].type;
    Kind kind = native_kind(w->e, type);
    const char *taker = is_copied(w, at) ? "copy" : takers[kind];
    if (position == at)
        buf_printf(&w->out, "    TAKE(%s, %zu)\n", taker, at);
    else
        buf_printf(&w->out, "    TAKE_AS(%s, %zu, %zu)\n", taker, position, at);
    if (kind == KIND_RECORD && !w->call.is_flattened)
        buf_printf(&w->out,
                   "    typedef %s Record%zu;\n    Record%zu record%zu;\n"
                   "    memcpy(&record%zu, a[%zu].pointer, sizeof record%zu);\n",
                   native_c_type(w->e, type), at, at, at, at, at, at);
}

static void write_taking(ShapeWriter *w)
{
    size_t count = w->signature->params.count, most_held = 0;
    FOR_EACH (param, w->signature->params) {
        Kind kind = native_kind(w->e, param.type);
        most_held +=
            (size_t)(kind == KIND_POINTER || kind == KIND_RECORD) + is_copied(w, param_index);
    }
    buf_printf(&w->out, "    START_CALL(%zu, %zu)\n", count, most_held);
    for (size_t at = 0; at < count; at++)
        native_write_take(w, at, at);
}

// NULL if nothing is returned that is of use.
static const char *returned_type(const ShapeWriter *w)
{
    const Type *result = w->signature->result;
    Words words = w->call.result;
    switch (w->call.result_form) {
    case RESULT_AS_DECLARED:
        return native_kind(w->e, result) == KIND_VOID ? NULL : native_c_type(w->e, result);
    case RESULT_THROUGH_POINTER:
        return NULL;
    case RESULT_IN_WORDS:
        break;
    }
    if (words.count < 2)
        return words.count ? word_type(w, words.items[0]) : NULL;
    Buf text = buf_new(w->e->arena);
    FOR_EACH (word, words)
        buf_printf(&text, "%s w%zu; ", word_type(w, word), word_index);
    return CONCAT(w->e->arena, "struct { ", buf_text(&text), "}");
}

void native_write_call(ShapeWriter *w)
{
    Buf *out = &w->out;
    const char *returned = returned_type(w);
    if (w->call.result_form == RESULT_THROUGH_POINTER)
        buf_puts(out, "    PyObject *object = new_result(&frame);\n"
                      "    if (!object)\n        return close_frame(&frame, NULL);\n");
    if (returned)
        BUF_CAT(out, "    typedef ", returned, " Result;\n");
    BUF_CAT(out, "    enter_c(&frame);\n    ", returned ? "Result result = ((Result (" : "((void (",
            w->signature->convention == CONVENTION_STDCALL ? "__stdcall *)(" : "*)(");
    FOR_EACH (word, w->call.arguments)
        BUF_CAT(out, word_index ? ", " : "", word_type(w, word));
    BUF_CAT(out, w->call.arguments.count ? "" : "void", "))frame.function->address)(");
    FOR_EACH (word, w->call.arguments) {
        buf_puts(out, word_index ? ", " : "\n        ");
        write_word(w, word);
    }
    buf_puts(out, ");\n    leave_c(&frame);\n");
}

static const char *python_result(const ShapeWriter *w)
{
    const Type *type = python_underlying_type(w->e, w->signature->result);
    switch (native_kind(w->e, type)) {
    case KIND_VOID:
        return "Py_NewRef(Py_None)";
    case KIND_INTEGER:
        if (type->kind == TYPE_BOOL)
            return "PyBool_FromLong(result)";
        return type_is_signed(type) ? "give_signed(&frame, result)"
                                    : "give_unsigned(&frame, result)";
    case KIND_REAL:
        return "PyFloat_FromDouble(result)";
    case KIND_POINTER:
        return "give_pointer(&frame, result)";
    case KIND_RECORD:
        break;
    }
    if (w->call.result_form == RESULT_THROUGH_POINTER)
        return "finish(frame.function, object)";
    if (!returned_type(w))
        return "give_object(&frame, NULL, 0)";
    // The words may end before the record's padding does, or after it.
    return arena_printf(w->e->arena, "give_object(&frame, &result, Py_MIN(sizeof result, %u))",
                        (unsigned)type->size);
}

static bool is_long_double(const Emitter *e, const Type *declared)
{
    return native_kind(e, declared) == KIND_REAL && declared->size > sizeof(double);
}

bool native_start_shape(const Emitter *e, const Signature *signature, ShapeWriter *w)
{
    bool is_left = signature->is_variadic || is_long_double(e, signature->result);
    FOR_EACH (param, signature->params)
        is_left |= is_long_double(e, param.type);
    if (!is_left)
        *w = (ShapeWriter){e, signature, flatten_with_arguments(e->plan, signature),
                           buf_new(e->arena)};
    return !is_left;
}

const char *native_shape(const Emitter *e, const Signature *signature)
{
    ShapeWriter w;
    if (!native_start_shape(e, signature, &w))
        return NULL;
    write_taking(&w);
    native_write_call(&w);
    BUF_CAT(&w.out, "    return close_frame(&frame, ", python_result(&w), ");\n");
    return buf_text(&w.out);
}
