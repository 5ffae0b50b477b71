// The compiled engine: NAME_native.c, which is support/native.h and a function for each shape of
// call. Functions with the same shape share one, which keeps the file quick to build.
#pragma once

#include "lang/python/emitter.h"
#include "pass/abi/flatten.h"

typedef struct {
    Strings bodies; // of the functions
    Map numbers;    // from a body to its position
} Shapes;

struct NativeEngine {
    const char *stem; // of its file, such as "api_native"
    Buf *out;
    Shapes shapes, shim_shapes;
};

// engine.c

// `module_path` is that of the Python module.
NativeEngine *native_start(Emitter *e, const char *module_path, Outputs *outputs);
// Writes the argument that has _function() use the engine, if that can make this call.
void native_function(Emitter *e, const Decl *function);
// The same for any shape, which may be NULL.
void native_use_shape(Emitter *e, const Decl *function, const char *shape);
size_t native_number_shape(Arena *arena, Shapes *shapes, const char *body);
// Ends the engine's file, and has the module load it. The module must otherwise be complete.
void native_finish(Emitter *e);

// shapes.c

// The body of a function that makes such a call. NULL for one that is left to ctypes: C cannot
// build variadic arguments at run time, and compilers for one platform may differ on `long double`.
const char *native_shape(const Emitter *e, const Signature *signature);

// The pieces of such a body.

typedef enum { KIND_VOID, KIND_INTEGER, KIND_REAL, KIND_POINTER, KIND_RECORD } Kind;

typedef struct {
    const Emitter *e;
    const Signature *signature;
    FlatCall call;
    Buf out;
} ShapeWriter;

Kind native_kind(const Emitter *e, const Type *declared);
const char *native_c_type(const Emitter *e, const Type *declared);
// Returns false for a call that is left to ctypes.
bool native_start_shape(const Emitter *e, const Signature *signature, ShapeWriter *w);
// Takes the argument that Python has at `position` for the parameter that C has `at`.
void native_write_take(ShapeWriter *w, size_t position, size_t at);
void native_write_call(ShapeWriter *w);

// idioms.c

// NULL for one that is left to the module's own code, which then calls C's shape.
const char *native_idiom_shape(const Emitter *e, const Idiom *idiom);
