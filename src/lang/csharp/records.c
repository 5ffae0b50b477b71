// Structs. Each states its size and the offset of every field, so padding and packing need no
// thought, and the fields of anonymous members can be its own.
#include "lang/csharp/emitter.h"

#include "pass/layout.h"
#include "pass/names.h"

// The most that .NET aligns a local variable or an object's field to.
static uint64_t managed_align(const CsEmitter *e, uint64_t align)
{
    uint64_t word = e->plan->model->target.pointer_size;
    return align < word ? align : word;
}

// A property takes the names of its accessors too.
static const char *claim(CsEmitter *e, Map *scope, const char *name, bool is_property)
{
    while (is_property && (map_get(scope, name) || map_get(scope, CONCAT(e->arena, "get_", name)) ||
                           map_get(scope, CONCAT(e->arena, "set_", name))))
        name = CONCAT(e->arena, name, "_");
    name = names_claim(e->plan, scope, name, scope);
    if (is_property) {
        names_claim(e->plan, scope, CONCAT(e->arena, "get_", name), scope);
        names_claim(e->plan, scope, CONCAT(e->arena, "set_", name), scope);
    }
    return cs_name(e, name);
}

CsMembers *cs_members(CsEmitter *e, const Decl *record)
{
    if (e->members[record->index])
        return e->members[record->index];
    CsMembers *members = e->members[record->index] = ARENA_NEW(e->arena, CsMembers);
    // No member may have its struct's name.
    names_claim(e->plan, &members->scope, name_of(e->plan, record), record);
    Members reachable = lower_members(e->plan, record);
    FOR_EACH (member, reachable) {
        const Field *field = member.field;
        if (!field->name)
            continue;
        member.name = claim(e, &members->scope, names_escape(e->plan, field->name),
                            field->is_bitfield || !field->type->size);
        LIST_PUSH(e->arena, &members->all, member);
    }
    return members;
}

static void write_field(CsEmitter *e, uint64_t offset, const char *access, const char *type,
                        const char *name)
{
    CS_LINE(e, "[FieldOffset(", cs_number(e, offset), ")] ", access, " ", type, " ", name, ";");
}

static void write_bitfield(CsEmitter *e, Member member, const char *storage)
{
    const Type *type = member.field->type, *resolved = type_resolve(type);
    bool is_bool = resolved->kind == TYPE_BOOL;
    // A bit-field is a number, even if its typedef is opaque.
    if (plan_look_through(e->plan, type)->resolved)
        type = resolved;
    const char *spelled = is_bool ? "bool" : cs_type(e, type);
    const char *place = CONCAT(e->arena, storage, ", ", cs_number(e, member.bit_offset), ", ",
                               cs_number(e, member.field->bit_width));
    CS_LINE(e, "public ", spelled, " ", member.name);
    cs_open(e);
    if (is_bool) {
        CS_LINE(e, "readonly get => __Memory.GetBits(in ", place, ") != 0;");
        CS_LINE(e, "set => __Memory.SetBits(ref ", place, ", value ? 1u : 0u);");
    } else if (layout_is_bytes(e->plan, resolved)) {
        CS_LINE(e, "readonly get => __Memory.GetBitsAsBytes(in ", place, ", default(", spelled,
                "));");
        CS_LINE(e, "set => __Memory.SetBitsFromBytes(ref ", place, ", value);");
    } else {
        const char *integer = cs_integer_type(type->size, type_is_signed(type));
        const char *step =
            cs_kind(e, type) == CS_INTEGER ? "" : CONCAT(e->arena, "(", integer, ")");
        CS_LINE(e, "readonly get => (", spelled, ")", step,
                type_is_signed(type) ? "__Memory.GetSignedBits(in " : "__Memory.GetBits(in ", place,
                ");");
        CS_LINE(e, "set => __Memory.SetBits(ref ", place, ", unchecked((global::System.UInt128)",
                step, "value));");
    }
    cs_close(e);
}

// The alignment that .NET gives the type, or less.
static uint64_t known_align(CsEmitter *e, const Type *type)
{
    const Type *resolved = type_resolve(type);
    if (resolved->kind == TYPE_ARRAY || resolved->kind == TYPE_VECTOR)
        return known_align(e, resolved->array.of);
    return layout_is_bytes(e->plan, resolved) || !resolved->size ? 1 : resolved->align;
}

static void write_members(CsEmitter *e, const Decl *decl, const Layout *layout, Map *scope)
{
    const CsMembers *members = cs_members(e, decl);
    uint64_t align = 1;
    bool needs_bytes = layout->is_opaque;
    FOR_EACH (member, members->all)
        needs_bytes |= member.field->is_bitfield;
    const char *storage = needs_bytes ? claim(e, scope, "_bytes", false) : NULL;
    FOR_EACH (member, members->all) {
        const Field *field = member.field;
        cs_notes(e, field->notes, NULL);
        if (field->is_bitfield) {
            write_bitfield(e, member, storage);
        } else if (field->type->size) {
            write_field(e, member.bit_offset / 8, "public", cs_type(e, field->type), member.name);
            uint64_t own = known_align(e, field->type);
            align = own > align ? own : align;
        } else {
            const char *pointer = cs_pointer_to(e, field->type);
            CS_LINE(e, "public readonly ", pointer, " ", member.name, " => (", pointer,
                    ")__Memory.At(in this, ", cs_number(e, member.bit_offset / 8), ");");
        }
    }
    if (storage)
        write_field(e, 0, "private", cs_bytes_type(e, layout->size), storage);
    if (align < managed_align(e, layout->align))
        write_field(e, 0, "private", cs_integer_type(managed_align(e, layout->align), false),
                    claim(e, scope, "_alignment", false));
}

static void write_allocator(CsEmitter *e, const char *type, uint64_t align, Map *scope)
{
    const char *constant = claim(e, scope, "Alignment", false);
    cs_separate(e);
    CS_LINE(e, "public const int ", constant, " = ", cs_number(e, align), ";");
    CS_LINE(
        e,
        "/// <summary>Zeroed memory that is aligned as C needs. Free it with NativeMemory.AlignedFree.</summary>");
    CS_LINE(e, "public static ", type, "* ", claim(e, scope, "Allocate", false),
            "(nuint count = 1) => (", type, "*)__Memory.Allocate(count, (nuint)sizeof(", type,
            "), ", constant, ");");
}

bool cs_is_over_aligned(const CsEmitter *e, const Decl *decl)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    return layout && layout->size &&
           layout_align_in_c(e->plan, decl) > managed_align(e, layout->align);
}

void cs_record(CsEmitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    const Layout *layout = binding->layout;
    const char *name = cs_name(e, binding->name);
    uint64_t align = layout ? layout_align_in_c(e->plan, decl) : 1;
    bool is_over_aligned = cs_is_over_aligned(e, decl);
    cs_separate(e);
    cs_decl_notes(
        e, decl,
        is_over_aligned
            ? "C needs more alignment than .NET gives a variable. For a pointer that C will use, call Allocate."
            : NULL);
    if (!layout) {
        CS_LINE(e, "public struct ", name, " { }");
        return;
    }
    CS_LINE(e, "[StructLayout(LayoutKind.Explicit, Size = ", cs_number(e, layout->size),
            ", Pack = ",
            cs_number(e, managed_align(e, layout->align < align ? layout->align : align)), ")]");
    CS_LINE(e, "public struct ", name);
    cs_open(e);
    Map *scope = &cs_members(e, decl)->scope;
    write_members(e, decl, layout, scope);
    if (plan_default(e->plan, decl)) {
        cs_separate(e);
        CS_LINE(e, "public ", name, "()");
        cs_open(e);
        CS_LINE(e, "this = default;");
        cs_assign(e, "this", binding->record.default_value,
                  &(Type){.kind = TYPE_NAMED, .named = decl});
        cs_close(e);
    }
    if (is_over_aligned)
        write_allocator(e, name, align, scope);
    cs_close(e);
    cs_separate(e);
}

void cs_typedef_alignment(CsEmitter *e, const Decl *decl)
{
    uint64_t align = decl->alias.align;
    if (!decl->type->size || align == managed_align(e, known_align(e, decl->type)))
        return;
    const char *name = CONCAT(e->arena, name_of(e->plan, decl), "_Alignment");
    CS_LINE(e, "public const int ", cs_helper_name(e, name), " = ", cs_number(e, align), ";");
}
