#include "templates.hpp"
#include <cstdio>

Point flip(Point point) { return {point.second, point.first}; }

const Everything *everything()
{
    static Everything e;
    e.node = {1, &e.node.value, {&e.node}, [](int a, int b) { return a * b; }};
    e.tagged.second = 2, e.tagged.tag = 3, e.either.value = 4.5, e.plain.value = 5;
    e.special.word = 6, e.partial.offset = 7, e.holder.slot.word = 8, e.extends.own = 9;
    e.row.items[2] = 10;
    return &e;
}

extern "C" void expected()
{
    const Everything &e = *everything();
    printf("%d %d %d %d\n", *e.node.other, e.node.link.next->value, e.node.combine(6, 7),
           Node<int, char>::AFTER);
    printf("%d %u %g %d\n", e.tagged.second, e.tagged.tag, e.either.value, e.plain.value);
    printf("%ld %d %ld %d %d\n", e.special.word, e.partial.offset, e.holder.slot.word,
           e.extends.own, e.row.items[2]);
    printf("%g %zu\n", flip({1.5, 2.5}).first, sizeof(Nodes<long>));
    fflush(stdout);
}
