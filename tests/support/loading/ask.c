/* Answers each argument on a line. See scenarios.py. */
#include "toy_loader.h"

#include <pthread.h>

/* In another translation unit, which must share the libraries with this one. */
int copy_seen_elsewhere(void);

static void *add_up(void *sum)
{
    for (int i = 0; i < 1000; i++)
        *(int *)sum = toy_add(*(int *)sum, 1);
    return NULL;
}

static int race(void)
{
    pthread_t threads[8];
    int sums[8] = {0}, total = 0;
    for (int i = 0; i < 8; i++)
        pthread_create(&threads[i], NULL, add_up, &sums[i]);
    for (int i = 0; i < 8; i++) {
        pthread_join(threads[i], NULL);
        total += sums[i];
    }
    return total;
}

static void answer(const char *verb, const char *name, const char *path)
{
    const char *text = NULL;
    if (!strcmp(verb, "has_library"))
        printf("%d\n", toy_has_library(name));
    else if (!strcmp(verb, "has_function"))
        printf("%d\n", toy_has_function(name));
    else if (!strcmp(verb, "load"))
        puts((text = toy_load_library(name, path)) ? text : "loaded");
    else if (!strcmp(verb, "start"))
        printf("%d\n", toy_start());
    else if (!strcmp(verb, "newer"))
        printf("%d\n", toy_newer());
    else if (!strcmp(verb, "describe"))
        puts(toy_describe(TOY_OK));
    else if (!strcmp(verb, "copy"))
        printf("%d\n", copy_seen_elsewhere());
    else if (!strcmp(verb, "absent"))
        printf("%d\n", toy_absent());
    else if (!strcmp(verb, "count"))
        printf("%d\n", ++toy_counter);
    else if (!strcmp(verb, "scale"))
        printf("%d\n", toy_scale(7));
    else if (!strcmp(verb, "group"))
        printf("%d\n", toy_group());
    else if (!strcmp(verb, "race"))
        printf("%d\n", race());
    else if (!strcmp(verb, "drv_start"))
        printf("%d\n", drv_start());
    else if (!strcmp(verb, "drv_describe")) {
        int status = drv_describe(0, &text);
        printf("%d %s\n", status, text);
    }
    fflush(stdout);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const char *verb = strtok(argv[i], ",");
        const char *name = strtok(NULL, ",");
        answer(verb, name, strtok(NULL, ","));
    }
}
