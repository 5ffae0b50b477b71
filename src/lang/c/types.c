// Records, enums and typedefs. Only anonymous members are written inside their records; every other
// type has a place of its own, which is what C's scopes amount to and what C++ needs.
#include "lang/c/emitter.h"

#include "base/text.h"
#include "lang/c/layout.h"
#include "pass/doc/docs.h"
#include "pass/tables.h"

enum { INDENT = 4 };

static void need_decl(CEmitter *e, const Decl *decl, Written how_much);

// The compiler declares these, as it does __builtin_va_list.
static bool is_built_in(const Decl *decl)
{
    return decl->name && !decl->loc.file && text_starts_with(decl->name, "__");
}

// Otherwise its integer type is written in its place.
static bool has_enumerators(const Decl *decl)
{
    return decl->enumeration.enumerators.count && decl_is_selected(decl) &&
           !decl->selection.opaque_by;
}

static const char *tag_name(const CEmitter *e, const Decl *decl)
{
    // The records of C++ let the tags in them share a name.
    bool may_be_shared = e->plan->model->is_cpp && decl->parent;
    if ((!decl->name || may_be_shared) && name_of(e->plan, decl))
        return name_of(e->plan, decl);
    if (!decl->name)
        return arena_printf(e->arena, "sdkbind_%s_%zu", e->plan->loading.prefix, decl->index);
    // C++ has one scope for tags and typedefs.
    const Decl *rival = map_get(&e->typedefs, decl->name);
    return rival && typedef_repeated_tag(rival) != decl && !decl_header(decl)
               ? CONCAT(e->arena, "SDKBIND_NAME(", decl->name, ")")
               : c_name(e, decl->name);
}

static const char *choose_type_name(const CEmitter *e, const Decl *decl)
{
    bool is_included = decl_header(decl) || is_built_in(decl);
    if (decl->named_by)
        return c_type_name(&e->spelling, decl->named_by);
    if (decl->kind == DECL_TYPEDEF && is_included)
        return decl->name;
    // One that is left out gives up its name, which the user may want for another.
    if (decl->kind == DECL_TYPEDEF)
        return decl_is_selected(decl) ? c_name(e, decl->name)
                                      : CONCAT(e->arena, "sdkbind_", decl->name);
    if (decl->kind == DECL_ENUM && !(decl->name && (is_included || has_enumerators(decl))))
        return decl->type ? type_keywords(type_resolve(decl->type)) : "void";
    return CONCAT(e->arena, decl_kind_name(decl), " ", tag_name(e, decl));
}

const char *c_type_name(const CSpelling *spelling, const Decl *decl)
{
    const CEmitter *e = (const CEmitter *)spelling;
    if (!e->type_names[decl->index])
        e->type_names[decl->index] = choose_type_name(e, decl);
    const char *name = e->type_names[decl->index];
    return strings_contain(e->hidden_typedefs, name) ? CONCAT(e->arena, "SDKBIND_GLOBAL ", name)
                                                     : name;
}

bool c_is_left_out(const CSpelling *spelling, const Type *type)
{
    return plan_has_unknown_size(((const CEmitter *)spelling)->plan, type);
}

static void need_type(CEmitter *e, const Type *type, Written how_much);

static void need_signature(CEmitter *e, const Signature *signature, Written how_much)
{
    need_type(e, signature->result, how_much);
    FOR_EACH (param, signature->params)
        need_type(e, c_param_type(param), how_much);
}

static void need_type(CEmitter *e, const Type *type, Written how_much)
{
    if (type->kind == TYPE_NAMED)
        need_decl(e, type->named, how_much);
    else if (type->kind == TYPE_POINTER)
        need_type(e, type->inner, WRITTEN_NAME);
    else if (type->kind == TYPE_ATOMIC)
        need_type(e, type->inner, WRITTEN_ALL);
    else if (type->kind == TYPE_ARRAY)
        need_type(e, type->array.of, WRITTEN_ALL);
    else if (type->kind == TYPE_FUNCTION)
        need_signature(e, type->function, WRITTEN_NAME);
}

static bool is_opaque(const CEmitter *e, const Decl *record)
{
    return binding_of(e->plan, record)->layout->is_opaque;
}

static void need_members(CEmitter *e, const Decl *decl)
{
    if (is_opaque(e, decl))
        return;
    FOR_EACH (field, decl->record.fields) {
        if (field_anonymous_record(field))
            need_members(e, field_anonymous_record(field));
        else
            need_type(e, field->type, WRITTEN_ALL);
    }
}

// In C++ a member hides a typedef of the same name throughout its record.
static void find_hidden_typedefs(CEmitter *e, const Decl *decl)
{
    FOR_EACH (field, decl->record.fields) {
        if (field_anonymous_record(field))
            find_hidden_typedefs(e, field_anonymous_record(field));
        else if (field->name && map_get(&e->typedefs, field->name))
            LIST_PUSH(e->arena, &e->hidden_typedefs, c_name(e, field->name));
    }
}

static void write_alignment(CEmitter *e, uint64_t align)
{
    buf_printf(e->out, "SDKBIND_ALIGNED(%llu)", (unsigned long long)align);
}

static void write_bytes(CEmitter *e, const char *name, uint64_t count, size_t indent)
{
    buf_repeat(e->out, ' ', indent);
    // Even an empty array of chars makes gcc pass the floats beside it in an integer register.
    buf_printf(e->out, "%s %s[%llu];\n", count ? "unsigned char" : "struct {}", name,
               (unsigned long long)count);
}

static void write_record(CEmitter *e, const Decl *decl, const char *before, const char *after,
                         size_t indent);

static void write_field(CEmitter *e, const Field *field, uint64_t align, size_t indent)
{
    c_comment(e, field->notes.comment, indent);
    if (align && field_anonymous_record(field)) {
        // An attribute on the member would go to its type.
        buf_repeat(e->out, ' ', indent);
        write_alignment(e, align);
        buf_puts(e->out, " char : 0;\n");
    }
    if (field_anonymous_record(field)) {
        write_record(e, field_anonymous_record(field), "", "", indent);
        return;
    }
    buf_repeat(e->out, ' ', indent);
    if (align) {
        write_alignment(e, align);
        buf_putc(e->out, ' ');
    }
    const char *name = field->name ? c_name(e, field->name) : "";
    buf_puts(e->out, type_is_flexible_array(field->type)
                         ? c_spell_array(&e->spelling, field->type, name, "SDKBIND_FLEXIBLE")
                         : c_spell(&e->spelling, field->type, name));
    if (field->is_bitfield)
        buf_printf(e->out, " : %u", field->bit_width);
    buf_puts(e->out, ";\n");
}

// Callers can then pass any member. No parameter has the type of any other transparent union.
static bool stays_transparent(const CEmitter *e, const Decl *decl)
{
    FOR_EACH (field, decl->record.fields)
        if (field->is_bitfield ||
            (!type_integer(field->type) && type_resolve(field->type)->kind != TYPE_POINTER))
            return false;
    return decl->record.is_transparent && !is_opaque(e, decl);
}

static void write_record(CEmitter *e, const Decl *decl, const char *before, const char *after,
                         size_t indent)
{
    const Record *record = &decl->record;
    const CLayout *layout = c_layout_of(e->plan, decl);
    if (layout->packing == C_PACKING_PRAGMA)
        buf_printf(e->out, "#pragma pack(push, %llu)\n", (unsigned long long)layout->limit);
    if (!indent)
        c_comment(e, doc_comment_of(decl), 0);
    buf_repeat(e->out, ' ', indent);
    BUF_CAT(e->out, before, decl_kind_name(decl), " ",
            layout->packing == C_PACKING_ATTRIBUTE ? "__attribute__((__packed__)) " : "");
    if (layout->is_aligned) {
        write_alignment(e, record->align);
        buf_putc(e->out, ' ');
    }
    if (stays_transparent(e, decl))
        buf_puts(e->out, "\n#if defined __GNUC__ && !defined __cplusplus\n"
                         "__attribute__((__transparent_union__))\n#endif\n");
    if (!indent && !decl->named_by)
        BUF_CAT(e->out, tag_name(e, decl), " ");
    buf_puts(e->out, "{\n");
    bool has_member = false;
    FOR_EACH (field, record->fields) {
        if (is_opaque(e, decl))
            break;
        // The pragma would reach into an anonymous member, which has a layout of its own.
        bool is_shielded = layout->packing == C_PACKING_PRAGMA && field_anonymous_record(field);
        buf_puts(e->out, is_shielded ? "#pragma pack(push)\n#pragma pack()\n" : "");
        write_field(e, field, layout->field_aligns[field_index], indent + INDENT);
        buf_puts(e->out, is_shielded ? "#pragma pack(pop)\n" : "");
        has_member |= field->name != NULL;
    }
    // C++ would give a byte to a record with no members.
    if (layout->tail || (!record->size && !has_member))
        write_bytes(
            e, indent ? arena_printf(e->arena, "sdkbind_bytes_%zu", decl->index) : "sdkbind_bytes",
            layout->tail, indent + INDENT);
    buf_repeat(e->out, ' ', indent);
    BUF_CAT(e->out, "}", after, ";\n",
            layout->packing == C_PACKING_PRAGMA ? "#pragma pack(pop)\n" : "");
}

static void write_checks(CEmitter *e, const Decl *decl)
{
    const char *name = c_type_name(&e->spelling, decl);
    const Record *record = &decl->record;
    buf_printf(e->out, "SDKBIND_LAYOUT(%s, %llu, %llu);\n", name, (unsigned long long)record->size,
               (unsigned long long)(decl->named_by ? decl->named_by->alias.align : record->align));
    if (is_opaque(e, decl) || c_layout_of(e->plan, decl)->is_plain)
        return;
    FOR_EACH (field, record->fields)
        if (field->name && !field->is_bitfield)
            buf_printf(e->out, "SDKBIND_OFFSET(%s, %s, %llu);\n", name, c_name(e, field->name),
                       (unsigned long long)field->bit_offset / 8);
}

// The attribute that gives an enum its size, where its values alone would give it another.
static const char *size_attribute(const Decl *decl)
{
    const Type *type = type_resolve(decl->type);
    bool is_signed = type_is_signed(type);
    unsigned least = 1;
    FOR_EACH (enumerator, decl->enumeration.enumerators)
        while (!integer_equal(integer_truncate(enumerator->value, least * 8, is_signed),
                              enumerator->value) &&
               least < type->size)
            least *= 2;
    if (type->size == (least < 4 ? 4 : least))
        return "";
    if (type->size == least)
        return " __attribute__((__packed__))";
    return type->size == 2 ? " __attribute__((__mode__(__HI__)))"
                           : " __attribute__((__mode__(__DI__)))";
}

static void write_enum(CEmitter *e, const Decl *decl, const char *before, const char *after)
{
    const Type *type = type_resolve(decl->type);
    // Under Microsoft's rules an enum is an int, whatever its values and attributes.
    bool is_msvc = e->plan->model->target.is_msvc;
    bool is_int = type_is_signed(type) && type->integer.rank == INT_INT;
    c_comment(e, doc_comment_of(decl), 0);
    BUF_CAT(e->out, before, "enum", is_msvc ? "" : size_attribute(decl), decl->name ? " " : "",
            decl->name ? tag_name(e, decl) : "");
    if (is_msvc && !is_int)
        BUF_CAT(e->out, " : ", c_spell(&e->spelling, type, ""));
    buf_puts(e->out, " {\n");
    bool lacks_sign = !is_msvc && type_is_signed(type);
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        lacks_sign &= !integer_is_negative(enumerator->value, true);
        // The scopes of C++ let enumerators share a name.
        const char *unique =
            binding_of(e->plan, decl)->enumeration.enumerator_names[enumerator_index];
        c_comment(e, enumerator->notes.comment, INDENT);
        BUF_CAT(e->out, "    ",
                e->plan->model->is_cpp && unique ? unique : c_name(e, enumerator->name), " = ");
        if (enumerator->value.high == 0 && enumerator->value.low <= INT32_MAX)
            buf_number(e->out, enumerator->value.low);
        else
            c_integer(e->out, enumerator->value, type);
        buf_puts(e->out, ",\n");
    }
    // Not every compiler has `enum : int`, and without it only a negative value makes one signed.
    if (lacks_sign)
        buf_printf(e->out, "    sdkbind_%s_signed_%zu __attribute__((__unused__)) = -1,\n",
                   e->plan->loading.prefix, decl->index);
    BUF_CAT(e->out, "}", after, ";\n");
}

// The attribute, if the typedef has an alignment of its own.
static const char *typedef_alignment(const CEmitter *e, const Decl *decl)
{
    if (!decl->alias.align || decl->alias.align == decl->type->align)
        return "";
    return arena_printf(e->arena, " __attribute__((__aligned__(%llu)))",
                        (unsigned long long)decl->alias.align);
}

// A tag with no name is written together with the typedef that names it.
static void define_tag(CEmitter *e, const Decl *decl)
{
    const Decl *owner = decl->named_by;
    const char *before = owner ? CONCAT(e->arena, "typedef ", c_qualifiers(owner->type)) : "";
    const char *after =
        owner ? CONCAT(e->arena, " ", c_type_name(&e->spelling, owner), typedef_alignment(e, owner))
              : "";
    if (decl->kind == DECL_ENUM && !has_enumerators(decl)) {
        if (owner)
            BUF_CAT(e->out, before, type_keywords(type_resolve(decl->type)), after, ";\n");
        return;
    }
    if (decl->kind == DECL_RECORD)
        need_members(e, decl);
    c_separate(e);
    if (decl->kind == DECL_ENUM) {
        write_enum(e, decl, before, after);
    } else {
        find_hidden_typedefs(e, decl);
        write_record(e, decl, before, after, 0);
        e->hidden_typedefs.count = 0;
        if (!e->plan->settings->no_layout_tests)
            write_checks(e, decl);
    }
    c_separate(e);
}

static void write_typedef(CEmitter *e, const Decl *decl)
{
    if (decl->notes.comment)
        c_separate(e);
    c_comment(e, decl->notes.comment, 0);
    const char *name = c_type_name(&e->spelling, decl);
    BUF_CAT(e->out, "typedef ",
            decl->type->kind == TYPE_FUNCTION
                ? c_spell_function(&e->spelling, decl->type->function, name, NULL)
                : c_spell(&e->spelling, decl->type, name),
            typedef_alignment(e, decl), ";\n");
}

static void need_typedef(CEmitter *e, const Decl *decl, Written how_much)
{
    const Decl *tag = typedef_repeated_tag(decl);
    bool is_part_of_tag = tag && tag->named_by == decl;
    // An alignment can be given only to a type that has one.
    need_type(e, decl->type, *typedef_alignment(e, decl) ? WRITTEN_ALL : WRITTEN_NAME);
    if (e->written[decl->index] == WRITTEN_NOTHING && !is_part_of_tag && !decl->is_macro)
        write_typedef(e, decl);
    if (e->written[decl->index] < how_much)
        e->written[decl->index] = how_much;
    need_type(e, decl->type, how_much);
}

static void need_decl(CEmitter *e, const Decl *decl, Written how_much)
{
    Written *written = &e->written[decl->index];
    if (*written >= how_much || is_built_in(decl) || binding_of(e->plan, decl)->has_unknown_size)
        return;
    if (decl_header(decl)) {
        *written = WRITTEN_ALL;
        strings_add_once(e->arena, &e->standard_headers, decl_header(decl));
    } else if (decl->kind == DECL_TYPEDEF) {
        need_typedef(e, decl, how_much);
    } else if (decl->kind == DECL_RECORD && !decl->named_by &&
               (how_much == WRITTEN_NAME || decl_is_incomplete(decl))) {
        if (*written == WRITTEN_NOTHING)
            BUF_CAT(e->out, c_type_name(&e->spelling, decl), ";\n");
        *written = how_much;
    } else {
        // A record's members may point to it, even from the parameters of a function.
        if (decl->kind == DECL_RECORD && !decl->named_by)
            need_decl(e, decl, WRITTEN_NAME);
        *written = WRITTEN_ALL;
        if (!decl_is_incomplete(decl))
            define_tag(e, decl);
    }
}

static void check_system_type(void *emitter, const Decl *decl)
{
    CEmitter *e = emitter;
    bool is_number = decl->kind == DECL_TYPEDEF && type_resolve(decl->type)->kind == TYPE_INT;
    bool is_record = decl->kind == DECL_RECORD && decl->record.is_complete;
    if (!decl_header(decl) || !(is_number || is_record) || e->written[decl->index])
        return;
    need_decl(e, decl, WRITTEN_ALL);
    buf_printf(e->out, "SDKBIND_SET_UP(%s, %llu);\n", c_type_name(&e->spelling, decl),
               (unsigned long long)(is_number ? decl->type->size : decl->record.size));
}

// A macro such as _FILE_OFFSET_BITS does nothing if a header of the system came before the loader.
static void check_system_types(CEmitter *e)
{
    FOR_EACH (decl, e->plan->model->decls)
        if (c_declares(e, decl))
            decl_visit_needs(decl, check_system_type, e);
}

void c_types(CEmitter *e)
{
    Decls decls = e->plan->model->decls;
    if (e->feature_macros.count && !e->plan->settings->no_layout_tests)
        check_system_types(e);
    FOR_EACH (decl, decls)
        if (decl->kind == DECL_TYPEDEF && !decl->is_macro && decl_is_selected(decl))
            map_put(e->arena, &e->typedefs, decl->name, decl);
    FOR_EACH (decl, decls) {
        pieces_cut(e->cutter, e->out);
        // A record with no name is of use only to what names it.
        bool is_wanted = decl->kind != DECL_RECORD || decl_c_name(decl);
        if (decl_is_type(decl) && decl_is_selected(decl) && is_wanted && !decl->is_macro)
            need_decl(e, decl, decl_is_tag(decl) ? WRITTEN_ALL : WRITTEN_NAME);
    }
    FOR_EACH (table, e->plan->tables)
        FOR_EACH (member, table->members)
            need_signature(e, member.decl->type->function, WRITTEN_ALL);
    FOR_EACH (decl, decls) {
        if (decl_is_tag(decl) || !plan_declares(e->plan, decl))
            continue;
        if (decl_header(decl))
            need_decl(e, decl, WRITTEN_ALL);
        else if (decl->kind == DECL_FUNCTION)
            need_signature(e, decl->type->function, WRITTEN_ALL);
        else
            need_type(e, decl->type, decl->kind == DECL_CONSTANT ? WRITTEN_ALL : WRITTEN_NAME);
    }
}
