// Declarations that a shim must either bind or refuse by name, and still compile.
#pragma once
#include <array>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>
#include <sys/time.h>
#define ODD_NEG (-9223372036854775807LL - 1)
#define ODD_F 1.5f
#define ODD_EXPORT __attribute__((visibility("default")))
#define ODD_CH 'x'
#define ODD_BAD }
#define ODD_W L"wide"
extern "C" { int c_fn(int); typedef struct { int a; double b; } c_rec; typedef enum { C_A, C_B } c_enum; int c_take(c_rec, c_enum, c_rec *); }
struct result { int error; }; struct error { result r; };
inline error fail(result self, int error_, int restrict) { return {self}; }
namespace { struct Anon { int x; int get() { return x; } }; inline int anon_fn(Anon a) { return a.x; } }
static int never(int);
static inline int stat_inline(int x) { return x; }
namespace a::b {
enum class Big : std::uint64_t { top = ~0ull };
enum class Flag : bool { no, yes };
enum Opaque : int;
enum { loose = 5 };
inline Big operator|(Big x, Big y) { return Big(std::uint64_t(x) | std::uint64_t(y)); }
struct Fwd; Fwd *fwd(Fwd *);
class Priv { struct Impl; Impl *p; struct Tok { int v; }; enum E { q }; public: Tok tok(); void use(Tok); E e(); using Pub = Tok; Impl *impl(); };
struct NoDtor { NoDtor(); static NoDtor *make(); int v(); protected: ~NoDtor(); };
struct MoveOnly { MoveOnly(); MoveOnly(MoveOnly &&); MoveOnly &operator=(MoveOnly &&); std::unique_ptr<int> p; };
void sink(MoveOnly); void sink2(MoveOnly &&); void both(const std::string &); void both(std::string &&);
struct Pinned { Pinned(); Pinned(Pinned &&) = delete; }; Pinned pinned(); void take_pinned(Pinned);
struct alignas(64) Wide { char c; }; Wide wide();
struct __attribute__((packed)) Packed { char c; int i; Wide *w; c_rec r; short arr[3]; };
union U { int i; float f; }; U un(U);
struct WithAnon { union { int a; struct { short lo, hi; }; }; struct { int z; } named; const int k = 3; int &ref; mutable int m; void (*cb)(int, WithAnon *); int WithAnon::*pm; std::vector<MoveOnly> mo; std::function<void(int)> fn; std::string names[2]; static constexpr const char *title = "t"; static const int n = 4; static std::string greeting; int flex[0]; };
template <class T> struct Base { T v; virtual T get() const { return v; } virtual ~Base() = default; static int count; struct In { T t; }; In in(); enum class K { x }; K k(); template <class V> V as() const { return V(v); } void dflt(int a = 3, T b = T()); };
template <class T> struct Der : Base<T> { explicit Der(T t) { this->v = t; } T get() const override { return this->v + 1; } operator T() const { return this->v; } friend bool operator==(const Der &x, const Der &y) { return x.v == y.v; } };
struct Conc : Der<int> { using Der<int>::Der; };
template <class T> struct Fin final { T t; T f() { return t; } }; Fin<int> fin();
template <class T> struct Rec { Rec<Rec<T>> *wrap(); }; Rec<int> *rec();
}
namespace a::b {
struct A1 { int f(); int dup; }; struct A2 : A1 {}; struct A3 : A1 {}; struct Amb : A2, A3 {};
struct Hid : private A1 { using A1::f; };
std::map<std::string, std::vector<int>> table(const std::map<int, std::string> &, std::set<int>);
std::array<int, 3> arr(const std::array<int, 3> &); std::variant<int, float> var();
std::vector<bool> bits(const std::vector<bool> &); std::vector<c_rec> recs(std::vector<c_rec>, std::span<const c_rec>);
const std::string *maybe(const std::string *); const char *cstr(const std::string &); std::string &mut();
void cells(std::unique_ptr<A1> &, std::shared_ptr<A1> *, A1 *&, std::optional<int> *); void peek(const std::unique_ptr<A1> &);
void fp(int (*)(const A1 &, double), void (&)(int)); void fpbad(void (*)(A1)); void arrs(float v[3], float (&w)[2], int m[][4], const char *const *names);
int time_of(timeval, FILE *); long double ld(long double); wchar_t wc(wchar_t, char16_t, char8_t); std::wstring ws();
void cbs(std::function<A1(A1, const A1 &, std::unique_ptr<A1>, std::shared_ptr<A1>, std::string &, std::span<int>, const char *, std::size_t, int &)>, std::function<const char *()>, std::function<std::vector<std::string>()>, std::function<A1 &()>, std::function<std::unique_ptr<A1>(Big)>, std::function<bool(std::optional<int>)>);
std::ostream &operator<<(std::ostream &, const A1 &); int read(std::istream &); struct Rd { Rd(std::istream &); void load(std::istream &); };
auto deduced(int x) { return x * 2.0; } void nul(std::nullptr_t); void nul(int *); void dflt(int a, std::variant<int> v = {});
[[deprecated("no")]] void old(); consteval int ce(int x) { return x; } void amb(int); void amb(int, int = 0);
struct Ops { Ops operator++(int); Ops &operator++(); int operator()(int, int) const; A1 *operator->(); std::string &operator[](const std::string &); auto operator<=>(const Ops &) const = default; operator const char *() const; operator A1() const; static void *operator new(std::size_t); void operator&() = delete; };
struct If { If(int, const std::string &s = ""); virtual int operator()(int) = 0; virtual operator int() const = 0; virtual void r() && = 0; virtual void ne() noexcept(true) = 0; virtual const std::string &name() const; virtual void fin() final; virtual std::unique_ptr<If> clone() const = 0; protected: virtual void prot(int = 3); private: virtual void priv() = 0; virtual void priv2(); };
inline thread_local int tl = 3; inline const std::string name_c = "x"; extern const int ext_c; extern int ext_arr[]; constexpr int carr[2] = {1, 2}; constexpr c_rec crec{1, 2};
template <class T> T conv(const char *); template <class... A> int many(A &&...a) { return sizeof...(a); }
}
