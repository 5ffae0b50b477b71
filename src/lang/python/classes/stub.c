// Declares the classes in the stub. A namespace is a class of static members there too.
//
// In a class's body its members hide whatever has their names, so each type is spelled through an
// alias at the top, such as `_cpp_io_File`.
#include "lang/python/classes/classes.h"

#include "pass/names.h"

static void write_alias_of(Emitter *e, const char *flat_name)
{
    BUF_CAT(e->stub, "_cpp_", flat_name, "_");
}

static void write_hint(Emitter *e, const ApiType *type, HintRole role);

static void write_container(Emitter *e, const char *name, const ApiType *first,
                            const ApiType *second, HintRole role)
{
    BUF_CAT(e->stub, name, "[");
    write_hint(e, first, role);
    if (second) {
        buf_puts(e->stub, ", ");
        write_hint(e, second, role);
    }
    buf_putc(e->stub, ']');
}

// What a converting constructor takes will do for its class.
static void write_conversions(Emitter *e, const ApiClass *class)
{
    buf_puts(e->stub, class->is_plain ? " | _b.tuple[_t.Any, ...]" : "");
    FOR_EACH (call, class->scope->calls) {
        if (!call->is_converting)
            continue;
        const ApiType *type = call->params.items[0].type;
        buf_puts(e->stub, " | ");
        if (type->kind == API_OBJECT)
            write_alias_of(e, type->class->scope->flat_name);
        else if (type->kind == API_C_STRING || type->kind == API_STRING)
            buf_puts(e->stub, "_Binary");
        else if (type->kind == API_NUMBER || type->kind == API_ENUM || type->kind == API_POINTER)
            write_hint(e, type, HINT_ARGUMENT);
        else // it may hold this class in turn
            buf_puts(e->stub, "_t.Any");
    }
}

static void write_object(Emitter *e, const ApiType *type, HintRole role)
{
    bool is_temporary = type->hold == HOLD_COPY || type->hold == HOLD_MOVED || type->is_const;
    write_alias_of(e, type->class->scope->flat_name);
    if (role == HINT_ARGUMENT && type->is_pointer && type->class->is_plain)
        buf_puts(e->stub, " | _abc.Sequence[_t.Any]");
    else if (role == HINT_ARGUMENT && is_temporary && !type->is_nullable)
        write_conversions(e, type->class);
    buf_puts(e->stub, type->is_nullable && role != HINT_CLASS ? " | None" : "");
}

static void write_number(Emitter *e, const Type *type, HintRole role)
{
    bool is_char = type->kind == TYPE_INT && type->integer.rank == INT_PLAIN_CHAR;
    python_hint(e, type, HINT_READ);
    buf_puts(e->stub, is_char && role == HINT_ARGUMENT ? " | _b.str | _b.bytes" : "");
}

static void write_pointer(Emitter *e, const Type *type, HintRole role)
{
    if (role != HINT_ARGUMENT && python_text_kind(e, type) == TEXT_STRING) {
        buf_puts(e->stub, "_c._Pointer[_c.c_char]");
        return;
    }
    python_hint(e, type, role == HINT_ARGUMENT ? role : HINT_READ);
    if (role != HINT_ARGUMENT || type_signature(type))
        return;
    buf_puts(e->stub, type->inner->kind == TYPE_VOID ? " | _Object"
                                                     : " | _Ref[_t.Any] | _abc.Sequence[float]");
}

static void write_sequence(Emitter *e, const ApiType *type, HintRole role)
{
    bool is_given = role == HINT_ARGUMENT;
    if (type->is_map)
        write_container(e, is_given ? "_abc.Mapping" : "_b.dict", type->item->item,
                        type->item->second, role);
    else
        write_container(e, is_given && !type->is_writable ? "_abc.Collection" : "_b.list",
                        type->item, NULL, role);
    buf_puts(e->stub,
             is_given && type->item->kind == API_NUMBER ? " | _Memory | _b.bytearray" : "");
}

static void write_function(Emitter *e, const ApiCallback *callback)
{
    buf_puts(e->stub, "_abc.Callable[[");
    FOR_EACH (param, callback->params) {
        buf_puts(e->stub, param_index ? ", " : "");
        write_hint(e, param.type, HINT_READ);
    }
    buf_puts(e->stub, "], ");
    if (callback->result->kind == API_VOID)
        buf_puts(e->stub, "_b.object");
    else
        write_hint(e, callback->result, HINT_ARGUMENT);
    buf_puts(e->stub, "] | None");
}

// HINT_CLASS is HINT_READ for what is used without a test for None, such as the item of a Ref.
static void write_hint(Emitter *e, const ApiType *type, HintRole role)
{
    bool is_given = role == HINT_ARGUMENT;
    switch (type->kind) {
    case API_VOID:
        buf_puts(e->stub, "None");
        break;
    case API_NUMBER:
        write_number(e, type->c_type, role);
        break;
    case API_ENUM:
        write_alias_of(e, type->enumeration->flat_name);
        buf_puts(e->stub, is_given ? " | _NotAnEnum" : "");
        break;
    case API_POINTER:
        if (type->is_always_null)
            buf_puts(e->stub, "None");
        else
            write_pointer(e, type->c_type, role);
        break;
    case API_C_STRING:
        buf_puts(e->stub, is_given ? "_Text" : "_b.str | _t.Any");
        break;
    case API_OBJECT:
        write_object(e, type, role);
        break;
    case API_STRING:
        buf_puts(e->stub, is_given ? "_Binary" : "_b.str");
        break;
    case API_SEQUENCE:
        write_sequence(e, type, role);
        break;
    case API_OPTIONAL:
        write_hint(e, type->item, role);
        buf_puts(e->stub, " | None");
        break;
    case API_PAIR:
        write_container(e, "_b.tuple", type->item, type->second, role);
        break;
    case API_FUNCTION:
        write_function(e, type->callback);
        break;
    case API_CELL:
        write_container(e, "_Ref", type->item, NULL, HINT_CLASS);
        buf_puts(e->stub, type->is_nullable ? " | None" : "");
        break;
    }
}

// Members

static void start_line(Emitter *e, size_t depth)
{
    buf_repeat(e->stub, ' ', 4 * depth);
}

// Returns false if there is none.
static bool write_docstring(Emitter *e, const char *comment, size_t depth)
{
    const char *docstring = python_docstring(e, comment, NULL);
    if (!docstring)
        return false;
    start_line(e, depth);
    for (const char *at = docstring; *at; at++) {
        buf_putc(e->stub, *at);
        if (*at == '\n' && at[1] != '\n' && depth)
            start_line(e, depth - 1);
    }
    buf_putc(e->stub, '\n');
    return true;
}

static void write_decorator(Emitter *e, const char *text, size_t depth)
{
    start_line(e, depth);
    BUF_CAT(e->stub, "@", text, "\n");
}

static bool is_overridable(const ApiCall *call)
{
    const ApiClass *class = call->scope->class;
    if (class && class->implementation)
        FOR_EACH (override, class->implementation->overrides)
            if (pyclass_dispatches_to(call, override))
                return true;
    return false;
}

// An override receives less than a caller may pass, and `Any` lets a checker allow both.
static void write_parameter(Emitter *e, const ApiType *type, bool is_overridden)
{
    bool is_exact = type->kind == API_NUMBER || type->kind == API_CELL;
    write_hint(e, type, is_overridden && !is_exact ? HINT_CLASS : HINT_ARGUMENT);
    buf_puts(e->stub, is_overridden && !is_exact && type->kind != API_C_STRING ? " | _t.Any" : "");
}

static void write_definition(Emitter *e, const ScopeMember *member, const ApiCall *call,
                             bool has_receiver, size_t depth)
{
    const char **names = pyclass_param_names(e->plan, call->params);
    const char *receiver = has_receiver ? "self" : "";
    FOR_EACH (param, call->params)
        receiver = has_receiver && text_equal(param.name, "self") ? "_self_" : receiver;
    if (member->calls.count > 1)
        write_decorator(e, "_t.overload", depth);
    if (depth && !has_receiver)
        write_decorator(e, "_b.staticmethod", depth);
    if (call->deprecated) {
        start_line(e, depth);
        python_stub_deprecation(e, &(Decl){.notes.deprecated = call->deprecated});
    }
    start_line(e, depth);
    BUF_CAT(e->stub, "def ", member->name, "(", receiver);
    FOR_EACH (param, call->params) {
        BUF_CAT(e->stub, param_index || has_receiver ? ", " : "", names[param_index], ": ");
        write_parameter(e, param.type, is_overridable(call));
    }
    buf_puts(e->stub, ") -> ");
    if (member->kind == MEMBER_INIT || member->kind == MEMBER_IN_PLACE)
        buf_puts(e->stub, member->kind == MEMBER_INIT ? "None" : "_te.Self");
    else if (member->kind == MEMBER_ORDERING)
        buf_puts(e->stub, "_b.bool");
    else
        write_hint(e, call->result, HINT_READ);
    buf_puts(e->stub, ":\n");
    if (!write_docstring(e, call->comment, depth + 1)) {
        e->stub->length--;
        buf_puts(e->stub, " ...\n");
    }
}

// A type checker takes the first overload that fits, so those that take the most must come last.
typedef enum { TAKES_OWN_TYPE, TAKES_BOOL_TOO, TAKES_INT_TOO, TAKES_MANY_TYPES } Looseness;

static Looseness looseness_of_type(const ApiType *type)
{
    if (type->kind == API_OBJECT || type->kind == API_POINTER || type->kind == API_ENUM)
        return TAKES_MANY_TYPES;
    if (type->kind != API_NUMBER || type->c_type->kind == TYPE_BOOL)
        return TAKES_OWN_TYPE;
    return type->c_type->kind == TYPE_FLOAT ? TAKES_INT_TOO : TAKES_BOOL_TOO;
}

static Looseness looseness(const ApiCall *call)
{
    Looseness most = TAKES_OWN_TYPE;
    FOR_EACH (param, call->params)
        if (looseness_of_type(param.type) > most)
            most = looseness_of_type(param.type);
    return most;
}

static void write_overloads(Emitter *e, const ScopeMember *member, size_t depth)
{
    // A stub cannot say that only some overloads are static.
    bool has_receiver = member->kind == MEMBER_INIT;
    FOR_EACH (call, member->calls)
        has_receiver |= call->has_self;
    for (Looseness level = TAKES_OWN_TYPE; level <= TAKES_MANY_TYPES; level++)
        FOR_EACH (call, member->calls)
            if (looseness(call) == level)
                write_definition(e, member, call, has_receiver, depth);
}

static void write_init(Emitter *e, const ApiClass *class, ScopeMember init, size_t depth)
{
    if (class->implementation)
        init.calls = class->implementation->constructors;
    write_overloads(e, &init, depth);
}

static void write_field(Emitter *e, const ScopeMember *member, size_t depth)
{
    const ApiField *field = member->field;
    const ApiType *read = field->get->result;
    start_line(e, depth);
    BUF_CAT(e->stub, member->name, ": ", field->get->has_self ? "_CppField[" : "");
    if (field->count)
        write_container(e, "_FieldArray", read, NULL, HINT_READ);
    else
        write_hint(e, read, HINT_READ);
    if (field->get->has_self) {
        buf_puts(e->stub, ", ");
        if (!field->set)
            buf_puts(e->stub, "_t.NoReturn");
        else if (field->count)
            write_container(e, "_abc.Iterable", field->set->params.items[1].type, NULL,
                            HINT_ARGUMENT);
        else
            write_hint(e, field->set->params.items[0].type, HINT_ARGUMENT);
        buf_putc(e->stub, ']');
    }
    buf_putc(e->stub, '\n');
    write_docstring(e, field->comment, depth);
}

static void write_enum(Emitter *e, const char *name, const ApiEnum *enumeration, size_t depth)
{
    const char **names = pyclass_enumerator_names(e->plan, enumeration);
    start_line(e, depth);
    BUF_CAT(e->stub, "class ", name, "(_Enumeration):\n");
    if (!write_docstring(e, enumeration->comment, depth + 1) && !enumeration->enumerators.count) {
        start_line(e, depth + 1);
        buf_puts(e->stub, "...\n");
    }
    FOR_EACH (each, enumeration->enumerators) {
        start_line(e, depth + 1);
        BUF_CAT(e->stub, names[each_index], " = ");
        integer_write(e->stub, each.value, type_is_signed(enumeration->integer));
        buf_putc(e->stub, '\n');
        write_docstring(e, each.comment, depth + 1);
    }
}

static void write_members(Emitter *e, const ApiScope *scope, size_t depth);

static bool is_base_of_another(const ApiClass *class, const ApiClass *base)
{
    FOR_EACH (ancestor, class->ancestors)
        FOR_EACH (further, ancestor->class->ancestors)
            if (further->class == base)
                return true;
    return false;
}

static void write_bases(Emitter *e, const ApiClass *class)
{
    const char *separator = "(";
    FOR_EACH (ancestor, class->ancestors) {
        if (is_base_of_another(class, ancestor->class))
            continue;
        buf_puts(e->stub, separator);
        write_alias_of(e, ancestor->class->scope->flat_name);
        separator = ", ";
    }
    buf_puts(e->stub, class->ancestors.count ? ")" : "(_Object)");
}

static void write_scope(Emitter *e, const char *name, const ApiScope *scope, size_t depth)
{
    start_line(e, depth);
    BUF_CAT(e->stub, "class ", name);
    if (scope->class)
        write_bases(e, scope->class);
    buf_puts(e->stub, ":\n");
    size_t start = e->stub->length;
    write_docstring(e, scope->comment, depth + 1);
    write_members(e, scope, depth + 1);
    if (e->stub->length == start) {
        start_line(e, depth + 1);
        buf_puts(e->stub, "...\n");
    }
    buf_putc(e->stub, '\n');
}

static void write_constant(Emitter *e, const char *name, const ApiType *type, size_t depth)
{
    start_line(e, depth);
    BUF_CAT(e->stub, name, ": _t.Final[");
    write_hint(e, type->kind == API_C_STRING ? &(ApiType){.kind = API_STRING} : type, HINT_READ);
    buf_puts(e->stub, "]\n");
}

static void write_alias(Emitter *e, const char *name, const char *flat_name, size_t depth)
{
    start_line(e, depth);
    BUF_CAT(e->stub, name, ": _te.TypeAlias = ");
    write_alias_of(e, flat_name);
    buf_putc(e->stub, '\n');
}

static void write_member(Emitter *e, const ApiScope *scope, const ScopeMember *member, size_t depth)
{
    switch (member->kind) {
    case MEMBER_CALLS:
    case MEMBER_OPERATOR:
    case MEMBER_IN_PLACE:
    case MEMBER_ORDERING:
        write_overloads(e, member, depth);
        break;
    case MEMBER_INIT:
        write_init(e, scope->class, *member, depth);
        break;
    case MEMBER_CLOSE:
        start_line(e, depth);
        BUF_CAT(e->stub, "def ", member->name, "(self) -> None: ...\n");
        break;
    case MEMBER_FIELD:
        write_field(e, member, depth);
        break;
    case MEMBER_CONSTANT:
        write_constant(e, member->name, member->constant->type, depth);
        write_docstring(e, member->constant->comment, depth);
        break;
    case MEMBER_ENUMERATOR:
        write_constant(e, member->name, &(ApiType){API_ENUM, .enumeration = member->enumeration},
                       depth);
        break;
    case MEMBER_SCOPE:
        if (member->is_alias)
            write_alias(e, member->name, member->scope->flat_name, depth);
        else
            write_scope(e, member->name, member->scope, depth);
        break;
    case MEMBER_ENUM:
        if (member->is_alias)
            write_alias(e, member->name, member->enumeration->flat_name, depth);
        else
            write_enum(e, member->name, member->enumeration, depth);
        break;
    }
}

static void write_members(Emitter *e, const ApiScope *scope, size_t depth)
{
    const PythonScope *named = map_get_address(&python_classes(e->plan)->scopes_by_address, scope);
    FOR_EACH (member, named->members)
        if (!member->is_inherited)
            write_member(e, scope, member, depth);
    if (scope->class && map_get(&named->by_name, "begin") && map_get(&named->by_name, "end")) {
        start_line(e, depth);
        buf_puts(e->stub, "def __iter__(self) -> _abc.Iterator[_t.Any]: ...\n");
    }
}

static void write_type_alias(Emitter *e, const char *flat_name, const void *type)
{
    write_alias_of(e, flat_name);
    BUF_CAT(e->stub, ": _te.TypeAlias = ", pyclass_path(e, type), "\n");
}

void pyclass_write_stub(Emitter *e)
{
    const ClassLayer *layer = python_classes(e->plan);
    buf_putc(e->stub, '\n');
    write_members(e, layer->api->root, 0);
    FOR_EACH (scope, layer->scopes)
        if (scope_index)
            write_type_alias(e, scope->scope->flat_name, scope->scope);
    FOR_EACH (enumeration, layer->enums)
        write_type_alias(e, enumeration->flat_name, enumeration);
}
