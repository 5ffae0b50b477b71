/* A library with every kind of function table, and with statuses that are macros. */
#include <stddef.h>

typedef int gadget_status;
#define GADGET_DONE 0
#define GADGET_PENDING 1
#define GADGET_BROKEN (-1)
#define GADGET_ABSENT (-2)
#define GADGET_NO_EXTENSION (-3)
#define GADGET_VERSION 3

typedef struct gadget_device *gadget_device;
typedef struct { double x, y; int tag; } gadget_point;
typedef void (*gadget_function)(void);

gadget_device gadget_open(int id);
int gadget_id(gadget_device device);
gadget_function gadget_resolve(gadget_device device, const char *name);
gadget_status gadget_find(const char *name, void **address, int flags);

/** Scales a number as this device does. */
int gadget_scale_ext(gadget_device device, int amount);
/* Only device 1 has these two. */
gadget_status gadget_reset_ext(gadget_device device);
int gadget_count_ext(gadget_device device);
gadget_point gadget_mirror_ext(gadget_device device, gadget_point point);
int gadget_sum_ext(gadget_device device, int count, ...);

typedef struct {
    unsigned version;
    /** Subtracts the second from the first. */
    int (*subtract)(int minuend, int subtrahend);
    gadget_status (*later)(void);
    int (*load)(void);
} gadget_api;

typedef struct {
    const gadget_api *(*get_api)(unsigned version);
} gadget_root;

const gadget_root *gadget_get_root(void);

/** Halves a number. */
float gadget_halve(float whole);

typedef struct {
    float (*gadget_halve)(float);
} gadget_slots;

gadget_status gadget_query(int abi, const void **options, void *table, size_t size);
