enum color { RED, GREEN = 5, BLUE = -1 };
enum { FIRST = 1, LAST = 0xffffffffU };

struct point {
    int x, y;
};

int origin(void);

#define SMALL 7
#define NEGATIVE (-3)
#define HALF (~0ULL / 2)
#define NARROW ((unsigned char)200)
#define LETTER 'a'
#define RATIO 0.1f
#define ENDLESS (1.0 / 0.0)
#define TEXT "two\nlines"
#define WIDE_TEXT L"wide"
#define FAVOURITE GREEN
#define NO_HANDLE ((void *)-1)
#define IGNORE ((void (*)(int))1)
#define UNIT ((struct point){1, 1})
#define COUNT_TYPE unsigned long

#define EMPTY
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ZEROS {0}

static const int TABLE[] = {1, 2, 3};
static int (*const START)(void) = origin;
