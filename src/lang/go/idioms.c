// With --idiomatic, the functions that return results and errors. Each calls the method of `Raw`
// that has C's shape. pass/roles/idioms.h lists the steps.
#include "lang/go/emitter.h"

#include "pass/names.h"

enum { SCRATCH_CELLS = 16 };

typedef struct {
    Emitter *e;
    const Idiom *idiom;
    const char **names;
    const char **locals; // what stands for each parameter in the call, where it needs a variable
    const char *indent;
} Wrapper;

#define LINE(w, ...) BUF_CAT((w)->e->out, (w)->indent, __VA_ARGS__, "\n")
#define TEXT(w, ...) CONCAT((w)->e->arena, __VA_ARGS__)
#define NUMBER(w, value) number_text((w)->e->arena, value)

static const char *name_of_part(const Wrapper *w, const IdiomParam *part)
{
    return w->names[part->position];
}

static const char *local_of(const Wrapper *w, const IdiomParam *part)
{
    return w->locals[part->position];
}

// Types

static const char *array_element(const Wrapper *w, const IdiomParam *part)
{
    return !part->element || part->is_text ? "byte" : go_element_type(w->e, part->element);
}

// The type that the caller gives or gets.
static const char *own_type(const Wrapper *w, const IdiomParam *part)
{
    switch (part->use) {
    case USE_STRING:
    case USE_OUT_STRING:
        return "string";
    case USE_ARRAY:
    case USE_BYTES:
        return part->is_text ? "[]string" : TEXT(w, "[]", array_element(w, part));
    case USE_OUT_ARRAY:
        return part->is_text ? "string" : TEXT(w, "[]", array_element(w, part));
    case USE_KERNEL_ARGUMENTS:
        return "[]any";
    case USE_INOUT:
    case USE_OUT:
    case USE_LENGTH:
    case USE_STATUS:
        return go_type(w->e, part->element);
    case USE_CALLBACK:
        if (part->takes_closure)
            return TEXT(w, "func", go_signature(w->e, type_signature(part->type), NULL));
        break;
    case USE_VALUE:
    case USE_REFERENCE:
    case USE_NULL:
    case USE_COUNT:
    case USE_ROOM:
        break;
    }
    return go_type(w->e, part->type);
}

// The results have names so that a failure can leave them all at zero.
static void write_heading(const Wrapper *w)
{
    Emitter *e = w->e;
    const Idiom *idiom = w->idiom;
    Strings given = {0}, results = {0};
    FOR_EACH_PART (part, idiom)
        if (use_is_given(part->use))
            LIST_PUSH(e->arena, &given, TEXT(w, name_of_part(w, part), " ", own_type(w, part)));
    FOR_EACH (part, idiom->results) {
        bool has_name = part->position != NO_PARAM && part->use != USE_INOUT;
        LIST_PUSH(e->arena, &results,
                  TEXT(w, has_name ? name_of_part(w, part) : "_", " ", own_type(w, part)));
    }
    if (idiom_can_fail(idiom))
        LIST_PUSH(e->arena, &results, "cError error");
    go_start(e, idiom_documented(e->plan, idiom));
    BUF_CAT(e->out, "func ", name_of(e->plan, idiom->function), "(",
            strings_join(e->arena, given, ", "), results.count ? ") (" : "",
            strings_join(e->arena, results, ", "), ") {\n");
}

// Before the call

static void write_failure(const Wrapper *w, const char *condition, const char *error, bool has_lent)
{
    LINE(w, "if ", condition, " {");
    FOR_EACH_PART (part, w->idiom)
        if (has_lent && part->takes_closure && part->lifetime == LIFETIME_ONCE)
            LINE(w, "\t", local_of(w, part), ".end()");
    LINE(w, "\tcError = ", error);
    LINE(w, "\treturn");
    LINE(w, "}");
}

static void write_mistake(const Wrapper *w, const char *condition, const IdiomParam *part,
                          const char *what)
{
    Buf text = buf_new(w->e->arena);
    go_quote(&text, TEXT(w, w->idiom->function->name, ": ", name_of_part(w, part), what));
    write_failure(w, condition, TEXT(w, "callMistake(", buf_text(&text), ")"), false);
}

static const char *count_of(const Wrapper *w, const IdiomParam *part)
{
    switch (part->length) {
    case LENGTH_NONE:
    case LENGTH_FIXED:
        break;
    case LENGTH_ROOM:
        return "cRoom";
    case LENGTH_COUNTED:
        return local_of(w, part->counter);
    case LENGTH_GIVEN:
        return TEXT(w, "uint64(", name_of_part(w, part->counter), ")");
    }
    return NUMBER(w, part->fixed);
}

static void write_count(const Wrapper *w, const IdiomParam *count)
{
    Strings lengths = {0};
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_ARRAY && part->counter == count)
            LIST_PUSH(
                w->e->arena, &lengths,
                TEXT(w, "countFor(", name_of_part(w, part), ", ", NUMBER(w, part->fewer), ")"));
    const char *local = local_of(w, count);
    LINE(w, local, " := longest(", strings_join(w->e->arena, lengths, ", "), ")");
    write_mistake(w, TEXT(w, "uint64(", own_type(w, count), "(", local, ")) != ", local), count,
                  " cannot hold the length");
}

static void write_length_checks(const Wrapper *w)
{
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_COUNT)
            write_count(w, part);
    FOR_EACH_PART (part, w->idiom) {
        const char *name = name_of_part(w, part);
        if (idiom_checks_count(part))
            write_mistake(w, TEXT(w, "int64(", count_of(w, part), ") < 0"), part,
                          " cannot have a negative count");
        if (use_is_slice(part->use))
            write_mistake(
                w,
                TEXT(w, part->is_optional ? TEXT(w, "startOf(", name, ") != nil && ") : "",
                     "isShort(", name, ", ", count_of(w, part), ", ", NUMBER(w, part->fewer), ")"),
                part,
                part->length == LENGTH_COUNTED ? " is shorter than another slice"
                                               : " is shorter than its count");
    }
}

static const char *is_status(const Wrapper *w, Integer value, const char *comparison)
{
    return TEXT(w, "cStatus ", comparison, " ",
                integer_text(w->e->arena, value, type_is_signed(w->idiom->status.type)));
}

static const char *has_failed(const Wrapper *w)
{
    Strings tests = {0};
    FOR_EACH (success, w->idiom->status.successes)
        LIST_PUSH(w->e->arena, &tests, is_status(w, success.value, "!="));
    return strings_join(w->e->arena, tests, " && ");
}

static void write_status_check(const Wrapper *w, const char *condition, bool has_lent)
{
    write_failure(w, condition,
                  TEXT(w, go_failure_function(w->e, &w->idiom->status), "(\"",
                       w->idiom->function->name, "\", cStatus)"),
                  has_lent);
}

static void write_size_call(const Wrapper *w)
{
    const Type *size = type_resolve(w->idiom->size_pointer)->inner;
    Buf call = buf_new(w->e->arena);
    BUF_CAT(&call, go_raw_name(w->e, name_of(w->e->plan, w->idiom->size_function)), "(");
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_VALUE)
            BUF_CAT(&call, name_of_part(w, part), ", ");
    buf_puts(&call, "cSize)");
    LINE(w, "cSize := new(", go_element_type(w->e, size), ")");
    if (w->idiom->status.type)
        write_status_check(w, TEXT(w, "cStatus := ", buf_text(&call), "; ", has_failed(w)), false);
    else
        LINE(w, buf_text(&call));
    LINE(w, "cRoom := lengthIn(cSize)", w->idiom->adds_terminator ? " + 1" : "");
}

static const char *first_value(const Wrapper *w, const IdiomParam *part, const char *type)
{
    const Decl *record = part->element ? type_record(part->element) : NULL;
    if (part->use == USE_INOUT)
        return name_of_part(w, part);
    if (part->use == USE_LENGTH)
        return TEXT(w, type, "(cRoom)");
    if (!record || !plan_default(w->e->plan, record) ||
        go_underlying(w->e, part->element)->resolved)
        return TEXT(w, "zeroOf[", type, "]()");
    return TEXT(w, "*", go_constructor(w->e, record), "()");
}

// A variable whose address goes to C would be allocated, so scalars borrow memory from a pool.
static bool borrows_cell(const IdiomParam *part)
{
    return use_has_cell(part->use) && !type_record(part->element) &&
           part->element->size <= sizeof(uint64_t);
}

// Go aligns a slice to a word at most, so C may have to be given a copy.
static bool is_over_aligned(const IdiomParam *part)
{
    return part->use == USE_ARRAY && part->element && part->element->align > sizeof(uint64_t);
}

static void write_places(const Wrapper *w)
{
    size_t cells = 0;
    FOR_EACH_PART (part, w->idiom) {
        const char *align = NUMBER(w, part->element ? part->element->align : 1);
        if (part->use == USE_OUT_ARRAY) {
            LINE(w, local_of(w, part), " := newResults(", count_of(w, part), ", ",
                 first_value(w, part, array_element(w, part)), ", ", align, ")");
        } else if (use_has_cell(part->use)) {
            const char *value = first_value(w, part, go_type(w->e, part->element));
            if (borrows_cell(part) && cells < SCRATCH_CELLS)
                LINE(w, local_of(w, part), " := startCell(&cScratch[", NUMBER(w, cells++), "], ",
                     value, ")");
            else
                LINE(w, local_of(w, part), " := alignedCopy(", value, ", ", align, ")");
        }
    }
}

// The call

static const char *as_pointer(const Wrapper *w, const IdiomParam *part, const char *place)
{
    return TEXT(w, "(", go_type(w->e, part->type), ")(", place, ")");
}

static const char *start_of(const Wrapper *w, const IdiomParam *part, const char *slice)
{
    return TEXT(w, idiom_is_null_if_empty(w->idiom, part) ? "startOf(" : "startOfAny(", slice, ")");
}

static const char *argument(const Wrapper *w, const IdiomParam *part)
{
    const char *name = name_of_part(w, part), *local = local_of(w, part);
    switch (part->use) {
    case USE_STRING:
        return as_pointer(w, part,
                          TEXT(w, "textFor(", name, part->is_optional ? ", true)" : ", false)"));
    case USE_ARRAY:
    case USE_BYTES:
        if (part->is_text)
            name = TEXT(w, "textsFor(", name, ")");
        return as_pointer(w, part, start_of(w, part, is_over_aligned(part) ? local : name));
    case USE_KERNEL_ARGUMENTS:
        return as_pointer(w, part, TEXT(w, "kernelArguments(", name, ")"));
    case USE_OUT_ARRAY:
        return as_pointer(w, part, start_of(w, part, local));
    case USE_INOUT:
    case USE_OUT:
    case USE_OUT_STRING:
    case USE_LENGTH:
    case USE_STATUS:
        return as_pointer(w, part, TEXT(w, "unsafe.Pointer(", local, ")"));
    case USE_NULL:
        return go_is_pointer(w->e, part->type) ? "nil" : "0";
    case USE_COUNT:
    case USE_ROOM:
        return TEXT(w, own_type(w, part), "(", part->use == USE_ROOM ? "cRoom" : local, ")");
    case USE_CALLBACK:
        return part->takes_closure ? TEXT(w, local, ".pointer") : name;
    case USE_VALUE:
    case USE_REFERENCE:
        break;
    }
    return name;
}

static void write_call(const Wrapper *w)
{
    static const char *const assignments[] = {[RETURN_NOTHING] = "",
                                              [RETURN_VALUE] = "cResult := ",
                                              [RETURN_STATUS] = "cStatus := ",
                                              [RETURN_STRING] = "cResult := "};
    Strings arguments = {0};
    FOR_EACH_PART (part, w->idiom)
        LIST_PUSH(w->e->arena, &arguments, argument(w, part));
    LINE(w, assignments[w->idiom->returns], "cRaw.", name_of(w->e->plan, w->idiom->function), "(",
         strings_join(w->e->arena, arguments, ", "), ")");
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_STATUS)
            LINE(w, "cStatus := *", local_of(w, part));
}

// Even turns ask for the size, and odd ones fetch that many.
static void write_next_turn(const Wrapper *w)
{
    const Idiom *idiom = w->idiom;
    const char *answered = idiom->status.type ? TEXT(w, "!(", has_failed(w), ")") : NULL;
    const char *is_short = idiom->too_short ? is_status(w, *idiom->too_short, "==") : NULL;
    if (is_short)
        answered = TEXT(w, "(", is_short, " || ", answered, ")");
    LINE(w, "if cTurn%2 == 0", answered ? " && " : "", answered ? answered : "", " {");
    LINE(w, "\tcRoom = lengthIn(", local_of(w, idiom->stored_length), ")");
    LINE(w, "\tcontinue");
    LINE(w, "}");
    if (!is_short)
        return;
    LINE(w, "if ", is_short, " && cTurn < ", NUMBER(w, MOST_TURNS - 1), " {");
    LINE(w, "\tcRoom = 0");
    LINE(w, "\tcontinue");
    LINE(w, "}");
}

// After the call

static const char *copied_text(const Wrapper *w, const char *pointer, const Decl *free_function)
{
    const char *place = TEXT(w, "unsafe.Pointer(", pointer, ")");
    if (free_function) {
        LINE(w, "if ", pointer, " != nil {");
        LINE(w, "\tdefer ", go_raw_name(w->e, name_of(w->e->plan, free_function)), "((",
             go_type(w->e, free_function->type->function->params.items[0].type), ")(", place, "))");
        LINE(w, "}");
    }
    return TEXT(w, "textAt(", place, ")");
}

static const char *result_of(const Wrapper *w, const IdiomParam *part)
{
    if (part->use == USE_STATUS)
        return "cStatus";
    if (part->use != USE_OUT_ARRAY) {
        const char *value =
            part->position == NO_PARAM ? "cResult" : TEXT(w, "*", local_of(w, part));
        return part->use == USE_OUT_STRING ? copied_text(w, value, part->free) : value;
    }
    const char *slice = local_of(w, part);
    if (part->is_cut)
        slice = TEXT(w, "cutTo(", slice, ", lengthIn(", local_of(w, w->idiom->stored_length), "))");
    return part->is_text ? TEXT(w, "textIn(", slice, ")") : slice;
}

static void write_return(const Wrapper *w)
{
    Arena *arena = w->e->arena;
    Strings results = {0};
    FOR_EACH (part, w->idiom->results)
        LIST_PUSH(arena, &results, result_of(w, part));
    if (idiom_can_fail(w->idiom))
        LIST_PUSH(arena, &results, "nil");
    if (results.count)
        LINE(w, "return ", strings_join(arena, results, ", "));
}

static void write_preparation(const Wrapper *w)
{
    const Idiom *idiom = w->idiom;
    bool has_scratch = false;
    FOR_EACH_PART (part, w->idiom)
        has_scratch |= borrows_cell(part);
    write_length_checks(w);
    if (idiom->sizing == SIZING_FUNCTION)
        write_size_call(w);
    else if (idiom_has_room(idiom))
        LINE(w, "cRoom := uint64(", NUMBER(w, idiom->room), ")");
    FOR_EACH_PART (part, w->idiom) {
        bool is_once = part->lifetime == LIFETIME_ONCE;
        if (part->takes_closure)
            LINE(w, local_of(w, part), " := lendCallback(", name_of_part(w, part),
                 is_once ? ", true)" : ", false)");
        if (part->takes_closure && !is_once)
            LINE(w, "defer ", local_of(w, part), ".end()");
        if (is_over_aligned(part))
            LINE(w, local_of(w, part), " := alignedSlice(", name_of_part(w, part), ", ",
                 NUMBER(w, part->element->align), ")");
        if (is_over_aligned(part) && part->is_written)
            LINE(w, "defer copyBack(", name_of_part(w, part), ", ", local_of(w, part), ")");
        // A handle is only a number, which keeps nothing alive.
        if (part->use == USE_BYTES && !go_is_pointer(w->e, part->type))
            LINE(w, "defer keep(", name_of_part(w, part), ")");
    }
    if (has_scratch) {
        LINE(w, "cScratch := borrowScratch()");
        LINE(w, "defer scratchPool.Put(cScratch)");
    }
}

static void write_wrapper(Emitter *e, const Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    Wrapper w = {e, idiom, go_param_names(e, signature),
                 ARENA_ARRAY(e->arena, const char *, signature->params.count), .indent = "\t"};
    Map scope = {0};
    FOR_EACH (param, signature->params)
        map_put(e->arena, &scope, w.names[param_index], param.type);
    FOR_EACH (param, signature->params)
        w.locals[param_index] = names_claim(
            e->plan, &scope, TEXT(&w, "cPart", number_text(e->arena, param_index)), param.type);
    write_heading(&w);
    write_preparation(&w);
    if (idiom->sizing == SIZING_ASKED) {
        LINE(&w, "for cTurn := 0; ; cTurn++ {");
        w.indent = "\t\t";
    }
    write_places(&w);
    write_call(&w);
    if (idiom->sizing == SIZING_ASKED)
        write_next_turn(&w);
    if (idiom->status.type)
        write_status_check(&w, has_failed(&w), true);
    write_return(&w);
    buf_puts(e->out, idiom->sizing == SIZING_ASKED ? "\t}\n}\n" : "}\n");
}

const char *go_raw_name(const Emitter *e, const char *name)
{
    if (e->classes)
        return CONCAT(e->arena, "cpp_", name);
    return e->plan->idioms ? CONCAT(e->arena, "cRaw.", name) : name;
}

void go_each_form(Emitter *e, const Callee *callee, GoFunctionWriter *write)
{
    const char *name = name_of(e->plan, callee->decl);
    if (!idiom_of(e->plan, callee->decl)) {
        go_start(e, callee->decl);
        BUF_CAT(e->out, "func ", e->classes ? go_raw_name(e, name) : name);
        write(e, callee);
    }
    if (e->plan->idioms) {
        BUF_CAT(e->out, "\nfunc (", go_helper(e, "RawFunctions"), ") ", name);
        write(e, callee);
    }
}

void go_idioms(Emitter *e)
{
    if (!e->plan->idioms)
        return;
    FOR_EACH (decl, e->plan->model->decls)
        if (idiom_of(e->plan, decl)) {
            pieces_start(e->cutter, e->out, decl);
            write_wrapper(e, idiom_of(e->plan, decl));
        }
    pieces_start(e->cutter, e->out, NULL);
    go_failure_functions(e);
}
