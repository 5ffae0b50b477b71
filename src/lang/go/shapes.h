// A shape is what is left of a call once its types are reduced to scalars. Each has one method,
// which all functions of that shape share, and its name says all that there is to know of it:
// `call_i_pd` takes a pointer and a double, and returns an int32.
//
// The package calls these methods on `cEngine`, whose type only embeds `puregoEngine`. The cgo file
// declares the same methods on that outer type, where they hide purego's. So the engine is chosen
// when the package compiles, and a cgo file that is left from an earlier run is still right.
#pragma once

#include "lang/go/emitter.h"
#include "pass/abi/variadic.h"

typedef struct {
    char letter;
    const char *in_go, *in_c;
    unsigned size; // 0 for a pointer's
} Scalar;

typedef LIST(const Scalar *) Scalars;

struct CallShape {
    const char *name;
    Scalars params;
    Scalars results; // several are returned as a struct
    bool is_stdcall, is_variadic;
    VariadicCall rest;
};

const Scalar *go_scalar(char letter);
// The scalar that a value of this type is passed as.
const Scalar *go_scalar_of(const Emitter *e, const Type *type);
// The Go type that holds these results, which is "" for none.
const char *go_results_type(Emitter *e, Scalars results);
// Returns the name of the shape's method, which go_purego_engine() will write.
const char *go_use_shape(Emitter *e, CallShape shape);
// Starts the shape's method. Its parameters are `symbol`, `w0` and so on, and `rest`.
void go_start_method(Emitter *e, const char *receiver, const CallShape *shape);

// words.c
// An expression for the word at `offset` in the variable `record`.
const char *go_word_of_record(Emitter *e, const char *record, const Type *type, uint64_t offset,
                              const Scalar *scalar);

static inline bool scalar_is_float(const Scalar *scalar)
{
    return scalar->letter == 'f' || scalar->letter == 'd';
}

// Whether the results are a struct that is returned through memory, and may be of any length.
static inline bool scalars_are_array(Scalars results)
{
    return results.count > 2 && !scalar_is_float(results.items[0]);
}
