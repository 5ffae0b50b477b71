// The engine that --compiled adds: a method for each shape, which calls through cgo. Its C
// functions take the address to call, so they need neither the SDK's headers nor its libraries.
#include "lang/go/shapes.h"

static bool is_windows(const Emitter *e)
{
    return e->plan->model->target.os == OS_WINDOWS;
}

// Returns the C type of the results, and declares it if it is a struct.
static const char *declare_results(Emitter *e, const CallShape *shape)
{
    Scalars results = shape->results;
    if (results.count < 2)
        return results.count ? results.items[0]->in_c : "void";
    buf_puts(e->out, "typedef struct {");
    if (scalars_are_array(results))
        buf_printf(e->out, " uintptr_t words[%zu];", results.count);
    else
        FOR_EACH (result, results)
            buf_printf(e->out, " %s w%zu;", result->in_c, result_index);
    BUF_CAT(e->out, " } ", shape->name, "_results;\n");
    return CONCAT(e->arena, shape->name, "_results");
}

static const char *call_in_c(Emitter *e, const CallShape *shape, const char *result)
{
    Strings types = {0}, values = {0};
    FOR_EACH (param, shape->params) {
        LIST_PUSH(e->arena, &types, param->in_c);
        LIST_PUSH(e->arena, &values, arena_printf(e->arena, "w%zu", param_index));
    }
    for (unsigned i = 0; i < shape->rest.floats; i++) {
        LIST_PUSH(e->arena, &types, "double");
        LIST_PUSH(e->arena, &values, arena_printf(e->arena, "floats[%u]", i));
    }
    for (unsigned i = 0; i < shape->rest.words; i++) {
        LIST_PUSH(e->arena, &types, "uintptr_t");
        LIST_PUSH(e->arena, &values, arena_printf(e->arena, "words[%u]", i));
    }
    if (shape->rest.needs_float_count)
        LIST_PUSH(e->arena, &types, "...");
    return CONCAT(e->arena, "((", result, shape->is_stdcall ? " (__stdcall *)(" : " (*)(",
                  types.count ? strings_join(e->arena, types, ", ") : "void", "))function)(",
                  strings_join(e->arena, values, ", "), ")");
}

// Go's runtime overwrites Windows' last error, so there the function returns it beside the result.
static void write_c_function(Emitter *e, const CallShape *shape)
{
    buf_putc(e->out, '\n');
    const char *result = declare_results(e, shape), *call = call_in_c(e, shape, result);
    const char *outcome = is_windows(e) ? CONCAT(e->arena, shape->name, "_outcome") : result;
    bool has_result = shape->results.count;
    if (is_windows(e))
        BUF_CAT(e->out, "typedef struct { ", has_result ? result : "",
                has_result ? " result; " : "", "uint32_t last_error; } ", outcome, ";\n");
    BUF_CAT(e->out, "static ", outcome, " ", shape->name, "(uintptr_t function");
    FOR_EACH (param, shape->params)
        buf_printf(e->out, ", %s w%zu", param->in_c, param_index);
    buf_puts(e->out, shape->is_variadic ? ", double *floats, uintptr_t *words) {\n" : ") {\n");
    if (is_windows(e))
        BUF_CAT(e->out, "\t", outcome, " outcome;\n\tSetLastError(0);\n\t",
                has_result ? "outcome.result = " : "", call,
                ";\n\toutcome.last_error = GetLastError();\n\treturn outcome;\n}\n");
    else
        BUF_CAT(e->out, has_result ? "\treturn " : "\t", call, ";\n}\n");
}

static const char *result_in_go(Emitter *e, Scalars results)
{
    const char *value = is_windows(e) ? "outcome.result" : "outcome";
    if (results.count > 1)
        return CONCAT(e->arena, "*(*", go_results_type(e, results), ")(unsafe.Pointer(&", value,
                      "))");
    if (results.items[0]->letter == 'p')
        return CONCAT(e->arena, "pointerAt(uintptr(", value, "))");
    return CONCAT(e->arena, results.items[0]->in_go, "(", value, ")");
}

// A pointer goes to C as a number that is kept alive and in place, just as purego passes it. cgo's
// own check would take time, and would stop programs that work on the other engine.
static void write_method(Emitter *e, const CallShape *shape)
{
    bool has_result = shape->results.count;
    go_start_method(e, "chosenEngine", shape);
    FOR_EACH (param, shape->params)
        if (param->letter == 'p')
            buf_printf(e->out, "\tkeep(w%zu)\n", param_index);
    BUF_CAT(e->out, has_result || is_windows(e) ? "\toutcome := C." : "\tC.", shape->name,
            "(C.uintptr_t(symbol.address())");
    FOR_EACH (param, shape->params)
        buf_printf(e->out, param->letter == 'p' ? ", C.%s(uintptr(w%zu))" : ", C.%s(w%zu)",
                   param->in_c, param_index);
    if (shape->is_variadic)
        buf_puts(e->out,
                 ", (*C.double)(&rest.floats[0]), (*C.uintptr_t)(unsafe.Pointer(&rest.words[0]))");
    buf_puts(e->out, ")\n");
    if (is_windows(e))
        buf_puts(e->out, "\trememberLastError(uintptr(outcome.last_error))\n");
    if (has_result)
        BUF_CAT(e->out, "\tresult := ", result_in_go(e, shape->results), "\n");
    FOR_EACH (param, shape->params)
        if (param->letter == 'p')
            buf_printf(e->out, "\truntime.KeepAlive(w%zu)\n", param_index);
    buf_puts(e->out, has_result ? "\treturn result\n}\n" : "}\n");
}

void go_cgo_engine(Emitter *e, const char *package, const char *constraint)
{
    // The file's name cannot choose its target, because that ends in _cgo.
    const Target *target = &e->plan->model->target;
    const char *system = constraint ? constraint : go_system_name(target),
               *processor = go_processor_name(target);
    BUF_CAT(e->out, GO_GENERATED_LINE "\n//go:build cgo", *system ? " && " : "", system);
    if (!constraint && text_is_identifier(processor))
        BUF_CAT(e->out, " && ", processor);
    BUF_CAT(e->out, "\n\npackage ", package, "\n\n/*\n#include <stdint.h>\n",
            is_windows(e) ? "#include <windows.h>\n" : "");
    FOR_EACH (shape, e->shapes)
        write_c_function(e, shape);
    buf_puts(e->out, "*/\nimport \"C\"\n\nimport (\n\t\"runtime\"\n\t\"unsafe\"\n)\n\n"
                     "// Functions that take no pointer need neither package.\n"
                     "var _, _ = runtime.KeepAlive, unsafe.Pointer(nil)\n\n"
                     "func (chosenEngine) isCompiled() bool {\n\treturn true\n}\n");
    FOR_EACH (shape, e->shapes)
        write_method(e, shape);
}
