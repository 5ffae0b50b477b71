#include "namespaces.hpp"
#include <cstdio>

int store::visitors = 12;
int store::v2::count(const Item &item) { return item.price + item.label.width; }
int store::type::count(Stock *item, int visitors) { return item->price * visitors; }
int store::type::store_version() { return 2; }
namespace store {
int count(::Item item) { return item.global; }
}

extern "C" void expected()
{
    store::Item item = {5, {6}, {7}};
    printf("%d %d %d\n", count(item), store::type::count(&item, 3), store::count(item.outer));
    printf("%d %d %d\n", store::visitors, (int)store::usual, store::type::store_version());
    fflush(stdout);
}
