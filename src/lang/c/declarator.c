// C declarators read inside out, so each level wraps the text so far and passes it on.
#include "lang/c/declarator.h"

const char *c_qualifiers(const Type *type)
{
    static const char *const words[2][2] = {{"", "volatile "}, {"const ", "const volatile "}};
    return words[type->is_const][type->is_volatile];
}

static const char *named_spelling(Arena *arena, const Decl *decl)
{
    if (decl_c_name(decl))
        return decl_describe(arena, decl);
    // C has no way to write a type with no name, and a pointer to it converts from void.
    return decl->kind == DECL_ENUM ? type_keywords(type_resolve(decl->type)) : "void";
}

static const char *specifier(const CSpelling *spelling, const Type *type)
{
    Arena *arena = spelling->arena;
    switch (type->kind) {
    case TYPE_NAMED:
        return spelling->own_name ? spelling->own_name(spelling, type->named)
                                  : named_spelling(arena, type->named);
    case TYPE_BOOL:
        return spelling->own_name ? "SDKBIND_BOOL" : type_keywords(type);
    case TYPE_INT: {
        static const char *const characters[] = {NULL, "wchar_t", "char16_t", "char32_t"};
        const char *character = spelling->own_name ? NULL : characters[type->integer.character];
        return character ? character : type_keywords(type);
    }
    case TYPE_FOREIGN:
        return type->foreign;
    case TYPE_COMPLEX:
        return CONCAT(arena, type_keywords(type_resolve(type->inner)), " _Complex");
    case TYPE_ATOMIC:
        return CONCAT(arena, spelling->own_name ? "SDKBIND_ATOMIC(" : "_Atomic(",
                      c_spell(spelling, type->inner, ""), ")");
    case TYPE_VECTOR:
        return arena_printf(arena, "%s __attribute__((vector_size(%llu)))",
                            type_keywords(type_resolve(type->array.of)),
                            (unsigned long long)type->size);
    default:
        return type_keywords(type);
    }
}

static const char *convention_attribute(Convention convention)
{
    static const char *const attributes[] = {
        [CONVENTION_C] = "",
        [CONVENTION_STDCALL] = "__attribute__((stdcall)) ",
        [CONVENTION_FASTCALL] = "__attribute__((fastcall)) ",
        [CONVENTION_THISCALL] = "__attribute__((thiscall)) ",
        [CONVENTION_WIN64] = "__attribute__((ms_abi)) ",
        [CONVENTION_SYSV64] = "__attribute__((sysv_abi)) ",
        [CONVENTION_AAPCS] = "__attribute__((pcs(\"aapcs\"))) ",
        [CONVENTION_OTHER] = "",
    };
    return attributes[convention];
}

static bool is_left_out(const CSpelling *spelling, const Type *type)
{
    return spelling->is_left_out && spelling->is_left_out(spelling, type);
}

static bool is_callable(const CSpelling *spelling, const Signature *signature)
{
    FOR_EACH (param, signature->params)
        if (is_left_out(spelling, param.type))
            return false;
    // No attribute is known for other conventions.
    return signature->convention != CONVENTION_OTHER && !is_left_out(spelling, signature->result);
}

static const char *with_parameters(const CSpelling *spelling, const Signature *signature,
                                   const char *name, const char **param_names)
{
    Arena *arena = spelling->arena;
    Strings params = {0};
    FOR_EACH (param, signature->params) {
        const Type *type =
            is_left_out(spelling, param.written_type) ? param.type : c_param_type(param);
        LIST_PUSH(arena, &params,
                  c_spell(spelling, type, param_names ? param_names[param_index] : ""));
    }
    if (signature->is_variadic || !params.count)
        LIST_PUSH(arena, &params, signature->is_variadic ? "..." : "void");
    return c_spell(spelling, signature->result,
                   CONCAT(arena, name, "(", strings_join(arena, params, ", "), ")"));
}

const char *c_spell_function(const CSpelling *spelling, const Signature *signature,
                             const char *name, const char **param_names)
{
    Arena *arena = spelling->arena;
    return CONCAT(arena, convention_attribute(signature->convention),
                  with_parameters(spelling, signature, name, param_names));
}

static const char *pointer_declaration(const CSpelling *spelling, const Type *type,
                                       const char *name)
{
    Arena *arena = spelling->arena;
    const Type *inner = type->inner;
    name = CONCAT(arena, "*", c_qualifiers(type), name);
    if (is_left_out(spelling, inner))
        return CONCAT(arena, c_qualifiers(inner), "void ", name);
    if (inner->kind == TYPE_FUNCTION)
        name = CONCAT(arena, "(", convention_attribute(inner->function->convention), name, ")");
    else if (inner->kind == TYPE_ARRAY)
        name = CONCAT(arena, "(", name, ")");
    return c_spell(spelling, inner, name);
}

const char *c_spell(const CSpelling *spelling, const Type *type, const char *name)
{
    Arena *arena = spelling->arena;
    if (type->kind == TYPE_POINTER)
        return pointer_declaration(spelling, type, name);
    if (type->kind == TYPE_FUNCTION && !is_callable(spelling, type->function))
        return CONCAT(arena, "void ", name);
    if (type->kind == TYPE_FUNCTION)
        return with_parameters(spelling, type->function, name, NULL);
    if (type->kind != TYPE_ARRAY)
        return CONCAT(arena, c_qualifiers(type), specifier(spelling, type), *name ? " " : "", name);
    const char *length = number_text(arena, type->array.count);
    return c_spell_array(spelling, type, name, type->array.is_unsized ? "" : length);
}

const char *c_spell_array(const CSpelling *spelling, const Type *array, const char *name,
                          const char *length)
{
    Type element = *type_resolve(array)->array.of;
    element.is_const |= array->is_const;
    element.is_volatile |= array->is_volatile;
    return c_spell(spelling, &element, CONCAT(spelling->arena, name, "[", length, "]"));
}

const char *c_function_declaration(Arena *arena, const Signature *signature, const char *name,
                                   const char **param_names)
{
    return c_spell_function(&(CSpelling){.arena = arena}, signature, name, param_names);
}
