#include <stdint.h>

typedef struct point {
    float x, y;
} point;

struct packet {
    uint8_t kind : 4;
    union {
        uint32_t number;
        point place;
    };
    int (*on_arrival)(struct packet *self, const char *sender, uint64_t nanoseconds, void *context);
    char payload[];
};

struct __attribute__((aligned(64))) line {
    uint64_t words[3];
};

struct __attribute__((packed)) wire {
    char tag;
    uint32_t length;
    struct line *next;
};

struct shape {
    enum { ROUND, SQUARE } outline;
    struct corner {
        short x, y;
    } first;
    union {
        struct {
            int width, height;
            _Bool is_filled : 1;
        };
        double radius;
    };
};

typedef struct session *session_handle;
typedef int aligned_int __attribute__((aligned(16)));
