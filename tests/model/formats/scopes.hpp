#define EMPTY
#define TWICE(x, rest...) ((x) * 2)
#define ZEROS {0}
#define UNKNOWN (missing + 1)

namespace geo {
inline namespace v1 {
struct point {
    int x;
    static int count;
};
}

template <class T> struct box {
    T value;
};

enum { DIMENSIONS = 2 };
double length(point at);
} // namespace geo

struct scene {
    geo::box<geo::point *> points;
};

extern "C" void move(geo::point &at, geo::point &&by, geo::point *out);
