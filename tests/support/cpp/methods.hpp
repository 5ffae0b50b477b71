// Constructors, destructors, overloads, static members and private fields.
class Counter {
public:
    Counter();
    explicit Counter(int start);
    Counter(const Counter &other);
    ~Counter();
    int get() const;
    void add(int amount);
    int twice() const { return 2 * value; }
    void add(double amount, int times);
    int match(int other) const;
    int sum(int count, ...) const;
    bool operator==(const Counter &other) const;
    static int alive();
    static int made;
    static const int limit = 9;
    typedef unsigned short step;
    enum { FIRST = 3 };
    enum Direction { UP = 1, DOWN = -1 };

protected:
    step last_step;

private:
    void reset();
    int value;
};

struct Flags {
    unsigned mode : 3;
    unsigned mode_now() const;
};

struct Pinned {
    Pinned();
    bool is_in_place() const;
    const Pinned *self;
};

int scale(int value);
inline int scale(char value) { return value; }
double scale(double value, const int &factor);
