// A library with a function for each role. shapes.json gives the roles.
#include <stddef.h>
#include <stdint.h>

typedef enum { SH_OK, SH_FAILED, SH_SHORT, SH_PENDING, SH_MISSING } sh_status;
typedef enum { SH_RED = 1, SH_BLUE } sh_colour;
typedef struct sh_thing *sh_handle;
typedef unsigned long long sh_device_pointer;
typedef struct {
    int version;
    double weight;
} sh_record;
typedef void (*sh_callback)(int value);

const char *sh_message(sh_status status);

// Each function with a `fail` spoils its out-parameters and fails, if that is not zero.

/// Gives 7.
sh_status sh_count(int *count, int fail);
sh_status sh_several(size_t *large, int add, double *real, sh_colour *colour, sh_record *record);
sh_status sh_open(sh_handle *handle, int number);
int sh_number(sh_handle handle);
sh_status sh_allocate(sh_device_pointer *address, void **host);
void sh_double(int *value, sh_record *record);
unsigned sh_step(int *maybe);
double sh_weigh(const sh_record *record, const sh_record *maybe);
sh_status sh_poll(int is_pending, int *progress);
sh_handle sh_create(int fail, sh_status *status);
int sh_plain(int code, int *twice);

size_t sh_length(const char *text, const char *maybe);
sh_status sh_name(char *name, int size, int fail);
sh_status sh_label(const char **label, int fail);
char *sh_repeat(int times);
sh_status sh_describe(char **text, int fail);
void sh_free(void *text);
int sh_unfreed(void);
size_t sh_total_length(int count, const char *const *texts);

int64_t sh_sum(const int *values, size_t count);
int64_t sh_dot(uint8_t count, const int *a, const int *maybe, const int *gaps);
void sh_negate(double *values, int count);
sh_status sh_add_up(int64_t *total, const uint64_t *values, unsigned count);
sh_status sh_copy(void *to, const void *from, size_t size);
sh_status sh_squares(int *squares, int count);
void sh_pair(int pair[2]);

// The next list has this many items, and `growth` more appear after it is first counted.
void sh_set_items(unsigned count, unsigned growth);
sh_status sh_list(unsigned *count, sh_record *items, int fail);
sh_status sh_info(size_t size, void *data, size_t *needed);
// Gives the next two numbers. Even a call that only counts them moves the cursor.
void sh_page(int *cursor, unsigned *count, int *items);
sh_status sh_logSize(int lines, size_t *size);
sh_status sh_log(int lines, char *log);

void sh_each(int count, sh_callback callback);
sh_status sh_later(sh_callback callback, int fail);
void sh_run_later(int value);

// Its arguments are a device pointer, a float, a record and a short. It gives their sum.
sh_status sh_launch(double *sum, void **arguments, void **extra);
