// The compiled engine: NAME_native.c, which is support/native.h and a function for each shape of
// call. Functions with the same shape share one, which keeps the file quick to build.
#pragma once

#include "lang/python/emitter.h"

struct NativeEngine {
    const char *stem; // of its file, such as "api_native"
    Buf *out;
    Strings shapes; // the body of each function
    Map numbers;    // from a body to its position
};

// engine.c

// `module_path` is that of the Python module.
NativeEngine *native_start(Emitter *e, const char *module_path, Outputs *outputs);
// Writes the argument that has _function() use the engine, if that can make this call.
void native_function(Emitter *e, const Decl *function);
// Ends the engine's file, and has the module load it. The module must otherwise be complete.
void native_finish(Emitter *e);

// shapes.c

// The body of a function that makes such a call. NULL for one that is left to ctypes: C cannot
// build variadic arguments at run time, and compilers for one platform may differ on `long double`.
const char *native_shape(const Emitter *e, const Signature *signature);
