// Python's classes over a C++ shim. The module only describes the interface, in tables that
// support/class_*.py read, and the stub declares it.
#pragma once

#include "lang/python/emitter.h"
#include "model/api.h"

typedef enum {
    MEMBER_CALLS,    // functions, methods, or constructors under their unique names
    MEMBER_OPERATOR, // of two operands, so Python tries the other if it declines
    MEMBER_IN_PLACE, // such as `+=`
    MEMBER_ORDERING, // such as `<`, made from `<=>`
    MEMBER_INIT,
    MEMBER_CLOSE,
    MEMBER_FIELD,
    MEMBER_CONSTANT,
    MEMBER_ENUMERATOR,
    MEMBER_SCOPE,
    MEMBER_ENUM,
} ScopeMemberKind;

// An attribute of the module, of a namespace or of a class.
typedef struct {
    ScopeMemberKind kind;
    const char *name;
    bool is_inherited, is_alias;
    ApiCalls calls;
    const ApiEnum *enumeration;
    union {
        const ApiField *field;
        const ApiConstant *constant;
        size_t enumerator; // its position
        const ApiScope *scope;
    };
} ScopeMember;

typedef struct {
    const ApiScope *scope;
    LIST(ScopeMember *) members;
    Map by_name;
} PythonScope;

struct ClassLayer {
    const Api *api;
    LIST(PythonScope *) scopes; // the root first
    Map scopes_by_address;
    Map paths; // from a scope or an enum to its dotted name
    LIST(const ApiEnum *) enums;
};

// members.c

ClassLayer *pyclass_name_members(Plan *plan);
// The name with an underscore after it, if Python or the class layer has a use for it.
const char *pyclass_escape(const Plan *plan, const char *name);
const char **pyclass_enumerator_names(const Plan *plan, const ApiEnum *enumeration);
const char **pyclass_param_names(const Plan *plan, ApiParams params);
// The special method for an operator with this many operands besides its object, or NULL.
const char *pyclass_special_name(const char *token, size_t param_count, bool is_reflected);
bool pyclass_dispatches_to(const ApiCall *call, const ApiOverride *override);
// The public call that dispatches to the override, or NULL.
const ApiCall *pyclass_dispatcher(const ApiClass *class, const ApiOverride *override);

static inline const char *pyclass_path(const Emitter *e, const void *scope_or_enum)
{
    return map_get_address(&python_classes(e->plan)->paths, scope_or_enum);
}

// tables.c

// The entries of the module's own names.
void pyclass_write_entries(Emitter *e);
void pyclass_write_tables(Emitter *e);

// stub.c

void pyclass_write_stub(Emitter *e);

// shapes.c

// Writes the argument that lets the compiled engine make this call.
void pyclass_use_shape(Emitter *e, const ApiCall *call);
void pyclass_write_shapes(Emitter *e);
