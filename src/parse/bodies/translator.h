// Turns a function's syntax into a body (model/body.h). Translating an expression may add
// statements to the current block, and returns what is left of it: `(x = 1) + y` adds `x = 1` and
// returns `x + y`. The first construct that cannot be translated ends the attempt with a longjmp.
#pragma once

#include "model/body.h"
#include "parse/bodies/syntax.h"
#include "parse/reader.h"

#include <setjmp.h>

// A parameter or a local variable.
typedef struct {
    const Node *node; // its value, or its address if it is in memory
    bool is_in_memory, is_argument_of_macro;
} Holder;

// A loop or a switch of the body that is being written. A jump of C's leaves one or more of them.
typedef struct Exit {
    struct Exit *outer;
    Slice label;      // of the statement after it, if a goto may lead there
    const Node *flag; // the local that says that inner loops must pass the break on; NULL if none
    LIST(struct Exit *) passed; // the outer loops that jumps in this one lead out of
    Nodes statements, *outer_block;
} Exit;

typedef struct {
    Reader *reader;
    Arena *arena, *scratch;
    jmp_buf on_refusal;
    Problem problem;
    bool is_macro;
    CXType result;

    Body *body;
    Nodes *block;
    Map holders;             // by declaration
    Map addressed, assigned; // the declarations that are used in those ways
    Exit *exit, *break_exit, *continue_exit;
    bool points_to_literal, stores_address;
} Translator;

// Something that can be assigned to.
typedef struct {
    const Node *variable, *address; // one is NULL
    CXType type;                    // canonical, and not atomic
    MemoryOrder order;
    unsigned bit_offset, bit_width; // the width is 0 for all but a bit-field
    bool is_argument_of_macro, is_misaligned, is_literal;
} Place;

// nodes.c

// `construct` completes "it uses ...".
_Noreturn void refuse(Translator *t, const char *construct);
Repr repr_of(Translator *t, CXType type);
// Refuses a type whose size varies, or depends on the compiler. Void and functions count as 1.
uint64_t size_of(Translator *t, CXType type);

const Node *make_node(Translator *t, Node head, size_t count, const Node *const *operands);
#define MAKE(t, head, ...)                                                                         \
    make_node(t, head, sizeof((const Node *[]){__VA_ARGS__}) / sizeof(Node *),                     \
              (const Node *[]){__VA_ARGS__})
#define HEAD(id, ...) ((Node){.kind = NODE_##id, __VA_ARGS__})

const Node *make_number(Translator *t, Repr repr, uint64_t bits);
const Node *make_unary(Translator *t, NodeKind kind, const Node *operand);
// Arithmetic, a comparison, or `and` and `or`.
const Node *make_binary(Translator *t, NodeKind kind, const Node *left, const Node *right);
// The same, with a number on the right.
const Node *make_with(Translator *t, NodeKind kind, const Node *left, uint64_t right);
const Node *make_offset(Translator *t, const Node *address, const Node *bytes);
const Node *make_offset_by(Translator *t, const Node *address, uint64_t bytes);
const Node *make_conversion(Translator *t, const Node *value, Repr repr);
// C's conversion, which for _Bool is a test.
const Node *convert_to_type(Translator *t, const Node *value, CXType type);

const Node *new_local(Translator *t, const char *name, Repr repr);
// Returns its address.
const Node *new_storage(Translator *t, const char *name, CXType type);
// A temporary that holds the value from now on.
const Node *snapshot(Translator *t, const Node *value);
// The value in a form that may be evaluated more than once.
const Node *reusable(Translator *t, const Node *value);
// How many nodes it has.
size_t tree_size(const Node *node);

// Whether nothing can run after these statements.
const Node *make_block(Translator *t, Nodes statements);
bool block_has_ended(Nodes block);
void emit(Translator *t, const Node *statement);
void emit_set(Translator *t, const Node *local, const Node *value);
void emit_if(Translator *t, const Node *condition, Nodes then, Nodes otherwise);
// Keeps only the effects of a value, which may be NULL.
void discard(Translator *t, const Node *value);

// places.c

Place translate_place(Translator *t, const Syntax *syntax);
Place place_at(const Node *address, CXType type);
// A field of a record that is in memory.
Place place_of_field(Translator *t, Place record, CXCursor field, uint64_t bit_offset);
const Node *place_address(Translator *t, Place place);
// A record's value is its address, here and in all that follows.
const Node *place_load(Translator *t, Place place);
void place_store(Translator *t, Place place, const Node *value);
// The value that the place would hold if this one were stored there.
const Node *fit_to_place(Translator *t, Place place, const Node *value);
// What it is loaded and stored as.
Repr place_repr(Translator *t, Place place);
// The function or variable of the library that the cursor names.
const Decl *translate_symbol(Translator *t, CXCursor declaration);

// expressions.c

// NULL for an expression of type void.
const Node *translate_value(Translator *t, const Syntax *syntax);
const Node *translate_test(Translator *t, const Syntax *syntax);
void translate_effects(Translator *t, const Syntax *syntax);
const Node *advance_pointer(Translator *t, const Node *pointer, CXType pointee, const Node *count,
                            bool goes_back);
// The value as an argument or a result of this type.
const Node *passed_as(Translator *t, const Node *value, CXType type);

// calls.c

const Node *translate_call(Translator *t, const Syntax *call);

// builtins.c and atomics.c. Each returns false if the name is not one of its own.

bool translate_builtin(Translator *t, const char *name, Syntaxes arguments, const Node **result);
bool translate_atomic(Translator *t, const char *name, Syntaxes arguments, const Node **result);
// Repeats until no other thread has changed the place meanwhile. Returns its earlier value.
typedef const Node *Update(Translator *t, const void *context, const Node *old);
const Node *update_atomically(Translator *t, Place place, Update *update, const void *context);

// lists.c

void translate_initializer(Translator *t, Place place, const Syntax *initializer);

// statements.c

void translate_statement(Translator *t, const Syntax *syntax);
void translate_statements(Translator *t, Syntax *const *statements, size_t count);
// Returns the value of its last statement if `wants_value`, and otherwise NULL.
const Node *translate_block(Translator *t, const Syntax *block, bool wants_value);
// `value` may be NULL.
void emit_return(Translator *t, const Node *value);
Holder *declare_variable(Translator *t, CXCursor variable, CXType type);
// The statements between these two repeat until a jump leaves them.
void exit_open(Translator *t, Exit *exit);
void exit_close(Translator *t, Exit *exit);
// Makes them the operands of this kind of statement instead.
void exit_close_as(Translator *t, Exit *exit, NodeKind kind);
void emit_break_if(Translator *t, const Node *condition);

// switches.c

void translate_switch(Translator *t, const Syntax *syntax);
