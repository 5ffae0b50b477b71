
// Numbers, strings, and containers of them, to and from the shim's wire form

// The shim's one struct.
typedef struct {
    char *data;
    size_t size;
    void *kept;
} Wire;

// Numbers

// The limited API reads a number only through a call, which is a tenth of ours. So learn_numbers()
// looks at samples, and where they are not as expected it leaves these matching nothing.
enum { SMALL_INTS = 256 };
static struct {
    const void *float_type;
    size_t one_digit; // the first word of a positive int that has one digit, which follows it
    PyObject *small[SMALL_INTS];
} numbers = {.one_digit = SIZE_MAX / 2};

QUICK int is_one_digit(PyObject *integer)
{
    return (size_t)word_at(integer + 1, 0) == numbers.one_digit;
}

QUICK long long digit_of(PyObject *integer)
{
    uint32_t digit;
    memcpy(&digit, (char *)(integer + 1) + sizeof(size_t), sizeof digit);
    return digit;
}

static int learn_numbers(void)
{
    enum { LARGEST = (1 << 30) - 1 };
    PyObject *samples = Py_BuildValue("diii", 1.5, LARGEST, -LARGEST, LARGEST + 1);
    if (!samples)
        return 0;
    PyObject *real = PyTuple_GetItem(samples, 0), *largest = PyTuple_GetItem(samples, 1);
    if (memcmp(real + 1, &(double){1.5}, sizeof(double)) == 0)
        numbers.float_type = Py_TYPE(real);
    void *word = word_at(largest + 1, 0);
    if (digit_of(largest) == LARGEST && word != word_at(PyTuple_GetItem(samples, 2) + 1, 0) &&
        word != word_at(PyTuple_GetItem(samples, 3) + 1, 0))
        numbers.one_digit = (size_t)word;
    Py_DECREF(samples);
    for (long i = 0; i < SMALL_INTS; i++)
        numbers.small[i] = PyLong_FromLong(i);
    return !PyErr_Occurred();
}

// These two return 0, with no exception, for a number that does not fit.

QUICK int read_integer(PyObject *given, long long low, long long high, Value *value)
{
    int overflow = 0;
    long long number =
        is_one_digit(given) ? digit_of(given) : PyLong_AsLongLongAndOverflow(given, &overflow);
    value->integer = (uint64_t)number;
    return !overflow && number >= low && number <= high;
}

QUICK int read_real(PyObject *given, Value *value)
{
    if (is_exactly(given, numbers.float_type)) {
        memcpy(&value->real, given + 1, sizeof value->real);
        return 1;
    }
    value->real = PyFloat_AsDouble(given);
    if (value->real != -1.0 || !PyErr_Occurred())
        return 1;
    PyErr_Clear();
    return 0;
}

// Text

// Takes exactly a str or bytes. Returns NULL, with no exception, if it is not UTF-8.
QUICK char *read_text(PyObject *given, Py_ssize_t *size)
{
    char *data = NULL;
    if (PyUnicode_CheckExact(given))
        data = (char *)(uintptr_t)PyUnicode_AsUTF8AndSize(given, size);
    else
        PyBytes_AsStringAndSize(given, &data, size);
    if (!data)
        PyErr_Clear();
    return data;
}

static PyObject *give_string(const char *data, size_t size)
{
    return PyUnicode_DecodeUTF8(data, (Py_ssize_t)size, "surrogateescape");
}

// Containers
//
// A form spells a type: a number's letter, `s` for a string, `l` or `o` and an item for a list or an
// optional, and `p` and two items for a pair. So "lpsi" is a list of pairs of a string and an int.

#define EACH_INTEGER(DO)                                                                           \
    DO('b', int8_t, INT8_MIN, INT8_MAX, PyLong_FromLong)                                           \
    DO('B', uint8_t, 0, UINT8_MAX, PyLong_FromLong)                                                \
    DO('h', int16_t, INT16_MIN, INT16_MAX, PyLong_FromLong)                                        \
    DO('H', uint16_t, 0, UINT16_MAX, PyLong_FromLong)                                              \
    DO('i', int32_t, INT32_MIN, INT32_MAX, PyLong_FromLong)                                        \
    DO('I', uint32_t, 0, UINT32_MAX, PyLong_FromUnsignedLong)                                      \
    DO('q', int64_t, INT64_MIN, INT64_MAX, PyLong_FromLongLong)                                    \
    DO('Q', uint64_t, 0, INT64_MAX, PyLong_FromUnsignedLongLong)                                   \
    DO('?', uint8_t, 0, 1, PyBool_FromLong)
#define EACH_REAL(DO) DO('f', float, 0, 0, PyFloat_FromDouble) DO('d', double, 0, 0, PyFloat_FromDouble)

QUICK size_t size_of_form(const char *form)
{
#define SIZE(letter, type, low, high, make)                                                        \
    if (*form == letter)                                                                           \
        return sizeof(type);
    EACH_INTEGER(SIZE)
    EACH_REAL(SIZE)
    return sizeof(Wire);
}

static const char *after_form(const char *form)
{
    for (int missing = 1; missing; form++)
        missing += (*form == 'p') - (*form != 'p' && *form != 'l' && *form != 'o');
    return form;
}

// Memory for one call's arguments. Each block that does not fit starts with a link to the last one.
typedef struct {
    size_t used;
    void *blocks;
    Value first[128];
} Room;

QUICK void *allocate(Room *room, size_t size)
{
    size_t count = size / sizeof(Value) + 1;
    if (count <= sizeof room->first / sizeof(Value) - room->used)
        return &room->first[(room->used += count) - count];
    Value *block = PyMem_Malloc((count + 1) * sizeof(Value));
    if (!block)
        return NULL;
    block->pointer = room->blocks;
    room->blocks = block;
    return block + 1;
}

QUICK void free_room(Room *room)
{
    for (Value *block; (block = room->blocks); PyMem_Free(block))
        room->blocks = block->pointer;
}

static int send_container(const char *form, PyObject *given, Wire *wire, Room *room);

// Copies a value to `place`. Returns 0, with no exception, for one that the module must judge.
QUICK int send_item(const char *form, PyObject *given, void *place, Room *room)
{
    Value value;
#define SEND_INTEGER(letter, type, low, high, make)                                                \
    case letter:                                                                                   \
        return (PyLong_CheckExact(given) || PyBool_Check(given)) &&                                \
               read_integer(given, low, high, &value) &&                                           \
               memcpy(place, &(type){(type)value.integer}, sizeof(type));
#define SEND_REAL(letter, type, low, high, make)                                                   \
    case letter:                                                                                   \
        return (PyFloat_CheckExact(given) || PyLong_CheckExact(given)) &&                          \
               read_real(given, &value) && memcpy(place, &(type){(type)value.real}, sizeof(type));
    switch (*form) {
        EACH_INTEGER(SEND_INTEGER)
        EACH_REAL(SEND_REAL)
    }
    return send_container(form, given, place, room);
}

QUICK int send_one(const char *form, PyObject *given, Wire *wire, Room *room)
{
    *wire = (Wire){allocate(room, sizeof(Wire)), 1, NULL};
    return wire->data && send_item(form, given, wire->data, room);
}

QUICK int send_items(const char *form, PyObject *list, Wire wire, size_t size, Room *room)
{
    for (size_t i = 0; i < wire.size; i++)
        if (!send_item(form, PyList_GetItem(list, (Py_ssize_t)i), wire.data + i * size, room))
            return 0;
    return 1;
}

static int send_container(const char *form, PyObject *given, Wire *wire, Room *room)
{
    *wire = (Wire){NULL, 0, NULL};
    if (*form == 'o')
        return given == Py_None || send_one(form + 1, given, wire, room);
    if (*form == 'p') {
        int is_pair = PyTuple_CheckExact(given) && PyTuple_Size(given) == 2;
        Wire *halves = is_pair ? allocate(room, 2 * sizeof(Wire)) : NULL;
        *wire = (Wire){(char *)halves, 2, NULL};
        return halves && send_one(form + 1, PyTuple_GetItem(given, 0), &halves[0], room) &&
               send_one(after_form(form + 1), PyTuple_GetItem(given, 1), &halves[1], room);
    }
    if (*form == 's') {
        // It is copied because another thread may empty the list that holds it.
        Py_ssize_t size = 0;
        int is_text = PyUnicode_CheckExact(given) || PyBytes_CheckExact(given);
        const char *text = is_text ? read_text(given, &size) : NULL;
        *wire = (Wire){text ? allocate(room, (size_t)size) : NULL, (size_t)size, NULL};
        return wire->data && memcpy(wire->data, text, wire->size);
    }
    if (!PyList_CheckExact(given))
        return 0;
    size_t count = (size_t)PyList_Size(given), size = size_of_form(form + 1);
    *wire = (Wire){allocate(room, count * size), count, NULL};
    if (!wire->data)
        return 0;
    // The usual items get a loop of their own.
    if (form[1] == 'i')
        return send_items("i", given, *wire, size, room);
    return form[1] == 'd' ? send_items("d", given, *wire, size, room)
                          : send_items(form + 1, given, *wire, size, room);
}

static PyObject *receive_item(const char *form, const void *place);

static PyObject *receive_container(const char *form, const Wire *wire)
{
    if (*form == 's')
        return give_string(wire->data, wire->size);
    if (*form == 'o')
        return wire->size ? receive_item(form + 1, wire->data) : Py_NewRef(Py_None);
    if (*form == 'p') {
        const Wire *halves = (const Wire *)(const void *)wire->data;
        PyObject *first = receive_item(form + 1, halves[0].data);
        PyObject *second = first ? receive_item(after_form(form + 1), halves[1].data) : NULL;
        PyObject *pair = second ? PyTuple_Pack(2, first, second) : NULL;
        Py_XDECREF(first);
        Py_XDECREF(second);
        return pair;
    }
    PyObject *list = PyList_New((Py_ssize_t)wire->size);
    size_t size = size_of_form(form + 1);
    for (size_t i = 0; list && i < wire->size; i++) {
        PyObject *item = receive_item(form + 1, wire->data + i * size);
        if (item)
            PyList_SetItem(list, (Py_ssize_t)i, item);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *receive_item(const char *form, const void *place)
{
#define RECEIVE(letter, type, low, high, make)                                                     \
    case letter:                                                                                   \
        return make(*(const type *)place);
    switch (*form) {
        EACH_INTEGER(RECEIVE)
        EACH_REAL(RECEIVE)
    }
    return receive_container(form, place);
}
