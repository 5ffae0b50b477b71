#include "virtuals.hpp"
#include <cstdio>

static int trail;
Shape::~Shape() { trail = trail * 10 + 1; }
int Shape::sides() const { return 0; }
Shape *Shape::itself() { return nullptr; }
int Shape::scaled(int by) { return id * by; }
int Shape::scaled(double by) { return id * by * 2; }
const char *Named::name() const { return "nothing"; }
Square::~Square() { trail = trail * 10 + 2; }
const char *Square::name() const { return side == 3 ? "square" : "lost"; }
int Square::sides() const { return 4; }
Square *Square::itself() { return this; }
int Square::area() const { return side * side; }
int Numbers::peek() { return 41; }
int Numbers::next() { return 42; }
Numbers *make_numbers() { return new Numbers; }

Square *make_square()
{
    Square *made = new Square;
    made->id = 7, made->tag = 8, made->side = 3;
    return made;
}

InPadding *make_in_padding()
{
    InPadding *made = new InPadding;
    made->id = 1, made->extra = 2;
    return made;
}

Diamond *make_diamond()
{
    Diamond *made = new Diamond;
    made->count = 3, made->left = 4, made->own = 5;
    return made;
}

int destroyed()
{
    int seen = trail;
    trail = 0;
    return seen;
}

extern "C" void expected()
{
    Square *square = make_square();
    Shape *shape = square;
    Named *named = square;
    printf("%d %ld %d %s\n", shape->id, named->tag, shape->sides(), named->name());
    printf("%s %d %d\n", square->name(), square->area(), shape->itself() == shape);
    printf("%d %d\n", shape->scaled(2.0), shape->scaled(2));
    shape->~Shape();
    printf("%d\n", destroyed());
    InPadding *padded = make_in_padding();
    Diamond *diamond = make_diamond();
    printf("%d %d %zu\n", padded->id, padded->extra, sizeof *padded);
    printf("%d %d %zu\n", diamond->left, diamond->own, sizeof *diamond);
    printf("%d %d\n", make_numbers()->peek(), make_numbers()->next());
    fflush(stdout);
}
