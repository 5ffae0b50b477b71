// Makes C functions of C++'s, in bindgen's shapes: `this` becomes the first parameter.
//
// An object with copying or destruction of its own is never passed in registers, and Rust must not
// move it. The Itanium ABI passes its address, so the parameter becomes a pointer. On x86-64 such a
// result is built where a hidden first parameter points, and that becomes a parameter too. So
//
//     std::string Db::get(std::string key) const;
//
// is `fn Db_get(result: *mut std_string, this: *const Db, key: *mut std_string)`.
#include "base/text.h"
#include "lang/rust/bindgen/bindgen.h"

static const char IN_PLACE[] =
    "/// Builds its result at `result`, which must have room for one and hold none yet.";
static const char BY_ADDRESS[] =
    "/// C++ takes an object by value here, which Rust cannot move. Pass the address of one that\n"
    "/// the call may change, and destroy it afterwards.";

static Transfer transfer_of(const Type *type)
{
    const Decl *record = type_record(type);
    return record ? record->record.cpp.transfer : TRANSFER_AS_C;
}

static bool has_this(const Method *method)
{
    return method->kind != METHOD_NONE && method->kind != METHOD_STATIC;
}

static bool is_passed_by_address(const Model *model, const Type *type)
{
    return transfer_of(type) == TRANSFER_BY_ADDRESS && !model->target.is_msvc;
}

// Other machines keep that address in a register of its own, or have the callee pop it.
static bool is_returned_in_place(const Model *model, const Type *type)
{
    return is_passed_by_address(model, type) && target_is(&model->target, "x86_64");
}

static Param address_of(Arena *arena, const Model *model, const char *name, Type object)
{
    const Type *pointer = bindgen_pointer_to(arena, model, object);
    return (Param){name, pointer, .written_type = pointer};
}

static Type mutable(const Type *type)
{
    Type copy = *type;
    copy.is_const = false;
    return copy;
}

const Signature *bindgen_method_signature(Arena *arena, const Model *model, const Decl *function,
                                          bool has_typed_this)
{
    static const Type nothing = {.kind = TYPE_VOID};
    const Signature *written = function->type->function;
    const Method *method = &function->function.method;
    Signature *signature = ARENA_NEW(arena, Signature);
    *signature = *written;
    signature->params.count = signature->params.capacity = 0;
    if (is_returned_in_place(model, written->result)) {
        LIST_PUSH(arena, &signature->params,
                  address_of(arena, model, "result", mutable(written->result)));
        signature->result = &nothing;
    }
    if (has_this(method)) {
        Type class = {.kind = TYPE_NAMED, .is_const = method->is_const, .named = function->owner};
        LIST_PUSH(arena, &signature->params,
                  address_of(arena, model, "this", has_typed_this ? class : nothing));
    }
    FOR_EACH (param, written->params) {
        if (is_passed_by_address(model, param.type))
            param = address_of(arena, model, param.name, mutable(param.type));
        LIST_PUSH(arena, &signature->params, param);
    }
    return signature;
}

static Problem transfer_problem(Arena *arena, const Model *model, const Decl *function)
{
    const Signature *signature = function->type->function;
    const Decl *result = type_record(signature->result);
    // Microsoft's compiler returns every record from a method through a pointer after `this`.
    bool is_hidden = model->target.is_msvc && result && has_this(&function->function.method);
    if (is_hidden || transfer_of(signature->result))
        return PROBLEM_WITH(CPP_BY_VALUE, decl_describe(arena, result));
    FOR_EACH (param, signature->params)
        if (transfer_of(param.type))
            return PROBLEM_WITH(CPP_BY_VALUE, decl_describe(arena, type_record(param.type)));
    return PROBLEM(NONE);
}

static const char *operator_word(Arena *arena, const char *own_name)
{
    static const char *const words[][2] = {
        {"+", "add"},    {"-", "sub"},    {"*", "mul"},    {"/", "div"},      {"%", "rem"},
        {"&", "bitand"}, {"|", "bitor"},  {"^", "bitxor"}, {"<<", "shl"},     {">>", "shr"},
        {"==", "eq"},    {"!=", "ne"},    {"<", "lt"},     {"<=", "le"},      {">", "gt"},
        {">=", "ge"},    {"<=>", "cmp"},  {"!", "not"},    {"~", "compl"},    {"&&", "and"},
        {"||", "or"},    {"++", "inc"},   {"--", "dec"},   {"=", "assign"},   {"()", "call"},
        {"[]", "index"}, {"->", "arrow"}, {",", "comma"},  {"->*", "member"},
    };
    const char *symbol = own_name + strlen("operator");
    for (size_t i = 0; i < COUNT(words); i++)
        if (text_equal(symbol, words[i][0]))
            return CONCAT(arena, "operator_", words[i][1]);
    for (size_t i = 0; i < COUNT(words); i++)
        if (text_equal(symbol, CONCAT(arena, words[i][0], "=")))
            return CONCAT(arena, "operator_", words[i][1], "_assign");
    return cpp_flatten(arena, own_name);
}

void bindgen_set_last_word(Arena *arena, Decl *decl, const char *word)
{
    size_t length = (size_t)(decl_last_word(arena, decl) - decl->name);
    decl->name = CONCAT(arena, arena_strndup(arena, decl->name, length), word);
}

static Problem reach_virtual(const RustSettings *rust, Decl *decl)
{
    Method *method = &decl->function.method;
    if (rust->is_compatible && !rust_is_bindgens_function(rust, decl))
        return method->is_pure ? PROBLEM(CPP_PURE) : PROBLEM(CPP_INLINE);
    if (method->is_final && decl_symbol(decl) && !method->is_pure)
        return PROBLEM(NONE);
    // Rust cannot define a function that passes variadic arguments on.
    method->is_dispatched = method->slot && !decl->type->function->is_variadic;
    return method->is_dispatched ? PROBLEM(NONE) : PROBLEM(CPP_VIRTUAL);
}

static Problem reach(const RustSettings *rust, Decl *decl)
{
    const Method *method = &decl->function.method;
    if (decl->protection == PROTECTION_PRIVATE && !rust->binds_private_functions)
        return PROBLEM(CPP_PRIVATE);
    if (method->is_operator && !rust->binds_operators)
        return PROBLEM(CPP_OPERATOR);
    if (method->is_virtual)
        return reach_virtual(rust, decl);
    return decl->problem.kind && !decl_symbol(decl) ? PROBLEM(CPP_INLINE) : PROBLEM(NONE);
}

static void add_note(Arena *arena, Decl *decl, const char *note)
{
    const char *comment = decl->notes.comment;
    decl->notes.comment = comment ? CONCAT(arena, comment, "\n///\n", note) : note;
}

static void lower_function(Arena *arena, const RustSettings *rust, const Model *model, Decl *decl)
{
    Method *method = &decl->function.method;
    decl->problem = reach(rust, decl);
    // A wrapper or a translated body takes the parameters as they are written.
    if (decl->problem.kind || (!decl_symbol(decl) && !method->is_dispatched))
        return;
    const Signature *written = decl->type->function;
    bool has_typed_this =
        !method->is_virtual || method->kind == METHOD_DESTRUCTOR || rust->has_typed_receivers;
    Type *type = ARENA_NEW(arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION,
                   .function = bindgen_method_signature(arena, model, decl, has_typed_this)};
    decl->type = type;
    decl->problem = transfer_problem(arena, model, decl);
    method->returns_in_place = is_returned_in_place(model, written->result);
    if (method->returns_in_place)
        add_note(arena, decl, IN_PLACE);
    bool takes_object = false;
    FOR_EACH (param, written->params)
        takes_object |= is_passed_by_address(model, param.type);
    if (takes_object)
        add_note(arena, decl, BY_ADDRESS);
}

void bindgen_name_operators(Arena *arena, Model *model)
{
    FOR_EACH (decl, model->decls)
        if (decl->kind == DECL_FUNCTION && decl->function.method.is_operator && decl->own_name)
            bindgen_set_last_word(arena, decl, operator_word(arena, decl->own_name));
}

void bindgen_lower_functions(Arena *arena, const RustSettings *rust, Model *model)
{
    FOR_EACH (decl, model->decls)
        if (decl->kind == DECL_FUNCTION &&
            (!decl->problem.kind || decl->problem.kind == PROBLEM_CPP_FUNCTION))
            lower_function(arena, rust, model, decl);
}
