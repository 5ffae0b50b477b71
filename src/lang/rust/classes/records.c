// The type of a class or an enum, and the traits of support/objects.rs that it implements.
#include "lang/rust/classes/classes.h"

static const char *number(const Classes *c, uint64_t value)
{
    return arena_printf(c->arena, "%llu", (unsigned long long)value);
}

// An enum may hold any value of its integer, so it cannot be one of Rust's.
void classes_enum(Classes *c, const ApiEnum *enumeration)
{
    Emitter *e = c->e;
    const char *name = classes_name(c, enumeration);
    rust_separate(e);
    rust_notes(e, enumeration->comment, NULL);
    LINE(e, "#[repr(transparent)]");
    LINE(e, "#[derive(Debug, Default, Copy, Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]");
    ITEM_LINE(e, "pub struct ", name, "(pub ", classes_c_type(c, enumeration->integer), ");");
    rust_separate(e);
    BLOCK_OPEN(e, "impl ", name);
    for (size_t i = 0; i < enumeration->enumerators.count; i++) {
        const ApiEnumerator *enumerator = &enumeration->enumerators.items[i];
        rust_notes(e, enumerator->comment, NULL);
        START(e, "pub const ", classes_name(c, enumerator), ": Self = Self(");
        rust_value(e, &(Value){.kind = VALUE_INTEGER, .integer = enumerator->value},
                   enumeration->integer);
        buf_puts(e->out, ");\n");
        rust_end_item(e);
    }
    rust_close(e);
    rust_separate(e);
    ITEM_LINE(e, "__cpp::bit_operators!(", name, ");");
}

static void write_struct(Classes *c, const ApiClass *class, const char *name)
{
    Emitter *e = c->e;
    Strings wanted = {0}, checks = {0};
    FOR_EACH (field, class->scope->fields)
        LIST_PUSH(c->arena, &wanted, field->name);
    const char **names = classes_distinct_names(c, wanted);
    LINE(e, "#[repr(C, align(", number(c, class->align), "))]");
    LINE(e, "#[derive(Debug, Copy, Clone)]");
    ITEM_OPEN(e, "pub struct ", name);
    FOR_EACH (field, class->scope->fields) {
        const ApiType *type = field->get->result;
        if (!field->get->has_self)
            continue;
        const char *own = names[field_index];
        const char *item = type->kind == API_OBJECT ? classes_path(c, type->class->scope)
                                                    : classes_type(c, type, AS_RESULT, "'_");
        rust_notes(e, field->comment, NULL);
        LINE(e, "pub ", own, ": ",
             field->count ? CONCAT(c->arena, "[", item, "; ", number(c, field->count), "]") : item,
             ",");
        if (rust_is_at_least(e->rust, 77))
            LIST_PUSH(c->arena, &checks,
                      CONCAT(c->arena, "::std::mem::offset_of!(", name, ", ", own,
                             ") == ", number(c, field->offset)));
    }
    rust_close(e);
    rust_separate(e);
    OPEN(e, "const _: () =");
    LINE(e, "assert!(__cpp::size_of::<", name, ">() == ", number(c, class->size), ");");
    LINE(e, "assert!(__cpp::align_of::<", name, ">() == ", number(c, class->align), ");");
    FOR_EACH (check, checks)
        LINE(e, "assert!(", check, ");");
    e->indent -= INDENT;
    ITEM_LINE(e, "};");
}

static void write_opaque(Classes *c, const char *name)
{
    LINE(c->e, "#[repr(C)]");
    ITEM_OPEN(c->e, "pub struct ", name);
    LINE(c->e, "_hidden: __cpp::Hidden,");
    rust_close(c->e);
    rust_separate(c->e);
    ITEM_LINE(c->e, "__cpp::opaque!(", name, ");");
}

// Implements a trait whose one function takes an address.
static void write_link(Classes *c, const char *trait, const char *name, const char *function,
                       const char *body)
{
    Emitter *e = c->e;
    rust_separate(e);
    ITEM_OPEN(e, "unsafe impl __cpp::", trait, " for ", name);
    LINE(e, "#[inline]");
    OPEN(e, "unsafe fn ", function, "(__x: __cpp::Address)",
         text_equal(function, "delete") ? "" : " -> __cpp::Address");
    LINE(e, body);
    rust_close(e);
    rust_close(e);
}

static const char *passed_to(const Classes *c, const ApiCall *call, const char *object)
{
    return CONCAT(c->arena, classes_raw(c, call), "(", object, " as _)");
}

static const char *upcast(const Classes *c, const ApiAncestor *ancestor)
{
    const char *call = CONCAT(c->arena, passed_to(c, ancestor->upcast, "__x"), " as _");
    return ancestor->is_fixed ? CONCAT(c->arena, "__cpp::fixed_base!(__x, ", call, ")") : call;
}

const ApiAncestor *classes_first_base(const ApiClass *class)
{
    FOR_EACH (ancestor, class->ancestors)
        if (ancestor->is_direct)
            return ancestor;
    return NULL;
}

static void write_casts(Classes *c, const ApiClass *class, const char *name)
{
    FOR_EACH (ancestor, class->ancestors) {
        const char *base = classes_path(c, ancestor->class->scope);
        write_link(c, CONCAT(c->arena, "Inherits<", base, ">"), name, "to_base",
                   upcast(c, ancestor));
        if (ancestor->downcast)
            write_link(c, CONCAT(c->arena, "FoundFrom<", base, ">"), name, "from_base",
                       CONCAT(c->arena, passed_to(c, ancestor->downcast, "__x"), " as _"));
    }
    const ApiAncestor *first = classes_first_base(class);
    rust_separate(c->e);
    if (first)
        ITEM_LINE(c->e, "__cpp::first_base!(", name, ", ", classes_path(c, first->class->scope),
                  ");");
}

void classes_class(Classes *c, const ApiClass *class)
{
    Emitter *e = c->e;
    const char *name = classes_name(c, class->scope);
    rust_separate(e);
    rust_notes(e, class->scope->comment, NULL);
    if (classes_is_struct(class))
        write_struct(c, class, name);
    else
        write_opaque(c, name);
    rust_separate(e);
    BLOCK_OPEN(e, "impl ", name);
    classes_constants(c, class->scope);
    classes_functions(c, class->scope);
    rust_close(e);
    rust_separate(e);
    ITEM_LINE(e, "impl __cpp::CppClass for ", name, " {}");
    if (class->destroy)
        write_link(c, "Deletable", name, "delete", passed_to(c, class->destroy, "__x"));
    if (class->share)
        write_link(c, "Shareable", name, "share",
                   CONCAT(c->arena, passed_to(c, class->share, "__x"), " as _"));
    write_casts(c, class, name);
    if (class->implementation)
        classes_trait(c, class);
}
