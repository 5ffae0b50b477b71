// Describes the interface to the module's support code, in three tables of functions that make
// their entries on first use. For `int Cell::add(int by)` the entry of the call is
//
//     "db_Cell_add": lambda: _Call("int add(int by)", "self whole:0 error",
//         _CppNumber(_c.c_int), ("by", _CppNumber(_c.c_int)), receiver="Cell"),
#include "lang/python/classes/classes.h"

#include "pass/names.h"

static void write_flag(Emitter *e, const char *name, bool is_set)
{
    if (is_set)
        BUF_CAT(e->out, ", ", name, "=True");
}

static void write_text(Emitter *e, const char *name, const char *text)
{
    if (!text)
        return;
    BUF_CAT(e->out, ", ", name, *name ? "=" : "");
    python_string(e->out, text);
}

static const char *symbol_of(const ApiCall *call)
{
    return call ? call->symbol : NULL;
}

static void write_doc(Emitter *e, const char *comment, const char *deprecated)
{
    const char *docstring = python_docstring(e, comment, deprecated);
    if (docstring)
        BUF_CAT(e->out, ", doc=", docstring);
}

// Types

typedef enum { IN_CALL, IN_FIELD, IN_CALLBACK } Place;

static const char *hold_of(const ApiType *type, Place place)
{
    static const char *const names[] = {[HOLD_COPY] = "copy",
                                        [HOLD_MOVED] = "moved",
                                        [HOLD_OWNED] = "owned",
                                        [HOLD_SHARED] = "shared"};
    if (type->hold != HOLD_BORROWED)
        return names[type->hold];
    if (type->is_nullable)
        return "pointer";
    if (type->reference || place == IN_CALL)
        return "reference";
    return place == IN_FIELD ? "member" : "copy";
}

static void write_type(Emitter *e, const ApiType *type, Place place)
{
    static const char *const classes[] = {
        [API_VOID] = "_CppType",         [API_NUMBER] = "_CppNumber",
        [API_ENUM] = "_CppEnum",         [API_POINTER] = "_CppPointer",
        [API_C_STRING] = "_CppText",     [API_OBJECT] = "_CppObject",
        [API_STRING] = "_CppString",     [API_SEQUENCE] = "_CppSequence",
        [API_OPTIONAL] = "_CppOptional", [API_PAIR] = "_CppPair",
        [API_FUNCTION] = "_CppFunction", [API_CELL] = "_CppCell"};
    if (type->is_always_null) {
        buf_puts(e->out, "_CppNull()");
        return;
    }
    BUF_CAT(e->out, classes[type->kind], "(");
    switch (type->kind) {
    case API_VOID:
    case API_C_STRING:
    case API_STRING:
        break;
    case API_NUMBER:
        buf_puts(e->out, python_scalar_name(type->c_type));
        write_flag(e, "is_character",
                   type->c_type->kind == TYPE_INT && type->c_type->integer.rank == INT_PLAIN_CHAR);
        break;
    case API_ENUM:
        buf_puts(e->out, python_scalar_name(type->c_type));
        write_text(e, "", type->enumeration->flat_name);
        break;
    case API_POINTER:
        // Text that is not a C string has no terminator to read up to.
        if (python_text_kind(e, type->c_type) == TEXT_STRING)
            buf_puts(e->out, "(_c.POINTER(_c.c_char), \"const\")");
        else
            python_marked_type(e, type->c_type);
        write_flag(e, "is_nullable", type->is_nullable);
        break;
    case API_OBJECT:
        python_string(e->out, type->class->scope->flat_name);
        write_text(e, "", hold_of(type, place));
        write_flag(e, "is_const", type->is_const);
        write_flag(e, "is_nullable", type->is_nullable);
        break;
    case API_SEQUENCE:
    case API_OPTIONAL:
    case API_CELL:
        write_type(e, type->item, place);
        write_flag(e, "is_writable", type->is_writable);
        write_flag(e, "is_map", type->is_map);
        write_flag(e, "is_nullable", type->kind == API_CELL && type->is_nullable);
        break;
    case API_PAIR:
        write_type(e, type->item, place);
        buf_puts(e->out, ", ");
        write_type(e, type->second, place);
        break;
    case API_FUNCTION:
        python_string(e->out, type->callback->flat_name);
        break;
    }
    buf_putc(e->out, ')');
}

// Calls and callbacks

static void write_slots(Emitter *e, ApiSlots slots, ApiParams params)
{
    static const char *const words[] = {
        [SLOT_OF_SELF] = "self",     [SLOT_OF_METHODS] = "methods",   [SLOT_OF_CONTEXT] = "context",
        [SLOT_OF_WHOLE] = "whole",   [SLOT_OF_DATA] = "data",         [SLOT_OF_SIZE] = "size",
        [SLOT_OF_SHARE] = "kept",    [SLOT_OF_FUNCTION] = "function", [SLOT_OF_RELEASE] = "release",
        [SLOT_OF_SINK] = "sink",     [SLOT_OF_PLACE] = "place",       [SLOT_OF_KEPT] = "copies",
        [SLOT_OF_RESULT] = "result", [SLOT_OF_ERROR] = "error"};
    buf_putc(e->out, '"');
    FOR_EACH (slot, slots) {
        BUF_CAT(e->out, slot_index ? " " : "", words[slot.kind], slot.param ? ":" : "");
        if (slot.param)
            buf_number(e->out, (uint64_t)(slot.param - params.items));
    }
    buf_puts(e->out, "\", ");
}

// The module calls the others by their symbols alone.
static bool has_entry(const ApiCall *call)
{
    switch (call->kind) {
    case CALL_FUNCTION:
    case CALL_METHOD:
    case CALL_CONSTRUCTOR:
    case CALL_GET:
    case CALL_SET:
    case CALL_IMPLEMENT:
    case CALL_BASE_METHOD:
        return true;
    case CALL_DESTROY:
    case CALL_UPCAST:
    case CALL_DOWNCAST:
    case CALL_SHARE:
    case CALL_DESTROY_IMPLEMENTED:
        break;
    }
    return false;
}

static void write_call(Emitter *e, const ApiCall *call, bool is_documented)
{
    const char **names = pyclass_param_names(e->plan, call->params);
    python_start_entry(e, call->symbol);
    buf_puts(e->out, "lambda: _Call(");
    python_string(e->out, call->declaration ? call->declaration : call->name);
    buf_puts(e->out, ", ");
    write_slots(e, call->slots, call->params);
    write_type(e, call->result, call->kind == CALL_GET ? IN_FIELD : IN_CALL);
    FOR_EACH (param, call->params) {
        BUF_CAT(e->out, ", (\"", names[param_index], "\", ");
        write_type(e, param.type, IN_CALL);
        if (param.is_retained)
            buf_printf(e->out, ", %u", (unsigned)param.retained_bytes);
        buf_putc(e->out, ')');
    }
    bool constructs = api_call_constructs(call);
    if (call->has_self || constructs)
        write_text(e, constructs ? "constructs" : "receiver", call->scope->flat_name);
    write_flag(e, "is_const", call->is_const);
    write_text(e, "const_twin", symbol_of(call->const_twin));
    write_flag(e, "lends", call->lends);
    write_flag(e, "replaces", call->kind == CALL_SET);
    write_flag(e, "has_index", call->field && call->field->count);
    if (call->items_place.size)
        buf_printf(e->out, ", %s_items=(%llu, %llu)", call->lends_items ? "lends" : "ends",
                   (unsigned long long)call->items_place.offset,
                   (unsigned long long)call->items_place.size);
    if (e->native)
        pyclass_use_shape(e, call);
    if (is_documented)
        write_doc(e, call->comment, call->deprecated);
    buf_puts(e->out, "),\n");
}

static void write_calls(Emitter *e, const Api *api)
{
    const char *previous = NULL;
    buf_puts(e->out, "\n_CALLS = {\n");
    FOR_EACH (call, api->calls) {
        // The calls that leave out default arguments follow the whole one, and share its comment.
        if (has_entry(call))
            write_call(e, call, !call->comment || call->comment != previous);
        previous = call->comment;
    }
    buf_puts(e->out, "}\n");
}

static void write_callback(Emitter *e, const ApiCallback *callback)
{
    python_start_entry(e, callback->flat_name);
    buf_puts(e->out, "lambda: _CppCallback(");
    write_slots(e, callback->slots, callback->params);
    write_type(e, callback->result, IN_CALL);
    FOR_EACH (param, callback->params) {
        buf_puts(e->out, ", ");
        write_type(e, param.type, IN_CALLBACK);
    }
    buf_puts(e->out, "),\n");
}

static void write_callbacks(Emitter *e, const Api *api)
{
    buf_puts(e->out, "\n_CALLBACKS = {\n");
    FOR_EACH (callback, api->closures)
        write_callback(e, callback);
    FOR_EACH (class, api->classes)
        if (class->implementation)
            FOR_EACH (override, class->implementation->overrides)
                write_callback(e, &override->callback);
    buf_puts(e->out, "}\n");
}

// Members

static void write_constant(Emitter *e, const ApiConstant *constant)
{
    const ApiType *type = constant->type;
    if (type->kind == API_ENUM)
        BUF_CAT(e->out, "_enumerator(_scope(\"", type->enumeration->flat_name, "\"), ");
    else if (type->kind == API_C_STRING)
        buf_puts(e->out, "_decoded_text(");
    python_literal(e, &constant->value, type->c_type);
    buf_puts(e->out, type->kind == API_NUMBER ? "" : ")");
}

static void write_overloads(Emitter *e, const char *path, const ScopeMember *member, bool is_root)
{
    buf_puts(e->out, member->kind == MEMBER_IN_PLACE ? "_in_place(" : "");
    BUF_CAT(e->out, is_root ? "_functions(\"" : "_methods(cls, \"", path, "\"");
    FOR_EACH (call, member->calls)
        write_text(e, "", call->symbol);
    write_flag(e, "is_operator", member->kind != MEMBER_CALLS);
    buf_puts(e->out, member->kind == MEMBER_IN_PLACE ? "))" : ")");
}

static void write_field(Emitter *e, const char *path, const ApiField *field, bool is_root)
{
    BUF_CAT(e->out, "_cpp_field(", is_root ? "None" : "cls", ", \"", path, "\"");
    write_text(e, "", field->get->symbol);
    write_text(e, "", symbol_of(field->set));
    if (field->count)
        buf_printf(e->out, ", count=%llu", (unsigned long long)field->count);
    write_doc(e, field->comment, NULL);
    buf_putc(e->out, ')');
}

static void write_member(Emitter *e, const ApiScope *scope, const ScopeMember *member)
{
    const char *path =
        scope->parent ? CONCAT(e->arena, pyclass_path(e, scope), ".", member->name) : member->name;
    buf_puts(e->out, scope->parent ? "    " : "");
    python_start_entry(e, member->name);
    buf_puts(e->out, scope->parent ? "lambda cls: " : "lambda: ");
    switch (member->kind) {
    case MEMBER_CALLS:
    case MEMBER_OPERATOR:
    case MEMBER_IN_PLACE:
        write_overloads(e, path, member, !scope->parent);
        break;
    case MEMBER_ORDERING:
        BUF_CAT(e->out, "_ordering(\"", member->name, "\", ");
        write_overloads(e, path, member, false);
        write_flag(e, "may_be_unordered", member->calls.items[0]->result->is_ordering);
        buf_putc(e->out, ')');
        break;
    case MEMBER_INIT:
        buf_puts(e->out, "_constructors(cls)");
        break;
    case MEMBER_CLOSE:
        buf_puts(e->out, "_close_object");
        break;
    case MEMBER_FIELD:
        write_field(e, path, member->field, !scope->parent);
        break;
    case MEMBER_CONSTANT:
        write_constant(e, member->constant);
        break;
    case MEMBER_ENUMERATOR:
        BUF_CAT(e->out, "_enumerator(_scope(\"", member->enumeration->flat_name, "\"), ");
        integer_write(e->out, member->enumeration->enumerators.items[member->enumerator].value,
                      type_is_signed(member->enumeration->integer));
        buf_putc(e->out, ')');
        break;
    case MEMBER_SCOPE:
        BUF_CAT(e->out, "_scope(\"", member->scope->flat_name, "\")");
        break;
    case MEMBER_ENUM:
        BUF_CAT(e->out, "_scope(\"", member->enumeration->flat_name, "\")");
        break;
    }
    buf_puts(e->out, ",\n");
}

void pyclass_write_entries(Emitter *e)
{
    static const char *const helpers[] = {"CppError", "Ref",          "adopt",  "disown",
                                          "cast",     "from_address", "size_of"};
    const PythonScope *root = python_classes(e->plan)->scopes.items[0];
    for (size_t i = 0; i < COUNT(helpers); i++) {
        const char *name = names_global(e->plan, helpers[i]);
        python_start_entry(e, name);
        BUF_CAT(e->out, "lambda: _", helpers[i], ",\n");
        BUF_CAT(e->stub, name, " = _", helpers[i], "\n");
    }
    FOR_EACH (member, root->members) {
        write_member(e, root->scope, member);
        if (member->kind == MEMBER_FIELD)
            LIST_PUSH(e->arena, &e->unlisted, member->name);
    }
    // The shim's own functions stay within reach, but out of sight.
    FOR_EACH (callee, e->plan->callees)
        LIST_PUSH(e->arena, &e->unlisted, name_of(e->plan, callee->decl));
}

// Scopes

static void write_symbols(Emitter *e, const char *name, ApiCalls calls, bool only_converting)
{
    Strings symbols = {0};
    FOR_EACH (call, calls)
        if (call->is_converting || !only_converting)
            LIST_PUSH(e->arena, &symbols, call->symbol);
    if (!symbols.count)
        return;
    buf_puts(e->out, name);
    python_strings(e->out, symbols);
}

// A subclass may override it under any of these, and the first that it has counts.
static const char *override_names(const Emitter *e, const ApiOverride *override)
{
    Strings names = {0};
    const char *special =
        pyclass_special_name(override->operator_token, override->callback.params.count, false);
    strings_add_once(e->arena, &names, pyclass_escape(e->plan, override->unique_name));
    strings_add_once(e->arena, &names, pyclass_escape(e->plan, override->name));
    if (special)
        strings_add_once(e->arena, &names, special);
    return strings_join(e->arena, names, " ");
}

static void write_implementation(Emitter *e, const ApiClass *class)
{
    const ApiImplementation *implementation = class->implementation;
    write_symbols(e, ", implementation=_Implementation(", implementation->constructors, false);
    write_text(e, "", implementation->destroy->symbol);
    FOR_EACH (override, implementation->overrides) {
        const ApiCall *dispatcher = pyclass_dispatcher(class, override);
        BUF_CAT(e->out, ",\n        (\"", override_names(e, override), "\"");
        write_text(e, "", override->callback.flat_name);
        write_text(e, "", dispatcher ? dispatcher->symbol : "");
        write_text(e, "", override->base ? override->base->symbol : "");
        buf_putc(e->out, ')');
    }
    buf_putc(e->out, ')');
}

static void write_class_facts(Emitter *e, const PythonScope *scope)
{
    const ApiClass *class = scope->scope->class;
    const ScopeMember *init = map_get(&scope->by_name, "__init__");
    buf_printf(e->out, ", %llu, %llu, [", (unsigned long long)class->size,
               (unsigned long long)class->align);
    FOR_EACH (ancestor, class->ancestors) {
        BUF_CAT(e->out, ancestor_index ? ", (\"" : "(\"", ancestor->class->scope->flat_name, "\"");
        write_text(e, "", ancestor->upcast->symbol);
        write_text(e, "", ancestor->downcast ? ancestor->downcast->symbol : "");
        buf_putc(e->out, ')');
    }
    buf_putc(e->out, ']');
    write_text(e, "destroy", symbol_of(class->destroy));
    write_text(e, "share", symbol_of(class->share));
    const ApiCall *copier = NULL;
    FOR_EACH (call, init->calls)
        copier = call->is_copy && call->params.count == 1 ? call : copier;
    write_text(e, "copier", symbol_of(copier));
    write_symbols(e, ", constructors=", init->calls, false);
    write_symbols(e, ", conversions=", init->calls, true);
    write_flag(e, "is_plain", class->is_plain);
    write_flag(e, "is_view", class->is_view);
    if (class->implementation)
        write_implementation(e, class);
}

static void write_scope(Emitter *e, const PythonScope *scope)
{
    const ApiScope *own = scope->scope;
    python_start_entry(e, own->flat_name);
    BUF_CAT(e->out, own->class ? "lambda key: _cpp_class(key, \"" : "lambda key: _namespace(\"",
            pyclass_path(e, own), "\", {\n");
    FOR_EACH (member, scope->members)
        write_member(e, own, member);
    buf_puts(e->out, "    }");
    if (own->class)
        write_class_facts(e, scope);
    write_doc(e, own->comment, NULL);
    buf_puts(e->out, "),\n");
}

static void write_enum(Emitter *e, const ApiEnum *enumeration)
{
    const char **names = pyclass_enumerator_names(e->plan, enumeration);
    python_start_entry(e, enumeration->flat_name);
    BUF_CAT(e->out, "lambda key: _cpp_enum(\"", pyclass_path(e, enumeration), "\", {\n");
    FOR_EACH (each, enumeration->enumerators) {
        BUF_CAT(e->out, "        \"", names[each_index], "\": ");
        integer_write(e->out, each.value, type_is_signed(enumeration->integer));
        buf_puts(e->out, ",\n");
    }
    buf_puts(e->out, "    }");
    write_flag(e, "is_scoped", enumeration->is_scoped);
    write_doc(e, enumeration->comment, NULL);
    buf_puts(e->out, "),\n");
}

void pyclass_write_tables(Emitter *e)
{
    const ClassLayer *layer = python_classes(e->plan);
    const Api *api = layer->api;
    write_calls(e, api);
    write_callbacks(e, api);
    buf_puts(e->out, "\n_SCOPES = {\n");
    FOR_EACH (scope, layer->scopes)
        if (scope_index)
            write_scope(e, scope);
    FOR_EACH (enumeration, layer->enums)
        write_enum(e, enumeration);
    buf_puts(e->out, "}\n\n_SHIM = _Shim(");
    python_string(e->out,
                  e->plan->loading.libraries.items[callee_of(e->plan, api->put)->library].name);
    write_text(e, "release", api->release->name);
    write_text(e, "put", api->put->name);
    write_text(e, "detach", api->detach->name);
    buf_puts(e->out, ")\n_watch_exit()\n");
}
