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
