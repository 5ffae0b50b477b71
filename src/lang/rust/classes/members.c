// The constants and functions of a namespace or a class. A function that C++ names keeps its name
// in a clash; the accessors of fields, and what else is added, give way.
#include "lang/rust/classes/classes.h"

typedef LIST(RustFunction) RustFunctions;

// A CStr cannot hold a zero, so text that has one is given as bytes, with its terminator.
static void spell_text(Classes *c, const Value *value)
{
    size_t length = string_length(value);
    uint32_t *bytes = ARENA_ARRAY(c->arena, uint32_t, length + 1);
    bool has_zero = false;
    for (size_t i = 0; i < length; i++) {
        bytes[i] = value->string.units[i];
        has_zero |= !bytes[i];
    }
    buf_puts(c->e->out, has_zero ? "&'static [::std::primitive::u8] = b"
                                 : "&'static ::std::ffi::CStr = "
                                   "unsafe { ::std::ffi::CStr::from_bytes_with_nul_unchecked(b");
    rust_bytes(c->e, bytes, length + 1);
    buf_puts(c->e->out, has_zero ? "" : ") }");
}

static void write_constant(Classes *c, const ApiConstant *constant)
{
    Emitter *e = c->e;
    const ApiType *type = constant->type;
    const Value *value = &constant->value;
    rust_notes(e, constant->comment, NULL);
    START(e, "pub const ", classes_name(c, constant), ": ");
    if (type->kind == API_C_STRING) {
        spell_text(c, value);
    } else {
        const char *name = classes_type(c, type, AS_RESULT, "'_");
        bool is_enum = type->kind == API_ENUM;
        BUF_CAT(e->out, name, " = ", is_enum ? name : "", is_enum ? "(" : "");
        rust_value(e, value, type->c_type);
        buf_puts(e->out, is_enum ? ")" : "");
    }
    buf_puts(e->out, ";\n");
    rust_end_item(e);
}

void classes_constants(Classes *c, const ApiScope *scope)
{
    rust_separate(c->e);
    FOR_EACH (constant, scope->constants)
        write_constant(c, constant);
    FOR_EACH (enumeration, scope->enums) {
        const char *type = classes_enum_path(c, enumeration);
        for (size_t i = 0; !enumeration->is_scoped && i < enumeration->enumerators.count; i++) {
            const ApiEnumerator *enumerator = &enumeration->enumerators.items[i];
            rust_notes(c->e, enumerator->comment, NULL);
            ITEM_LINE(c->e, "pub const ", classes_outer_name(c, enumerator), ": ", type, " = ",
                      type, "::", classes_name(c, enumerator), ";");
        }
    }
}

// Deref reaches the methods of the first base, of that one's first base, and so on.
static bool is_reached_by_deref(const ApiClass *class, const ApiAncestor *ancestor,
                                const ApiCall *call)
{
    const ApiAncestor *base = classes_first_base(class);
    while (base && base->class != ancestor->class)
        base = classes_first_base(base->class);
    return base && call->has_self;
}

static void add(Classes *c, RustFunctions *functions, const ApiScope *scope, RustFunction function)
{
    if (function.ancestor && is_reached_by_deref(scope->class, function.ancestor, function.call))
        return;
    function.name = classes_claim(c, scope, function.name);
    LIST_PUSH(c->arena, functions, function);
}

static void add_calls(Classes *c, RustFunctions *functions, const ApiScope *scope, ApiCalls calls,
                      const ApiAncestor *ancestor, bool are_keywords)
{
    FOR_EACH (call, calls) {
        const char *name = call->unique_name;
        if (are_keywords != text_equal(names_escape(c->e->plan, name), name))
            add(c, functions, scope,
                (RustFunction){.call = call, .name = name, .ancestor = ancestor});
    }
}

static void add_accessors(Classes *c, RustFunctions *functions, const ApiScope *scope,
                          const ApiField *field, const ApiAncestor *ancestor)
{
    const ApiCall *get = field->get;
    if (get->has_self && classes_is_struct(scope->class))
        return;
    add(c, functions, scope,
        (RustFunction){.call = get, .name = field->name, .ancestor = ancestor});
    const ApiType *type = get->result;
    if (get->has_self && type->kind == API_OBJECT && type->hold == HOLD_BORROWED &&
        !type->is_nullable && !type->is_const)
        add(c, functions, scope,
            (RustFunction){.call = get,
                           .name = CONCAT(c->arena, field->name, "_mut"),
                           .ancestor = ancestor,
                           .borrows_mutably = true});
    if (field->set)
        add(c, functions, scope,
            (RustFunction){.call = field->set,
                           .name = CONCAT(c->arena, "set_", field->name),
                           .ancestor = ancestor});
}

static void add_implementation(Classes *c, RustFunctions *functions, const ApiClass *class)
{
    FOR_EACH (call, class->implementation->constructors) {
        const char *name = CONCAT(c->arena, "implement", call->unique_name + strlen(call->name));
        add(c, functions, class->scope,
            (RustFunction){.call = call, .name = name, .implemented = class});
    }
    FOR_EACH (override, class->implementation->overrides)
        if (override->base)
            add(c, functions, class->scope,
                (RustFunction){.call = override->base,
                               .name = CONCAT(c->arena, "base_", override->unique_name)});
}

void classes_functions(Classes *c, const ApiScope *scope)
{
    const ApiClass *class = scope->class;
    RustFunctions functions = {0};
    for (int are_keywords = 0; are_keywords <= 1; are_keywords++) {
        add_calls(c, &functions, scope, scope->calls, NULL, are_keywords);
        for (size_t i = 0; class && i < class->ancestors.count; i++)
            add_calls(c, &functions, scope, class->ancestors.items[i]->inherited_calls,
                      class->ancestors.items[i], are_keywords);
    }
    FOR_EACH (field, scope->fields)
        add_accessors(c, &functions, scope, field, NULL);
    for (size_t i = 0; class && i < class->ancestors.count; i++)
        FOR_EACH (field, class->ancestors.items[i]->inherited_fields)
            add_accessors(c, &functions, scope, field, class->ancestors.items[i]);
    if (class && class->implementation)
        add_implementation(c, &functions, class);
    FOR_EACH (function, functions)
        classes_function(c, &function);
}
