// With --idiomatic, the shape that each function takes: which parameters the caller gives, which
// become results, and what a failure is. A language only spells an Idiom, around the C function.
//
// A call goes like this:
//
//  1. Each USE_COUNT is found from its arrays, and the lengths of arrays and bytes are checked. A
//     mismatch is an error, and C is not called.
//  2. The room is found, as Idiom.sizing says, and each USE_OUT_ARRAY is allocated.
//  3. C is called. A status that is not among the successes is an error, and no result is read.
//  4. The results are the status if there are several successes, then C's own result, and then
//     those of the parameters in order. Text that has a `free` function is copied and then freed.
#pragma once

#include "model/lookup.h"
#include "pass/plan.h"
#include "pass/roles/rules.h"

typedef enum {
    // The caller gives these.
    USE_VALUE,     // as in C
    USE_REFERENCE, // a pointer to one `element`
    USE_STRING,    // text with a terminator
    // A slice of `element`s, or of strings. Beside a USE_COUNT it has that many, less `fewer`,
    // unless it is optional and empty. Otherwise it has at least `count` less `fewer`, or `fixed`.
    USE_ARRAY,
    USE_BYTES,            // any memory of at least `count` bytes, which is a USE_VALUE
    USE_CALLBACK,         // as in C, but `lifetime` says when a closure may be released
    USE_KERNEL_ARGUMENTS, // values of any types, which C gets as an array of their addresses
    USE_INOUT,            // an `element`, whose new value is a result

    // These are results. Each starts as its record's default, or as zero.
    USE_OUT,        // one `element`
    USE_OUT_STRING, // a pointer to text, which may be null
    // New `element`s: `fixed` of them, or else `count` if that is a USE_VALUE or a USE_COUNT, or
    // else the room, and then cut to the USE_LENGTH if there is one. Text ends at its first NUL.
    // With no `element` they are bytes.
    USE_OUT_ARRAY,

    // The bindings supply these.
    USE_NULL,
    USE_COUNT,  // the greatest length, plus `fewer`, of the USE_ARRAYs that it counts; it must fit
    USE_ROOM,   // the room
    USE_LENGTH, // a pointer to an `element` that starts as the room, and ends as the length
    USE_STATUS, // a pointer to the status
} Use;

enum { NO_PARAM = -1, MOST_ASKINGS = 16, MOST_TURNS = 2 * MOST_ASKINGS };

// Where the length of an array, or of bytes, comes from.
typedef enum {
    LENGTH_NONE, // the parameter is neither
    LENGTH_FIXED,
    LENGTH_ROOM,
    LENGTH_COUNTED, // `counter` is a USE_COUNT
    LENGTH_GIVEN,   // `counter` is a USE_VALUE, which may be negative
} LengthSource;

typedef struct IdiomParam IdiomParam;
struct IdiomParam {
    Use use;
    const Type *element; // what the pointer points to; NULL for void
    bool is_optional;    // it may be null, which an empty slice stands for
    bool is_written;     // C may write to the caller's array or bytes
    bool is_text;        // a USE_ARRAY holds strings, or a USE_OUT_ARRAY is one
    int count;           // a position, or NO_PARAM
    unsigned fewer, fixed;
    Lifetime lifetime;
    const Decl *free; // takes the text as its one argument; NULL if the library keeps the text
    const Role *role; // NULL if nothing gave it one

    // The rest are filled in once every role is known.
    int position;     // NO_PARAM for a result that is not a parameter
    const Type *type; // of C's parameter
    LengthSource length;
    const IdiomParam *counter; // the parameter at `count`, or NULL
    bool is_cut;               // a USE_OUT_ARRAY that ends where Idiom.stored_length says
    bool takes_closure;        // a USE_CALLBACK whose type the language can define a function of
};

typedef enum {
    SIZING_FIXED, // the room is Idiom.room
    // A first call, with null for the arrays that take the room and a room of 0, stores it in the
    // USE_LENGTH. That call may also return `too_short`; if the second does, both are made again,
    // up to MOST_ASKINGS times. Those arrays are null whenever the room is 0. Every call gets the
    // value that the caller gave for a USE_INOUT.
    SIZING_ASKED,
    // `size_function` takes the USE_VALUEs in order and then a pointer to the room, and returns the
    // same kind of status.
    SIZING_FUNCTION,
} Sizing;

typedef enum { RETURN_NOTHING, RETURN_VALUE, RETURN_STATUS, RETURN_STRING } Return;

typedef struct {
    const Type *type;             // NULL if the function has no status
    NamedIntegers successes;      // at least one, in that type
    const Decl *message_function; // NULL if there is none; see LoadedLibrary
    bool stores_message;
    const char
        *library; // for statuses_of(), and Loading.libraries; NULL unless it is that one's type
} IdiomStatus;

struct Idiom {
    const Decl *function; // it may be a translated one, and is not variadic
    IdiomParam *params;   // one for each of C's
    Return returns;
    IdiomParam result; // C's own, as a USE_OUT or a USE_OUT_STRING
    // In the order of step 4. A status among them is a USE_STATUS that has no position.
    LIST(const IdiomParam *) results;
    IdiomStatus status;
    Sizing sizing;
    unsigned room;                   // 0 unless it is fixed
    const IdiomParam *stored_length; // the USE_LENGTH, or NULL
    const Decl *size_function;
    const Type *size_pointer; // the type of its last parameter
    // The room is one more than that function says. It may not count the terminator of a text, and
    // give 0 for an empty one.
    bool adds_terminator;
    const Integer *too_short; // NULL if no status means that
    bool checks_lengths;      // step 1 can fail
    bool is_safe;             // --safe-function vouches for it
};

// Fills in Plan.idioms, and reports the rules that are of no use.
void lower_idioms(Plan *plan);

// NULL for anything that keeps C's shape.
static inline const Idiom *idiom_of(const Plan *plan, const Decl *decl)
{
    return plan->idioms ? plan->idioms[decl->index] : NULL;
}

static inline bool use_is_given(Use use)
{
    return use <= USE_INOUT;
}

static inline bool use_is_result(Use use)
{
    return use >= USE_INOUT && use <= USE_OUT_ARRAY;
}

static inline bool idiom_returns_status(const Idiom *idiom)
{
    return idiom->status.successes.count > 1;
}

static inline bool idiom_can_fail(const Idiom *idiom)
{
    return idiom->status.type || idiom->checks_lengths;
}

typedef LIST(const IdiomStatus *) IdiomStatuses;

// The position of one that the same code can put into words. It is added if there is none.
size_t idiom_status_position(Arena *arena, IdiomStatuses *known, const IdiomStatus *status);

#define FOR_EACH_PART(part, idiom)                                                                 \
    for (const IdiomParam *(part) = (idiom)->params;                                               \
         (part) < (idiom)->params + (idiom)->function->type->function->params.count; (part)++)

// Whether the caller gives memory whose length is checked.
static inline bool use_is_slice(Use use)
{
    return use == USE_ARRAY || use == USE_BYTES;
}

// Whether it is an array to allocate, whose count is known only in the call and must be checked.
static inline bool idiom_checks_count(const IdiomParam *param)
{
    return param->use == USE_OUT_ARRAY && param->counter && param->length != LENGTH_ROOM;
}

// Whether C is given the address of one value that the bindings hold.
static inline bool use_has_cell(Use use)
{
    return use == USE_INOUT || use == USE_OUT || use == USE_OUT_STRING || use == USE_LENGTH ||
           use == USE_STATUS;
}

// Whether a USE_OUT_ARRAY has as many elements as the room.
static inline bool idiom_takes_room(const Idiom *idiom, const IdiomParam *param)
{
    return param->use == USE_OUT_ARRAY && !param->fixed &&
           (param->count == NO_PARAM || idiom->params[param->count].use >= USE_ROOM);
}

// Whether C gets null for an array with no elements. Otherwise it gets some aligned address, since
// a library may refuse null whatever the count.
static inline bool idiom_is_null_if_empty(const Idiom *idiom, const IdiomParam *param)
{
    if (param->use == USE_OUT_ARRAY)
        return idiom->sizing == SIZING_ASKED && idiom_takes_room(idiom, param);
    return param->is_optional;
}

// Whether any parameter depends on the room.
bool idiom_has_room(const Idiom *idiom);

// The position of the first parameter with this use, or NO_PARAM.
int idiom_find(const Idiom *idiom, Use use);

// describe.c

// Sentences for documentation, such as "Returns free and total." Empty if there is nothing to say.
const char *idiom_summary(const Plan *plan, const Idiom *idiom);
// A copy of the function whose comment starts with those sentences.
const Decl *idiom_documented(const Plan *plan, const Idiom *idiom);
// For `explain`: a line for each role that the function has, with where it comes from.
Strings idiom_explanation(const Plan *plan, const Decl *function);

// fit.c

// Gives the parameter at `position`, or the result if that is NO_PARAM, the role. If the role does
// not fit, it changes nothing, and returns the reason.
const char *idiom_take_role(const Plan *plan, Idiom *idiom, int position, const Role *role);
// Gives the function its library's status, if `type` is that library's status type.
void idiom_take_library_status(const Plan *plan, Idiom *idiom, const Type *type);
