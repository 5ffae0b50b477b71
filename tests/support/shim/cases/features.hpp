// What real libraries have besides: exceptions, closures, shared owners, nested containers,
// parameters that are replaced, operators, a virtual base, views, and calls from other threads.
#pragma once
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#define FEATURES_NAME "features"
#define FEATURES_LIMIT (1 << 5)

namespace ft {
constexpr double ratio = 1.5;
extern int verbosity;
enum Colour { red = 1, green = 4 };

int checked(int n); // throws if it is negative
std::string checked_text(int n);

/// A resource that counts how many there are.
class Res {
public:
    explicit Res(int id); // throws if it is negative
    Res(const Res &) = delete;
    virtual ~Res();
    int id() const { return id_; }
    static int live();
    std::string label = "none";

private:
    int id_;
};
struct Tagged : Res { Tagged() : Res(40) {} };
Res *new_res(int id);                 // the caller owns it
bool open_res(int id, Res **opened);  // likewise
std::shared_ptr<Res> share_res(int id);
void keep_res(std::shared_ptr<Res> res);
int kept_id();
std::vector<std::unique_ptr<Res>> many_res(int count);

int apply(const std::function<int(int, const std::string &)> &f, int n);
void store(std::function<std::string(double)> f);
std::string call_stored(double x);
std::function<int(int)> adder(int by);

std::pair<int, std::string> split(const std::string &text);
std::vector<std::string> words(std::string text);
int count_letters(const std::vector<std::vector<std::string>> &lines);
std::optional<std::string> first_of(std::optional<std::vector<std::string>> all);
void append(std::string *text, std::vector<int> &numbers);
void twice_each(std::span<int> numbers);
std::string binary();

struct Point {
    float x, y;
    Point &operator+=(const Point &other) { x += other.x, y += other.y; return *this; }
    Point operator-() const { return {-x, -y}; }
    float &operator[](int i) { return i ? y : x; }
    explicit operator bool() const { return x != 0 || y != 0; }
};
inline Point operator+(const Point &a, const Point &b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator*(float by, const Point &p) { return {by * p.x, by * p.y}; }
inline bool operator==(const Point &a, const Point &b) { return a.x == b.x && a.y == b.y; }
float sum_x(const Point *points, int count);

struct Canvas {
    Canvas();
    ~Canvas();
    Point origin{1, 2};
    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    Colour colour = red;
    const char *title = "untitled";
    unsigned flag : 3;
    static int made;
    int type(int self, int in) const { return self - in; } // keywords elsewhere
    int close() { return 7; }
};

struct Top { virtual ~Top() = default; int top = 1; virtual int who() const { return 0; } };
struct Left : virtual Top { int left = 2; };
struct Right : virtual Top { int right = 3; int who() const override { return 3; } };
struct Both : Left, Right { long both = 4; };
int top_of(const Top &top);
Top &as_top(Both &both);

// It points into what it is made from.
class View {
public:
    View(const std::string &text) : data_(text.data()), size_(text.size()) {}
    std::string text() const { return {data_, size_}; }

private:
    const char *data_;
    std::size_t size_;
};
std::size_t view_size(const View &view);

class Worker {
public:
    virtual ~Worker() = default;
    virtual const char *name() const = 0;
    virtual std::string work(const std::string &input, Point at) = 0;
    virtual void shorten(std::string *text) const { text->pop_back(); }
    virtual int priority() const { return 5; }
};
std::string run_on_thread(Worker &worker);
} // namespace ft
