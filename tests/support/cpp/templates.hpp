// Templates as generics, and the instances that a generic cannot stand for.
template <class T, class Unused> struct Node {
    typedef T *pointer;
    struct Link {
        Node *next;
    };
    enum { ARITY = 2, AFTER };
    T value;
    pointer other;
    Link link;
    T (*combine)(T, T);
};

template <class T> struct Pair {
    T first, second;
};
template <class T> struct Tagged : Pair<T> {
    unsigned tag : 4;
};
template <class T> using Nodes = Pair<Node<T, void>>;
template <class T> union Either {
    T value;
    long bits;
};

template <class T> struct Slot {
    T value;
};
template <> struct Slot<bool> {
    long word;
};
template <class T> struct Slot<T *> {
    int offset;
};
template <class T> struct Holder {
    Slot<T> slot;
};

struct Nothing {};
template <class T> struct Extends : T {
    int own;
};
template <class T, int N> struct Row {
    T items[N];
};

struct Everything {
    Node<int, char> node;
    Tagged<short> tagged;
    Either<double> either;
    Slot<char> plain;
    Slot<bool> special;
    Slot<char *> partial;
    Holder<bool> holder;
    Extends<Nothing> extends;
    Row<short, 3> row;
};

typedef Pair<float> Point;
const Everything *everything();
Point flip(Point point);
