
// Idiomatic functions
//
// Their Parameters are those that the caller gives, then a helper for each of C's, and then one for
// the status. See `parameters` in the module.

enum { MOST_ON_STACK = 64, UNKNOWN_LENGTH = -1 };

// As START_CALL, where C has parameters that the caller does not give.
#define START_IDIOM(given_count, parameter_count, most_held)                                       \
    if (count != (given_count) || names || !((Function *)self)->address)                           \
        return call_unusually(self, given, count, names);                                          \
    Frame frame;                                                                                   \
    Value a[(parameter_count) + 1];                                                                \
    Py_buffer held[(most_held) + 1];                                                               \
    (void)a;                                                                                       \
    if (!open_frame(&frame, self, given, held))                                                    \
        return NULL;

#define TAKE_AS(kind, position, at)                                                                \
    if (!take_##kind(&frame, position, &a[at]))                                                    \
        return close_frame(&frame, NULL);

#define REQUIRE(step)                                                                              \
    if (!(step))                                                                                   \
        return close_frame(&frame, NULL);

// The other engine takes what is unusual, and has the words for mistakes.
#define LEAVE_UNLESS(condition)                                                                    \
    if (!(condition))                                                                              \
        return close_frame(&frame, call_python(frame.function->fall_back, given, count, NULL));

typedef struct {
    Py_ssize_t length;
    union {
        uint8_t bytes[MOST_ON_STACK * 8];
        uint64_t words[MOST_ON_STACK];
    } room;
} Array;

static int read_integers(const Parameter *element, PyObject *given, Array *array)
{
    int is_list = PyList_CheckExact(given);
    if (!element->size || !(is_list || PyTuple_CheckExact(given)) || Py_SIZE(given) > MOST_ON_STACK)
        return 0;
#ifdef Py_GIL_DISABLED
    if (is_list) // another thread may change it
        return 0;
#endif
    array->length = Py_SIZE(given);
    for (Py_ssize_t i = 0; i < array->length; i++) {
        PyObject *item = is_list ? PyList_GetItem(given, i) : PyTuple_GetItem(given, i);
        Value value;
        if (!PyLong_CheckExact(item) || !read_int(element, item, &value))
            return 0;
        uint8_t *place = array->room.bytes + i * element->size;
        if (element->size == 8)
            memcpy(place, &value.integer, 8);
        else if (element->size == 4)
            memcpy(place, &(uint32_t){(uint32_t)value.integer}, 4);
        else if (element->size == 2)
            memcpy(place, &(uint16_t){(uint16_t)value.integer}, 2);
        else
            *place = (uint8_t)value.integer;
    }
    return 1;
}

static RARE int take_array(Frame *frame, int position, int helper, Value *value, Array *array)
{
    const Parameter *parameter = &frame->function->parameters[position];
    const Parameter *element = &frame->function->parameters[helper];
    PyObject *given = frame->given[position];
    value->pointer = array->room.bytes;
    if (read_integers(element, given, array))
        return 1;
    if (given == Py_None) {
        value->pointer = NULL;
        array->length = 0;
        return 1;
    }
    int is_bytes = PyBytes_CheckExact(given) && parameter->shortcuts & TAKES_BYTES;
    if (is_bytes || PyLong_CheckExact(given)) {
        array->length = is_bytes ? Py_SIZE(given) : UNKNOWN_LENGTH;
        return take_pointer(frame, position, value);
    }
    if (way_of(parameter, given) == BY_BUFFER && read_buffer(frame, parameter, given, value)) {
        Py_ssize_t size = frame->held[frame->held_count - 1].len;
        array->length = parameter->size ? size / parameter->size : size;
        return 1;
    }
    PyObject *measured = hold(frame, convert(element, given));
    if (!measured)
        return 0;
    value->pointer = PyLong_AsVoidPtr(PyTuple_GetItem(measured, 0));
    array->length = PyLong_AsSsize_t(PyTuple_GetItem(measured, 1));
    return !PyErr_Occurred();
}

QUICK int has_at_least(const Array *array, uint64_t count, unsigned fewer)
{
    return count <= INT64_MAX &&
           (array->length == UNKNOWN_LENGTH || (uint64_t)array->length + fewer >= count);
}

typedef struct {
    void *addresses[MOST_ON_STACK];
    uint64_t copies[MOST_ON_STACK];
} KernelArguments;

QUICK int is_argument_list(PyObject *given)
{
    return given == Py_None ||
           ((PyTuple_CheckExact(given) || PyList_CheckExact(given)) && Py_SIZE(given) <= MOST_ON_STACK);
}

static int copy_scalar(PyObject *given, uint64_t *copy)
{
    Py_buffer view;
    if (PyObject_GetBuffer(given, &view, PyBUF_SIMPLE) != 0) {
        PyErr_Clear();
        return 0;
    }
    int fits = view.len <= (Py_ssize_t)sizeof *copy;
    if (fits)
        memcpy(copy, view.buf, (size_t)view.len);
    PyBuffer_Release(&view);
    return fits;
}

static RARE int take_kernel_arguments(Frame *frame, int position, int helper, Value *value,
                                      KernelArguments *list)
{
    const Parameter *parameter = &frame->function->parameters[helper];
    PyObject *given = frame->given[position];
    value->pointer = NULL;
    if (given == Py_None)
        return 1;
    // A list could lose an item while C runs.
    if (!PyTuple_CheckExact(given) && !(given = hold(frame, PyList_GetSlice(given, 0, MOST_ON_STACK))))
        return 0;
    int is_tuple = PyTuple_CheckExact(given);
    for (Py_ssize_t i = 0; i < Py_SIZE(given); i++) {
        PyObject *item = is_tuple ? PyTuple_GetItem(given, i) : PyList_GetItem(given, i);
        long way = way_of(parameter, item);
        if (way == BY_BUFFER && copy_scalar(item, &list->copies[i])) {
            list->addresses[i] = &list->copies[i];
            continue;
        }
        if (way != BY_ADDRESS && !(item = hold(frame, convert(parameter, item))))
            return 0;
        list->addresses[i] = data_of(item);
    }
    value->pointer = Py_SIZE(given) ? list->addresses : NULL;
    return 1;
}

QUICK PyObject *new_zeroed(PyObject *type)
{
    newfunc allocate = (newfunc)(uintptr_t)PyType_GetSlot((PyTypeObject *)type, Py_tp_new);
    return allocate((PyTypeObject *)type, no_arguments, NULL);
}

// See `record_maker` in the module.
static RARE PyObject *new_record(Frame *frame, int helper, Value *value)
{
    const Parameter *maker = &frame->function->parameters[helper];
    int has_default = maker->convert == Py_None;
    PyObject *record = has_default ? PyObject_CallNoArgs(maker->type) : new_zeroed(maker->type);
    if (record && !has_default && Py_SIZE(maker->convert)) {
        PyObject *room = record;
        uintptr_t words = -(uintptr_t)data_of(room) / 8 % (uintptr_t)Py_SIZE(maker->convert);
        PyObject *field = PyTuple_GetItem(maker->convert, (Py_ssize_t)words);
        record = ((descrgetfunc)(uintptr_t)PyType_GetSlot(Py_TYPE(field), Py_tp_descr_get))(field, room, NULL);
        Py_DECREF(room);
    }
    value->pointer = record ? data_of(record) : NULL;
    return hold(frame, record);
}

QUICK PyObject *give_handle(const Frame *frame, int helper, const void *bytes, size_t size)
{
    PyObject *handle = new_zeroed(frame->function->parameters[helper].type);
    if (handle)
        memcpy(data_of(handle), bytes, size);
    return handle;
}

// Takes over the reference, which may be NULL.
static RARE PyObject *pass_to(PyObject *function, PyObject *value)
{
    PyObject *result = value ? PyObject_CallFunctionObjArgs(function, value, NULL) : NULL;
    Py_XDECREF(value);
    return result;
}

// Takes over the references. Any of them may be NULL.
QUICK PyObject *give_tuple(PyObject **items, int count)
{
    int is_whole = 1;
    for (int i = 0; i < count; i++)
        is_whole &= items[i] != NULL;
    PyObject *tuple = is_whole ? PyTuple_New(count) : NULL;
    for (int i = 0; i < count; i++) {
        if (tuple)
            PyTuple_SetItem(tuple, i, items[i]);
        else
            Py_XDECREF(items[i]);
    }
    return tuple;
}
