// One Rust function for one call of the shim. It puts each argument's wire form in a local that is
// named after its position, such as __0, fills the call's slots, and converts what comes back.
#include "lang/rust/classes/classes.h"

typedef struct {
    Classes *c;
    Emitter *e;
    const RustFunction *function;
    const ApiCall *call;
    const char **names; // of the parameters
} Writer;

static const char *local(const Writer *w, size_t position)
{
    return arena_printf(w->c->arena, "__%zu", position);
}

// Ends a line that has been started with a list in parentheses, on several lines if it must.
static void finish_with_list(Emitter *e, Strings items, const char *end)
{
    const char *line = strings_join(e->arena, items, ", ");
    if (!items.count || rust_fits(e, strlen(line) + strlen(end) + strlen("() {"))) {
        BUF_CAT(e->out, "(", line, ")", end, "\n");
        return;
    }
    buf_puts(e->out, "(\n");
    FOR_EACH (item, items)
        LINE(e, "    ", item, ",");
    LINE(e, ")", end);
}

void classes_heading(Classes *c, const char *start, Strings params, const char *end)
{
    START(c->e, start);
    finish_with_list(c->e, params, end);
    c->e->indent += text_ends_with(end, "{") ? INDENT : 0;
}

// The signature

// The type of a result that borrows from the object, or NULL if it is not one. An object that a
// pointer leads to is not tied to this one, or no program could hold two nodes of one document.
static const char *member_type(const Writer *w)
{
    ApiType type = *w->call->result;
    bool is_reference = type.kind == API_OBJECT && !type.is_nullable && !classes_is_owned(&type);
    if (!w->call->has_self || !(is_reference || type.kind == API_C_STRING))
        return NULL;
    type.is_const |= w->call->kind == CALL_GET && !w->function->borrows_mutably;
    return classes_type(w->c, &type, AS_RESULT, "'_");
}

static const char *result_type(const Writer *w)
{
    Classes *c = w->c;
    const ApiClass *implemented = w->function->implemented;
    const char *type = member_type(w);
    if (implemented)
        type = CONCAT(c->arena, classes_known(c, "Owned"), "<Self>");
    else if (!type)
        type = classes_type(c, w->call->result, AS_RESULT, "'a");
    if (w->call->may_throw)
        return CONCAT(c->arena, " -> ", classes_known(c, "Result"), "<", type, ", ",
                      classes_known(c, "CppError"), ">");
    return w->call->result->kind == API_VOID ? "" : CONCAT(c->arena, " -> ", type);
}

// Whether the result, or what a cell receives, can borrow from C++ for a time that nothing bounds.
static bool can_borrow(const ApiType *type)
{
    return type &&
           (type->kind == API_C_STRING || can_borrow(type->item) || can_borrow(type->second) ||
            (type->kind == API_OBJECT &&
             (type->hold == HOLD_BORROWED || type->hold == HOLD_MOVED)));
}

static void write_notes(const Writer *w)
{
    const ApiCall *call = w->call;
    Emitter *e = w->e;
    size_t start = e->out->length;
    rust_notes(e, call->field && !call->comment ? call->field->comment : call->comment, NULL);
    if (call->declaration && !strchr(call->declaration, '`') &&
        !e->plan->settings->no_doc_comments) {
        if (e->out->length > start)
            rust_comment(e, "///");
        rust_comment(e,
                     CONCAT(e->arena, "/// `", text_printable(e->arena, call->declaration), "`"));
    }
    if (call->kind == CALL_BASE_METHOD)
        rust_comment(e, "/// as C++ has it. The object must be one that `implement` made.");
    rust_notes(e, NULL, call->deprecated);
}

static void open_function(const Writer *w)
{
    Classes *c = w->c;
    const ApiCall *call = w->call;
    const ApiClass *implemented = w->function->implemented;
    Strings params = {0}, generics = {0};
    bool has_lifetime = can_borrow(call->result) && !member_type(w);
    if (call->has_self)
        LIST_PUSH(c->arena, &params,
                  call->is_const && !w->function->borrows_mutably ? "&self" : "&mut self");
    if (implemented)
        LIST_PUSH(c->arena, &params, "__methods: __T");
    FOR_EACH (param, call->params) {
        has_lifetime |= param.type->kind == API_CELL && can_borrow(param.type);
        const char *type = classes_type(c, param.type, AS_ARGUMENT, "'_");
        LIST_PUSH(c->arena, &params, CONCAT(c->arena, w->names[param_index], ": ", type));
    }
    if (has_lifetime)
        LIST_PUSH(c->arena, &generics, "'a");
    if (implemented)
        LIST_PUSH(c->arena, &generics,
                  CONCAT(c->arena, "__T: ", classes_trait_name(c, implemented)));
    rust_separate(w->e);
    write_notes(w);
    LINE(w->e, "#[inline]");
    classes_heading(c,
                    CONCAT(c->arena, "pub unsafe fn ", w->function->name, generics.count ? "<" : "",
                           strings_join(c->arena, generics, ", "), generics.count ? ">" : ""),
                    params, CONCAT(c->arena, result_type(w), " {"));
}

// Before the call

static const char *as_option(const Writer *w, const ApiType *type, const char *name)
{
    return type->is_nullable ? name : CONCAT(w->c->arena, "__cpp::Some(", name, ")");
}

static void prepare_cell(const Writer *w, const ApiType *type, const char *name, const char *wire)
{
    const ApiType *item = type->item;
    bool goes_as_null = item->kind == API_OBJECT && item->hold == HOLD_OWNED;
    const char *source = CONCAT(w->c->arena, name, ".as_deref_mut()");
    LINE(w->e, "let mut ", name, " = ", as_option(w, type, name), ";");
    // What is given away must leave the cell, or it would dangle there if the call failed.
    if (classes_gives_away(item) && !goes_as_null) {
        LINE(w->e, "let ", wire, " = ", source, ".map(|__x| __cpp::replace(__x, ",
             classes_placeholder(w->c, item), "));");
        source = CONCAT(w->c->arena, wire, ".as_ref()");
    }
    LINE(w->e, "let mut ", wire, " = ", source, ".map(|__x| ",
         goes_as_null ? "__cpp::NULL" : classes_give(w->c, item, "(*__x)"), ");");
}

static void prepare_argument(const Writer *w, const ApiType *type, const char *name,
                             const char *wire)
{
    if (type->kind == API_CELL)
        prepare_cell(w, type, name, wire);
    else if (type->kind == API_FUNCTION)
        LINE(w->e, "let ", wire, " = __closure_", type->callback->flat_name, "(",
             as_option(w, type, name), ");");
    else if (type->is_writable)
        LINE(w->e, "let ", wire, " = __cpp::Value::of_mut(", name, ");");
    else if (api_type_is_value(type))
        LINE(w->e, "let ", wire, " = ", classes_give(w->c, type, name), ";");
}

static bool is_built_in_place(const ApiCall *call)
{
    return api_call_has_slot(call, SLOT_OF_PLACE) && classes_is_struct_value(call->result);
}

static void prepare(const Writer *w)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call;
    bool needs_arrays = false;
    FOR_EACH (param, call->params)
        needs_arrays |= classes_needs_arrays(param.type);
    if (needs_arrays)
        LINE(e, "let __arrays = __cpp::Arrays::default();");
    FOR_EACH (param, call->params)
        prepare_argument(w, param.type, w->names[param_index], local(w, param_index));
    if (w->function->implemented)
        LINE(e, "let __context = __cpp::context(__methods);");
    if (is_built_in_place(call))
        LINE(e, "let mut __place = __cpp::MaybeUninit::uninit();");
    if (api_call_has_slot(call, SLOT_OF_KEPT))
        LINE(e, "let mut __kept = __cpp::Kept(__cpp::NULL);");
    if (api_call_has_slot(call, SLOT_OF_RESULT))
        LINE(e, "let mut __result = __cpp::Value::NONE;");
    if (call->may_throw)
        LINE(e, "let mut __error = __cpp::Value::NONE;");
}

// The call

static const char *self_argument(const Writer *w)
{
    const ApiAncestor *ancestor = w->function->ancestor;
    if (!ancestor)
        return "__cpp::address(&self) as _";
    return CONCAT(w->c->arena, "<Self as __cpp::Inherits<",
                  classes_path(w->c, ancestor->class->scope),
                  ">>::to_base(__cpp::address(&self)) as _");
}

static const char *whole_argument(const Writer *w, const ApiType *type, size_t position)
{
    if (type->kind == API_CELL)
        return CONCAT(w->c->arena, "__cpp::at_any(&mut ", local(w, position), ") as _");
    bool is_address = type->kind == API_OBJECT || type->kind == API_C_STRING;
    return CONCAT(w->c->arena, classes_give(w->c, type, w->names[position]),
                  is_address ? " as _" : "");
}

static const char *slot_argument(const Writer *w, const ApiSlot *slot)
{
    Arena *arena = w->c->arena;
    const RustFunction *function = w->function;
    size_t position = slot->param ? (size_t)(slot->param - w->call->params.items) : 0;
    const char *wire = local(w, position);
    switch (slot->kind) {
    case SLOT_OF_SELF:
        return self_argument(w);
    case SLOT_OF_METHODS:
        return CONCAT(arena, "__methods_", function->implemented->scope->flat_name,
                      "::<__T>().as_ptr() as _");
    case SLOT_OF_CONTEXT:
        return slot->param ? CONCAT(arena, wire, ".context") : "__context";
    case SLOT_OF_WHOLE:
        return whole_argument(w, w->call->params.items[position].type, position);
    case SLOT_OF_DATA:
        return CONCAT(arena, wire, ".data as _");
    case SLOT_OF_SIZE:
        return CONCAT(arena, wire, ".size as _");
    case SLOT_OF_SHARE:
        return CONCAT(arena, wire, ".kept as _");
    case SLOT_OF_FUNCTION:
        return CONCAT(arena, "__cpp::object(", wire, ".function)");
    case SLOT_OF_RELEASE:
        return CONCAT(arena, "__cpp::object(", wire, ".release)");
    case SLOT_OF_PLACE:
        return is_built_in_place(w->call) ? "__cpp::at(&mut __place) as _" : "__cpp::NULL as _";
    case SLOT_OF_KEPT:
        return "__cpp::at(&mut __kept.0) as _";
    case SLOT_OF_RESULT:
        return "__cpp::at(&mut __result) as _";
    case SLOT_OF_ERROR:
        return "__cpp::at(&mut __error) as _";
    case SLOT_OF_SINK: // only a callback has one
        break;
    }
    return NULL;
}

static void write_call(const Writer *w)
{
    const ApiCall *call = w->call;
    Strings arguments = {0};
    for (size_t i = 0; i < call->slots.count; i++)
        LIST_PUSH(w->c->arena, &arguments, slot_argument(w, &call->slots.items[i]));
    bool is_returned = call->result->kind != API_VOID && !api_call_has_slot(call, SLOT_OF_RESULT) &&
                       !is_built_in_place(call);
    START(w->e, is_returned ? "let __result = " : "", classes_raw(w->c, call));
    finish_with_list(w->e, arguments,
                     is_returned && call->result->kind == API_OBJECT ? " as __cpp::Address;" : ";");
    if (call->may_throw)
        LINE(w->e, "__error.check()?;");
}

// After the call

static void release_later(const Writer *w, const ApiType *type, const char *wire)
{
    if (api_type_is_value(type) && type->kind != API_OBJECT)
        LINE(w->e, "let __memory = __cpp::Kept(", wire, ".kept);");
}

static void update_cell(const Writer *w, const ApiType *item, size_t position)
{
    OPEN(w->e, "if let __cpp::Some((__cell, __x)) = ", w->names[position], ".zip(",
         local(w, position), ")");
    release_later(w, item, "__x");
    LINE(w->e, "*__cell = ", classes_take(w->c, item, AS_RESULT, "__x"), ";");
    rust_close(w->e);
}

static const char *implementation_result(const Writer *w)
{
    Classes *c = w->c;
    const ApiClass *class = w->function->implemented;
    LINE(w->e, "let __object = __cpp::owned(__result, __cpp::Some(|__x| ",
         classes_raw(c, class->implementation->destroy), "(__x as _)));");
    LINE(w->e, "__T::", classes_hook_name(c, class), "(&*__context.cast(), __result.cast());");
    return "__object";
}

static const char *converted_result(const Writer *w)
{
    Arena *arena = w->c->arena;
    const ApiType *type = w->call->result;
    if (is_built_in_place(w->call))
        return "__place.assume_init()";
    release_later(w, type, "__result");
    const char *result = w->function->implemented ? implementation_result(w)
                                                  : classes_take(w->c, type, AS_RESULT, "__result");
    if (!api_call_has_slot(w->call, SLOT_OF_KEPT) || classes_is_struct_value(type))
        return result;
    if (!classes_is_owned(type)) {
        LINE(w->e, "__cpp::forget(__kept);");
        return result;
    }
    if (type->is_nullable && !w->function->implemented)
        return CONCAT(arena, result, ".map(|__x| __cpp::keeping(__x, __kept))");
    return CONCAT(arena, "__cpp::keeping(", result, ", __kept)");
}

void classes_function(Classes *c, const RustFunction *function)
{
    const ApiCall *call = function->call;
    Writer w = {c, c->e, function, call, classes_param_names(c, call->params)};
    open_function(&w);
    prepare(&w);
    write_call(&w);
    FOR_EACH (param, call->params)
        if (param.type->kind == API_CELL)
            update_cell(&w, param.type->item, param_index);
    const char *result = call->result->kind == API_VOID ? NULL : converted_result(&w);
    if (call->may_throw)
        LINE(c->e, "__cpp::Ok(", result ? result : "()", ")");
    else if (result)
        LINE(c->e, result);
    rust_close(c->e);
}
