// Moves the program onto a thread, whose stack is ours to size.
#include "base/os/system.h"

typedef struct {
    int (*run)(int, char **);
    int argc;
    char **argv;
    int status;
} MainCall;

static void call_main(void *data)
{
    MainCall *call = data;
    call->status = call->run(call->argc, call->argv);
}

int call_on_deep_stack(int (*run)(int, char **), int argc, char **argv)
{
    Arena arena = {0};
    MainCall call = {run, argc, argv, 0};
    OsThread *thread = os_start_thread(&arena, call_main, &call);
    if (thread)
        os_join_thread(thread);
    else
        call_main(&call);
    arena_free(&arena);
    return call.status;
}
