// What is hard only for Rust: names that it has a use for, layouts, lifetimes and defaults.
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

struct Owned { int raw; };
namespace raw { inline int Result() { return 1; } }

namespace names {
enum Option { None, Some, Ok, Err, size };
struct Vec { int type, type_; };
class Result { public: std::vector<int> self(int size, int Option, int None, int __result) { return {size, Option, None, __result}; } };
struct Send { std::string x = "field"; int set_x() { return 2; } int x_mut() { return 3; } int implement() { return 4; } int drop() { return 5; } };
struct c_int { virtual ~c_int() = default; virtual int constructed(int (*f)(int)) = 0; struct Kind { int v; }; };
struct c_int_Kind { char v; };
struct c_intImpl {};
namespace std_ { namespace super { using Alias = names::Option; inline std::optional<Vec> crate(Alias a) { return Vec{a, 2}; } } }
} // namespace names

struct __attribute__((packed)) Packed { char c; int i; };
struct Wide { char c; double d[2]; size_t n; };
struct Gapped { char a; alignas(8) char b; };
union Either { int i; float f; };
inline Packed packed() { return {1, 2}; }
inline Wide wide() { return {1, {2, 3}, 4}; }
inline Gapped gapped() { return {1, 2}; }

struct Item {
    static inline int live;
    int id;
    Item(int id) : id(id) { live++; }
    Item(const Item &other) : Item(other.id) {}
    ~Item() { live--; }
};
enum class Flag : unsigned char { a = 1, b = 2 };
inline std::vector<Item> items(const std::vector<Item> &some) { return {some[1], some[0]}; }
inline std::vector<Wide> wides(std::vector<Wide> some) { some.push_back(wide()); return some; }
inline std::vector<Item *> pointers(std::vector<Item *> some) { some.push_back(nullptr); return some; }
inline size_t sink(std::vector<std::unique_ptr<Item>> all) { return all.size(); }
inline void rotate(std::vector<std::unique_ptr<Item>> &all) { std::swap(all[0], all[1]); }
inline void rekey(std::map<std::string, std::unique_ptr<Item>> &all) { all["new"] = std::move(all.at("old")); }
inline std::map<std::string, Flag> flags(std::map<std::string, Flag> all) { all["z"] = Flag::b; return all; }
inline std::vector<bool> bits(std::vector<bool> all) { all.flip(); return all; }
inline size_t measure(std::optional<std::string> text, const std::string *more) { return text.value_or("").size() + (more ? more->size() : 0); }
inline size_t letters(std::vector<const char *> all) { return strlen(all[0]) + strlen(all[1]); }
inline void fails(std::string &text) { text = "changed"; throw 1; }
inline void find(Item *in, Item **out) { *out = in; }
inline std::vector<std::shared_ptr<Item>> shares(std::vector<std::shared_ptr<Item>> all) { all.push_back(std::make_shared<Item>(9)); return all; }

// Root is at one offset in a Middle, and at another in the Middle of a Whole.
struct Root { int root = 1; virtual ~Root() = default; };
struct Second { int second = 2; };
struct Pair : Root, Second {};
struct Middle : virtual Pair { int middle = 3; };
struct Whole : Middle { long more[4] = {}; };

struct Unterminated {
    std::unique_ptr<char[]> bytes{new char[2]{'o', 'k'}};
    const char *text() const { return bytes.get(); }
};

struct Hooks {
    virtual ~Hooks() = default;
    virtual int must(int n) = 0;
    virtual int throws() { throw std::runtime_error("from the base"); }
    virtual int take(std::unique_ptr<Item> item) { return item->id; }
    virtual std::pair<Item, std::string> both(const std::vector<Item> &all) { return {all[0], "base"}; }
    virtual Item make(std::span<int> numbers, std::shared_ptr<Item> shared) { return numbers[0] + shared->id; }
    virtual const char *label() { return "base"; }
    virtual size_t count(size_t n) { return n; }
    int helper() { return 100; }
};
inline int with_item(std::function<std::unique_ptr<Item>(Item &, Flag)> f) { Item item(3); auto made = f(item, Flag::b); return made ? made->id : -1; }
