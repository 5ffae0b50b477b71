// Writes the header of a shim's C interface, which a program links to.
#include "lang/c/emitter.h"

#include "base/text.h"
#include "model/api.h"

static const char *prefixed(const CEmitter *e, const char *flat_name)
{
    return CONCAT(e->arena, e->plan->model->api->name, "_", flat_name);
}

// The names come from C++, which lacks these keywords of C's.
static const char *local_name(const CEmitter *e, const char *name)
{
    static const char *const keywords[] = {"restrict", "typeof", "typeof_unqual", NULL};
    return text_index(name, keywords) >= 0 ? CONCAT(e->arena, name, "_") : name;
}

static const char *declare(const CEmitter *e, const char *type, const char *name)
{
    return CONCAT(e->arena, type, *name ? " " : "", name);
}

static const char *pointing(const CEmitter *e, const char *name)
{
    return CONCAT(e->arena, "*", name);
}

static const char *declare_class(const CEmitter *e, const ApiClass *class, bool is_const,
                                 const char *name)
{
    return CONCAT(e->arena, is_const ? "const " : "",
                  declare(e, prefixed(e, class->scope->flat_name), name));
}

// Declares `name` with the type's wire form.
static const char *declare_wire(const CEmitter *e, const ApiType *type, const char *name)
{
    if (api_type_is_value(type))
        return declare(e, prefixed(e, "value"), name);
    if (type->kind == API_OBJECT)
        return declare_class(e, type->class, type->is_const, pointing(e, name));
    if (type->kind == API_ENUM)
        return declare(e, prefixed(e, type->enumeration->flat_name), name);
    if (type->kind == API_CELL)
        return declare_wire(e, type->item, pointing(e, name));
    if (type->kind == API_FUNCTION)
        return declare(e, prefixed(e, type->callback->flat_name), name);
    if (type->c_type->kind == TYPE_BOOL)
        return declare(e, "bool", name);
    return c_spell(&e->spelling, type->c_type, name);
}

static const char *declare_data(const CEmitter *e, const ApiType *type, const char *name)
{
    if (type->kind == API_CELL)
        return declare_data(e, type->item, name);
    if (type->kind == API_OBJECT)
        return declare_class(e, type->class, type->is_const, pointing(e, name));
    if (type->kind == API_STRING)
        return declare(e, "const char", pointing(e, name));
    const char *pointer = CONCAT(e->arena, type->is_writable ? "*" : "const *", name);
    return declare_wire(e, type->kind == API_PAIR ? type : type->item, pointer);
}

// `call` is NULL for a callback.
static const char *declare_slot(const CEmitter *e, ApiSlot slot, const ApiCall *call,
                                const ApiType *result)
{
    const char *name = local_name(e, slot.name);
    const ApiType *type = slot.param ? slot.param->type : result;
    const ApiClass *class = call ? call->scope->class : NULL;
    bool is_copied = call && slot.param && type->kind == API_OBJECT && type->hold == HOLD_COPY;
    if (slot.kind == SLOT_OF_SELF && class)
        return declare_class(e, class, call->is_const, pointing(e, name));
    if (slot.kind == SLOT_OF_METHODS && class)
        return CONCAT(e->arena, "const ", prefixed(e, class->implementation->flat_name), " *",
                      name);
    if (is_copied)
        return declare_class(e, type->class, true, pointing(e, name));
    if (slot.kind == SLOT_OF_WHOLE || slot.kind == SLOT_OF_FUNCTION || slot.kind == SLOT_OF_PLACE)
        return declare_wire(e, type, name);
    if (slot.kind == SLOT_OF_DATA)
        return declare_data(e, type, name);
    if (slot.kind == SLOT_OF_SIZE)
        return declare(e, "size_t", name);
    if (slot.kind == SLOT_OF_RESULT)
        return declare_wire(e, result, pointing(e, name));
    return c_spell(&e->spelling, slot.c_type, name);
}

static const char *parameters(const CEmitter *e, ApiSlots slots, const ApiCall *call,
                              const ApiType *result)
{
    Strings list = {0};
    FOR_EACH (slot, slots)
        LIST_PUSH(e->arena, &list, declare_slot(e, slot, call, result));
    return CONCAT(e->arena, "(", list.count ? strings_join(e->arena, list, ", ") : "void", ")");
}

static void write_callback(CEmitter *e, const ApiCallback *callback)
{
    BUF_CAT(e->out, "typedef void (*", prefixed(e, callback->flat_name), ")",
            parameters(e, callback->slots, NULL, callback->result), ";\n");
}

static void write_macro(CEmitter *e, const char *flat_name, const char *comment, const Value *value,
                        const Type *type)
{
    c_comment(e, comment, 0);
    BUF_CAT(e->out, "#define ", prefixed(e, flat_name), " ");
    if (type->kind == TYPE_BOOL)
        buf_number(e->out, value->integer.low);
    else
        c_value(e, value, type);
    buf_putc(e->out, '\n');
}

static void write_types(CEmitter *e, const ApiScope *scope)
{
    if (scope->class) {
        const char *name = prefixed(e, scope->flat_name);
        c_comment(e, scope->comment, 0);
        BUF_CAT(e->out, "typedef struct ", name, " ", name, ";\n");
    }
    FOR_EACH (enumeration, scope->enums) {
        const char *name = prefixed(e, enumeration->flat_name);
        c_comment(e, enumeration->comment, 0);
        BUF_CAT(e->out, "typedef ", c_spell(&e->spelling, enumeration->integer, name), ";\n");
        FOR_EACH (enumerator, enumeration->enumerators)
            write_macro(e, enumerator.flat_name, enumerator.comment,
                        &(Value){VALUE_INTEGER, .integer = enumerator.value}, enumeration->integer);
    }
    FOR_EACH (child, scope->children)
        write_types(e, child);
}

static void write_other_names(CEmitter *e, const ApiScope *scope)
{
    FOR_EACH (alias, scope->aliases)
        if (alias->enumeration || alias->scope->class)
            BUF_CAT(
                e->out, "typedef ",
                prefixed(e, alias->scope ? alias->scope->flat_name : alias->enumeration->flat_name),
                " ", prefixed(e, alias->flat_name), ";\n");
    FOR_EACH (constant, scope->constants)
        write_macro(e, constant->flat_name, constant->comment, &constant->value,
                    constant->type->c_type);
    FOR_EACH (child, scope->children)
        write_other_names(e, child);
}

static void write_plain_class(CEmitter *e, const ApiClass *class)
{
    BUF_CAT(e->out, "\nstruct ", prefixed(e, class->scope->flat_name), " {\n");
    FOR_EACH (field, class->scope->fields) {
        const ApiType *type = field->get->result;
        const char *name = local_name(e, field->name);
        if (!field->get->has_self)
            continue;
        if (field->count)
            name = arena_printf(e->arena, "%s[%llu]", name, (unsigned long long)field->count);
        c_comment(e, field->comment, 4);
        BUF_CAT(e->out, "    ",
                type->class ? declare_class(e, type->class, false, name)
                            : declare_wire(e, type, name),
                ";\n");
    }
    buf_puts(e->out, "};\n");
}

static void write_methods(CEmitter *e, const ApiImplementation *implementation)
{
    buf_putc(e->out, '\n');
    FOR_EACH (override, implementation->overrides)
        write_callback(e, &override->callback);
    buf_puts(e->out, "typedef struct {\n    void (*release)(void *context);\n");
    FOR_EACH (override, implementation->overrides) {
        const char *name = local_name(e, override->unique_name);
        c_comment(e, override->comment, 4);
        BUF_CAT(e->out, "    ", prefixed(e, override->callback.flat_name), " ", name,
                text_equal(name, "release") ? "_;" : ";",
                override->base ? " /* may be null */\n" : "\n");
    }
    BUF_CAT(e->out, "} ", prefixed(e, implementation->flat_name), ";\n");
}

static void write_call(CEmitter *e, const ApiCall *call)
{
    const char *function =
        CONCAT(e->arena, call->symbol, parameters(e, call->slots, call, call->result));
    c_comment(e, call->comment, 0);
    BUF_CAT(e->out,
            api_type_is_value(call->result) ? declare(e, "void", function)
                                            : declare_wire(e, call->result, function),
            ";\n");
}

static const char *value_name(const CSpelling *spelling, const Decl *decl)
{
    (void)spelling;
    return decl->name;
}

void c_write_shim_header(const Plan *plan, Buf *out)
{
    Arena *arena = plan->arena;
    const Api *api = plan->model->api;
    CEmitter e = {.spelling = {.arena = arena, .own_name = value_name},
                  .arena = arena,
                  .plan = plan,
                  .out = out,
                  .comment = buf_new(arena)};
    const char *name = api->name, *guard = CONCAT(arena, "SDKBIND_", text_upper(arena, name), "_H");
    buf_printf(
        out,
        "/* The C interface of the shim %s, generated " OUTPUT_MARK " */\n\n"
        "#ifndef %s\n#define %s\n\n#include <stdbool.h>\n#include <stddef.h>\n\n"
        "#ifndef SDKBIND_BOOL\n#define SDKBIND_BOOL bool\n#endif\n\n"
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
        "/* A string, a sequence or an error from C++. Pass `kept` to %s_release afterwards. */\n"
        "typedef struct %s_value {\n    void *data;\n    size_t size;\n    void *kept;\n} %s_value;\n\n"
        "void %s_release(void *kept);\n"
        "/* Gives C++ what a callback returns. */\n"
        "void %s_put(void *sink, const void *data, size_t size);\n\n",
        name, guard, guard, name, name, name, name, name);
    write_types(&e, api->root);
    write_other_names(&e, api->root);
    FOR_EACH (callback, api->closures)
        write_callback(&e, callback);
    FOR_EACH (class, api->classes) {
        if (class->is_plain)
            write_plain_class(&e, class);
        if (class->implementation)
            write_methods(&e, class->implementation);
    }
    buf_putc(out, '\n');
    FOR_EACH (call, api->calls)
        write_call(&e, call);
    buf_puts(out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
