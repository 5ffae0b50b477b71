#include "values.hpp"
#include <cstdio>
#include <cstring>

Money::Money(float whole, float part) : whole(whole), part(part) {}
Money Money::doubled() const { return {whole * 2, part * 2}; }
float Money::total() const { return whole + part; }
Text::Text(const char *from) : letters(strcpy(room, from)) {}
Text::Text(const Text &other) : Text(other.letters) {}
Text::~Text() { *letters = 0; }
Unique::Unique(int id) : id(id) {}
Derived shifted(Derived from, int by) { return {{from.x + by}, from.y + by}; }
Unique make_unique(int id) { return Unique(id + 1); }

Text Text::joined(Text other, int times) const
{
    Text all(letters);
    while (times--)
        strcat(all.letters, other.letters);
    return all;
}

extern "C" void expected()
{
    Derived moved = shifted({{1.5}, 2}, 10);
    printf("%g %g %d\n", Money(1, 0.25).doubled().total(), moved.x, moved.y);
    printf("%s %d\n", Text("ab").joined("c", 3).letters, make_unique(4).id);
    fflush(stdout);
}
