// Namespaces that are nested, inline, opened twice, and that repeat one another's names.
struct Item {
    char global;
};

namespace store {
struct Item {
    int price;
    ::Item outer;
    struct Label {
        short width;
    } label;
    unsigned sold : 1;
};
enum { SHELVES = 4 };
enum class Size : char { small = 1, large = 2 };
constexpr Size usual = Size::large;
extern int visitors;

inline namespace v2 {
int count(const Item &item);
}
namespace type {
typedef Item Stock;
int count(Stock *item, int visitors);
extern "C" int store_version();
} // namespace type
} // namespace store

namespace store {
int count(::Item item);
}
