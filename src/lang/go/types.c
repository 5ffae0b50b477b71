// Spells C types in Go.
#include "lang/go/emitter.h"

#include "pass/abi/abi.h"
#include "pass/handles.h"
#include "pass/layout.h"

enum { DEEPEST_SPELLED_OUT = 3 };

const Type *go_underlying(const Emitter *e, const Type *type)
{
    type = plan_look_through(e->plan, type);
    bool is_plain_atomic = type->kind == TYPE_ATOMIC && !layout_is_bytes(e->plan, type);
    return is_plain_atomic ? go_underlying(e, type->inner) : type;
}

static bool is_incomplete(const Emitter *e, const Type *type)
{
    type = go_underlying(e, type);
    return type->kind == TYPE_NAMED && decl_is_incomplete(type->named);
}

// Go's runtime stops at a pointer such as 0x1, which handles and function pointers often are.
bool go_is_pointer(const Emitter *e, const Type *type)
{
    const Type *pointer = go_underlying(e, type);
    if (type_is_void_pointer(pointer) && is_integer_handle(e->plan, type))
        return false;
    return pointer->kind == TYPE_POINTER && !type_signature(pointer) &&
           !is_incomplete(e, pointer->inner);
}

bool go_defines_handle(const Emitter *e, const Decl *decl)
{
    return typedef_target(e->plan, decl) && binding_of(e->plan, decl)->alias.is_integer_handle &&
           !is_integer_handle(e->plan, decl->type);
}

static const char *integer_name(uint64_t size, bool is_signed)
{
    static const char *const names[][2] = {[1] = {"uint8", "int8"},
                                           [2] = {"uint16", "int16"},
                                           [4] = {"uint32", "int32"},
                                           [8] = {"uint64", "int64"}};
    return size > 8 ? "[2]uint64" : names[size][is_signed];
}

static const char *array_of(Emitter *e, uint64_t count, const char *element)
{
    return arena_printf(e->arena, "[%llu]%s", (unsigned long long)count, element);
}

const char *go_element_type(Emitter *e, const Type *type)
{
    return layout_is_char(e->plan, type) ? "byte" : go_type(e, type);
}

const char *go_signature(Emitter *e, const Signature *signature, const char **names)
{
    Buf text = buf_new(e->arena);
    buf_putc(&text, '(');
    FOR_EACH (param, signature->params)
        BUF_CAT(&text, param_index ? ", " : "", names ? names[param_index] : "", names ? " " : "",
                go_type(e, param.type));
    if (signature->is_variadic)
        BUF_CAT(&text, signature->params.count ? ", " : "", names ? "variadicArgs " : "", "...any");
    buf_putc(&text, ')');
    if (type_resolve(signature->result)->kind != TYPE_VOID)
        BUF_CAT(&text, " ", go_type(e, signature->result));
    return buf_text(&text);
}

static const char *function_pointer(Emitter *e, const Signature *signature)
{
    if (signature->is_variadic || abi_problem(e->plan, signature).kind)
        return "uintptr";
    e->generic_depth++;
    const char *function = CONCAT(e->arena, "func", go_signature(e, signature, NULL));
    e->generic_depth--;
    if (!map_get(&e->is_adapted, function) && go_needs_adapter(e, signature)) {
        map_put(e->arena, &e->is_adapted, function, signature);
        LIST_PUSH(e->arena, &e->adapted, signature);
    }
    return CONCAT(e->arena, go_helper(e, "FuncPtr"), "[", function, "]");
}

static const char *named_type(Emitter *e, const Decl *decl)
{
    if (decl->kind == DECL_ENUM && decl->type && !plan_is_distinct_enum(e->plan, decl))
        return integer_name(decl->type->size, type_is_signed(decl->type));
    if (go_defines_handle(e, decl))
        return plan_declares(e->plan, decl) ? name_of(e->plan, decl) : "uintptr";
    // Go's type checker crashes on a type argument that names an alias which it is still reading.
    // Spelling every alias out, though, could double the text at each level.
    bool is_spelled_out = e->generic_depth > 0 && e->generic_depth <= DEEPEST_SPELLED_OUT &&
                          typedef_target(e->plan, decl);
    if (decl->kind != DECL_TYPEDEF || (plan_declares(e->plan, decl) && !is_spelled_out))
        return name_of(e->plan, decl);
    if (typedef_standard_integer(decl, &e->plan->model->target) == STANDARD_POINTER_WIDTH)
        return type_is_signed(decl->type) ? "int" : "uintptr";
    return go_type(e, decl->type);
}

const char *go_type(Emitter *e, const Type *type)
{
    uint64_t word = e->plan->model->target.pointer_size;
    if (layout_is_bytes(e->plan, type)) {
        uint64_t unit = type->align < word ? type->align : word;
        return array_of(e, type->size / unit, integer_name(unit, false));
    }
    switch (type->kind) {
    case TYPE_VOID:
        return "struct{}";
    case TYPE_BOOL:
        return "bool";
    case TYPE_INT:
        return integer_name(type->size, type->integer.is_signed);
    case TYPE_FLOAT:
        if (type->real == FLOAT_HALF)
            return "uint16";
        return type->size == sizeof(float) ? "float32" : "float64";
    case TYPE_COMPLEX:
        if (type_resolve(type->inner)->kind == TYPE_FLOAT && (type->size == 8 || type->size == 16))
            return type->size == 8 ? "complex64" : "complex128";
        return array_of(e, 2, go_type(e, type->inner));
    case TYPE_VECTOR: // one of three elements has room for four
        return array_of(e, type->size / type->array.of->size, go_element_type(e, type->array.of));
    case TYPE_ARRAY:
        return array_of(e, type->array.count, go_element_type(e, type->array.of));
    case TYPE_ATOMIC:
        return go_type(e, type->inner);
    case TYPE_POINTER:
        if (!go_is_pointer(e, type))
            return go_type(e, type->inner);
        if (go_underlying(e, type->inner)->kind == TYPE_VOID)
            return "unsafe.Pointer";
        return CONCAT(e->arena, "*", go_element_type(e, type->inner));
    case TYPE_FUNCTION:
        return function_pointer(e, type->function);
    case TYPE_NAMED:
    case TYPE_FOREIGN: // which is bytes
        break;
    }
    return named_type(e, type->named);
}
