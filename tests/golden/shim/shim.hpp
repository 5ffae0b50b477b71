// Parameters name their namespace, because a comment shows them as each libclang spells them.
namespace geo {

class Shape {
public:
    virtual ~Shape();
    virtual double area() const = 0;
};

class Square : public Shape {
public:
    explicit Square(double side);
    double area() const override;
    bool operator==(const geo::Square &other) const;
    double side;
};

double total(const geo::Shape &first, const geo::Shape &second);

}
