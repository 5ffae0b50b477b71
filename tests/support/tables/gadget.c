#include "gadget.h"

#include <stdarg.h>
#include <string.h>

struct gadget_device {
    int id;
};

static int times_ten(gadget_device device, int amount) { return amount * 10; }
static int times_hundred(gadget_device device, int amount) { return amount * 100; }
static gadget_status reset(gadget_device device) { return GADGET_PENDING; }
static int count(gadget_device device) { return 7; }
static int subtract(int minuend, int subtrahend) { return minuend - subtrahend; }
static int load(void) { return 99; }
static float halve(float whole) { return whole / 2; }

static gadget_point mirror(gadget_device device, gadget_point point)
{
    return (gadget_point){point.y, point.x, point.tag + device->id};
}

static int sum(gadget_device device, int count, ...)
{
    int total = 0;
    va_list numbers;
    va_start(numbers, count);
    while (count--)
        total += va_arg(numbers, int);
    va_end(numbers);
    return total;
}

gadget_device gadget_open(int id)
{
    static struct gadget_device devices[] = {{0}, {1}, {2}};
    return &devices[id];
}

int gadget_id(gadget_device device)
{
    return device->id;
}

gadget_function gadget_resolve(gadget_device device, const char *name)
{
    if (!strcmp(name, "gadget_id"))
        return (gadget_function)gadget_id;
    if (!strcmp(name, "gadget_scale_ext"))
        return (gadget_function)(device->id == 1 ? times_ten : times_hundred);
    if (!strcmp(name, "gadget_sum_ext"))
        return (gadget_function)sum;
    if (!strcmp(name, "gadget_mirror_ext"))
        return (gadget_function)mirror;
    if (device->id == 1 && !strcmp(name, "gadget_reset_ext"))
        return (gadget_function)reset;
    if (device->id == 1 && !strcmp(name, "gadget_count_ext"))
        return (gadget_function)count;
    return NULL;
}

gadget_status gadget_find(const char *name, void **address, int flags)
{
    if (strcmp(name, "gadget_count_ext") || flags != GADGET_VERSION)
        return GADGET_ABSENT;
    *address = (void *)count;
    return GADGET_DONE;
}

static const gadget_api *get_api(unsigned version)
{
    static const gadget_api api = {GADGET_VERSION, subtract, NULL, load};
    return version <= GADGET_VERSION ? &api : NULL;
}

const gadget_root *gadget_get_root(void)
{
    static const gadget_root root = {get_api};
    return &root;
}

gadget_status gadget_query(int abi, const void **options, void *table, size_t size)
{
    if (abi != 5 || options || size != sizeof(gadget_slots))
        return GADGET_BROKEN;
    *(gadget_slots *)table = (gadget_slots){halve};
    return GADGET_DONE;
}
