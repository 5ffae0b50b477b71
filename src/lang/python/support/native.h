// The compiled engine of the Python module beside this file. Build it there, as in:
//
//     cc -O2 -shared -fPIC $(python3-config --includes) NAME_native.c -o NAME_native.abi3.so
//
// It knows no library and no symbol: the module finds each function's address, and has the rules
// for arguments. Here the usual values are let past quickly, and any other is given to the module's
// `convert`. The file ends with a function for each shape of call, such as "two integers and a
// pointer, returning an int".

// Free-threaded Python has no limited API. On Windows the build says which kind it is for.
#ifndef _WIN32
#include <pyconfig.h>
#endif
#if !defined(Py_GIL_DISABLED) && !defined(Py_LIMITED_API)
#define Py_LIMITED_API 0x030b0000
#endif
#include <Python.h>
#if PY_VERSION_HEX < 0x030b0000
#error "This needs Python 3.11 or later. The module works without it."
#endif

#include <errno.h>
#include <stdint.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#endif

#ifdef _MSC_VER
#define RARE __declspec(noinline)
#define QUICK static __forceinline
#define THREAD_LOCAL __declspec(thread)
#else
#define RARE __attribute__((noinline, unused))
#define QUICK static inline __attribute__((always_inline, unused))
#define THREAD_LOCAL __thread
#endif

// As in the module.
enum { BY_CONTENTS = 1, BY_ADDRESS, BY_BUFFER };
enum { TAKES_INTEGER = 1, TAKES_BYTES = 2, TAKES_TEXT = 4, IS_CONST = 8 };

// The first few entries of `ways`, which never loses one, where they are quicker to find.
typedef struct {
    const void *types[6];
    char ways[6];
    int count;
} KnownWays;

typedef struct {
    PyObject *convert, *type;
    PyObject *ways;               // from the types that `convert` has accepted, to BY_...
    PyObject *target, *referents; // what byref may refer to: the usual type, and a set of others
    long long low, high;
    int shortcuts;
    const char *codes; // the buffer formats that fit
    Py_ssize_t size;   // of an integer or an element; 0 for void
    Py_ssize_t align;
    KnownWays known;
} Parameter;

typedef PyObject *Call(PyObject *self, PyObject *const *given, Py_ssize_t count, PyObject *names);
typedef void (*Code)(void);

// The `self` of a built-in function.
typedef struct {
    PyObject ob_base;
    Code volatile address; // NULL until it is found
    int keeps_gil;
    Parameter *parameters;
    PyObject *zero; // what a result of 0 is finished as
    PyObject *text_class, *result_type, *finish;
    PyObject *names, *entry_point, *find, *fall_back;
    PyObject *description; // owns all that the members above and below refer to
    Call *call;
    PyMethodDef method;
} Function;

// ctypes has no C API, so start() finds out where its objects keep these.
static struct {
    PyObject *by_ref_type, *array_type, *set_errno;
    size_t data, by_ref_address, by_ref_object;
} ctypes;

static PyObject *function_type, *no_arguments, *address_name;

QUICK void *word_at(const void *place, size_t offset)
{
    void *word;
    memcpy(&word, (const char *)place + offset, sizeof word);
    return word;
}

QUICK void *data_of(PyObject *object)
{
    return word_at(object, ctypes.data);
}

QUICK int is_exactly(PyObject *object, const void *type)
{
    return (const void *)Py_TYPE(object) == type;
}

// errno and GetLastError

// ctypes keeps two ints for each thread, which get_errno and get_last_error read. The address of
// errno tells threads apart, so that a run of calls from one looks for them only once.
#ifdef Py_GIL_DISABLED
static THREAD_LOCAL int *last_thread, *last_saved;
#else
static int *last_thread, *last_saved;
#endif

static void forget_thread(PyObject *capsule)
{
    (void)capsule;
    last_thread = NULL;
}

static int *saved_errors_in(PyObject *state)
{
    PyObject *capsule = state ? PyDict_GetItemString(state, "ctypes.error_object") : NULL;
    if (!capsule || !PyCapsule_CheckExact(capsule))
        return NULL;
    return PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
}

static RARE int *find_saved_errors(void)
{
    PyObject *state = PyThreadState_GetDict();
    if (!saved_errors_in(state))
        Py_XDECREF(PyObject_CallFunction(ctypes.set_errno, "i", 0));
    int *saved = saved_errors_in(state);
    // Python frees the ints with the thread's state, and this capsule says when.
    PyObject *watch = saved ? PyCapsule_New(saved, NULL, forget_thread) : NULL;
    int is_watched = watch && PyDict_SetItem(state, function_type, watch) == 0;
    Py_XDECREF(watch);
    if (!is_watched) {
        PyErr_NoMemory();
        return NULL;
    }
    last_thread = &errno;
    return last_saved = saved;
}

// One call

typedef struct {
    const Function *function;
    PyObject *const *given;
    int *own_errno, *saved_errors;
    PyThreadState *thread;
    Py_buffer *held; // what must outlive the call; a pointer or a record needs at most two
    int held_count;
} Frame;

typedef union {
    uint64_t integer;
    double real;
    void *pointer; // also to a record
} Value;

QUICK int open_frame(Frame *frame, PyObject *self, PyObject *const *given, Py_buffer *held)
{
    frame->function = (const Function *)self;
    frame->given = given;
    frame->held = held;
    frame->held_count = 0;
    frame->own_errno = &errno;
    frame->saved_errors = last_thread == frame->own_errno ? last_saved : find_saved_errors();
    return frame->saved_errors != NULL;
}

QUICK void enter_c_with(Frame *frame, int keeps_gil)
{
    frame->thread = keeps_gil ? NULL : PyEval_SaveThread();
    *frame->own_errno = frame->saved_errors[0];
#ifdef _WIN32
    SetLastError((DWORD)frame->saved_errors[1]);
#endif
}

QUICK void enter_c(Frame *frame)
{
    enter_c_with(frame, frame->function->keeps_gil);
}

QUICK void leave_c(Frame *frame)
{
#ifdef _WIN32
    frame->saved_errors[1] = (int)GetLastError();
#endif
    frame->saved_errors[0] = *frame->own_errno;
    if (frame->thread)
        PyEval_RestoreThread(frame->thread);
}

static RARE void release_held(Frame *frame)
{
    while (frame->held_count)
        PyBuffer_Release(&frame->held[--frame->held_count]);
}

// A result may point into an argument, so arguments are released only once it is made.
QUICK PyObject *close_frame(Frame *frame, PyObject *result)
{
    if (frame->held_count)
        release_held(frame);
    return result;
}

// Takes over the reference, which may be NULL. ctypes' objects and bytes need no more to be released.
static RARE PyObject *hold(Frame *frame, PyObject *object)
{
    if (object)
        frame->held[frame->held_count++].obj = object;
    return object;
}

// Arguments. Each of these returns 0 if it has raised.

static RARE PyObject *convert(const Parameter *parameter, PyObject *given)
{
    return PyObject_CallFunctionObjArgs(parameter->convert, given, NULL);
}

static RARE long look_up_way(const Parameter *parameter, PyObject *given)
{
    PyObject *found = PyDict_GetItem(parameter->ways, (PyObject *)Py_TYPE(given));
    long way = found ? PyLong_AsLong(found) : 0;
#ifndef Py_GIL_DISABLED
    KnownWays *known = (KnownWays *)(uintptr_t)&parameter->known;
    if (way && known->count < (int)sizeof known->ways) {
        known->types[known->count] = Py_TYPE(given);
        known->ways[known->count++] = (char)way;
    }
#endif
    return way;
}

QUICK long way_of(const Parameter *parameter, PyObject *given)
{
    for (int i = 0; i < parameter->known.count; i++)
        if (is_exactly(given, parameter->known.types[i]))
            return parameter->known.ways[i];
    return look_up_way(parameter, given);
}

QUICK int read_int(const Parameter *parameter, PyObject *given, Value *value)
{
    int overflow;
    long long number = PyLong_AsLongLongAndOverflow(given, &overflow);
    value->integer = (uint64_t)number;
    return !overflow && number >= parameter->low && number <= parameter->high;
}

static RARE int take_other_integer(const Parameter *parameter, PyObject *given, Value *value)
{
    int is_own = is_exactly(given, parameter->type);
    if (!is_own && PyLong_Check(given) && read_int(parameter, given, value))
        return 1;
    if (parameter->size >= 4 && (is_own || way_of(parameter, given) == BY_CONTENTS)) {
        uint32_t narrow = 0;
        if (parameter->size == 8)
            memcpy(&value->integer, data_of(given), 8);
        else
            memcpy(&narrow, data_of(given), 4);
        value->integer = parameter->size == 8 ? value->integer : narrow;
        return 1;
    }
    PyObject *number = convert(parameter, given);
    if (!number)
        return 0;
    value->integer = PyLong_AsUnsignedLongLongMask(number);
    Py_DECREF(number);
    return 1;
}

QUICK int take_integer(Frame *frame, int position, Value *value)
{
    const Parameter *parameter = &frame->function->parameters[position];
    PyObject *given = frame->given[position];
    return (PyLong_CheckExact(given) && read_int(parameter, given, value)) ||
           take_other_integer(parameter, given, value);
}

static RARE int take_real(Frame *frame, int position, Value *value)
{
    PyObject *given = frame->given[position];
    if (PyFloat_CheckExact(given) || PyLong_CheckExact(given)) {
        value->real = PyFloat_AsDouble(given);
        return value->real != -1.0 || !PyErr_Occurred();
    }
    PyObject *number = convert(&frame->function->parameters[position], given);
    if (!number)
        return 0;
    value->real = PyFloat_AsDouble(number);
    Py_DECREF(number);
    return 1;
}

QUICK int is_aligned(const Parameter *parameter, const void *address)
{
    return !((uintptr_t)address & (uintptr_t)(parameter->align - 1));
}

// These three return 0, with no exception, for a value that `convert` must judge.

static int read_buffer(Frame *frame, const Parameter *parameter, PyObject *given, Value *value)
{
    Py_buffer *view = &frame->held[frame->held_count];
    int flags = PyBUF_C_CONTIGUOUS | (parameter->size ? PyBUF_FORMAT : 0);
    if (PyObject_GetBuffer(given, view, flags) != 0) {
        PyErr_Clear();
        return 0;
    }
    const char *code = view->format ? view->format : "B";
    int fits = !parameter->size || (view->itemsize == parameter->size && code[0] && !code[1] &&
                                    strchr(parameter->codes, code[0]) &&
                                    is_aligned(parameter, view->buf));
    if (!fits || (view->readonly && !(parameter->shortcuts & IS_CONST))) {
        PyBuffer_Release(view);
        return 0;
    }
    frame->held_count++;
    value->pointer = view->buf;
    return 1;
}

static int read_builtin(const Parameter *parameter, PyObject *given, Value *value)
{
    if (PyLong_CheckExact(given) && parameter->shortcuts & TAKES_INTEGER)
        value->pointer = PyLong_AsVoidPtr(given);
    else if (PyBytes_CheckExact(given) && parameter->shortcuts & TAKES_BYTES)
        value->pointer = PyBytes_AsString(given);
    else if (PyUnicode_CheckExact(given) && parameter->shortcuts & TAKES_TEXT)
        value->pointer = (void *)(uintptr_t)PyUnicode_AsUTF8AndSize(given, NULL);
    else
        return 0;
    if (value->pointer || !PyErr_Occurred())
        return 1;
    PyErr_Clear();
    return 0;
}

static int read_known(Frame *frame, const Parameter *parameter, PyObject *given, Value *value)
{
    if (is_exactly(given, ctypes.by_ref_type)) {
        PyObject *referent = word_at(given, ctypes.by_ref_object);
        value->pointer = word_at(given, ctypes.by_ref_address);
        return referent && PySet_Contains(parameter->referents, (PyObject *)Py_TYPE(referent)) > 0;
    }
    long way = way_of(parameter, given);
    if (way == BY_BUFFER)
        return read_buffer(frame, parameter, given, value);
    if (way)
        value->pointer = way == BY_ADDRESS ? data_of(given) : word_at(data_of(given), 0);
    return way != 0;
}

static RARE int take_other_pointer(Frame *frame, int position, Value *value)
{
    const Parameter *parameter = &frame->function->parameters[position];
    PyObject *given = frame->given[position];
    if (read_builtin(parameter, given, value) ||
        (read_known(frame, parameter, given, value) && is_aligned(parameter, value->pointer)))
        return 1;
    PyObject *converted = hold(frame, convert(parameter, given));
    if (!converted)
        return 0;
    if (converted == Py_None)
        value->pointer = NULL;
    else if (PyBytes_Check(converted))
        value->pointer = PyBytes_AsString(converted);
    else if (is_exactly(converted, ctypes.by_ref_type))
        value->pointer = word_at(converted, ctypes.by_ref_address);
    else if (PyType_IsSubtype(Py_TYPE(converted), (PyTypeObject *)ctypes.array_type))
        value->pointer = data_of(converted);
    else
        value->pointer = word_at(data_of(converted), 0);
    return 1;
}

QUICK int take_pointer(Frame *frame, int position, Value *value)
{
    const Parameter *parameter = &frame->function->parameters[position];
    PyObject *given = frame->given[position];
    PyObject *referent =
        is_exactly(given, ctypes.by_ref_type) ? word_at(given, ctypes.by_ref_object) : NULL;
    if (referent && is_exactly(referent, parameter->target) &&
        is_aligned(parameter, word_at(given, ctypes.by_ref_address)))
        value->pointer = word_at(given, ctypes.by_ref_address);
    else if (is_exactly(given, parameter->type))
        value->pointer = word_at(data_of(given), 0);
    else if (given == Py_None)
        value->pointer = NULL;
    else
        return take_other_pointer(frame, position, value);
    return 1;
}

static RARE int take_record(Frame *frame, int position, Value *value)
{
    const Parameter *parameter = &frame->function->parameters[position];
    PyObject *record = frame->given[position];
    if (!is_exactly(record, parameter->type))
        record = hold(frame, convert(parameter, record));
    value->pointer = record ? data_of(record) : NULL;
    return record != NULL;
}

// For a record that is passed as the address of a copy, which its class aligns.
static RARE int take_copy(Frame *frame, int position, Value *value)
{
    const Parameter *parameter = &frame->function->parameters[position];
    PyObject *record = hold(frame, convert(parameter, frame->given[position]));
    if (record)
        record = hold(frame, PyObject_CallMethod(parameter->type, "from_buffer_copy", "(O)", record));
    value->pointer = record ? data_of(record) : NULL;
    return record != NULL;
}

// Defines a function that reads one word of a record, with zeros for what is past its end.
#define DEFINE_PIECE(name, type)                                                                   \
    QUICK type name(Value record, size_t offset, size_t size)                                      \
    {                                                                                              \
        type piece = 0;                                                                            \
        memcpy(&piece, (char *)record.pointer + offset, size);                                     \
        return piece;                                                                              \
    }
DEFINE_PIECE(integer_piece, uint64_t)
DEFINE_PIECE(double_piece, double)
DEFINE_PIECE(float_piece, float)

// Results

// Takes over the reference, which may be NULL.
static RARE PyObject *finish(const Function *function, PyObject *value)
{
    if (!value || function->finish == Py_None)
        return value;
    PyObject *finished = PyObject_CallFunctionObjArgs(function->finish, value, NULL);
    Py_DECREF(value);
    return finished;
}

QUICK PyObject *give_signed(const Frame *frame, long long number)
{
    const Function *function = frame->function;
    if (!function->zero)
        return PyLong_FromLongLong(number);
    return number ? finish(function, PyLong_FromLongLong(number)) : Py_NewRef(function->zero);
}

QUICK PyObject *give_unsigned(const Frame *frame, unsigned long long number)
{
    if (number <= INT64_MAX)
        return give_signed(frame, (long long)number);
    return finish(frame->function, PyLong_FromUnsignedLongLong(number));
}

// It is all zeros, whatever the class's __init__ would make of it.
static RARE PyObject *new_result(const Frame *frame)
{
    PyTypeObject *type = (PyTypeObject *)frame->function->result_type;
    newfunc allocate = (newfunc)(uintptr_t)PyType_GetSlot(type, Py_tp_new);
    return allocate(type, no_arguments, NULL);
}

static RARE PyObject *give_object(const Frame *frame, const void *bytes, size_t size)
{
    PyObject *object = new_result(frame);
    if (object && size)
        memcpy(data_of(object), bytes, size);
    return finish(frame->function, object);
}

static PyObject *give_text(PyObject *text_class, void *pointer)
{
    int is_wide = PyType_IsSubtype((PyTypeObject *)text_class, &PyUnicode_Type);
    PyObject *copy = is_wide ? PyUnicode_FromWideChar(pointer, -1) : PyBytes_FromString(pointer);
    PyObject *text = copy ? PyObject_CallFunctionObjArgs(text_class, copy, NULL) : NULL;
    PyObject *address = text ? PyLong_FromVoidPtr(pointer) : NULL;
    if (!address || PyObject_SetAttr(text, address_name, address) != 0)
        Py_CLEAR(text);
    Py_XDECREF(copy);
    Py_XDECREF(address);
    return text;
}

static RARE PyObject *give_pointer(const Frame *frame, void *pointer)
{
    const Function *function = frame->function;
    if (function->result_type != Py_None)
        return give_object(frame, &pointer, sizeof pointer);
    if (!pointer)
        return Py_NewRef(Py_None);
    if (function->text_class != Py_None)
        return give_text(function->text_class, pointer);
    return PyLong_FromVoidPtr(pointer);
}

// First calls, keyword arguments and mistakes

static RARE PyObject *call_python(PyObject *function, PyObject *const *given, Py_ssize_t count,
                                  PyObject *names)
{
    PyObject *arguments = PyTuple_New(count), *named = PyDict_New();
    int is_ready = arguments && named;
    for (Py_ssize_t i = 0; is_ready && i < count; i++)
        PyTuple_SetItem(arguments, i, Py_NewRef(given[i]));
    for (Py_ssize_t i = 0; is_ready && names && i < PyTuple_Size(names); i++)
        is_ready = PyDict_SetItem(named, PyTuple_GetItem(names, i), given[count + i]) == 0;
    PyObject *result = is_ready ? PyObject_Call(function, arguments, named) : NULL;
    Py_XDECREF(arguments);
    Py_XDECREF(named);
    return result;
}

// The position of the name among the keywords, or -1.
static Py_ssize_t position_in(PyObject *names, PyObject *name)
{
    for (Py_ssize_t i = 0; i < PyTuple_Size(names); i++)
        if (PyUnicode_Compare(PyTuple_GetItem(names, i), name) == 0)
            return i;
    return -1;
}

static RARE PyObject *call_unusually(PyObject *self, PyObject *const *given, Py_ssize_t count,
                                     PyObject *names)
{
    Function *function = (Function *)self;
    if (!function->address) {
        PyObject *address = PyObject_CallNoArgs(function->find);
        if (!address)
            return NULL;
        function->address = (Code)(uintptr_t)PyLong_AsVoidPtr(address);
        Py_DECREF(address);
    }
    Py_ssize_t wanted = PyTuple_Size(function->names);
    if (!function->address || count + (names ? PyTuple_Size(names) : 0) != wanted)
        return call_python(function->fall_back, given, count, names);

    PyObject **ordered = PyMem_Malloc(sizeof *ordered * (size_t)wanted);
    if (!ordered)
        return PyErr_NoMemory();
    Py_ssize_t filled = 0;
    for (; filled < count; filled++)
        ordered[filled] = given[filled];
    for (; filled < wanted; filled++) {
        Py_ssize_t position = position_in(names, PyTuple_GetItem(function->names, filled));
        if (position < 0)
            break;
        ordered[filled] = given[count + position];
    }
    PyObject *result = filled == wanted ? function->call(self, ordered, wanted, NULL)
                                        : call_python(function->fall_back, given, count, names);
    PyMem_Free(ordered);
    return result;
}

// The module

static Call *call_of_shape(size_t shape);

static PyObject *make_function(PyObject *module, PyObject *description)
{
    (void)module;
    Function *function = (Function *)PyType_GenericAlloc((PyTypeObject *)function_type, 0);
    if (!function)
        return NULL;
    function->description = Py_NewRef(description);
    Py_ssize_t shape;
    PyObject *parameters;
    int is_ready = PyArg_ParseTuple(
        description, "npssO!O!OOOOOO", &shape, &function->keeps_gil, &function->method.ml_name,
        &function->method.ml_doc, &PyTuple_Type, &function->names, &PyTuple_Type, &parameters,
        &function->entry_point, &function->find, &function->fall_back, &function->text_class,
        &function->result_type, &function->finish);
    if (is_ready) {
        function->call = call_of_shape((size_t)shape);
        function->method.ml_meth = (PyCFunction)(Code)function->call;
        function->method.ml_flags = METH_FASTCALL | METH_KEYWORDS;
        function->parameters = PyMem_Calloc((size_t)PyTuple_Size(parameters), sizeof(Parameter));
        is_ready = function->parameters || PyErr_NoMemory();
    }
    for (Py_ssize_t i = 0; is_ready && i < PyTuple_Size(parameters); i++) {
        Parameter *each = &function->parameters[i];
        is_ready = PyArg_ParseTuple(PyTuple_GetItem(parameters, i), "OOOOOLLisnn", &each->convert,
                                    &each->type, &each->ways, &each->target, &each->referents,
                                    &each->low, &each->high, &each->shortcuts, &each->codes,
                                    &each->size, &each->align);
    }
    if (is_ready && function->finish != Py_None && function->result_type == Py_None) {
        function->zero = finish(function, PyLong_FromLong(0));
        is_ready = function->zero != NULL;
    }
    PyObject *made = is_ready ? PyCFunction_NewEx(&function->method, &function->ob_base, NULL) : NULL;
    Py_DECREF(&function->ob_base);
    return made;
}

static int visit_function(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((Function *)self)->description);
    Py_VISIT(((Function *)self)->zero);
    return 0;
}

static void free_function(PyObject *self)
{
    Function *function = (Function *)self;
    PyObject_GC_UnTrack(self);
    Py_XDECREF(function->description);
    Py_XDECREF(function->zero);
    PyMem_Free(function->parameters);
    PyObject_GC_Del(self);
    Py_DECREF(function_type);
}

static PyObject *get_entry_point(PyObject *self, void *unused)
{
    (void)unused;
    return Py_NewRef(((Function *)self)->entry_point);
}

// Where in the object this word is, or 0 if it is not there.
static size_t offset_of_word(PyObject *object, const void *word)
{
    PyObject *size = PyObject_GetAttrString((PyObject *)Py_TYPE(object), "__basicsize__");
    size_t end = size ? PyLong_AsSize_t(size) : 0;
    Py_XDECREF(size);
    for (size_t offset = sizeof(PyObject); offset + sizeof word <= end; offset += sizeof word)
        if (word_at(object, offset) == word)
            return offset;
    return 0;
}

// Takes a ctypes object, its address and byref(it, 1). Returns whether it can work with this ctypes.
static PyObject *start(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *sample, *address, *by_ref;
    if (!PyArg_ParseTuple(arguments, "OOOOOO", &sample, &address, &by_ref, &ctypes.by_ref_type,
                          &ctypes.array_type, &ctypes.set_errno))
        return NULL;
    Py_INCREF(arguments); // for ever, as `ctypes` now refers to some of them
    char *data = PyLong_AsVoidPtr(address);
    ctypes.data = offset_of_word(sample, data);
    ctypes.by_ref_address = offset_of_word(by_ref, data + 1);
    ctypes.by_ref_object = offset_of_word(by_ref, sample);
    if (PyErr_Occurred())
        return NULL;
    return PyBool_FromLong(ctypes.data && ctypes.by_ref_address && ctypes.by_ref_object &&
                           saved_errors_in(PyThreadState_GetDict()));
}

// Until 3.14, Python has no quick way to a name in a module that has a __getattr__, as ours does. This
// base for the module's class takes half the time off `api.name`.
#ifndef Py_GIL_DISABLED
static size_t module_dict_offset;

static PyObject *get_from_module(PyObject *module, PyObject *name)
{
    PyObject *value = PyDict_GetItemWithError(word_at(module, module_dict_offset), name);
    if (value || PyErr_Occurred())
        return Py_XNewRef(value);
    return ((getattrofunc)(uintptr_t)PyType_GetSlot(&PyModule_Type, Py_tp_getattro))(module, name);
}

static int add_module_base(PyObject *module)
{
    PyType_Slot slots[] = {{Py_tp_getattro, (void *)(uintptr_t)get_from_module}, {0}};
    PyType_Spec spec = {"sdkbind.module", 0, 0, Py_TPFLAGS_BASETYPE, slots};
    module_dict_offset = offset_of_word(module, PyModule_GetDict(module));
    if (!module_dict_offset || Py_Version >= 0x030e0000)
        return 0;
    PyObject *base = PyType_FromSpecWithBases(&spec, (PyObject *)&PyModule_Type);
    int status = PyModule_AddObjectRef(module, "module_base", base);
    Py_XDECREF(base);
    return status;
}
#endif

static PyObject *make_module(const char *name, long generation)
{
    static PyGetSetDef members[] = {{"_entry_point_", get_entry_point, NULL, NULL, NULL}, {0}};
    static PyMethodDef methods[] = {{"start", start, METH_VARARGS, NULL},
                                    {"function", make_function, METH_VARARGS, NULL},
                                    {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_size = -1, .m_methods = methods};
    PyType_Slot slots[] = {{Py_tp_dealloc, (void *)(uintptr_t)free_function},
                           {Py_tp_traverse, (void *)(uintptr_t)visit_function},
                           {Py_tp_getset, members},
                           {0}};
    PyType_Spec spec = {"sdkbind.library", sizeof(Function), 0,
                        Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    definition.m_name = name;
    function_type = function_type ? function_type : PyType_FromSpec(&spec);
    no_arguments = function_type ? PyTuple_New(0) : NULL;
    address_name = no_arguments ? PyUnicode_InternFromString("address") : NULL;
    PyObject *module = address_name ? PyModule_Create(&definition) : NULL;
    if (module && PyModule_AddIntConstant(module, "generation", generation) != 0)
        Py_CLEAR(module);
#ifdef Py_GIL_DISABLED
    if (module)
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#else
    if (module && add_module_base(module) != 0)
        Py_CLEAR(module);
#endif
    return module;
}

// The shapes of calls

// Starts the function for a shape that has this many parameters, and this much to hold.
#define START_CALL(parameter_count, most_held)                                                     \
    if (count != (parameter_count) || names || !((Function *)self)->address)                       \
        return call_unusually(self, given, count, names);                                          \
    Frame frame;                                                                                   \
    Value a[(parameter_count) + 1];                                                                \
    Py_buffer held[(most_held) + 1];                                                               \
    (void)a;                                                                                       \
    if (!open_frame(&frame, self, given, held))                                                    \
        return NULL;

#define TAKE(kind, position)                                                                       \
    if (!take_##kind(&frame, position, &a[position]))                                              \
        return close_frame(&frame, NULL);
