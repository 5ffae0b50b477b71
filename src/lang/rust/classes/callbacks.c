// What C++ calls in Rust: closures, and the traits of classes that can be implemented. Each is
// reached through a generic C function, whose parameters are named after their slots, such as __0.
#include "lang/rust/classes/classes.h"

typedef struct {
    Classes *c;
    Emitter *e;
    const ApiCallback *callback;
} Writer;

// NULL if the callback has no such slot.
static const char *slot_name(const Writer *w, ApiSlotKind kind, const ApiParam *param)
{
    FOR_EACH (slot, w->callback->slots)
        if (slot.kind == kind && slot.param == param)
            return arena_printf(w->c->arena, "__%zu", slot_index);
    return NULL;
}

// Returns an expression for the argument.
static const char *receive(const Writer *w, const ApiParam *param)
{
    Classes *c = w->c;
    const ApiType *type = param->type;
    const char *whole = slot_name(w, SLOT_OF_WHOLE, param);
    if (whole)
        return classes_take(c, type, AS_LENT,
                            type->kind == API_OBJECT ? CONCAT(c->arena, whole, " as _") : whole);
    const char *data = slot_name(w, SLOT_OF_DATA, param), *size = slot_name(w, SLOT_OF_SIZE, param);
    LINE(w->e, "let ", data, " = __cpp::Value::", size ? "new(" : "share(", data, " as _, ",
         size ? size : slot_name(w, SLOT_OF_SHARE, param), " as _);");
    if (type->kind != API_CELL)
        return classes_take(c, type, AS_LENT, data);
    LINE(w->e, "let mut ", data, " = (!", slot_name(w, SLOT_OF_SINK, param), ".is_null()).then(|| ",
         classes_take(c, type->item, AS_ANSWER, data), ");");
    return CONCAT(c->arena, data, ".as_mut()", type->is_nullable ? "" : ".unwrap()");
}

// Gives C++ the value that `__x` refers to: through the sink if there is one, or else by storing
// it.
static void answer(const Writer *w, const ApiType *type, const char *sink, const char *pointer)
{
    Classes *c = w->c;
    const char *wire = classes_give(c, type, "(*__x)");
    if (classes_needs_arrays(type))
        LINE(w->e, "let __arrays = __cpp::Arrays::default();");
    if (!sink)
        LINE(w->e, "*(", pointer, " as *mut ", classes_wire_type(c, type), ") = ", wire, ";");
    else if (api_type_is_value(type))
        LINE(w->e, wire, ".put(", sink, " as _);");
    else
        LINE(w->e, "__cpp::Value::new(", wire, " as _, 0).put(", sink, " as _);");
}

static void answer_cell(const Writer *w, const ApiParam *param)
{
    OPEN(w->e, "if let __cpp::Some(__x) = &", slot_name(w, SLOT_OF_DATA, param));
    answer(w, param->type->item, slot_name(w, SLOT_OF_SINK, param), NULL);
    rust_close(w->e);
}

static void answer_result(const Writer *w)
{
    const ApiType *type = w->callback->result;
    const char *sink = slot_name(w, SLOT_OF_SINK, NULL);
    if (type->kind == API_C_STRING) {
        LINE(w->e, "let __x = __result.as_ref().map(__cpp::Value::of_bytes);");
        LINE(w->e, "__x.unwrap_or(__cpp::Value::NONE).put(", sink, ");");
    } else if (type->kind != API_VOID) {
        LINE(w->e, "let __x = &__result;");
        answer(w, type, sink, slot_name(w, SLOT_OF_RESULT, NULL));
    }
}

// `method` is NULL for a closure. `offer` is the number of an optional method, and otherwise 0.
static void write_adapter(const Writer *w, const char *name, const char *bounds, const char *method,
                          size_t offer)
{
    Classes *c = w->c;
    const ApiCallback *callback = w->callback;
    Strings slots = {0}, arguments = {0};
    FOR_EACH (slot, callback->slots)
        LIST_PUSH(c->arena, &slots,
                  arena_printf(c->arena, "__%zu: %s", slot_index, classes_c_type(c, slot.c_type)));
    classes_heading(c, CONCAT(c->arena, "unsafe extern \"C\" fn ", name, "<__T: ", bounds, ">"),
                    slots, " {");
    OPEN(w->e, "__cpp::guard(||");
    LINE(w->e, "let __context = &*(__0 as *const __T);");
    if (method)
        LIST_PUSH(c->arena, &arguments, "__context");
    for (size_t i = 0; i < callback->params.count; i++)
        LIST_PUSH(c->arena, &arguments, receive(w, &callback->params.items[i]));
    const char *call = CONCAT(c->arena, method ? "__T::" : "__context", method ? method : "", "(",
                              strings_join(c->arena, arguments, ", "), ")");
    if (offer) {
        OPEN(w->e,
             arena_printf(c->arena, "let __result = match __cpp::offer(%zu, || %s)", offer, call));
        LINE(w->e, "__cpp::Some(__x) => __x,");
        LINE(w->e, "__cpp::None => return,");
        w->e->indent -= INDENT;
        LINE(w->e, "};");
    } else {
        LINE(w->e, "let __result = ", call, ";");
    }
    for (size_t i = 0; i < callback->params.count; i++)
        if (callback->params.items[i].type->kind == API_CELL)
            answer_cell(w, &callback->params.items[i]);
    answer_result(w);
    w->e->indent -= INDENT;
    LINE(w->e, "})");
    rust_close(w->e);
}

void classes_closure_adapter(Classes *c, const ApiCallback *callback)
{
    const char *bounds = classes_closure_bounds(c, callback);
    rust_separate(c->e);
    OPEN(c->e, "fn __closure_", callback->flat_name, "<__T: ", bounds,
         ">(__x: __cpp::Option<__T>) -> __cpp::Closure");
    write_adapter(&(Writer){c, c->e, callback}, "__call", bounds, NULL, 0);
    LINE(c->e, "__cpp::Closure::new(__x, __call::<__T> as _)");
    rust_close(c->e);
}

// Traits

// A name for each override, and last one for the hook.
static const char **method_names(const Classes *c, const ApiClass *class)
{
    Strings wanted = {0};
    FOR_EACH (override, class->implementation->overrides)
        LIST_PUSH(c->arena, &wanted, override->unique_name);
    LIST_PUSH(c->arena, &wanted, "constructed");
    return classes_distinct_names(c, wanted);
}

const char *classes_hook_name(const Classes *c, const ApiClass *class)
{
    return method_names(c, class)[class->implementation->overrides.count];
}

// C++ takes back the objects that it gave, to pass them to its own method.
static void give_back(Classes *c, const ApiType *type, const char *name)
{
    bool is_cell = type->kind == API_CELL;
    LINE(c->e, "let __arrays = __cpp::Arrays::default();");
    if (is_cell)
        LINE(c->e, type->is_nullable ? "" : "__cpp::Some", "(", name, ").map(|__x| unsafe { ",
             classes_give(c, type->item, "(*__x)"), " });");
    else
        LINE(c->e, "unsafe { ", classes_give(c, type, name), " };");
}

static void write_default(Classes *c, const ApiCallback *callback, const char **names, size_t offer)
{
    LINE(c->e, arena_printf(c->arena, "__cpp::decline(%zu);", offer));
    FOR_EACH (param, callback->params)
        if (classes_gives_away(param.type))
            give_back(c, param.type, names[param_index]);
    if (callback->result->kind == API_C_STRING)
        LINE(c->e, "__cpp::None");
    else if (callback->result->kind != API_VOID)
        LINE(c->e, classes_placeholder(c, callback->result));
    rust_close(c->e);
}

static void write_method(Classes *c, const ApiOverride *override, const char *name, size_t offer)
{
    const ApiCallback *callback = &override->callback;
    const char **names = classes_param_names(c, callback->params);
    Strings params = {0};
    LIST_PUSH(c->arena, &params, "&self");
    FOR_EACH (param, callback->params)
        LIST_PUSH(
            c->arena, &params,
            CONCAT(c->arena, names[param_index], ": ", classes_type(c, param.type, AS_LENT, "'_")));
    rust_separate(c->e);
    rust_notes(c->e, override->comment, NULL);
    classes_heading(c, CONCAT(c->arena, "fn ", name), params,
                    CONCAT(c->arena, classes_answer(c, callback), offer ? " {" : ";"));
    if (offer)
        write_default(c, callback, names, offer);
}

static void write_method_table(Classes *c, const ApiClass *class, const char **names)
{
    Emitter *e = c->e;
    const ApiImplementation *implementation = class->implementation;
    const char *trait = classes_trait_name(c, class);
    rust_separate(e);
    OPEN(e, "fn __methods_", class->scope->flat_name, "<__T: ", trait,
         arena_printf(c->arena, ">() -> [__cpp::Address; %zu]",
                      implementation->overrides.count + 1));
    FOR_EACH (override, implementation->overrides)
        write_adapter(&(Writer){c, e, &override->callback},
                      CONCAT(c->arena, "__call_", names[override_index]), trait,
                      names[override_index], override->base ? c->offers + override_index + 1 : 0);
    LINE(e, "[");
    LINE(e, "    __cpp::drop_context::<__T> as _,");
    for (size_t i = 0; i < implementation->overrides.count; i++)
        LINE(e, "    __call_", names[i], "::<__T> as _,");
    LINE(e, "]");
    rust_close(e);
}

void classes_trait(Classes *c, const ApiClass *class)
{
    Emitter *e = c->e;
    const ApiImplementation *implementation = class->implementation;
    const char *name = classes_name(c, class->scope), **names = method_names(c, class);
    rust_separate(e);
    rust_comment(e, CONCAT(c->arena, "/// The virtual methods of [`", name,
                           "`], for its `implement`. C++ may call them on any thread."));
    rust_comment(e, "/// One that is left to its default stays as C++ has it.");
    OPEN(e, "pub trait ", classes_trait_name(c, class), ": ", classes_known(c, "Send"), " + ",
         classes_known(c, "Sync"), " + 'static");
    FOR_EACH (override, implementation->overrides)
        write_method(c, override, names[override_index],
                     override->base ? c->offers + override_index + 1 : 0);
    rust_separate(e);
    rust_comment(e, "/// Receives the address of the C++ object, once that has been made.");
    LINE(e, "fn ", classes_hook_name(c, class), "(&self, __object: *mut ", name, ") {}");
    rust_close(e);
    write_method_table(c, class, names);
    c->offers += implementation->overrides.count;
}
