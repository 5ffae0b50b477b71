// Writes each scope's types, constants and functions.
#include "lang/go/classes/classes.h"

// Enums and constants

static void write_enum(Emitter *e, const ApiEnum *enumeration)
{
    const char *name = go_api_name(e, enumeration);
    NamedIntegers named = {0};
    buf_putc(e->out, '\n');
    go_doc(e, enumeration->comment, NULL, "");
    BUF_CAT(e->out, "type ", name, " ", go_type(e, enumeration->integer), "\n");
    // Each has a blank line before it, or gofmt would align the names, the types and the values.
    FOR_EACH (each, enumeration->enumerators) {
        buf_puts(e->out, each_index ? "\n" : "\nconst (\n");
        go_doc(e, each.comment, NULL, "\t");
        BUF_CAT(e->out, "\t", go_api_name(e, &enumeration->enumerators.items[each_index]), " ",
                name, " = ");
        go_value(e, &(Value){VALUE_INTEGER, .integer = each.value}, enumeration->integer);
        buf_putc(e->out, '\n');
        LIST_PUSH(e->arena, &named, ((NamedInteger){each.name, each.value}));
    }
    buf_puts(e->out, named.count ? ")\n" : "");
    if (enumeration->integer->kind != TYPE_BOOL)
        go_string_method(e, name, enumeration->integer, named);
}

static void write_constant(Emitter *e, const ApiConstant *constant)
{
    buf_putc(e->out, '\n');
    go_doc(e, constant->comment, NULL, "");
    go_named_value(e, go_api_name(e, constant), &constant->value, constant->type->c_type,
                   go_api_type(e, constant->type, PLACE_OF_ITEM));
}

static void write_alias(Emitter *e, const ApiAlias *alias)
{
    if (alias->enumeration || alias->scope->class)
        BUF_CAT(e->out, "\ntype ", go_api_name(e, alias), " = ",
                alias->enumeration ? go_api_name(e, alias->enumeration)
                                   : go_class(e, alias->scope->class)->name,
                "\n");
}

// Classes

static const char *field_type(Emitter *e, const ApiField *field)
{
    const ApiType *type = field->get->result;
    if (!field->count)
        return go_api_type(e, type, PLACE_OF_ITEM);
    return arena_printf(e->arena, "[%llu]%s", (unsigned long long)field->count,
                        type->kind == API_NUMBER ? go_element_type(e, type->c_type)
                                                 : go_api_type(e, type, PLACE_OF_ITEM));
}

// Go aligns nothing to more than a word, so on a small processor it may need to be told.
static void write_padding(Emitter *e, const ApiClass *class, uint64_t end, uint64_t next)
{
    if (next > end && class->align > e->plan->model->target.pointer_size)
        buf_printf(e->out, "\n\t_ [%llu]byte\n", (unsigned long long)(next - end));
}

static void write_plain_struct(Emitter *e, const ApiClass *class)
{
    const char *name = go_class(e, class)->name;
    uint64_t end = 0;
    BUF_CAT(e->out, "type ", name, " struct {\n");
    FOR_EACH (field, class->scope->fields) {
        const ApiType *type = field->get->result;
        if (!field->get->has_self)
            continue;
        write_padding(e, class, end, field->offset);
        buf_puts(e->out, end ? "\n" : "");
        go_doc(e, field->comment, NULL, "\t");
        BUF_CAT(e->out, "\t", go_api_name(e, field), " ", field_type(e, field), "\n");
        end = field->offset + (type->class ? type->class->size : type->c_type->size) *
                                  (field->count ? field->count : 1);
    }
    write_padding(e, class, end, class->size);
    buf_printf(e->out, "}\n\nvar _ [%llu]byte = [unsafe.Sizeof(%s{})]byte{}\n",
               (unsigned long long)class->size, name);
    FOR_EACH (call, class->scope->calls)
        if (call->is_copy)
            BUF_CAT(e->out, "\nfunc (self *", name, ") cppCopy() unsafe.Pointer {\n\treturn ",
                    go_shim_function(e, call->decl), "(unsafe.Pointer(self), nil",
                    call->may_throw ? ", nil" : "", ")\n}\n");
}

// The field has a name of its own, so that Go cannot convert one class to another.
static void write_object_struct(Emitter *e, const ApiClass *class)
{
    const char *name = go_class(e, class)->name;
    BUF_CAT(e->out, "type ", name, " struct {\n\tcppIs_", name, " cppObject\n}\n\n",
            "// Close destroys the object if Go owns it. The error is always nil.\n",
            "func (self *", name, ") Close() error {\n\treturn self.cpp().close()\n}\n\n",
            "func (self *", name,
            ") cpp() *cppObject {\n\treturn (*cppObject)(unsafe.Pointer(self))\n}\n");
}

static void write_description(Emitter *e, const char *prefix, const ApiClass *class,
                              const ApiCall *destroy)
{
    Strings members = {0};
    if (destroy)
        LIST_PUSH(e->arena, &members,
                  CONCAT(e->arena, "destroy: ", go_shim_function(e, destroy->decl)));
    if (class->share)
        LIST_PUSH(e->arena, &members,
                  CONCAT(e->arena, "share: ", go_shim_function(e, class->share->decl)));
    if (class->is_view && destroy == class->destroy)
        LIST_PUSH(e->arena, &members, "isView: true");
    BUF_CAT(e->out, "\nvar ", prefix, go_class(e, class)->name, " = cppClass{",
            strings_join(e->arena, members, ", "), "}\n");
}

static void write_any_interface(Emitter *e, const GoClass *class)
{
    const char *name = class->name, *any = class->any_name;
    buf_printf(e->out,
               "\n// %s is a pointer to a %s, or to any class that derives from it.\n"
               "type %s interface {\n\tcppAs_%s() *%s\n}\n",
               any, name, any, name, name);
    buf_printf(e->out, "\nfunc (self *%s) cppAs_%s() *%s {\n\treturn self\n}\n", name, name, name);
    buf_printf(e->out,
               "\nfunc cppAs_%s(object %s) *%s {\n\tif object == nil {\n\t\treturn nil\n\t}\n"
               "\treturn object.cppAs_%s()\n}\n",
               name, any, name, name);
}

static void write_cast(Emitter *e, const ApiClass *class, GoMethod method)
{
    const char *from = go_class(e, class)->name, *function = go_shim_function(e, method.call->decl);
    const ApiClass *target = method.call->result->class;
    const char *to = go_class(e, target)->name;
    bool is_up = method.call->kind == CALL_UPCAST;
    BUF_CAT(e->out, "\n// ", method.name, " returns the same object as a ", to,
            is_up ? "" : ", or nil if it is not one", ".\nfunc (self *", from, ") ", method.name,
            "() *", to, " {\n\treturn (*", to, ")(",
            target->is_plain ? CONCAT(e->arena, function, "(self.cpp().pointerOrNil())")
                             : CONCAT(e->arena, "self.cpp().cast(", function, ")"),
            ")\n}\n");
    if (is_up)
        BUF_CAT(e->out, "\nfunc (self *", from, ") cppAs_", to, "() *", to, " {\n\treturn self.",
                method.name, "()\n}\n");
}

static void write_class(Emitter *e, const ApiClass *class)
{
    const GoClass *own = go_class(e, class);
    buf_putc(e->out, '\n');
    go_api_doc(e, own->name, CONCAT(e->arena, "class ", class->cpp), class->scope->comment, NULL,
               "");
    (class->is_plain ? write_plain_struct : write_object_struct)(e, class);
    write_description(e, "cppClass_", class, class->destroy);
    BUF_CAT(e->out, "\nfunc (*", own->name, ") cppClass() *cppClass {\n\treturn &cppClass_",
            own->name, "\n}\n");
    if (own->any_name)
        write_any_interface(e, own);
    FOR_EACH (method, own->methods) {
        bool is_cast = method.call->kind == CALL_UPCAST || method.call->kind == CALL_DOWNCAST;
        (is_cast ? write_cast : go_api_method)(e, class, method);
    }
    if (class->implementation) {
        write_description(e, "cppImplemented_", class, class->implementation->destroy);
        go_implementation(e, class);
    }
}

// Scopes

static void write_scope(Emitter *e, const ApiScope *scope)
{
    if (scope->class)
        write_class(e, scope->class);
    FOR_EACH (enumeration, scope->enums)
        write_enum(e, enumeration);
    FOR_EACH (constant, scope->constants)
        write_constant(e, constant);
    FOR_EACH (alias, scope->aliases)
        write_alias(e, alias);
    FOR_EACH (call, scope->calls)
        if (!call->has_self)
            go_api_function(e, call);
    FOR_EACH (field, scope->fields) {
        if (!field->get->has_self)
            go_api_function(e, field->get);
        if (!field->get->has_self && field->set)
            go_api_function(e, field->set);
    }
    FOR_EACH (child, scope->children)
        write_scope(e, child);
}

// What support/ calls the shim's own type and functions.
static void write_services(Emitter *e, const Api *api)
{
    const char *size = go_type(e, api->value->record.fields.items[1]->type);
    go_type(e, &(Type){TYPE_FUNCTION, .function = api->release->type->function}); // its adapter
    BUF_CAT(e->out, "\ntype cppValue = ", name_of(e->plan, api->value), "\n\ntype cppSize = ", size,
            "\n\nfunc cppRelease(kept unsafe.Pointer) {\n\t", go_shim_function(e, api->release),
            "(kept)\n}\n\nfunc cppPut(sink, data unsafe.Pointer, size cppSize) {\n\t",
            go_shim_function(e, api->put), "(sink, data, size)\n}\n");
}

void go_classes(Emitter *e)
{
    const Api *api = e->plan->model->api;
    if (!api)
        return;
    write_scope(e, api->root);
    FOR_EACH (callback, api->closures)
        go_closure_callback(e, callback);
    go_converters(e);
    write_services(e, api);
}
