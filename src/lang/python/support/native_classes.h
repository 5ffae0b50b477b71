
// C++ methods
//
// The module has the rules for overloads and arguments. The first time that a method meets some types
// of argument, it asks the module for a route: the function to call, and one simple step for each
// argument. Any call that has no route, or whose step fails, is left to the module's own function.
// native_classes.py is the other half.

// As in the module.
enum { MOST_SLOTS = 24, MOST_STEPS = 12, MOST_ROUTES = 16 };
enum { STEP_INTEGER, STEP_OBJECT, STEP_REAL, STEP_STR, STEP_BYTES, STEP_NULL, STEP_CONVERT,
       STEP_LIST, STEP_BUILD };
enum { GIVE_NONE, GIVE_SIGNED, GIVE_UNSIGNED, GIVE_BOOL, GIVE_REAL, GIVE_ENUM, GIVE_TEXT,
       GIVE_STRING, GIVE_LIST, GIVE_OBJECT, GIVE_BUILT };
enum { OWNER_NONE, OWNER_RECEIVER, OWNER_OF_RECEIVER };

// Python has had this since 3.8, and promises it from 3.12.
#ifndef Py_TPFLAGS_HAVE_VECTORCALL
#define Py_TPFLAGS_HAVE_VECTORCALL (1UL << 11)
#endif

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
    Route *next;
    Py_ssize_t count; // of the arguments, with the receiver and any keywords
    PyObject *names;
    ShimCall *call; // NULL if the module must make such calls
    Code code;
    int never_blocks, holds; // whether a step makes something that lasts for the call
    int result_slot, error_slot, place_slot, copies_slot;
    int gives, state, owner, keeps_texts, needs_bare_receiver, code_of_items;
    PyObject *result_type, *destroy, *known, *finish, *fail;
    void (*release)(void *);
    PyObject *description; // owns all that the members refer to
    Step steps[MOST_STEPS];
};

typedef struct {
    PyObject ob_base;
    PyObject *(*vectorcall)(PyObject *, PyObject *const *, size_t, PyObject *);
    Route *routes;
    int route_count;
    PyObject *function, *learn;
} Method;

static PyObject *method_type, *bound_method_type;

// Arguments. Each of these returns 0, with no exception, for a value that the module must judge.

QUICK int step_integer(const Step *step, PyObject *given, Value *value)
{
    int overflow;
    long long number = PyLong_AsLongLongAndOverflow(given, &overflow);
    value->integer = (uint64_t)number;
    return !overflow && number >= step->low && number <= step->high;
}

QUICK int step_real(PyObject *given, Value *value)
{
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

// Returns the items' memory, or NULL.
static RARE PyObject *step_list(const Step *step, PyObject *list, Value *a)
{
    Py_ssize_t count = PyList_Size(list);
    PyObject *memory = PyBytes_FromStringAndSize(NULL, (count + 1) * (Py_ssize_t)sizeof(Value));
    void *items = memory ? PyBytes_AsString(memory) : NULL;
    int is_real = step->code == 'f' || step->code == 'd';
    for (Py_ssize_t i = 0; memory && i < count; i++) {
        PyObject *item = PyList_GetItem(list, i);
        Value value;
        if (is_real ? !(PyFloat_CheckExact(item) || PyLong_CheckExact(item)) || !step_real(item, &value)
                    : !PyLong_CheckExact(item) || !step_integer(step, item, &value)) {
            Py_DECREF(memory);
            return NULL;
        }
#define STORE(letter, type, member, make)                                                          \
    case letter:                                                                                   \
        ((type *)items)[i] = (type)value.member;                                                   \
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

QUICK int fill_object(const Route *route, Object *object, void *address, PyObject *const *given,
                      void *copies)
{
    object->address = object->token = (uintptr_t)address;
    object->state = route->state;
    if (route->destroy != Py_None)
        object->destroy = Py_NewRef(route->destroy);
    if (route->owner != OWNER_NONE) {
        const Object *receiver = (const Object *)given[0];
        int holds_itself = is_set(receiver->destroy) || !is_set(receiver->owner);
        object->owner =
            Py_XNewRef(route->owner == OWNER_RECEIVER && holds_itself ? given[0] : receiver->owner);
    }
    return !(route->keeps_texts || copies) || keep_texts(route, object, given, copies);
}

static PyObject *give_cpp_object(const Route *route, void *address, PyObject *const *given,
                                 void *copies)
{
    if (!address)
        return Py_NewRef(Py_None);
    // It may be an object of a Python subclass.
    if (route->known != Py_None && PyDict_Size(route->known)) {
        PyObject *found = PyObject_CallFunction(route->finish, "N", PyLong_FromVoidPtr(address));
        if (found != Py_None)
            return found;
        Py_DECREF(found);
    }
    // A method that returns `*this`.
    if (route->owner == OWNER_RECEIVER && route->destroy == Py_None &&
        is_exactly(given[0], route->result_type) && route->steps[0].state == route->state &&
        pointer_at(((Object *)given[0])->address) == address)
        return Py_NewRef(given[0]);
    PyObject *made = PyType_GenericAlloc((PyTypeObject *)route->result_type, 0);
    if (made && !fill_object(route, (Object *)made, address, given, copies))
        Py_CLEAR(made);
    return made;
}

// One call

static RARE PyObject *raise_cpp_error(const Route *route, const Wire *error)
{
    return PyObject_CallFunction(route->fail, "N", PyLong_FromVoidPtr((void *)(uintptr_t)error));
}

// errno's address for a thread's state, as of when `last_thread` was that address.
static PyThreadState *last_state;
static int *last_state_errno;

static RARE int meet_thread(PyThreadState *thread)
{
    last_state = find_saved_errors() ? thread : NULL;
    last_state_errno = last_thread;
    return last_state != NULL;
}

QUICK PyObject *call_shim(const Route *route, PyObject *const *given, Value *a)
{
    Value result;
    Wire wire, error;
    void *copies = NULL;
    error.data = NULL;
    a[route->place_slot].pointer = NULL;
    a[route->copies_slot].pointer = &copies;
    a[route->result_slot].pointer = &wire;
    a[route->error_slot].pointer = &error;

    PyThreadState *thread = PyThreadState_Get();
    if ((thread != last_state || last_thread != last_state_errno) && !meet_thread(thread))
        return NULL;
    Frame frame = {.own_errno = last_thread, .saved_errors = last_saved};
    enter_c_with(&frame, route->never_blocks || is_alone(thread));
    route->call(route->code, a, &result);
    leave_c(&frame);
    if (error.data)
        return raise_cpp_error(route, &error);

    switch (route->gives) {
    case GIVE_SIGNED:
        return PyLong_FromLongLong((long long)result.integer);
    case GIVE_UNSIGNED:
        return PyLong_FromUnsignedLongLong(result.integer);
    case GIVE_BOOL:
        return Py_NewRef(result.integer ? Py_True : Py_False);
    case GIVE_REAL:
        return PyFloat_FromDouble(result.real);
    case GIVE_ENUM:
        return give_enumerator(route, (long long)result.integer);
    case GIVE_TEXT:
        return result.pointer ? give_string(result.pointer, strlen(result.pointer))
                              : Py_NewRef(Py_None);
    case GIVE_STRING: {
        PyObject *string = give_string(wire.data, wire.size);
        if (wire.kept)
            route->release(wire.kept);
        return string;
    }
    case GIVE_LIST:
        return give_list(route, wire);
    case GIVE_OBJECT:
        return give_cpp_object(route, result.pointer, given, copies);
    case GIVE_BUILT:
        if (!fill_object(route, (Object *)given[0], result.pointer, given, copies))
            return NULL;
        break;
    }
    return Py_NewRef(Py_None);
}

QUICK int take_step(const Step *step, PyObject *given, Value *a)
{
    if (step->kind == STEP_OBJECT)
        return step_object(step, given, &a[step->slot]);
    if (step->kind == STEP_INTEGER)
        return step_integer(step, given, &a[step->slot]);
    if (step->kind == STEP_REAL)
        return step_real(given, &a[step->slot]);
    if (step->kind == STEP_STR || step->kind == STEP_BYTES)
        return step_text(step, given, a);
    if (step->kind == STEP_NULL)
        a[step->slot].pointer = NULL;
    return 1;
}

// The same for a route whose steps make something, which is done once the others have passed.
static RARE int call_holding(const Route *route, PyObject *const *given, Value *a, PyObject **result)
{
    PyObject *held[MOST_STEPS];
    int count = 0, is_ready = 1;
    for (Py_ssize_t i = 0; is_ready && i < route->count; i++) {
        const Step *step = &route->steps[i];
        if (step->kind != STEP_LIST && step->kind != STEP_CONVERT)
            continue;
        held[count] = step->kind == STEP_LIST ? step_list(step, given[i], a)
                                              : step_convert(step, given[i], &a[step->slot]);
        is_ready = held[count++] != NULL;
    }
    *result = is_ready ? call_shim(route, given, a) : NULL;
    while (count)
        Py_XDECREF(held[--count]);
    return is_ready || PyErr_Occurred();
}

// Routes

QUICK int suits(const Route *route, PyObject *const *given, Py_ssize_t count)
{
    if (route->count != count)
        return 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        const Step *step = &route->steps[i];
        if (!is_exactly(given[i], step->type) ||
            (step->state >= 0 && ((const Object *)given[i])->state != step->state))
            return 0;
    }
    return 1;
}

static int read_route(Route *route, PyObject *answer)
{
    Py_ssize_t shape;
    unsigned long long code, release, upcast;
    PyObject *steps;
    if (!PyArg_ParseTuple(answer, "nKpO!(iiii)(iiiipiOOOO)OK", &shape, &code, &route->never_blocks,
                          &PyTuple_Type, &steps, &route->result_slot, &route->error_slot,
                          &route->place_slot, &route->copies_slot, &route->gives, &route->state,
                          &route->owner, &route->keeps_texts, &route->needs_bare_receiver,
                          &route->code_of_items, &route->result_type, &route->destroy, &route->known,
                          &route->finish, &route->fail, &release))
        return 0;
    for (Py_ssize_t i = 0; i < route->count; i++) {
        Step *step = &route->steps[i];
        PyObject *each = PyTuple_GetItem(steps, i);
        if (!each || !PyArg_ParseTuple(each, "iiiLLKOi", &step->kind, &step->slot, &step->size_slot,
                                       &step->low, &step->high, &upcast, &step->convert, &step->code))
            return 0;
        step->upcast = (void *(*)(void *))(uintptr_t)upcast;
        route->holds |= step->kind == STEP_LIST || step->kind == STEP_CONVERT;
    }
    route->call = shim_call_of_shape((size_t)shape);
    route->code = (Code)(uintptr_t)code;
    route->release = (void (*)(void *))(uintptr_t)release;
    return 1;
}

// Adds the module's route for such arguments. Returns 0 if it has raised.
static RARE int learn_route(Method *method, PyObject *const *given, Py_ssize_t count, PyObject *names)
{
    Route *route = PyMem_Calloc(1, sizeof *route);
    PyObject *arguments = route ? PyTuple_New(count) : PyErr_NoMemory();
    PyObject *types = arguments ? PyTuple_New(count) : NULL;
    for (Py_ssize_t i = 0; types && i < count; i++) {
        Step *step = &route->steps[i];
        step->type = (PyObject *)Py_TYPE(given[i]);
        step->state = PyObject_TypeCheck(given[i], (PyTypeObject *)object_type)
                          ? ((Object *)given[i])->state
                          : -1;
        PyTuple_SetItem(arguments, i, Py_NewRef(given[i]));
        PyTuple_SetItem(types, i, Py_NewRef(step->type));
    }
    PyObject *keywords = names ? names : no_arguments;
    PyObject *answer =
        types ? PyObject_CallFunctionObjArgs(method->learn, arguments, keywords, NULL) : NULL;
    if (answer) {
        route->count = count;
        route->names = names;
        if (answer == Py_None || read_route(route, answer))
            route->description = PyTuple_Pack(3, answer, types, keywords);
    }
    Py_XDECREF(arguments);
    Py_XDECREF(types);
    Py_XDECREF(answer);
    if (!answer || !route->description) {
        PyMem_Free(route);
        return 0;
    }
    Route **end = &method->routes;
    while (*end)
        end = &(*end)->next;
    *end = route;
    method->route_count++;
    return 1;
}

static RARE int has_same_names(const Route *route, PyObject *names)
{
    return route->names && names && PyObject_RichCompareBool(route->names, names, Py_EQ) > 0;
}

static PyObject *call_method(PyObject *self, PyObject *const *given, size_t flags, PyObject *names)
{
    Method *method = (Method *)self;
    Py_ssize_t positional = (Py_ssize_t)(flags << 1 >> 1);
    Py_ssize_t count = names ? positional + PyTuple_Size(names) : positional;
    const Route *route = method->routes;
    while (route && !(suits(route, given, count) &&
                      (route->names == names || has_same_names(route, names))))
        route = route->next;
    if (!route) {
        if (method->route_count < MOST_ROUTES && count <= MOST_STEPS)
            return learn_route(method, given, count, names) ? call_method(self, given, flags, names)
                                                            : NULL;
        return call_python(method->function, given, positional, names);
    }

    Value a[MOST_SLOTS + 1];
    int is_ready = route->call != NULL;
    for (Py_ssize_t i = 0; is_ready && i < count; i++)
        is_ready = take_step(&route->steps[i], given[i], a);
    if (is_ready && route->needs_bare_receiver)
        is_ready = !is_set(((Object *)given[0])->needs) && !is_set(((Object *)given[0])->kept);
    if (is_ready && !route->holds)
        return call_shim(route, given, a);
    PyObject *result;
    if (is_ready && call_holding(route, given, a, &result))
        return result;
    return call_python(method->function, given, positional, names);
}

// The type of methods

static PyObject *call_method_with_tuple(PyObject *self, PyObject *arguments, PyObject *named)
{
    return PyObject_Call(((Method *)self)->function, arguments, named);
}

static PyObject *bind_method(PyObject *self, PyObject *receiver, PyObject *type)
{
    (void)type;
    return is_set(receiver) ? PyObject_CallFunctionObjArgs(bound_method_type, self, receiver, NULL)
                            : Py_NewRef(self);
}

static PyObject *get_from_function(PyObject *self, void *name)
{
    return PyObject_GetAttrString(((Method *)self)->function, name);
}

static int visit_method(PyObject *self, visitproc visit, void *arg)
{
    Method *method = (Method *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(method->function);
    Py_VISIT(method->learn);
    for (Route *route = method->routes; route; route = route->next)
        Py_VISIT(route->description);
    return 0;
}

static int forget_routes(PyObject *self)
{
    Method *method = (Method *)self;
    while (method->routes) {
        Route *route = method->routes;
        method->routes = route->next;
        Py_DECREF(route->description);
        PyMem_Free(route);
    }
    return 0;
}

static void free_method(PyObject *self)
{
    PyObject_GC_UnTrack(self);
    forget_routes(self);
    Py_XDECREF(((Method *)self)->function);
    Py_XDECREF(((Method *)self)->learn);
    PyObject_GC_Del(self);
    Py_DECREF(method_type);
}

static PyObject *make_method_type(void)
{
    static PyMemberDef members[] = {
        {"__vectorcalloffset__", T_PYSSIZET, offsetof(Method, vectorcall), READONLY, NULL}, {0}};
    static PyGetSetDef attributes[] = {
        {"__doc__", get_from_function, NULL, NULL, "__doc__"},
        {"__name__", get_from_function, NULL, NULL, "__name__"},
        {"__qualname__", get_from_function, NULL, NULL, "__qualname__"},
        {0}};
    PyType_Slot slots[] = {{Py_tp_call, (void *)(uintptr_t)call_method_with_tuple},
                           {Py_tp_descr_get, (void *)(uintptr_t)bind_method},
                           {Py_tp_dealloc, (void *)(uintptr_t)free_method},
                           {Py_tp_traverse, (void *)(uintptr_t)visit_method},
                           {Py_tp_clear, (void *)(uintptr_t)forget_routes},
                           {Py_tp_members, members},
                           {Py_tp_getset, attributes},
                           {0}};
    PyType_Spec spec = {"sdkbind.method", sizeof(Method), 0,
                        Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION |
                            Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_METHOD_DESCRIPTOR |
                            Py_TPFLAGS_HAVE_VECTORCALL,
                        slots};
    return PyType_FromSpec(&spec);
}

// Takes the module's function, and what gives its routes.
static PyObject *make_method(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *function, *learn;
    if (!PyArg_ParseTuple(arguments, "OO", &function, &learn))
        return NULL;
    Method *method = (Method *)PyType_GenericAlloc((PyTypeObject *)method_type, 0);
    if (method) {
        method->vectorcall = call_method;
        method->function = Py_NewRef(function);
        method->learn = Py_NewRef(learn);
    }
    return (PyObject *)method;
}

// Takes the types of destructors and of bound methods. Returns the base class for objects, and the
// address of the count of callbacks; or None where routes would need a lock.
static PyObject *start_classes(PyObject *module, PyObject *arguments)
{
    (void)module;
#ifdef Py_GIL_DISABLED
    Py_RETURN_NONE;
#endif
    if (!PyArg_ParseTuple(arguments, "OO", &destructor_type, &bound_method_type))
        return NULL;
    Py_INCREF(arguments); // for ever
    PyThreadState *thread = PyThreadState_Get();
    knows_threads = word_at(thread, 2 * sizeof thread) == PyThreadState_GetInterpreter(thread);
    object_type = object_type ? object_type : make_object_type();
    method_type = method_type || !object_type ? method_type : make_method_type();
    return method_type ? Py_BuildValue("ON", object_type, PyLong_FromVoidPtr(&callback_count)) : NULL;
}

static PyObject *with_classes(PyObject *module)
{
    static PyMethodDef functions[] = {{"start_classes", start_classes, METH_VARARGS, NULL},
                                      {"method", make_method, METH_VARARGS, NULL},
                                      {0}};
    if (module && PyModule_AddFunctions(module, functions) != 0)
        Py_CLEAR(module);
    return module;
}
