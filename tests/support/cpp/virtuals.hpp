// Bases, vtables, reused padding and virtual bases.
struct Shape {
    virtual ~Shape();
    virtual int sides() const;
    virtual Shape *itself();
    virtual int scaled(int by);
    int scaled(double by);
    int id;
};

struct Named {
    virtual const char *name() const;
    long tag;
};

struct Square : Shape, Named {
    ~Square() override;
    const char *name() const override;
    int sides() const override;
    Square *itself() override;
    virtual int area() const;
    int side;
};

struct InPadding : Shape {
    int extra;
};

struct Mark {};
struct Shared {
    int count;
};
struct Left : virtual Shared {
    int left;
};
struct Diamond : Mark, Left {
    int own;
};

template <class T> struct Source {
    virtual T next() { return T(); }
    virtual void rewind() {}
};
struct Numbers : Source<int> {
    virtual int peek();
    int next() override;
};

Square *make_square();
InPadding *make_in_padding();
Diamond *make_diamond();
Numbers *make_numbers();
int destroyed();
