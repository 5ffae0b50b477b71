
// Calls of C++
//
// The module has the rules for overloads and arguments. The first time that a method meets some types
// of argument, it asks the module for a route: the function to call, and one simple step for each
// argument. Any call that has no route, or whose step fails, is left to the module's own function.
// native_classes.py is the other half.

// As in the module.
enum { MOST_SLOTS = 24, MOST_STEPS = 12, MOST_ROUTES = 16, MOST_USED = 32, SHORT_LIST = 64 };
enum { STEP_INTEGER, STEP_OBJECT, STEP_REAL, STEP_STR, STEP_BYTES, STEP_NULL, STEP_CONVERT,
       STEP_LIST, STEP_BUILD };
enum { GIVE_NONE, GIVE_SIGNED, GIVE_UNSIGNED, GIVE_BOOL, GIVE_REAL, GIVE_ENUM, GIVE_TEXT,
       GIVE_STRING, GIVE_LIST, GIVE_OBJECT, GIVE_PLAIN, GIVE_BUILT };
enum { OWNER_NONE, OWNER_RECEIVER, OWNER_OF_RECEIVER };

typedef void ShimCall(Code code, const Value *a, Value *result);
static ShimCall *shim_call_of_shape(size_t shape);

// The shim's one struct.
typedef struct {
    char *data;
    size_t size;
    void *kept;
} Wire;

typedef struct {
    PyObject *type; // of the argument, exactly
    int state;      // of an object; -1 for anything else
    int kind;
    int slot, size_slot; // MOST_SLOTS is a spare one, which no function reads
    long long low, high;
    void *(*upcast)(void *);
    PyObject *convert;
    int code; // of a list's items, as the struct module has it
} Step;

typedef struct Route Route;
struct Route {
    ShimCall *call; // NULL if the module must make such calls
    Code code;
    Route *next;
    Py_ssize_t count; // of the arguments, with any keywords but not the receiver
    PyObject *names;
    int never_blocks, error_slot, gives;
    int is_unusual; // it has a step that makes something, or needs a bare receiver
    int result_slot, place_slot, copies_slot;
    int state, owner, keeps_texts, needs_bare_receiver, code_of_items;
    PyObject *result_type, *destroy, *known, *finish, *fail;
    void (*release)(void *);
    PyObject *description; // owns all that the members refer to
    PyObject *recent[2];   // its last results, if they are plain; see reusable_result()
    Step receiver, steps[MOST_STEPS];
};

typedef struct Method Method;

// A field is the two methods that get and set it.
typedef struct {
    PyGetSetDef definition;
    Method *get, *set;
} Field;

// A set of overloads.
struct Method {
    PyObject ob_base;
    Route *routes;
    int route_count;
    PyObject *function, *learn;
    PyObject *description; // owns those two, and the texts of the definition
    PyMethodDef definition;
    Field field; // if it gets one
};

static PyObject *method_type;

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

// Arguments. Each of these returns 0, with no exception, for a value that the module must judge.

QUICK int step_integer(const Step *step, PyObject *given, Value *value)
{
    int overflow = 0;
    long long number = is_one_digit(given) ? digit_of(given)
                                           : PyLong_AsLongLongAndOverflow(given, &overflow);
    value->integer = (uint64_t)number;
    return !overflow && number >= step->low && number <= step->high;
}

QUICK int step_real(PyObject *given, Value *value)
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

QUICK int step_object(const Step *step, PyObject *given, Value *value)
{
    const Object *object = (const Object *)given;
    for (const Object *each = object; is_set(each->owner);) {
        each = (const Object *)each->owner;
        if (each->state != OPEN && each->state != CONSTANT)
            return 0;
    }
    value->pointer = pointer_at(object->address);
    if (step->upcast)
        value->pointer = step->upcast(value->pointer);
    return 1;
}

QUICK int step_text(const Step *step, PyObject *given, Value *a)
{
    Py_ssize_t size = 0;
    char *data = NULL;
    if (step->kind == STEP_STR)
        data = (char *)(uintptr_t)PyUnicode_AsUTF8AndSize(given, &size);
    else
        PyBytes_AsStringAndSize(given, &data, &size);
    a[step->slot].pointer = data;
    a[step->size_slot].integer = (uint64_t)size;
    if (!data)
        PyErr_Clear();
    return data != NULL;
}

// The kinds of number that a list may have: the code, the C type, its member of Value, and its maker.
#define EACH_ITEM(DO)                                                                              \
    DO('i', int, integer, PyLong_FromLong)                                                         \
    DO('I', unsigned, integer, PyLong_FromUnsignedLong)                                            \
    DO('q', long long, integer, PyLong_FromLongLong)                                               \
    DO('Q', unsigned long long, integer, PyLong_FromUnsignedLongLong)                              \
    DO('f', float, real, PyFloat_FromDouble)                                                       \
    DO('d', double, real, PyFloat_FromDouble)

// A short list's items go in `room`, which may be NULL. Returns what holds them, or NULL.
static PyObject *step_list(const Step *step, PyObject *list, Value *a, Value *room)
{
    Py_ssize_t count = PyList_Size(list);
    int is_short = room && count <= SHORT_LIST;
    PyObject *memory = is_short ? Py_NewRef(Py_None)
                                : PyBytes_FromStringAndSize(NULL, (count + 1) * (Py_ssize_t)sizeof *a);
    void *items = is_short || !memory ? (void *)room : PyBytes_AsString(memory);
    int is_real = step->code == 'f' || step->code == 'd';
    for (Py_ssize_t i = 0; memory && i < count; i++) {
        PyObject *item = PyList_GetItem(list, i);
        Value value;
        int is_number = PyLong_CheckExact(item) || (is_real && PyFloat_CheckExact(item));
        if (!is_number || !(is_real ? step_real(item, &value) : step_integer(step, item, &value))) {
            Py_DECREF(memory);
            return NULL;
        }
#define STORE(letter, type, member, make)                                                          \
    case letter:                                                                                   \
        memcpy((type *)items + i, &(type){(type)value.member}, sizeof(type));                      \
        break;
        switch (step->code) {
            EACH_ITEM(STORE)
        }
    }
    a[step->slot].pointer = items;
    a[step->size_slot].integer = (uint64_t)count;
    return memory;
}

// Returns the temporary object, or NULL. The constructor may have raised.
static RARE PyObject *step_convert(const Step *step, PyObject *given, Value *value)
{
    if (PyLong_Check(given) && !step_integer(step, given, value))
        return NULL;
    PyObject *made = PyObject_CallFunctionObjArgs(step->convert, given, NULL);
    value->pointer = made ? pointer_at(((Object *)made)->address) : NULL;
    return made;
}

// Results

static RARE PyObject *give_list(const Route *route, Wire wire)
{
    PyObject *list = PyList_New((Py_ssize_t)wire.size);
    for (size_t i = 0; list && i < wire.size; i++) {
        PyObject *item = NULL;
#define LOAD(letter, type, member, make)                                                           \
    case letter:                                                                                   \
        item = make(((type *)(void *)wire.data)[i]);                                               \
        break;
        switch (route->code_of_items) {
            EACH_ITEM(LOAD)
        }
        if (item)
            PyList_SetItem(list, (Py_ssize_t)i, item);
        else
            Py_CLEAR(list);
    }
    route->release(wire.kept);
    return list;
}

static PyObject *give_string(const char *data, size_t size)
{
    return PyUnicode_DecodeUTF8(data, (Py_ssize_t)size, "surrogateescape");
}

static PyObject *give_enumerator(const Route *route, long long number)
{
    PyObject *key = PyLong_FromLongLong(number);
    PyObject *found = key ? Py_XNewRef(PyDict_GetItem(route->known, key)) : NULL;
    if (key && !found)
        found = PyObject_CallFunctionObjArgs(route->finish, key, NULL);
    Py_XDECREF(key);
    return found;
}

static void release_copies(PyObject *capsule)
{
    void (*release)(void *) = (void (*)(void *))(uintptr_t)PyCapsule_GetContext(capsule);
    release(PyCapsule_GetPointer(capsule, NULL));
}

// What the object may point into: the text that it was made from, and the shim's copies of that.
static RARE int keep_texts(const Route *route, Object *object, PyObject *const *given, void *copies)
{
    Py_ssize_t count = route->keeps_texts + (copies != NULL);
    if (!count)
        return 1;
    object->needs = PyTuple_New(count);
    for (Py_ssize_t i = 0, at = 0; object->needs && at < route->keeps_texts; i++)
        if (route->steps[i].kind == STEP_STR || route->steps[i].kind == STEP_BYTES)
            PyTuple_SetItem(object->needs, at++, Py_NewRef(given[i]));
    if (!object->needs || !copies)
        return object->needs != NULL;
    PyObject *capsule = PyCapsule_New(copies, NULL, release_copies);
    return capsule && PyCapsule_SetContext(capsule, (void *)(uintptr_t)route->release) == 0 &&
           PyTuple_SetItem(object->needs, count - 1, capsule) == 0;
}

QUICK int fill_object(const Route *route, Object *object, void *address, PyObject *self,
                      PyObject *const *given, void *copies)
{
    object->address = object->token = (uintptr_t)address;
    object->state = route->state;
    if (route->destroy != Py_None)
        object->destroy = Py_NewRef(route->destroy);
    if (route->owner != OWNER_NONE) {
        const Object *receiver = (const Object *)self;
        int holds_itself = is_set(receiver->destroy) || !is_set(receiver->owner);
        object->owner =
            Py_XNewRef(route->owner == OWNER_RECEIVER && holds_itself ? self : receiver->owner);
    }
    return !(route->keeps_texts || copies) || keep_texts(route, object, given, copies);
}

static PyObject *give_cpp_object(const Route *route, void *address, PyObject *self,
                                 PyObject *const *given, void *copies)
{
    if (!address)
        return Py_NewRef(Py_None);
    // It may be an object of a Python subclass.
    if (route->known != Py_None && callback_count && PyDict_Size(route->known)) {
        PyObject *found = PyObject_CallFunction(route->finish, "N", PyLong_FromVoidPtr(address));
        if (found != Py_None)
            return found;
        Py_DECREF(found);
    }
    // A method that returns `*this`.
    if (route->owner == OWNER_RECEIVER && route->destroy == Py_None &&
        is_exactly(self, route->result_type) && route->receiver.state == route->state &&
        pointer_at(((Object *)self)->address) == address)
        return Py_NewRef(self);
    PyObject *made = PyType_GenericAlloc((PyTypeObject *)route->result_type, 0);
    if (made && !fill_object(route, (Object *)made, address, self, given, copies))
        Py_CLEAR(made);
    return made;
}

// A plain object has no destructor to wait for. So one that the caller has dropped can hold the next
// result, as zip() reuses its tuple, which saves most of the time of the call.
static PyObject *reusable_result(const Route *route)
{
    for (int i = 0; i < 2; i++) {
        const Object *each = (const Object *)route->recent[i];
        if (each && Py_REFCNT(route->recent[i]) == 1 && each->state == OPEN &&
            each->destroy == route->destroy && !each->weak_references && !is_set(each->kept) &&
            is_exactly(route->recent[i], route->result_type))
            return Py_NewRef(route->recent[i]);
    }
    return NULL;
}

static PyObject *remember_result(const Route *constant, PyObject *result)
{
    Route *route = (Route *)(uintptr_t)constant;
    PyObject *oldest = route->recent[1];
    route->recent[1] = route->recent[0];
    route->recent[0] = Py_XNewRef(result);
    Py_XDECREF(oldest);
    return result;
}

// One call

static RARE PyObject *raise_cpp_error(const Route *route, const Wire *error)
{
    return PyObject_CallFunction(route->fail, "N", PyLong_FromVoidPtr((void *)(uintptr_t)error));
}

// What comes back through pointers.
typedef struct {
    Wire result, error;
    void *copies;
    PyObject *reused;
} Outputs;

static PyObject *give_other(const Route *route, Value result, const Outputs *outputs, PyObject *self,
                            PyObject *const *given)
{
    switch (route->gives) {
    case GIVE_UNSIGNED:
        return PyLong_FromUnsignedLongLong(result.integer);
    case GIVE_BOOL:
        return Py_NewRef(result.integer ? Py_True : Py_False);
    case GIVE_ENUM:
        return give_enumerator(route, (long long)result.integer);
    case GIVE_TEXT:
        return result.pointer ? give_string(result.pointer, strlen(result.pointer))
                              : Py_NewRef(Py_None);
    case GIVE_STRING: {
        PyObject *string = give_string(outputs->result.data, outputs->result.size);
        route->release(outputs->result.kept);
        return string;
    }
    case GIVE_LIST:
        return give_list(route, outputs->result);
    case GIVE_PLAIN:
        if (outputs->reused)
            return outputs->reused;
        return remember_result(route, give_cpp_object(route, result.pointer, self, given, NULL));
    case GIVE_OBJECT:
        return give_cpp_object(route, result.pointer, self, given, outputs->copies);
    }
    return fill_object(route, (Object *)self, result.pointer, self, given, outputs->copies)
               ? Py_NewRef(Py_None)
               : NULL;
}

QUICK PyObject *call_shim(const Route *route, PyObject *self, PyObject *const *given, Value *a,
                          int keeps_gil)
{
    Value result;
    Outputs outputs;
    outputs.reused = NULL;
    outputs.error.data = NULL;
    a[route->error_slot].pointer = &outputs.error;
    if (route->gives >= GIVE_STRING) {
        outputs.reused = route->gives == GIVE_PLAIN ? reusable_result(route) : NULL;
        outputs.copies = NULL;
        a[route->place_slot].pointer = outputs.reused ? pointer_at(((Object *)outputs.reused)->address) : NULL;
        a[route->copies_slot].pointer = &outputs.copies;
        a[route->result_slot].pointer = &outputs.result;
    }

    Frame frame = {.own_errno = last_thread, .saved_errors = last_saved};
    enter_c_with(&frame, keeps_gil);
    route->call(route->code, a, &result);
    leave_c(&frame);
    if (outputs.error.data) {
        Py_XDECREF(outputs.reused);
        return raise_cpp_error(route, &outputs.error);
    }
    if (route->gives == GIVE_NONE)
        return Py_NewRef(Py_None);
    if (route->gives == GIVE_SIGNED)
        return result.integer < SMALL_INTS ? Py_NewRef(numbers.small[result.integer])
                                           : PyLong_FromLongLong((long long)result.integer);
    if (route->gives == GIVE_REAL)
        return PyFloat_FromDouble(result.real);
    return give_other(route, result, &outputs, self, given);
}

QUICK int take_step(const Step *step, PyObject *given, Value *a)
{
    if (step->kind == STEP_INTEGER)
        return step_integer(step, given, &a[step->slot]);
    if (step->kind == STEP_OBJECT)
        return step_object(step, given, &a[step->slot]);
    if (step->kind == STEP_REAL)
        return step_real(given, &a[step->slot]);
    if (step->kind == STEP_STR || step->kind == STEP_BYTES)
        return step_text(step, given, a);
    if (step->kind == STEP_NULL)
        a[step->slot].pointer = NULL;
    return 1;
}

// The objects that a call uses. If a callback or another thread closes one, that waits for its end.
typedef struct {
    Object *all[MOST_USED];
    int count;
} Used;

static int use_object(Used *used, PyObject *given)
{
    for (; is_set(given) && used->count < MOST_USED; given = ((Object *)given)->owner) {
        used->all[used->count++] = (Object *)Py_NewRef(given);
        ((Object *)given)->calls++;
    }
    return !is_set(given);
}

static void stop_using(Used *used)
{
    while (used->count) {
        Object *object = used->all[--used->count];
        if (!--object->calls && object->state == CLOSED)
            call_rule(&object->ob_base, "_settle_");
        Py_DECREF(&object->ob_base);
    }
}

// For a call during which Python may run, or whose steps make something. Those are taken now that
// the others have passed. Returns 0 if the module must make the call instead.
static RARE int call_carefully(const Route *route, PyObject *self, PyObject *const *given, Value *a,
                               PyObject **result)
{
    const Object *receiver = (const Object *)self;
    if (route->needs_bare_receiver && (is_set(receiver->needs) || is_set(receiver->kept)))
        return 0;
    Used used;
    used.count = 0;
    int is_ready = use_object(&used, self), count = 0;
    for (Py_ssize_t i = 0; is_ready && i < route->count; i++)
        is_ready = route->steps[i].kind != STEP_OBJECT || use_object(&used, given[i]);

    PyObject *held[MOST_STEPS];
    Value room[SHORT_LIST];
    for (Py_ssize_t i = 0; route->is_unusual && is_ready && i < route->count; i++) {
        const Step *step = &route->steps[i];
        if (step->kind != STEP_LIST && step->kind != STEP_CONVERT)
            continue;
        held[count] = step->kind == STEP_LIST ? step_list(step, given[i], a, count ? NULL : room)
                                              : step_convert(step, given[i], &a[step->slot]);
        is_ready = held[count++] != NULL;
    }
    is_ready = is_ready && (is_known_alone() || meet_thread());
    *result = is_ready ? call_shim(route, self, given, a, route->never_blocks || is_known_alone()) : NULL;
    while (count)
        Py_XDECREF(held[--count]);
    stop_using(&used);
    return is_ready || PyErr_Occurred();
}
