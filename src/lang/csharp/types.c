// Spells types, and declares the helper types that spelling needs. Every type is blittable, so no
// call marshals anything.
#include "lang/csharp/emitter.h"

#include "pass/abi/abi.h"
#include "pass/layout.h"

const char *cs_integer_type(uint64_t size, bool is_signed)
{
    static const char *const names[][2] = {{"byte", "sbyte"},
                                           {"ushort", "short"},
                                           {"uint", "int"},
                                           {"ulong", "long"},
                                           {"global::System.UInt128", "global::System.Int128"}};
    return names[(size > 1) + (size > 2) + (size > 4) + (size > 8)][is_signed];
}

// Returns false if the helper has been declared already.
static bool claim_helper(CsEmitter *e, const char *name)
{
    if (map_get(&e->helpers, name))
        return false;
    map_put(e->arena, &e->helpers, name, name);
    return true;
}

// Its first element gives it an alignment, and the rest are reached from that.
static const char *long_array_type(CsEmitter *e, const char *element, uint64_t count, uint64_t size)
{
    const char *length = cs_number(e, count), *bytes = cs_number(e, size);
    const char *name =
        cs_helper_name(e, CONCAT(e->arena, "Array", length, "x", cs_number(e, size / count)));
    if (claim_helper(e, name))
        buf_printf(&e->helper_types,
                   "\n"
                   "    [StructLayout(LayoutKind.Sequential, Size = %s)]\n"
                   "    public struct %s<T> where T : struct\n"
                   "    {\n"
                   "        private T first;\n"
                   "        [global::System.Diagnostics.CodeAnalysis.UnscopedRef]\n"
                   "        public global::System.Span<T> AsSpan() => global::System.Runtime\n"
                   "            .InteropServices.MemoryMarshal.CreateSpan(ref first, %s);\n"
                   "        [global::System.Diagnostics.CodeAnalysis.UnscopedRef]\n"
                   "        public ref T this[int index] => ref AsSpan()[index];\n"
                   "    }\n",
                   bytes, name, length);
    return CONCAT(e->arena, e->qualifier, name, "<", element, ">");
}

static const char *array_type(CsEmitter *e, const char *element, uint64_t count, uint64_t size)
{
    // .NET 8 loads no larger inline array, and first tries each with pointers for elements.
    enum { LARGEST_INLINE = 1 << 20 };
    if (size > LARGEST_INLINE || count * sizeof(uint64_t) > LARGEST_INLINE)
        return long_array_type(e, element, count, size);
    const char *length = cs_number(e, count);
    const char *name = cs_helper_name(e, CONCAT(e->arena, "Array", length));
    if (claim_helper(e, name))
        BUF_CAT(&e->helper_types, "\n    [InlineArray(", length, ")]\n    public struct ", name,
                "<T> where T : struct { private T element; }\n");
    return CONCAT(e->arena, e->qualifier, name, "<", element, ">");
}

const char *cs_bytes_type(CsEmitter *e, uint64_t size)
{
    return array_type(e, "byte", size, size);
}

// Stops at a typedef that the bindings declare as a struct, or that C# has a name for.
static const Type *look_through(const CsEmitter *e, const Type *type)
{
    if (plan_has_unknown_size(e->plan, type))
        return plan_look_through(e->plan, type);
    while (type->resolved || type->kind == TYPE_ATOMIC) {
        if (type->kind == TYPE_ATOMIC && layout_is_bytes(e->plan, type))
            break;
        TypedefForm form = type->resolved ? typedef_form_of(e->plan, type->named) : TYPEDEF_ALIAS;
        if (form == TYPEDEF_OPAQUE || form == TYPEDEF_STANDARD)
            break;
        type = type->resolved ? type->named->type : type->inner;
    }
    return type;
}

const char *cs_element_type(CsEmitter *e, const Type *type)
{
    return look_through(e, type)->kind == TYPE_POINTER ? "nint" : cs_type(e, type);
}

static const char *plain_word_type(Word word)
{
    if (word.kind == WORD_FLOAT)
        return "float";
    return word_is_float(word) ? "double" : "ulong";
}

const char *cs_word_type(CsEmitter *e, const Signature *signature, Word word)
{
    if (word.kind == WORD_PARAM)
        return cs_type(e, signature->params.items[word.param].type);
    if (word.kind == WORD_COPY)
        return cs_pointer_to(e, signature->params.items[word.param].type);
    return word.kind == WORD_RESULT ? cs_pointer_to(e, signature->result) : plain_word_type(word);
}

const char *cs_result_words_type(CsEmitter *e, Words words)
{
    if (words.count < 2)
        return words.count ? plain_word_type(words.items[0]) : "void";
    // Only two words can differ in kind.
    const char *first = plain_word_type(words.items[0]), *rest = plain_word_type(words.items[1]);
    const char *name = cs_helper_name(
        e, CONCAT(e->arena, "Words", cs_number(e, words.count), "_", first, "_", rest));
    if (claim_helper(e, name)) {
        BUF_CAT(&e->helper_types, "\n    public struct ", name, " {");
        for (size_t i = 0; i < words.count; i++)
            BUF_CAT(&e->helper_types, " public ", i ? rest : first, " word", cs_number(e, i), ";");
        buf_puts(&e->helper_types, " }\n");
    }
    return CONCAT(e->arena, e->qualifier, name);
}

const char *cs_call_result_type(CsEmitter *e, const Signature *signature, const FlatCall *call)
{
    if (call->result_form == RESULT_IN_WORDS)
        return cs_result_words_type(e, call->result);
    return (call->result_form == RESULT_THROUGH_POINTER ? cs_pointer_to
                                                        : cs_type)(e, signature->result);
}

const char *cs_convention(const CsEmitter *e, const Signature *signature)
{
    if (!target_is(&e->plan->model->target, "i386"))
        return NULL;
    return signature->convention == CONVENTION_STDCALL ? "Stdcall" : "Cdecl";
}

const char *cs_function_pointer(CsEmitter *e, const Signature *signature, const FlatCall *call)
{
    Buf text = buf_new(e->arena);
    buf_puts(&text, "delegate* unmanaged");
    if (cs_convention(e, signature))
        BUF_CAT(&text, "[", cs_convention(e, signature), "]");
    buf_putc(&text, '<');
    FOR_EACH (word, call->arguments)
        BUF_CAT(&text, cs_word_type(e, signature, word), ", ");
    if (signature->is_variadic)
        cs_variadic_word_types(e, signature, &text);
    BUF_CAT(&text, cs_call_result_type(e, signature, call), ">");
    return buf_text(&text);
}

static const char *function_type(CsEmitter *e, const Signature *signature)
{
    if (signature->is_variadic || abi_problem(e->plan, signature).kind ||
        flatten_differs_by_platform(e->plan, signature))
        return "void*";
    FlatCall call = flatten_with_arguments(e->plan, signature);
    return cs_function_pointer(e, signature, &call);
}

const char *cs_pointer_to(CsEmitter *e, const Type *type)
{
    type = look_through(e, type);
    if (type->kind == TYPE_FUNCTION)
        return function_type(e, type->function);
    if (type->kind == TYPE_ARRAY && !type->array.count)
        return cs_pointer_to(e, type->array.of);
    // Text is bytes in C#, whichever sign char has.
    if (type->kind == TYPE_INT && type->integer.rank == INT_PLAIN_CHAR)
        return "byte*";
    return CONCAT(e->arena, cs_type(e, type), "*");
}

static CsKind kind_of_named(const CsEmitter *e, const Decl *decl)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    if (typedef_form_of(e->plan, decl) == TYPEDEF_STANDARD)
        return typedef_standard_integer(decl, &e->plan->model->target) == STANDARD_POINTER_WIDTH
                   ? CS_NATIVE_INTEGER
                   : CS_INTEGER;
    if (decl->kind == DECL_ENUM && decl->type)
        return plan_is_distinct_enum(e->plan, decl) ? CS_ENUM : CS_INTEGER;
    return !plan_declares(e->plan, decl) || (layout && !layout->size) ? CS_VOID : CS_OTHER;
}

CsKind cs_kind(const CsEmitter *e, const Type *type)
{
    type = look_through(e, type);
    switch (type->kind) {
    case TYPE_VOID:
        return CS_VOID;
    case TYPE_BOOL:
    case TYPE_INT:
        return CS_INTEGER;
    case TYPE_POINTER:
    case TYPE_FUNCTION:
        return CS_POINTER;
    case TYPE_NAMED:
        return kind_of_named(e, type->named);
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        return type->size && type->size <= e->plan->abilities.largest_type ? CS_OTHER : CS_VOID;
    case TYPE_FLOAT:
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
    case TYPE_FOREIGN:
        break;
    }
    return type->size ? CS_OTHER : CS_VOID;
}

static const char *named_type(CsEmitter *e, const Decl *decl, CsKind kind)
{
    if (kind == CS_NATIVE_INTEGER)
        return type_is_signed(decl->type) ? "nint" : "nuint";
    if (kind == CS_INTEGER)
        return cs_type(e, type_resolve(decl->type));
    const char *name = cs_name(e, name_of(e->plan, decl));
    return *e->qualifier ? CONCAT(e->arena, e->qualifier, name) : name;
}

const char *cs_type(CsEmitter *e, const Type *type)
{
    type = look_through(e, type);
    CsKind kind = cs_kind(e, type);
    if (kind == CS_VOID)
        return "void";
    if (layout_is_bytes(e->plan, type))
        return cs_bytes_type(e, type->size);
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_INT:
        return cs_integer_type(type->size, type_is_signed(type));
    case TYPE_FLOAT:
        if (type->real == FLOAT_HALF)
            return "global::System.Half";
        return type->size == sizeof(float) ? "float" : "double";
    case TYPE_COMPLEX:
        return array_type(e, cs_type(e, type->inner), 2, type->size);
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        return array_type(e, cs_element_type(e, type->array.of), type->size / type->array.of->size,
                          type->size);
    case TYPE_POINTER:
        return cs_pointer_to(e, type->inner);
    case TYPE_FUNCTION:
        return function_type(e, type->function);
    case TYPE_NAMED:
        return named_type(e, type->named, kind);
    case TYPE_VOID:
    case TYPE_ATOMIC:
    case TYPE_FOREIGN:
        break;
    }
    return "void";
}
