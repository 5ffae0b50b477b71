// An SDK's functions, with their comments, take as long to write as all its other items. So they
// are written on a second thread, by a copy of the emitter that has its own arena and text.
#include "emit/rust/emitter.h"

#include "base/os.h"

// For fewer, starting the thread would take longer than the work.
enum { FEWEST_DECLARATIONS = 500 };

struct Aside {
    Arena arena;
    Plan plan;
    Buf text;
    Emitter emitter;
    OsThread *thread;
};

static void write_aside(void *aside)
{
    rust_extern_blocks(&((Aside *)aside)->emitter);
}

Aside *rust_start_extern_blocks(const Emitter *e)
{
    Aside *aside = ARENA_NEW(e->arena, Aside);
    aside->plan = *e->plan;
    aside->emitter = *e;
    aside->plan.arena = aside->emitter.arena = aside->text.arena = &aside->arena;
    aside->emitter.plan = &aside->plan;
    aside->emitter.out = &aside->text;
    aside->emitter.doc = doc_new(&aside->arena);
    // Callbacks and patterns can serve only one thread.
    bool is_independent = !e->plan->callbacks && !e->rust->abis.count;
    if (is_independent && e->plan->model->decls.count >= FEWEST_DECLARATIONS)
        aside->thread = os_start_thread(e->arena, write_aside, aside);
    return aside;
}

void rust_finish_extern_blocks(Emitter *e, Aside *aside)
{
    if (aside->thread)
        os_join_thread(aside->thread);
    else
        write_aside(aside);
    const Emitter *other = &aside->emitter;
    for (size_t id = 0; id < STD_COUNT; id++)
        e->std_names[id] = e->std_names[id] ? e->std_names[id] : other->std_names[id];
    for (size_t helper = 0; helper < SUPPORT_COUNT; helper++)
        e->uses[helper] |= other->uses[helper];
    e->alignments |= other->alignments;
    e->names_users_items |= other->names_users_items;
    rust_separate(e);
    buf_write(e->out, buf_text(&aside->text), aside->text.length);
}
