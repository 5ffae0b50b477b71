// Methods that read and write bit-fields, under bindgen's names.
#include "lang/rust/emitter.h"

typedef struct {
    const Decl *record;
    const Slot *slot;
    const Field *field;
    const Type *type;
    const char *place; // its first bit in the slot and its width, as arguments
    const char *get, *set;
    const char *visibility;
} Bitfield;

static Bitfield describe(Emitter *e, const Decl *record, const Slot *slot, const Field *field)
{
    const Type *type = plan_passed_type(e->plan, field->type);
    // Bits cannot be turned into a type that the user supplies or that is opaque.
    const Type *core = plan_look_through(e->plan, type);
    if (core->resolved || (core->kind == TYPE_NAMED && plan_leaves_to_user(e->plan, core->named)))
        type = type_integer(type) ? type_integer(type) : type;
    bool is_wide = field->bit_width > 64 || type->size > 8;
    const char *signed_get = is_wide ? "get_wide_signed" : "get_signed";
    const char *unsigned_get = is_wide ? "get_wide" : "get";
    return (Bitfield){
        .record = record,
        .slot = slot,
        .field = field,
        .type = type,
        .place = arena_printf(e->arena, "%llu, %u",
                              (unsigned long long)(field->bit_offset - slot->offset * 8),
                              field->bit_width),
        .get = type_is_signed(type) ? signed_get : unsigned_get,
        .set = is_wide ? "set_wide" : "set",
        .visibility = rust_visibility_keyword(e, rust_field_visibility(e, record, field)),
    };
}

// The newtypes that the value is in, from the outside in.
static Strings newtypes_of(const Emitter *e, const Bitfield *bits)
{
    Strings names = {0};
    for (const Decl *alias = rust_newtype_alias(e->plan, bits->type); alias;
         alias = rust_newtype_alias(e->plan, alias->type))
        LIST_PUSH(e->arena, &names, rust_path(e, alias));
    const Decl *enumeration = type_enum(bits->type);
    if (enumeration && style_is_newtype(style_of(e->plan, enumeration)->enum_style))
        LIST_PUSH(e->arena, &names, rust_path(e, enumeration));
    return names;
}

// `unit` is an expression for the storage, which is unsafe to evaluate if `is_unsafe`.
static void write_read(Emitter *e, const Bitfield *bits, const char *unit, bool is_unsafe)
{
    Arena *arena = e->arena;
    const char *value = CONCAT(arena, unit, ".", bits->get, "(", bits->place, ")");
    const Decl *enumeration = type_enum(bits->type);
    if (enumeration && style_is_rust_enum(style_of(e->plan, enumeration)->enum_style)) {
        value = CONCAT(arena, rust_std(e, STD_TRANSMUTE), "(", value, " as ",
                       rust_enum_repr(enumeration), ")");
        is_unsafe = true;
    } else {
        value =
            CONCAT(arena, value, type_integer(bits->type)->kind == TYPE_BOOL ? " != 0" : " as _");
    }
    Strings newtypes = newtypes_of(e, bits);
    while (newtypes.count)
        value = CONCAT(arena, newtypes.items[--newtypes.count], "(", value, ")");
    LINE(e, is_unsafe ? "unsafe { " : "", value, is_unsafe ? " }" : "");
}

static void write_store(Emitter *e, const Bitfield *bits, const char *unit, const char *value,
                        bool is_unsafe)
{
    for (size_t depth = newtypes_of(e, bits).count; depth; depth--)
        value = CONCAT(e->arena, value, ".0");
    LINE(e, is_unsafe ? "unsafe { " : "", unit, ".", bits->set, "(", bits->place, ", ", value,
         " as _)", is_unsafe ? " }" : ";");
}

static void open_method(Emitter *e, const char *start, const Bitfield *bits, const char *end)
{
    START(e, bits->visibility, start);
    rust_type(e, bits->type);
    BUF_CAT(e->out, end, " {\n");
    e->indent += INDENT;
}

// As in bindgen, an accessor gives way to a C++ method of its name.
static const char *beside_methods(const Emitter *e, const Decl *record, const char *name)
{
    bool is_taken = map_get(&style_of(e->plan, record)->method_names, name);
    return is_taken ? CONCAT(e->arena, name, "_bindgen_bitfield") : name;
}

static void write_accessors(Emitter *e, const Bitfield *bits, const char *name, Map *methods)
{
    Arena *arena = e->arena;
    const Plan *plan = e->plan;
    const char *stem = beside_methods(e, bits->record,
                                      names_escape(plan, CONCAT(arena, "set_", bits->field->name)));
    name = beside_methods(e, bits->record, name);
    const char *setter = names_claim(plan, methods, stem, bits->field);
    const char *raw_getter = names_claim(plan, methods, CONCAT(arena, name, "_raw"), bits->field);
    const char *raw_setter = names_claim(plan, methods, CONCAT(arena, stem, "_raw"), bits->field);
    const char *value = names_local(plan, "value"), *this = names_local(plan, "this");
    const char *own = CONCAT(arena, "self.", bits->slot->name);
    const char *pointed = CONCAT(arena, "(*", this, ").", bits->slot->name);
    bool is_union = bits->record->record.is_union;

    rust_separate(e);
    rust_notes(e, bits->field->notes.comment, bits->field->notes.deprecated);
    LINE(e, "#[inline]");
    open_method(e, CONCAT(arena, "fn ", name, "(&self) -> "), bits, "");
    write_read(e, bits, own, is_union);
    rust_close(e);

    rust_separate(e);
    LINE(e, "#[inline]");
    open_method(e, CONCAT(arena, "fn ", setter, "(&mut self, ", value, ": "), bits, ")");
    write_store(e, bits, own, value, is_union);
    rust_close(e);

    rust_separate(e);
    LINE(e, "#[inline]");
    open_method(e, CONCAT(arena, "unsafe fn ", raw_getter, "(", this, ": *const Self) -> "), bits,
                "");
    write_read(e, bits, pointed, true);
    rust_close(e);

    rust_separate(e);
    LINE(e, "#[inline]");
    open_method(e, CONCAT(arena, "unsafe fn ", raw_setter, "(", this, ": *mut Self, ", value, ": "),
                bits, ")");
    write_store(e, bits, pointed, value, true);
    rust_close(e);
}

// Unnamed bit-fields are padding, and those of a type that Rust lacks cannot be converted.
bool rust_has_accessors(const Field *field)
{
    return field->name && field->is_bitfield && type_integer(field->type);
}

Visibility rust_bits_visibility(Emitter *e, const Decl *decl, const Slot *slot)
{
    Visibility narrowest = VISIBILITY_PUBLIC;
    for (size_t i = slot->first_field; i < slot->first_field + slot->field_count; i++) {
        Visibility visibility = rust_field_visibility(e, decl, decl->record.fields.items[i]);
        narrowest = visibility > narrowest ? visibility : narrowest;
    }
    return narrowest;
}

static void write_constructor(Emitter *e, const Decl *decl, const Slot *slot, Map *methods)
{
    Signature signature = {.result = &(Type){.kind = TYPE_VOID}};
    LIST(Bitfield) all = {0};
    for (size_t i = slot->first_field; i < slot->first_field + slot->field_count; i++) {
        const Field *field = decl->record.fields.items[i];
        if (rust_has_accessors(field)) {
            LIST_PUSH(e->arena, &all, describe(e, decl, slot, field));
            LIST_PUSH(e->arena, &signature.params, ((Param){.name = field->name}));
        }
    }
    LIST_PUSH(e->arena, &signature.params, ((Param){.name = "unit"}));
    const char **names = names_of_params(e->plan, &signature, true);
    const char *unit = names[all.count];
    unsigned long long size = slot->size;

    rust_separate(e);
    LINE(e, "#[inline]");
    START(e, rust_visibility_keyword(e, rust_bits_visibility(e, decl, slot)), "fn ",
          names_claim(e->plan, methods, CONCAT(e->arena, "new", slot->name), slot),
          all.count ? "(\n" : "(");
    FOR_EACH (bits, all) {
        START(e, "    ", names[bits_index], ": ");
        rust_finish_with_type(e, bits.type, ",");
    }
    buf_repeat(e->out, ' ', all.count ? e->indent : 0);
    buf_printf(e->out, ") -> __BindgenBitfieldUnit<[u8; %llu]> {\n", size);
    e->indent += INDENT;
    const char *zeros = arena_printf(e->arena, "__BindgenBitfieldUnit::new([0; %llu])", size);
    if (all.count)
        LINE(e, "let mut ", unit, " = ", zeros, ";");
    FOR_EACH (bits, all)
        write_store(e, &bits, unit, names[bits_index], false);
    LINE(e, all.count ? unit : zeros);
    rust_close(e);
}

void rust_bitfield_accessors(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    bool has_bits = false;
    FOR_EACH (slot, binding->layout->slots)
        has_bits |= slot->kind == SLOT_BITS;
    if (!has_bits)
        return;

    // The getters have C's own names, so they choose first.
    Map methods = {0};
    FOR_EACH (field, decl->record.fields)
        if (rust_has_accessors(field))
            names_claim(e->plan, &methods, binding->record.field_names[field_index], field);
    rust_separate(e);
    BLOCK_OPEN(e, rust_impl_heading(e, decl, NULL));
    FOR_EACH (slot, binding->layout->slots) {
        if (slot->kind != SLOT_BITS)
            continue;
        for (size_t i = slot->first_field; i < slot->first_field + slot->field_count; i++) {
            const Field *field = decl->record.fields.items[i];
            if (rust_has_accessors(field)) {
                Bitfield bits = describe(e, decl, slot, field);
                write_accessors(e, &bits, binding->record.field_names[i], &methods);
            }
        }
        write_constructor(e, decl, slot, &methods);
    }
    rust_close(e);
}
