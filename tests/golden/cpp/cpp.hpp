namespace geo {
struct point {
    double x, y;
    struct label {
        char text[4];
    } name;
    static int count;
};

enum class axis : unsigned char { x, y };
enum { DIMENSIONS = 2 };
inline namespace v1 {
constexpr double TAU = 6.25;
}

template <class T> struct box {
    T value;
};

class canvas {
public:
    virtual void clear();
};

double length(point at);
} // namespace geo

struct scene {
    geo::box<long *> ids;
    geo::canvas *canvas;
};

extern "C" void move(geo::point &at, const geo::point &by, geo::axis along);
extern "C" geo::canvas copy(const scene *from);
