// Writes each namespace and class, and what the file needs around them.
#include "lang/csharp/classes/classes.h"

#include "base/embedded.h"

static const ApiClass *first_base(const ApiClass *class)
{
    FOR_EACH (ancestor, class->ancestors)
        if (ancestor->is_direct)
            return ancestor->class;
    return NULL;
}

// Whether C# gives the class the ancestor's members and conversion already.
static bool comes_with_first_base(const ApiClass *class, const ApiClass *ancestor)
{
    const ApiClass *base = first_base(class);
    if (base)
        FOR_EACH (inherited, base->ancestors)
            if (inherited->class == ancestor)
                return true;
    return base == ancestor;
}

static const char *cast_of(CsClasses *c, const ApiCall *cast, const char *address)
{
    return JOIN(c, "(nint)", cs_shim_function(c, cast->decl), "((void*)", address, ")");
}

static void write_descriptor(CsClasses *c, const ApiClass *class)
{
    CsEmitter *e = c->e;
    const char *destroy = class->destroy ? cs_shim_function(c, class->destroy->decl) : NULL;
    CS_LINE(e, "internal static readonly __Class __class = new(");
    e->indent += CS_INDENT;
    CS_LINE(e, cs_string(e, class->cpp), ", ",
            cs_number(e, class->size <= INT32_MAX ? class->size : 0),
            class->is_view ? ", true" : ", false", ", () => new ", cs_scope_type(c, class->scope),
            "(default(__Blank)),");
    CS_LINE(e, destroy ? JOIN(c, "__self => ", destroy, "((void*)__self)") : "null", ",");
    CS_LINE(e, class->share ? JOIN(c, "__self => ", cast_of(c, class->share, "__self")) : "null",
            ",");
    CS_LINE(e, "[");
    FOR_EACH (ancestor, class->ancestors)
        CS_LINE(e, "    (", cs_descriptor(c, ancestor->class), ", __self => ",
                cast_of(c, ancestor->upcast, "__self"), "),");
    CS_LINE(e, "]);");
    e->indent -= CS_INDENT;
}

static void write_member(CsClasses *c, const char *summary, const char *declaration)
{
    cs_separate(c->e);
    CS_LINE(c->e, "/// <summary>", summary, "</summary>");
    CS_LINE(c->e, "public ", declaration);
}

static void write_casts(CsClasses *c, const ApiClass *class, const ApiAncestor *ancestor)
{
    const char *type = cs_scope_type(c, class->scope),
               *base = cs_scope_type(c, ancestor->class->scope);
    const char *descriptor = cs_descriptor(c, ancestor->class);
    const char *address = JOIN(c, "value.__handle.As(", descriptor, ")");
    if (!comes_with_first_base(class, ancestor->class)) {
        write_member(c, "The same object, as one of its bases.",
                     JOIN(c, "static implicit operator ", base, "(", type, "? value) =>"));
        CS_LINE(c->e, "    (", base, ")value?.__handle.Cast(", descriptor, ", ", address, ");");
    }
    if (ancestor->downcast) {
        write_member(c, "The same object as this class, or null if it is not one.",
                     JOIN(c, "static ", type, "? DynamicCast(", base, "? value) =>"));
        CS_LINE(c->e, "    (", type, "?)value?.__handle.Cast(__class, ",
                cast_of(c, ancestor->downcast, address), ");");
    }
}

static void write_ownership(CsClasses *c, const ApiClass *class)
{
    const char *type = cs_scope_type(c, class->scope);
    cs_separate(c->e);
    CS_LINE(c->e, "internal ", map_get_address(&c->names, class->scope), "(__Blank blank)",
            first_base(class) ? " : base(blank) { }" : " { }");
    write_member(c, "Borrows the object at the address, unless that is 0.",
                 JOIN(c, "static ", type, "? FromAddress(nint address) => (", type,
                      "?)__class.Borrow(address);"));
    if (class->destroy)
        write_member(c, "Takes over a borrowed object, which is then destroyed with this one.",
                     JOIN(c, type, " Adopt() { __handle.Adopt(); return this; }"));
    if (class->is_plain) {
        write_member(
            c, "Copies the objects into a run for a pointer. They get what a call writes to it.",
            JOIN(c, "static implicit operator ", type, "(", type, "[]? items) => (", type,
                 ")__class.Run(items, ", cs_number(c->e, class->align), ");"));
        write_member(c, "An element of the run that starts with this object.",
                     JOIN(c, type, " ElementAt(int index) => (", type,
                          ")__handle.ElementAt(__class, index);"));
    }
    FOR_EACH (ancestor, class->ancestors)
        write_casts(c, class, ancestor);
}

// C# would not weigh a base's overloads against the class's own, so those are written again.
static ApiCalls calls_of(CsClasses *c, const ApiScope *scope)
{
    ApiCalls calls = {0};
    Map own_names = {0};
    FOR_EACH (call, scope->calls) {
        LIST_PUSH(c->arena, &calls, call);
        map_put(c->arena, &own_names, call->name, call);
    }
    if (scope->class)
        FOR_EACH (ancestor, scope->class->ancestors)
            FOR_EACH (call, ancestor->inherited_calls)
                if (!comes_with_first_base(scope->class, ancestor->class) ||
                    map_get(&own_names, call->name))
                    LIST_PUSH(c->arena, &calls, call);
    return calls;
}

static void write_scope(CsClasses *c, const ApiScope *scope);

static void write_members(CsClasses *c, const ApiScope *scope)
{
    const ApiClass *class = scope->class;
    Map *taken = map_get_address(&c->taken, scope), chosen = {0};
    CsMethods methods = cs_choose_methods(c, calls_of(c, scope), taken, &chosen);
    cs_enums_and_constants(c, scope, taken);
    FOR_EACH (field, scope->fields)
        cs_field(c, field, taken);
    if (class)
        FOR_EACH (ancestor, class->ancestors)
            FOR_EACH (field, ancestor->inherited_fields)
                if (!comes_with_first_base(class, ancestor->class))
                    cs_field(c, field, taken);
    cs_methods(c, scope, methods, &chosen);
    if (class)
        cs_operators(c, class, methods);
    if (class && class->implementation)
        cs_subclass(c, class);
    FOR_EACH (child, scope->children)
        write_scope(c, child);
}

static void write_scope(CsClasses *c, const ApiScope *scope)
{
    const ApiClass *class = scope->class, *base = class ? first_base(class) : NULL;
    const char *name = map_get_address(&c->names, scope);
    cs_separate(c->e);
    cs_notes(c->e, (Notes){.comment = scope->comment}, NULL);
    if (class)
        CS_LINE(c->e, "public class ", name, " : ",
                base ? cs_scope_type(c, base->scope) : JOIN(c, c->runtime, ".CppObject"));
    else
        CS_LINE(c->e, "public static class ", name);
    cs_open(c->e);
    if (class) {
        write_descriptor(c, class);
        write_ownership(c, class);
    }
    write_members(c, scope);
    cs_close(c->e);
}

CsClasses *cs_plan_classes(CsEmitter *e, Strings path)
{
    CsClasses *c = ARENA_NEW(e->arena, CsClasses);
    const char *name = strings_join(e->arena, path, ".");
    *c = (CsClasses){e, e->arena, e->plan->model->api, CONCAT(e->arena, "global::", name),
                     .runtime = CONCAT(e->arena, "global::Sdkbind.Cpp.", name)};
    cs_name_types(c);
    return c;
}

void cs_classes(CsClasses *c)
{
    cs_separate(c->e);
    buf_puts(c->e->out,
             "// Whether C++ gives null is said by the types, which the compiler cannot check.\n"
             "#nullable disable warnings\n");
    write_member(c, "An exception that C++ threw. The message is its what().",
                 "sealed class CppException(string what) : global::System.Exception(what);");
    write_member(
        c, "The string that stands for these bytes in C++, whether or not they are UTF-8.",
        "static string CppString(global::System.ReadOnlySpan<byte> bytes) => __Text.Decode(bytes);");
    write_member(c, "The bytes that C++ sees in the string.",
                 "static byte[] CppBytes(string text) => __Text.Bytes(text);");
    cs_closures(c);
    write_members(c, c->api->root);
    buf_puts(c->e->out, "#nullable enable warnings\n");
}

// Around the classes

static void write_aliases(CsClasses *c, const ApiScope *scope, Map *taken)
{
    FOR_EACH (alias, scope->aliases)
        if (alias->enumeration || alias->scope->parent)
            CS_LINE(c->e, "global using ", cs_claim_member(c, taken, alias->flat_name), " = ",
                    alias->scope ? cs_scope_type(c, alias->scope)
                                 : cs_enum_type(c, alias->enumeration),
                    ";");
    FOR_EACH (child, scope->children)
        write_aliases(c, child, taken);
}

// An alias holds for the whole project, so it must not take a word that has a meaning there.
void cs_class_aliases(CsClasses *c)
{
    Map taken = {0};
    const char *name = c->root + strlen("global::");
    Strings words = strings_split(
        c->arena, JOIN(c, name, " System Microsoft global var dynamic nameof notnull unmanaged _"),
        " .@");
    FOR_EACH (word, words)
        map_put(c->arena, &taken, word, word);
    write_aliases(c, c->api->root, &taken);
}

void cs_class_usings(CsClasses *c)
{
    static const char *const own[] = {"Blank", "Call", "Class", "Link", "Methods",
                                      "Text",  "Use",  "Value", "Wire"};
    for (size_t i = 0; i < COUNT(own); i++)
        CS_LINE(c->e, "using __", own[i], " = ", c->runtime, ".", own[i], ";");
    BUF_CAT(
        c->e->out, "using __Shim = ", c->root,
        ";\nusing __Cdecl = global::System.Runtime.CompilerServices.CallConvCdecl;\n"
        "using __Unmanaged = global::System.Runtime.InteropServices.UnmanagedCallersOnlyAttribute;\n"
        "using __Unsafe = global::System.Runtime.CompilerServices.Unsafe;\n"
        "// C++'s members may hide C#'s, and its operator== need not agree with Equals.\n"
        "#pragma warning disable CS0109, CS0660, CS0661, CS1718\n");
}

void cs_class_support(CsClasses *c)
{
    static const char *const files[] = {"objects", "lifetimes", "crossing"};
    CsEmitter *e = c->e;
    cs_separate(e);
    CS_LINE(e, "namespace ", c->runtime + strlen("global::"));
    cs_open(e);
    for (size_t i = 0; i < COUNT(files); i++) {
        buf_indented(e->out, embedded_text(JOIN(c, "src/lang/csharp/support/", files[i], ".cs")),
                     e->indent);
        cs_separate(e);
    }
    CS_LINE(e, "internal static unsafe class Shim");
    cs_open(e);
    CS_LINE(e, "public static void Release(nint kept) => ", cs_shim_function(c, c->api->release),
            "((void*)kept);");
    CS_LINE(e, "public static void Put(nint sink, nint data, nuint size) => ",
            cs_shim_function(c, c->api->put), "((void*)sink, (void*)data, (",
            cs_type(e, c->api->put->type->function->params.items[2].type), ")size);");
    CS_LINE(e, "public static Exception Failure(string what) => new __Shim.CppException(what);");
    cs_close(e);
    cs_close(e);
}
