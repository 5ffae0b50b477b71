// Writes a model so that a change to the headers changes few lines: each declaration, member and
// line of a comment has a line to itself, and references are by name, not by position.
#include "base/json_write.h"
#include "base/text.h"
#include "model/json/derived.h"

#include <math.h>

typedef struct {
    Arena *arena;
    Buf *out;
    JsonWriter json; // writes to `out`
    const Model *model;
    const char **ids;                       // by Decl.index
    const Type *scalars[SCALAR_FORM_COUNT]; // the first of each that was met
    const Type *value_type;                 // of the values in the declaration being written
} Writer;

static void write_object(Writer *w, const Property *properties, const void *object);

// Text

// Past the ":3:1" that ends a place in a file, or NULL if there is none.
static const char *end_of_place(const char *at)
{
    for (; (at = strchr(at, ')')); at++)
        if (is_digit(at[-1]))
            return at;
    return NULL;
}

// Clang spells a nameless type as "(unnamed struct at /path/x.h:3:1)". The place is left out.
static char *portable_message(Arena *arena, const char *text)
{
    Buf message = buf_new(arena);
    for (const char *at, *end; (at = strstr(text, " at ")) && (end = end_of_place(at)); text = end)
        buf_write(&message, text, (size_t)(at - text));
    buf_puts(&message, text);
    return arena_strdup(arena, text_printable(arena, buf_text(&message)));
}

static void write_spelling(Writer *w, const char *text)
{
    char *spelling = portable_message(w->arena, text);
    for (char *c = spelling; *c; c++)
        if (breaks_spelling(c))
            *c = '_';
    json_write_string(&w->json, spelling);
}

// Lists with an item on each line

static void write_comment(Writer *w, const char *text)
{
    if (!strpbrk(text, "\r\n")) {
        json_write_string(&w->json, text);
        return;
    }
    json_open(&w->json, '[');
    while (*text) {
        const char *end = text + strcspn(text, "\r\n");
        json_next_line(&w->json);
        json_write_slice(&w->json, (Slice){text, (size_t)(end - text)});
        text = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
    }
    json_close(&w->json, ']');
}

static void write_lines(Writer *w, const Strings *lines)
{
    json_open(&w->json, '[');
    FOR_EACH (line, *lines) {
        json_next_line(&w->json);
        json_write_string(&w->json, text_printable(w->arena, line));
    }
    json_close(&w->json, ']');
}

static void write_list(Writer *w, const Property *property, const AnyList *list)
{
    json_open(&w->json, '[');
    for (size_t i = 0; i < list->count; i++) {
        json_next_line(&w->json);
        write_object(w, property->members,
                     property->kind == PROPERTY_LIST ? list->items + i * property->item_size
                                                     : ((const void *const *)list->items)[i]);
    }
    json_close(&w->json, ']');
}

// Types

static bool is_scalar_form(const Type *type, const Type *form)
{
    if (type->kind != form->kind || type->kind == TYPE_BOOL)
        return type->kind == form->kind;
    if (type->kind == TYPE_FLOAT)
        return type->real == form->real;
    if (type->integer.character || form->integer.character)
        return type->integer.character == form->integer.character;
    return type->integer.rank == form->integer.rank &&
           (type->integer.rank == INT_PLAIN_CHAR ||
            type->integer.is_signed == form->integer.is_signed);
}

static void write_unqualified(Writer *w, const Type *type)
{
    if (type->kind == TYPE_NAMED || type->kind == TYPE_VOID) {
        json_write_string(&w->json, type->kind == TYPE_VOID ? "void" : w->ids[type->named->index]);
        return;
    }
    for (const TypeForm *form = type_forms; form < type_forms + TYPE_FORM_COUNT; form++) {
        if (form->kind == type->kind) {
            write_object(w, form->properties,
                         type->kind == TYPE_FUNCTION ? (const void *)type->function : type);
            return;
        }
    }
    for (size_t i = 0; i < SCALAR_FORM_COUNT; i++) {
        if (is_scalar_form(type, &scalar_forms[i].type)) {
            w->scalars[i] = w->scalars[i] ? w->scalars[i] : type;
            json_write_string(&w->json, scalar_forms[i].name);
        }
    }
}

static void write_type(Writer *w, const Type *type)
{
    Type derived = *type;
    type_derive(&derived, &w->model->target);
    bool adds_const = type->is_const && !derived.is_const;
    bool adds_volatile = type->is_volatile && !derived.is_volatile;
    bool is_realigned = type->align != derived.align;
    BUF_CAT(w->out, adds_const ? "{\"const\": " : "", adds_volatile ? "{\"volatile\": " : "",
            is_realigned ? "{\"aligned\": " : "");
    write_unqualified(w, type);
    if (is_realigned)
        buf_printf(w->out, ", \"align\": %llu}", (unsigned long long)type->align);
    buf_repeat(w->out, '}', (size_t)adds_const + adds_volatile);
}

// Values

static void write_integer(Writer *w, Integer integer, const Type *type)
{
    buf_putc(w->out, '"');
    if (type_integer(type))
        integer_write(w->out, integer, type_is_signed(type));
    else
        buf_number(w->out, integer.low);
    buf_putc(w->out, '"');
}

static void write_real(Writer *w, double real)
{
    buf_putc(w->out, '"');
    if (isfinite(real))
        real_write(w->out, real, false);
    else
        BUF_CAT(w->out, signbit(real) ? "-" : "", isinf(real) ? "inf" : "nan");
    buf_putc(w->out, '"');
}

static void write_units(Writer *w, const Value *value)
{
    const uint32_t *units = value->string.units;
    size_t count = value->string.count, length = 0;
    char *text = arena_alloc(w->arena, count + 1);
    for (; length < count && units[length] && units[length] < 0x80; length++)
        text[length] = (char)units[length];
    if (value->string.unit_size == 1 && length + 1 == count && !units[length]) {
        buf_puts(w->out, "{\"text\": ");
        json_write_string(&w->json, text);
        buf_putc(w->out, '}');
        return;
    }
    buf_puts(w->out, "{\"units\": [");
    for (size_t i = 0; i < count; i++) {
        buf_puts(w->out, i ? ", " : "");
        buf_number(w->out, units[i]);
    }
    buf_printf(w->out, "], \"unit_size\": %u}", value->string.unit_size);
}

static void write_value(Writer *w, const Value *value, const Type *type)
{
    if (!value) {
        buf_puts(w->out, "null");
        return;
    }
    switch (value->kind) {
    case VALUE_INTEGER:
        write_integer(w, value->integer, type);
        break;
    case VALUE_FLOAT:
        write_real(w, value->real);
        break;
    case VALUE_STRING:
        write_units(w, value);
        break;
    case VALUE_ADDRESS:
        buf_puts(w->out, "{\"address\": ");
        json_write_string(&w->json, w->ids[value->address_of->index]);
        buf_putc(w->out, '}');
        break;
    case VALUE_LIST:
        buf_putc(w->out, '[');
        for (size_t i = 0; i < value->list.count; i++) {
            buf_puts(w->out, i ? ", " : "");
            write_value(w, value->list.items[i], item_type_of(type, i));
        }
        buf_putc(w->out, ']');
        break;
    }
}

// Bodies, in the form that read_body.c describes

static void write_payload(Writer *w, const Node *node)
{
    bool is_signed = repr_is_signed(node->repr);
    switch (node_forms[node->kind].payload) {
    case PAYLOAD_NUMBER:
        if (repr_is_float(node->repr))
            write_real(w, node->real);
        else
            write_integer(
                w, integer_from(node->bits, is_signed),
                &(Type){TYPE_INT, .integer = {.rank = INT_LONG_LONG, .is_signed = is_signed}});
        break;
    case PAYLOAD_TEXT:
        write_units(w, node->text);
        break;
    case PAYLOAD_INDEX:
        buf_number(w->out, node->index);
        break;
    case PAYLOAD_DECL:
        json_write_string(&w->json, w->ids[node->decl->index]);
        break;
    case PAYLOAD_ORDER:
        json_write_string(&w->json, memory_order_names[node->order]);
        break;
    case PAYLOAD_NONE:
        break;
    }
}

static void write_node(Writer *w, const Node *node)
{
    BUF_CAT(w->out, "[\"", node_forms[node->kind].name, "\"");
    if (!node_is_statement(node))
        BUF_CAT(w->out, ", \"", repr_names[node->repr], "\"");
    buf_puts(w->out, node_forms[node->kind].payload == PAYLOAD_NONE ? "" : ", ");
    write_payload(w, node);
    FOR_EACH (operand, node->operands) {
        buf_puts(w->out, ", ");
        write_node(w, operand);
    }
    buf_putc(w->out, ']');
}

static void write_body(Writer *w, const Body *body)
{
    buf_puts(w->out, body->locals.count ? "{\"locals\": " : "{");
    if (body->locals.count)
        write_list(w, body_properties, (const AnyList *)&body->locals);
    buf_puts(w->out, body->locals.count ? ", \"tree\": " : "\"tree\": ");
    write_node(w, body->block);
    buf_putc(w->out, '}');
}

// Objects

// Whether the member has the value that a missing key stands for. An object goes by its first
// member.
static bool is_unsaid(const Property *property, const void *member)
{
    switch ((PropertyKind)property->kind) {
    case PROPERTY_FLAG:
        return !*(const bool *)member;
    case PROPERTY_COUNT:
    case PROPERTY_CHOICE:
        return *(const int *)member == property->usual;
    case PROPERTY_SIZE:
        return *(const uint64_t *)member == 0;
    case PROPERTY_LINES:
    case PROPERTY_LIST:
    case PROPERTY_POINTERS:
        return ((const AnyList *)member)->count == 0;
    case PROPERTY_OBJECT:
        return is_unsaid(property->members, (const char *)member + property->members->offset);
    case PROPERTY_INTEGER:
        return false;
    default:
        return *(const void *const *)member == NULL;
    }
}

static void write_size(Writer *w, uint64_t size)
{
    const char *quote = size >> EXACT_BITS ? "\"" : "";
    buf_puts(w->out, quote);
    buf_number(w->out, size);
    buf_puts(w->out, quote);
}

static void write_member(Writer *w, const Property *property, const void *member)
{
    const char *const *text = (const char *const *)member;
    switch ((PropertyKind)property->kind) {
    case PROPERTY_FLAG:
    case PROPERTY_RULE:
        buf_puts(w->out, "true");
        break;
    case PROPERTY_COUNT:
        buf_number(w->out, *(const unsigned *)member);
        break;
    case PROPERTY_SIZE:
        write_size(w, *(const uint64_t *)member);
        break;
    case PROPERTY_CHOICE:
        json_write_string(&w->json, property->choices[*(const int *)member]);
        break;
    case PROPERTY_TEXT:
    case PROPERTY_NAME:
    case PROPERTY_WORD:
        json_write_string(&w->json, *text);
        break;
    case PROPERTY_LINE:
        json_write_string(&w->json, text_printable(w->arena, *text));
        break;
    case PROPERTY_PATH:
        json_write_string(&w->json, text_printable(w->arena, model_portable_path(*text)));
        break;
    case PROPERTY_MESSAGE:
        json_write_string(&w->json, portable_message(w->arena, *text));
        break;
    case PROPERTY_SPELLING:
        write_spelling(w, *text);
        break;
    case PROPERTY_COMMENT:
        write_comment(w, *text);
        break;
    case PROPERTY_LINES:
        write_lines(w, member);
        break;
    case PROPERTY_TYPE:
        write_type(w, *(const Type *const *)member);
        break;
    case PROPERTY_DECL:
        json_write_string(&w->json, w->ids[(*(const Decl *const *)member)->index]);
        break;
    case PROPERTY_INTEGER:
        write_integer(w, *(const Integer *)member, w->value_type);
        break;
    case PROPERTY_VALUE:
        write_value(w, *(const Value *const *)member, w->value_type);
        break;
    case PROPERTY_BODY:
        write_body(w, *(const Body *const *)member);
        break;
    case PROPERTY_OBJECT:
        write_object(w, property->members, member);
        break;
    case PROPERTY_LIST:
    case PROPERTY_POINTERS:
        write_list(w, property, member);
        break;
    case PROPERTY_OWN:
        break;
    }
}

static void write_members(Writer *w, const Property *properties, const void *object,
                          const char *separator)
{
    bool is_top_level = properties == model_properties;
    for (const Property *property = properties; property->key; property++) {
        const void *member = (const char *)object + property->offset;
        if (property->kind == PROPERTY_OWN ||
            (!property->is_required && is_unsaid(property, member)))
            continue;
        if (is_top_level)
            json_next_line(&w->json);
        else
            buf_puts(w->out, separator);
        separator = ", ";
        BUF_CAT(w->out, "\"", property->key, "\": ");
        write_member(w, property, member);
    }
}

static void write_object(Writer *w, const Property *properties, const void *object)
{
    buf_putc(w->out, '{');
    write_members(w, properties, object, "");
    buf_putc(w->out, '}');
}

// The model

static void write_decl(Writer *w, const Decl *decl)
{
    const DeclForm *form = decl_forms;
    while (!text_equal(form->name, decl_kind_name(decl)))
        form++;
    BUF_CAT(w->out, "{\"kind\": \"", form->name, "\"");
    const char *plain_id = plain_id_of(w->arena, decl);
    if (!plain_id || !text_equal(plain_id, w->ids[decl->index])) {
        buf_puts(w->out, ", \"id\": ");
        json_write_string(&w->json, w->ids[decl->index]);
    }
    Decl said = *decl;
    if (decl->notes.comment == inherited_comment_of(decl))
        said.notes.comment = NULL;
    w->value_type = value_type_of(w->arena, decl);
    write_members(w, form->properties, &said, ", ");
    buf_putc(w->out, '}');
}

static void write_scalars(Writer *w)
{
    json_open(&w->json, '{');
    for (size_t i = 0; i < SCALAR_FORM_COUNT; i++) {
        if (!w->scalars[i])
            continue;
        json_next_line(&w->json);
        BUF_CAT(w->out, "\"", scalar_forms[i].name, "\": ");
        write_object(w, scalar_properties, w->scalars[i]);
    }
    json_close(&w->json, '}');
}

void model_save(Buf *out, const Model *model)
{
    Writer w = {.arena = out->arena,
                .out = out,
                .json = {.out = out},
                .model = model,
                .ids = ids_of(out->arena, model)};
    json_open(&w.json, '{');
    json_next_line(&w.json);
    buf_printf(out, "\"format\": %d", MODEL_FORMAT);
    write_members(&w, model_properties, model, "");
    json_next_line(&w.json);
    buf_puts(out, "\"declarations\": ");
    json_open(&w.json, '[');
    FOR_EACH (decl, model->decls) {
        json_next_line(&w.json);
        write_decl(&w, decl);
    }
    json_close(&w.json, ']');
    json_next_line(&w.json);
    buf_puts(out, "\"scalars\": ");
    write_scalars(&w);
    json_close(&w.json, '}');
    buf_putc(out, '\n');
}
