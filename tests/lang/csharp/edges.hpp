// Names, types and lifetimes that are awkward for C#. UseEdges.cs calls them.
#pragma once
#include "../../support/shim/keeping.hpp"
#include <compare>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// Names
struct Exception { int n = 1; };
struct System { int n = 2; };
struct var { int n = 3; };
using List = Exception;
inline int Edges() { return 4; }
inline int LoadLibrary() { return 5; }
namespace event { inline int event(int object, int __call) { return object - __call; } }
struct Clash {
    int Dispose() { return 1; }
    int Adopt = 2;
    int x = 3;
    int get_x() const { return 4; }
    int GetType() const { return 5; }
    int Finalize() { return 6; }
    bool Equals(const Clash &) const { return true; }
    std::string ToString() const { return "clash"; }
    int Item = 7;
    int operator[](int i) const { return i; }
    struct Subclass { int n = 8; };
    enum class Flag : bool { no, yes };
    enum Small : signed char { value__ = -1 };
    Flag flip(Flag flag) const { return flag == Flag::no ? Flag::yes : Flag::no; }
    static constexpr char letter = '\xe9';
    static constexpr const char *text = "\"\xc3\xa9\xff";
};

// Overloads
inline int kind(char) { return 1; }
inline int kind(int) { return 2; }
inline int kind(const char *) { return 3; }
inline int kind(const std::string &text) { return 10 * int(text.size()); }
inline int kind(Clash &) { return 4; }
inline int kind(const Clash &) { return 5; }
inline int kind(Clash &&) { return 6; }
inline const Clash &constant() { static Clash clash; return clash; }
struct Base { int f(int) { return 1; } int g() { return 1; } int g() const { return 2; } };
struct Derived : Base { using Base::f; int f(double) { return 2; } };
inline const Derived &constant_derived() { static Derived derived; return derived; }
struct Wide { int n; Wide(long) : n(1) {} Wide(long long) : n(2) {} };

// Types
inline void bump(int &a, double *b, bool *c) { a++, *b += 1, *c = true; }
inline std::optional<std::optional<int>> nested(std::optional<std::optional<int>> given) { return given; }
inline std::map<std::string, std::vector<bool>> same(std::map<std::string, std::vector<bool>> given) { return given; }
inline bool fill(std::string *text) { if (text) *text = "filled"; return text; }
inline int call_with(const std::function<void(int &, std::string &, std::span<int>)> &f) {
    int n = 1, more[] = {0};
    std::string text;
    f(n, text, more);
    return n + int(text.size()) + more[0];
}
struct Vec { float x, y; void add(const Vec *all) { x += all[0].x + all[1].x; } };
inline void scale_all(Vec *all, int count) { while (count--) all[count].x *= 2; }
struct Number {
    int n;
    Number(int value) : n(value) {}
    Number &operator++() { n++; return *this; }
    bool operator<(const Number &other) const { return n < other.n; }
    bool operator<=(int other) const { return n <= other; }
    bool operator==(const Number &other) const { return n == other.n; }
    explicit operator double() const { return n; }
};
struct Real { double n; auto operator<=>(const Real &) const = default; };
struct Cursor {
    const int *at;
    Cursor next() const { return {at}; }
    int get() const { return *at; }
};
struct Hooks {
    Cursor cursor{};
    std::function<int(int)> hook;
    std::string names[2];
    void *pointers[2] = {};
    const char *label = nullptr;
    int run() { return hook(1); }
};

// Lifetimes
inline std::string &history() { static std::string text; return text; }
inline std::string take_history() { return std::exchange(history(), ""); }
class Part {
public:
    explicit Part(char name) : name_(name) {}
    Part(const Part &) = delete;
    virtual ~Part() { history() += name_; }
    char name() const { return name_; }
    Part *peer = nullptr;

private:
    char name_;
};
struct Second { virtual ~Second() = default; int second = 2; };
struct Double : Part, Second { Double() : Part('d') {} };
inline void destroy(std::unique_ptr<Second>) {}
struct Listener {
    virtual ~Listener() = default;
    virtual int hear(const Part &part) = 0;
    virtual int level(int by) const { return by < 0 ? throw std::range_error("below") : by + 1; }
    virtual int level(int by) { return by + 2; }
    virtual int write(const char *text, std::size_t size) { return text[size - 1]; }
    virtual std::unique_ptr<Part> make() { return nullptr; }
};
class Whole {
public:
    Whole() : number_(new int(42)) {}
    ~Whole() { history() += listener_ ? char('0' + listener_->hear(part)) : 'w'; }
    Part part{'p'};
    void listen(Listener *listener) { listener_ = listener; }
    void own(std::unique_ptr<Listener> listener) { listen((owned_ = std::move(listener)).get()); }
    void share(std::shared_ptr<Listener> listener) { listen((shared_ = listener).get()); }
    Listener *listener() { return listener_; }
    std::unique_ptr<Listener> take_back() { listen(nullptr); return std::move(owned_); }
    int tell() { return listener_->hear(part); }
    int level(int by) { return std::as_const(*listener_).level(by); }
    int write() { return listener_->write("abc", 2); }
    char make() { return listener_->make()->name(); }
    Whole *self() { return this; }
    Cursor begin() const { return {number_.get()}; }

private:
    std::unique_ptr<int> number_;
    Listener *listener_ = nullptr;
    std::unique_ptr<Listener> owned_;
    std::shared_ptr<Listener> shared_;
};
struct Window {
    std::span<int> numbers;
    explicit Window(std::span<int> given) : numbers(given) {}
    void poke() { numbers[0] = 7; }
};
