#include "features.hpp"
#include <cstdio>
using namespace ft;
struct Mine : Worker {
    const char *name() const override { return "mine"; }
    std::string work(const std::string &input, Point at) override { return input + std::to_string(int(at.y)); }
    void shorten(std::string *text) const override { *text = text->substr(1); }
};
int main() {
    verbosity += 1;
    std::printf("constants %s %d %g %d %d\n", FEATURES_NAME, FEATURES_LIMIT, ratio, green, verbosity);
    try { checked(-1); } catch (const std::exception &e) { std::printf("throw %s", e.what()); }
    try { Res r(-1); } catch (const std::exception &e) { std::printf(" %s", e.what()); }
    std::printf(" %s\n", checked_text(3).c_str());
    {
        std::unique_ptr<Res> a(new_res(1));
        Res *opened;
        open_res(2, &opened);
        std::unique_ptr<Res> b(opened);
        auto all = many_res(3);
        a->label = "first";
        std::printf("owned %d %d %d %s %d\n", a->id(), b->id(), all[2]->id(), a->label.c_str(), Res::live());
    }
    keep_res(share_res(9));
    std::printf("shared %d %d", kept_id(), Res::live());
    keep_res(std::make_shared<Tagged>());
    std::printf(" %d %d", kept_id(), Res::live());
    keep_res(nullptr);
    std::printf(" %d\n", Res::live());
    store([](double x) { return std::to_string(int(x * 2)); });
    std::printf("closures %d %s", ft::apply([](int n, const std::string &s) { return n * int(s.size()); }, 5), call_stored(2.5).c_str());
    store(nullptr);
    std::printf(" %s %d\n", call_stored(0).c_str(), adder(2)(3));
    auto pair = split("7up");
    std::printf("containers %d %s %s %d %s %d\n", pair.first, pair.second.c_str(), words("a bc d")[1].c_str(),
                count_letters({{"ab", "c"}, {}, {"def"}}), first_of(std::vector<std::string>{"x", "yz"})->c_str(), first_of({}).has_value());
    std::string text = "hi";
    std::vector<int> numbers{1};
    append(&text, numbers);
    twice_each(numbers);
    std::printf("replaced %s %d %d\n", text.c_str(), numbers[0], numbers[1]);
    std::printf("binary %zu %d\n", binary().size(), (unsigned char)binary()[2]);
    Point p{1, 2};
    p += Point{1, 1};
    p[1] = 5;
    Point q = -(2 * p + p), both[] = {p, q};
    std::printf("operators %g %g %d %d %g\n", q.x, q[1], p == Point{2, 5}, bool(Point{0, 0}), sum_x(both, 2));
    Canvas canvas;
    canvas.origin.y = 8;
    canvas.grid[1][0] = 9;
    canvas.colour = green;
    std::printf("fields %g %d %d %d %s %d %d %d %d\n", canvas.origin.y, canvas.grid[1][0], canvas.grid[1][2], canvas.colour,
                canvas.title, canvas.flag, Canvas::made, canvas.type(5, 3), canvas.close());
    Both b;
    b.top = 6;
    std::printf("diamond %d %d %d %d %ld\n", top_of(b), b.left, b.right, b.who(), dynamic_cast<Both &>(as_top(b)).both);
    std::string long_text(40, 'v');
    View view(long_text);
    std::printf("view %zu %zu\n", view.text().size(), view_size(view));
    Mine mine;
    std::printf("thread %s\n", run_on_thread(mine).c_str());
}
