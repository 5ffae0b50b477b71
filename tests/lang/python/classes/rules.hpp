// What Python must get right on its own account: choosing overloads, lifetimes, and names.
#pragma once
#include <cerrno>
#include <compare>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "../../../support/shim/keeping.hpp"

enum Flags { first_flag = 1, second_flag = 2 };
enum class Mode : unsigned char { None, name, mro, big = 200 };
inline Mode mode_of(int n) { return Mode(n); }
enum class Id : long {};
inline Id next_id(Id id) { return Id(long(id) + 1); }
inline int level = 3;
inline const int *levels() { return &level; }

struct Name {
    Name(const char *) : how("c string") {}
    Name(const std::string &) : how("string") {}
    Name(int) : how("int") {}
    Name(long long) : how("long long") {}
    explicit Name(double) : how("double") {}
    std::string how;
};
inline std::string how_made(const Name &name) { return name.how; }

struct Half { operator double() const { return 0.5; } };
struct Which {
    static const char *of(bool) { return "bool"; }
    static const char *of(double) { return "double"; }
    static const char *of(float) { return "float"; }
    static const char *of(unsigned long long) { return "unsigned"; }
    static const char *of(long) { return "long"; }
    static const char *of(int) { return "int"; }
    static const char *of(const struct Half &) { return "half"; }
    static const char *of(Mode) { return "mode"; }
    static const char *of(const char *) { return "c string"; }
    static const char *of(const std::string &) { return "string"; }
    static const char *of(const std::vector<int> &) { return "ints"; }
    static const char *of(const std::vector<std::string> &) { return "strings"; }
    int mixed() const { return 1; }
    static int mixed(int) { return 2; }
};
inline int digits(int a, int b = 2, int lambda = 3) { return 100 * a + 10 * b + lambda; }
inline int narrow(unsigned char n, char c, Flags flags) { return n + c + flags; }
inline double total(const std::vector<double> &all) { double s = 0; for (double x : all) s += x; return s; }
inline std::vector<unsigned> count_to(unsigned n) { return std::vector<unsigned>(n, n); }
inline std::string echo(const std::string &text) { return text; }
inline std::map<std::string, int> doubled(std::map<std::string, int> all) { for (auto &each : all) each.second *= 2; return all; }
using Table = std::vector<std::pair<std::optional<signed char>, std::vector<std::string>>>;
inline std::pair<Table, bool> same(const Table &table, std::optional<float> x) { return {table, x == 0.5f}; }
inline void grow(std::string *text, std::vector<short> &all, bool *flag) { if (!flag) throw std::range_error("no flag"); *text += "+", all.push_back(-1), *flag = !*flag; }
inline void flip(std::pair<int, int> &both) { both = {both.second, both.first}; }
inline void divide(int a, int b, int &quotient, float *both) { quotient = a / b, both[0] += 1, both[1] += 2; }
inline void first_word(const char **text) { *text += (*text)[0] == ' '; }
inline void fail_with(int code) { errno = code; }

struct Weight { double kilos; auto operator<=>(const Weight &) const = default; };
inline int unset(std::nullptr_t) { return 1; }
struct Point { float x, y; };
inline bool operator<(const Point &a, const Point &b) { return a.x < b.x; }
inline Point halved(Point p) { return p.y < 0 ? throw std::range_error("below") : Point{p.x / 2, p.y}; }
inline void mirror(Point *points, int count) { while (count--) points[count].x *= -1; }

// Each one notes its end in the journal.
inline std::string journal;
struct Node {
    explicit Node(std::string given) : name(given) {}
    Node(const Node &) = delete;
    virtual ~Node() { journal += name + (peer ? ">" + peer->name : "") + " "; }
    const Node &frozen() const { return *this; }
    Node &rename(const std::string &to) { name = to; return *this; }
    int kind() { return 1; }
    int kind() const { return 2; }
    Node *larger(Node *other) { return other->name > name ? other : this; }
    void hold(std::unique_ptr<Node> node, int) { child = std::move(node); }
    std::string name;
    Point at{};
    Node *peer = nullptr;
    const char *note = nullptr;
    std::unique_ptr<Node> child;
};
struct Leaf : Node { Leaf() : Node("leaf") {} };
struct Reader {
    explicit Reader(Node &from) : node(from) {}
    ~Reader() { journal += "reader of " + node.name + " "; }
    Node &node;
};
inline Node *new_node() { return new Node("new"); }
inline void delete_node(Node *node) { delete node; }
inline void take_both(std::unique_ptr<Node>, std::unique_ptr<Node>) {}

struct Cursor {
    int operator*() const { return *at; }
    Cursor &operator++() { return ++at, *this; }
    Cursor next() const { return {at + 1}; }
    bool operator!=(const Cursor &other) const { return at != other.at; }
    const int *at;
};
struct Numbers {
    explicit Numbers(int count) : all(count, 7) {}
    Cursor begin() const { return {all.data()}; }
    Cursor end() const { return {all.data() + all.size()}; }
private:
    std::vector<int> all;
};

struct Listener {
    virtual ~Listener() { journal += "listener "; }
    virtual int hear(int n) { return n + bonus(); }
    virtual void see(const Name &, const Point &) {}
    virtual int must() = 0;
protected:
    virtual int bonus() { return 100; }
};
struct Speaker {
    ~Speaker() { if (listener) journal += "said " + std::to_string(listener->hear(0)) + " "; }
    void set(Listener *to) { listener = to; }
    Listener *get() { return listener; }
    void share(std::shared_ptr<Listener> with) { shared = with; }
    std::shared_ptr<Listener> unshare() { return std::move(shared); }
    void own(std::unique_ptr<Listener> given) { owned = std::move(given); }
    std::unique_ptr<Listener> disown() { return std::move(owned); }
    int say(int n) {
        Listener *to = shared ? shared.get() : owned ? owned.get() : listener;
        std::thread([&] { n = to->hear(n); }).join();
        return n;
    }
    int say_here(int n, const Node &node) { return listener->hear(n) + int(node.name.size()); }
    void show() { listener->see("shown", {1, 2}); }
private:
    Listener *listener = nullptr;
    std::shared_ptr<Listener> shared;
    std::unique_ptr<Listener> owned;
};
inline void keep_for_ever(std::function<int(int)> f) { static struct Last { std::function<int(int)> f; ~Last() { f(0); } } last; last.f = f; }
inline int on_thread(int (*f)(int)) { int n = 0; std::thread([&] { n = f(4); }).join(); return n; }
inline int on_thread_at(unsigned long address) { return on_thread((int (*)(int))address); }
inline int wait_for(const volatile int *flag) { while (!*flag) std::this_thread::yield(); return *flag; }

// Names that Python or the bindings have a use for.
inline int check() { return 1; }
inline int cast() { return 2; }
inline int annotations() { return 0; }
inline int len() { return 3; }
inline int _lock() { return 4; }
struct Ref { int from = 5, _address_ = 6, self = 7; int close() { return 8; } struct Point { int z; }; ::Point str() { return {9, 0}; } };
struct twin { int v; };
inline int twin() { return 10; }
namespace is { inline int type = 11; }
struct A { int a = 1; };
struct B { int b = 2; };
struct AB : virtual A, virtual B {};
struct BA : virtual B, virtual A {};
struct Knot : AB, BA {};
inline int a_of(const BA &ba) { return ba.a; }
