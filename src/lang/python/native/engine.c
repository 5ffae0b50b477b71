// Writes the engine's file, and the lines of the module that use it.
#include "lang/python/native/native.h"

#include "base/embedded.h"
#include "base/path.h"
#include "lang/python/classes/classes.h"

NativeEngine *native_start(Emitter *e, const char *module_path, Outputs *outputs)
{
    size_t length = strlen(module_path) - strlen(path_extension(module_path));
    const char *start = CONCAT(e->arena, arena_strndup(e->arena, module_path, length), "_native");
    NativeEngine *engine = ARENA_NEW(e->arena, NativeEngine);
    engine->stem = path_name(start);
    engine->out = outputs_add_unnamed(outputs, CONCAT(e->arena, start, ".c"));
    BUF_CAT(engine->out, "// Generated " OUTPUT_MARK "\n//\n",
            embedded_text("src/lang/python/support/native.h"));
    if (e->plan->idioms)
        buf_puts(engine->out, embedded_text("src/lang/python/support/native_idioms.h"));
    if (e->plan->model->api)
        BUF_CAT(engine->out, embedded_text("src/lang/python/support/native_objects.h"),
                embedded_text("src/lang/python/support/native_values.h"),
                embedded_text("src/lang/python/support/native_routes.h"),
                embedded_text("src/lang/python/support/native_classes.h"));
    return engine;
}

void native_function(Emitter *e, const Decl *function)
{
    native_use_shape(e, function, native_shape(e, function->type->function));
}

size_t native_number_shape(Arena *arena, Shapes *shapes, const char *body)
{
    size_t *number = map_get(&shapes->numbers, body);
    if (!number) {
        number = ARENA_NEW(arena, size_t);
        *number = shapes->bodies.count;
        map_put(arena, &shapes->numbers, body, number);
        LIST_PUSH(arena, &shapes->bodies, body);
    }
    return *number;
}

void native_use_shape(Emitter *e, const Decl *function, const char *shape)
{
    if (shape)
        buf_printf(e->out, ", native=_native(_engine, %zu%s)",
                   native_number_shape(e->arena, &e->native->shapes, shape),
                   python_roles(e, function).never_blocks ? ", keeps_gil=True" : "");
}

static void write_shapes(NativeEngine *engine)
{
    Buf *out = engine->out;
    FOR_EACH (shape, engine->shapes.bodies)
        buf_printf(out,
                   "\nstatic PyObject *call_%zu(PyObject *self, PyObject *const *given, "
                   "Py_ssize_t count, PyObject *names)\n{\n%s}\n",
                   shape_index, shape);
    buf_puts(out, "\nstatic Call *call_of_shape(size_t shape)\n{\n"
                  "    static Call *const calls[] = {\n");
    for (size_t i = 0; i < engine->shapes.bodies.count; i++)
        buf_printf(out, "        call_%zu,\n", i);
    buf_puts(out, "        NULL,\n    };\n    return calls[shape];\n}\n");
}

void native_finish(Emitter *e)
{
    NativeEngine *engine = e->native;
    write_shapes(engine);
    bool has_classes = e->plan->model->api;
    if (has_classes)
        pyclass_write_shapes(e);
    // It stands for both files, so an engine that was built from any other is refused.
    uint32_t generation = (hash_bytes(e->out->bytes, e->out->length) ^
                           hash_bytes(engine->out->bytes, engine->out->length)) &
                          INT32_MAX;
    char *name = CONCAT(e->arena, engine->stem);
    for (char *at = name; *at; at++)
        if (!is_word_char(*at))
            *at = '_';
    buf_printf(engine->out,
               "\nPyMODINIT_FUNC PyInit_%s(void);\n"
               "PyMODINIT_FUNC PyInit_%s(void)\n{\n    return %smake_module(\"%s\", %u)%s;\n}\n",
               name, name, has_classes ? "with_classes(" : "", name, (unsigned)generation,
               has_classes ? ")" : "");
    buf_puts(e->out, "_engine = _load_engine(");
    python_string(e->out, engine->stem);
    buf_printf(e->out, ", \"%s\", %u)\n", name, (unsigned)generation);
    buf_puts(e->out, has_classes ? "_start_class_engine(_engine)\n" : "");
}
