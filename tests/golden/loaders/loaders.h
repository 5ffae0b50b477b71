#define TOY_VERSION 302

typedef enum { TOY_OK, TOY_NOT_FOUND = 7 } toy_status;

typedef struct {
    int size, flags;
} toy_options;
#define TOY_OPTIONS_INIT {sizeof(toy_options)}

const char *toy_describe(toy_status status);
toy_status toy_start(const toy_options *options);
toy_status toy_log(const char *format, ...);
int toy_count(void);
extern int toy_counter;

typedef int drv_status;
#define DRV_NOT_FOUND (-9)

drv_status drv_describe(drv_status status, const char **text);
