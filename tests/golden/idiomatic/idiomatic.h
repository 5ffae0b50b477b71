typedef enum { TOY_OK, TOY_FAILED } toy_status;
typedef struct toy_device *toy_device_t;

const char *toy_describe(toy_status status);
toy_status toy_open(const char *name, toy_device_t *device);
toy_status toy_write(toy_device_t device, const float *values, unsigned count);
toy_status toy_name(toy_device_t device, char *name, unsigned size);
toy_status toy_list(unsigned *count, int *numbers);
void toy_each(void (*visit)(int number));

typedef struct {
    toy_status (*reset)(toy_device_t device);
} toy_extras;

const toy_extras *toy_get_extras(void);
