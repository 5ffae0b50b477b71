#include "methods.hpp"
#include <cstdarg>
#include <cstdio>

static int living;
int Counter::made;
Counter::Counter() : Counter(0) {}
Counter::Counter(int start) : last_step(7), value(start) { living++, made++; }
Counter::Counter(const Counter &other) : Counter(other.value + 100) {}
Counter::~Counter() { living--; }
int Counter::get() const { return value; }
void Counter::add(int amount) { value += amount; }
void Counter::add(double amount, int times) { value += amount * times; }
int Counter::match(int other) const { return other == value; }
int Counter::alive() { return living; }
unsigned Flags::mode_now() const { return mode; }
Pinned::Pinned() : self(this) {}
bool Pinned::is_in_place() const { return self == this; }
int scale(int value) { return value * 2; }
double scale(double value, const int &factor) { return value * factor; }

int Counter::sum(int count, ...) const
{
    va_list more;
    va_start(more, count);
    int total = value;
    while (count--)
        total += va_arg(more, int);
    va_end(more);
    return total;
}

extern "C" void expected()
{
    Counter::made = 0;
    {
        Counter a, b(5), c(b);
        a.add(2);
        a.add(1.5, 4);
        printf("%d %d %d %d %d\n", a.get(), b.get(), c.get(), b.match(5), b.sum(2, 10, 20));
        printf("%d %d\n", Counter::alive(), Counter::made);
    }
    printf("%d %d %d %d\n", Counter::alive(), Counter::limit, Counter::FIRST, Counter::DOWN);
    printf("%d %g %u %d\n", scale(4), scale(1.5, 3), Flags{5}.mode_now(), Pinned().is_in_place());
    fflush(stdout);
}
