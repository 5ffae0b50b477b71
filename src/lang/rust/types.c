// Spells types and signatures.
#include "lang/rust/emitter.h"

#include "pass/abi/abi.h"
#include "pass/layout.h"

const char *rust_primitive_integer(uint64_t size, bool is_signed)
{
    static const char *const names[][2] = {
        {"u8", "i8"}, {"u16", "i16"}, {"u32", "i32"}, {"u64", "i64"}, {"u128", "i128"}};
    return names[(size > 1) + (size > 2) + (size > 4) + (size > 8)][is_signed];
}

static const char *abi_name(Convention convention)
{
    static const char *const names[] = {[CONVENTION_C] = "C",
                                        [CONVENTION_STDCALL] = "stdcall",
                                        [CONVENTION_FASTCALL] = "fastcall",
                                        [CONVENTION_THISCALL] = "thiscall",
                                        [CONVENTION_WIN64] = "win64",
                                        [CONVENTION_SYSV64] = "sysv64",
                                        [CONVENTION_AAPCS] = "aapcs",
                                        [CONVENTION_OTHER] = NULL};
    return names[convention];
}

static const char *overriding_abi(const Emitter *e, const char *name)
{
    const char *abi = NULL;
    FOR_EACH (rule, e->rust->abis)
        if (patterns_match(&rule->names, name))
            abi = rule->text;
    return abi;
}

const char *rust_abi_of(const Emitter *e, const Decl *decl)
{
    if (decl->kind != DECL_FUNCTION)
        return "C";
    const char *abi = overriding_abi(e, decl->name);
    if (!abi && decl->alias_of)
        abi = overriding_abi(e, decl->alias_of->name);
    return abi ? abi : abi_name(decl->type->function->convention);
}

void rust_override_abi(Emitter *e, const char *name, const Type *type)
{
    e->overriding_abi = type && type_signature(type) ? overriding_abi(e, name) : NULL;
    e->overridden = e->overriding_abi ? type_signature(type) : NULL;
}

static const char *pointer_abi(const Emitter *e, const Signature *signature)
{
    return signature == e->overridden ? e->overriding_abi : abi_name(signature->convention);
}

static const char *integer_name(Emitter *e, const Type *type)
{
    static const StdName names[][2] = {[INT_PLAIN_CHAR] = {STD_C_CHAR, STD_C_CHAR},
                                       [INT_CHAR] = {STD_C_UCHAR, STD_C_SCHAR},
                                       [INT_SHORT] = {STD_C_USHORT, STD_C_SHORT},
                                       [INT_INT] = {STD_C_UINT, STD_C_INT},
                                       [INT_LONG] = {STD_C_ULONG, STD_C_LONG},
                                       [INT_LONG_LONG] = {STD_C_ULONGLONG, STD_C_LONGLONG}};
    bool is_signed = type->integer.is_signed;
    Character character = type->integer.character;
    e->names_users_items |= character == CHARACTER_16 && e->rust->has_distinct_char16;
    if (character == CHARACTER_16 && e->rust->has_distinct_char16)
        return "bindgen_cchar16_t";
    if (character && e->rust->is_compatible)
        return rust_primitive_integer(type->size, false);
    // Rust's c_char does not follow -funsigned-char or -fsigned-char.
    bool is_unusual_char = type->integer.rank == INT_PLAIN_CHAR &&
                           is_signed != target_has_signed_char(&e->plan->model->target);
    if (type->integer.rank == INT_128 || is_unusual_char)
        return rust_primitive_integer(type->size, is_signed);
    return rust_std(e, names[type->integer.rank][is_signed]);
}

static void write_array(Emitter *e, const Type *element, uint64_t count)
{
    buf_putc(e->out, '[');
    if (element)
        rust_type(e, element);
    buf_puts(e->out, element ? "; " : "u8; ");
    buf_number(e->out, count);
    buf_putc(e->out, ']');
}

// Writes an aligned array of `element`, or of bytes if that is NULL.
static void write_aligned(Emitter *e, const Type *type, const Type *element)
{
    BUF_CAT(e->out, rust_use_aligned(e, type->align ? type->align : 1), "<");
    write_array(e, element, element ? type->size / element->size : type->size);
    buf_putc(e->out, '>');
}

const char *rust_path(const Emitter *e, const Decl *decl)
{
    const RustModule *module = style_of(e->plan, decl)->module;
    const char *name = name_of(e->plan, decl);
    return module ? CONCAT(e->arena, module->path, "::", name) : name;
}

static void write_named(Emitter *e, const Decl *decl)
{
    if (rust_write_generic(e, decl))
        return;
    if (typedef_form_of(e->plan, decl) == TYPEDEF_SEE_THROUGH) {
        rust_type(e, decl->type);
    } else if (typedef_form_of(e->plan, decl) != TYPEDEF_STANDARD) {
        const Decl *tag =
            typedef_form_of(e->plan, decl) == TYPEDEF_OF_OWN_TAG ? decl->type->named : decl;
        e->names_users_items |= plan_leaves_to_user(e->plan, decl);
        BUF_CAT(e->out, rust_path(e, tag), rust_parameters(e, tag, ""));
        if (style_of(e->plan, tag)->enum_style == ENUM_MODULE)
            buf_puts(e->out, "::Type");
    } else if (typedef_standard_integer(decl, &e->plan->model->target) == STANDARD_POINTER_WIDTH) {
        buf_puts(e->out, type_is_signed(decl->type) ? "isize" : "usize");
    } else {
        buf_puts(e->out, rust_primitive_integer(decl->type->size, type_is_signed(decl->type)));
    }
}

static const Type *param_type(Emitter *e, Param param)
{
    const Type *written = param.written_type ? type_resolve(param.written_type) : NULL;
    if (!e->rust->has_array_pointers || !written || written->kind != TYPE_ARRAY)
        return plan_passed_type(e->plan, param.type);
    Type *pointer = ARENA_NEW(e->arena, Type);
    *pointer = *type_resolve(param.type);
    pointer->inner = param.written_type;
    return pointer;
}

static void write_result(Emitter *e, const Signature *signature)
{
    if (type_resolve(signature->result)->kind != TYPE_VOID) {
        buf_puts(e->out, " -> ");
        rust_type(e, plan_passed_type(e->plan, signature->result));
    } else if (signature->is_noreturn) {
        buf_puts(e->out, " -> !");
    }
}

static void write_signature(Emitter *e, const Signature *signature, const char **names,
                            const char *opening)
{
    buf_puts(e->out, opening);
    FOR_EACH (param, signature->params) {
        buf_puts(e->out, param_index ? ", " : "");
        BUF_CAT(e->out, names[param_index], ": ");
        rust_type(e, param_type(e, param));
    }
    if (signature->is_variadic)
        buf_puts(e->out, signature->params.count ? ", ..." : "...");
    buf_putc(e->out, ')');
    write_result(e, signature);
}

static void finish_with_signature(Emitter *e, const Signature *signature, const char *ending,
                                  const char *self)
{
    const char **names = names_of_params(e->plan, signature, false);
    size_t start = e->out->length;
    bool is_method = *self;
    write_signature(e, signature, names,
                    is_method ? CONCAT(e->arena, "(", self, signature->params.count ? ", " : "")
                              : "(");
    // A method is broken into lines only if its C parameters alone would fill one.
    size_t own_length = e->out->length - start - strlen(self) - strlen(", ") + strlen(ending);
    if (signature->params.count &&
        (is_method ? own_length > LINE_WIDTH : !rust_fits(e, strlen(ending)))) {
        e->out->length = start;
        BUF_CAT(e->out, "(", self, is_method ? ",\n" : "\n");
        e->indent += INDENT;
        FOR_EACH (param, signature->params) {
            START(e, names[param_index], ": ");
            rust_finish_with_type(e, param_type(e, param), ",");
        }
        if (signature->is_variadic)
            LINE(e, "...");
        e->indent -= INDENT;
        START(e, ")");
        write_result(e, signature);
    }
    BUF_CAT(e->out, ending, "\n");
}

void rust_finish_with_signature(Emitter *e, const Signature *signature, const char *ending)
{
    finish_with_signature(e, signature, ending, "");
}

void rust_finish_with_method(Emitter *e, const Signature *signature, const char *ending)
{
    finish_with_signature(e, signature, ending, "&self");
}

void rust_finish_with_receiver(Emitter *e, const char *receiver, const Signature *signature,
                               const char *ending)
{
    finish_with_signature(e, signature, ending, receiver);
}

// A function type is spelled as a pointer to it, which is the only way that Rust has one.
static void write_function(Emitter *e, const Signature *signature)
{
    if (abi_problem(e->plan, signature).kind) {
        BUF_CAT(e->out, "*mut ", rust_std(e, STD_C_VOID));
        return;
    }
    BUF_CAT(e->out, rust_std(e, STD_OPTION), "<unsafe extern \"", pointer_abi(e, signature),
            "\" fn");
    write_signature(e, signature, names_of_params(e->plan, signature, false), "(");
    buf_putc(e->out, '>');
}

bool rust_is_function_pointer(const Emitter *e, const Type *type)
{
    const Signature *signature = type_signature(type);
    return signature && !abi_problem(e->plan, signature).kind;
}

static void write_float(Emitter *e, const Type *type)
{
    if (layout_is_raw_storage(type)) {
        write_aligned(e, type, NULL);
    } else if (type->real == FLOAT_HALF) {
        e->uses[SUPPORT_FLOAT16] = true;
        buf_puts(e->out, "__BindgenFloat16");
    } else if (e->rust->keeps_float_names) {
        buf_puts(e->out, rust_std(e, type->size == sizeof(float) ? STD_C_FLOAT : STD_C_DOUBLE));
    } else {
        buf_puts(e->out, type->size == sizeof(float) ? "f32" : "f64");
    }
}

static void write_never_null(Emitter *e, const Type *pointee)
{
    if (pointee->kind != TYPE_FUNCTION) {
        BUF_CAT(e->out, e->std, "::ptr::NonNull<");
        rust_type(e, pointee);
        buf_putc(e->out, '>');
    } else if (rust_is_function_pointer(e, pointee)) {
        const Signature *signature = pointee->function;
        BUF_CAT(e->out, "unsafe extern \"", pointer_abi(e, signature), "\" fn");
        write_signature(e, signature, names_of_params(e->plan, signature, false), "(");
    } else {
        rust_type(e, pointee);
    }
}

void rust_type(Emitter *e, const Type *type)
{
    TypeKind kind = plan_has_unknown_size(e->plan, type) ? TYPE_VOID : type->kind;
    switch (kind) {
    case TYPE_VOID:
        buf_puts(e->out, rust_std(e, STD_C_VOID));
        break;
    case TYPE_BOOL:
        buf_puts(e->out, "bool");
        break;
    case TYPE_INT:
        buf_puts(e->out, integer_name(e, type));
        break;
    case TYPE_FLOAT:
        write_float(e, type);
        break;
    case TYPE_COMPLEX:
        e->uses[SUPPORT_COMPLEX] = true;
        buf_puts(e->out, "__BindgenComplex<");
        rust_type(e, type->inner);
        buf_putc(e->out, '>');
        break;
    case TYPE_VECTOR:
        write_aligned(e, type, type->array.of);
        break;
    case TYPE_ATOMIC:
        rust_type(e, type->inner);
        break;
    case TYPE_POINTER:
        if (rust_is_never_null(e->plan, type)) {
            write_never_null(e, type->inner);
            break;
        }
        if (type_resolve(type->inner)->kind != TYPE_FUNCTION)
            buf_puts(e->out, type->inner->is_const ? "*const " : "*mut ");
        rust_type(e, type->inner);
        break;
    case TYPE_ARRAY:
        write_array(e, type->array.of, type->array.count);
        break;
    case TYPE_FUNCTION:
        write_function(e, type->function);
        break;
    case TYPE_NAMED:
        write_named(e, type->named);
        break;
    case TYPE_FOREIGN:
        write_aligned(e, type, NULL);
        break;
    }
}

const char *rust_type_text(Emitter *e, const Type *type)
{
    Buf text = buf_new(e->arena), *out = e->out;
    e->out = &text;
    rust_type(e, type);
    e->out = out;
    return buf_text(&text);
}

void rust_finish_with_type(Emitter *e, const Type *type, const char *ending)
{
    size_t start = e->out->length;
    rust_type(e, type);
    const Type *function = type->kind == TYPE_POINTER ? type->inner : type;
    if (function->kind == TYPE_FUNCTION && !rust_fits(e, strlen(ending)) &&
        rust_is_function_pointer(e, function) && !rust_is_never_null(e->plan, type)) {
        e->out->length = start;
        BUF_CAT(e->out, rust_std(e, STD_OPTION), "<\n");
        e->indent += INDENT;
        START(e, "unsafe extern \"", pointer_abi(e, function->function), "\" fn");
        rust_finish_with_signature(e, function->function, ",");
        e->indent -= INDENT;
        START(e, ">");
    }
    BUF_CAT(e->out, ending, "\n");
}
