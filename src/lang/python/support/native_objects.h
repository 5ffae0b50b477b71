
// C++ objects
//
// class_objects.py has the rules for them. This is only where they keep their state, and a short
// way to the end of one that nothing else is tied to.

#include <structmember.h>

// As in the module.
enum { UNBUILT, OPEN, CONSTANT, CLOSED };

typedef struct {
    PyObject ob_base;
    unsigned long long address, token;
    int state, calls, users, keepers, is_dropped;
    PyObject *owner, *destroy, *needs, *uses, *kept; // each may be NULL or None
    PyObject *weak_references;
} Object;

static PyObject *object_type, *destructor_type;
static const int *callback_count; // the value of the module's _callback_count
static int knows_threads;

QUICK int is_set(PyObject *member)
{
    return member && member != Py_None;
}

QUICK void *pointer_at(unsigned long long address)
{
    return (void *)(uintptr_t)address;
}

// The GIL

// The state of the thread whose errno is `last_thread`. That becomes NULL before the state is freed.
static PyThreadState *last_state;

// Makes this thread the last one. Returns 0 if it has raised.
static RARE int meet_thread(void)
{
    if (last_thread != &errno && !find_saved_errors())
        return 0;
    last_state = PyThreadState_Get();
    return 1;
}

// Releasing the GIL costs more than the rest of a call, and does nothing unless another thread could
// take it: one of Python's, or one of C++'s that calls back. A thread's state starts with its links
// to the others, as start_classes() checks. If the last thread has none, it is also this one.
QUICK int is_known_alone(void)
{
    return last_thread && knows_threads && !*callback_count && !word_at(last_state, 0) &&
           !word_at(last_state, sizeof last_state);
}

// The life of an object

// Calls a method of the module's, which cannot be allowed to raise.
static RARE void call_rule(PyObject *self, const char *name)
{
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyObject *result = PyObject_CallMethod(self, name, NULL);
    if (!result)
        PyErr_WriteUnraisable(self);
    Py_XDECREF(result);
    PyErr_Restore(type, value, traceback);
}

static RARE void destroy_without_gil(void (*destroy)(void *), void *token)
{
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback); // the destructor may call Python
    PyThreadState *thread = PyEval_SaveThread();
    destroy(token);
    PyEval_RestoreThread(thread);
    PyErr_Restore(type, value, traceback);
}

static void finalize_object(PyObject *self)
{
    Object *object = (Object *)self;
    if (!is_set(object->destroy))
        return;
    if (object->users || object->keepers || is_set(object->uses) || is_set(object->kept) ||
        !is_exactly(object->destroy, destructor_type)) {
        call_rule(self, "_collect_");
        return;
    }
    void (*destroy)(void *) = (void (*)(void *))(uintptr_t)word_at(data_of(object->destroy), 0);
    object->state = CLOSED;
    Py_CLEAR(object->destroy);
    if (is_known_alone())
        destroy(pointer_at(object->token));
    else
        destroy_without_gil(destroy, pointer_at(object->token));
}

static int visit_object(PyObject *self, visitproc visit, void *arg)
{
    Object *object = (Object *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(object->owner);
    Py_VISIT(object->destroy);
    Py_VISIT(object->needs);
    Py_VISIT(object->uses);
    Py_VISIT(object->kept);
    return 0;
}

static int clear_object(PyObject *self)
{
    Object *object = (Object *)self;
    object->state = CLOSED;
    Py_CLEAR(object->destroy);
    Py_CLEAR(object->uses);
    Py_CLEAR(object->kept);
    Py_CLEAR(object->needs);
    Py_CLEAR(object->owner);
    return 0;
}

// Every object is of a subclass that Python made, whose own deallocator has finalised it.
static void free_object(PyObject *self)
{
    PyObject *type = (PyObject *)Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    if (((Object *)self)->weak_references)
        PyObject_ClearWeakRefs(self);
    clear_object(self);
    PyObject_GC_Del(self);
    Py_DECREF(type);
}

static PyObject *make_object_type(void)
{
    static PyMemberDef members[] = {
        {"_address_", T_ULONGLONG, offsetof(Object, address), 0, NULL},
        {"_token_", T_ULONGLONG, offsetof(Object, token), 0, NULL},
        {"_state_", T_INT, offsetof(Object, state), 0, NULL},
        {"_calls_", T_INT, offsetof(Object, calls), 0, NULL},
        {"_users_", T_INT, offsetof(Object, users), 0, NULL},
        {"_keepers_", T_INT, offsetof(Object, keepers), 0, NULL},
        {"_is_dropped_", T_INT, offsetof(Object, is_dropped), 0, NULL},
        {"_owner_", T_OBJECT, offsetof(Object, owner), 0, NULL},
        {"_destroy_", T_OBJECT, offsetof(Object, destroy), 0, NULL},
        {"_needs_", T_OBJECT, offsetof(Object, needs), 0, NULL},
        {"_uses_", T_OBJECT, offsetof(Object, uses), 0, NULL},
        {"_kept_", T_OBJECT, offsetof(Object, kept), 0, NULL},
        {"__weaklistoffset__", T_PYSSIZET, offsetof(Object, weak_references), READONLY, NULL},
        {0}};
    PyType_Slot slots[] = {{Py_tp_new, (void *)(uintptr_t)PyType_GenericNew},
                           {Py_tp_finalize, (void *)(uintptr_t)finalize_object},
                           {Py_tp_dealloc, (void *)(uintptr_t)free_object},
                           {Py_tp_traverse, (void *)(uintptr_t)visit_object},
                           {Py_tp_clear, (void *)(uintptr_t)clear_object},
                           {Py_tp_members, members},
                           {0}};
    PyType_Spec spec = {"sdkbind.storage", sizeof(Object), 0,
                        Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE, slots};
    return PyType_FromSpec(&spec);
}
