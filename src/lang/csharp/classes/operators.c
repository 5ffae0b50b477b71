// C#'s operators, indexers and conversions. Each calls the method that has the operator's word,
// such as `op_add`, which is all that an operator gets if C# has none like it.
#include "lang/csharp/classes/classes.h"

// A binary operator between two types, one of which is the class.
typedef struct {
    const char *token;
    const char *left, *right, *result;
    const char *value; // an expression of `left` and `right`
} Binary;

typedef struct {
    CsClasses *c;
    const ApiClass *class;
    const char *type;
    CsMethods methods;
    LIST(Binary) binaries;
    Map declared; // what has been written, by a key for its signature
} Operators;

static bool claim(Operators *o, const char *key)
{
    bool is_free = !map_get(&o->declared, key);
    map_put(o->c->arena, &o->declared, key, key);
    return is_free;
}

static bool is_among(const char *token, const char *tokens)
{
    for (const char *at = tokens; *at; at += strcspn(at, " ") + 1)
        if (slice_equal((Slice){at, strcspn(at, " ")}, token))
            return true;
    return false;
}

static bool has_token(const CsMethod *method, const char *token)
{
    const char *own = method->body.call->operator_token;
    return own && text_equal(own, token);
}

static bool passes_only_values(const CsBody *body)
{
    bool is_plain = !cs_is_ref(body->call->result, AT_RESULT);
    FOR_EACH (param, body->params)
        is_plain &= !cs_is_ref(param.type, cs_place_of(param));
    return is_plain;
}

static bool is_bool(const ApiType *type)
{
    return type->kind == API_NUMBER && type->c_type->kind == TYPE_BOOL;
}

// Binary operators

static void add_binary(Operators *o, Binary binary)
{
    if (claim(o, JOIN(o->c, binary.left, " ", binary.token, " ", binary.right)))
        LIST_PUSH(o->c->arena, &o->binaries, binary);
}

static Binary binary_of(Operators *o, const CsMethod *method)
{
    CsClasses *c = o->c;
    const ApiCall *call = method->body.call;
    ApiParam param = method->body.params.items[0];
    const char *other = cs_bare_type(c, param.type, cs_place_of(param));
    const char *result = cs_api_type(c, call->result, AT_RESULT);
    if (call->is_reflected)
        return (Binary){call->operator_token, other, o->type, result,
                        JOIN(c, "right.", method->name, "(left)")};
    return (Binary){call->operator_token, o->type, other, result,
                    JOIN(c, "left.", method->name, "(right)")};
}

// `x == null` must not reach C++.
static void guard_nulls(Operators *o, const ApiCall *call, Binary *binary)
{
    const ApiType *other = call->params.items[0].type;
    bool is_equal = text_equal(binary->token, "==");
    const char *when = call->is_reflected ? "right is null" : "left is null";
    const char *answer = is_equal ? "false" : "true";
    if (other->kind == API_OBJECT || other->kind == API_STRING || other->kind == API_C_STRING) {
        when = "left is null || right is null";
        answer = is_equal ? "(object?)left == (object?)right" : "(object?)left != (object?)right";
    }
    binary->value = JOIN(o->c, when, " ? ", answer, " : ", binary->value);
}

static void read_binary(Operators *o, const CsMethod *method)
{
    const ApiCall *call = method->body.call;
    Binary binary = binary_of(o, method);
    if (is_among(binary.token, "== != ") && is_bool(call->result))
        guard_nulls(o, call, &binary);
    if (is_among(binary.token, "+ - * / % ^ & | == != < > <= >= ") ||
        (is_among(binary.token, "<< >> ") && !call->is_reflected))
        add_binary(o, binary);
}

static void read_three_way(Operators *o, const CsMethod *method)
{
    static const char *const tokens[] = {"<", ">", "<=", ">="};
    Binary compare = binary_of(o, method);
    // An ordering is 2 if its operands are unordered, and then no comparison holds.
    const char *ordered = method->body.call->result->is_ordering ? " 0 and not 2" : " 0";
    for (size_t i = 0; i < COUNT(tokens); i++)
        add_binary(o, (Binary){tokens[i], compare.left, compare.right, "bool",
                               JOIN(o->c, compare.value, " is ", tokens[i], ordered)});
}

// C# takes comparisons only in pairs. One that cannot be derived is there, but cannot be used.
static void add_partner(Operators *o, Binary binary)
{
    static const char *const pairs[] = {"==", "!=", "<", ">", "<=", ">=", NULL};
    int position = text_index(binary.token, pairs);
    if (position < 0)
        return;
    Binary partner = binary;
    partner.token = pairs[position ^ 1];
    partner.value = NULL;
    if (position < 2 && text_equal(binary.result, "bool"))
        partner.value = JOIN(o->c, "!(left ", binary.token, " right)");
    else if (position >= 2 && text_equal(binary.left, binary.right))
        partner.value = JOIN(o->c, "right ", binary.token, " left");
    add_binary(o, partner);
}

static void write_binary(Operators *o, Binary binary)
{
    CsEmitter *e = o->c->e;
    bool takes_null = is_among(binary.token, "== != ");
    const char *left = takes_null && text_equal(binary.left, o->type) ? "? left, " : " left, ";
    const char *right = takes_null && text_equal(binary.right, o->type) ? "? right)" : " right)";
    cs_separate(e);
    if (!binary.value)
        CS_LINE(e, "[global::System.Obsolete(\"C++ has no such operator\", error: true)]");
    CS_LINE(e, "public static ", binary.result, " operator ", binary.token, "(", binary.left, left,
            binary.right, right, " =>");
    CS_LINE(e, "    ",
            binary.value ? binary.value : "throw new global::System.NotSupportedException()", ";");
}

// Unary operators

static bool is_copyable(const Operators *o)
{
    FOR_EACH (method, o->methods)
        if (method->body.call->is_copy && method->is_chosen)
            return true;
    return false;
}

// C# assigns the result to the variable, and gives the old object for `x++`.
static void write_step(Operators *o, const CsMethod *method)
{
    CsEmitter *e = o->c->e;
    CS_LINE(e, "public static ", o->type, " operator ", method->body.call->operator_token, "(",
            o->type, " value)");
    cs_open(e);
    CS_LINE(e, o->type, " next = new(value);");
    CS_LINE(e, "next.", method->name, "();");
    CS_LINE(e, "return next;");
    cs_close(e);
}

static void write_unary(Operators *o, const CsMethod *method)
{
    CsClasses *c = o->c;
    const ApiCall *call = method->body.call;
    const char *token = call->operator_token, *result = cs_api_type(c, call->result, AT_RESULT);
    const char *rest = JOIN(c, "(", o->type, " value) => value.", method->name, "();");
    bool is_conversion = is_word_char(*token) && call->result->kind != API_OBJECT;
    if (!claim(o, is_conversion ? cs_bare_type(c, call->result, AT_RESULT) : token))
        return;
    cs_separate(c->e);
    if (is_among(token, "++ -- ") && is_copyable(o))
        write_step(o, method);
    else if (is_among(token, "+ - ! ~ ") && call->result->kind != API_VOID)
        CS_LINE(c->e, "public static ", result, " operator ", token, rest);
    else if (is_conversion)
        CS_LINE(c->e, "public static explicit operator ", result, rest);
    if (!is_conversion || !is_bool(call->result))
        return;
    CS_LINE(c->e, "public static bool operator true", rest);
    CS_LINE(c->e, "public static bool operator false(", o->type, " value) => !(bool)value;");
}

// Indexers

static const CsMethod *setter_for(Operators *o, const ApiCall *getter)
{
    CsClasses *c = o->c;
    FOR_EACH (method, o->methods) {
        ApiParams params = method->body.params;
        if (method->is_chosen && has_token(method, "[]=") && params.count == 2 &&
            text_equal(cs_bare_type(c, params.items[0].type, AT_VALUE),
                       cs_bare_type(c, getter->params.items[0].type, AT_VALUE)) &&
            text_equal(cs_bare_type(c, params.items[1].type, AT_VALUE),
                       cs_bare_type(c, getter->result, AT_VALUE)))
            return method;
    }
    return NULL;
}

static void write_indexer(Operators *o, const CsMethod *method)
{
    CsClasses *c = o->c;
    const ApiCall *call = method->body.call;
    const CsMethod *setter = setter_for(o, call);
    ApiParam index = method->body.params.items[0];
    cs_call_notes(c, call);
    CS_LINE(c->e, "[global::System.Runtime.CompilerServices.IndexerName(\"__Item\")]");
    CS_LINE(c->e, "public ", cs_api_type(c, call->result, AT_RESULT), " this[",
            cs_api_type(c, index.type, cs_place_of(index)), " index]");
    cs_open(c->e);
    CS_LINE(c->e, "get => this.", method->name, "(index);");
    if (setter)
        CS_LINE(c->e, "set => this.", setter->name, "(index, value);");
    cs_close(c->e);
}

// Conversions

static bool derives_from(const ApiClass *class, const ApiClass *base)
{
    FOR_EACH (ancestor, class->ancestors)
        if (ancestor->class == base)
            return true;
    return class == base;
}

// C# has conversions of its own between relatives, and allows none from an interface.
static void write_conversion(Operators *o, const CsMethod *method)
{
    CsClasses *c = o->c;
    ApiParam param = method->body.params.items[0];
    const ApiClass *from = param.type->kind == API_OBJECT ? param.type->class : NULL;
    CsPlace place = param.type->is_writable ? cs_place_of(param) : AT_VALUE;
    if ((from && (derives_from(from, o->class) || derives_from(o->class, from))) ||
        !claim(o, JOIN(c, "from ", cs_bare_type(c, param.type, place))))
        return;
    cs_call_notes(c, method->body.call);
    CS_LINE(c->e, "public static implicit operator ", o->type, "(",
            cs_api_type(c, param.type, place), " value) => new((",
            cs_api_type(c, param.type, cs_place_of(param)), ")value);");
}

static void read_operator(Operators *o, const CsMethod *method)
{
    const ApiCall *call = method->body.call;
    if (call->is_converting && call->params.count == 1)
        write_conversion(o, method);
    if (!call->operator_token || !call->has_self || call->params.count > 1)
        return;
    if (!call->params.count)
        write_unary(o, method);
    else if (call->result->kind != API_VOID && has_token(method, "[]"))
        write_indexer(o, method);
    else if (call->result->kind != API_VOID)
        read_binary(o, method);
}

void cs_operators(CsClasses *c, const ApiClass *class, CsMethods methods)
{
    Operators o = {c, class, cs_scope_type(c, class->scope), .methods = methods};
    if (class->is_plain)
        claim(&o, JOIN(c, "from ", o.type, "[]"));
    FOR_EACH (method, methods)
        if (method->is_chosen && passes_only_values(&method->body))
            read_operator(&o, method);
    FOR_EACH (method, methods)
        if (method->is_chosen && has_token(method, "<=>") && passes_only_values(&method->body) &&
            method->body.call->result->kind == API_NUMBER && !is_bool(method->body.call->result))
            read_three_way(&o, method);
    FOR_EACH (binary, o.binaries)
        if (binary.value)
            add_partner(&o, binary);
    FOR_EACH (binary, o.binaries)
        write_binary(&o, binary);
}
