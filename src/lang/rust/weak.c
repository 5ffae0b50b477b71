// Weak functions and variables, which a program may lack.
//
// Stable Rust has no weak references, but its assembler does. So a few directives put the weak
// symbol's address, or null, in a word of data. A function calls through that word, a variable
// becomes a function that returns it, and `has_function` tests it.
#include "lang/rust/emitter.h"
#include "pass/lower.h"

// The release of Rust that made global_asm! stable for the machine, or 0 if there is none.
static unsigned first_release_with_assembly(const Target *target)
{
    static const struct {
        const char *arch;
        unsigned release;
    } machines[] = {{"x86_64", 59},  {"i386", 59},    {"arm", 59},         {"aarch64", 59},
                    {"riscv32", 59}, {"riscv64", 59}, {"loongarch64", 72}, {"s390x", 84}};
    for (size_t i = 0; i < COUNT(machines); i++)
        if (target_is(target, machines[i].arch))
            return machines[i].release;
    return 0;
}

// Any other stays an ordinary reference, so a program that uses it and lacks it does not link.
bool rust_is_reached_weakly(const Emitter *e, const Callee *callee)
{
    const Target *target = &e->plan->model->target;
    if (!callee->is_weak || callee->is_looked_up || callee->via != VIA_SYMBOL ||
        callee->is_verbatim || e->rust->is_compatible || !text_is_identifier(callee->symbol))
        return false;
    unsigned release = first_release_with_assembly(target);
    // Function pointers are signed on arm64e.
    bool is_mach_o = target->os == OS_MACOS && !text_starts_with(target->triple, "arm64e");
    return release && rust_is_at_least(e->rust, release) && (target_uses_elf(target) || is_mach_o);
}

static const char *slot_symbol(const Emitter *e, const Callee *callee)
{
    const char *name = callee_lookup_name(e->arena, callee);
    return arena_printf(e->arena, "__sdkbind_weak_%s_%08x", callee->symbol,
                        (unsigned)hash_bytes(name, strlen(name)));
}

static const char *slot_name(const Emitter *e, const Callee *callee)
{
    const char *name = name_of(e->plan, callee->decl);
    const char *ascii =
        text_is_identifier(name)
            ? name
            : arena_printf(e->arena, "%08x", (unsigned)hash_bytes(name, strlen(name)));
    return names_global(e->plan, CONCAT(e->arena, "__weak_", ascii));
}

static void write_directive(Emitter *e, const char *text)
{
    START(e, "    ");
    rust_string_literal(e->out, text);
    buf_puts(e->out, ",\n");
}

#define DIRECTIVE(e, ...) write_directive(e, CONCAT((e)->arena, __VA_ARGS__))

// The word is itself weak and guarded, so that two copies of the bindings can be in one program.
static void write_assembly(Emitter *e, const Callee *callee)
{
    const Target *target = &e->plan->model->target;
    bool is_elf = target_uses_elf(target);
    const char *slot = CONCAT(e->arena, is_elf ? "" : "_", slot_symbol(e, callee));
    const char *reference =
        is_elf ? CONCAT(e->arena, slot, "_target") : CONCAT(e->arena, "_", callee->symbol);
    LINE(e, e->std, "::arch::global_asm!(");
    DIRECTIVE(e, ".ifndef ", slot);
    if (is_elf) {
        // Unlike .weak, this leaves the symbol as it is if the same file defines it.
        DIRECTIVE(e, ".weakref ", reference, ", \"", callee_lookup_name(e->arena, callee), "\"");
        DIRECTIVE(e, ".pushsection .data.rel.ro.", slot, ", \"aw\"");
        DIRECTIVE(e, ".weak ", slot);
        DIRECTIVE(e, ".hidden ", slot);
    } else {
        DIRECTIVE(e, ".weak_reference ", reference);
        DIRECTIVE(e, ".pushsection __DATA, __const");
        DIRECTIVE(e, ".private_extern ", slot);
        DIRECTIVE(e, ".weak_definition ", slot);
    }
    DIRECTIVE(e, ".p2align 3");
    DIRECTIVE(e, slot, target->pointer_size == 8 ? ": .quad " : ": .long ", reference);
    DIRECTIVE(e, ".popsection");
    DIRECTIVE(e, ".endif");
    LINE(e, ");");
    rust_end_item(e);
}

static const char *pointer_to(const Type *type)
{
    return type->is_const ? "*const " : "*mut ";
}

static void write_slot(Emitter *e, const Callee *callee)
{
    rust_separate(e);
    write_assembly(e, callee);
    ITEM_OPEN(e, rust_extern_keywords(e), " \"C\"");
    LINE(e, "#[link_name = \"", slot_symbol(e, callee), "\"]");
    const Type *type = callee->decl->type;
    if (callee->decl->kind == DECL_VARIABLE) {
        START(e, "static ", slot_name(e, callee), ": ", pointer_to(type));
        rust_finish_with_type(e, type, ";");
    } else {
        START(e, "static ", slot_name(e, callee), ": ", rust_std(e, STD_OPTION),
              "<unsafe extern \"", rust_abi_of(e, callee->decl), "\" fn");
        rust_finish_with_signature(e, type->function, ">;");
    }
    rust_close(e);
}

// Rust cannot pass variadic arguments on, but it can call the word itself.
static void write_variadic(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const char *name = CONCAT(e->arena, slot_name(e, callee), "_call");
    rust_separate(e);
    ITEM_OPEN(e, rust_extern_keywords(e), " \"C\"");
    rust_decl_notes(e, decl);
    LINE(e, "#[link_name = \"", slot_symbol(e, callee), "\"]");
    START(e, "pub static ", name, ": unsafe extern \"", rust_abi_of(e, decl), "\" fn");
    rust_finish_with_signature(e, decl->type->function, ";");
    rust_close(e);
    ITEM_LINE(e, "pub use self::", name, " as ", name_of(e->plan, decl), ";");
}

static void write_variable(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    rust_separate(e);
    rust_decl_notes(e, decl);
    if (decl->notes.comment)
        rust_comment(e, "///");
    rust_comment(e, "/// Returns the address of the weak variable, or null if it is missing.");
    LINE(e, "#[inline(never)]");
    ITEM_START(e, "pub fn ", name_of(e->plan, decl), "() -> ", pointer_to(decl->type));
    rust_finish_with_type(e, decl->type, " {");
    e->indent += INDENT;
    LINE(e, "unsafe { self::", slot_name(e, callee), " }");
    rust_close(e);
}

// The word is hidden from other shared libraries, so what reads it must not be inlined into one.
static void write_caller(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    Signature signature = rust_signature_to_define(e, decl->type->function);
    rust_separate(e);
    rust_decl_notes(e, decl);
    rust_must_use_attribute(e, decl);
    LINE(e, "#[inline(never)]");
    ITEM_START(e, "pub unsafe extern \"", rust_abi_of(e, decl), "\" fn ", name_of(e->plan, decl));
    rust_finish_with_signature(e, &signature, " {");
    e->indent += INDENT;
    LINE(e, "unsafe { self::", slot_name(e, callee), ".expect(\"the weak function ", callee->symbol,
         " is missing\")", rust_arguments(e, &signature), " }");
    rust_close(e);
}

static void write_has_function(Emitter *e)
{
    const char *name = names_local(e->plan, "name");
    rust_separate(e);
    rust_comment(
        e,
        "/// Whether the function or variable with this C name is there. A weak one may not be.");
    LINE(e, "#[inline(never)]");
    ITEM_OPEN(e, "pub fn ", names_global(e->plan, "has_function"), "(", name, ": &str) -> bool");
    OPEN(e, "match ", name);
    Map listed = {0};
    FOR_EACH (callee, e->plan->callees) {
        if (map_get(&listed, callee->decl->name)) // a macro has taken the name
            continue;
        map_put(e->arena, &listed, callee->decl->name, callee);
        START(e, "");
        rust_string_literal(e->out, callee->decl->name);
        if (!rust_is_reached_weakly(e, callee))
            buf_puts(e->out, " => true,\n");
        else if (callee->decl->kind == DECL_VARIABLE)
            BUF_CAT(e->out, " => unsafe { !", slot_name(e, callee), ".is_null() },\n");
        else
            BUF_CAT(e->out, " => unsafe { ", slot_name(e, callee), ".is_some() },\n");
    }
    LINE(e, "_ => false,");
    rust_close(e);
    rust_close(e);
}

void rust_weak_items(Emitter *e)
{
    bool has_any = false;
    FOR_EACH (callee, e->plan->callees) {
        if (!rust_is_reached_weakly(e, callee))
            continue;
        has_any = true;
        if (!e->is_in_macros)
            write_slot(e, callee);
        if (!rust_declares_here(e, callee->decl))
            continue;
        if (callee->decl->kind == DECL_VARIABLE)
            write_variable(e, callee);
        else if (callee->decl->type->function->is_variadic)
            write_variadic(e, callee);
        else
            write_caller(e, callee);
    }
    if (has_any && !e->is_in_macros)
        write_has_function(e);
}
