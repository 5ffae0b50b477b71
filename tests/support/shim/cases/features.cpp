#include "features.hpp"
#include <sstream>
#include <stdexcept>
#include <thread>
namespace ft {
int verbosity = 3;
int checked(int n) { if (n < 0) throw std::invalid_argument("negative"); return n; }
std::string checked_text(int n) { return std::to_string(checked(n)); }
static int resources;
static std::shared_ptr<Res> kept;
Res::Res(int id) : id_(checked(id)) { resources++; }
Res::~Res() { resources--; }
int Res::live() { return resources; }
Res *new_res(int id) { return new Res(id); }
bool open_res(int id, Res **opened) { *opened = new Res(id); return true; }
std::shared_ptr<Res> share_res(int id) { return std::make_shared<Res>(id); }
void keep_res(std::shared_ptr<Res> res) { kept = res; }
int kept_id() { return kept ? kept->id() : -1; }
std::vector<std::unique_ptr<Res>> many_res(int count) {
    std::vector<std::unique_ptr<Res>> all;
    for (int i = 0; i < count; i++) all.push_back(std::make_unique<Res>(i));
    return all;
}
static std::function<std::string(double)> stored;
int apply(const std::function<int(int, const std::string &)> &f, int n) { return f(n, "abc") + 1; }
void store(std::function<std::string(double)> f) { stored = f; }
std::string call_stored(double x) { return stored ? stored(x) : "empty"; }
std::function<int(int)> adder(int by) { return [by](int n) { return n + by; }; }
std::pair<int, std::string> split(const std::string &text) { return {text[0] - '0', text.substr(1)}; }
std::vector<std::string> words(std::string text) {
    std::istringstream in(text);
    std::vector<std::string> all;
    for (std::string word; in >> word;) all.push_back(word);
    return all;
}
int count_letters(const std::vector<std::vector<std::string>> &lines) {
    int count = 0;
    for (auto &line : lines) for (auto &word : line) count += int(word.size());
    return count;
}
std::optional<std::string> first_of(std::optional<std::vector<std::string>> all) {
    if (!all) return {};
    return all->at(0);
}
void append(std::string *text, std::vector<int> &numbers) { *text += "!"; numbers.push_back(int(text->size())); }
void twice_each(std::span<int> numbers) { for (int &n : numbers) n *= 2; }
std::string binary() { return {"a\0\xff", 3}; }
float sum_x(const Point *points, int count) { float sum = 0; while (count--) sum += points[count].x; return sum; }
int Canvas::made;
Canvas::Canvas() : flag(5) { made++; }
Canvas::~Canvas() {}
int top_of(const Top &top) { return top.top * 10 + top.who(); }
Top &as_top(Both &both) { return both; }
std::size_t view_size(const View &view) { return view.text().size(); }
std::string run_on_thread(Worker &worker) {
    std::string result;
    std::thread([&] {
        const char *name = worker.name();
        result = worker.work("job", {3, 4});
        worker.shorten(&result);
        result = name + (":" + result) + std::to_string(worker.priority());
    }).join();
    return result;
}
} // namespace ft
