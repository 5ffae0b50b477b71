
// Finding a method's route, and learning new ones

QUICK int is_for(const Step *step, PyObject *given)
{
    return is_exactly(given, step->type) &&
           (step->state < 0 || ((const Object *)given)->state == step->state);
}

QUICK int suits(const Route *route, PyObject *self, PyObject *const *given, Py_ssize_t count)
{
    if (route->count != count || (self && !is_for(&route->receiver, self)))
        return 0;
    for (Py_ssize_t i = 0; i < count; i++)
        if (!is_for(&route->steps[i], given[i]))
            return 0;
    return 1;
}

// The receiver's is the first, if there is one.
static Step *step_at(Route *route, PyObject *self, Py_ssize_t at)
{
    return self && !at ? &route->receiver : &route->steps[at - (self != NULL)];
}

static int read_route(Route *route, PyObject *self, PyObject *answer)
{
    Py_ssize_t shape;
    unsigned long long code, release, upcast;
    PyObject *steps;
    if (!PyArg_ParseTuple(answer, "nKpO!(iiii)(iiiipsOOOO)OK", &shape, &code, &route->never_blocks,
                          &PyTuple_Type, &steps, &route->result_slot, &route->error_slot,
                          &route->place_slot, &route->copies_slot, &route->gives, &route->state,
                          &route->owner, &route->lender_count, &route->needs_bare_receiver,
                          &route->form, &route->result_type, &route->destroy, &route->known,
                          &route->finish, &route->fail, &release))
        return 0;
    route->is_unusual = route->needs_bare_receiver;
    for (Py_ssize_t i = 0; i < route->count + (self != NULL); i++) {
        Step *step = step_at(route, self, i);
        PyObject *each = PyTuple_GetItem(steps, i);
        if (!each || !PyArg_ParseTuple(each, "iiiLLKOs", &step->kind, &step->slot, &step->size_slot,
                                       &step->low, &step->high, &upcast, &step->convert, &step->form))
            return 0;
        step->upcast = (void *(*)(void *))(uintptr_t)upcast;
        route->is_unusual |= step->kind >= STEP_CONVERT ||
                             (step->kind == STEP_OBJECT && step != &route->receiver && route->lender_count);
    }
    route->call = shim_call_of_shape((size_t)shape);
    route->code = (Code)(uintptr_t)code;
    route->release = (void (*)(void *))(uintptr_t)release;
    return 1;
}

// Adds the module's route for such arguments. Returns 0 if it has raised.
static RARE int learn_route(Method *method, PyObject *self, PyObject *const *given, Py_ssize_t count,
                            PyObject *names)
{
    Py_ssize_t first = self != NULL;
    Route *route = PyMem_Calloc(1, sizeof *route);
    PyObject *arguments = route ? PyTuple_New(first + count) : PyErr_NoMemory();
    PyObject *types = arguments ? PyTuple_New(first + count) : NULL;
    for (Py_ssize_t i = 0; types && i < first + count; i++) {
        PyObject *each = i < first ? self : given[i - first];
        Step *step = step_at(route, self, i);
        step->type = (PyObject *)Py_TYPE(each);
        step->state =
            PyObject_TypeCheck(each, (PyTypeObject *)object_type) ? ((Object *)each)->state : -1;
        PyTuple_SetItem(arguments, i, Py_NewRef(each));
        PyTuple_SetItem(types, i, Py_NewRef(step->type));
    }
    PyObject *keywords = names ? names : no_arguments;
    PyObject *answer =
        types ? PyObject_CallFunctionObjArgs(method->learn, arguments, keywords, NULL) : NULL;
    if (answer) {
        route->count = count;
        route->names = names;
        if (answer == Py_None || read_route(route, self, answer))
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

static RARE PyObject *leave_to_module(const Method *method, PyObject *self, PyObject *const *given,
                                      Py_ssize_t count, PyObject *names)
{
    PyObject *function = self ? PyObject_CallMethod(method->function, "__get__", "(O)", self)
                              : Py_NewRef(method->function);
    PyObject *result = function ? call_python(function, given, count, names) : NULL;
    Py_XDECREF(function);
    return result;
}

// `self` is NULL for a function. The method comes last so that the others stay in their registers.
static RARE PyObject *call_method(PyObject *self, PyObject *const *given, Py_ssize_t positional,
                                  PyObject *names, Method *method)
{
    if (!method)
        return PyErr_Format(PyExc_RuntimeError, "this method's class is being destroyed");
    Py_ssize_t count = names ? positional + PyTuple_Size(names) : positional;
    const Route *route = method->routes;
    while (route && !(suits(route, self, given, count) &&
                      (route->names == names || has_same_names(route, names))))
        route = route->next;
    if (!route && method->route_count < MOST_ROUTES && count <= MOST_STEPS)
        return learn_route(method, self, given, count, names)
                   ? call_method(self, given, positional, names, method)
                   : NULL;
    if (!route || !route->call)
        return leave_to_module(method, self, given, positional, names);

    Value a[MOST_SLOTS + 1];
    if (self && !step_object(&route->receiver, self, &a[route->receiver.slot]))
        return leave_to_module(method, self, given, positional, names);
    for (Py_ssize_t i = 0; i < count; i++)
        if (!take_step(&route->steps[i], given[i], a))
            return leave_to_module(method, self, given, positional, names);
    if (!route->is_unusual && is_known_alone())
        return call_shim(route, self, given, a, 1);
    PyObject *result;
    return call_carefully(route, self, given, a, &result)
               ? result
               : leave_to_module(method, self, given, positional, names);
}

// Python's ways in
//
// It calls its own kinds of descriptor fastest. A built-in method is told only its receiver, so each
// needs a C function to itself. The end of this file has a stock of those, as ENTRY makes them.

typedef struct {
    Call *enter;
    Method *method; // NULL while it is free
    PyMethodDef definition;
} Entry;

static Entry *entry_at(size_t position);

#define ENTRY(position)                                                                            \
    static PyObject *enter_##position(PyObject *self, PyObject *const *given, Py_ssize_t count,    \
                                      PyObject *names)                                             \
    {                                                                                              \
        return call_method(self, given, count, names, entries[position].method);                   \
    }

static PyObject *enter_function(PyObject *method, PyObject *const *given, Py_ssize_t count,
                                PyObject *names)
{
    return call_method(NULL, given, count, names, (Method *)method);
}

static PyObject *enter_getter(PyObject *self, void *field)
{
    return call_method(self, NULL, 0, NULL, ((Field *)field)->get);
}

static int enter_setter(PyObject *self, PyObject *value, void *field)
{
    PyObject *result = value ? call_method(self, &value, 1, NULL, ((Field *)field)->set)
                             : PyErr_Format(PyExc_AttributeError, "a field cannot be deleted");
    Py_XDECREF(result);
    return result ? 0 : -1;
}

// A class keeps the methods that its descriptors use, for they cannot.

static PyObject *as_function(PyObject *self, PyObject *unused)
{
    (void)unused;
    return PyCFunction_NewEx(&((Method *)self)->definition, self, NULL);
}

// Takes the class. Returns None if no entry is free.
static PyObject *as_method(PyObject *self, PyObject *type)
{
    Entry *entry;
    for (size_t i = 0; (entry = entry_at(i)) && entry->method; i++)
        continue;
    if (!entry)
        return Py_NewRef(Py_None);
    entry->method = (Method *)self;
    entry->definition = entry->method->definition;
    entry->definition.ml_meth = (PyCFunction)(Code)entry->enter;
    return PyDescr_NewMethod((PyTypeObject *)type, &entry->definition);
}

// Takes the class, and the method that sets the field or None.
static PyObject *as_field(PyObject *self, PyObject *arguments)
{
    Method *get = (Method *)self;
    PyObject *type, *set;
    if (!PyArg_ParseTuple(arguments, "OO", &type, &set))
        return NULL;
    get->field = (Field){{get->definition.ml_name, enter_getter, set == Py_None ? NULL : enter_setter,
                          get->definition.ml_doc, &get->field},
                         get,
                         (Method *)set};
    return PyDescr_NewGetSet((PyTypeObject *)type, &get->field.definition);
}

static int visit_method(PyObject *self, visitproc visit, void *arg)
{
    Method *method = (Method *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(method->description);
    for (Route *route = method->routes; route; route = route->next) {
        Py_VISIT(route->description);
        Py_VISIT(route->recent[0]);
        Py_VISIT(route->recent[1]);
    }
    return 0;
}

static int forget_routes(PyObject *self)
{
    Method *method = (Method *)self;
    while (method->routes) {
        Route *route = method->routes;
        method->routes = route->next;
        Py_XDECREF(route->recent[0]);
        Py_XDECREF(route->recent[1]);
        Py_DECREF(route->description);
        PyMem_Free(route);
    }
    return 0;
}

static void free_method(PyObject *self)
{
    PyObject_GC_UnTrack(self);
    Entry *entry;
    for (size_t i = 0; (entry = entry_at(i)); i++)
        if (entry->method == (Method *)self)
            entry->method = NULL;
    forget_routes(self);
    Py_XDECREF(((Method *)self)->description);
    PyObject_GC_Del(self);
    Py_DECREF(method_type);
}

static PyObject *make_method_type(void)
{
    static PyMethodDef methods[] = {{"as_function", as_function, METH_NOARGS, NULL},
                                    {"as_method", as_method, METH_O, NULL},
                                    {"as_field", as_field, METH_VARARGS, NULL},
                                    {0}};
    PyType_Slot slots[] = {{Py_tp_dealloc, (void *)(uintptr_t)free_method},
                           {Py_tp_traverse, (void *)(uintptr_t)visit_method},
                           {Py_tp_clear, (void *)(uintptr_t)forget_routes},
                           {Py_tp_methods, methods},
                           {0}};
    PyType_Spec spec = {"sdkbind.shim", sizeof(Method), 0,
                        Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    return PyType_FromSpec(&spec);
}

// Takes the module's function, what gives its routes, its name and its docstring.
static PyObject *make_method(PyObject *module, PyObject *description)
{
    (void)module;
    Method *method = (Method *)PyType_GenericAlloc((PyTypeObject *)method_type, 0);
    if (!method)
        return NULL;
    method->description = Py_NewRef(description);
    method->definition.ml_meth = (PyCFunction)(Code)enter_function;
    method->definition.ml_flags = METH_FASTCALL | METH_KEYWORDS;
    if (PyArg_ParseTuple(description, "OOsz", &method->function, &method->learn,
                         &method->definition.ml_name, &method->definition.ml_doc))
        return &method->ob_base;
    Py_DECREF(&method->ob_base);
    return NULL;
}

// Takes the type of destructors and the count of callbacks. Returns the base class for objects, or
// None where routes would need a lock.
static PyObject *start_classes(PyObject *module, PyObject *arguments)
{
    (void)module;
#ifdef Py_GIL_DISABLED
    Py_RETURN_NONE;
#endif
    PyObject *count;
    if (!PyArg_ParseTuple(arguments, "OO", &destructor_type, &count) || !learn_numbers())
        return NULL;
    Py_INCREF(arguments); // for ever
    callback_count = data_of(count);
    PyThreadState *thread = PyThreadState_Get();
    knows_threads = word_at(thread, 2 * sizeof thread) == PyThreadState_GetInterpreter(thread);
    value_name = value_name ? value_name : PyUnicode_InternFromString("value");
    if (!value_name)
        return NULL;
    object_type = object_type ? object_type : make_object_type();
    method_type = method_type || !object_type ? method_type : make_method_type();
    return method_type ? Py_NewRef(object_type) : NULL;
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
