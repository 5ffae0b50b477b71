
// Calls of C++
//
// The module has the rules for overloads and arguments. The first time that a method meets some types
// of argument, it asks the module for a route: the function to call, and one simple step for each
// argument. Any call that has no route, or whose step fails, is left to the module's own function.
// native_classes.py is the other half.

// As in the module.
enum { MOST_SLOTS = 24, MOST_STEPS = 12, MOST_ROUTES = 16, MOST_USED = 32 };
enum { STEP_INTEGER, STEP_OBJECT, STEP_REAL, STEP_TEXT, STEP_NULL, STEP_BUILD, STEP_CONVERT,
       STEP_CONTAINER, STEP_REF };
enum { GIVE_NONE, GIVE_SIGNED, GIVE_UNSIGNED, GIVE_BOOL, GIVE_REAL, GIVE_ENUM, GIVE_TEXT,
       GIVE_CONTAINER, GIVE_OBJECT, GIVE_PLAIN, GIVE_BUILT };
enum { OWNER_NONE, OWNER_RECEIVER, OWNER_OF_RECEIVER };

typedef void ShimCall(Code code, const Value *a, Value *result);
static ShimCall *shim_call_of_shape(size_t shape);

typedef struct {
    PyObject *type; // of the argument, exactly
    int state;      // of an object; -1 for anything else
    int kind;
    int slot, size_slot; // MOST_SLOTS is a spare one, which no function reads
    long long low, high;
    void *(*upcast)(void *);
    PyObject *convert;
    const char *form; // of a container, or of what a Ref holds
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
    int state, owner, lender_count, needs_bare_receiver;
    const char *form;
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

static PyObject *method_type, *value_name;

// Arguments. Each of these returns 0, with no exception, for a value that the module must judge.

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
    a[step->slot].pointer = read_text(given, &size);
    a[step->size_slot].integer = (uint64_t)size;
    return a[step->slot].pointer != NULL;
}

static int step_container(const Step *step, PyObject *given, Value *a, Room *room)
{
    Wire wire;
    int is_sent = send_container(step->form, given, &wire, room);
    a[step->slot].pointer = wire.data;
    a[step->size_slot].integer = wire.size;
    return is_sent;
}

static int step_ref(const Step *step, PyObject *given, Value *a, Room *room)
{
    Wire *cell = a[step->slot].pointer = allocate(room, sizeof(Wire));
    PyObject *value = cell ? PyObject_GetAttr(given, value_name) : NULL;
    if (!value) {
        PyErr_Clear();
        return 0;
    }
    *cell = (Wire){NULL, 0, NULL};
    int is_sent = (value == Py_None && *step->form != 'p') || send_item(step->form, value, cell, room);
    Py_DECREF(value);
    return is_sent;
}

// Returns the temporary object, or NULL. The constructor may have raised.
static RARE PyObject *step_convert(const Step *step, PyObject *given, Value *value)
{
    if (PyLong_Check(given) && !read_integer(given, step->low, step->high, value))
        return NULL;
    PyObject *made = PyObject_CallFunctionObjArgs(step->convert, given, NULL);
    value->pointer = made ? pointer_at(((Object *)made)->address) : NULL;
    return made;
}

// Results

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

// The object whose life decides this one's.
QUICK PyObject *holder_of(PyObject *given)
{
    const Object *object = (const Object *)given;
    return is_set(object->destroy) || !is_set(object->owner) ? given : object->owner;
}

// What the object may point into: the arguments that it was made from, and the shim's copies of them.
static RARE int keep_lenders(const Route *route, Object *object, PyObject *const *given, void *copies)
{
    Py_ssize_t count = route->lender_count + (copies != NULL);
    object->needs = PyTuple_New(count);
    for (Py_ssize_t i = 0, at = 0; object->needs && at < route->lender_count; i++) {
        const Step *step = &route->steps[i];
        if (step->kind == STEP_TEXT)
            PyTuple_SetItem(object->needs, at++, Py_NewRef(given[i]));
        if (step->kind != STEP_OBJECT)
            continue;
        PyTuple_SetItem(object->needs, at++, Py_NewRef(holder_of(given[i])));
        // The step's `high` is the size of the argument, and a result within that belongs to it.
        if (object->address - ((Object *)given[i])->address < (unsigned long long)step->high) {
            Py_XDECREF(object->owner);
            object->owner = Py_NewRef(holder_of(given[i]));
        }
    }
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
    if (route->owner != OWNER_NONE)
        object->owner =
            Py_XNewRef(route->owner == OWNER_RECEIVER ? holder_of(self) : ((Object *)self)->owner);
    return !(route->lender_count || copies) || keep_lenders(route, object, given, copies);
}

static PyObject *give_cpp_object(const Route *route, void *address, PyObject *self,
                                 PyObject *const *given, void *copies)
{
    if (!address)
        return Py_NewRef(Py_None);
    // It may be an object of a Python subclass.
    if (route->known != Py_None && *callback_count && PyDict_Size(route->known)) {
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
    case GIVE_CONTAINER: {
        PyObject *container = receive_container(route->form, &outputs->result);
        if (outputs->result.kept)
            route->release(outputs->result.kept);
        return container;
    }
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
    if (route->gives >= GIVE_CONTAINER) {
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
        return read_integer(given, step->low, step->high, &a[step->slot]);
    if (step->kind == STEP_OBJECT)
        return step_object(step, given, &a[step->slot]);
    if (step->kind == STEP_REAL)
        return read_real(given, &a[step->slot]);
    if (step->kind == STEP_TEXT)
        return step_text(step, given, a);
    if (step->kind == STEP_NULL)
        a[step->slot].pointer = NULL;
    return 1;
}

static int update_ref(const Route *route, const Step *step, PyObject *ref, const Value *a)
{
    const Wire *cell = a[step->slot].pointer;
    PyObject *value = receive_item(step->form, cell);
    route->release(cell->kept); // after a number it is still null
    int is_updated = value && PyObject_SetAttr(ref, value_name, value) == 0;
    Py_XDECREF(value);
    return is_updated;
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
    int is_ready = is_known_alone() || use_object(&used, self), count = 0;
    for (Py_ssize_t i = 0; is_ready && i < route->count; i++)
        if (route->steps[i].kind == STEP_OBJECT)
            is_ready = use_object(&used, given[i]) &&
                       !(route->lender_count && is_set(((Object *)given[i])->kept));

    PyObject *held[MOST_STEPS];
    Room room;
    room.used = 0;
    room.blocks = NULL;
    for (Py_ssize_t i = 0; route->is_unusual && is_ready && i < route->count; i++) {
        const Step *step = &route->steps[i];
        if (step->kind == STEP_CONTAINER)
            is_ready = step_container(step, given[i], a, &room);
        else if (step->kind == STEP_REF)
            is_ready = step_ref(step, given[i], a, &room);
        else if (step->kind == STEP_CONVERT)
            is_ready = (held[count++] = step_convert(step, given[i], &a[step->slot])) != NULL;
    }
    is_ready = is_ready && (is_known_alone() || meet_thread());
    *result = is_ready ? call_shim(route, self, given, a, route->never_blocks || is_known_alone()) : NULL;
    for (Py_ssize_t i = 0; *result && route->is_unusual && i < route->count; i++)
        if (route->steps[i].kind == STEP_REF && !update_ref(route, &route->steps[i], given[i], a))
            Py_CLEAR(*result);
    free_room(&room);
    while (count)
        Py_XDECREF(held[--count]);
    stop_using(&used);
    return is_ready || PyErr_Occurred();
}
