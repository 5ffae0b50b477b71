// Objects that are passed and returned by value.
class Money {
public:
    Money(float whole, float part);
    Money doubled() const;
    float total() const;

private:
    float whole, part;
};

struct Base {
    double x;
};
struct Derived : Base {
    int y;
};

struct Text {
    Text(const char *letters);
    Text(const Text &other);
    ~Text();
    Text joined(Text other, int times) const;
    char *letters; // points into `room`
    char room[16];
};

struct Unique {
    Unique(int id);
    Unique(const Unique &) = delete;
    int id;
};

Derived shifted(Derived from, int by);
Unique make_unique(int id);
