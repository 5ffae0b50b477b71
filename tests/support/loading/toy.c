/* Stands in for both libraries. COPY tells its builds apart. */
#include "include/toy.h"
#include "include/toy_driver.h"

int toy_counter = 41;

const char *toy_describe(toy_status status) { return status ? "failed" : "fine"; }
toy_status toy_start(void) { return TOY_OK; }
int toy_copy(void) { return COPY; }
int toy_add_v2(int a, int b) { return a + b; }

drv_status drv_describe(drv_status status, const char **text)
{
    *text = status ? "failed" : "fine";
    return 0;
}

drv_status drv_start(void) { return 0; }
