// Calls to C and from it. purego is given only scalars, because it misplaces many structs.
#include "lang/go/emitter.h"

#include "pass/abi/flatten.h"
#include "pass/layout.h"
#include "pass/names.h"

typedef struct {
    Emitter *e;
    const Signature *signature;
    const char **names;
    FlatCall flat;
    bool is_direct; // purego.SyscallN can make it, which takes and returns only integer words
} Call;

static bool returns_nothing(const Call *call)
{
    return call->flat.result_form == RESULT_AS_DECLARED
               ? type_resolve(call->signature->result)->kind == TYPE_VOID
               : !call->flat.result.count;
}

static bool fits_integer_word(const Emitter *e, const Type *type)
{
    return go_underlying(e, type)->kind != TYPE_FLOAT &&
           type->size <= e->plan->model->target.pointer_size;
}

static Call plan_call(Emitter *e, const Signature *signature, const char **names)
{
    const Target *target = &e->plan->model->target;
    Call call = {e, signature, names, flatten_with_arguments(e->plan, signature), true};
    FOR_EACH (word, call.flat.arguments)
        call.is_direct &= word.kind == WORD_PARAM
                              ? fits_integer_word(e, signature->params.items[word.param].type)
                              : !word_is_float(word);
    FOR_EACH (word, call.flat.result)
        call.is_direct &= !word_is_float(word) && word_index < (target->os == OS_WINDOWS ? 1 : 2);
    if (call.flat.result_form == RESULT_AS_DECLARED)
        call.is_direct &= fits_integer_word(e, signature->result);
    // Apple packs narrow arguments on the stack, which SyscallN knows nothing of.
    if (target->os == OS_MACOS && target_is(target, "aarch64") && call.flat.arguments.count > 8)
        call.is_direct = false;
    return call;
}

static const Type *param_type(const Call *call, Word word)
{
    return call->signature->params.items[word.param].type;
}

static const char *word_type(const Call *call, Word word)
{
    if (word.kind == WORD_PARAM)
        return go_type(call->e, param_type(call, word));
    if (word.kind == WORD_COPY || word.kind == WORD_RESULT)
        return "unsafe.Pointer";
    if (word.kind == WORD_FLOAT)
        return "float32";
    return word_is_float(word) ? "float64" : "uintptr";
}

// A struct that is returned where the words are.
static const char *result_words_type(const Call *call)
{
    Arena *arena = call->e->arena;
    Words words = call->flat.result;
    if (words.count > 2 && !word_is_float(words.items[0]))
        return arena_printf(arena, "words1[[%zu]uintptr]", words.count);
    Strings types = {0};
    FOR_EACH (word, words)
        LIST_PUSH(arena, &types, word_type(call, word));
    return arena_printf(arena, "words%zu[%s]", words.count, strings_join(arena, types, ", "));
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

static const char *from_word(Emitter *e, const Type *type)
{
    if (go_underlying(e, type)->kind == TYPE_BOOL)
        return "uint8(word1) != 0";
    if (go_is_pointer(e, type))
        return CONCAT(e->arena, "(", go_type(e, type), ")(pointerAt(word1))");
    return CONCAT(e->arena, go_type(e, type), "(word1)");
}

static const char *argument(const Call *call, Word word)
{
    Emitter *e = call->e;
    const char *pointer = "unsafe.Pointer(returned)";
    switch (word.kind) {
    case WORD_PARAM:
        return call->is_direct ? as_word(e, call->names[word.param], param_type(call, word))
                               : call->names[word.param];
    case WORD_INTEGER:
    case WORD_DOUBLE:
    case WORD_FLOAT:
        return arena_printf(e->arena, "loadAt[%s](&%s, %llu)", word_type(call, word),
                            call->names[word.param], (unsigned long long)word.offset);
    case WORD_FILLER:
    case WORD_FLOAT_FILLER:
        return "0";
    case WORD_COPY:
        pointer =
            arena_printf(e->arena, "unsafe.Pointer(alignedCopy(%s, %llu))", call->names[word.param],
                         (unsigned long long)type_resolve(param_type(call, word))->align);
        break;
    case WORD_RESULT:
        break;
    }
    // SyscallN keeps a pointer alive only if it is converted in the call itself.
    return call->is_direct ? CONCAT(e->arena, "uintptr(", pointer, ")") : pointer;
}

static const char *callee(const Call *call, const char *symbol)
{
    Emitter *e = call->e;
    Buf text = buf_new(e->arena);
    if (call->is_direct) {
        BUF_CAT(&text, "purego.SyscallN(", symbol, ".address()");
    } else {
        buf_puts(&text, "registered[func(");
        FOR_EACH (word, call->flat.arguments)
            BUF_CAT(&text, word_index ? ", " : "", word_type(call, word));
        buf_puts(&text, returns_nothing(call) ? ")" : ") ");
        if (!returns_nothing(call))
            buf_puts(&text, call->flat.result.count ? result_words_type(call)
                                                    : go_type(e, call->signature->result));
        BUF_CAT(&text, "](&", symbol, ")(");
    }
    FOR_EACH (word, call->flat.arguments)
        BUF_CAT(&text, word_index || call->is_direct ? ", " : "", argument(call, word));
    buf_putc(&text, ')');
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

static void write_guards(const Call *call, const char *indent)
{
    Emitter *e = call->e;
    // The result may point into an argument, and is only a number until it is converted.
    bool may_return_pointer =
        go_is_pointer(e, call->signature->result) || call->flat.result_form != RESULT_AS_DECLARED;
    FOR_EACH (param, call->signature->params) {
        const char *name = call->names[param_index];
        const Decl *target = over_aligned_target(e, param.type);
        if (target && go_constructor(e, target))
            buf_printf(e->out, "%scheckAligned(%s, %llu, \"%s\")\n", indent, name,
                       (unsigned long long)layout_align_in_c(e->plan, target),
                       go_constructor(e, target));
        if (type_record(param.type) || (may_return_pointer && go_is_pointer(e, param.type)))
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
    const char *result = go_type(e, signature->result), *expression = callee(&call, symbol);
    size_t word_count = call.flat.result.count;
    write_guards(&call, indent);
    if (call.flat.result_form == RESULT_THROUGH_POINTER)
        buf_printf(e->out,
                   "%sreturned := alignedCopy(zeroOf[%s](), %llu)\n%s%s\n%sreturn *returned\n",
                   indent, result, (unsigned long long)type_resolve(signature->result)->align,
                   indent, expression, indent);
    else if (returns_nothing(&call) && call.flat.result_form == RESULT_IN_WORDS)
        BUF_CAT(e->out, indent, expression, "\n", indent, "return zeroOf[", result, "]()\n");
    else if (returns_nothing(&call))
        BUF_CAT(e->out, indent, expression, "\n");
    else if (!call.is_direct && word_count)
        BUF_CAT(e->out, indent, "return reinterpret[", result, "](", expression, ")\n");
    else if (!call.is_direct)
        BUF_CAT(e->out, indent, "return ", expression, "\n");
    else if (word_count)
        BUF_CAT(e->out, indent, "word1, word2, _ := ", expression, "\n", indent,
                "return reinterpret[", result, "]([2]uintptr{word1, word2})\n");
    else
        BUF_CAT(e->out, indent, "word1, _, _ := ", expression, "\n", indent, "return ",
                from_word(e, signature->result), "\n");
}

// purego's callbacks cannot return a float, and on Windows must return exactly one uintptr.
bool go_needs_adapter(const Emitter *e, const Signature *signature)
{
    return e->plan->model->target.os == OS_WINDOWS ||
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
    const char *returned =
        is_float ? CONCAT(e->arena, "words1[", go_type(e, result), "]") : "uintptr";
    if (call->flat.result.count && (call->flat.result.count > 1 || !call->is_direct))
        returned = result_words_type(call);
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
