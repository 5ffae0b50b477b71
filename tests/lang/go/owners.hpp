// What tries Go's own rules: its names, its collector, its panics and its owners.
#pragma once
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "../../support/shim/keeping.hpp"

struct Pair { int first, First; int func(int range, int string, int err, int cppCall, int Pair) { return range + string + err + cppCall + Pair; } };
inline int Adopt(int nil) { return nil; }
enum class Flag : bool { no, yes };
inline Flag flip(Flag flag) { return flag == Flag::no ? Flag::yes : Flag::no; }
struct Size { int w, h; };

struct Thing {
    static inline int live;
    int id, Id = -1;
    const char *name = nullptr;
    Size *size = nullptr;
    Thing(int number) : id(number) { live++; }
    Thing(const Thing &other) : id(other.id), name(other.name) { live++; }
    virtual ~Thing() { live--; }
    int Close() { return 1; }
};
struct Bigger : Size, Thing { Bigger() : Size{3, 4}, Thing(2) {} };
inline int area(const Size &size) { return size.w * size.h; }

struct Cursor {
    const Thing *at;
    Cursor next() const { return {at + 1}; }
    const Thing &thing() const { return *at; }
};
struct Shelf {
    std::vector<Thing> things{1, 2, 3};
    Thing spare{9};
    Cursor begin() const { return {things.data()}; }
};
class Label {
    const char *text_;
public:
    Label(const char *text) : text_(text) {}
    Label rest() const { return text_ + 1; }
    std::string text() const { return text_; }
};

class Reader {
    const int *at_;
    std::unique_ptr<Reader> inner_;
public:
    Reader(const int *at) : at_(at) {}
    void wrap(std::unique_ptr<Reader> inner) { inner_ = std::move(inner); }
    int read() const { return inner_ ? inner_->read() : *at_; }
};

inline Thing *loose_thing() { return new Thing(5); }
inline void delete_thing(Thing *thing) { delete thing; }
inline int take_both(std::unique_ptr<Thing> a, std::unique_ptr<Thing> b) { return a->id + b->id; }
inline void renumber(std::unique_ptr<Thing> &thing) { thing->id++; }
inline void replace_if(bool does, std::shared_ptr<Thing> &thing) { if (does) thing = std::make_shared<Thing>(7); }
inline int take_size(std::unique_ptr<Size> size) { return area(*size); }
inline std::optional<Thing> maybe_thing(bool is) { return is ? std::optional<Thing>(4) : std::nullopt; }
inline std::map<std::string, std::vector<Size>> turn(std::map<std::string, std::vector<Size>> all) {
    for (auto &each : all) for (auto &size : each.second) size = {size.h, size.w};
    return all;
}
inline const char *same_text(const char *text) { return text; }
inline std::string counted(const char *bytes, std::size_t size) { return {bytes, size}; }
inline void show(std::function<void(Thing, Thing &)> f, Thing &thing) { f(thing, thing); }
inline int ask(std::function<int(int)> f) { return f(1); }

struct Maker {
    virtual ~Maker() = default;
    virtual Thing make(int id) = 0;
    virtual std::unique_ptr<Thing> pass(std::unique_ptr<Thing> thing) { return thing; }
    virtual double weight(float by) const { return 2 * by; }
};
inline std::unique_ptr<Maker> kept_maker;
inline void keep_maker(std::unique_ptr<Maker> maker) { kept_maker = std::move(maker); }
inline double use_maker() { return kept_maker->make(10).id + kept_maker->pass(std::make_unique<Thing>(100))->id + kept_maker->weight(0.25f); }
