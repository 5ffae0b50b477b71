// Calls to C and from it. The engines are given only scalars: purego misplaces many structs, and
// cgo would need their declarations.
#include "lang/go/shapes.h"

#include "pass/abi/flatten.h"
#include "pass/layout.h"
#include "pass/names.h"

typedef struct {
    Emitter *e;
    const Signature *signature;
    const char **names;
    FlatCall flat;
} Call;

static bool returns_nothing(const Call *call)
{
    return call->flat.result_form == RESULT_AS_DECLARED
               ? type_resolve(call->signature->result)->kind == TYPE_VOID
               : !call->flat.result.count;
}

static Call plan_call(Emitter *e, const Signature *signature, const char **names)
{
    return (Call){e, signature, names, flatten_with_arguments(e->plan, signature)};
}

static const Type *param_type(const Call *call, Word word)
{
    return call->signature->params.items[word.param].type;
}

static const Scalar *word_scalar(const Call *call, Word word)
{
    switch (word.kind) {
    case WORD_PARAM:
        return go_scalar_of(call->e, param_type(call, word));
    case WORD_COPY:
    case WORD_RESULT:
        return go_scalar('p');
    case WORD_FLOAT:
        return go_scalar('f');
    case WORD_DOUBLE:
    case WORD_FLOAT_FILLER:
        return go_scalar('d');
    case WORD_INTEGER:
    case WORD_FILLER:
        break;
    }
    return go_scalar('u');
}

static Scalars word_scalars(const Call *call, Words words)
{
    Scalars scalars = {0};
    FOR_EACH (word, words)
        LIST_PUSH(call->e->arena, &scalars, word_scalar(call, word));
    return scalars;
}

static const char *word_type(const Call *call, Word word)
{
    return word.kind == WORD_PARAM ? go_type(call->e, param_type(call, word))
                                   : word_scalar(call, word)->in_go;
}

static CallShape shape_of(const Call *call)
{
    Emitter *e = call->e;
    const Signature *signature = call->signature;
    CallShape shape = {.params = word_scalars(call, call->flat.arguments),
                       .results = word_scalars(call, call->flat.result),
                       .is_stdcall = signature->convention == CONVENTION_STDCALL,
                       .is_variadic = signature->is_variadic};
    if (call->flat.result_form == RESULT_AS_DECLARED && !returns_nothing(call))
        LIST_PUSH(e->arena, &shape.results, go_scalar_of(e, signature->result));
    if (signature->is_variadic)
        shape.rest = variadic_call(e->plan, signature);
    return shape;
}

static const char *as_word(Emitter *e, const char *value, const Type *type)
{
    if (go_underlying(e, type)->kind == TYPE_BOOL)
        return CONCAT(e->arena, "wordOfBool(", value, ")");
    if (go_is_pointer(e, type) &&
        go_underlying(e, go_underlying(e, type)->inner)->kind != TYPE_VOID)
        return CONCAT(e->arena, "uintptr(unsafe.Pointer(", value, "))");
    return CONCAT(e->arena, "uintptr(", value, ")");
}

static const char *converted(Emitter *e, const char *value, const char *from, const char *to)
{
    if (text_equal(from, to))
        return value;
    return CONCAT(e->arena, to, "(", value, ")");
}

static const char *argument(const Call *call, Word word)
{
    Emitter *e = call->e;
    switch (word.kind) {
    case WORD_PARAM:
        return converted(e, call->names[word.param], word_type(call, word),
                         word_scalar(call, word)->in_go);
    case WORD_INTEGER:
    case WORD_DOUBLE:
    case WORD_FLOAT:
        return go_word_of_record(e, call->names[word.param], param_type(call, word), word.offset,
                                 word_scalar(call, word));
    case WORD_COPY:
        return arena_printf(e->arena, "unsafe.Pointer(alignedCopy(%s, %llu))",
                            call->names[word.param],
                            (unsigned long long)type_resolve(param_type(call, word))->align);
    case WORD_RESULT:
        return "unsafe.Pointer(returned)";
    case WORD_FILLER:
    case WORD_FLOAT_FILLER:
        break;
    }
    return "0";
}

static const char *engine_call(const Call *call, CallShape shape, const char *symbol)
{
    Buf text = buf_new(call->e->arena);
    BUF_CAT(&text, "cEngine.", go_use_shape(call->e, shape), "(&", symbol);
    FOR_EACH (word, call->flat.arguments)
        BUF_CAT(&text, ", ", argument(call, word));
    buf_puts(&text, shape.is_variadic ? ", variadicRest)" : ")");
    return buf_text(&text);
}

// The declaration that says how a pointer's target must be aligned, if Go may align it to less.
static const Decl *over_aligned_target(Emitter *e, const Type *pointer)
{
    if (!go_is_pointer(e, pointer))
        return NULL;
    const Type *target = go_underlying(e, pointer)->inner;
    while (target->resolved && !plan_declares(e->plan, target->named))
        target = target->named->type;
    const Decl *decl = target->kind == TYPE_NAMED ? target->named : NULL;
    return decl && target->size &&
                   layout_align_in_c(e->plan, decl) > e->plan->model->target.pointer_size
               ? decl
               : NULL;
}

// A record that is too large to look through is taken to hold one.
static bool may_hold_pointer(const Emitter *e, const Type *type, unsigned *fields_left)
{
    const Type *inner = type_resolve(type);
    if (inner->kind == TYPE_ARRAY)
        return may_hold_pointer(e, inner->array.of, fields_left);
    if (!type_record(inner))
        return go_is_pointer(e, type);
    FOR_EACH (field, type_record(inner)->record.fields)
        if (!--*fields_left || may_hold_pointer(e, field->type, fields_left))
            return true;
    return false;
}

bool go_holds_pointer(const Emitter *e, const Type *type)
{
    unsigned fields_left = 64;
    return may_hold_pointer(e, type, &fields_left);
}

static bool is_record_with_pointer(const Emitter *e, const Type *type)
{
    return type_record(type) && go_holds_pointer(e, type);
}

static void write_guards(const Call *call, const char *indent)
{
    Emitter *e = call->e;
    // The result may point into an argument, and is only numbers until it is put together.
    bool may_return_pointer = is_record_with_pointer(e, call->signature->result);
    FOR_EACH (param, call->signature->params) {
        const char *name = call->names[param_index];
        const Decl *target = over_aligned_target(e, param.type);
        if (target && go_constructor(e, target))
            buf_printf(e->out, "%scheckAligned(%s, %llu, \"%s\")\n", indent, name,
                       (unsigned long long)layout_align_in_c(e->plan, target),
                       go_constructor(e, target));
        if (is_record_with_pointer(e, param.type) ||
            (may_return_pointer && go_is_pointer(e, param.type)))
            BUF_CAT(e->out, indent, "defer keep(", name, ")\n");
    }
}

const char **go_param_names(const Emitter *e, const Signature *signature)
{
    const char **names = names_of_params(e->plan, signature, true);
    // This is no keyword, because it gives way to a name from the headers.
    const char *function_pointer = go_helper(e, "FuncPtr");
    Map scope = {0};
    map_put(e->arena, &scope, function_pointer, function_pointer);
    for (size_t i = 0; i < signature->params.count; i++) {
        while (map_get(&scope, names[i]))
            names[i] = names_local(e->plan, CONCAT(e->arena, names[i], "_"));
        map_put(e->arena, &scope, names[i], names[i]);
    }
    return names;
}

void go_call(Emitter *e, const Signature *signature, const char **names, const char *symbol,
             const char *indent)
{
    Call call = plan_call(e, signature, names);
    CallShape shape = shape_of(&call);
    const char *result = go_type(e, signature->result);
    const char *expression = engine_call(&call, shape, symbol);
    write_guards(&call, indent);
    if (shape.is_variadic)
        buf_printf(e->out,
                   "%svariadicRest := placeVariadic(variadicArgs, %u, %u, %u, %u)\n"
                   "%sdefer keep(variadicRest)\n",
                   indent, shape.rest.floats, shape.rest.words, shape.rest.in_registers,
                   shape.rest.first_on_stack, indent);
    if (call.flat.result_form == RESULT_THROUGH_POINTER)
        buf_printf(e->out,
                   "%sreturned := alignedCopy(zeroOf[%s](), %llu)\n%s%s\n%sreturn *returned\n",
                   indent, result, (unsigned long long)type_resolve(signature->result)->align,
                   indent, expression, indent);
    else if (returns_nothing(&call) && call.flat.result_form == RESULT_IN_WORDS)
        BUF_CAT(e->out, indent, expression, "\n", indent, "return zeroOf[", result, "]()\n");
    else if (returns_nothing(&call))
        BUF_CAT(e->out, indent, expression, "\n");
    else if (call.flat.result.count)
        BUF_CAT(e->out, indent, "return reinterpret[", result, "](", expression, ")\n");
    else if (go_is_pointer(e, signature->result))
        BUF_CAT(e->out, indent, "return (", result, ")(", expression, ")\n");
    else
        BUF_CAT(e->out, indent, "return ",
                converted(e, expression, shape.results.items[0]->in_go, result), "\n");
}

// purego's callbacks cannot return a float, and on Windows must return exactly one uintptr. A call
// through a pointer reaches cgo only from an adapter.
bool go_needs_adapter(const Emitter *e, const Signature *signature)
{
    return e->plan->model->target.os == OS_WINDOWS || e->plan->settings->is_compiled ||
           go_underlying(e, signature->result)->kind == TYPE_FLOAT ||
           flatten_call(e->plan, signature).is_flattened;
}

// Rebuilds each record parameter from its words, and returns the arguments for the Go function.
static const char *gather_arguments(const Call *call)
{
    Emitter *e = call->e;
    Strings arguments = {0};
    FOR_EACH (param, call->signature->params) {
        const char *type = go_type(e, param.type), *whole = NULL;
        const char *local = arena_printf(e->arena, "p%zu", param_index);
        FOR_EACH (word, call->flat.arguments)
            if (word.param == param_index && (word.kind == WORD_PARAM || word.kind == WORD_COPY))
                whole = word.kind == WORD_PARAM
                            ? arena_printf(e->arena, "w%zu", word_index)
                            : arena_printf(e->arena, "*(*%s)(w%zu)", type, word_index);
        LIST_PUSH(e->arena, &arguments, whole ? whole : local);
        if (whole)
            continue;
        BUF_CAT(e->out, "\t\tvar ", local, " ", type, "\n");
        FOR_EACH (word, call->flat.arguments)
            if (word.param == param_index && word_is_piece(word))
                buf_printf(e->out, "\t\tstoreAt(&%s, %llu, w%zu)\n", local,
                           (unsigned long long)word.offset, word_index);
    }
    return strings_join(e->arena, arguments, ", ");
}

static void write_callback(const Call *call)
{
    Emitter *e = call->e;
    const Target *target = &e->plan->model->target;
    const Type *result = call->signature->result;
    bool is_float = go_underlying(e, result)->kind == TYPE_FLOAT;
    bool is_cdecl = target->os == OS_WINDOWS && target_is(target, "i386") &&
                    call->signature->convention == CONVENTION_C;
    Scalars results = shape_of(call).results;
    const char *returned = results.count > 1 ? go_results_type(e, results) : "uintptr";
    if (results.count == 1 && scalar_is_float(results.items[0]))
        returned = CONCAT(e->arena, "words1[", results.items[0]->in_go, "]");
    buf_puts(e->out, is_cdecl ? "\treturn func(_ purego.CDecl" : "\treturn func(");
    FOR_EACH (word, call->flat.arguments)
        buf_printf(e->out, "%sw%zu %s", word_index || is_cdecl ? ", " : "", word_index,
                   word_type(call, word));
    BUF_CAT(e->out, ") ", returned, " {\n");
    const char *value = CONCAT(e->arena, "function(", gather_arguments(call), ")");
    if (call->flat.result_form == RESULT_THROUGH_POINTER)
        BUF_CAT(e->out, "\t\t*(*", go_type(e, result), ")(w0) = ", value,
                "\n\t\treturn uintptr(w0)\n");
    else if (returns_nothing(call))
        BUF_CAT(e->out, "\t\t", value, "\n\t\treturn 0\n");
    else if (is_float || call->flat.result.count)
        BUF_CAT(e->out, "\t\treturn reinterpret[", returned, "](", value, ")\n");
    else
        BUF_CAT(e->out, "\t\treturn ", as_word(e, value, result), "\n");
    buf_puts(e->out, "\t}\n}\n");
}

void go_adapters(Emitter *e)
{
    FOR_EACH (signature, e->adapted) {
        const char **names = go_param_names(e, signature);
        const char *type = go_signature(e, signature, NULL);
        Call call = plan_call(e, signature, names);
        buf_printf(e->out, "\nfunc adaptCallback%zu(function func%s) any {\n", signature_index,
                   type);
        write_callback(&call);
        buf_printf(e->out, "\nfunc adaptCall%zu(cTarget *cSymbol) func%s {\n\treturn func%s {\n",
                   signature_index, type, go_signature(e, signature, names));
        go_call(e, signature, names, "(*cTarget)", "\t\t");
        buf_puts(e->out, "\t}\n}\n");
    }
    buf_puts(e->out, "\n// adapters stand between purego and the function types that it would get "
                     "wrong.\nfunc adapters() []any {\n\treturn []any{");
    for (size_t i = 0; i < e->adapted.count; i++)
        buf_printf(e->out, "\n\t\tadaptCallback%zu, adaptCall%zu,", i, i);
    buf_puts(e->out, e->adapted.count ? "\n\t}\n}\n" : "}\n}\n");
}
