// Functions and variables, in one extern block for each calling convention.
#include "lang/rust/emitter.h"
#include "pass/lower.h"

// An extern block takes only ASCII names, so any other is declared under a stand-in.
static const char *declared_name(const Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    if (text_is_identifier(name))
        return name;
    return names_local(
        e->plan, arena_printf(e->arena, "__symbol_%08x", (unsigned)hash_bytes(name, strlen(name))));
}

static void write_extern(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const char *name = declared_name(e, decl), *symbol = callee_lookup_name(e->arena, callee);
    if (decl->notes.comment)
        rust_separate(e);
    rust_decl_notes(e, decl);
    if (callee->is_verbatim || !text_equal(name, symbol))
        rust_link_name_attribute(e, callee);
    if (decl->kind == DECL_FUNCTION) {
        rust_must_use_attribute(e, decl);
        START(e, "pub fn ", name);
        rust_finish_with_signature(e, decl->type->function, ";");
    } else {
        bool is_fixed = decl->type->is_const && !decl->type->is_volatile;
        START(e, is_fixed ? "pub static " : "pub static mut ", name, ": ");
        rust_finish_with_type(e, decl->type, ";");
    }
    rust_end_item(e);
}

// Code reaches a DLL's variable only through its import table. GNU's linker sees to that by itself.
static bool needs_import(const Emitter *e, const Callee *callee)
{
    return callee->is_dllimport && callee->decl->kind == DECL_VARIABLE &&
           e->plan->model->target.is_msvc;
}

typedef struct {
    const char *abi;
    bool is_imported;
    LIST(const Callee *) callees;
} Block;

typedef LIST(Block) Blocks;

static void add_to_block(Emitter *e, Blocks *blocks, const Callee *callee)
{
    Block wanted = {rust_abi_of(e, callee->decl), needs_import(e, callee), {0}};
    size_t at = 0;
    while (at < blocks->count && !(text_equal(blocks->items[at].abi, wanted.abi) &&
                                   blocks->items[at].is_imported == wanted.is_imported))
        at++;
    if (at == blocks->count)
        LIST_PUSH(e->arena, blocks, wanted);
    LIST_PUSH(e->arena, &blocks->items[at].callees, callee);
}

static void open_block(Emitter *e, const Block *block)
{
    rust_separate(e);
    if (block->is_imported) {
        // The name of the library's own import file is the build's business.
        rust_comment(
            e, "// Naming any DLL makes rustc import these, from whichever library has them.");
        LINE(e, "#[link(name = \"kernel32\")]");
    }
    if (e->rust->wasm_module) {
        START(e, "#[link(wasm_import_module = ");
        rust_string_literal(e->out, e->rust->wasm_module);
        buf_puts(e->out, ")]\n");
    }
    rust_attribute_lines(e, e->rust->extern_attributes);
    BLOCK_OPEN(e, rust_extern_keywords(e), " \"", block->abi, "\"");
}

void rust_externs(Emitter *e)
{
    LIST(const Callee *) linked = {0};
    Blocks blocks = {0};
    FOR_EACH (callee, e->plan->callees) {
        if (callee->is_looked_up || !rust_declares_here(e, callee->decl) ||
            rust_is_reached_weakly(e, callee))
            continue;
        LIST_PUSH(e->arena, &linked, callee);
        add_to_block(e, &blocks, callee);
    }
    FOR_EACH (block, blocks) {
        open_block(e, &block);
        FOR_EACH (callee, block.callees)
            write_extern(e, callee);
        rust_close(e);
    }
    rust_weak_items(e);

    // Those that were declared under stand-ins get their names back.
    rust_separate(e);
    FOR_EACH (callee, linked) {
        const char *name = name_of(e->plan, callee->decl);
        if (!text_is_identifier(name))
            ITEM_LINE(e, "pub use self::", declared_name(e, callee->decl), " as ", name, ";");
    }
}
