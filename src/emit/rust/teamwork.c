// An SDK's functions, with their comments, are most of the text. A second thread starts on them
// while this one writes the types, and then both take batches until none is left.
#include "emit/rust/emitter.h"

#include "base/os.h"

#include <stdatomic.h>

// For fewer batches, starting the thread would take longer than the work.
enum { BATCH_SIZE = 32, FEWEST_BATCHES = 8 };

// Each batch is written after this, because blank lines depend on what went before.
static const char END_OF_ITEM[] = ";\n";

// A copy of the emitter, with an arena and text of its own.
typedef struct {
    Teamwork *work;
    Arena arena;
    Plan plan;
    Buf text;
    Emitter emitter;
} Worker;

struct Teamwork {
    Externs externs;
    const char **batches;
    size_t count;
    atomic_size_t next;
    OsThread *thread;
    Worker *helper;
};

static Worker *new_worker(const Emitter *e, Teamwork *work)
{
    Worker *worker = ARENA_NEW(e->arena, Worker);
    *worker = (Worker){.work = work, .plan = *e->plan, .emitter = *e};
    worker->plan.arena = worker->emitter.arena = worker->text.arena = &worker->arena;
    worker->emitter.plan = &worker->plan;
    worker->emitter.out = &worker->text;
    worker->emitter.doc = doc_new(&worker->arena);
    buf_puts(&worker->text, END_OF_ITEM);
    return worker;
}

static void write_batches(void *data)
{
    Worker *worker = data;
    Teamwork *work = worker->work;
    for (size_t taken; (taken = work->next++) < work->count;) {
        size_t start = worker->text.length = strlen(END_OF_ITEM), first = taken * BATCH_SIZE;
        for (size_t i = first; i < first + BATCH_SIZE && i < work->externs.count; i++)
            rust_extern(&worker->emitter, work->externs, i);
        work->batches[taken] =
            arena_strndup(&worker->arena, worker->text.bytes + start, worker->text.length - start);
    }
}

static void adopt_uses(Emitter *e, const Emitter *other)
{
    for (size_t id = 0; id < STD_COUNT; id++)
        e->std_names[id] = e->std_names[id] ? e->std_names[id] : other->std_names[id];
    for (size_t helper = 0; helper < SUPPORT_COUNT; helper++)
        e->uses[helper] |= other->uses[helper];
    e->alignments |= other->alignments;
    e->names_users_items |= other->names_users_items;
}

Teamwork *rust_start_externs(const Emitter *e, Externs externs)
{
    Teamwork *work = ARENA_NEW(e->arena, Teamwork);
    work->externs = externs;
    work->count = (externs.count + BATCH_SIZE - 1) / BATCH_SIZE;
    work->batches = ARENA_ARRAY(e->arena, const char *, work->count);
    work->helper = new_worker(e, work);
    // The callbacks can answer only one thread.
    if (work->count >= FEWEST_BATCHES && !e->plan->shares_cores &&
        !callbacks_want(e->plan->callbacks, QUESTION_PROCESS_COMMENT))
        work->thread = os_start_thread(e->arena, write_batches, work->helper);
    return work;
}

void rust_finish_externs(Emitter *e, Teamwork *work)
{
    Worker *own = new_worker(e, work);
    write_batches(own);
    if (work->thread)
        os_join_thread(work->thread);
    adopt_uses(e, &own->emitter);
    adopt_uses(e, &work->helper->emitter);
    rust_separate(e);
    for (size_t i = 0; i < work->count; i++)
        buf_puts(e->out, work->batches[i]);
}
