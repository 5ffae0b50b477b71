#include "shapes.h"

#include <stdlib.h>
#include <string.h>

#define SPOILED ((void *)(uintptr_t)8)

static int unfreed;
static unsigned item_count, item_growth;
static sh_callback pending;

const char *sh_message(sh_status status) { return status == SH_FAILED ? "it went wrong" : "other"; }
sh_status sh_count(int *count, int fail) { *count = fail ? -1 : 7; return fail ? SH_FAILED : SH_OK; }

sh_status sh_several(size_t *large, int add, double *real, sh_colour *colour, sh_record *record)
{
    *large = SIZE_MAX - (size_t)add;
    *real = 0.5 + add;
    *colour = SH_BLUE;
    record->weight = record->version * 10;
    return SH_OK;
}

sh_status sh_open(sh_handle *handle, int number) { *handle = (sh_handle)(uintptr_t)(number * 4096); return SH_OK; }
int sh_number(sh_handle handle) { return (int)((uintptr_t)handle / 4096); }
sh_status sh_allocate(sh_device_pointer *address, void **host) { *address = 1ULL << 40; *host = &unfreed; return SH_OK; }
void sh_double(int *value, sh_record *record) { *value *= 2; record->weight *= 2; }
unsigned sh_step(int *maybe) { return maybe ? (unsigned)(*maybe)++ : 100; }
double sh_weigh(const sh_record *record, const sh_record *maybe) { return record->weight + (maybe ? maybe->weight : 100); }
sh_status sh_poll(int is_pending, int *progress) { *progress = is_pending ? 50 : 100; return is_pending ? SH_PENDING : SH_OK; }
sh_handle sh_create(int fail, sh_status *status) { *status = fail ? SH_FAILED : SH_OK; return (sh_handle)(uintptr_t)8192; }
int sh_plain(int code, int *twice) { *twice = 2 * code; return code; }

size_t sh_length(const char *text, const char *maybe) { return strlen(text) + (maybe ? strlen(maybe) : 100); }

// It fills the buffer, with no terminator, if `fail` is negative.
sh_status sh_name(char *name, int size, int fail)
{
    memset(name, 'x', (size_t)size);
    if (!fail)
        strcpy(name, "caf\xc3\xa9");
    return fail > 0 ? SH_FAILED : SH_OK;
}

sh_status sh_label(const char **label, int fail) { *label = fail > 0 ? SPOILED : fail ? NULL : "label"; return fail > 0 ? SH_FAILED : SH_OK; }

char *sh_repeat(int times)
{
    if (times < 0)
        return NULL;
    unfreed++;
    return memset(calloc((size_t)times + 1, 1), 'a', (size_t)times);
}

sh_status sh_describe(char **text, int fail) { *text = fail ? SPOILED : sh_repeat(3); return fail ? SH_FAILED : SH_OK; }
void sh_free(void *text) { unfreed--; free(text); }
int sh_unfreed(void) { return unfreed; }

size_t sh_total_length(int count, const char *const *texts)
{
    size_t total = 0;
    for (int i = 0; i < count; i++)
        total += strlen(texts[i]);
    return total;
}

int64_t sh_sum(const int *values, size_t count)
{
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

int64_t sh_dot(uint8_t count, const int *a, const int *maybe, const int *gaps)
{
    int64_t sum = count ? 1000 * sh_sum(gaps, count - 1U) : 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * (maybe ? maybe[i] : 1);
    return sum;
}

void sh_negate(double *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = -values[i];
}

sh_status sh_add_up(int64_t *total, const uint64_t *values, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        *total += (int64_t)values[i];
    return SH_OK;
}

sh_status sh_copy(void *to, const void *from, size_t size)
{
    if (size)
        memcpy(to, from, size);
    return SH_OK;
}

sh_status sh_squares(int *squares, int count)
{
    for (int i = 0; i < count; i++)
        squares[i] = i % 1000 * (i % 1000);
    return SH_OK;
}

void sh_pair(int pair[2]) { pair[0] = 3; pair[1] = 4; }
void sh_set_items(unsigned count, unsigned growth) { item_count = count; item_growth = growth; }

sh_status sh_list(unsigned *count, sh_record *items, int fail)
{
    unsigned room = *count;
    *count = fail ? ~0U : item_count;
    if (fail || !items) {
        item_count += item_growth;
        item_growth = 0;
        return fail ? SH_FAILED : SH_OK;
    }
    for (unsigned i = 0; i < room && i < item_count; i++)
        items[i].weight = i + items[i].version;
    return room < item_count ? SH_SHORT : SH_OK;
}

void sh_page(int *cursor, unsigned *count, int *items)
{
    for (unsigned i = 0; items && i < *count; i++)
        items[i] = *cursor + (int)i;
    *count = 2;
    *cursor += 2;
}

sh_status sh_info(size_t size, void *data, size_t *needed)
{
    *needed = item_count;
    if (data && (!size || size < item_count))
        return SH_FAILED;
    if (data)
        memset(data, 9, item_count);
    return SH_OK;
}

sh_status sh_logSize(int lines, size_t *size) { *size = lines < 0 ? SIZE_MAX : 2 * (size_t)lines + (lines > 0); return lines < 0 ? SH_FAILED : SH_OK; }

sh_status sh_log(int lines, char *log)
{
    for (int i = 0; i < lines; i++)
        memcpy(log + 2 * i, "l\n", 2);
    log[2 * lines] = '\0';
    return SH_OK;
}

void sh_each(int count, sh_callback callback)
{
    for (int i = 0; i < count; i++)
        callback(i);
}

sh_status sh_later(sh_callback callback, int fail) { pending = callback; return fail ? SH_FAILED : SH_OK; }
void sh_run_later(int value) { pending(value); }

sh_status sh_launch(double *sum, void **arguments, void **extra)
{
    if (arguments)
        *sum = (double)*(sh_device_pointer *)arguments[0] + *(float *)arguments[1] +
               ((sh_record *)arguments[2])->weight + *(short *)arguments[3];
    return extra ? SH_FAILED : SH_OK;
}
